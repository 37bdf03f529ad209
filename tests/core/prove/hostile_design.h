#pragma once

#include "core/keys/chart.h"
#include "tests/support/dice.h"

#include <map>

namespace keyloom::testing {

/// A small random model whose samples are drawn from a few awkward values for each attribute.
struct HostileDesign {
    explicit HostileDesign(Dice& dice);

    Model model;
    /// By attribute name.
    std::map<std::string, std::vector<Value>> domains;
};

/// A hole for the attribute, with a filter that suits it or none.
std::string randomHole(Dice& dice, const Attribute& attribute, const std::string& name);
/// A condition on some of the attributes, with constants from their domains.
std::string randomCondition(Dice& dice, const HostileDesign& design, const std::vector<Attribute>& attributes,
                            bool takesParameters);

} // namespace keyloom::testing
