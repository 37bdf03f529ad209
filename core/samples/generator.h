#pragma once

#include "core/model/model.h"
#include "core/support/task.h"

namespace keyloom {

constexpr std::size_t mostGeneratedRecords = 20'000'000;

struct GeneratedSamples {
    /// By the model's entities.
    std::vector<RecordSet> records;
    /// A sentence for each shortfall, with its cause.
    std::vector<std::string> notes;

    /// The model with these in place of its samples.
    Model appliedTo(Model model) const;
};

/// About `total` records that agree with each other and that the chart accepts. The same model, total and
/// seed always give the same records. Throws an Error if `total` is past the limit.
GeneratedSamples generateSamples(const Model& model, std::size_t total, std::uint64_t seed,
                                 Task& task = Task::unwatched());

} // namespace keyloom
