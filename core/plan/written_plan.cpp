#include "core/plan/written_plan.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/semantics.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// Quoted text is a template even without holes, so it too takes the type of its key.
void typeConstants(Condition& clause, const TableLayout& table) {
    for (Condition& part : clause.parts)
        typeConstants(part, table);
    const auto subject = std::ranges::find_if(clause.operands, &Operand::readsItem);
    const KeyAttribute* key =
        subject == clause.operands.end() ? nullptr : findNamed(table.keys, subject->path.attribute);
    for (Operand& operand : clause.operands) {
        if (!key || operand.kind != Operand::Kind::Constant || !operand.value.is(Type::String))
            continue;
        std::string_view fault;
        if (Value typed = storedForm({key->type, operand.value.bytes()}, fault))
            operand.value = std::move(typed);
    }
}

} // namespace

bool hasWrittenPlan(const Pattern& pattern) {
    return !trimmed(pattern.keyCondition).empty() || !trimmed(pattern.filter).empty() ||
           (pattern.scan && (!pattern.index.empty() || pattern.returns.empty()));
}

std::size_t indexNamed(const TableLayout& table, std::string_view name) {
    if (const auto position = table.indexPosition(name))
        return *position;
    throw Error(
        fmt::format("{} has no index \"{}\".{}", table.name, name, didYouMean(name, namesOf(table.indexes))));
}

bool isInverted(const Template::Part& hole) {
    return std::ranges::count(hole.filters, Filter::Kind::Invert, &Filter::kind) % 2 == 1;
}

bool runsAgainstKeys(const Chart& chart, const Meaning& meaning, std::size_t index) {
    for (const std::size_t entry : meaning.returns)
        for (const std::size_t key : chart.tables[meaning.table].indexes[index].sortKey)
            for (const KeyCase& each : chart.entries[entry].keys[key].cases)
                for (const Template::Part& part : each.text.parts())
                    if (part.isHole && part.text == meaning.orderBy)
                        return isInverted(part);
    return false;
}

bool namesOneItem(const TableLayout& table, const Plan& plan) {
    if (plan.index != 0 || !plan.filter.isEmpty() || !plan.shards.empty())
        return false;
    const std::vector<Condition> clauses = conjunctsOf(plan.keyCondition);
    return clauses.size() == table.primary().keys().size() &&
           std::ranges::all_of(clauses,
                               [](const Condition& clause) { return clause.kind == Condition::Kind::Equal; });
}

Plan writtenPlan(const Chart& chart, const Meaning& meaning, const Pattern& pattern) {
    const TableLayout& table = chart.tables[meaning.table];
    Plan plan{.table = meaning.table,
              .index = at("index", [&] { return indexNamed(table, pattern.index); }),
              .keyCondition = parseCondition(pattern.keyCondition),
              .filter = parseCondition(pattern.filter),
              .handWritten = true};
    typeConstants(plan.keyCondition, table);
    if (plan.keyCondition.isEmpty())
        plan.operation = Plan::Operation::Scan;
    else if (namesOneItem(table, plan))
        plan.operation = Plan::Operation::GetItem;
    else
        plan.descending = meaning.descending != runsAgainstKeys(chart, meaning, plan.index);
    return plan;
}

} // namespace keyloom
