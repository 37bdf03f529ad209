#pragma once

#include "core/model/model.h"
#include "core/support/task.h"

namespace keyloom {

struct InferenceNote {
    /// Whether it may be a fault in the items.
    bool isWarning = false;
    /// The entity that it is about, if there is one.
    std::string entity;
    /// Whole sentences.
    std::string text;
};

struct Inference {
    /// It gives exactly the items that the original gave.
    Model model;
    /// Warnings first.
    std::vector<InferenceNote> notes;
    std::size_t newEntities = 0;
    /// How many literal items became samples, and how many are still literal.
    std::size_t recovered = 0;
    std::size_t literal = 0;

    /// "Found 9 entities in 19 items; 1 stays literal."
    std::string summary() const;
};

bool hasLiteralItems(const Model& model);

/// Turns the tables' literal items into samples: of the model's own entities where they fit, and else of new
/// ones, with key templates, links and patterns. Throws nothing but Cancelled.
Inference inferEntities(const Model& model, Task& task = Task::unwatched());

} // namespace keyloom
