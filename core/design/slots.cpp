#include "core/design/slots.h"

#include "core/edit/entity_edits.h"

#include <cmath>

namespace keyloom::design {
namespace {

/// A filter that changes what the id tells apart would be lost from a new key.
bool hasPlainId(const Entity& entity, const ChartEntry& entry) {
    if (!entry.fault.empty() || entity.id.empty() || entry.identity.empty())
        return false;
    const Template id = Template::parse(entity.id);
    for (const Template::Part& part : id.parts())
        for (const Filter& filter : part.filters)
            if (filter.kind != Filter::Kind::Pad && filter.kind != Filter::Kind::Invert &&
                !(filter.kind == Filter::Kind::Lower && findNamed(entry.attributes, part.text)->ignoreCase))
                return false;
    return true;
}

/// Whether the key is a string that follows from the id and links alone, and that no sample brings.
bool isDerivedText(const Entity& entity, const ChartEntry& entry, const TableLayout& table, std::size_t key) {
    return entry.keys[key].origin == ChartKey::Origin::Derived && table.keys[key].type == Type::String &&
           !contains(entity.samples.names(), table.keys[key].name);
}

/// Whether a served read counts on the very text of the entry's keys on that index.
bool isReliedOn(const Chart& chart, const Standing& standing, std::size_t entry, std::size_t index) {
    const TableLayout& table = chart.tableOf(chart.entries[entry]);
    return std::ranges::any_of(standing.plans, [&](const PlannedPattern& read) {
        if (!read.plan || read.plan->table != chart.entries[entry].table ||
            (!read.meaning->returns.empty() && !contains(read.meaning->entries(), entry)))
            return false;
        const bool sharesKey =
            !commonTo(table.indexes[read.plan->index].keys(), table.indexes[index].keys()).empty();
        return sharesKey && (read.plan->handWritten || read.plan->index != index);
    });
}

Slot slotOf(const Model& model, const Chart& chart, const Standing& standing, std::size_t position,
            std::size_t index) {
    const Entity& entity = model.entities[position];
    const ChartEntry& entry = chart.entries[position];
    const TableLayout& table = chart.tableOf(entry);
    const IndexLayout& layout = table.indexes[index];
    const Positions own = layout.local ? layout.sortKey : layout.keys();
    if (index != 0 &&
        std::ranges::none_of(own, [&](std::size_t key) { return entry.keys[key].isTemplated(); }))
        return entry.fault.empty() && !entry.isIn(layout) && entry.when[index].isEmpty() ? Slot::Free
                                                                                         : Slot::Taken;

    const auto isDerived = [&](std::size_t key) { return isDerivedText(entity, entry, table, key); };
    const bool isParent = std::ranges::any_of(model.links, [&](const Link& link) {
        return link.parent == entity.name && link.index == layout.name;
    });
    if (isParent || !hasPlainId(entity, entry) || !entity.keyNamespace.empty() ||
        !std::ranges::all_of(own, isDerived) || isReliedOn(chart, standing, position, index))
        return Slot::Taken;
    const Link* link = parentLink(model, entity.name, layout.name);
    if (!link)
        return index == 0 ? Slot::Free : Slot::Taken;
    const auto read = positionOf(standing.plans, link->name);
    return read && !standing.served[*read] && layout.sortKey.size() == 1 && entry.when[index].isEmpty()
               ? Slot::SortOnly
               : Slot::Taken;
}

/// A Query of a constant partition that holds every record, with a filter, is a Scan in all but name.
bool filtersWholeEntity(const Model& model, const Chart& chart, const PlannedPattern& read) {
    const std::size_t position = read.meaning->returns[0];
    const ChartEntry& entry = chart.entries[position];
    const IndexLayout& index = chart.tableOf(entry).indexes[read.plan->index];
    Names filtered = without(attributesOf(read.plan->filter), {chart.tableOf(entry).typeAttribute});
    for (const std::size_t key : index.sortKey)
        filtered = without(std::move(filtered), entry.keys[key].inputs());
    const auto isConstant = [&](std::size_t key) {
        const auto isShard = [](const Template::Part& part) {
            return !part.isHole || (!part.filters.empty() && part.filters.back().kind == Filter::Kind::Shard);
        };
        return entry.keys[key].cases.size() == 1 && entry.keys[key].cases[0].when.isEmpty() &&
               std::ranges::all_of(entry.keys[key].cases[0].text.parts(), isShard);
    };
    const bool isTiny =
        !entry.isMarker() && model.entities[position].count.value_or(HUGE_VAL) <= mostItemsFiltered;
    return !filtered.empty() && !isTiny && entry.when[read.plan->index].isEmpty() &&
           std::ranges::all_of(index.partitionKey, isConstant);
}

} // namespace

Standing::Standing(const Model& model, const Chart& chart, Task& task) {
    task.throwIfCancelled();
    plans = planPatterns(model, chart);
    const Prover prover(chart);
    for (const PlannedPattern& read : plans) {
        if (!read.canRun() || read.plan->operation == Plan::Operation::Scan)
            served.push_back(read.canRun() && read.pattern.scan);
        else if (read.plan->handWritten)
            served.push_back(read.meaning->returns.empty() ||
                             prover.isExact(*read.meaning, *read.plan, Effort::ProofOnly).proved());
        else
            served.push_back(read.pattern.scan || !filtersWholeEntity(model, chart, read));
    }
}

std::vector<std::vector<Slot>> slotsOf(const Model& model, const Chart& chart, const Standing& standing,
                                       bool keepTableKeys) {
    std::vector<std::vector<Slot>> slots;
    for (std::size_t position = 0; position < chart.entries.size(); ++position) {
        const ChartEntry& entry = chart.entries[position];
        std::vector<Slot>& own = slots.emplace_back(chart.tableOf(entry).indexes.size(), Slot::Taken);
        // An edit finds its entity by name.
        if (entry.isMarker() || std::ranges::count(model.entities, entry.name, &Entity::name) > 1)
            continue;
        for (std::size_t index = keepTableKeys ? 1 : 0; index < own.size(); ++index)
            own[index] = slotOf(model, chart, standing, position, index);
    }
    return slots;
}

bool isBlank(const Model& model, const Chart& chart, std::size_t table) {
    for (std::size_t position = 0; position < model.entities.size(); ++position) {
        const ChartEntry& entry = chart.entries[position];
        const auto holdsIt = [&](const IndexLayout& index) { return !index.isTable() && entry.isIn(index); };
        if (entry.table == table &&
            (!model.entities[position].keys.empty() || parentLink(model, entry.name) ||
             std::ranges::any_of(chart.tables[table].indexes, holdsIt)))
            return false;
    }
    return true;
}

} // namespace keyloom::design
