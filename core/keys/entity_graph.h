#pragma once

#include "core/keys/chart.h"

namespace keyloom {

/// A link whose names all exist.
struct Edge {
    const Link* link = nullptr;
    std::size_t parent = 0;
    std::size_t child = 0;
    /// A position in the indexes of the child's table; 0 is the table.
    std::size_t index = 0;
    /// The link's overrides, or empty.
    Template id;
    Template header;
};

/// An entity with its templates and conditions parsed.
struct EntityNode {
    const Entity* entity = nullptr;
    std::size_t table = 0;
    Template id;
    /// By the table's key attributes; empty where not pinned.
    std::vector<std::vector<KeyCase>> pins;
    /// By the table's indexes.
    std::vector<Condition> when;
    std::vector<Edge> parents;
    /// The attributes in which its links count its children.
    std::vector<std::string> counters;
    std::optional<std::size_t> original;
    std::string fault;

    /// The link that makes it a child on that index, or null.
    const Edge* parentOn(std::size_t index) const;
};

/// The entity tree with names resolved and cycles cut. It points into the model.
struct EntityGraph {
    std::vector<TableLayout> tables;
    /// By the model's entities.
    std::vector<EntityNode> nodes;
    std::vector<Problem> problems;

    explicit EntityGraph(const Model& model);
};

} // namespace keyloom
