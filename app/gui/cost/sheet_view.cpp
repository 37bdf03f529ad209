#include "app/gui/cost/sheet_view.h"

#include "app/gui/cost/sheet_delegate.h"
#include "app/gui/inspector/inspector.h"
#include "app/gui/look/painting.h"
#include "app/gui/look/theme.h"
#include "app/gui/window/workspace.h"
#include "core/edit/subjects.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QTimer>

namespace keyloom::gui {
namespace {

QString labelOf(const std::string& field) {
    static const std::map<std::string, QString> labels{
        {"perMonth", Form::tr("Calls a month")},
        {"peakPerSecond", Form::tr("Calls a second at peak")},
        {"results", Form::tr("Items a call")},
        {"times", Form::tr("Items a call")},
        {"transaction", Form::tr("Transaction")},
        {"count", Form::tr("Items in production")},
        {"itemBytes", Form::tr("Bytes per item")},
        {"fanOut", Form::tr("Children per parent")},
        {"distinct", Form::tr("Distinct values in production")},
        {"hottestShare", Form::tr("Busiest value's share of traffic")}};
    return labels.at(field);
}

/// Selects the subject, and puts the keyboard in that field of the inspector.
void editField(Workspace& workspace, const Subject& subject, const std::string& field) {
    workspace.document().select(subject);
    Inspector* inspector = &workspace.inspector();
    for (QLineEdit* line : inspector->findChildren<QLineEdit*>()) {
        if (line->accessibleName() != labelOf(field) || !line->isVisibleTo(inspector))
            continue;
        line->setFocus(Qt::TabFocusReason);
        line->selectAll();
        // The page is laid out only after this.
        QTimer::singleShot(0, line, [inspector, line] { inspector->ensureWidgetVisible(line); });
    }
}

} // namespace

SheetView::SheetView(const QString& name, Workspace& workspace)
    : m_workspace(workspace), m_model(new SheetModel(this)) {
    setAccessibleName(name);
    setAccessibleDescription(tr("Enter opens a row's arithmetic, and on an input, goes to its field."));
    setModel(m_model);
    setItemDelegate(new SheetDelegate(*this, *m_model));
    setIndentation(18);
    setExpandsOnDoubleClick(false);
    setVerticalScrollMode(ScrollPerPixel);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setTextElideMode(Qt::ElideRight);
    header()->setFont(smallFont());
    connect(this, &QTreeView::clicked, this, &SheetView::activate);
    connect(this, &QTreeView::expanded, this, &SheetView::spanSteps);
    connect(&workspace.document(), &Document::selectionChanged, this, &SheetView::followSelection);
}

void SheetView::present(std::shared_ptr<const cost::Sheet> sheet) {
    auto earlier = m_model->sheet();
    {
        const QScopedValueRollback following(m_isFollowing, true);
        m_model->show(std::move(sheet));
    }
    m_workspace.document().jobs().discard(std::move(earlier));
    for (int row = 0; row < m_model->rowCount(); ++row)
        if (isExpanded(m_model->index(row, 0)))
            spanSteps(m_model->index(row, 0));
    fitColumns();
    followSelection();
}

void SheetView::spanSteps(const QModelIndex& line) {
    for (int row = 0; row < m_model->rowCount(line); ++row)
        if (!isFirstColumnSpanned(row, line))
            setFirstColumnSpanned(row, line, true);
}

/// Figures take the room of their longest, and names the rest.
void SheetView::fitColumns() {
    const cost::Sheet& sheet = *m_model->sheet();
    int left = viewport()->width();
    for (std::size_t column = 1; column < sheet.headings.size(); ++column) {
        std::size_t longest = 0;
        for (const cost::Line& line : sheet.lines)
            longest = std::max(longest, line.cells[column].size());
        const int figures = fontMetrics().horizontalAdvance('0') * static_cast<int>(longest + 2);
        const int heading = std::min(header()->fontMetrics().horizontalAdvance(qs(sheet.headings[column])),
                                     viewport()->width() / 5);
        setColumnWidth(static_cast<int>(column), std::max(figures, heading + cellPadding) + cellPadding + 4);
        left -= columnWidth(static_cast<int>(column));
    }
    setColumnWidth(0, std::max(left, 110));
    scheduleDelayedItemsLayout();
}

void SheetView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    fitColumns();
}

void SheetView::open(std::size_t line) {
    const QModelIndex index = m_model->index(static_cast<int>(line), 0);
    setCurrentIndex(index);
    setFocus();
    expand(index);
    scrollTo(index, PositionAtTop);
}

void SheetView::activate(const QModelIndex& index) {
    if (const cost::Step* step = m_model->stepAt(index); step && !step->field.empty()) {
        editField(m_workspace, step->subject, step->field);
    } else if (const cost::Line* line = m_model->lineAt(index)) {
        if (line->subject && line->rateColumn == static_cast<std::size_t>(index.column()))
            editField(m_workspace, *line->subject, "perMonth");
        else
            setExpanded(index.siblingAtColumn(0), !isExpanded(index.siblingAtColumn(0)));
    }
}

void SheetView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        activate(currentIndex().siblingAtColumn(0));
    else
        QTreeView::keyPressEvent(event);
}

void SheetView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTreeView::selectionChanged(selected, deselected);
    const cost::Line* line = selected.isEmpty() ? nullptr : m_model->lineAt(selected.first().topLeft());
    // A line may be about a pattern of the other design, or one that has just been deleted.
    if (!m_isFollowing && line && line->subject && positionOf(m_workspace.document().model(), *line->subject))
        m_workspace.document().select(*line->subject);
}

void SheetView::followSelection() {
    const auto isSelected = [&](const cost::Line& line) {
        return line.subject == m_workspace.document().subject();
    };
    const QModelIndex current = selectedIndexes().value(0);
    const cost::Line* line = m_model->lineAt(current);
    // Someone who is at an input of one line stays there while they edit it.
    if (m_model->stepAt(current) || (line && isSelected(*line)))
        return;
    const std::vector<cost::Line>& lines = m_model->sheet()->lines;
    const auto found = std::ranges::find_if(lines, isSelected);
    const QScopedValueRollback following(m_isFollowing, true);
    if (found != lines.end())
        setCurrentIndex(m_model->index(static_cast<int>(found - lines.begin()), 0));
    else if (line && line->subject)
        clearSelection();
}

} // namespace keyloom::gui
