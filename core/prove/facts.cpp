#include "core/prove/facts.h"

namespace keyloom::prove {
namespace {

/// Past this many constants, facts about further ones are dropped, which only weakens a proof.
constexpr std::size_t mostConstants = 48;

} // namespace

Facts::Facts(std::size_t unknowns)
    : m_unknowns(unknowns), m_capacity(unknowns + mostConstants),
      m_relations(m_capacity * m_capacity, relation::any) {
    for (Node node = 0; node < m_capacity; ++node)
        set(node, node, relation::same);
    m_changes.reserve(m_capacity);
}

void Facts::set(Node left, Node right, Relations relations) {
    m_relations[left * m_capacity + right] = relations;
    m_relations[right * m_capacity + left] = mirrored(relations);
}

bool Facts::learn(Node left, Node right, Relations allowed) {
    const Relations earlier = between(left, right);
    const Relations now = earlier & allowed;
    if (now == earlier || now == 0)
        return now != 0;
    m_changes.push_back({left, right, earlier});
    set(left, right, now);
    for (Node third = 0; third < size(); ++third) {
        if (third == left || third == right)
            continue;
        if (const Relations onward = between(right, third);
            onward != relation::any && !learn(left, third, composed(now, onward)))
            return false;
        if (const Relations back = between(third, left);
            back != relation::any && !learn(third, right, composed(back, now)))
            return false;
    }
    return true;
}

bool Facts::learn(Node left, ValueView constant, Relations allowed) {
    Node node = m_unknowns;
    while (node < size() && constantAt(node) != constant)
        ++node;
    if (node == m_capacity)
        return true;
    if (node == size()) {
        m_constants.push_back(constant);
        for (Node other = m_unknowns; other < node; ++other)
            if (!learn(other, node, relationOf(constantAt(other), constant)))
                return false;
    }
    return learn(left, node, allowed);
}

void Facts::undoTo(Mark mark) {
    for (; m_changes.size() > mark.changes; m_changes.pop_back())
        set(m_changes.back().left, m_changes.back().right, m_changes.back().earlier);
    m_constants.resize(mark.constants);
}

} // namespace keyloom::prove
