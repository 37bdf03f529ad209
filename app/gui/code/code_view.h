#pragma once

#include "app/gui/code/syntax.h"

#include <QPlainTextEdit>

namespace keyloom::gui {

class Jobs;

/// Text made ready for a CodeView on a worker, since filling a document takes longer than a frame.
class Listing {
public:
    Listing(const QString& text, Language language, const QFont& font, const Task& task);
    Listing(const Listing&) = delete;
    Listing& operator=(const Listing&) = delete;

    /// It belongs to no thread while no view shows it.
    QTextDocument& document() { return m_document; }
    const std::vector<Token>& tokens() const { return m_tokens; }

private:
    QTextDocument m_document;
    std::vector<Token> m_tokens;
};

/// Read-only code. Only the lines on screen are coloured and laid out.
class CodeView : public QPlainTextEdit {
public:
    explicit CodeView(Jobs& jobs);
    ~CodeView() override;

    /// With `keepPlace`, the scroll position and the caret stay where they are.
    void showListing(std::shared_ptr<Listing> listing, bool keepPlace);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void colour(QTextBlock& line) const;

    Jobs& m_jobs;
    std::shared_ptr<Listing> m_listing;
};

} // namespace keyloom::gui
