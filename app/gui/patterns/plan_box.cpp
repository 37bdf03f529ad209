#include "app/gui/patterns/plan_box.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QtMath>

namespace keyloom::gui {

PlanBox::PlanBox(const QString& name) {
    setAccessibleName(name);
    setFont(keyFont());
    setReadOnly(true);
    setTabChangesFocus(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(2);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](const QSizeF& size) {
                setFixedHeight(qCeil(size.height()) + contentsMargins().top() + contentsMargins().bottom());
            });
}

void PlanBox::setLines(const QStringList& lines) {
    const QString text = lines.join('\n').left(4000);
    if (text == toPlainText())
        return;
    setPlainText(text);
    // A line that wraps hangs, so that it doesn't read as two.
    QTextBlockFormat format;
    format.setLeftMargin(14);
    format.setTextIndent(-14);
    format.setLineHeight(115, QTextBlockFormat::ProportionalHeight);
    QTextCursor all(document());
    all.select(QTextCursor::Document);
    all.mergeBlockFormat(format);
    highlight();
}

void PlanBox::highlight() {
    QList<ExtraSelection> holes;
    for (const TextSpan hole : holesIn(toPlainText())) {
        ExtraSelection& chip = holes.emplace_back(ExtraSelection{QTextCursor(document())});
        chip.cursor.setPosition(hole.start);
        chip.cursor.setPosition(hole.start + hole.length, QTextCursor::KeepAnchor);
        chip.format.setForeground(theme().accent);
        chip.format.setBackground(theme().chip);
    }
    setExtraSelections(holes);
}

void PlanBox::changeEvent(QEvent* event) {
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        highlight();
}

} // namespace keyloom::gui
