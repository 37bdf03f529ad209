#include "core/migrate/versions.h"

#include "core/keys/validation.h"
#include "core/migrate/entity_change.h"
#include "core/migrate/pairing.h"
#include "core/remote/definitions.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <charconv>

namespace keyloom::migrate {
namespace {

Names countersOf(const Model& model, const ChartEntry& parent) {
    Names names;
    for (const Link& link : model.links)
        if (link.parent == parent.name && !link.counter.empty())
            addOnce(names, link.counter);
    return names;
}

/// The old table of the same name, or else one that is gone and that this one takes over from.
std::optional<std::size_t> sourceOf(const Versions& versions, std::size_t table) {
    const std::vector<Table>& older = versions.before.model.tables;
    const std::vector<Table>& newer = versions.after.model.tables;
    if (const auto named = positionOf(older, newer[table].name))
        return named;
    const auto isGone = [&](std::size_t was) { return !findNamed(newer, older[was].name); };
    for (const EntityChange& change : versions.entities)
        if (versions.newEntry(change).table == table && isGone(versions.oldEntry(change).table))
            return versions.oldEntry(change).table;
    const bool hasItsItems = table < older.size() && isGone(table) && !older[table].items.empty() &&
                             older[table].items == newer[table].items;
    return hasItsItems ? std::optional(table) : std::nullopt;
}

void compareLocalIndexes(const Table& older, const Table& newer, std::vector<std::string>& reasons) {
    Names changed;
    for (const auto& [one, other] : {std::pair(&older, &newer), std::pair(&newer, &older)})
        for (const Index& index : one->indexes)
            if (const Index* same = findNamed(other->indexes, index.name);
                index.local && (!same || definitionOf(*same) != definitionOf(index)))
                addOnce(changed, index.name);
    if (!changed.empty())
        reasons.push_back(fmt::format(
            "A local index ({}) can only be added, changed or removed with its table.", join(changed, ", ")));
}

TableChange compareTables(const Versions& versions, std::size_t table) {
    const Table& newer = versions.after.model.tables[table];
    TableChange result{.source = sourceOf(versions, table), .liveName = newer.name};
    if (!result.source)
        return result;
    const Table& older = versions.before.model.tables[*result.source];
    const TableLayout& layout = versions.after.chart.tables[table];
    Names moved;
    for (const EntityChange& change : versions.entities) {
        const auto changes = [&](std::size_t key) {
            const std::string& name = layout.keys[key].name;
            return contains(change.keys, name) || (change.retyped && name == layout.typeAttribute);
        };
        if (versions.newEntry(change).table == table && versions.oldEntry(change).table == result.source &&
            std::ranges::any_of(layout.primary().keys(), changes))
            moved.push_back(versions.newEntry(change).name);
    }
    if (!haveSamePrimaryKey(older, newer))
        result.reasons.push_back(
            fmt::format("The primary key changes from {} to {}.", keysInWords(older), keysInWords(newer)));
    else if (!moved.empty())
        result.reasons.push_back(fmt::format(
            "The primary key of {} changes, and an item's key can't be updated.", listInWords(moved)));
    result.keepsKeys = result.reasons.empty();
    if (older.name != newer.name)
        result.reasons.emplace_back("A table can't be renamed.");
    compareLocalIndexes(older, newer, result.reasons);
    return result;
}

/// App gives App-v2, and App-v2 gives App-v3.
std::string nextName(const std::string& name) {
    if (const std::size_t mark = name.rfind("-v"); mark != std::string::npos) {
        const char* end = name.data() + name.size();
        std::uint32_t number = 0;
        if (const auto read = std::from_chars(name.data() + mark + 2, end, number);
            read.ec == std::errc() && read.ptr == end)
            return fmt::format("{}-v{}", name.substr(0, mark), std::uint64_t{number} + 1);
    }
    return name + "-v2";
}

void nameCopies(Versions& versions, const std::string& copyName) {
    Names taken = namesOf(versions.before.model.tables);
    std::ranges::copy(namesOf(versions.after.model.tables), std::back_inserter(taken));
    if (!copyName.empty() && (contains(taken, copyName) || !isValidTableName(copyName)))
        throw Error(
            fmt::format("The copy can't be called \"{}\". Its name needs 3 to 255 letters, digits, dots, "
                        "dashes or underscores, and must be that of no table in either model.",
                        copyName));
    std::size_t named = 0;
    for (TableChange& table : versions.tables) {
        if (table.isInPlace() || !findNamed(versions.before.model.tables, table.liveName))
            continue;
        ++named;
        if (!copyName.empty())
            table.liveName = copyName;
        while (contains(taken, table.liveName) && copyName.empty())
            table.liveName = nextName(table.liveName);
        taken.push_back(table.liveName);
    }
    if (!copyName.empty() && named != 1)
        throw Error(
            fmt::format("A name was given for the copy, but {} need one. Name tables in the new model.",
                        counted(named, "table")));
}

} // namespace

Versions::Versions(Model older, Model newer, const std::string& copyName)
    : before(std::move(older)), after(std::move(newer)), entities(pairEntities(before, after)) {
    followAttributeRenames(before, after, entities);
    for (EntityChange& change : entities) {
        const Names counted = countersOf(before.model, oldEntry(change));
        change.newCounters = countersOf(after.model, newEntry(change));
        std::erase_if(change.newCounters, [&](const std::string& name) { return contains(counted, name); });
        describeChange(before.chart, after.chart, change);
    }
    for (std::size_t table = 0; table < after.chart.tables.size(); ++table)
        tables.push_back(compareTables(*this, table));
    nameCopies(*this, copyName);
}

const EntityChange* Versions::changeFrom(std::size_t oldPosition) const {
    const auto found = std::ranges::find(entities, oldPosition, &EntityChange::before);
    return found == entities.end() ? nullptr : &*found;
}

const EntityChange* Versions::changeTo(std::size_t newPosition) const {
    const auto found = std::ranges::find(entities, newPosition, &EntityChange::after);
    return found == entities.end() ? nullptr : &*found;
}

bool Versions::isCopied(const EntityChange& change) const {
    const TableChange& table = tables[newEntry(change).table];
    return !table.isInPlace() || table.source != oldEntry(change).table;
}

bool Versions::oldItemsHave(const EntityChange& change, const std::string& attribute) const {
    const ChartEntry& was = oldEntry(change);
    if (const Attribute* declared = findNamed(was.attributes, attribute))
        return !declared->optional && (declared->stored || isInATemplate(was, attribute));
    if (was.isMarker())
        return false;
    constexpr std::size_t samplesRead = 1000;
    const RecordSet& samples = before.model.entities[change.before].samples;
    for (std::size_t row = 0; row < std::min(samples.size(), samplesRead); ++row)
        if (samples[row][attribute].type() <= Type::Null)
            return false;
    return !samples.empty();
}

Names Versions::written(const EntityChange& change) const {
    Names names = change.keys;
    names.insert(names.end(), change.attributes.begin(), change.attributes.end());
    if (change.retyped)
        names.push_back(after.chart.tableOf(newEntry(change)).typeAttribute);
    return names;
}

} // namespace keyloom::migrate
