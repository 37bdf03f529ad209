#pragma once

#include "core/keys/chart.h"

namespace keyloom::infer {

/// The attributes that these keys hold whole, each once.
std::vector<std::string> wholeAttributes(const ChartEntry& entry, const std::vector<std::size_t>& keys);
/// Empty unless the side has one attribute, with one template.
Template onlyTemplate(const ChartEntry& entry, const std::vector<std::size_t>& side);
bool isTime(const ChartEntry& entry, const std::string& attribute);

/// What an entity's table keys say about its place.
struct Place {
    Template partition;
    Template sort;
    std::vector<std::string> inPartition;
    std::vector<std::string> identity;
    /// Whether it is the one item that its partition is about.
    bool isHead = false;
};

/// Who is whose parent, by the keys of the entities from `first` on. Entities are positions in the chart.
class Places {
public:
    /// The chart is the model's, and must outlive this.
    Places(const Model& model, const Chart& chart, std::size_t first);

    std::size_t size() const { return m_places.size(); }
    const Place& operator[](std::size_t entity) const { return m_places[entity]; }

    /// The entity in its partition whose sort key its own goes on from, or else the partition's head.
    std::optional<std::size_t> parentOnTable(std::size_t child) const;
    /// The entity that a partition key on an index is about.
    std::optional<std::size_t> parentOnIndex(const ChartEntry& child, const IndexLayout& index) const;
    /// Whether the child's sort key starts with the whole of the parent's.
    bool continues(std::size_t child, std::size_t parent) const;
    /// Greater than that of its parent on the table.
    std::size_t depthOf(std::size_t entity) const;
    std::size_t deepest() const;

private:
    bool hasPlainHead(std::size_t entity) const;
    std::optional<std::size_t> headOf(std::size_t table, const Template& partition) const;

    const Chart& m_chart;
    std::size_t m_first;
    std::vector<Place> m_places;
};

} // namespace keyloom::infer
