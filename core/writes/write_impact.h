#pragma once

#include "core/keys/chart.h"

namespace keyloom {

/// What one call of a write pattern does.
struct WriteImpact {
    enum class Operation { Put, Update, Delete };

    /// A key attribute that an update must write again.
    struct RebuiltKey {
        /// A position in the table's keys.
        std::size_t key = 0;
        /// The inputs that the update changes, and those that it neither is given nor sets.
        std::vector<std::string> changed;
        std::vector<std::string> lacking;
    };

    struct IndexEffect {
        enum class Kind {
            Adds,
            Removes,
            Moves,   ///< Its key changes: the entry is deleted and put again.
            Rewrites ///< A projected attribute changes.
        };
        /// A position in the table's indexes.
        std::size_t index = 0;
        Kind kind = Kind::Adds;
        /// Only some records are in the index.
        bool sparse = false;
    };

    /// Another item that must change in the same transaction.
    struct Companion {
        enum class Kind { Marker, Counter, Copy };
        Kind kind = Kind::Marker;
        /// A position in the chart's entries.
        std::size_t entry = 0;
        /// The unique attribute, the counter, or the copied attributes that change.
        std::vector<std::string> attributes;
        /// Items written for each of the pattern's own: two where a marker or a count moves.
        double items = 1;
        /// What the caller lacks to find it, so that the record must be read first.
        std::vector<std::string> lacking;
        /// A copy with a longer id than its original's: it takes a query to find them all.
        bool many = false;
    };

    std::string name;
    Operation operation = Operation::Put;
    /// Why the pattern can't be understood, naming the field. If there is one, the rest is empty.
    std::string fault;
    /// A position in the chart's entries.
    std::size_t entry = 0;
    /// What the caller must supply, whether or not the pattern says that it is given.
    std::vector<std::string> needs;
    /// The inputs of the table key that an update or a delete is not given.
    std::vector<std::string> lackingForKey;
    std::vector<RebuiltKey> rebuiltKeys;
    /// An update changes the table key, so it must delete the item and put a new one.
    bool replacesItem = false;
    std::vector<IndexEffect> indexes;
    std::vector<Companion> companions;
    /// The other writes with the same `transaction` name.
    std::vector<std::string> together;

    /// "Update · GSI1", "Put · transaction".
    std::string summary;
    /// All of the above for people, a line for each part; or the fault.
    std::vector<std::string> lines;

    bool needsTransaction() const { return replacesItem || !companions.empty() || !together.empty(); }
};

/// `pattern` is a write.
WriteImpact impactOf(const Model& model, const Chart& chart, const Pattern& pattern);

} // namespace keyloom
