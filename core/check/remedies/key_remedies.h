#pragma once

#include "core/check/rule.h"

// Remedies that change an entity's templates or attributes.
namespace keyloom::check {

using Rewrite = std::function<Template(const Template&)>;
/// Pins the key with each of its cases rewritten.
Remedy rewriteKey(std::string title, const Chart& chart, const ChartEntry& entry, std::size_t key,
                  const Rewrite& rewrite);

Remedy makeRequired(const ChartEntry& entry, const Names& attributes);
Remedy appendToTableKey(const Chart& chart, const ChartEntry& entry, const Names& attributes);
/// Starts the key with the entity's name.
Remedy addPrefix(const Chart& chart, const ChartEntry& entry, std::size_t key);
/// For a table key that can be split into its values in two ways.
void addDelimiterRemedies(const Chart& chart, const ChartEntry& entry, Remedies& remedies);
/// For a finding about a read.
void addKeyRemedies(const Report& report, const PlannedPattern& planned, const Finding& finding,
                    Remedies& remedies);

/// The attribute in a key: lowered if it ignores case.
Template holeFor(const ChartEntry& entry, const std::string& attribute);
/// What makes the attribute sort as text, if it is a whole number that may be padded.
std::optional<Filter> paddingFor(const Attribute& attribute);

} // namespace keyloom::check
