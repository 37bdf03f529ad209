#include "core/prove/read.h"

#include "core/plan/meaning.h"
#include "core/plan/plan_requests.h"
#include "core/prove/condition_claims.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom::prove {

namespace {

bool isNextCharacter(const std::string& lower, std::string upper) {
    --upper.back();
    return upper == lower;
}

std::optional<Enclosure> enclosureOf(const KeyTest& lower, const KeyTest& upper) {
    const std::vector<Template::Part>& highs = upper.bound.parts();
    const auto [low, high] = std::ranges::mismatch(lower.bound.parts(), highs);
    Enclosure enclosure{{lower.key, relationsFor(Condition::Kind::BeginsWith)}};
    Template& start = enclosure.start.bound;
    for (auto part = highs.begin(); part != high; ++part)
        start += *part;
    if (low != lower.bound.parts().end() && high != highs.end() && !low->isHole && !high->isHole) {
        const std::vector<std::string> lowText = charactersOf(low->text);
        const std::vector<std::string> highText = charactersOf(high->text);
        auto [lowEnd, highEnd] = std::ranges::mismatch(lowText, highText);
        if (high + 1 == highs.end() && lowEnd != lowText.end() && highText.end() - highEnd == 1 &&
            isNextCharacter(*lowEnd, *highEnd)) {
            enclosure.orElse = {upper.key, relation::same, upper.bound};
            ++lowEnd;
        }
        start += Template::literal(join({lowText.begin(), lowEnd}, ""));
    }
    // A hole on its own would be taken for a whole key, which is never empty.
    if (start.empty() || (start.parts().size() == 1 && start.parts()[0].isHole))
        return std::nullopt;
    return enclosure;
}

} // namespace

Read::Read(const Chart& whole, const Meaning& meant, const Plan& planned)
    : chart(whole), meaning(meant), plan(planned), table(chart.tables[plan.table]),
      index(table.indexes[plan.index]),
      filtered(index.local && fetchesFromTable(table, unboundRequest(chart, meaning, plan)) ? table.primary()
                                                                                            : index),
      named(attributesOf(meaning.where)) {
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
        if (clause.kind != Kind::Between)
            continue;
        add(Kind::LessOrEqual, clause.values[1]);
        if (table.keys[clause.key].type == Type::String)
            enclosure = enclosureOf(keyTests[keyTests.size() - 2], keyTests.back());
    }
}

bool Read::means(std::size_t entry) const {
    return contains(meaning.returns, entry) || meaning.with == entry;
}

} // namespace keyloom::prove
