#include "core/prove/solver.h"

#include "core/prove/form_theory.h"
#include "core/prove/text_walk.h"

namespace keyloom::prove {
namespace {

constexpr std::int64_t mostSteps = 200'000;
/// Checking domains counts as this many steps.
constexpr std::int64_t domainSteps = 20;
/// Each claim that is assumed holds a few frames of the stack.
constexpr int mostNested = 400;

/// Whether a term is one node's value, or one constant.
bool isWhole(const Term& term) {
    const Hole* hole = term.pieces[0].hole;
    return term.pieces.size() == 1 && (!hole || hole->form.type == term.type);
}

/// Every function answers "may this, and then the rest of the agenda, hold?", and undoes what it assumed.
/// Wherever it can't tell it says yes, so only a no proves anything.
class Solver {
public:
    explicit Solver(const Scenario& scenario)
        : m_scenario(scenario), m_slots(scenario.slots()), m_facts(scenario.nodeCount()),
          m_theory(scenario, m_facts) {}

    Outcome run() {
        if (!m_theory.learnTimePrefixes() || !mayHold(m_scenario.goal(), nullptr))
            return Outcome::Impossible;
        return m_budget < 0 ? Outcome::TooLarge : Outcome::Open;
    }

private:
    /// The claims still to be met.
    struct Agenda {
        std::span<const Claim> claims;
        const Agenda* later = nullptr;
    };

    template <class Learn>
    bool supposing(const Learn& learn, const Agenda* agenda) {
        const Facts::Mark start = m_facts.mark();
        const bool holds = learn() && m_theory.followLinks() && proceed(agenda);
        m_facts.undoTo(start);
        return holds;
    }

    bool proceed(const Agenda* agenda) {
        if (!agenda) {
            m_budget -= domainSteps;
            const Facts::Mark start = m_facts.mark();
            const bool fits = m_theory.fitDomains(m_slots);
            m_facts.undoTo(start);
            return fits;
        }
        if (agenda->claims.empty())
            return proceed(agenda->later);
        const Agenda rest{agenda->claims.subspan(1), agenda->later};
        if (++m_nested > mostNested)
            m_budget = 0;
        const bool holds = mayHold(agenda->claims[0], &rest);
        --m_nested;
        return holds;
    }

    bool mayHold(Claim claim, const Agenda* agenda) {
        if (--m_budget < 0)
            return true;
        const Clause& clause = m_scenario.clause(claim);
        if (clause.kind == Clause::Kind::All) {
            const Agenda parts{clause.parts, agenda};
            return claim.negated
                       ? std::ranges::any_of(clause.parts, [&](Claim part) { return mayHold(!part, agenda); })
                       : proceed(&parts);
        }
        const std::uint8_t earlier = m_slots[clause.slot];
        const auto states =
            static_cast<std::uint8_t>(earlier & (claim.negated ? ~clause.states : clause.states));
        if (states == 0)
            return false;
        m_slots[clause.slot] = states;
        const bool holds = clause.kind == Clause::Kind::Compare && states != earlier
                               ? mayRelate(m_scenario.comparisons()[clause.subject], states, agenda)
                               : proceed(agenda);
        m_slots[clause.slot] = earlier;
        return holds;
    }

    bool learn(const Step& step) {
        return step.other ? m_facts.learn(step.node, *step.other, step.relations)
                          : m_facts.learn(step.node, ValueView::string(step.literal), step.relations);
    }

    bool learnOfWholes(const Term& left, const Term& right, Relations wanted) {
        const Piece& first = left.pieces[0];
        const Piece& second = right.pieces[0];
        if (first.hole)
            return second.hole ? m_facts.learn(first.hole->node, second.hole->node, wanted)
                               : m_facts.learn(first.hole->node, {right.type, second.literal}, wanted);
        if (second.hole)
            return learnOfWholes(right, left, mirrored(wanted));
        return (relationOf({left.type, first.literal}, {right.type, second.literal}) & wanted) != 0;
    }

    bool areWrittenAlike(const Term& left, const Term& right) const {
        const auto alike = [&](const Piece& first, const Piece& second) {
            return first.hole && second.hole
                       ? m_facts.between(first.hole->node, second.hole->node) == relation::same
                       : first == second;
        };
        return left.type == right.type && std::ranges::equal(left.pieces, right.pieces, alike);
    }

    bool mayRelate(const Comparison& comparison, Relations wanted, const Agenda* agenda) {
        const Term& left = comparison.left;
        const Term& right = comparison.right;
        if (left.isText && right.isText) {
            const auto test = [&](std::span<const Step> steps) {
                return supposing(
                    [&] { return std::ranges::all_of(steps, [&](const Step& step) { return learn(step); }); },
                    agenda);
            };
            return anyCaseOf(left, right, wanted, m_facts, std::cref(test), m_budget);
        }
        if (isWhole(left) && isWhole(right))
            return supposing([&] { return learnOfWholes(left, right, wanted); }, agenda);
        // Such as a number made of several pieces: all that is known is that the same text is the same value.
        return ((wanted & relation::same) != 0 || !areWrittenAlike(left, right)) && proceed(agenda);
    }

    const Scenario& m_scenario;
    std::vector<std::uint8_t> m_slots;
    Facts m_facts;
    FormTheory m_theory;
    std::int64_t m_budget = mostSteps;
    int m_nested = 0;
};

} // namespace

Outcome solve(const Scenario& scenario) {
    return scenario.goal() == never ? Outcome::Impossible : Solver(scenario).run();
}

} // namespace keyloom::prove
