#pragma once

#include "core/plan/plan.h"

namespace keyloom {

struct ReadPattern {
    /// For a link, with `returns` and `given` filled in where no pattern refines them.
    Pattern pattern;
    bool fromLink = false;
};

/// The read that a link is by itself.
Pattern patternOfLink(const Model& model, const Chart& chart, const Link& link);
/// `refinement` may be null. Its `returns` and `given`, if present, replace the link's.
Pattern refined(const Pattern& ofLink, const Pattern* refinement);
/// Every read: one for each link, then the model's other read patterns.
std::vector<ReadPattern> readPatternsOf(const Model& model, const Chart& chart);
/// Throws an Error that suggests the nearest name.
const Pattern& readPatternNamed(const std::vector<ReadPattern>& reads, std::string_view name);

/// Throws an Error that names the field at fault, but not the pattern.
Meaning meaningOf(const Model& model, const Chart& chart, const Pattern& pattern);

/// The parameters that bound `orderBy`, lower first.
std::vector<std::string> boundsOf(Range range);
/// The range as a condition on `orderBy`, with its bounds as bare parameters. Empty for no range.
Condition rangeCondition(const Meaning& meaning);

/// A bare {name}.
Operand parameterOperand(std::string_view name);
/// Of an operand that is a template or a parameter. Throws SyntaxError.
Template templateOf(const Operand& operand);

} // namespace keyloom
