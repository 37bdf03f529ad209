#pragma once

#include "core/dynamo/value.h"

#include <optional>

namespace keyloom {

enum class Verdict { Proved, Refuted, Unknown };

struct WitnessRecord {
    std::string entity;
    /// Plain JSON, as a sample would be written.
    Value record;
    /// The chart entry of the item in question: the entity's own, or one of its markers'.
    std::size_t entry = 0;
};

/// Records and parameters that show a fault. They have been run, and do show it.
struct Witness {
    enum class Fault {
        Missing,    ///< The one record is in the meaning, but is not returned.
        Extra,      ///< The one record is returned, but is not in the meaning.
        AlsoRead,   ///< The key condition reads the one record, which is not in the meaning.
        OutOfOrder, ///< The first record should come before the second, but comes after it.
        SharedKey   ///< The two records differ, but get one primary key.
    };
    Fault fault = Fault::Missing;
    std::vector<WitnessRecord> records;
    /// A map, by the meaning's parameters. Empty for SharedKey.
    Value parameters = Value::map();
    /// The attributes worth naming. Extra and AlsoRead: those that put a record of a returned entity
    /// outside the meaning. Missing: the absent ones that keep it out of the index. OutOfOrder: `orderBy`,
    /// or none if the first record is the `with` parent. SharedKey: the identifying ones that differ.
    std::vector<std::string> attributes;
    /// The item of each record.
    std::vector<Value> items;
};

struct Proof {
    Verdict verdict = Verdict::Unknown;
    /// Present exactly when refuted.
    std::optional<Witness> witness;
    /// For Unknown, a sentence that says what could not be decided.
    std::string reason;

    bool proved() const { return verdict == Verdict::Proved; }
    bool refuted() const { return verdict == Verdict::Refuted; }
};

/// Looking for a witness costs far more than a proof. With ProofOnly, what is not proved is Unknown.
enum class Effort { ProofOnly, FindWitness };

} // namespace keyloom
