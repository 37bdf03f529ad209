#include "core/strategies/catalogue.h"

#include "core/dynamo/json.h"
#include "core/keys/attribute_values.h"
#include "core/strategies/sample_filling.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// Puts each sample of the child into its parent's sample.
void embedSamples(Draft& draft, const Relatives& pair, const Attribute& holder) {
    const ChartEntry& parent = pair.parent;
    dealParents(draft, parent, pair.child);
    const std::vector<Value> children = acceptedRecords(draft, pair.child.name);
    const Names ownId = without(pair.child.identity, parent.identity);
    const bool isList = holder.type == AttributeType::List;
    std::unordered_map<std::string, Value> groups;
    for (Value child : children) {
        Value& group =
            groups.try_emplace(matchKey(parent, parent.identity, child), holder.defaultValue).first->second;
        Names id;
        for (const std::string& name : ownId)
            id.push_back(toDisplayText(child[name]));
        for (const std::string& name : isList ? parent.identity : together(parent.identity, ownId))
            child.set(name, {});
        if (isList)
            group.add(child);
        else
            group.set(join(id, draft.model().keyStyle.delimiter), child);
    }
    std::size_t left = draft.entity(pair.child.name).samples.size();
    changeSamples(draft, parent.name, [&](Value& sample, ValueView admitted) {
        if (const auto group = groups.extract(admitted ? matchKey(parent, parent.identity, admitted) : "")) {
            sample.set(holder.name, group.mapped());
            left -= group.mapped().count();
        }
    });
    if (left > 0)
        throw Error(
            fmt::format("{} of {} would be lost, being refused, repeated or without a sample of {}. Mend "
                        "that first.",
                        counted(left, "sample"), pair.child.name, parent.name));
}

StrategyEdit embed(Questions& ask) {
    Names needed;
    for (const Link& link : ask.model().links)
        needed.push_back(link.parent);
    for (const Entity& entity : ask.model().entities)
        if (!entity.copyOf.empty())
            needed.push_back(entity.copyOf);
    const Relatives pair = askRelatives(
        ask, [&](const ChartEntry&, const ChartEntry& child) { return !contains(needed, child.name); },
        "It needs two entities with different ids, of which the child has no children or copies of its own.");
    const bool isList = ask.one("Held as", {"List", "Map by id"}) == "List";
    const Attribute holder{.name = ask.text("Attribute", plural(camelCase(pair.child.name))),
                           .type = isList ? AttributeType::List : AttributeType::Map,
                           .defaultValue = isList ? Value::list() : Value::map(),
                           .isMutable = true};
    return [=](Draft& draft) {
        const ChartEntry& parent = pair.parent;
        draft.addAttribute(parent.name, holder);
        embedSamples(draft, pair, holder);
        deleteEntity(draft.model(), *positionOf(draft.model().entities, pair.child.name));
        draft.addGet(parent);
        draft.addPattern({.name = camelCase("set " + parent.name + ' ' + holder.name),
                          .given = parent.identity,
                          .update = parent.name,
                          .sets = {holder.name}});
        return Subject::ofEntity(parent.name, holder.name);
    };
}

StrategyEdit duplicateAttributes(Questions& ask) {
    const auto fits = [&](const ChartEntry& parent, const ChartEntry& child) {
        return named(ask.model().entities, child.name).copyOf.empty() &&
               std::ranges::any_of(parent.attributes, [&](const Attribute& each) {
                   return !contains(parent.identity, each.name) && !findNamed(child.attributes, each.name);
               });
    };
    const Relatives pair = askRelatives(
        ask, fits, "It needs an entity that is no copy yet, and another with an attribute that it lacks.");
    const Names copied = askCopied(ask, pair.parent, namesOf(pair.child.attributes));
    if (copied.empty())
        throw Error("Tick at least one attribute to copy.");
    return [=](Draft& draft) {
        dealParents(draft, pair.parent, pair.child);
        copyValues(draft, pair.parent, pair.child, copied);
        Entity& child = draft.entity(pair.child.name);
        child.copyOf = pair.parent.name;
        child.copies = together(without(pair.parent.identity, namesOf(pair.child.attributes)), copied);
        draft.addGet(pair.child);
        return Subject::ofEntity(pair.child.name);
    };
}

StrategyEdit sharePartition(Questions& ask) {
    const auto fits = [&](const ChartEntry& parent, const ChartEntry& child) {
        return canSharePartition(ask.model(), ask.chart(), parent, child);
    };
    const Relatives pair = askRelatives(
        ask, fits,
        "It needs two entities with different ids, in a table with string partition and sort keys.");
    return [=](Draft& draft) {
        const std::string link = draft.moveUnder(pair.child, pair.parent.name);
        draft.addPattern({.name = camelCase("get " + pair.parent.name + " with " + plural(pair.child.name)),
                          .returns = {pair.parent.name, pair.child.name},
                          .given = pair.parent.identity});
        return Subject::ofLink(link);
    };
}

StrategyEdit linkOnIndex(Questions& ask) {
    const auto fits = [&](const ChartEntry& parent, const ChartEntry& child) {
        return std::ranges::none_of(ask.model().links, [&](const Link& link) {
            return link.child == child.name && link.parent == parent.name && !link.index.empty();
        });
    };
    const Relatives pair =
        askRelatives(ask, fits, "It needs two entities with different ids that no index links yet.");
    const std::string order = askOrder(ask, pair.child, pair.parent.identity);
    const std::string chosen = askIndex(ask, pair.child);
    return [=](Draft& draft) {
        dealParents(draft, pair.parent, pair.child);
        Link link{.parent = pair.parent.name,
                  .child = pair.child.name,
                  .index = draft.indexFor(pair.child.name, chosen)};
        if (parentLink(draft.model(), link.parent, link.index))
            link.layout = Layout::Own;
        if (!order.empty())
            link.id = sortingHole(named(pair.child.attributes, order)).text();
        const std::string name = draft.addLink(link);
        if (!order.empty())
            draft.model().patterns.push_back(orderedBy({.name = name}, pair.child, order));
        return Subject::ofLink(name);
    };
}

/// Those that could be levels of a hierarchy, with the names of places first, from the widest.
Names levelsOf(const ChartEntry& entry) {
    const Names levels =
        without(attributesWhere(entry,
                                [](const Attribute& each) {
                                    return fitsInKey(each) && !each.optional && !each.isMutable;
                                }),
                {entry.identity.back()});
    Names places;
    for (const char* word : {"country", "region", "state", "province", "county", "city", "district"})
        for (const std::string& name : levels)
            if (toLower(name).starts_with(word))
                addOnce(places, name);
    return together(places, levels);
}

StrategyEdit hierarchicalKey(Questions& ask) {
    const ChartEntry entry = ask.entity(
        "Entity", [](const ChartEntry& each) { return std::max<std::size_t>(levelsOf(each).size(), 1) - 1; },
        "It needs an entity with two required attributes beside its id, such as country and city.");
    const Names choices = levelsOf(entry);
    Names levels{ask.one("Top level", choices)};
    levels.push_back(ask.one("Second level", without(choices, levels)));
    for (const char* label : {"Third level", "Fourth level"}) {
        const Names left = without(choices, levels);
        const std::string level = ask.optional(label, left, "None", levels.size() == 2 ? firstOf(left) : "");
        if (level.empty())
            break;
        levels.push_back(level);
    }
    const std::string chosen = askIndex(ask, entry);
    return [=](Draft& draft) {
        const std::string index = draft.indexFor(entry.name, chosen);
        draft.pinIndexKeys(entry.name, index, draft.keyOf(plural(entry.name), {levels[0]}),
                           draft.keyOf({}, without(together(levels, {entry.identity.back()}), {levels[0]})));
        Names given;
        for (const std::string& level : levels) {
            given.push_back(level);
            draft.addPattern(
                {.name = lookupName(entry.name, {level}), .returns = {entry.name}, .given = given});
        }
        return Subject::ofEntity(entry.name, named(draft.tableOf(entry.name).indexes, index).sortKey[0].name);
    };
}

} // namespace

std::vector<Strategy> oneToManyStrategies() {
    const std::string group = "One to many";
    return {
        {"embed", group, "Embedded list or map",
         "For a few children that are only ever read with their parent, such as addresses. They become one "
         "attribute of it, so they can't be queried alone and must fit in its 400 KB.",
         embed},
        {"duplicate", group, "Duplicated attributes",
         "For facts about the parent that are shown with each child and seldom change. Reading a child takes "
         "one request, but changing a copied fact rewrites every child.",
         duplicateAttributes},
        {"shared-partition", group, "Shared partition",
         "The usual choice. The children take their parent's partition key, so one Query reads them, with or "
         "without the parent. Finding a child then takes its parent's id too.",
         sharePartition},
        {"secondary-index", group, "Secondary index",
         "For a child whose table keys are taken by another parent, or that is needed in another order. Each "
         "write of it also writes the index, and reads there are eventually consistent.",
         linkOnIndex},
        {"hierarchy", group, "Hierarchical sort key",
         "For levels such as country, state and city that you search at any depth. The levels go into one "
         "key, "
         "from the widest, and a prefix of it picks the depth.",
         hierarchicalKey}};
}

} // namespace keyloom
