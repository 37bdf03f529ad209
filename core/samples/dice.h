#pragma once

#include "core/keys/ids.h"
#include "core/keys/template_renderer.h"

namespace keyloom::samples {

/// Random numbers that are cheap to start and the same on every platform, so each value can have its own.
class Dice {
public:
    Dice(std::uint64_t seed, std::uint64_t number) : m_state(scrambled(seed + number)) {}
    static std::uint64_t seedFor(std::uint64_t seed, std::string_view name) {
        return scrambled(scrambled(seed) + shardOf(name, 0xFFFF'FFFF));
    }

    std::uint64_t bits() { return scrambled(m_state += 0x9E37'79B9'7F4A'7C15); }
    std::uint64_t below(std::uint64_t bound) { return bits() % bound; }
    bool oneIn(std::uint64_t chances) { return below(chances) == 0; }
    template <class List>
    const auto& pick(const List& list) {
        return list[below(std::size(list))];
    }

private:
    std::uint64_t m_state;
};

} // namespace keyloom::samples
