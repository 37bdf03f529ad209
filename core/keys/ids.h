#pragma once

#include "core/model/model.h"

namespace keyloom {

struct RandomBits {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
};

/// SplitMix64's output function: distinct inputs give distinct, well-spread outputs.
std::uint64_t scrambled(std::uint64_t bits);

std::string makeUuid(RandomBits bits);
std::string makeUlid(std::int64_t millis, RandomBits bits);
/// For times from May 2014, where KSUIDs start.
std::string makeKsuid(std::int64_t millis, RandomBits bits);

bool isUuid(std::string_view text);
bool isUlid(std::string_view text);
bool isKsuid(std::string_view text);

/// The clock and the randomness behind generated attributes.
class ValueSource {
public:
    /// For items that will be stored: the time now, and ids that no other run repeats.
    static ValueSource fresh();
    /// For samples: the same values throughout this process, so that rows stay put between edits.
    static ValueSource preview();

    /// The same `draw` gives the same value.
    Value generate(Generator generator, std::uint64_t draw) const;

private:
    std::int64_t m_millis = 0;
    RandomBits m_seed;
};

} // namespace keyloom
