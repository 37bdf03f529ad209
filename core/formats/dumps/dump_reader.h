#pragma once

#include "core/formats/dumps/dump_shape.h"
#include "core/formats/dumps/item_dump.h"
#include "core/formats/dumps/page_cutter.h"

namespace keyloom {

/// Gathers the items of one or more files.
class DumpReader {
public:
    /// `bytes` is the size of all the files, or 0 if that is unknown. Throws an Error if it is too much.
    DumpReader(std::size_t bytes, Task& task);

    /// Throws an Error with the line.
    void read(TextInput& input, const JsonStart& start);
    ItemDump finish();

    /// What a stretch of the input holds besides good items.
    struct Oddities {
        std::size_t otherWrites = 0;
        std::size_t looseValues = 0;
        std::string firstLooseValue;
    };

private:
    void gather(const DumpedTable& part);

    Task& m_task;
    std::size_t m_bytes;
    std::size_t m_bytesDone = 0;
    std::size_t m_textDone = 0;
    struct Gathered {
        std::string name;
        std::vector<RecordBlockPtr> blocks;
        std::vector<std::string> keyNames;
    };
    std::vector<Gathered> m_tables;
    Oddities m_oddities;
    PageCutter::Notes m_notes;
};

/// From an input that is open already, as a pipe can't be opened twice.
ItemDump readItemDump(const std::string& path, TextInput& input, const JsonStart& start, Task& task);

} // namespace keyloom
