#pragma once

#include "app/gui/document/document.h"
#include "app/gui/widgets/grid.h"

namespace keyloom::gui {

/// A row for each entity; its name, then a column for each key attribute of any table.
class ChartModel : public GridModel {
public:
    ChartModel(Document& document, QObject* parent);

    void refresh();
    const Chart& chart() const { return *m_chart; }
    const ChartEntry& entryAt(const QModelIndex& cell) const {
        return m_chart->entries[static_cast<std::size_t>(cell.row())];
    }
    /// Null for the name, and for a key of another table.
    const ChartKey* keyAt(const QModelIndex& cell) const;
    /// A marker's cells stand for its owner's unique attribute.
    Subject subjectAt(const QModelIndex& cell) const;
    QModelIndex cellOf(std::size_t entry, const std::string& key) const;

    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& cell) const override;

private:
    Document& m_document;
    std::shared_ptr<const Chart> m_chart;
    std::vector<std::string> m_keys;
};

} // namespace keyloom::gui
