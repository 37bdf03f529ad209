#pragma once

#include "core/keys/chart.h"

#include <map>
#include <random>

namespace keyloom::testing {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : m_engine(seed) {}

    std::size_t below(std::size_t count) { return m_engine() % count; }
    bool percent(std::size_t chance) { return below(100) < chance; }
    template <class Item>
    const Item& pick(const std::vector<Item>& items) {
        return items[below(items.size())];
    }
    std::string pick(std::initializer_list<std::string> texts) { return texts.begin()[below(texts.size())]; }

private:
    std::mt19937 m_engine;
};

/// A small random model whose samples are drawn from a few awkward values for each attribute.
struct HostileDesign {
    explicit HostileDesign(Dice& dice);

    Model model;
    /// By attribute name.
    std::map<std::string, std::vector<Value>> domains;
};

/// A hole for the attribute, with a filter that suits it or none.
std::string randomHole(Dice& dice, const Attribute& attribute, const std::string& name);
/// A condition on some of the attributes, with constants from their domains.
std::string randomCondition(Dice& dice, const HostileDesign& design, const std::vector<Attribute>& attributes,
                            bool takesParameters);

} // namespace keyloom::testing
