#include "app/gui/code/code_view.h"

#include "app/gui/document/jobs.h"
#include "app/gui/look/theme.h"

#include <QScrollBar>
#include <QTextBlock>

#include <array>

namespace keyloom::gui {
namespace {

QTextCharFormat formatOf(Token::Kind kind) {
    constexpr std::array colours{&Theme::muted, &Theme::accent, &Theme::good, &Theme::error, &Theme::warning};
    QTextCharFormat format;
    format.setForeground(theme().*colours[static_cast<std::size_t>(kind)]);
    return format;
}

} // namespace

Listing::Listing(const QString& text, Language language, const QFont& font, const Task& task)
    : m_tokens(tokensOf(text, language, task)) {
    // As the view would set them, which would make it go through every line again.
    QTextOption option = m_document.defaultTextOption();
    option.setWrapMode(QTextOption::NoWrap);
    m_document.setDefaultTextOption(option);
    m_document.setDefaultFont(font);
    m_document.setDocumentMargin(10);
    m_document.setUndoRedoEnabled(false);
    m_document.setPlainText(text);
    m_document.moveToThread(nullptr);
}

CodeView::CodeView(Jobs& jobs) : m_jobs(jobs) {
    setAccessibleName(tr("Code preview"));
    setObjectName("code");
    setFont(keyFont());
    setLineWrapMode(NoWrap);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
}

CodeView::~CodeView() {
    setDocument(nullptr);
}

void CodeView::showListing(std::shared_ptr<Listing> listing, bool keepPlace) {
    const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
    const int caret = textCursor().position();
    QTextDocument& text = listing->document();
    text.moveToThread(thread());
    text.setDocumentLayout(new QPlainTextDocumentLayout(&text));
    setDocument(&text);
    if (keepPlace) {
        QTextCursor cursor(&text);
        cursor.setPosition(std::min(caret, text.characterCount() - 1));
        setTextCursor(cursor);
        verticalScrollBar()->setValue(scrolled.y());
        // The width is known only of lines that have been laid out.
        horizontalScrollBar()->setMaximum(std::max(horizontalScrollBar()->maximum(), scrolled.x()));
        horizontalScrollBar()->setValue(scrolled.x());
    }
    if (m_listing)
        m_listing->document().moveToThread(nullptr);
    m_jobs.discard(std::exchange(m_listing, std::move(listing)));
}

void CodeView::paintEvent(QPaintEvent* event) {
    int lines = viewport()->height() / fontMetrics().height() + 2;
    for (QTextBlock line = firstVisibleBlock(); m_listing && line.isValid() && lines-- > 0;
         line = line.next())
        colour(line);
    QPlainTextEdit::paintEvent(event);
}

void CodeView::colour(QTextBlock& line) const {
    const int look = static_cast<int>(theme().text.rgb() & RGB_MASK);
    if (line.userState() == look)
        return;
    line.setUserState(look);
    const std::vector<Token>& tokens = m_listing->tokens();
    const int start = line.position();
    const int end = start + line.length();
    QList<QTextLayout::FormatRange> ranges;
    for (auto token = std::ranges::upper_bound(tokens, start, {},
                                               [](const Token& each) { return each.start + each.length; });
         token != tokens.end() && token->start < end; ++token) {
        const int from = std::max(token->start, start);
        ranges.append(
            {from - start, std::min(token->start + token->length, end) - from, formatOf(token->kind)});
    }
    line.layout()->setFormats(ranges);
}

} // namespace keyloom::gui
