#pragma once

#include "core/query/query_engine.h"
#include "core/support/files.h"

namespace keyloom {

/// Answers `{"operation": "Query", "request": {…}}` with DynamoDB's response, or with
/// `{"error": "ValidationException", "message": "…"}`, as JSON on one line.
void answerCall(const QueryEngine& engine, std::string_view call, ByteBuffer& out);

/// A line of answer for each line of `calls` that is not blank, in order, worked out on all cores.
void answerCalls(const QueryEngine& engine, std::string_view calls, const Sink& sink,
                 Task& task = Task::unwatched());

} // namespace keyloom
