#pragma once

#include "core/layers/context.h"

namespace keyloom::layers {

Section describeTables(Context& context);

/// Its types, rules and key builders. It also adds its get, put and delete to the layer's methods. The reads
/// must have been described.
Section describeEntity(Context& context, std::size_t entry);

} // namespace keyloom::layers
