#pragma once

#include "core/writes/key_inputs.h"

// Two versions of a model, with their tables and entities paired.
namespace keyloom::migrate {

struct Version {
    Model model;
    Chart chart;

    explicit Version(Model given) : model(std::move(given)), chart(flatten(model)) {}
};

struct Rename {
    std::string from;
    std::string to;
};

/// What must happen to the items of an entity that is in both versions.
struct EntityChange {
    /// Positions in each chart's entries.
    std::size_t before = 0;
    std::size_t after = 0;
    std::vector<Rename> renamedAttributes;
    /// Counters of children that the old items lack. Their default of 0 would be wrong for those.
    Names newCounters;
    /// The new table's key attributes that must be made again, or removed.
    Names keys;
    /// Other attributes to write: computed, with a new default, renamed, or stored from now on.
    Names attributes;
    /// The type attribute gets another name or value.
    bool retyped = false;
    /// What the old items hold and the new ones don't, such as the keys of a dropped index.
    Names surplus;

    bool needsBackfill() const { return !keys.empty() || !attributes.empty() || retyped; }
};

/// Where a table of the new version comes from.
struct TableChange {
    /// A position in the old tables; none for a table that is new.
    std::optional<std::size_t> source;
    /// Why that table can't be changed in place, a sentence each.
    std::vector<std::string> reasons;
    /// Every item keeps its primary key.
    bool keepsKeys = true;
    /// The model's name for it, unless the old table has that and must be copied.
    std::string liveName;

    bool isInPlace() const { return source && reasons.empty(); }
};

struct Versions {
    /// Attributes that were renamed have their new names here too, but for the indexes and time to live of
    /// the model's tables.
    Version before;
    Version after;
    /// By the new tables.
    std::vector<TableChange> tables;
    /// In the new version's order.
    std::vector<EntityChange> entities;

    /// `copyName` replaces the name that is made up for a copy. Throws an Error if it can't be used.
    Versions(Model older, Model newer, const std::string& copyName = {});

    const ChartEntry& oldEntry(const EntityChange& change) const {
        return before.chart.entries[change.before];
    }
    const ChartEntry& newEntry(const EntityChange& change) const { return after.chart.entries[change.after]; }
    /// Null for an entity that the other version lacks.
    const EntityChange* changeFrom(std::size_t oldPosition) const;
    const EntityChange* changeTo(std::size_t newPosition) const;
    /// Whether its items go into another table.
    bool isCopied(const EntityChange& change) const;
    /// Whether each old item can be taken to have the attribute: by the old model, or else by its samples.
    bool oldItemsHave(const EntityChange& change, const std::string& attribute) const;
    /// The type attribute, keys and other attributes that its items get.
    Names written(const EntityChange& change) const;
};

} // namespace keyloom::migrate
