#include "app/gui/remote/remote_dialog.h"

#include "app/gui/look/text.h"
#include "app/gui/remote/connection_form.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/parts.h"

#include <QCloseEvent>
#include <QProgressBar>

#include <mutex>

namespace keyloom::gui {

/// What the worker has to show. The dialog may be gone before the worker is.
struct RemoteDialog::Status {
    std::mutex mutex;
    std::string stage;
    std::optional<std::string> account;
};

RemoteDialog::RemoteDialog(QWidget& parent, Jobs& jobs, const QString& title)
    : QDialog(&parent), m_jobs(jobs), m_connection(new ConnectionForm),
      m_notice(new NoticeBar(tr("Endpoint notice"), false)), m_body(makeColumn(nullptr, {}, 10)),
      m_buttons(makeRow(nullptr, {}, 8)), m_progress(new QProgressBar), m_stage(makeLabel({}, "muted")),
      m_close(makeButton({}, [this] { reject(); })) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    QVBoxLayout* column = makeColumn(this, {16, 14, 16, 14}, 12);
    column->addWidget(m_connection);
    column->addWidget(m_notice);
    column->addLayout(m_body, 1);
    column->addLayout(m_buttons);
    m_progress->setAccessibleName(tr("Endpoint progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(140);
    m_stage->setAccessibleName(tr("Endpoint activity"));
    m_stage->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_close->setAutoDefault(false);
    m_buttons->addWidget(m_progress);
    m_buttons->addWidget(m_stage, 1);
    m_buttons->addWidget(m_close);
    m_notice->hide();
    connect(m_connection, &ConnectionForm::changed, m_notice, &QWidget::hide);
    connect(&m_ticker, &QTimer::timeout, this, &RemoteDialog::showStatus);
    setTask(nullptr);
    resize(760, 560);
    m_connection->setFocus();
}

RemoteDialog::~RemoteDialog() {
    if (m_task)
        m_task->cancel();
}

QPushButton* RemoteDialog::addButton(const QString& text, const std::function<void()>& clicked) {
    QPushButton* button = makeButton({}, clicked);
    button->setText(text);
    button->setAccessibleName(QString(text).remove('&'));
    // In a widget of its own, so that locking leaves the button's own state alone.
    auto* holder = new QWidget;
    makeRow(holder)->addWidget(button);
    m_buttons->addWidget(holder);
    lockWhileBusy(holder);
    return button;
}

void RemoteDialog::run(const QString& title, Work work, const std::function<void()>& stopped,
                       ClientOptions options) {
    const auto fail = [this, stopped](const QString& error) {
        setTask(nullptr);
        m_notice->post(error.isEmpty() ? NoticeBar::Tone::Warning : NoticeBar::Tone::Error,
                       error.isEmpty() ? tr("Stopped before the end.") : error);
        if (stopped)
            stopped();
    };
    Endpoint endpoint;
    try {
        endpoint = m_connection->accept();
    } catch (const Error& error) {
        fail(qs(error.what()));
        return;
    }
    m_notice->hide();
    m_status = std::make_shared<Status>();
    m_status->stage = tr("Connecting").toStdString();
    auto job = [this, status = m_status, endpoint, options,
                work = std::move(work)](Task& task) -> Jobs::Finish {
        const Say say = [&status](const std::string& stage) {
            const std::scoped_lock lock(status->mutex);
            status->stage = stage;
        };
        Client client(endpoint, task, options);
        const std::string account = client.account();
        {
            const std::scoped_lock lock(status->mutex);
            status->account = account;
        }
        return [this, finish = work(client, say)] {
            setTask(nullptr);
            finish();
        };
    };
    setTask(m_jobs.start(this, title, std::move(job), fail));
}

void RemoteDialog::reject() {
    if (m_task)
        m_task->cancel();
    else
        QDialog::reject();
}

void RemoteDialog::closeEvent(QCloseEvent* event) {
    // QDialog's would call reject, and stay open.
    event->accept();
}

void RemoteDialog::showStatus() {
    const std::scoped_lock lock(m_status->mutex);
    if (m_status->account)
        m_connection->showAccount(qs(*m_status->account));
    m_stage->setText(qs(m_status->stage));
    const double fraction = m_task ? m_task->fraction() : 0;
    m_progress->setMaximum(fraction >= 0.001 ? 1000 : 0);
    m_progress->setValue(static_cast<int>(fraction * 1000));
}

void RemoteDialog::setTask(std::shared_ptr<Task> task) {
    const bool wasBusy = std::exchange(m_task, std::move(task)) != nullptr;
    if (isBusy() || wasBusy)
        showStatus();
    if (isBusy()) {
        m_ticker.start(100);
        m_close->setFocus();
    } else {
        m_ticker.stop();
        m_stage->clear();
    }
    m_progress->setVisible(isBusy());
    m_close->setText(isBusy() ? tr("Stop") : tr("Close"));
    m_connection->setLocked(isBusy());
    for (QWidget* control : std::as_const(m_locked))
        control->setEnabled(!isBusy());
}

} // namespace keyloom::gui
