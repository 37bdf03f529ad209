#pragma once

#include "core/formats/stacks/expansion.h"

#include <map>

namespace keyloom {

/// CloudFormation's functions and conditions, with every parameter at its default.
class Intrinsics {
public:
    explicit Intrinsics(ValueView stack) : m_stack(stack) {}

    /// Every scalar becomes a string, and AWS::NoValue is absent. What is known only on deploying becomes a
    /// stand-in: its own name, for which isStandIn holds until it is joined to other text.
    Value evaluate(ValueView value);
    static bool isStandIn(ValueView value) { return value.is(Type::Binary); }
    bool holds(const std::string& condition);
    /// The map with each Fn::ForEach in it unrolled.
    Value unrolled(ValueView map);

    /// What results so far rest on, in words.
    struct Assumptions {
        std::vector<std::string> standIns;
        std::vector<std::string> choices;
    };
    Assumptions assumptions;

private:
    Value call(std::string_view function, ValueView argument);
    Value callOnValues(std::string_view function, ValueView arguments);
    Value reference(const std::string& name);
    Value substitute(std::string_view text, ValueView bindings, bool hasReferences);
    Value findInMap(ValueView arguments);
    Value standIn(std::string_view name);
    bool isTrue(ValueView condition);
    Value withBinding(ValueView value, const std::string& name, std::string_view text);

    ValueView m_stack;
    Expansion m_expansion;
    std::map<std::string, bool> m_conditions;
};

} // namespace keyloom
