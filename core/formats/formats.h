#pragma once

#include "core/model/model.h"
#include "core/support/task.h"

// Every format that Keyloom opens, behind one interface.
namespace keyloom {

struct OpenedFile {
    Model model;
    /// What the user should know, such as what could not be carried over.
    std::vector<std::string> warnings;
    /// The format's title, such as "NoSQL Workbench".
    std::string format;
    /// Whether it is a Keyloom model, so that saving may replace it.
    bool native = false;
};

/// Recognises the format by content; a folder is a dump of items. Throws an Error that names the file, the
/// place, the cause and the mend.
OpenedFile openFile(const std::string& path, Task& task = Task::unwatched());

enum class FileKind {
    Design,
    Items,      ///< A table's, in DynamoDB JSON.
    PlainItems, ///< A table's by their keys' names, but they might be an entity's records.
    Records
};
/// By a look at its start. What is none of the others counts as a design, for openFile to judge.
FileKind kindOfFile(const std::string& path);

} // namespace keyloom
