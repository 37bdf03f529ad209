#pragma once

#include "core/keys/entity_graph.h"

namespace keyloom {

/// A child or a copy holds the value that its source has; it does not make its own.
Attribute borrowed(Attribute attribute);
/// Lowers the holes of attributes that ignore case, unless a filter already decides their case.
Template withCaseFolded(const Template& text, const std::vector<Attribute>& attributes);

/// Works out which attributes each entity has, and which of them identify a record.
class EntityAttributes {
public:
    explicit EntityAttributes(const EntityGraph& graph);

    const std::vector<std::string>& identity(std::size_t entity) const { return m_identities[entity]; }
    /// The part of the identity that the parent on the table does not give.
    std::vector<std::string> ownIdentity(std::size_t entity) const;
    /// Inherited, copied and declared, and those that its own templates imply.
    const std::vector<Attribute>& of(std::size_t entity) const { return m_attributes[entity]; }
    /// Moves `of(entity)` out, with what its finished keys need too, computed attributes after their inputs.
    std::vector<Attribute> takeCompleted(std::size_t entity, const std::vector<ChartKey>& keys,
                                         std::vector<Problem>& problems);

private:
    const std::vector<std::string>& resolveIdentity(std::size_t entity);
    std::vector<Attribute> gather(std::size_t entity) const;
    /// The entity's own declaration, or else the nearest one among its originals and ancestors.
    Attribute definition(std::size_t entity, const std::string& name) const;

    const EntityGraph& m_graph;
    std::vector<std::vector<std::string>> m_identities;
    std::vector<bool> m_resolved;
    std::vector<std::vector<Attribute>> m_attributes;
};

} // namespace keyloom
