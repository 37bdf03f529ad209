#pragma once

#include "core/check/report.h"

// What the rules share in turning proofs into findings.
namespace keyloom::check {

Finding aboutProblem(const Problem& problem, std::string fix);
/// About a read, with its entities and then the witness's. `message` follows the pattern's name.
Finding aboutRead(const Report& report, const PlannedPattern& planned, std::string_view message,
                  std::string fix, const Witness* witness = nullptr);
/// About a chart cell. `message` follows the entity's name.
Finding aboutKey(const Report& report, const ChartEntry& entry, std::size_t key, std::string_view message,
                 std::string fix);
/// `message` follows the pattern's name.
Finding aboutWrite(const Report& report, const WriteImpact& write, std::string_view message, std::string fix);

/// The plan that the read's witnesses were run against, or null.
const Plan* provedPlan(const PlannedPattern& planned);
/// Whether the pattern chose its own way to read, so that a wrong answer is its fault and not the keys'.
bool choosesItsRead(const PlannedPattern& planned);
const IndexLayout& indexOf(const Chart& chart, const Plan& plan);

/// Whether the witness's first item has the keys of the plan's index.
bool isInIndex(const Chart& chart, const Plan& plan, const Witness& witness);

/// What a read does with the witness: "for user 1 also returns the orders of user 10".
std::string storyOf(const Chart& chart, const PlannedPattern& planned, const Witness& witness);
/// "an Order".
std::string withArticle(std::string_view entity);
/// "user 1 and status open".
std::string valuesInWords(ValueView record, const std::vector<std::string>& attributes);
/// "is" or "are".
std::string_view verbFor(const std::vector<std::string>& names);

} // namespace keyloom::check
