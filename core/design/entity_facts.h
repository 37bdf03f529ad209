#pragma once

#include "core/design/name_sets.h"
#include "core/support/task.h"

namespace keyloom::design {

/// What an attribute may do in its entity's keys.
struct KeyInput {
    /// Where it sorts rightly.
    enum class Order {
        Nowhere,
        AtEnd,    ///< Text of any length: "a b#1" would sort before "a#1".
        Anywhere, ///< It has one width, if need be through `padding`.
        OwnType   ///< Only as a whole number or binary key.
    };

    std::string name;
    Type type = Type::String;
    bool optional = false;
    bool changes = false;
    /// It may hold the delimiter, by its declaration or by a sample, so it must end its key.
    bool freeText = false;
    bool hasFewValues = false;
    Order order = Order::Nowhere;
    /// For every hole, and then for one that must sort.
    std::vector<Filter> filters;
    std::optional<Filter> padding;
    /// Why no key can hold it, in words that follow its name.
    std::string fault;
    bool suitsTableKey = false;
    /// An index could use the attribute itself as a key, with no harm to what the table stores in it.
    bool suitsPlainKey = false;
    bool suitsFilter = false;

    Template hole(bool sorted = false) const;
};

/// An update or a delete: of the entity, of its original, or of its counter.
struct Change {
    std::string name;
    Names given;
    Names sets;
    Names adds;
};

struct EntityFacts {
    const ChartEntry* entry = nullptr;
    /// By the entry's attributes.
    std::vector<KeyInput> inputs;
    std::vector<Change> changes;

    /// The attribute must be the entity's.
    const KeyInput& operator[](std::string_view attribute) const;
    bool canKey(std::string_view attribute) const;
    /// What the change would lack to rebuild an index key that is made from `attributes`.
    Names lackedBy(const Change& change, const Names& attributes) const;
    /// The first change that would leave such a key stale, or null.
    const Change* staleAfter(const Names& attributes) const;
    /// The first change that could not find the item if its table key held the attribute, or null.
    const Change* strandedBy(const std::string& attribute) const;
};

/// By the chart's entries. They point into the chart.
std::vector<EntityFacts> factsOf(const Model& model, const Chart& chart, Task& task);

} // namespace keyloom::design
