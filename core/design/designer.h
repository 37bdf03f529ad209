#pragma once

#include "core/cost/prices.h"
#include "core/model/model.h"
#include "core/support/task.h"

// Chooses keys and indexes for a model's access patterns. docs/designer.md has the rules.
namespace keyloom {

struct DesignOptions {
    /// The lowest bill, even where that takes more indexes or compact items.
    bool billFirst = false;
    bool multiAttributeKeys = false;
    /// For a table that holds data: derived table keys stay too, and no local index is added.
    bool keepTableKeys = false;
    /// Whether a read may filter a small partition in place of having a key of its own.
    bool filters = true;
    /// In a table with no design yet: prefixes of a letter or two, and nothing stored that the keys say.
    bool compact = false;
    /// The only read to find keys for, even if a filter serves it now. Empty for all.
    std::string only;
    cost::Prices prices = cost::Prices::bundled();
};

struct DesignReason {
    /// An entity, an index or a read.
    std::string subject;
    std::string text;
    bool operator==(const DesignReason&) const = default;
};

struct UnservedRead {
    std::string pattern;
    /// Sentences: why no key serves it, and the nearest thing that one can.
    std::string cause;
    std::string nearest;

    std::string text() const { return pattern + " is not served. " + cause + " Nearest: " + nearest; }
};

struct Design {
    /// What sets it apart from its alternatives: "Fewest indexes".
    std::string title;
    Model model;
    std::size_t globalIndexes = 0;
    double monthlyUsd = 0;
    std::size_t reads = 0;
    /// A table key changed or a local index was added, which DynamoDB can't do to a table that exists.
    bool needsNewTable = false;
    std::vector<DesignReason> reasons;
    std::vector<UnservedRead> unserved;

    /// "2 global indexes, $12.40 a month, 16 of 16 reads proved".
    std::string summary() const;
};

/// A model in which every read is served already comes back as it is. Throws nothing but Cancelled.
Design designKeys(const Model& model, const DesignOptions& options = {}, Task& task = Task::unwatched());

/// The design that designKeys gives, then up to two that are built differently.
std::vector<Design> alternativeDesigns(const Model& model, const DesignOptions& options = {},
                                       Task& task = Task::unwatched());

} // namespace keyloom
