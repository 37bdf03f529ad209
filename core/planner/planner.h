#pragma once

#include "core/prove/prover.h"

namespace keyloom {

/// Why a pattern has no plan.
struct Obstacle {
    /// A later kind is nearer to a plan.
    enum class Kind {
        Invalid,     ///< The pattern itself has a fault.
        NoKey,       ///< No partition key can be built from what is given.
        Incomplete,  ///< The key that can be built may miss records.
        Inexact,     ///< It reads other records too, and no filter tells them apart.
        Unordered,   ///< It gives the records in another order.
        Consistency, ///< Only a global index would do, and the read is consistent.
        Unprojected  ///< Only an index that lacks a needed attribute would do.
    };
    Kind kind = Kind::NoKey;
    /// One or two plain sentences, without the pattern's name.
    std::string reason;
    /// The plan that came nearest, for the prover to find a witness against.
    std::optional<Plan> nearest;
    /// For Unprojected.
    std::string attribute;
    bool operator==(const Obstacle&) const = default;
};

struct PlanningOptions {
    bool allowScan = false;
    /// The only index to consider.
    std::optional<std::size_t> index;
};

/// The cheapest plan that the prover shows to give exactly the meaning: GetItem, then no filter, then the
/// most attributes in the key, then the table, then indexes in order. An index that holds only part of a
/// record comes last unless the meaning has `select`, and a Scan after that.
std::variant<Plan, Obstacle> derivePlan(const Chart& chart, const Prover& prover, const Meaning& meaning,
                                        const PlanningOptions& options = {});

} // namespace keyloom
