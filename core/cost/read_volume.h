#pragma once

#include "core/cost/call_cost.h"
#include "core/plan/plan.h"

namespace keyloom::cost {

/// The items that a plan passes over before `limit` stops it.
struct ReadVolume {
    struct Part {
        std::size_t entry = 0;
        double read = 0;
        double returned = 0;
        /// Its `read` follows from stated figures alone.
        bool isFirm = false;
    };
    /// Without the `with` parent.
    std::vector<Part> parts;
    /// Where the units will fall.
    Charge place;

    double read() const;
    double returned() const;
};

/// `results` is the pattern's.
ReadVolume volumeOf(const Population& population, const Meaning& meaning, const Plan& plan,
                    std::optional<double> results, Working* working = nullptr);

} // namespace keyloom::cost
