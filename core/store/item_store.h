#pragma once

#include "core/store/table_items.h"
#include "core/support/task.h"

namespace keyloom {

/// The sample items of a whole model, keyed and sorted. It never changes, so any thread may read it.
class ItemStore {
public:
    /// `chart` is that of `model`. Whatever `previous` has that still holds is shared, not redone.
    ItemStore(const Model& model, std::shared_ptr<const Chart> chart, const ItemStore* previous = nullptr,
              Task& task = Task::unwatched());
    explicit ItemStore(const Model& model);

    const Chart& chart() const { return *m_chart; }
    /// By the chart's tables.
    const std::vector<TableItems>& tables() const { return m_tables; }
    /// By the chart's entries.
    const Transformer& transformer(std::size_t entry) const { return *m_transformers[entry]; }
    std::size_t itemCount() const;

    /// Why the row gave no item, if it was refused.
    std::optional<Refusal> refusal(std::size_t table, ItemId id) const;

private:
    struct Job;
    void placeBlocks(std::size_t table, std::optional<std::size_t> entry, const RecordSet& records,
                     const ItemStore* previous, std::vector<Job>& jobs);
    void run(const Job& job);

    std::shared_ptr<const Chart> m_chart;
    std::vector<std::shared_ptr<const Transformer>> m_transformers;
    std::vector<TableItems> m_tables;
};

} // namespace keyloom
