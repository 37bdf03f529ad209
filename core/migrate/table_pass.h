#pragma once

#include "core/migrate/checkpoint.h"
#include "core/migrate/item_work.h"

namespace keyloom::migrate {

struct TablePass {
    std::string table;
    std::size_t itemsPerPage = 0;
    /// How many items may be unfinished.
    std::size_t itemsAtOnce = 0;
    /// The item lives until it is finished.
    std::function<void(ValueView, Finished)> work;
    /// Called each time that `progress` has moved on by a page.
    std::function<void()> advanced;
};

/// Scans the segments of `progress` to their ends, and works on every item. A segment moves on only when
/// all the items of its page are finished, so `progress` is a safe place to go on from whenever this stops.
void runPass(PacedClient& client, const TablePass& pass, PassProgress& progress);

} // namespace keyloom::migrate
