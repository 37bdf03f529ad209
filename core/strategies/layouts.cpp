#include "core/strategies/catalogue.h"

#include "core/keys/validation.h"
#include "core/strategies/sample_filling.h"

#include <fmt/core.h>

#include <unordered_set>

namespace keyloom {
namespace {

/// Adds a copy of `original` beside `holder`, with a sample for each distinct value that the holder's
/// samples have for `identity`. Returns its name.
std::string addCopy(Draft& draft, const ChartEntry& original, const Names& copied, const ChartEntry& holder,
                    const Names& identity) {
    std::unordered_map<std::string, Value> originals;
    for (const Value& record : acceptedRecords(draft, original.name))
        originals[matchKey(original, original.identity, record)] = fieldsOf(record, copied);
    std::unordered_set<std::string> seen;
    RecordSetBuilder samples;
    for (const Value& record : acceptedRecords(draft, holder.name)) {
        const auto found = originals.find(matchKey(original, original.identity, record));
        Value sample = fieldsOf(record, identity);
        if (found == originals.end() || !seen.insert(sample.text()).second)
            continue;
        for (const Field& field : found->second.fields())
            sample.set(field.name, field.value);
        samples.add(sample);
    }
    Entity& copy = draft.addEntity(unusedName(holder.name + original.name, namesOf(draft.model().entities)),
                                   holder.name);
    copy.copyOf = original.name;
    copy.copies = copied;
    copy.samples = samples.finish();
    return copy.name;
}

StrategyEdit onePartition(Questions& ask) {
    const Model& model = ask.model();
    const auto rank = [&](const ChartEntry& entry) -> std::size_t {
        if (!hasOpenKeys(ask.chart(), entry))
            return 0;
        const auto kin = [&](const ChartEntry& other) {
            return other.name != entry.name && (refersTo(other, entry) || refersTo(entry, other));
        };
        const auto above = [&](const ChartEntry& other) {
            return other.name != entry.name && refersTo(entry, other);
        };
        const auto below = [&](const ChartEntry& other) { return kin(other) && !above(other); };
        return 1 + std::ranges::any_of(ask.chart().entries, above) +
               2 * std::ranges::any_of(ask.chart().entries, below);
    };
    const ChartEntry root = ask.entity("Whole (the order)", rank,
                                       "It needs an entity in a table with string partition and sort keys.");
    const auto canJoin = [&](const ChartEntry& each) {
        return canBeParent(root, each) && !refersTo(root, each) &&
               canSharePartition(model, ask.chart(), root, each);
    };
    const Names parts =
        ask.several("Parts (products, invoice)", ask.entitiesWhere(canJoin),
                    ask.entitiesWhere([&](const ChartEntry& each) { return refersTo(each, root); }));
    const Names others =
        without(ask.entitiesWhere([&](const ChartEntry& each) { return canBeParent(each, root); }), parts);
    const Names known =
        among(others, ask.entitiesWhere([&](const ChartEntry& each) { return refersTo(root, each); }));
    const std::string party =
        ask.optional("With a copy of (the customer)", others, "Nothing", known.empty() ? "" : known.back());
    const ChartEntry original = party.empty() ? ChartEntry() : ask.chart().entry(party);
    const Names copied = party.empty() ? Names() : askCopied(ask, original, root.identity);
    if (parts.empty() && party.empty())
        throw Error(fmt::format("Tick a part of {}, or choose an entity to copy into it.", root.name));
    return [=](Draft& draft) {
        Names returned = together({root.name}, parts);
        for (const std::string& part : parts)
            draft.moveUnder(draft.entry(part), root.name);
        if (!party.empty()) {
            dealParents(draft, original, root);
            draft.declareFrom(original, original.identity, root.name);
            const Names ownId = without(original.identity, root.identity);
            const std::string copy = addCopy(draft, original, copied, root, together(root.identity, ownId));
            draft.entity(copy).id = draft.keyOf({}, ownId.empty() ? Names{original.identity.back()} : ownId);
            draft.entity(copy).description =
                fmt::format("The {} of one {}, read along with it.", party, root.name);
            draft.addLink({.parent = root.name, .child = copy, .fanOut = 1});
            returned.push_back(copy);
        }
        draft.addPattern(
            {.name = camelCase("get whole " + root.name), .returns = returned, .given = root.identity});
        return Subject::ofEntity(root.name);
    };
}

/// Moves the entity and its descendants to a new table with the same keys, and the indexes that they are in.
void moveToOwnTable(Draft& draft, const std::string& entity, const std::string& name) {
    Model& model = draft.model();
    requireNewName(name, namesOf(model.tables), "table");
    Table table = draft.tableOf(entity);
    table.name = name;
    table.description.clear();
    table.items = {};
    table.workbench = {};
    model.tables.push_back(table);
    moveToTable(model, entity, name);
    const Chart chart = flatten(model);
    const TableLayout& layout = chart.tables.back();
    std::erase_if(model.tables.back().indexes, [&](const Index& index) {
        return std::ranges::none_of(chart.entries, [&](const ChartEntry& entry) {
            return &chart.tableOf(entry) == &layout && entry.isIn(named(layout.indexes, index.name));
        });
    });
}

StrategyEdit tablePerDomain(Questions& ask) {
    const auto fits = [&](const ChartEntry& profile, const ChartEntry& domain) {
        const Link* above = parentLink(ask.model(), domain.name);
        return profile.table == domain.table && hasOpenKeys(ask.chart(), domain) &&
               (!above || above->parent == profile.name);
    };
    const Relatives pair = askRelatives(
        ask, fits,
        "It needs two entities with different ids, in one table with string partition and sort keys.",
        "Domain (bookings)", "Profile (the customer)");
    const Names copied = askCopied(ask, pair.parent);
    const std::string table =
        ask.text("New table", unusedName(plural(pair.child.name), namesOf(ask.model().tables)));
    if (!isValidTableName(table))
        throw Error("New table", "Use 3 to 255 letters, digits, _ . and -.");
    return [=](Draft& draft) {
        Model& model = draft.model();
        const ChartEntry& profile = pair.parent;
        const std::string& domain = pair.child.name;
        const std::string link = draft.moveUnder(pair.child, profile.name);
        const std::string copy = addCopy(draft, profile, copied, draft.entry(domain), profile.identity);
        draft.entity(copy).id = draft.keyOf({}, profile.identity);
        draft.entity(copy).count = draft.entity(profile.name).count;
        draft.entity(copy).description =
            fmt::format("What the {} table needs to know of each {}.", table, profile.name);
        // The link keeps its name, as callers still ask for the profile's children.
        named(model.links, link).parent = copy;
        for (Pattern& pattern : model.patterns) {
            if (contains(pattern.returns, domain) || pattern.name == link) {
                follow(pattern.returns, profile.name, copy);
                follow(pattern.with, profile.name, copy);
            }
        }
        moveToOwnTable(draft, copy, table);
        if (const Link counted = named(model.links, link); !counted.counter.empty())
            countChildren(draft, counted);
        draft.addPattern({.name = camelCase("get " + profile.name + " with " + plural(domain)),
                          .returns = {copy, domain},
                          .given = profile.identity});
        return Subject::ofTable(table);
    };
}

} // namespace

std::vector<Strategy> layoutStrategies() {
    const std::string group = "Whole layouts";
    return {
        {"one-partition", group, "A whole in one partition",
         "For something that is always shown complete, such as an order with its products, its invoice and "
         "its "
         "customer. The parts, and a copy of the customer, share its partition, so one Query reads it all.",
         onePartition},
        {"table-per-domain", group, "One table per domain",
         "For parts of a system that different teams own, such as bookings and payments. The domain moves to "
         "its "
         "own table, under a copy of the customer's profile. Apply it once for each domain.",
         tablePerDomain}};
}

} // namespace keyloom
