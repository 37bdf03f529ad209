#include "core/prove/text_walk.h"

namespace keyloom::prove {
namespace {

using namespace relation;

/// What is left of a term: a head, which may be part of a piece, and the whole pieces after it.
class Cursor {
public:
    explicit Cursor(std::span<const Piece> pieces) : m_later(pieces) {
        for (; !m_later.empty() && !m_atHole && m_literal.empty(); m_later = m_later.subspan(1)) {
            m_literal = m_later[0].literal;
            if (const Hole* hole = m_later[0].hole) {
                m_atHole = true;
                m_stretch = Stretch(hole->form.shape);
                m_node = hole->node;
            }
        }
    }

    bool atHole() const { return m_atHole; }
    bool atLast() const { return m_later.empty(); }
    bool ended() const { return !m_atHole && m_literal.empty(); }
    std::string_view literal() const { return m_literal; }
    const Stretch& stretch() const { return m_stretch; }
    /// None in the middle of a hole, about which nothing is remembered.
    std::optional<Node> node() const { return m_node; }

    bool mayBeEmpty() const {
        const auto isOptional = [](const Piece& piece) {
            return piece.hole ? piece.hole->form.shape.shortest == 0 : piece.literal.empty();
        };
        return m_literal.empty() && (!m_atHole || m_stretch.mayBeEmpty()) &&
               std::ranges::all_of(m_later, isOptional);
    }

    Cursor pastHead() const { return Cursor(m_later); }
    Cursor pastBytes(std::size_t count) const {
        Cursor rest = *this;
        rest.m_literal.remove_prefix(count);
        return rest.m_literal.empty() ? pastHead() : rest;
    }
    template <class Start>
    Cursor intoHole(const Start& start) const {
        Cursor rest = *this;
        rest.m_stretch = m_stretch.after(start);
        rest.m_node.reset();
        return rest;
    }

private:
    std::span<const Piece> m_later;
    std::string_view m_literal;
    Stretch m_stretch;
    std::optional<Node> m_node;
    bool m_atHole = false;
};

/// The two heads are in exactly one of five relations. If they diverge, so do the terms, in the same
/// way. Otherwise the shorter is dropped from both, so that every case uses up a head and the walk ends.
class Walk {
public:
    Walk(const Facts& facts, const CaseTest& test, std::int64_t& budget)
        : m_facts(facts), m_test(test), m_budget(budget) {}

    bool from(const Cursor& left, const Cursor& right, Relations wanted) {
        if (--m_budget < 0)
            return true;
        if (left.ended() && !right.mayBeEmpty())
            return finish(wanted & prefix);
        if (right.ended() && !left.mayBeEmpty())
            return finish(wanted & extends);
        if (left.atHole())
            return right.atHole() ? holeAndHole(left, right, wanted) : holeAndLiteral(left, right, wanted);
        if (right.atHole())
            return holeAndLiteral(right, left, mirrored(wanted));
        if (left.ended())
            return finish(wanted & same);
        if (const Relations found = relationOf(left.literal(), right.literal()); (found & diverges) != 0)
            return finish(wanted & found);
        const std::size_t shared = std::min(left.literal().size(), right.literal().size());
        return from(left.pastBytes(shared), right.pastBytes(shared), wanted);
    }

private:
    bool finish(Relations reached) { return reached != 0 && m_test(m_steps); }

    /// Runs `rest` with the step taken, if it is possible. A step on part of a hole is not recorded.
    template <class Rest>
    bool taking(const Cursor& left, const Cursor& right, std::string_view literal, Relations relations,
                const Rest& rest) {
        if (relations == 0)
            return false;
        if (!left.node() || (right.atHole() && !right.node()))
            return rest();
        m_steps.push_back({*left.node(), right.node(), literal, relations});
        const bool found = rest();
        m_steps.pop_back();
        return found;
    }

    bool holeAndHole(const Cursor& left, const Cursor& right, Relations wanted) {
        Relations possible = left.node() && right.node() ? m_facts.between(*left.node(), *right.node()) : any;
        if (possible != same)
            possible &= left.stretch().relationsTo(right.stretch());
        const auto branch = [&](Relations relations, const auto& rest) {
            return taking(left, right, {}, possible & relations, rest);
        };
        // With nothing after either, the relation of the heads is that of the terms, and needs no split.
        if (left.atLast() && right.atLast())
            return branch(wanted, [&] { return finish(any); });
        return branch(wanted & diverges, [&] { return finish(any); }) ||
               branch(same, [&] { return from(left.pastHead(), right.pastHead(), wanted); }) ||
               branch(prefix,
                      [&] { return from(left.pastHead(), right.intoHole(left.stretch()), wanted); }) ||
               branch(extends,
                      [&] { return from(left.intoHole(right.stretch()), right.pastHead(), wanted); });
    }

    /// The end of a term is an empty literal here.
    bool holeAndLiteral(const Cursor& hole, const Cursor& other, Relations wanted) {
        const std::string_view literal = other.literal();
        const Stretch::Fit fit = hole.stretch().fitTo(literal);
        if (hole.atLast() && other.atLast()) {
            Relations possible = fit.relations;
            for (const std::size_t length : fit.lengths)
                possible |= length == literal.size() ? same : prefix;
            return taking(hole, other, literal, possible & wanted, [&] { return finish(any); });
        }
        if (taking(hole, other, literal, fit.relations & wanted & diverges, [&] { return finish(any); }))
            return true;
        for (const std::size_t length : fit.lengths)
            if (taking(hole, other, literal.substr(0, length), same,
                       [&] { return from(hole.pastHead(), other.pastBytes(length), wanted); }))
                return true;
        return taking(hole, other, literal, fit.relations & extends,
                      [&] { return from(hole.intoHole(literal), other.pastHead(), wanted); });
    }

    const Facts& m_facts;
    const CaseTest& m_test;
    std::int64_t& m_budget;
    std::vector<Step> m_steps;
};

} // namespace

bool anyCaseOf(const Term& left, const Term& right, Relations wanted, const Facts& facts,
               const CaseTest& test, std::int64_t& budget) {
    return Walk(facts, test, budget).from(Cursor(left.pieces), Cursor(right.pieces), wanted);
}

} // namespace keyloom::prove
