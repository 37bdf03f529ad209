#pragma once

#include "app/gui/document/document.h"
#include "app/gui/widgets/grid.h"
#include "core/edit/record_edits.h"

namespace keyloom::gui {

/// One owner's records, with a blank last row for typing the next.
class RecordsModel : public GridModel {
public:
    RecordsModel(Document& document, QObject* parent);

    /// `moreColumns` are names that no record has yet.
    void show(RecordOwner owner, const std::vector<std::string>& moreColumns);
    RecordOwner owner() const { return m_owner; }
    const RecordSet& records() const { return m_records; }
    const std::vector<Attribute>& columns() const { return m_columns; }
    bool isBlank(int row) const { return static_cast<std::size_t>(row) >= m_records.size(); }
    const std::optional<Refusal>& refusal(int row) const;
    /// Whether the row's refusal points at this cell; at the first, if it names none.
    bool isAtFault(const QModelIndex& cell) const;

    QVariant data(const QModelIndex& cell, int role) const override;
    bool setData(const QModelIndex& cell, const QVariant& text, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& cell) const override;

private:
    Document& m_document;
    RecordOwner m_owner;
    RecordSet m_records;
    std::vector<Attribute> m_columns;
    std::shared_ptr<const Chart> m_chart;
    std::unique_ptr<Transformer> m_transformer;
    mutable std::unordered_map<int, std::optional<Refusal>> m_refusals;
};

/// Draws a record's cells, and marks those that keep it from being an item.
class RecordDelegate : public CellDelegate {
public:
    explicit RecordDelegate(RecordsModel& model) : CellDelegate(&model), m_model(model) {}
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override;

private:
    const RecordsModel& m_model;
};

} // namespace keyloom::gui
