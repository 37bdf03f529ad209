#pragma once

#include "core/strategies/strategies.h"

namespace keyloom {

struct PreviewLine {
    enum class Kind { Added, Changed, Removed, Warning };
    Kind kind = Kind::Added;
    /// "Entity Ticket", "Ticket · SK".
    std::string part;
    std::string detail;
    /// The detail that a change replaces.
    std::string earlier;
};

struct PreviewSection {
    std::string title;
    std::vector<PreviewLine> lines;
};

/// What applying it would do, without the sections that are empty. Throws as tryStrategy does. A model with
/// very many samples is tried without them, so applying may still be refused.
std::vector<PreviewSection> previewStrategy(const Strategy& strategy, Model model, const Answers& answers,
                                            Task& task = Task::unwatched());

} // namespace keyloom
