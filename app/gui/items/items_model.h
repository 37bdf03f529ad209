#pragma once

#include "app/gui/widgets/grid.h"
#include "core/browse/item_listing.h"

namespace keyloom::gui {

/// A listing as a grid: the partition key, the sort key, then each item's own attributes in turn. Only
/// the rows on screen are ever read.
class ItemsModel : public GridModel {
public:
    using GridModel::GridModel;

    void setListing(std::shared_ptr<const ItemListing> listing);
    /// Null until the first store is made.
    const std::shared_ptr<const ItemListing>& listing() const { return m_listing; }
    const std::vector<std::string>& kinds() const { return m_kinds; }

    int partitionColumns() const { return m_partitionColumns; }
    int keyColumns() const { return m_keyColumns; }
    /// Valid until the next call.
    const ItemRow& row(int position) const;
    const PartitionSummary& partition(int position) const;
    /// Null past the item's last attribute.
    const ItemCell* cellAt(const QModelIndex& cell) const;
    std::optional<QColor> colourOf(int position) const;

    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& cell) const override;

private:
    std::shared_ptr<const ItemListing> m_listing;
    std::vector<std::string> m_kinds;
    int m_partitionColumns = 0;
    int m_keyColumns = 0;
    mutable std::unordered_map<int, ItemRow> m_rows;
    mutable std::vector<PartitionSummary> m_partitions;
};

} // namespace keyloom::gui
