#pragma once

#include "core/model/model_json.h"
#include "core/support/task.h"

// Items from Scan or Query output, batch requests and exports to S3, and the tables that they go in.
namespace keyloom {

struct DumpedTable {
    /// Empty unless the dump tells.
    std::string name;
    /// In DynamoDB JSON.
    RecordSet items;
    /// The attributes of a key that the dump spells out, in no telling order. They may include an index's.
    std::vector<std::string> keyNames;
    /// From a schema.json beside the data, which leaves nothing to guess.
    std::optional<Table> definition;
};

struct ItemDump {
    std::vector<DumpedTable> tables;
    std::vector<std::string> warnings;
};

/// From a file, an export's manifest or a folder. Throws an Error that names the file and the line.
ItemDump readItemDump(const std::string& path, Task& task = Task::unwatched());

/// A table for each in the dump, with keys and indexes guessed from the items. `name` is for one that has
/// none.
LoadedModel modelOfDump(const ItemDump& dump, const std::string& name, Task& task = Task::unwatched());

struct AddedItems {
    /// "12 items to Orders", for each table.
    std::vector<std::string> counts;
    std::vector<std::string> warnings;
};

/// The table that the user named, or had selected, which only settles a tie.
struct TableChoice {
    std::string name;
    bool isBinding = true;
};

/// Adds literal items to the chosen table, or the one that the dump names, or else the one whose keys they
/// have. Throws an Error if they fit none.
AddedItems addDumpedItems(Model& model, const ItemDump& dump, const TableChoice& choice = {},
                          Task& task = Task::unwatched());

} // namespace keyloom
