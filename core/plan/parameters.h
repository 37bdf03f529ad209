#pragma once

#include "core/plan/plan.h"

// Parameters travel as a map from name to value.
namespace keyloom {

/// Checks plain JSON values against type, domain and delimiter rule, and `from` against `to`. Returns them
/// as a record would hold them. Throws an Error if one is refused, missing or unknown.
Value admitParameters(const Chart& chart, const Meaning& meaning, ValueView given);
/// One of them alone.
Value admitParameter(const Chart& chart, const Meaning& meaning, const Attribute& parameter, ValueView value);

/// What typed text means for the named parameter. Throws an Error if there is no such parameter.
Value parameterFromText(const Meaning& meaning, std::string_view name, std::string_view text);

/// Fills a condition's holes from admitted parameters, by the rules at Plan. It throws an Error for a value
/// that a template refuses.
class Binder {
public:
    Binder(std::vector<Attribute> parameters, Value values);

    /// For a filter or a `where`.
    Condition bound(Condition condition) const;
    Condition boundKeys(Condition keyCondition, const TableLayout& table, std::string_view delimiter) const;
    Value rendered(const Template& text, Type type = Type::String, std::string_view delimiter = {}) const;

private:
    std::vector<Attribute> m_parameters;
    Value m_values;
};

} // namespace keyloom
