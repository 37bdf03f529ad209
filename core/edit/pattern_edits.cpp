#include "core/edit/pattern_edits.h"

#include "core/dynamo/condition_syntax.h"
#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/planner/ad_hoc_query.h"
#include "core/planner/demands.h"

namespace keyloom {
namespace {

bool isAskedAlready(const Model& model, const Pattern& wanted) {
    return std::ranges::any_of(model.patterns, [&](const Pattern& each) {
        return each.returns == wanted.returns && each.given == wanted.given;
    });
}

/// The entity by its identity, then by each other attribute that could be in a key.
std::vector<Pattern> plainReadsOf(const ChartEntry& entry) {
    std::vector<Pattern> reads{
        {.name = conventionalReadName(entry.name), .returns = {entry.name}, .given = entry.identity}};
    for (const Attribute& attribute : entry.attributes)
        if (!contains(entry.identity, attribute.name) && attribute.type != AttributeType::Boolean &&
            attribute.type < AttributeType::List)
            reads.push_back({.name = conventionalLinkName(attribute.name, entry.name),
                             .returns = {entry.name},
                             .given = std::vector{attribute.name}});
    return reads;
}

Plan partitionOf(const Chart& chart, const Meaning& meaning) {
    const TableLayout& table = chart.tables[meaning.table];
    const std::size_t key = table.primary().partitionKey[0];
    Template text = Template::hole(table.keys[key].name);
    if (!meaning.returns.empty() && !chart.entries[meaning.returns[0]].keys[key].cases.empty())
        text = chart.entries[meaning.returns[0]].keys[key].cases[0].text;
    return {
        .table = meaning.table,
        .keyCondition = {Condition::Kind::Equal,
                         {Operand::attribute(table.keys[key].name), keyOperand(text, table.keys[key].type)}}};
}

} // namespace

Pattern patternNamed(const Model& model, const Chart& chart, std::string_view name) {
    const Link* link = findNamed(model.links, name);
    return link ? refined(patternOfLink(model, chart, *link), findNamed(model.patterns, name))
                : named(model.patterns, name);
}

void editPattern(Model& model, const Chart& chart, std::string_view name,
                 const std::function<void(Pattern&)>& change) {
    const Link* link = findNamed(model.links, name);
    if (!link) {
        change(named(model.patterns, name));
        return;
    }
    const Pattern own = patternOfLink(model, chart, *link);
    Pattern* stored = findNamed(model.patterns, name);
    const Pattern before = refined(own, stored);
    Pattern after = before;
    change(after);
    if (after.isWrite())
        throw Error(link->name + " is a link's own pattern, which always reads. Add another for the write.");
    // What equals the link's is left out, so that it goes on following the link.
    if (after.returns == own.returns && !(stored && stored->returns == own.returns))
        after.returns.clear();
    if (after.given == own.given && !(stored && stored->given == own.given))
        after.given.reset();
    if (after == Pattern{.name = link->name})
        eraseNamed(model.patterns, link->name);
    else if (stored)
        *stored = std::move(after);
    else
        model.patterns.push_back(std::move(after));
}

std::string addPattern(Model& model, const Chart& chart, std::optional<std::size_t> entity) {
    Pattern added{.name = "newPattern"};
    if (!model.entities.empty()) {
        const std::vector<Pattern> reads = plainReadsOf(chart.entries[entity.value_or(0)]);
        const auto fresh =
            std::ranges::find_if(reads, [&](const Pattern& read) { return !isAskedAlready(model, read); });
        added = fresh == reads.end() ? reads[0] : *fresh;
    }
    added.name = unusedName(added.name, patternNames(model));
    return model.patterns.emplace_back(std::move(added)).name;
}

void renamePattern(Model& model, std::size_t position, const std::string& to) {
    if (position < model.links.size()) {
        renameLink(model, position, to);
        return;
    }
    const std::vector<std::string> names = patternNames(model);
    if (names[position] == to)
        return;
    requireNewName(to, names, "link or pattern");
    followPattern(model, names[position], to);
}

std::string followPatternName(const Model& from, const Model& to, const std::string& name) {
    if (findNamed(to.links, name) || findNamed(to.patterns, name))
        return name;
    const std::vector<std::string> before = patternNames(from);
    const std::vector<std::string> after = patternNames(to);
    const auto position = static_cast<std::size_t>(std::ranges::find(before, name) - before.begin());
    return before.size() == after.size() && position < after.size() && !contains(before, after[position])
               ? after[position]
               : "";
}

std::string duplicatePattern(Model& model, const Chart& chart, std::string_view name) {
    Pattern copy = patternNamed(model, chart, name);
    copy.name = unusedName(name, patternNames(model));
    const auto original = positionOf(model.patterns, name);
    const auto place =
        original ? model.patterns.begin() + static_cast<std::ptrdiff_t>(*original) + 1 : model.patterns.end();
    return model.patterns.insert(place, std::move(copy))->name;
}

std::string addQueryAsPattern(Model& model, const ItemStore& store, std::size_t table, std::size_t index,
                              std::string_view text, Task& task) {
    const PlannedPattern query = planAdHocQuery(store.chart(), table, index, text);
    const Trial trial = tryPattern(QueryEngine(store), query, Value::map(), {}, task);
    return model.patterns.emplace_back(patternFromAdHocQuery(model, store, query, trial)).name;
}

PatternKind kindOf(const Pattern& pattern) {
    if (!pattern.isWrite())
        return PatternKind::Read;
    return !pattern.put.empty()      ? PatternKind::Put
           : !pattern.update.empty() ? PatternKind::Update
                                     : PatternKind::Delete;
}

void setKind(Pattern& pattern, PatternKind kind) {
    if (kind == kindOf(pattern))
        return;
    const std::vector<std::string> entities = entitiesOf(pattern);
    if (entities.empty())
        throw Error("A write needs an entity. Name one under Returns first.");
    Pattern changed{.name = pattern.name,
                    .given = pattern.given,
                    .example = pattern.example,
                    .perMonth = pattern.perMonth,
                    .peakPerSecond = pattern.peakPerSecond};
    static_cast<Annotated&>(changed) = pattern;
    if (kind == PatternKind::Read) {
        changed.returns = {entities[0]};
    } else {
        (kind == PatternKind::Put      ? changed.put
         : kind == PatternKind::Update ? changed.update
                                       : changed.remove) = entities[0];
        changed.condition = pattern.condition;
        changed.times = pattern.times;
        changed.transaction = pattern.transaction;
    }
    pattern = std::move(changed);
}

void setWrittenEntity(Pattern& pattern, const std::string& entity) {
    for (std::string* written : {&pattern.put, &pattern.update, &pattern.remove})
        if (!written->empty())
            *written = entity;
}

std::vector<std::string> entitiesOf(const Pattern& pattern) {
    if (pattern.isWrite())
        return {pattern.written()};
    std::vector<std::string> entities = pattern.returns;
    if (!pattern.with.empty())
        addOnce(entities, pattern.with);
    return entities;
}

std::optional<std::size_t> firstEntityOf(const Model& model, const Pattern& pattern) {
    for (const std::string& entity : entitiesOf(pattern))
        if (const auto position = positionOf(model.entities, entity))
            return position;
    return std::nullopt;
}

void setOrder(Pattern& pattern, const std::string& attribute) {
    pattern.orderBy = attribute;
    if (attribute.empty()) {
        pattern.descending = false;
        pattern.range = Range::None;
    }
}

void writePlanByHand(Pattern& pattern, const Chart& chart, const PlannedPattern& planned) {
    if (!planned.meaning)
        throw Error(planned.fault());
    const std::optional<Plan>& known = planned.plan ? planned.plan : planned.obstacle->nearest;
    // A bare Scan has nothing to spell out.
    const Plan plan = known && !(known->keyCondition.isEmpty() && known->filter.isEmpty())
                          ? *known
                          : partitionOf(chart, *planned.meaning);
    pattern.index = chart.tables[plan.table].indexes[plan.index].name;
    pattern.keyCondition = toText(plan.keyCondition);
    pattern.filter = toText(plan.filter);
}

void leavePlanToPlanner(Pattern& pattern) {
    pattern.index.clear();
    pattern.keyCondition.clear();
    pattern.filter.clear();
}

} // namespace keyloom
