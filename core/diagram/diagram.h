#pragma once

#include "core/keys/chart.h"

// What the diagram shows, apart from where and how.
namespace keyloom {

/// A table, an index, an entity or a link.
struct DiagramNode {
    Subject subject;
    /// A position in the chart's tables.
    std::size_t table = 0;
    /// An entity's id template, or a table's or index's key attributes.
    std::string keys;
    /// An entity's other attributes, a link's index, or an index's kind and size.
    std::string detail;
    /// The indexes that an entity is in.
    std::string tag;
    bool isIndexLink = false;
    /// In full, a line a fact.
    std::string description;
    /// The nodes that stand out while it is selected.
    std::vector<std::size_t> related;
};

struct DiagramEdge {
    enum class Kind {
        FromParent, ///< To a link.
        ToChild,    ///< From a link.
        Member      ///< From an entity to an index.
    };
    Kind kind = Kind::Member;
    std::size_t from = 0;
    std::size_t to = 0;
};

struct Diagram {
    /// More lines to one index would hide everything else, so it gets none.
    static constexpr std::size_t mostMemberLines = 8;

    /// The entities come first, at their positions in the model.
    std::vector<DiagramNode> nodes;
    /// Each stays within one table.
    std::vector<DiagramEdge> edges;

    /// An entity's attribute stands for the entity.
    std::optional<std::size_t> find(Subject subject) const;
};

/// Takes a half-finished design too: a link with a missing end has no line there.
Diagram diagramOf(const Model& model, const Chart& chart);

} // namespace keyloom
