#pragma once

#include "core/prove/symbolic_parameters.h"
#include "core/prove/symbolic_record.h"

// Conditions as claims. A test that can't be followed becomes a flag, which may be true or false.
namespace keyloom::prove {

/// As RecordCondition would evaluate it. Only a condition without holes may go without `parameters`.
Claim holdsOfRecord(const Condition& condition, SymbolicRecord& record,
                    SymbolicParameters* parameters = nullptr);

/// As a filter on `index` would.
Claim holdsOfItem(const Condition& condition, SymbolicRecord& record, const IndexLayout& index,
                  SymbolicParameters& parameters);

/// The relations of its left side to its right in which a comparison or begins_with holds.
Relations relationsFor(Condition::Kind kind);

} // namespace keyloom::prove
