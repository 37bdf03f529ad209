#pragma once

#include "core/infer/infer.h"

namespace keyloom::cli {

/// Infers entities from the model's literal items, and says on standard error what came of it.
Model inferAndReport(const Model& model, const std::string& source);

} // namespace keyloom::cli
