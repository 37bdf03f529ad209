#pragma once

#include "core/support/task.h"

#include <algorithm>
#include <cmath>

namespace keyloom::design {

/// A stretch of a task's progress, so that a step can report without knowing what comes before or after.
struct Stage {
    Task& task;
    double from = 0;
    double length = 1;

    /// The `position`th of `count` equal parts.
    Stage part(std::size_t position, std::size_t count) const {
        const double each = length / static_cast<double>(count);
        return {task, from + each * static_cast<double>(position), each};
    }

    /// Progress never goes back. Throws Cancelled if the work is no longer wanted.
    void report(double share) const {
        constexpr std::size_t steps = 1000;
        task.report(static_cast<std::size_t>(
                        std::ceil(std::max(task.fraction(), from + length * share) * steps - 0.5)),
                    steps);
    }
};

} // namespace keyloom::design
