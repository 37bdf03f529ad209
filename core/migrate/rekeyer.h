#pragma once

#include "core/migrate/entity_rekeyer.h"
#include "core/migrate/tally.h"

#include <map>

namespace keyloom::migrate {

/// What a pass makes of one item.
struct Rekeyed {
    /// Changed, Current, Unaffected, Stranger or Refused. An item to be copied is Changed, with any edit.
    Fate fate = Fate::Unaffected;
    /// Its name in the new version; empty if unknown.
    std::string_view entity;
    ItemEdit edit;
    /// For Stranger and Refused, as a sentence.
    std::string reason;
};

/// Decides what becomes of each item in one pass over a table. It needs no connection.
class Rekeyer {
public:
    /// `source` is a position in the old tables, and `target` in the new. `versions` must outlive this.
    Rekeyer(const Versions& versions, std::size_t source, std::size_t target, PassKind kind);

    Rekeyed rekey(ValueView item) const;
    /// Whether `copy`, found in the target table, is of the same record as `item`.
    bool isCopyOf(ValueView copy, ValueView item) const;
    /// Whether an item of the target table is of a kind that this pass puts there.
    bool makes(ValueView copy) const;

private:
    /// An entity in either version or both.
    struct Owner {
        const EntityChange* change = nullptr;
        std::string_view name;
        bool operator==(const Owner&) const = default;
    };

    std::vector<Owner> ownersOf(ValueView item) const;

    const Versions& m_versions;
    const TableLayout& m_oldTable;
    const TableLayout& m_newTable;
    PassKind m_kind;
    /// A table that keeps its keys is copied whole, with the items of no entity.
    bool m_copiesAll;
    /// The pass is the table's main one, and so answers for items of no entity.
    bool m_listsStrangers;
    EntityFinder m_oldFinder;
    EntityFinder m_newFinder;
    /// The entities that the pass changes.
    std::map<const EntityChange*, EntityRekeyer> m_entities;
};

/// Whether a pass of this kind between those tables is about the entity.
bool isInPass(const Versions& versions, const EntityChange& change, std::size_t source, std::size_t target,
              PassKind kind);

} // namespace keyloom::migrate
