#pragma once

#include "core/plan/plan.h"
#include "core/prove/terms.h"

namespace keyloom::prove {

/// Any admitted parameters of a read, as variables of a scenario. It mirrors what Binder does to real ones.
class SymbolicParameters {
public:
    /// All arguments must outlive it.
    SymbolicParameters(Scenario& scenario, const Meaning& meaning, std::string_view delimiter)
        : m_scenario(scenario), m_meaning(meaning), m_delimiter(delimiter) {}

    /// From now on, the fan-out's parameter is written as `hole` is.
    void bind(const ShardFanOut& shard, Segment hole);
    /// From now on, it is some new unknown from `first` to `last`.
    void bind(const ShardFanOut& shard, std::uint32_t first, std::uint32_t last);

    /// The parameter in its own comparable form.
    Term value(std::string_view name);
    Term inKey(const Template& text, Type type);
    /// A template or a bare parameter in a condition, in the comparable form of `beside` if that is not
    /// null. None if that form can't be followed.
    std::optional<Term> inCondition(const Operand& operand, const Attribute* beside);

    /// Of the holes in a template or a bare parameter. None if one is a fan-out's.
    std::optional<std::vector<std::size_t>> variablesIn(const Operand& operand);

private:
    const Segment* bindingOf(std::string_view name) const;
    std::size_t variable(std::string_view name);
    bool isKeptFromDelimiter(const Template::Part& hole, const Attribute& attribute) const;
    std::vector<Segment> segmentsOf(const Template& text, bool isKey);

    Scenario& m_scenario;
    const Meaning& m_meaning;
    std::string_view m_delimiter;
    /// The last for a name counts.
    std::vector<Named<Segment>> m_bindings;
};

} // namespace keyloom::prove
