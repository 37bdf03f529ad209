#include "core/strategies/catalogue.h"

#include "core/edit/field_text.h"
#include "core/keys/entity_attributes.h"
#include "core/strategies/sample_filling.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// A relationship is kept with its near side, and points to its far side.
struct Sides {
    ChartEntry near;
    ChartEntry far;
    /// What identifies an ancestor of both, such as their tenant.
    Names shared;
    /// The near side's identity, under the names that an edge has for it. The far side keeps its names, so
    /// that an edge's attributes are the parameters that fetch it.
    Names nearNames;

    bool renames() const { return nearNames != near.identity; }
};

Sides askSides(Questions& ask, const Questions::Rank& fits) {
    const std::string whyNone = "It needs an entity in a table with string partition and sort keys.";
    Sides sides{ask.entity("From", fits, whyNone)};
    const auto rank = [&](const ChartEntry& far) -> std::size_t {
        if (far.name == sides.near.name)
            return 1;
        return refersTo(far, sides.near) || refersTo(sides.near, far) ? 2 : 3;
    };
    sides.far = ask.entity("To", rank, whyNone);
    sides.shared = among(parentIdentity(ask.model(), ask.chart(), sides.near),
                         parentIdentity(ask.model(), ask.chart(), sides.far));
    for (const std::string& name : sides.near.identity) {
        const bool clashes = contains(sides.far.identity, name) && !contains(sides.shared, name);
        sides.nearNames.push_back(clashes ? unusedName(camelCase("from " + name), sides.far.identity) : name);
    }
    return sides;
}

/// Calls `relate` for a few pairs of samples, so that each side has some with several partners.
void forSomePairs(Draft& draft, const Sides& sides, const std::function<void(ValueView, ValueView)>& relate) {
    constexpr std::size_t mostNear = 4;
    constexpr std::size_t partnersEach = 2;
    std::vector<Value> nears = acceptedRecords(draft, sides.near.name);
    nears.resize(std::min(nears.size(), mostNear));
    const std::vector<Value> fars = acceptedRecords(draft, sides.far.name);
    for (std::size_t first = 0; first < nears.size(); ++first) {
        const std::string ancestors = matchKey(sides.near, sides.shared, nears[first]);
        for (std::size_t step = 0, partners = 0; step < fars.size() && partners < partnersEach; ++step) {
            const Value& far = fars[(first + step) % fars.size()];
            if (far != nears[first] && matchKey(sides.near, sides.shared, far) == ancestors) {
                relate(nears[first], far);
                ++partners;
            }
        }
    }
}

StrategyEdit shallowCopies(Questions& ask) {
    const Sides sides = askSides(ask, [](const ChartEntry&) { return 1U; });
    const Names held = together(without(sides.far.identity, sides.shared), askCopied(ask, sides.far));
    Attribute list{.name = ask.text("Attribute", unusedName(plural(camelCase(sides.far.name)),
                                                            namesOf(sides.near.attributes))),
                   .type = AttributeType::List,
                   .defaultValue = Value::list(),
                   .isMutable = true};
    list.description = fmt::format("The {} of each related {}.", listInWords(held), sides.far.name);
    return [=](Draft& draft) {
        const ChartEntry& near = sides.near;
        draft.addAttribute(near.name, list);
        std::unordered_map<std::string, Value> lists;
        forSomePairs(draft, sides, [&](ValueView from, ValueView to) {
            lists.try_emplace(matchKey(near, near.identity, from), Value::list())
                .first->second.add(fieldsOf(to, held));
        });
        changeSamples(draft, near.name, [&](Value& sample, ValueView admitted) {
            if (const auto found = lists.extract(admitted ? matchKey(near, near.identity, admitted) : ""))
                sample.set(list.name, found.mapped());
        });
        draft.addGet(near);
        draft.addGet(sides.far);
        draft.addPattern({.name = camelCase("set " + near.name + ' ' + list.name),
                          .given = near.identity,
                          .update = near.name,
                          .sets = {list.name}});
        return Subject::ofEntity(near.name, list.name);
    };
}

/// An entity with one record for each related pair.
struct EdgeEntity {
    Sides sides;
    std::string name;
    /// Of the far side.
    Names copied;
    /// The values of `relation`, which an edge has only in a graph.
    Names relations;

    Names identity() const {
        return together(together(sides.nearNames, relations.empty() ? Names() : Names{relation}),
                        sides.far.identity);
    }
    static constexpr const char* relation = "relation";
};

EdgeEntity askEdge(Questions& ask, std::string_view suffix = {}) {
    EdgeEntity edge{askSides(ask, [&](const ChartEntry& each) { return hasOpenKeys(ask.chart(), each); })};
    const std::string wanted =
        edge.sides.near.name + (suffix.empty() ? edge.sides.far.name : std::string(suffix));
    edge.name = ask.text("Name of the pair's entity", unusedName(wanted, namesOf(ask.chart().entries)));
    return edge;
}

RecordSet edgeSamples(Draft& draft, const EdgeEntity& edge) {
    const Sides& sides = edge.sides;
    std::vector<Value> records;
    forSomePairs(draft, sides, [&](ValueView near, ValueView far) {
        Value record = Value::map();
        for (std::size_t i = 0; i < sides.nearNames.size(); ++i)
            record.add(sides.nearNames[i], near[sides.near.identity[i]]);
        if (!edge.relations.empty())
            record.add(EdgeEntity::relation,
                       ValueView::string(edge.relations[records.size() % edge.relations.size()]));
        for (const std::string& name : together(sides.far.identity, edge.copied))
            record.set(name, far[name]);
        records.push_back(std::move(record));
    });
    return RecordSet::of(records);
}

/// A link can't rename what a child inherits, so an edge that must is pinned to a partition of its own.
void pinUnderNearSide(Draft& draft, const EdgeEntity& edge, const Names& sortNames) {
    const Sides& sides = edge.sides;
    std::string partition = pathOf(draft.model(), sides.near.name).text();
    ChartEntry renamed = sides.near;
    for (std::size_t i = 0; i < sides.nearNames.size(); ++i) {
        followInTemplate(partition, sides.near.identity[i], sides.nearNames[i]);
        named(renamed.attributes, sides.near.identity[i]).name = sides.nearNames[i];
    }
    draft.declareFrom(renamed, sides.nearNames, edge.name);
    draft.entity(edge.name).id = draft.keyOf({}, edge.identity());
    const Table& table = draft.tableOf(edge.name);
    pinKey(draft.model(), edge.name, table.partitionKey.name, partition);
    pinKey(draft.model(), edge.name, table.sortKey->name,
           withCaseFolded(Template::parse(draft.keyOf(edge.name, sortNames)), sides.far.attributes).text());
}

/// Returns the name of the read that lists one near record's edges.
std::string addEdges(Draft& draft, const EdgeEntity& edge) {
    const Sides& sides = edge.sides;
    const RecordSet samples = edgeSamples(draft, edge);
    Entity& entity = draft.addEntity(edge.name, sides.near.name);
    entity.description = fmt::format("Relates one {} to one {}.", sides.near.name, sides.far.name);
    entity.samples = samples;
    if (!edge.copied.empty()) {
        entity.copyOf = sides.far.name;
        entity.copies = edge.copied;
    }
    // With the whole of the far side's identity, the sort key alone says whom the edge points to.
    Names sortNames = sides.far.identity;
    if (!edge.relations.empty()) {
        sortNames.insert(sortNames.begin(), EdgeEntity::relation);
        Attribute& relation = entity.attributes.emplace_back(Attribute{.name = EdgeEntity::relation});
        std::ranges::transform(edge.relations, std::back_inserter(relation.values), Value::string);
    }
    std::string read;
    if (sides.renames()) {
        draft.declareFrom(sides.far, sides.far.identity, edge.name);
        pinUnderNearSide(draft, edge, sortNames);
        read = draft.addPattern(
            {.name = lookupName(edge.name, {"source"}), .returns = {edge.name}, .given = sides.nearNames});
    } else {
        read = draft.addLink(
            {.parent = sides.near.name,
             .child = edge.name,
             .layout = parentLink(draft.model(), sides.near.name) ? Layout::Own : Layout::Nested});
        draft.declareFrom(sides.far, sides.far.identity, edge.name);
        draft.entity(edge.name).id = draft.keyOf({}, sortNames);
    }
    draft.addPattern({.name = camelCase("add " + edge.name), .put = edge.name});
    draft.addPattern(
        {.name = camelCase("remove " + edge.name), .given = edge.identity(), .remove = edge.name});
    return read;
}

void addReverseRead(Draft& draft, const EdgeEntity& edge) {
    draft.invertedIndex(edge.name);
    draft.addPattern({.name = lookupName(edge.name, {edge.sides.far.name}),
                      .returns = {edge.name},
                      .given = edge.sides.far.identity});
}

StrategyEdit adjacencyList(Questions& ask) {
    EdgeEntity edge = askEdge(ask);
    edge.copied = askCopied(ask, edge.sides.far, edge.identity());
    return [=](Draft& draft) {
        addEdges(draft, edge);
        addReverseRead(draft, edge);
        return Subject::ofEntity(edge.name);
    };
}

StrategyEdit materialisedGraph(Questions& ask) {
    EdgeEntity edge = askEdge(ask, "Edge");
    if (contains(edge.identity(), EdgeEntity::relation))
        throw Error("An edge needs the name \"relation\" for its kind. Rename the id that has it.");
    edge.relations = together({}, namesFromText(ask.text("Kinds of relation", "follows, likes")));
    if (edge.relations.empty())
        throw Error("Kinds of relation", "Name at least one.");
    const std::string chosen = askIndex(
        ask, {.table = edge.sides.near.table, .keys = std::vector<ChartKey>(edge.sides.near.keys.size())});
    return [=](Draft& draft) {
        const Sides& sides = edge.sides;
        addEdges(draft, edge);
        Link reverse{
            .parent = sides.far.name,
            .child = edge.name,
            .index = draft.indexFor(edge.name, chosen),
            .id = draft.keyOf({}, together({EdgeEntity::relation}, without(sides.nearNames, sides.shared)))};
        if (parentLink(draft.model(), reverse.parent, reverse.index))
            reverse.layout = Layout::Own;
        draft.addLink(reverse);
        for (const auto& [role, names] :
             {std::pair("source", sides.nearNames), {"target", sides.far.identity}})
            draft.addPattern({.name = lookupName(edge.name, {role, EdgeEntity::relation}),
                              .returns = {edge.name},
                              .given = together(names, {EdgeEntity::relation})});
        return Subject::ofEntity(edge.name);
    };
}

StrategyEdit normalised(Questions& ask) {
    const EdgeEntity edge = askEdge(ask);
    const bool bothWays = ask.one("Read", {"One way", "Both ways, with an inverted index"}) != "One way";
    return [=](Draft& draft) {
        const std::string read = addEdges(draft, edge);
        const std::string fetch = draft.addGet(edge.sides.far);
        if (!findNamed(draft.model().patterns, read))
            draft.model().patterns.push_back({.name = read});
        named(draft.model().patterns, read).then = fetch;
        if (bothWays)
            addReverseRead(draft, edge);
        return Subject::ofEntity(edge.name);
    };
}

} // namespace

std::vector<Strategy> manyToManyStrategies() {
    const std::string group = "Many to many";
    return {{"shallow-duplication", group, "Shallow duplication",
             "For a short list of partners of which you show only a fact or two that never change, such as a "
             "book's "
             "authors. The list is one attribute, and it reads one way only.",
             shallowCopies},
            {"adjacency-list", group, "Adjacency list",
             "The usual choice. Each pair is an item in one side's partition, and an inverted index lists "
             "the same "
             "items from the other side. Copy into it only what seldom changes.",
             adjacencyList},
            {"graph", group, "Materialised graph",
             "For several kinds of relation between the same things. Each edge is an item that carries its "
             "kind, and "
             "an index groups the edges by their target, so either end lists all or one kind.",
             materialisedGraph},
            {"normalised", group, "Normalised, with a second request",
             "For partners that change too often to copy, such as followed users. A pair holds only ids, and "
             "a second "
             "request fetches each partner, so nothing goes stale.",
             normalised}};
}

} // namespace keyloom
