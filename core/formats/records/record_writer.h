#pragma once

#include "core/formats/records/reading.h"
#include "core/support/files.h"
#include "core/support/task.h"

namespace keyloom {

/// By the path's extension; JSON Lines unless it is .csv or .json.
RecordFormat recordFormatOfPath(const std::string& path);

/// CSV has a column for each field in use, `attributes` first, and a byte order mark, without which
/// spreadsheets misread UTF-8. It writes an absent value, a null and an empty string alike.
void writeRecords(const RecordSet& records, const std::vector<Attribute>& attributes, RecordFormat format,
                  const Sink& sink, Task& task = Task::unwatched());
/// Replaces the file atomically, in the format that its extension names.
void exportRecords(const RecordSet& records, const std::vector<Attribute>& attributes,
                   const std::string& path, Task& task = Task::unwatched());

} // namespace keyloom
