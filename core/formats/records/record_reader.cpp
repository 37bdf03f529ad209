#include "core/formats/records/record_reader.h"

#include "core/dynamo/json.h"
#include "core/formats/records/chunk_workers.h"
#include "core/formats/records/csv_records.h"
#include "core/formats/records/json_records.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"

namespace keyloom {
namespace {

constexpr auto npos = std::string_view::npos;
/// How much is searched for a header, and how much for clues to a column's spelling.
constexpr std::size_t headBytes = 64 << 10;
constexpr std::size_t studiedBytes = 256 << 10;
/// A pipe can't be read twice, so more of it is held back for clues.
constexpr std::size_t studiedPipeBytes = 8 << 20;

RecordFormat formatOf(TextInput& input, const std::string& path, const Mends& mends) {
    // The usual case is known at once, so that records from a slow pipe come through as they arrive.
    if (input.peek(2).starts_with("{\""))
        return RecordFormat::JsonLines;
    const std::string_view head = trimmed(input.peek(headBytes).substr(0, headBytes));
    const std::string_view afterFirst = trimmed(head.substr(head.empty() ? 0 : 1));
    const std::string name = toLower(path);
    const bool isNamedJson = name.ends_with(".json") || name.ends_with(".jsonl") || name.ends_with(".ndjson");
    if (head.starts_with('[') && (isNamedJson || afterFirst.find_first_of("{[]") == 0 || afterFirst.empty()))
        return RecordFormat::Json;
    if (head.starts_with('{')) {
        const bool isIndented =
            trimmed(head.substr(0, head.find('\n'))) == "{" && afterFirst.starts_with('"');
        return isIndented ? RecordFormat::Json : RecordFormat::JsonLines;
    }
    if (head.substr(0, head.find('\n')).find('\0') != npos)
        throw Error("this is not UTF-8 text. " + mends.wideEncoding);
    if (head.empty() || head.find("\n{\"") != npos)
        return RecordFormat::JsonLines;
    if (isNamedJson)
        throw Error("records in JSON start with [ or {, but this starts with \"" +
                    shortened(head.substr(0, head.find('\n')), 30) +
                    "\". Remove that, or name the file .csv.");
    return RecordFormat::Csv;
}

/// JSON's columns are the fields of its first records.
std::vector<RecordColumn> columnsOf(const RecordSet& first, const std::vector<std::string>& mapping) {
    std::vector<RecordColumn> columns;
    for (const std::string& name : first.names())
        columns.push_back({name, name, shortened(toDisplayText(first[0][name]))});
    applyMapping(columns, mapping);
    return columns;
}

RecordSet mapped(RecordSet records, const std::vector<RecordColumn>& columns) {
    // By way of names that no UTF-8 text has, as two fields may swap.
    for (const RecordColumn& column : columns)
        if (column.attribute != column.heading)
            records = column.attribute.empty()
                          ? records.withoutField(column.heading)
                          : records.withFieldRenamed(column.heading, '\xff' + column.attribute);
    const std::vector<std::string> names = records.names();
    for (const RecordColumn& column : columns) {
        if (column.attribute == column.heading || column.attribute.empty())
            continue;
        if (std::ranges::find(names, column.attribute) != names.end())
            throw Error("Later records already have a field " + column.attribute + ". Map " + column.heading +
                        " to another.");
        records = records.withFieldRenamed('\xff' + column.attribute, column.attribute);
    }
    return records;
}

ReadRecords readUpTo(std::size_t rows, const RecordSource& source, const std::vector<Attribute>& attributes,
                     const ReadOptions& options, Task& task) {
    RecordReader reader(source, attributes, options, task);
    ReadRecords result{reader.layout()};
    std::vector<RecordBlockPtr> blocks;
    std::size_t count = 0;
    reader.read([](RecordBatch&) {},
                [&](RecordBatch& batch) {
                    blocks.insert(blocks.end(), batch.blocks.begin(), batch.blocks.end());
                    for (BadRow& bad : batch.badRows)
                        if (result.badRows.size() < rows &&
                            (batch.places.size() <= rows - count || bad.place < batch.places[rows - count]))
                            result.badRows.push_back(std::move(bad));
                    result.places.insert(result.places.end(), batch.places.begin(), batch.places.end());
                    count += batch.places.size();
                    return count < rows && result.badRows.size() < rows;
                });
    result.records = RecordSet(blocks);
    if (result.layout.format != RecordFormat::Csv) {
        result.layout.columns = columnsOf(result.records, options.mapping);
        result.records = mapped(result.records, result.layout.columns);
    }
    if (count > rows)
        result.records = result.records.spliced(rows, count - rows, {});
    result.places.resize(result.records.size());
    return result;
}

} // namespace

RecordReader::RecordReader(const RecordSource& source, const std::vector<Attribute>& attributes,
                           const ReadOptions& options, Task& task)
    : m_name(displayName(source.path)), m_mends(options.mends), m_task(task),
      m_input(std::make_unique<TextInput>(source, options.encoding)) {
    at(m_name, [&] {
        m_layout.format = options.format ? *options.format : formatOf(*m_input, source.path, m_mends);
        if (m_layout.format == RecordFormat::Csv)
            openCsv(source, attributes, options);
    });
}

RecordReader::~RecordReader() = default;

void RecordReader::openCsv(const RecordSource& source, const std::vector<Attribute>& attributes,
                           const ReadOptions& options) {
    const auto findLayout = [&](const ReadOptions& wanted) {
        return findCsvLayout(m_input->peek(headBytes).substr(0, headBytes), source.isPasted(), attributes,
                             wanted);
    };
    CsvLayout layout = findLayout(options);
    if (source.isPasted() && layout.shown.separator == '\t') {
        // The clipboard's quoting is looser than a file's.
        const RecordSource strict = RecordSource::pasted(toDelimited(parseClipboardTable(source.text), '\t'));
        m_input = std::make_unique<TextInput>(strict, "");
        ReadOptions tabs = options;
        tabs.separator = '\t';
        layout = findLayout(tabs);
    }
    m_layout = layout.shown;
    for (const RecordColumn& column : m_layout.columns)
        if (const std::string fault = encodingFault(column.heading, m_mends); !fault.empty())
            throw Error(RowPlace{layout.headerLine}.text(), fault);
    m_csv = std::make_unique<CsvRecords>(layout, attributes, options);
    const auto studyStart = [&](std::size_t bytes) {
        const std::string_view text = m_input->peek(bytes).substr(0, bytes);
        return m_csv->study(
            text.size() < bytes ? text : text.substr(0, lengthOfWholeRows(text, m_layout.separator)), 1);
    };
    if (!studyStart(studiedBytes))
        return;
    if (!m_input->isRepeatable()) {
        studyStart(source.isPasted() ? npos : studiedPipeBytes);
        return;
    }
    TextInput again(source, options.encoding);
    ChunkCutter cutter(again, RecordFormat::Csv, m_layout.separator);
    for (Chunk chunk; cutter.next(chunk) && m_csv->study(chunk.text(), chunk.firstLine);)
        m_task.throwIfCancelled();
}

void RecordReader::parse(const Chunk& chunk, RecordBlockBuilder& builder, RecordBatch& batch) const {
    if (m_csv)
        m_csv->parse(chunk, builder, batch);
    else
        parseJsonRecords(chunk, m_mends, builder, batch);
    if (RecordBlockPtr last = builder.finish(); last->size() != 0)
        batch.blocks.push_back(std::move(last));
}

void RecordReader::read(const std::function<void(RecordBatch&)>& prepare,
                        const std::function<bool(RecordBatch&)>& deliver) {
    ChunkCutter cutter(*m_input, m_layout.format, m_layout.separator);
    workOnChunks(
        [&](Chunk& chunk) {
            m_task.report(m_input->size() == 0 ? 0 : m_input->position(),
                          std::max<std::size_t>(m_input->size(), 1));
            return at(m_name, [&] { return cutter.next(chunk); });
        },
        [&](ChunkWorker& worker) -> ChunkStep {
            parse(worker.chunk, worker.builder, worker.batch);
            prepare(worker.batch);
            return [&] { return deliver(worker.batch); };
        });
}

ReadRecords previewRecords(const RecordSource& source, const std::vector<Attribute>& attributes,
                           const ReadOptions& options, std::size_t rows, Task& task) {
    ReadOptions lenient = options;
    lenient.leavesOutRepeats = true;
    return readUpTo(rows, source, attributes, lenient, task);
}

ReadRecords readRecords(const RecordSource& source, const std::vector<Attribute>& attributes,
                        const ReadOptions& options, Task& task) {
    return readUpTo(npos, source, attributes, options, task);
}

} // namespace keyloom
