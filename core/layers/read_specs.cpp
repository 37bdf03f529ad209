#include "core/layers/read_specs.h"

#include "core/keys/template_renderer.h"
#include "core/layers/specs.h"
#include "core/plan/meaning.h"
#include "core/support/lists.h"

#include <fmt/core.h>

namespace keyloom::layers {
namespace {

using Operation = Plan::Operation;

/// `guarded` gains the parameters that a key's template keeps from the delimiter.
Expr keyTestsOf(Context& context, const Meaning& meaning, const Plan& plan, Names& guarded) {
    const TableLayout& table = context.chart.tables[plan.table];
    Expr tests = Expr::list();
    for (const KeyClause& clause : keyClausesOf(table, plan.index, plan.keyCondition)) {
        const std::string test = clause.kind == Condition::Kind::BeginsWith ? "begins_with"
                                 : clause.kind == Condition::Kind::Between  ? "between"
                                                                            : comparatorOf(clause.kind);
        Expr& row = tests.parts.emplace_back(Expr::strings({table.keys[clause.key].name, test}));
        for (const Operand& value : clause.values) {
            const Template text = value.kind == Operand::Kind::Constant
                                      ? Template::literal(value.value.bytes())
                                      : templateOf(value);
            row.parts.push_back(templateText(context, text));
            for (const Template::Part& part : text.parts())
                if (const Attribute* parameter =
                        part.isHole ? findNamed(meaning.parameters, part.text) : nullptr)
                    if (refusesDelimiter(text, part, *parameter))
                        guarded.push_back(part.text);
        }
    }
    return tests;
}

/// Results of several entities are told apart by the type attribute, or else by the shapes of their keys.
void requireRecognition(Context& context, const Meaning& meaning, const Plan& plan) {
    const TableLayout& table = context.chart.tables[plan.table];
    const std::vector<std::size_t> entries = meaning.entries();
    if (entries.size() < 2 ||
        (!table.typeAttribute.empty() && table.projects(table.indexes[plan.index], table.typeAttribute) &&
         std::ranges::all_of(entries, [&](std::size_t entry) {
             const auto isAlike = [&](std::size_t other) {
                 return context.chart.entries[other].typeValue == context.chart.entries[entry].typeValue;
             };
             return std::ranges::count_if(entries, isAlike) == 1;
         })))
        return;
    for (const std::size_t entry : entries) {
        const ChartEntry& ours = context.entities[entry].entry;
        for (const std::size_t other : entries)
            if (other > entry && !shapesDiffer(context.chart, ours, context.entities[other].entry))
                throw Error(
                    fmt::format("Nothing that it reads tells {} from {}. Give each its own value of a type "
                                "attribute that the index projects.",
                                ours.name, context.entities[other].entry.name));
    }
    for (const std::size_t entry : entries)
        context.entities[entry].needsKeyShapes = true;
}

} // namespace

Expr readSpecOf(Context& context, const Meaning& meaning, const Plan& plan) {
    Expr spec = Expr::spec().add("table", Expr::name(context.layer.tableConstants[plan.table]));
    spec.addText("index", context.chart.tables[plan.table].indexes[plan.index].name);
    Expr returns = Expr::list();
    for (const std::size_t entry : meaning.returns)
        returns.parts.push_back(Expr::name(context.sound(entry).constant));
    spec.add("returns", returns);
    if (meaning.with)
        spec.add("parent", Expr::name(context.sound(*meaning.with).constant));
    requireRecognition(context, meaning, plan);

    Names given;
    std::vector<Attribute> others;
    for (const Attribute& parameter : meaning.parameters) {
        if (!meaning.returns.empty() && contains(meaning.given, parameter.name) &&
            findNamed(context.chart.entries[meaning.returns[0]].attributes, parameter.name))
            given.push_back(parameter.name);
        else
            others.push_back(parameter);
    }
    Names guarded;
    const Expr tests =
        plan.operation == Operation::Scan ? Expr::list() : keyTestsOf(context, meaning, plan, guarded);
    Names unguarded = meaning.delimiterFree;
    std::erase_if(unguarded, [&](const std::string& name) { return contains(guarded, name); });
    spec.addAny("given", Expr::strings(given)).addAny("parameters", rulesOf(context, others));
    spec.addAny("delimiterFree", Expr::strings(unguarded)).addFlag("range", meaning.range == Range::Between);

    Expr shards = Expr::map();
    for (const ShardFanOut& shard : plan.shards)
        shards.add(shard.parameter, Expr::number(shard.count));
    spec.addAny("key", tests).addAny("shards", shards);
    if (!plan.filter.isEmpty())
        spec.add("filter", expressionOf(context, plan.filter));
    spec.addFlag("descending", plan.descending && plan.operation == Operation::Query);
    if (meaning.limit && plan.operation != Operation::GetItem)
        spec.add("limit", Expr::number(std::min<std::int64_t>(*meaning.limit, 999'999'999'999'999)));
    if (plan.operation == Operation::Scan)
        context.layer.features.insert("scan");
    return spec.addFlag("consistent", meaning.consistent);
}

} // namespace keyloom::layers
