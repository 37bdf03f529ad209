#include "core/infer/places.h"

#include "core/infer/words.h"
#include "core/support/lists.h"

#include <set>

namespace keyloom::infer {
namespace {

using Names = std::vector<std::string>;

bool isSubset(const Names& some, const Names& all) {
    return std::ranges::all_of(some, [&](const std::string& name) { return contains(all, name); });
}

bool hasOneForEach(const Entity& entity, const Names& attributes) {
    const RecordBlock& block = *entity.samples.blocks()[0];
    std::set<std::vector<std::string_view>> seen;
    for (std::size_t row = 0; row < block.size(); ++row) {
        std::vector<std::string_view> values;
        for (const std::string& name : attributes)
            values.push_back(block[row][name].bytes());
        if (!seen.insert(std::move(values)).second)
            return false;
    }
    return true;
}

bool namesPartition(const ChartEntry& entry, const Place& place) {
    return !place.inPartition.empty() &&
           camelCase(place.inPartition.back()) == singular(camelCase(entry.name)) + "Id";
}

bool hasTime(const ChartEntry& entry, const Names& names) {
    return std::ranges::any_of(names, [&](const std::string& name) { return isTime(entry, name); });
}

} // namespace

std::vector<std::string> wholeAttributes(const ChartEntry& entry, const std::vector<std::size_t>& keys) {
    Names names;
    for (const std::size_t key : keys)
        for (const KeyCase& each : entry.keys[key].cases)
            for (const Template::Part& part : each.text.parts())
                if (part.isHole && (part.filters.empty() || part.filters.back().kind < Filter::Kind::Year))
                    addOnce(names, part.text);
    return names;
}

Template onlyTemplate(const ChartEntry& entry, const std::vector<std::size_t>& side) {
    return side.size() == 1 && entry.keys[side[0]].cases.size() == 1 ? entry.keys[side[0]].cases[0].text
                                                                     : Template();
}

bool isTime(const ChartEntry& entry, const std::string& attribute) {
    return findNamed(entry.attributes, attribute)->type == AttributeType::Timestamp;
}

Places::Places(const Model& model, const Chart& chart, std::size_t first)
    : m_chart(chart), m_first(first), m_places(model.entities.size()) {
    for (std::size_t entity = first; entity < m_places.size(); ++entity) {
        const ChartEntry& entry = m_chart.entries[entity];
        const IndexLayout& primary = m_chart.tableOf(entry).primary();
        Place& place = m_places[entity];
        place = {onlyTemplate(entry, primary.partitionKey), onlyTemplate(entry, primary.sortKey),
                 wholeAttributes(entry, primary.partitionKey), wholeAttributes(entry, primary.keys())};
        // An order under o#{orderId} is identified by that alone, though its sort key names its customer.
        if (namesPartition(entry, place) && !place.sort.isBareHole() && !hasTime(entry, place.identity) &&
            hasOneForEach(model.entities[entity], place.inPartition) && !hasPlainHead(entity))
            place.identity = place.inPartition;
        place.isHead = !place.inPartition.empty() && place.identity == place.inPartition;
    }
}

/// Whether another entity in its partition has nothing more in its keys.
bool Places::hasPlainHead(std::size_t entity) const {
    const IndexLayout& primary = m_chart.tableOf(m_chart.entries[entity]).primary();
    return std::ranges::any_of(m_chart.entries, [&](const ChartEntry& other) {
        return other.table == m_chart.entries[entity].table &&
               onlyTemplate(other, primary.partitionKey) == m_places[entity].partition &&
               wholeAttributes(other, primary.keys()) == m_places[entity].inPartition;
    });
}

std::optional<std::size_t> Places::headOf(std::size_t table, const Template& partition) const {
    std::optional<std::size_t> best;
    const auto claim = [&](std::size_t entity) {
        const Place& place = m_places[entity];
        const Template::Part& start = place.sort.empty() ? partition.parts()[0] : place.sort.parts()[0];
        return std::tuple(namesPartition(m_chart.entries[entity], place), place.sort == partition,
                          !start.isHole && isFiller(start.text));
    };
    for (std::size_t entity = m_first; entity < m_places.size() && !partition.empty(); ++entity)
        if (m_places[entity].isHead && m_chart.entries[entity].table == table &&
            m_places[entity].partition == partition && (!best || claim(entity) > claim(*best)))
            best = entity;
    return best;
}

std::optional<std::size_t> Places::parentOnTable(std::size_t child) const {
    const Place& place = m_places[child];
    std::optional<std::size_t> best = headOf(m_chart.entries[child].table, place.partition);
    for (std::size_t entity = m_first; entity < m_places.size(); ++entity) {
        const Place& other = m_places[entity];
        if (!other.isHead && other.partition == place.partition &&
            m_chart.entries[entity].table == m_chart.entries[child].table &&
            other.identity.size() < place.identity.size() &&
            other.identity.size() > other.inPartition.size() &&
            std::equal(other.identity.begin(), other.identity.end(), place.identity.begin()) &&
            (continues(child, entity) || !other.sort.parts()[0].isHole) &&
            (!best || other.identity.size() > m_places[*best].identity.size()))
            best = entity;
    }
    return best == child || (best && !isSubset(m_places[*best].identity, place.identity)) ? std::nullopt
                                                                                          : best;
}

bool Places::continues(std::size_t child, std::size_t parent) const {
    return m_places[child].sort.text().starts_with(m_places[parent].sort.text() + m_chart.delimiter);
}

std::optional<std::size_t> Places::parentOnIndex(const ChartEntry& child, const IndexLayout& index) const {
    const Template partition = onlyTemplate(child, index.partitionKey);
    const IndexLayout& primary = m_chart.tableOf(child).primary();
    const auto isOwn = [&](std::size_t key) { return child.keys[key].isTemplated() && !primary.hasKey(key); };
    if (index.local || partition.empty() || !std::ranges::all_of(index.keys(), isOwn))
        return {};
    if (const auto head = headOf(child.table, partition))
        return head;
    for (std::size_t entity = m_first; entity < m_places.size(); ++entity) {
        const Place& place = m_places[entity];
        if (m_chart.entries[entity].table == child.table && place.identity == partition.attributes() &&
            partition.text() == place.partition.text() + m_chart.delimiter + place.sort.text())
            return entity;
    }
    return {};
}

std::size_t Places::depthOf(std::size_t entity) const {
    const Place& place = m_places[entity];
    return headOf(m_chart.entries[entity].table, place.partition) == entity
               ? 0
               : 1 + place.identity.size() - place.inPartition.size();
}

std::size_t Places::deepest() const {
    return 1 + std::ranges::max(m_places, {}, [](const Place& place) {
                   return place.identity.size();
               }).identity.size();
}

} // namespace keyloom::infer
