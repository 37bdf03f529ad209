#pragma once

#include "core/infer/infer.h"
#include "core/remote/client.h"
#include "core/remote/remark.h"

namespace keyloom {

/// As many as a model file holds in itself.
constexpr std::uint64_t usualPulledItems = 2000;
constexpr std::uint64_t mostPulledItems = 1'000'000;

struct Pulled {
    Model model;
    /// "Read 2,000 items of App, a sample. Found 9 entities for …"
    std::string summary;
    /// What the model leaves out, and what inference has to say.
    std::vector<InferenceNote> notes;
};

/// Describes a live table, samples it, and infers its entities. It only reads, and the model says nothing of
/// the endpoint. With `mostItems` 0, the model has the table alone.
Pulled pullTable(Client& client, std::string_view table, std::uint64_t mostItems, const Narrator& say);

} // namespace keyloom
