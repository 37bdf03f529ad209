#pragma once

#include <QFrame>

#include <functional>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace keyloom::gui {

/// A message across the top of a panel, which stays until it is answered and blocks nothing.
class NoticeBar : public QFrame {
public:
    enum class Tone { Info, Warning, Error };
    struct Answer {
        QString title;
        std::function<void()> chosen;
    };

    explicit NoticeBar(const QString& name, bool dismissible = true);

    /// Choosing an answer hides a dismissible notice.
    void post(Tone tone, const QString& message, const std::vector<Answer>& answers = {});
    /// The first few, and the rest on request.
    void postList(Tone tone, const QString& message, const std::vector<std::string>& lines);
    QString message() const;
    /// Hides a notice that only said what was done.
    void dropNews();

private:
    bool m_dismissible;
    bool m_isNews = false;
    QLabel* m_icon;
    QLabel* m_text;
    QHBoxLayout* m_buttonRow;
    std::vector<QPushButton*> m_buttons;
    std::vector<Answer> m_answers;
};

} // namespace keyloom::gui
