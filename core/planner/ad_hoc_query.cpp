#include "core/planner/ad_hoc_query.h"

#include "core/dynamo/condition_syntax.h"
#include "core/plan/parameters.h"
#include "core/plan/stored_records.h"
#include "core/plan/written_plan.h"
#include "core/planner/demands.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Kind = Condition::Kind;

void refuseHoles(Operand& operand) {
    if (operand.kind < Operand::Kind::Template)
        return;
    if (const std::vector<std::string> holes = templateOf(operand).attributes(); !holes.empty())
        throw Error(
            fmt::format("Put a value in place of {{{}}}, or write {{{{ and }}}} for braces.", holes[0]));
}

/// The start of the key's template that renders as `wanted` for this record, if one does.
std::optional<Template> templateGiving(ValueView wanted, const ChartKey& key, const ChartEntry& entry,
                                       const Value& values) {
    const Binder record(entry.attributes, values);
    for (const KeyCase& each : key.cases) {
        if (!RecordCondition(each.when, entry.attributes).holds([&](std::string_view name) {
                return values[name];
            }))
            continue;
        Template start;
        std::string_view rest = wanted.bytes();
        for (const Template::Part& part : each.text.parts()) {
            const std::string text = part.isHole ? record.rendered(Template() += part).text() : part.text;
            if (rest.empty() || text.empty() ||
                !(rest.starts_with(text) || (!part.isHole && text.starts_with(rest))))
                break;
            start += part.isHole ? part : Template::Part{false, text.substr(0, rest.size())};
            rest.remove_prefix(std::min(rest.size(), text.size()));
        }
        return rest.empty() ? std::optional(start) : std::nullopt;
    }
    return std::nullopt;
}

/// Turns the values in the key condition back into the templates that gave them for the item.
void parameterise(Pattern& pattern, const ItemStore& store, const Plan& plan, ItemId id) {
    const TableLayout& table = store.chart().tables[plan.table];
    const ChartEntry& entry = store.chart().entries[*store.tables()[plan.table].origin(id).entry];
    const Value record = (*admittedBlock(store, plan.table, blockOf(id)))[rowOf(id)].toValue();
    Condition keyCondition{Kind::And, {}, conjunctsOf(plan.keyCondition)};
    for (Condition& clause : keyCondition.parts) {
        if (clause.kind != Kind::Equal && clause.kind != Kind::BeginsWith)
            continue;
        const std::size_t key = *table.keyPosition(clause.operands[0].path.attribute);
        const auto text = templateGiving(clause.operands[1].value, entry.keys[key], entry, record);
        if (!text)
            continue;
        clause.operands[1] = keyOperand(*text, table.keys[key].type);
        for (const std::string& name : text->attributes()) {
            addOnce(*pattern.given, name);
            pattern.example.set(name, record[name]);
        }
    }
    pattern.keyCondition = toText(keyCondition);
}

/// The clauses of the filter that speak only of the entities' own attributes.
Condition recordClausesOf(const Chart& chart, const std::vector<std::string>& entities,
                          const Condition& filter) {
    const auto isOwn = [&](const std::string& attribute) {
        return std::ranges::any_of(entities, [&](const std::string& name) {
            return findNamed(chart.entry(name).attributes, attribute) != nullptr;
        });
    };
    Condition where;
    for (Condition& clause : conjunctsOf(filter))
        if (std::ranges::all_of(attributesOf(clause), isOwn))
            where.parts.push_back(std::move(clause));
    return where;
}

} // namespace

PlannedPattern planAdHocQuery(const Chart& chart, std::size_t table, std::size_t index, std::string_view text,
                              bool descending) {
    const TableLayout& layout = chart.tables[table];
    Condition whole = parseCondition(text);
    forEachOperand(whole, refuseHoles);
    Condition keyCondition;
    Condition filter;
    std::vector<std::size_t> unfixed = layout.indexes[index].partitionKey;
    for (Condition& written : conjunctsOf(whole)) {
        Condition clause = withAttributeFirst(std::move(written));
        const auto key =
            clause.operands.empty() ? std::nullopt : layout.keyPosition(clause.operands[0].path.attribute);
        if (key && clause.kind == Kind::Equal)
            std::erase(unfixed, *key);
        (key && layout.indexes[index].hasKey(*key) ? keyCondition : filter)
            .parts.push_back(std::move(clause));
    }
    const bool scan = !unfixed.empty();
    PlannedPattern planned{.pattern = {.descending = descending && !scan,
                                       .scan = scan,
                                       .index = layout.indexes[index].name,
                                       .keyCondition = scan ? "" : toText(keyCondition),
                                       .filter = toText(scan ? whole : filter)}};
    planned.meaning = {.descending = planned.pattern.descending, .table = table};
    adoptPlan(planned, chart, writtenPlan(chart, *planned.meaning, planned.pattern));
    return planned;
}

Pattern patternFromAdHocQuery(const Model& model, const ItemStore& store, const PlannedPattern& query,
                              const Trial& trial, std::string_view name) {
    Pattern pattern = query.pattern;
    std::vector<std::string> taken = namesOf(model.patterns);
    std::ranges::move(namesOf(model.links), std::back_inserter(taken));
    pattern.name = unusedName(name, taken);
    pattern.given.emplace();
    for (const ReadRow& row : trial.result.returned) {
        const auto entry = store.tables()[trial.table].origin(row.id).entry;
        if (entry && pattern.returns.empty())
            parameterise(pattern, store, *query.plan, row.id);
        if (entry)
            addOnce(pattern.returns, store.chart().entries[*entry].name);
    }
    pattern.where = toText(recordClausesOf(store.chart(), pattern.returns, query.plan->filter));
    return pattern;
}

} // namespace keyloom
