#pragma once

#include "core/layers/code.h"
#include "core/support/task.h"

namespace keyloom::layers {

constexpr const char* classDoc =
    "The model's access patterns, then a get, a put and a delete for each entity. The "
    "tables have the model's names, unless others are given.";
constexpr const char* supportTitle = "Support: checks, keys and requests";

/// `warnings` are those that only one language has. It throws nothing but Cancelled.
Layer describeLayer(const Model& model, Task& task, Names warnings = {});

} // namespace keyloom::layers
