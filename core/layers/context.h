#pragma once

#include "core/layers/code.h"
#include "core/layers/key_patterns.h"
#include "core/layers/names.h"
#include "core/prove/prover.h"

#include <map>

namespace keyloom::layers {

/// What the layer knows of one chart entry, and calls it.
struct EntityFacts {
    /// With the attributes that a record may bring, undeclared, as the keys of an index. They come last.
    ChartEntry entry;
    std::size_t declared = 0;
    const TableLayout* table = nullptr;
    /// Why it is left out, if it is.
    std::string fault;
    std::vector<ReadBack> readBacks;
    /// What the primary key is made from.
    Names keySources;
    /// The attributes that count its children.
    Names counters;

    std::string type;
    /// Of a record to put; the same as `type` where nothing is filled in or lost.
    std::string inputType;
    std::string constant;
    /// Some read must know its items by their keys.
    bool needsKeyShapes = false;

    const Attribute* attribute(std::string_view name) const;
    bool hides(std::string_view name) const;
    /// Whether the item always gives the attribute back, if the record had it.
    bool isReadable(const std::string& name) const;
};

/// What the parts of one layer's description share.
struct Context {
    explicit Context(const Model& source);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// Throws an Error if the entity is left out.
    const EntityFacts& sound(std::size_t entry) const;
    void warn(const std::string& sentence);
    void leaveOut(const std::string& name, const std::string& reason);

    const Model& model;
    const Chart chart;
    const Prover prover;
    NameBook types;
    NameBook constants;
    NameBook functions;
    NameBook methods;
    /// By the chart's entries.
    std::vector<EntityFacts> entities;
    /// By the names of the model's patterns and links.
    std::map<std::string, std::string> methodNames;
    /// The types and constants of patterns.
    Section patterns{"Patterns"};
    Layer layer;
};

} // namespace keyloom::layers
