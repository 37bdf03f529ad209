#include "core/design/place.h"

namespace keyloom::design {
namespace {

/// Whether some entity of the table has the key as an attribute, or some record brings it.
bool isAttribute(const Brief& brief, std::size_t table, const std::string& key) {
    for (std::size_t entry = 0; entry < brief.model.entities.size(); ++entry)
        if (brief.chart.entries[entry].table == table &&
            (findNamed(brief.chart.entries[entry].attributes, key) ||
             key == brief.chart.tables[table].typeAttribute))
            return true;
    const auto position = brief.chart.tables[table].keyPosition(key);
    return !brief.chart.isManaged(table, position.value()) &&
           std::ranges::any_of(brief.model.entities,
                               [&](const Entity& entity) { return contains(entity.samples.names(), key); });
}

bool projectsEnough(const Brief& brief, const Place& place, const Way& way) {
    const Need& need = brief.needs[way.need];
    const TableLayout& table = brief.chart.tables[place.table];
    const IndexLayout& index = table.indexes[*place.index];
    Names needed = unionOf(need.projected, way.filtered);
    for (const std::size_t entry : need.projected.empty() ? need.entries : Positions())
        needed = unionOf(needed, namesOf(brief.chart.entries[entry].attributes));
    return std::ranges::all_of(needed, [&](const std::string& name) { return table.projects(index, name); });
}

} // namespace

std::vector<Place> existingPlaces(const Brief& brief, std::size_t table) {
    const TableLayout& layout = brief.chart.tables[table];
    std::vector<Place> places;
    for (std::size_t position = 0; position < layout.indexes.size(); ++position) {
        const IndexLayout& index = layout.indexes[position];
        const auto isOwn = [&](std::size_t key) {
            return std::ranges::count_if(layout.indexes,
                                         [&](const IndexLayout& each) { return each.hasKey(key); }) == 1;
        };
        Place place{table, position, index.local,
                    index.sortKey.empty() ? Type::Absent : layout.keys[index.sortKey[0]].type};
        if (position != 0) {
            if (index.partitionKey.size() != 1 || index.sortKey.size() > 1)
                continue;
            const KeyAttribute& partition = layout.keys[index.partitionKey[0]];
            if (!index.local && (partition.type != Type::String || !isOwn(index.partitionKey[0]) ||
                                 isAttribute(brief, table, partition.name)))
                continue;
            if (!index.sortKey.empty() && isAttribute(brief, table, layout.keys[index.sortKey[0]].name))
                place.sortAttribute = layout.keys[index.sortKey[0]].name;
            else if (!index.sortKey.empty() && !isOwn(index.sortKey[0]))
                continue;
        }
        places.push_back(std::move(place));
    }
    return places;
}

std::vector<Place> newPlacesFor(const Brief& brief, const Need& need, bool local) {
    const Meaning& meaning = brief.meaningOf(need);
    const Place plain{.table = meaning.table, .local = local};
    std::vector<Place> places{plain};
    for (const std::size_t way : need.ways) {
        const KeyInput* order = findNamed(brief.facts[meaning.returns[0]].inputs, brief.ways[way].order);
        if (!order)
            continue;
        Place typed = plain;
        typed.sortType = order->type;
        if (order->order == KeyInput::Order::OwnType)
            addOnce(places, typed);
        typed.sortAttribute = order->name;
        if (order->suitsPlainKey && !local)
            addOnce(places, typed);
    }
    if (need.entries.size() == 1 && !local)
        places.push_back({.table = meaning.table, .owner = need.entries[0]});
    for (std::size_t each = 0, count = places.size(); each < count && !need.projected.empty(); ++each)
        places.emplace_back(Place(places[each])).lean = true;
    return places;
}

Slot slotAt(const Brief& brief, const Place& place, std::size_t entry) {
    if (brief.chart.entries[entry].isMarker())
        return Slot::Taken;
    const Slot slot = place.index ? brief.slots[entry][*place.index] : Slot::Free;
    if (!place.local || slot == Slot::Taken)
        return slot;
    return brief.slots[entry][0] == Slot::Free ? Slot::Taken : Slot::SortOnly;
}

const Template* heldPartition(const Brief& brief, const Place& place, std::size_t entry) {
    const TableLayout& table = brief.chart.tables[place.table];
    const IndexLayout& index = table.indexes[place.local ? 0 : place.index.value_or(0)];
    const ChartKey& key = brief.chart.entries[entry].keys[index.partitionKey[0]];
    return key.cases.size() == 1 && key.cases[0].when.isEmpty() && key.isTemplated() ? &key.cases[0].text
                                                                                     : nullptr;
}

const Template* childrensPartition(const Brief& brief, const Place& place, std::size_t entry) {
    for (const Link& link : brief.model.links)
        if (const auto child = positionOf(brief.chart.entries, link.child);
            child && place.index && link.parent == brief.chart.entries[entry].name && link.header.empty() &&
            link.index == brief.chart.tables[place.table].indexes[*place.index].name &&
            brief.chart.entries[*child].table == place.table)
            return heldPartition(brief, place, *child);
    return nullptr;
}

bool admits(const Brief& brief, const Place& place, const Way& way) {
    const Need& need = brief.needs[way.need];
    const Pattern& pattern = brief.readOf(need).pattern;
    if (need.isAnchor)
        return place.isTable();
    if (pattern.consistent && !place.isTable() && !place.local)
        return false;
    if (!pattern.index.empty() && place.index != brief.chart.tables[place.table].indexPosition(pattern.index))
        return false;
    return place.index ? projectsEnough(brief, place, way) : !place.lean || !need.projected.empty();
}

} // namespace keyloom::design
