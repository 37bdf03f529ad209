#include "app/gui/widgets/notice_bar.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"

#include <QDialog>
#include <QPlainTextEdit>

namespace keyloom::gui {
namespace {

void showInFull(QWidget* parent, const QString& title, const QString& text) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* lines = new QPlainTextEdit(text);
    lines->setReadOnly(true);
    lines->setAccessibleName(title);
    makeColumn(dialog, {10, 10, 10, 10})->addWidget(lines);
    dialog->resize(760, 420);
    dialog->show();
}

} // namespace

NoticeBar::NoticeBar(const QString& name, bool dismissible)
    : m_dismissible(dismissible), m_icon(new QLabel), m_text(makeLabel()),
      m_buttonRow(makeRow(nullptr, {}, 8)) {
    setObjectName("notice");
    setAccessibleName(name);
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* row = makeRow(this, {12, 6, 8, 6}, 8);
    row->addWidget(m_icon);
    row->addWidget(m_text, 1);
    row->addLayout(m_buttonRow);
    if (dismissible)
        row->addWidget(makeIconButton("close", tr("Dismiss"), [this] { hide(); }));
    hide();
}

void NoticeBar::post(Tone tone, const QString& message, const std::vector<Answer>& answers) {
    const char* look = tone == Tone::Error ? "error" : tone == Tone::Warning ? "warning" : "note";
    const auto colour = tone == Tone::Error     ? &Theme::error
                        : tone == Tone::Warning ? &Theme::warning
                                                : &Theme::accent;
    setLook(this, look);
    m_icon->setPixmap(icon(look, colour).pixmap(QSize(14, 14), devicePixelRatio()));
    m_text->setText(message.left(900));
    m_answers = answers;
    m_isNews = tone == Tone::Info && answers.empty();
    while (m_buttons.size() < answers.size()) {
        m_buttons.push_back(makeButton({}, [this, position = m_buttons.size()] {
            const auto chosen = m_answers[position].chosen;
            setVisible(!m_dismissible);
            chosen();
        }));
        m_buttonRow->addWidget(m_buttons.back());
    }
    for (std::size_t i = 0; i < m_buttons.size(); ++i) {
        m_buttons[i]->setText(i < answers.size() ? asCaption(answers[i].title) : QString());
        m_buttons[i]->setVisible(i < answers.size());
    }
    show();
}

void NoticeBar::postList(Tone tone, const QString& message, const std::vector<std::string>& lines) {
    constexpr qsizetype mostShown = 3;
    const QStringList all = qs(lines);
    std::vector<Answer> answers;
    if (all.size() > mostShown)
        answers.push_back({tr("Show all %1").arg(all.size()),
                           [this, message, all] { showInFull(this, message, all.join('\n')); }});
    post(tone, (QStringList(message) + all.mid(0, mostShown)).join('\n'), answers);
}

void NoticeBar::dropNews() {
    if (m_isNews)
        hide();
}

QString NoticeBar::message() const {
    return isHidden() ? QString() : m_text->text();
}

} // namespace keyloom::gui
