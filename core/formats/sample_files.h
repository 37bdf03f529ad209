#pragma once

#include "core/model/model.h"
#include "core/support/task.h"

// JSON Lines files that each hold one entity's samples.
namespace keyloom {

/// "Ticket.jsonl". Whatever is unsafe in a file's name on any system is percent-encoded.
std::string sampleFileName(const std::string& entity);

/// Throws an Error at the first bad line: a model that went on without it would lose it when saved.
RecordSet readSampleFile(const std::string& path, Task& task);
/// Whether the file can be read, and holds exactly these records.
bool sampleFileHolds(const std::string& path, const RecordSet& records, Task& task);

/// Writes `folder`/ENTITY.jsonl for every entity, and makes the folder if need be.
void writeDataFolder(const Model& model, const std::string& folder, Task& task = Task::unwatched());

} // namespace keyloom
