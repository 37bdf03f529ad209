#pragma once

#include "core/layers/context.h"
#include "core/support/task.h"

namespace keyloom::layers {

/// The type of a record to put.
TypeRef inputTypeOf(const EntityFacts& facts);
/// The named attributes as arguments, whether or not the entity declares them.
std::vector<Member> membersFor(const EntityFacts& facts, const Names& names);

/// Adds a method for each write that can be done right, and for each transaction of such writes.
void describeWrites(Context& context, Task& task);

} // namespace keyloom::layers
