#pragma once

#include "core/check/rule.h"

// Remedies that change a pattern, and so leave the items alone.
namespace keyloom::check {

/// A link's read gets a pattern that refines it.
Remedy editPattern(std::string title, const PlannedPattern& planned, std::function<void(Pattern&)> edit,
                   bool isTradeOff = false);
Remedy derivePlanOf(const PlannedPattern& planned);
Remedy giveToWrite(const std::string& write, const Names& attributes);

/// For a hand-written plan: small changes to its key condition, and then deriving it.
Remedies planRemedies(const Report& report, const PlannedPattern& planned);
/// All that may mend a read, least change first: its plan, its entities' keys, and then an index.
Remedies readRemedies(const Report& report, const Finding& finding);

} // namespace keyloom::check
