#include "core/formats/dumps/item_dump.h"

#include "core/formats/dumps/item_columns.h"
#include "core/formats/dumps/key_guess.h"
#include "core/formats/usual_names.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// Pages may overlap, and a dump may be added twice. Returns how many items are new.
std::size_t appendOnce(Table& table, const RecordSet& items, std::vector<std::string>& warnings) {
    const RecordSet all = table.items.appended(items);
    std::vector<std::size_t> repeats = repeatedItems(all);
    std::erase_if(repeats, [&](std::size_t row) { return row < table.items.size(); });
    table.items = all.withoutRows(repeats);
    if (!repeats.empty())
        warnings.push_back(fmt::format("{}: left out {} of items that it has already.", table.name,
                                       counted(repeats.size(), "exact repeat")));
    return items.size() - repeats.size();
}

void warnOfBadKeys(const Table& table, std::vector<std::string>& warnings) {
    const std::vector<std::uint64_t> keys = keyHashes(table.items, tableKeyAttributes(table));
    if (const auto keyless = static_cast<std::size_t>(std::ranges::count(keys, 0)); keyless > 0)
        warnings.push_back(fmt::format("{}: kept {} without the table's key, shown as refused.", table.name,
                                       counted(keyless, "item")));
    if (const std::size_t shared = countRepeats(keys); shared > 0)
        warnings.push_back(fmt::format("{}: kept {} with the key of another. DynamoDB would hold only one.",
                                       table.name, counted(shared, "item")));
}

std::size_t itemsWithKey(const Table& table, const RecordSet& items) {
    return items.size() -
           static_cast<std::size_t>(std::ranges::count(keyHashes(items, tableKeyAttributes(table)), 0));
}

[[noreturn]] void rejectKeys(const std::vector<const Table*>& tables, const RecordSet& items) {
    std::vector<std::string> wanted;
    for (const Table* table : tables) {
        std::vector<std::string> keys;
        for (const KeyAttribute& key : tableKeyAttributes(*table))
            keys.push_back(fmt::format("{} as {}", key.name, typeInWords(key.type)));
        wanted.push_back(fmt::format("{} ({})", table->name, listInWords(keys)));
    }
    throw Error(
        fmt::format("no item has the key of {}. The items have {}. Change the table's key, or open them "
                    "as a model of their own.",
                    shortened(listInWords(wanted, "or"), 300), shortened(listInWords(items.names()), 120)));
}

/// The table that the user or the dump names, or else all of them.
std::vector<const Table*> tablesToTry(const Model& model, const DumpedTable& dumped,
                                      const TableChoice& choice) {
    const bool isChosen = choice.isBinding && !choice.name.empty();
    if (const Table* named = findNamed(model.tables, isChosen ? choice.name : dumped.name))
        return {named};
    if (isChosen)
        throw Error(fmt::format("there is no table \"{}\". Choose {}.", choice.name,
                                listInWords(namesOf(model.tables), "or")));
    std::vector<const Table*> all(model.tables.size());
    std::ranges::transform(model.tables, all.begin(), [](const Table& table) { return &table; });
    return all;
}

std::string tableFor(const Model& model, const DumpedTable& dumped, const TableChoice& choice) {
    const std::vector<const Table*> tables = tablesToTry(model, dumped, choice);
    // Where as many items fit, a longer key is the stronger sign.
    std::pair<std::size_t, bool> bestFit{1, false};
    std::vector<std::string> best;
    for (const Table* table : tables) {
        const std::pair fit{itemsWithKey(*table, dumped.items), table->sortKey.has_value()};
        if (fit > bestFit)
            best.clear();
        if (fit >= bestFit) {
            bestFit = fit;
            best.push_back(table->name);
        }
    }
    if (best.empty())
        rejectKeys(tables, dumped.items);
    if (contains(best, choice.name))
        return choice.name;
    if (best.size() > 1)
        throw Error(fmt::format("the items have the key of {} alike. {}", listInWords(best),
                                choice.isBinding ? "Name one with --table." : "Select one, and try again."));
    return best[0];
}

} // namespace

LoadedModel modelOfDump(const ItemDump& dump, const std::string& name, Task& task) {
    LoadedModel loaded{.warnings = dump.warnings};
    loaded.model.tables.clear();
    for (const DumpedTable& dumped : dump.tables) {
        Table table = dumped.definition.value_or(defaultTable());
        table.name =
            unusedName(asTableName(dumped.name.empty() ? name : dumped.name), namesOf(loaded.model.tables));
        appendOnce(table, dumped.items, loaded.warnings);
        task.throwIfCancelled();
        if (table.items.empty())
            loaded.warnings.push_back(table.name + ": there are no items.");
        else if (!dumped.definition)
            guessKeys(table, dumped.keyNames, loaded.warnings, task);
        task.throwIfCancelled();
        warnOfBadKeys(table, loaded.warnings);
        table.typeAttribute = typeAttributeOf(table);
        loaded.model.tables.push_back(std::move(table));
    }
    loaded.model.name = loaded.model.tables.size() == 1 ? loaded.model.tables[0].name : name;
    return loaded;
}

AddedItems addDumpedItems(Model& model, const ItemDump& dump, const TableChoice& choice, Task& task) {
    AddedItems added{.warnings = dump.warnings};
    if (dump.tables.size() > 1 && choice.isBinding && !choice.name.empty())
        throw Error(fmt::format("these items are for {}, not for one. Leave out --table.",
                                counted(dump.tables.size(), "table")));
    for (const DumpedTable& dumped : dump.tables) {
        if (dumped.items.empty())
            continue;
        Table& table = *findNamed(model.tables, tableFor(model, dumped, choice));
        task.throwIfCancelled();
        if (!dumped.name.empty() && dumped.name != table.name)
            added.warnings.push_back(fmt::format("The items of {} went into {}.", dumped.name, table.name));
        const bool isBlank = table.items.empty() && table.typeAttribute == defaultTable().typeAttribute &&
                             std::ranges::none_of(model.entities, [&](const Entity& entity) {
                                 return tableNameOf(model, entity) == table.name;
                             });
        const std::size_t count = appendOnce(table, dumped.items, added.warnings);
        added.counts.push_back(counted(count, "item") + " to " + table.name);
        warnOfBadKeys(table, added.warnings);
        if (isBlank)
            table.typeAttribute = typeAttributeOf(table);
    }
    if (added.counts.empty())
        throw Error("there are no items here.");
    return added;
}

} // namespace keyloom
