#pragma once

#include "core/plan/plan.h"

#include <map>

namespace keyloom {

/// What a meaning asks of one attribute, as far as a key can test it.
struct Demand {
    struct Bound {
        Operand value;
        bool isStrict = false;
    };
    std::optional<Operand> equal;
    std::optional<Operand> prefix;
    std::optional<Bound> lower;
    std::optional<Bound> upper;
};
using Demands = std::map<std::string, Demand, std::less<>>;

/// An equality for each `given` attribute.
std::vector<Condition> givenClausesOf(const Meaning& meaning);
/// The range, then the parts of `where` that must all hold.
std::vector<Condition> furtherClausesOf(const Meaning& meaning);
/// An earlier clause wins over a later one.
Demands demandsOf(const std::vector<Condition>& clauses);

/// A key template, split before the first hole that the demands don't fix.
struct KeyShape {
    /// Over the meaning's parameters.
    Template known;
    /// Over the entry's attributes.
    std::vector<Template::Part> rest;
    /// The attributes that `known` fixes.
    std::vector<std::string> fixed;
    const ChartEntry* entry = nullptr;

    bool isWhole() const { return rest.empty(); }
};

/// With `shards`, a shard that can't be computed becomes a fan-out parameter there.
KeyShape shapeOf(const Template& text, const ChartEntry& entry, const Demands& demands,
                 const Meaning& meaning, std::vector<ShardFanOut>* shards = nullptr);

/// What a hole of the entry's key holds when its attribute equals `value`; none if that can't be written.
std::optional<Template> filledHole(const Template::Part& hole, const ChartEntry& entry, const Operand& value);

/// A constant of the key's type if the template has no holes.
Operand keyOperand(const Template& text, Type type);

} // namespace keyloom
