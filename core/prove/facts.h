#pragma once

#include "core/prove/relations.h"

#include <optional>

namespace keyloom::prove {

/// An unknown value or a constant.
using Node = std::size_t;

/// What is known of how each node stands to each other, closed under transitivity. Learning can be undone.
class Facts {
public:
    explicit Facts(std::size_t unknowns);

    std::size_t size() const { return m_unknowns + m_constants.size(); }
    Relations between(Node left, Node right) const { return m_relations[left * m_capacity + right]; }
    /// Absent for an unknown.
    ValueView constantAt(Node node) const {
        return node < m_unknowns ? ValueView() : m_constants[node - m_unknowns];
    }

    /// Each rules out all but `allowed`, and returns false if that contradicts what is known.
    bool learn(Node left, Node right, Relations allowed);
    /// `constant` must stay alive until this is undone.
    bool learn(Node left, ValueView constant, Relations allowed);

    struct Mark {
        std::size_t changes = 0;
        std::size_t constants = 0;
        bool operator==(const Mark&) const = default;
    };
    Mark mark() const { return {m_changes.size(), m_constants.size()}; }
    void undoTo(Mark mark);

private:
    struct Change {
        Node left = 0;
        Node right = 0;
        Relations earlier = 0;
    };

    void set(Node left, Node right, Relations relations);

    std::size_t m_unknowns;
    std::size_t m_capacity;
    std::vector<Relations> m_relations;
    std::vector<ValueView> m_constants;
    std::vector<Change> m_changes;
};

} // namespace keyloom::prove
