#pragma once

#include "core/infer/infer.h"
#include "core/infer/part_names.h"
#include "core/infer/record_matcher.h"

namespace keyloom::infer {

/// The model with an entity for each group: its keys all pinned, and no samples yet.
struct Sketch {
    Model model;
    Chart chart;
    /// By table: the model's own entities, then the new ones.
    std::vector<std::vector<Candidate>> candidates;
    /// By group: its parts that are stored nowhere else, each under its handle and with its name.
    std::vector<std::vector<Named<std::string>>> parts;
    std::vector<InferenceNote> notes;
};

/// The groups of one table must come together.
Sketch sketchOf(const Model& base, const std::vector<Group>& groups, const PartRenames& renames, Task& task);

/// Surveys each table that has literal items, and groups a sample that holds items of every kind.
std::vector<Group> surveyAndGroup(const Model& model, std::deque<Survey>& surveys, Task& task);

} // namespace keyloom::infer
