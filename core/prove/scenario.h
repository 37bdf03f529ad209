#pragma once

#include "core/dynamo/condition.h"
#include "core/prove/facts.h"
#include "core/prove/form.h"

#include <list>

namespace keyloom::prove {

/// A set of the states that an attribute can be in.
namespace presence {
constexpr std::uint8_t absent = 1;
constexpr std::uint8_t null = 2;
constexpr std::uint8_t present = 4;
} // namespace presence

/// An attribute of one of a scenario's records, or a parameter.
struct Variable {
    enum class Role { Field, Parameter, Shard };
    const Attribute* attribute = nullptr;
    Role role = Role::Field;
    /// For a field: which of the scenario's records has it.
    std::size_t record = 0;
    /// Its value, in comparable form.
    Node node = 0;
    /// The slot of its presence.
    std::size_t slot = 0;
};

/// A variable, written in some form.
struct Hole {
    std::size_t variable = 0;
    Form form;
    Node node = 0;
    /// Among the scenario's holes.
    std::size_t position = 0;
};

/// A hole, or else a literal.
struct Piece {
    const Hole* hole = nullptr;
    std::string_view literal;
    bool operator==(const Piece&) const = default;
};

/// A value made of pieces, such as a key.
struct Term {
    /// Absent for any type.
    Type type = Type::String;
    std::vector<Piece> pieces;
    /// Whether it compares as the text of its pieces does. A number or raw binary does not.
    bool isText = true;
    bool operator==(const Term&) const = default;
};

/// A clause, or its negation.
struct Claim {
    std::uint32_t clause = 0;
    bool negated = false;
    Claim operator!() const { return {clause, !negated}; }
    bool operator==(const Claim&) const = default;
};
constexpr Claim always{};
constexpr Claim never{0, true};

struct Comparison {
    Term left;
    Term right;
    std::size_t slot = 0;
};

/// A test that the solver does not look into. The witness search evaluates it.
struct Flag {
    /// Empty where only a real run can tell.
    Condition test;
    /// Its attributes and parameters.
    std::vector<std::size_t> variables;
};

struct Clause {
    enum class Kind {
        All,      ///< Of `parts`.
        Presence, ///< The variable `subject` is in one of `states`.
        Compare,  ///< The terms of the comparison `subject` are in one of the relations `states`.
        Flag      ///< The flag `subject` holds.
    };
    Kind kind = Kind::All;
    std::size_t subject = 0;
    std::size_t slot = 0;
    std::uint8_t states = 0;
    std::vector<Claim> parts;
};

/// Unknown records and parameters, and claims about them. A question is put as a claim that describes a
/// counterexample: the solver shows that nothing meets it, or the witness search finds what does.
///
/// A hole may stand for a value that is absent, or that its filters refuse. A claim about it must
/// therefore be joined by `all` to the claim that it is written; negating the two together is then safe.
class Scenario {
public:
    Scenario();
    Scenario(const Scenario&) = delete;
    Scenario& operator=(const Scenario&) = delete;

    /// `attribute` must outlive this. `states` are those of presence.
    std::size_t addVariable(const Attribute& attribute, Variable::Role role, std::size_t record = 0,
                            std::uint8_t states = presence::present);
    /// Like forms of one variable share a node, whatever their shapes.
    const Hole* addHole(std::size_t variable, Form form);
    /// These live as long as the scenario.
    const Attribute& keep(Attribute attribute) { return m_attributes.emplace_back(std::move(attribute)); }
    std::string_view keep(std::string text) { return m_texts.emplace_back(std::move(text)); }
    Term constant(ValueView value);

    Claim all(std::vector<Claim> claims);
    Claim any(std::vector<Claim> claims);
    Claim iff(Claim left, Claim right) { return any({all({left, right}), all({!left, !right})}); }
    Claim isIn(std::size_t variable, std::uint8_t states);
    Claim isPresent(std::size_t variable) { return isIn(variable, presence::present); }
    Claim relate(const Term& left, const Term& right, Relations relations);
    Claim addFlag(Flag flag);

    /// Holds in every counterexample, whatever the question.
    void assume(Claim claim) { m_assumed.push_back(claim); }
    /// Sets what a counterexample must meet, besides all that has been assumed.
    void ask(Claim claim);
    Claim goal() const { return m_goal; }
    /// Notes a sentence for the reason of an Unknown.
    void doubt(std::string sentence);
    /// Notes a value for the witness search to try.
    void suggest(std::size_t variable, Value value) {
        m_suggestions.emplace_back(variable, std::move(value));
    }

    const std::vector<Variable>& variables() const { return m_variables; }
    const std::list<Hole>& holes() const { return m_holes; }
    const std::vector<Comparison>& comparisons() const { return m_comparisons; }
    const std::vector<Flag>& flags() const { return m_flags; }
    const Clause& clause(Claim claim) const { return m_clauses[claim.clause]; }
    /// The states that each presence, comparison and flag can be in at the start.
    const std::vector<std::uint8_t>& slots() const { return m_slots; }
    std::size_t nodeCount() const { return m_nodeCount; }
    const std::vector<std::string>& doubts() const { return m_doubts; }
    const std::vector<std::pair<std::size_t, Value>>& suggestions() const { return m_suggestions; }

private:
    std::size_t addSlot(std::uint8_t states);
    Claim add(Clause clause);

    std::vector<Variable> m_variables;
    std::list<Hole> m_holes;
    std::vector<Comparison> m_comparisons;
    std::vector<Flag> m_flags;
    std::vector<Clause> m_clauses;
    std::vector<std::uint8_t> m_slots;
    std::size_t m_nodeCount = 0;
    std::vector<Claim> m_assumed;
    Claim m_goal = never;
    std::list<Attribute> m_attributes;
    std::list<std::string> m_texts;
    std::vector<std::string> m_doubts;
    std::vector<std::pair<std::size_t, Value>> m_suggestions;
};

} // namespace keyloom::prove
