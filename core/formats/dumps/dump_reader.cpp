#include "core/formats/dumps/dump_reader.h"

#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/records/chunk_workers.h"
#include "core/formats/records/json_records.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr std::size_t largestDump = std::size_t{8} << 30U;
/// DynamoDB's quota for an account.
constexpr std::size_t mostTables = 2500;

void refuseBeyondLimit(std::size_t bytes) {
    if (bytes > largestDump)
        throw Error("this is more than the limit of 8 GB of items. Import a part, such as one data file.");
}

template <class Tables>
auto& tableNamed(Tables& tables, std::string_view name) {
    if (auto* found = findNamed(tables, name))
        return *found;
    if (tables.size() == mostTables)
        throw Error("these items are for more than the limit of 2,500 tables. Split the file.");
    tables.emplace_back().name = name;
    return tables.back();
}

std::vector<std::string> namesIn(ValueView map) {
    return namesOf(fieldsOf(map));
}

/// Looks no deeper than the tag and its body, which is where files that were written by hand go wrong.
bool isWellFormed(ValueView json) {
    const Field tagged = taggedValue(json);
    const Type type = typeOfTag(tagged.name);
    if (type == Type::Number)
        return tagged.value.is(Type::String) &&
               (isPlainInteger(tagged.value.bytes()) || Number::parse(tagged.value.bytes()));
    const Type body = isSet(type)            ? Type::List
                      : type == Type::Binary ? Type::String
                      : type == Type::Null   ? Type::Bool
                                             : type;
    return type != Type::Absent && tagged.value.is(body);
}

/// Takes the items out of one chunk's records.
class Unwrapper {
public:
    void add(const RecordBlock& block, std::size_t row, const Chunk::Piece& piece) {
        m_fields.clear();
        block[row].forEachField(
            [&](std::uint32_t nameId, ValueView value) { m_fields.push_back({block.names[nameId], value}); });
        const std::optional<Wrapper> wrapper = asWrapper(m_fields);
        Part& part = tableNamed(m_parts, wrapper && !wrapper->table.empty() ? wrapper->table : piece.list);
        if (wrapper) {
            if (part.keyNames.empty())
                part.keyNames = namesIn(wrapper->key);
            if (!wrapper->item) {
                ++m_oddities.otherWrites;
                return;
            }
            m_fields.clear();
            for (const Field& field : wrapper->item.fields())
                m_fields.push_back(field);
        }
        addFields(part.open, piece.place);
        if (part.open.isFull())
            part.blocks.push_back(part.open.finish());
    }

    std::vector<DumpedTable> finish() {
        std::vector<DumpedTable> tables;
        for (Part& part : m_parts) {
            part.blocks.push_back(part.open.finish());
            tables.push_back({part.name, RecordSet(part.blocks), part.keyNames});
        }
        return tables;
    }

    const DumpReader::Oddities& oddities() const { return m_oddities; }

private:
    struct Part {
        std::string name;
        RecordBlockBuilder open;
        std::vector<RecordBlockPtr> blocks;
        std::vector<std::string> keyNames;
    };

    void addFields(RecordBlockBuilder& builder, RowPlace place) {
        const auto isLoose = [](const Field& field) { return !isWellFormed(field.value); };
        const auto loose = std::ranges::find_if(m_fields, isLoose);
        const bool isPlain = loose != m_fields.end() && !isTyped(m_fields);
        if (loose != m_fields.end() && !isPlain) {
            if (m_oddities.looseValues == 0)
                m_oddities.firstLooseValue =
                    fmt::format("{}, {}: {}", place.text(), loose->name, excerpt(loose->value));
            m_oddities.looseValues += static_cast<std::size_t>(std::ranges::count_if(m_fields, isLoose));
        }
        for (const Field& field : m_fields) {
            if (isPlain)
                builder.add(field.name, toTypedJson(field.value));
            else
                builder.add(field.name, field.value);
        }
        builder.endRecord();
    }

    std::vector<Field> m_fields;
    std::vector<Part> m_parts;
    DumpReader::Oddities m_oddities;
};

Unwrapper unwrap(ChunkWorker& worker) {
    parseJsonRecords(worker.chunk, {}, worker.builder, worker.batch);
    worker.batch.blocks.push_back(worker.builder.finish());
    if (!worker.batch.badRows.empty())
        throw Error(worker.batch.badRows[0].text());
    Unwrapper items;
    auto piece = worker.chunk.pieces.begin();
    for (const RecordBlockPtr& block : worker.batch.blocks)
        for (std::size_t row = 0; row < block->size(); ++row)
            items.add(*block, row, *piece++);
    return items;
}

} // namespace

DumpReader::DumpReader(std::size_t bytes, Task& task) : m_task(task), m_bytes(bytes) {
    refuseBeyondLimit(bytes);
}

void DumpReader::gather(const DumpedTable& part) {
    Gathered& table = tableNamed(m_tables, part.name);
    table.blocks.insert(table.blocks.end(), part.items.blocks().begin(), part.items.blocks().end());
    if (table.keyNames.empty())
        table.keyNames = part.keyNames;
}

void DumpReader::read(TextInput& input, const JsonStart& start) {
    const DumpShape shape = dumpShapeOf(start.value);
    PageCutter pages(shape);
    ChunkCutter cutter =
        shape == DumpShape::Pages || shape == DumpShape::Batches
            ? ChunkCutter(input, std::bind_front(&PageCutter::cut, &pages))
            : ChunkCutter(input, start.isOnOneLine ? RecordFormat::JsonLines : RecordFormat::Json);
    workOnChunks(
        [&](Chunk& chunk) {
            m_task.report(m_bytes == 0 ? 0 : m_bytesDone + input.position(),
                          std::max<std::size_t>(m_bytes, 1));
            const bool hasChunk = cutter.next(chunk);
            refuseBeyondLimit(m_textDone += chunk.size);
            return hasChunk;
        },
        [&](ChunkWorker& worker) -> ChunkStep {
            Unwrapper items = unwrap(worker);
            return [this, parts = items.finish(), oddities = items.oddities()] {
                for (const DumpedTable& part : parts)
                    gather(part);
                if (m_oddities.looseValues == 0)
                    m_oddities.firstLooseValue = oddities.firstLooseValue;
                m_oddities.looseValues += oddities.looseValues;
                m_oddities.otherWrites += oddities.otherWrites;
                return true;
            };
        });
    m_bytesDone += input.position();
    if (shape == DumpShape::Pages)
        gather({.keyNames = namesIn(pages.notes().lastKey)});
    m_notes.continues = pages.notes().continues;
    m_notes.unknownFields.insert(pages.notes().unknownFields.begin(), pages.notes().unknownFields.end());
    if (m_notes.table.empty())
        m_notes.table = pages.notes().table;
}

ItemDump DumpReader::finish() {
    ItemDump dump;
    for (const Gathered& table : m_tables)
        dump.tables.push_back(
            {table.name.empty() ? m_notes.table : table.name, RecordSet(table.blocks), table.keyNames});
    if (dump.tables.empty())
        dump.tables.emplace_back();
    if (m_notes.continues)
        dump.warnings.emplace_back(
            "The last page says that more items follow, so this is part of the table.");
    if (m_oddities.otherWrites > 0)
        dump.warnings.push_back(fmt::format(
            "Left out: {}.", counted(m_oddities.otherWrites, "deletion or update", "deletions or updates")));
    if (!m_notes.unknownFields.empty())
        dump.warnings.push_back(fmt::format(
            "Left out, beside the items: {}.",
            shortened(listInWords({m_notes.unknownFields.begin(), m_notes.unknownFields.end()}), 200)));
    if (m_oddities.looseValues > 0)
        dump.warnings.push_back(
            fmt::format("Kept as written, though not valid DynamoDB JSON: {}. The first is at {}.",
                        counted(m_oddities.looseValues, "value"), m_oddities.firstLooseValue));
    return dump;
}

} // namespace keyloom
