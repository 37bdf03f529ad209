#pragma once

#include "core/prove/scenario.h"

#include <functional>
#include <span>

namespace keyloom::prove {

/// One step of a case: how a hole's node stands to another, or else to a literal.
struct Step {
    Node node = 0;
    std::optional<Node> other;
    std::string_view literal;
    Relations relations = 0;
};

/// Takes the steps of a case, and says whether it can happen. It leaves the facts as it found them.
using CaseTest = std::function<bool(std::span<const Step>)>;

/// Walks two text terms from the left, and splits "they are in one of the `wanted` relations" into
/// cases that between them cover every way for that to be. True as soon as `test` passes one, or when
/// `budget` has been counted down to nothing.
bool anyCaseOf(const Term& left, const Term& right, Relations wanted, const Facts& facts,
               const CaseTest& test, std::int64_t& budget);

} // namespace keyloom::prove
