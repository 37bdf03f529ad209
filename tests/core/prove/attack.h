#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace keyloom::testing {

struct AttackReport {
    /// Answers, by Verdict.
    std::array<std::size_t, 3> verdicts{};
    /// How many of the refuted the brute force also refuted, which shows how strong it is.
    std::size_t alsoFound = 0;
    /// Each proof that the brute force beat, and each witness that does not hold. There must be none.
    std::vector<std::string> failures;
    /// Each Unknown that the brute force refuted, and each that it did not.
    std::vector<std::string> missedWitnesses;
    std::vector<std::string> undecided;

    std::size_t answers() const { return verdicts[0] + verdicts[1] + verdicts[2]; }
    std::string summary() const;
};

/// For each seed, builds a random design with reads, asks the prover every question, and runs awkward records
/// and parameters through the real engine to see whether it was right.
AttackReport attackProver(std::uint32_t firstSeed, std::uint32_t designs);

} // namespace keyloom::testing
