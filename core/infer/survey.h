#pragma once

#include "core/infer/lexicon.h"
#include "core/keys/table_layout.h"

#include <deque>
#include <map>

namespace keyloom::infer {

using Rows = std::vector<std::uint32_t>;

/// A facet of the NoSQL Workbench file that the table came from.
struct Facet {
    std::string name;
    /// What it calls the table's keys.
    std::vector<std::string> aliases;
};

struct SampledItem {
    std::uint32_t row = 0;
    /// How many of the table's items it stands for.
    double weight = 1;
    /// A map of DynamoDB values.
    Value values;
};
using Items = std::vector<const SampledItem*>;

/// One table's literal items, and the sample of them from which the design is learnt.
struct Survey {
    static constexpr std::uint16_t noFacet = 0xFFFF;

    std::size_t position = 0;
    TableLayout table;
    RecordSet items;
    /// Every attribute name in `items`.
    std::vector<std::string> names;
    /// Those that the Workbench file declares, whether or not an item has them.
    std::vector<std::string> declaredNames;
    std::vector<Facet> facets;
    /// By row; empty if there are no facets.
    std::vector<std::uint16_t> facetOfRow;
    /// Whether entities that the table has already settle its type attribute.
    bool hasEntities = false;

    /// The rows that are open to new entities.
    Rows rows;
    std::deque<SampledItem> sample;
    std::string delimiter;
    Lexicon lexicon;
    /// The stems that start the table's keys. True for one that items store as part of their id.
    std::map<std::string_view, bool> stems;
    /// The attribute that says what each item is, or empty. Some items may lack it.
    std::string typeAttribute;
    /// Whether the sample has items of several entities.
    bool isShared = false;

    static Survey of(const Model& model, std::size_t position);

    bool hasSettledType() const { return hasEntities && !table.typeAttribute.empty(); }
    std::uint16_t facetOf(std::size_t row) const { return facetOfRow.empty() ? noFacet : facetOfRow[row]; }
    /// In `names`; past their end if no item has the attribute.
    std::size_t positionOf(std::string_view name) const;
    bool isTableKey(std::string_view name) const;
    /// Whether the attribute may be a value in the keys: it is not the type, nor a key such as GSI1PK.
    bool isData(std::string_view name) const;
    std::string_view typeOf(const SampledItem& item) const;
    /// The sampled items that have the table's keys.
    Items usableItems() const;

    /// As a map of DynamoDB values.
    Value itemAt(std::size_t row) const;

    /// Samples `rows` evenly.
    void drawSample();
    /// Adds items of every kind among `missed`. False if there was nothing to add.
    bool widenSample(const Rows& missed);
};

double weightOf(const Items& items);
/// A few odd items among many don't change the design: they stay literal.
bool isNegligible(double weight, double total);

} // namespace keyloom::infer
