#pragma once

#include "core/formats/records/reading.h"
#include "core/support/task.h"

// Records from JSON Lines, JSON and CSV. `attributes` are a chart entry's: they name and type CSV's columns.
// A source that can't be read at all throws an Error that names it; a fault in one row is a BadRow.
namespace keyloom {

class CsvRecords;
class TextInput;
struct Chunk;

/// Streams a source of any size through all cores.
class RecordReader {
public:
    /// Reads enough to know the layout.
    RecordReader(const RecordSource& source, const std::vector<Attribute>& attributes,
                 const ReadOptions& options = {}, Task& task = Task::unwatched());
    ~RecordReader();

    /// JSON has no columns here, and no mapping: previewRecords and readRecords give it both.
    const RecordLayout& layout() const { return m_layout; }

    /// Calls `prepare` for several batches at once, then `deliver` for one at a time, in the input's order.
    /// Stops early if `deliver` returns false. A reader reads once.
    void read(const std::function<void(RecordBatch&)>& prepare,
              const std::function<bool(RecordBatch&)>& deliver);

private:
    void openCsv(const RecordSource& source, const std::vector<Attribute>& attributes,
                 const ReadOptions& options);
    void parse(const Chunk& chunk, RecordBlockBuilder& builder, RecordBatch& batch) const;

    std::string m_name;
    Mends m_mends;
    Task& m_task;
    std::unique_ptr<TextInput> m_input;
    RecordLayout m_layout;
    std::unique_ptr<CsvRecords> m_csv;
};

struct ReadRecords {
    RecordLayout layout;
    RecordSet records;
    /// Of each record.
    std::vector<RowPlace> places;
    std::vector<BadRow> badRows;
};

/// The start of a source: its columns, the proposed mapping, at most `rows` records and the bad rows among
/// them.
ReadRecords previewRecords(const RecordSource& source, const std::vector<Attribute>& attributes,
                           const ReadOptions& options = {}, std::size_t rows = 100,
                           Task& task = Task::unwatched());
ReadRecords readRecords(const RecordSource& source, const std::vector<Attribute>& attributes,
                        const ReadOptions& options = {}, Task& task = Task::unwatched());

} // namespace keyloom
