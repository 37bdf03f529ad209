#include "app/gui/items/item_delegate.h"

#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/edit/record_edits.h"

#include <QLineEdit>

namespace keyloom::gui {

ItemDelegate::ItemDelegate(Document& document, const ItemsModel& model, Grid& grid)
    : CellDelegate(&grid), m_document(document), m_model(model), m_grid(grid) {}

RowMark ItemDelegate::markOf(std::size_t position) const {
    return m_marks ? m_marks(*m_model.listing(), m_model.listing()->id(position)) : RowMark::None;
}

int ItemDelegate::contentWidth(int column, int firstRow) const {
    ItemCell widest;
    std::size_t longest = 0;
    for (int row = firstRow; row < std::min(firstRow + 40, m_model.rowCount()); ++row) {
        const ItemCell* cell = m_model.cellAt(m_model.index(row, column));
        if (cell && cell->name.size() > widest.name.size())
            widest.name = cell->name;
        if (cell && cell->value.bytes().size() >= longest) {
            longest = cell->value.bytes().size();
            widest.value = cell->value;
            widest.isKey = cell->isKey;
        }
    }
    const int text =
        QFontMetrics(widest.isKey ? keyFont() : valueFont()).horizontalAdvance(textOf(widest).left(80));
    if (column < m_model.keyColumns())
        return std::clamp(text + (column == m_model.partitionColumns() || m_model.keyColumns() == 1 ? 20 : 0),
                          104, 440);
    // The longest text is not always the widest.
    return std::clamp(
        std::max(text + text / 12, QFontMetrics(smallFont()).horizontalAdvance(qs(widest.name))), 40, 260);
}

void ItemDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& cell) const {
    const ItemListing& listing = *m_model.listing();
    const auto position = static_cast<std::size_t>(cell.row());
    const RowMark mark = markOf(position);
    const ItemOrigin origin = listing.items().origin(listing.id(position));
    const auto& selected = m_document.selection().item;
    const bool related = listing.store() == m_document.store() &&
                         (selected ? *selected == ItemRef{listing.table(), origin}
                                   : origin.entry && origin.entry == m_document.selectedEntity());
    paintItemCell(*painter, option.rect, m_model, cell,
                  {option.state, mark, related, m_grid.rowAt(0), m_found});
}

ItemDelegate::Target ItemDelegate::targetOf(const QModelIndex& cell) const {
    return {m_model.listing(), m_model.listing()->id(static_cast<std::size_t>(cell.row())),
            m_model.cellAt(cell)->name};
}

QWidget* ItemDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                                    const QModelIndex& cell) const {
    if (!m_model.cellAt(cell))
        return nullptr;
    m_editing = targetOf(cell);
    QWidget* editor = CellDelegate::createEditor(parent, option, cell);
    editor->setAccessibleName(qs(m_editing.attribute));
    editor->setFont(m_model.cellAt(cell)->isKey ? keyFont() : valueFont());
    connect(editor, &QObject::destroyed, this, [this] {
        if (!m_grid.isEditing())
            m_editing = {};
    });
    return editor;
}

void ItemDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                                const QModelIndex& /*cell*/) const {
    auto* line = static_cast<QLineEdit*>(editor);
    if (!line->isModified())
        return;
    line->setModified(false);
    commit(m_editing, line->text());
}

void ItemDelegate::clear(const QModelIndex& cell) const {
    if (m_model.cellAt(cell))
        commit(targetOf(cell), {});
}

void ItemDelegate::commit(const Target& target, const QString& text) const {
    m_document.edit(tr("Change %1").arg(qs(target.attribute)), [&](Model& model) {
        editItem(model, *target.listing->store(), target.listing->table(), target.id, target.attribute,
                 text.toStdString());
    });
}

} // namespace keyloom::gui
