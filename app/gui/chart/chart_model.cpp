#include "app/gui/chart/chart_model.h"

#include "app/gui/chart/chart_cell.h"
#include "app/gui/look/text.h"
#include "core/support/lists.h"

namespace keyloom::gui {
namespace {

QString explanationOf(const ChartKey& key) {
    switch (key.origin) {
    case ChartKey::Origin::Derived:
        return ChartModel::tr("Derived from the tree. Type to pin it.");
    case ChartKey::Origin::Pinned:
        return ChartModel::tr("Pinned. Click the pin, or press Delete, to derive it again.");
    case ChartKey::Origin::Attribute:
        return ChartModel::tr("A plain attribute that is also a key.");
    default:
        return ChartModel::tr("Not set. Type a template to give it this key.");
    }
}

} // namespace

ChartModel::ChartModel(Document& document, QObject* parent) : GridModel(parent), m_document(document) {
    refresh();
}

void ChartModel::refresh() {
    std::vector<std::string> keys = chartColumns(m_document.chart());
    reshape(m_document.chart().entries.size(), keys.size() + 1, [&] {
        m_chart = m_document.sharedChart();
        m_keys = std::move(keys);
    });
}

const ChartKey* ChartModel::keyAt(const QModelIndex& cell) const {
    if (cell.column() <= 0)
        return nullptr;
    return ChartCell::of(*m_chart, static_cast<std::size_t>(cell.row()),
                         &m_keys[static_cast<std::size_t>(cell.column()) - 1])
        .key;
}

Subject ChartModel::subjectAt(const QModelIndex& cell) const {
    const ChartEntry& entry = entryAt(cell);
    if (entry.isMarker())
        return Subject::ofEntity(entry.markerOf, entry.markerAttribute);
    return Subject::ofEntity(entry.name,
                             keyAt(cell) ? m_keys[static_cast<std::size_t>(cell.column()) - 1] : "");
}

QModelIndex ChartModel::cellOf(std::size_t entry, const std::string& key) const {
    const auto found = std::ranges::find(m_keys, key);
    return index(static_cast<int>(entry),
                 found == m_keys.end() ? 0 : static_cast<int>(found - m_keys.begin()) + 1);
}

QVariant ChartModel::data(const QModelIndex& cell, int role) const {
    const ChartKey* key = keyAt(cell);
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return qs(cell.column() == 0 ? entryAt(cell).name : key ? key->text() : "");
    if (role != Qt::ToolTipRole && role != Qt::AccessibleDescriptionRole)
        return {};
    if (entryAt(cell).isMarker())
        return asToolTip(
            tr("Keeps %1's %2 unique.").arg(qs(entryAt(cell).markerOf), qs(entryAt(cell).markerAttribute)));
    return key ? explanationOf(*key) : QString();
}

QVariant ChartModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section > std::ssize(m_keys))
        return {};
    return section == 0 ? tr("Entity") : qs(m_keys[static_cast<std::size_t>(section) - 1]);
}

Qt::ItemFlags ChartModel::flags(const QModelIndex& cell) const {
    const ChartKey* key = keyAt(cell);
    // A key with cases is edited in the inspector.
    const bool editable =
        key && !entryAt(cell).isMarker() && key->cases.size() < 2 && (!*key || key->cases[0].when.isEmpty());
    return GridModel::flags(cell) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

} // namespace keyloom::gui
