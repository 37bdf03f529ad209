#pragma once

#include "app/gui/document/jobs.h"
#include "core/remote/client.h"

#include <QDialog>
#include <QTimer>

class QBoxLayout;
class QLabel;
class QProgressBar;

namespace keyloom::gui {

class ConnectionForm;
class NoticeBar;

/// A dialog that works on an endpoint: the connection, a notice, a body, then progress and buttons. It is not
/// modal, so that its results can lead to the model. Closing it cancels its work and deletes it.
class RemoteDialog : public QDialog {
public:
    /// Says what the work is doing now. Any thread may call it.
    using Say = std::function<void(const std::string&)>;
    /// Runs on a worker, as Jobs::Work does. The task is the client's.
    using Work = std::function<Jobs::Finish(Client&, const Say&)>;

    /// `jobs` must live as long as `parent`.
    RemoteDialog(QWidget& parent, Jobs& jobs, const QString& title);
    ~RemoteDialog() override;

    ConnectionForm& connection() const { return *m_connection; }
    NoticeBar& notice() const { return *m_notice; }
    QBoxLayout& body() const { return *m_body; }
    /// After Close; an & in `text` gives it a key. Buttons are disabled while work runs.
    QPushButton* addButton(const QString& text, const std::function<void()>& clicked);
    /// Disables another control while work runs.
    void lockWhileBusy(QWidget* control) { m_locked << control; }

    /// Connects, shows the account, and does the work. A failure or a cancellation goes to the notice, and
    /// then `stopped` is called.
    void run(const QString& title, Work work, const std::function<void()>& stopped = {},
             ClientOptions options = {});
    bool isBusy() const { return m_task != nullptr; }

    /// While work runs, Escape stops it and leaves the dialog open.
    void reject() override;

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    struct Status;
    void showStatus();
    void setTask(std::shared_ptr<Task> task);

    Jobs& m_jobs;
    ConnectionForm* m_connection;
    NoticeBar* m_notice;
    QBoxLayout* m_body;
    QBoxLayout* m_buttons;
    QProgressBar* m_progress;
    QLabel* m_stage;
    QPushButton* m_close;
    QList<QWidget*> m_locked;
    QTimer m_ticker;
    std::shared_ptr<Task> m_task;
    std::shared_ptr<Status> m_status;
};

} // namespace keyloom::gui
