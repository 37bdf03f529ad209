#pragma once

#include "core/design/search.h"

namespace keyloom::design {

/// The brief's model with the chosen keys pinned in it. Nothing of it is proved yet.
struct Draft {
    struct Placement {
        Place place;
        /// A position in the indexes of the drafted table.
        std::size_t index = 0;
        Collection collection;
    };

    Model model;
    std::vector<Placement> placements;
    std::vector<DesignReason> reasons;
};

/// Lists the reason, and adds it to the description of the part of the draft's model that it is about.
void addReason(Draft& draft, Annotated& part, const std::string& subject, const std::string& text);

/// Adds one table's keys and indexes, unless they would serve no read that is not served already.
void addToDraft(Draft& draft, Catalogue& catalogue, std::vector<Filling> fillings);

} // namespace keyloom::design
