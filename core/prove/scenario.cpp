#include "core/prove/scenario.h"

#include "core/support/lists.h"

namespace keyloom::prove {

Scenario::Scenario() {
    constexpr std::size_t usualSize = 12;
    m_variables.reserve(usualSize);
    m_comparisons.reserve(usualSize);
    m_clauses.reserve(usualSize);
    m_slots.reserve(2 * usualSize);
    // The clause of `always`: all of nothing.
    m_clauses.emplace_back();
}

std::size_t Scenario::addSlot(std::uint8_t states) {
    m_slots.push_back(states);
    return m_slots.size() - 1;
}

std::size_t Scenario::addVariable(const Attribute& attribute, Variable::Role role, std::size_t record,
                                  std::uint8_t states) {
    m_variables.push_back({&attribute, role, record, m_nodeCount++, addSlot(states)});
    return m_variables.size() - 1;
}

const Hole* Scenario::addHole(std::size_t variable, Form form) {
    std::optional<Node> node;
    if (form.isValue)
        node = m_variables[variable].node;
    for (const Hole& hole : m_holes) {
        if (hole.variable != variable || !hole.form.isLike(form))
            continue;
        if (hole.form.shape.forbidden == form.shape.forbidden &&
            hole.form.shape.shortest == form.shape.shortest)
            return &hole;
        node = hole.node;
    }
    return &m_holes.emplace_back(
        Hole{variable, std::move(form), node ? *node : m_nodeCount++, m_holes.size()});
}

Term Scenario::constant(ValueView value) {
    return {value.type(), {{nullptr, keep(value.text())}}, value.is(Type::String)};
}

Claim Scenario::add(Clause clause) {
    m_clauses.push_back(std::move(clause));
    return {static_cast<std::uint32_t>(m_clauses.size() - 1)};
}

Claim Scenario::all(std::vector<Claim> claims) {
    if (contains(claims, never))
        return never;
    std::erase(claims, always);
    if (claims.size() <= 1)
        return claims.empty() ? always : claims[0];
    return add({.parts = std::move(claims)});
}

Claim Scenario::any(std::vector<Claim> claims) {
    for (Claim& claim : claims)
        claim = !claim;
    return !all(std::move(claims));
}

Claim Scenario::isIn(std::size_t variable, std::uint8_t states) {
    const std::size_t slot = m_variables[variable].slot;
    const int possible = m_slots[slot] & states;
    if (possible == 0 || possible == m_slots[slot])
        return possible == 0 ? never : always;
    return add({Clause::Kind::Presence, variable, slot, states});
}

Claim Scenario::relate(const Term& left, const Term& right, Relations relations) {
    const Relations possible = relationsOfTypes(left.type, right.type);
    if ((possible & relations) == 0 || (possible & relations) == possible)
        return (possible & relations) == 0 ? never : always;
    auto found = std::ranges::find_if(
        m_comparisons, [&](const Comparison& each) { return each.left == left && each.right == right; });
    if (found == m_comparisons.end())
        found = m_comparisons.insert(found, {left, right, addSlot(possible)});
    return add({Clause::Kind::Compare, static_cast<std::size_t>(found - m_comparisons.begin()), found->slot,
                relations});
}

Claim Scenario::addFlag(Flag flag) {
    constexpr std::uint8_t holds = 1;
    constexpr std::uint8_t fails = 2;
    m_flags.push_back(std::move(flag));
    return add({Clause::Kind::Flag, m_flags.size() - 1, addSlot(holds | fails), holds});
}

void Scenario::ask(Claim claim) {
    assume(claim);
    m_goal = all(std::move(m_assumed));
}

void Scenario::doubt(std::string sentence) {
    if (!contains(m_doubts, sentence))
        m_doubts.push_back(std::move(sentence));
}

} // namespace keyloom::prove
