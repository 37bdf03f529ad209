#include "core/prove/read.h"

#include "core/plan/meaning.h"
#include "core/prove/condition_claims.h"
#include "core/support/lists.h"

namespace keyloom::prove {

Read::Read(const Chart& whole, const Meaning& meant, const Plan& planned)
    : chart(whole), meaning(meant), plan(planned), table(chart.tables[plan.table]),
      index(table.indexes[plan.index]), named(attributesOf(meaning.where)) {
    for (const std::string& name : meaning.given)
        addOnce(named, name);
    if (!meaning.orderBy.empty())
        addOnce(named, meaning.orderBy);
    if (plan.operation == Plan::Operation::Scan)
        return;
    using Kind = Condition::Kind;
    for (const KeyClause& clause : keyClausesOf(table, plan.index, plan.keyCondition)) {
        const auto add = [&](Kind kind, const Operand& bound) {
            const bool isConstant = bound.kind == Operand::Kind::Constant;
            if (bound.readsItem() || (isConstant && !bound.value.is(table.keys[clause.key].type)))
                throw Rejection("The key condition compares " + table.keys[clause.key].name +
                                " with a value of another type.");
            keyTests.push_back({clause.key, relationsFor(kind),
                                isConstant ? Template::literal(bound.value.bytes()) : templateOf(bound)});
        };
        add(clause.kind == Kind::Between ? Kind::GreaterOrEqual : clause.kind, clause.values[0]);
        if (clause.kind == Kind::Between)
            add(Kind::LessOrEqual, clause.values[1]);
    }
}

bool Read::means(std::size_t entry) const {
    return contains(meaning.returns, entry) || meaning.with == entry;
}

} // namespace keyloom::prove
