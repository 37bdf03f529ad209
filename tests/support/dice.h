#pragma once

#include <random>
#include <string>
#include <vector>

namespace keyloom::testing {

/// Seeded choices that are the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    std::size_t below(std::size_t count) { return m_engine() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    bool percent(std::size_t chance) { return below(100) < chance; }
    template <class Item>
    const Item& pick(const std::vector<Item>& items) {
        return items[below(items.size())];
    }
    std::string pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

private:
    std::mt19937 m_engine;
};

} // namespace keyloom::testing
