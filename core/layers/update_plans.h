#pragma once

#include "core/layers/context.h"

// What must change with a record: its own keys and computed attributes, and its markers, counts and copies.
namespace keyloom::layers {

struct Update {
    std::size_t entry = 0;
    /// Attributes whose values from before the update the caller supplies.
    Names known;
    Names sets;
    Names adds;
    /// How many other updates led to it.
    int depth = 0;
};

struct UpdatePlan {
    /// The fields of the runtime's UpdatePlan.
    Expr spec;
    /// What it needs that no item gives back, so that the caller must supply it too.
    Names unreadable;
    /// What it does besides, in sentences.
    Names notes;
};

/// Throws an Error if it can't be done right.
UpdatePlan planUpdate(Context& context, const Update& update);

/// What goes with each put and delete of an entity.
struct Upkeep {
    /// Fields of the runtime's EntitySpec.
    Expr spec = Expr::spec();
    Names unreadable;
    /// What a put or a delete does besides, in sentences.
    Names notes;
};

/// Warns of what it can't keep up.
Upkeep upkeepOf(Context& context, std::size_t entry);

} // namespace keyloom::layers
