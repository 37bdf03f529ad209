#include "app/gui/migrate/report_view.h"

#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollBar>

namespace keyloom::gui {
namespace {

using migrate::Block;

/// More would take longer than a frame or two to lay out.
constexpr std::size_t mostRows = 150;

QString escaped(const std::string& text) {
    return qs(shortened(text, 600)).toHtmlEscaped();
}

QString tableHtml(const Block& table) {
    QString html = "<table width='100%' cellspacing='0' cellpadding='4'>";
    for (std::size_t row = 0; row < std::min(table.rows.size(), mostRows + 1); ++row) {
        html += "<tr>";
        for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
            const char* look = row == 0 ? "head" : contains(table.keyColumns, column) ? "key" : "";
            html += QString("<td class='%1'>%2</td>").arg(look, escaped(table.rows[row][column]));
        }
        html += "</tr>";
    }
    html += "</table>";
    if (table.rows.size() > mostRows + 1)
        html += "<p class='detail'>" +
                QTextBrowser::tr("And %1. Copy as Markdown gives all.")
                    .arg(qs(counted(table.rows.size() - mostRows - 1, "more row"))) +
                "</p>";
    return html;
}

QString htmlOf(const Block& block) {
    const auto paragraph = [&](const char* look, const QString& mark = {}) {
        return QString("<p class='%1'>%2%3</p>").arg(look, mark, escaped(block.text));
    };
    switch (block.kind) {
    case Block::Kind::Title:
        return paragraph("title");
    case Block::Kind::Heading:
        return paragraph("heading");
    case Block::Kind::Step:
        return paragraph("step");
    case Block::Kind::Detail:
        return paragraph("detail");
    case Block::Kind::Warning:
        return paragraph("warning", "▲ ");
    case Block::Kind::Bullet:
        return "<ul><li>" + escaped(block.text) + "</li></ul>";
    default:
        return tableHtml(block);
    }
}

} // namespace

ReportView::ReportView(const QString& name) {
    setAccessibleName(name);
    setTabChangesFocus(true);
    setFont(valueFont());
    document()->setDocumentMargin(10);
    document()->setIndentWidth(18);
}

void ReportView::setBlocks(migrate::Blocks blocks) {
    m_blocks = std::move(blocks);
    showBlocks();
}

void ReportView::copyAsMarkdown() const {
    QGuiApplication::clipboard()->setText(qs(migrate::toMarkdown(m_blocks)));
}

void ReportView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_blocks.empty())
        showBlocks();
}

void ReportView::showBlocks() {
    document()->setDefaultStyleSheet(QString("p, ul { margin: 2px 0 0 0; }"
                                             ".title { font-size: large; font-weight: 600; }"
                                             ".heading { font-weight: 600; color: %1; margin: 16px 0 4px 0; }"
                                             ".step { font-weight: 600; margin-top: 12px; }"
                                             ".detail, .warning { margin-left: 18px; }"
                                             ".warning { color: %2; }"
                                             "table { border-collapse: collapse; margin-top: 4px; }"
                                             "td { border-bottom: 1px solid %3; }"
                                             ".head { color: %1; background: %4; }"
                                             ".key { font-family: '%5'; white-space: pre-wrap; }")
                                         .arg(theme().muted.name(), theme().warning.name(),
                                              theme().line.name(), theme().chrome.name(),
                                              keyFont().family()));
    QString html;
    for (const Block& block : m_blocks)
        html += htmlOf(block);
    const int position = verticalScrollBar()->value();
    setHtml(html);
    verticalScrollBar()->setValue(position);
}

} // namespace keyloom::gui
