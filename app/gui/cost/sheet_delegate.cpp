#include "app/gui/cost/sheet_delegate.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"

#include <QTreeView>

namespace keyloom::gui {
namespace {

constexpr int wrapped = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;
constexpr int stepPadding = 3;

QString assumedMark() {
    return QTreeView::tr("assumed");
}

QString editMark() {
    return QTreeView::tr("Edit");
}

QString shown(const std::string& text) {
    return qs(text).left(400);
}

/// Laying text out is slow, and most of it is plainly short enough for one line.
int heightOf(const std::string& text, const QRect& area, const QFontMetrics& metrics) {
    const bool isShort = std::ssize(text) * metrics.averageCharWidth() * 6 / 5 < area.width();
    return isShort ? metrics.height() : metrics.boundingRect(area, wrapped, shown(text)).height();
}

} // namespace

SheetDelegate::SheetDelegate(QTreeView& view, const SheetModel& model)
    : QStyledItemDelegate(&view), m_view(view), m_model(model),
      m_marksWidth(QFontMetrics(smallFont()).horizontalAdvance(assumedMark() + editMark()) +
                   3 * cellPadding) {}

SheetDelegate::StepAreas SheetDelegate::areasIn(const QRect& row) const {
    const QRect inner = row.adjusted(2, stepPadding, -cellPadding, -stepPadding);

    const int label = std::min(inner.width() * 3 / 10, m_view.fontMetrics().averageCharWidth() * 32);
    return {inner.adjusted(0, 0, label - inner.width(), 0),
            inner.adjusted(label + cellPadding, 0, -m_marksWidth, 0),
            inner.adjusted(inner.width() - m_marksWidth, 0, 0, 0)};
}

QSize SheetDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const cost::Step* step = m_model.stepAt(index);
    if (!step)
        return {0, option.fontMetrics.height() + 10};
    const StepAreas areas = areasIn({0, 0, m_view.viewport()->width() - 2 * m_view.indentation(), 1000});
    const QFontMetrics metrics(smallFont());
    return {0, 2 * stepPadding + std::max(heightOf(step->label, areas.label, metrics),
                                          heightOf(step->text, areas.text, metrics))};
}

void SheetDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
    painter->save();
    if (option.state & QStyle::State_Selected)
        painter->fillRect(option.rect, theme().selection);
    if (const cost::Line* line = m_model.lineAt(index))
        paintLine(*painter, option.rect.adjusted(2, 0, -cellPadding, 0), *line, index);
    else if (const cost::Step* step = m_model.stepAt(index))
        paintStep(*painter, option.rect, *step);
    if (option.state & QStyle::State_HasFocus && option.state & QStyle::State_KeyboardFocusChange)
        drawFocusFrame(*painter, option.rect);
    painter->restore();
}

void SheetDelegate::paintLine(QPainter& painter, QRect area, const cost::Line& line,
                              const QModelIndex& index) const {
    QFont font = m_view.font();
    font.setWeight(line.isTotal ? QFont::DemiBold : QFont::Normal);
    QString text = index.data().toString();
    if (index.column() == 0) {
        if (!line.warning.empty())
            drawIconLeft(painter, area, icon("warning", &Theme::warning));
        drawLine(painter, area, text, font, theme().text);
        return;
    }
    const bool isInput = line.rateColumn == static_cast<std::size_t>(index.column());
    if (isInput && text.isEmpty())
        text = QTreeView::tr("Set…");
    painter.setFont(font);
    painter.setPen(isInput ? theme().accent : theme().text);
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter,
                     QFontMetrics(font).elidedText(text, Qt::ElideRight, area.width()));
}

void SheetDelegate::paintStep(QPainter& painter, const QRect& row, const cost::Step& step) const {
    const StepAreas areas = areasIn(row);
    painter.setFont(smallFont());
    painter.setPen(theme().muted);
    painter.drawText(areas.label, wrapped, shown(step.label));
    painter.setPen(theme().text);
    painter.drawText(areas.text, wrapped, shown(step.text));
    painter.setPen(theme().accent);
    if (!step.field.empty())
        painter.drawText(areas.marks, Qt::AlignRight | Qt::AlignTop, editMark());
    if (!step.assumed)
        return;
    const QFontMetrics metrics = painter.fontMetrics();
    const QRect chip(areas.marks.topLeft() + QPoint(cellPadding, 0),
                     QSize(metrics.horizontalAdvance(assumedMark()) + cellPadding, metrics.height()));
    painter.fillRect(chip, theme().warningTint);
    painter.setPen(theme().warning);
    painter.drawText(chip, Qt::AlignCenter, assumedMark());
}

} // namespace keyloom::gui
