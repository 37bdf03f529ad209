#pragma once

#include "core/dynamo/value.h"
#include "core/model/problem.h"

#include <functional>

namespace keyloom {

/// Says what long work is doing now, as a sentence without its full stop.
using Narrator = std::function<void(const std::string&)>;

/// One line of what deploy or verify has to say.
struct Remark {
    enum class Level { Fine, Note, Unknown, Warning, Error };
    Level level = Level::Fine;
    /// A fixed name for its kind, such as "missing-index".
    std::string rule;
    /// The part of the model that it leads to.
    Subject subject;
    /// Whole sentences.
    std::string message;
    /// What to do about it, or more that is worth knowing.
    std::string advice;
    /// A line for each of the first few items that show it.
    std::vector<std::string> examples;
};

/// "ok", "note", "unknown", "warning" or "error".
std::string_view nameOf(Remark::Level level);
std::size_t countOf(const std::vector<Remark>& remarks, Remark::Level level);
Value toJsonList(const std::vector<Remark>& remarks);

} // namespace keyloom
