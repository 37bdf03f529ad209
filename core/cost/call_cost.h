#pragma once

#include "core/cost/estimates.h"

// What one call of a pattern consumes.
namespace keyloom {
struct PlannedPattern;
}

namespace keyloom::cost {

/// The part of a call's units that falls on one table or index.
struct Charge {
    /// Positions in the chart's tables, and in that table's indexes.
    std::size_t table = 0;
    std::size_t index = 0;
    double readUnits = 0;
    double writeUnits = 0;
    /// The chart entry whose partition takes them. None for a Scan, which spreads over all.
    std::optional<std::size_t> entry;
    /// The case of its partition key that a read asks for. Empty for any.
    std::vector<Template> partition;
    /// Attributes that have the same value in every call.
    std::vector<std::string> constants;
    /// It stores a new record.
    bool isNew = false;
};

struct CallCost {
    std::vector<Charge> charges;
    /// For a read: what its own requests return, and what they read, per call.
    double results = 0;
    double itemsRead = 0;
    /// Why the figures are not those of a working plan; else empty.
    std::string caveat;

    double readUnits() const;
    double writeUnits() const;
};

/// Of reading that many bytes in one request, and of writing an item of that size.
double readUnitsOf(double bytes, bool consistent);
double writeUnitsOf(double bytes);

/// Without the pattern that it names in `then`. A read that no key serves is priced as a Scan.
CallCost costOfRead(const Estimates& estimates, const PlannedPattern& planned, Working* working = nullptr);
/// With its indexes, markers, counters, copies and the reads that it needs.
CallCost costOfWrite(const Estimates& estimates, const Pattern& pattern, Working* working = nullptr);

} // namespace keyloom::cost
