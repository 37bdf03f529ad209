#include "core/formats/records/record_writer.h"

#include "core/dynamo/json.h"
#include "core/formats/delimited.h"
#include "core/keys/attribute_values.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom {
namespace {

/// Formats a few blocks at once on all cores, and writes them in order.
void writeBlocks(const RecordSet& records, const Sink& sink, Task& task,
                 const std::function<void(const RecordBlock&, bool isLast, ByteBuffer&)>& format) {
    const std::vector<RecordBlockPtr>& blocks = records.blocks();
    std::vector<ByteBuffer> texts(8);
    for (std::size_t first = 0; first < blocks.size(); first += texts.size()) {
        task.report(first, blocks.size());
        const std::size_t count = std::min(texts.size(), blocks.size() - first);
        parallelFor(count, [&](std::size_t each) {
            texts[each].truncate(0);
            format(*blocks[first + each], first + each + 1 == blocks.size(), texts[each]);
        });
        for (std::size_t each = 0; each < count; ++each)
            sink(texts[each].view());
    }
}

void appendJsonRecords(const RecordBlock& block, std::string_view ending, ByteBuffer& out) {
    std::vector<std::string> labels;
    labels.reserve(block.names.size());
    for (const std::string& name : block.names)
        labels.push_back(toJson(ValueView::string(name)) + ':');
    for (std::size_t row = 0; row < block.size(); ++row) {
        char before = '{';
        block[row].forEachField([&](std::uint32_t nameId, ValueView value) {
            out += before;
            out += labels[nameId];
            appendJson(out, value);
            before = ',';
        });
        out += before == '{' ? "{}" : "}";
        out += ending;
    }
}

std::string cellOf(const Attribute& attribute, ValueView value) {
    // Where any type may stand, the string "12" must not come back as a number.
    if (attribute.type == AttributeType::Any && valueFromText(attribute, toDisplayText(value)) != value)
        return toJson(value);
    return value.is(Type::Null) ? "" : toDisplayText(value);
}

void writeCsv(const RecordSet& records, const std::vector<Attribute>& attributes, const Sink& sink,
              Task& task) {
    const std::vector<std::string> used = records.names();
    std::vector<Attribute> columns;
    std::ranges::copy_if(attributes, std::back_inserter(columns), [&](const Attribute& each) {
        return records.empty() ? each.computed.empty() : contains(used, each.name);
    });
    for (const std::string& name : used)
        if (!findNamed(attributes, name))
            columns.push_back({.name = name});
    sink("\xEF\xBB\xBF" + toDelimited({namesOf(columns)}, ','));
    writeBlocks(records, sink, task, [&](const RecordBlock& block, bool /*isLast*/, ByteBuffer& out) {
        std::vector<std::size_t> positions;
        positions.reserve(block.names.size());
        for (const std::string& name : block.names)
            positions.push_back(positionOf(columns, name).value());
        std::vector<std::string> cells(columns.size());
        std::string text;
        for (std::size_t row = 0; row < block.size(); ++row) {
            std::ranges::for_each(cells, &std::string::clear);
            block[row].forEachField([&](std::uint32_t nameId, ValueView value) {
                cells[positions[nameId]] = cellOf(columns[positions[nameId]], value);
            });
            appendDelimitedRow(text, cells, ',');
        }
        out += text;
    });
}

} // namespace

RecordFormat recordFormatOfPath(const std::string& path) {
    if (toLower(path).ends_with(".csv"))
        return RecordFormat::Csv;
    return toLower(path).ends_with(".json") ? RecordFormat::Json : RecordFormat::JsonLines;
}

void writeRecords(const RecordSet& records, const std::vector<Attribute>& attributes, RecordFormat format,
                  const Sink& sink, Task& task) {
    if (format == RecordFormat::Csv) {
        writeCsv(records, attributes, sink, task);
        return;
    }
    const bool isArray = format == RecordFormat::Json;
    sink(isArray ? "[\n" : "");
    writeBlocks(records, sink, task, [&](const RecordBlock& block, bool isLast, ByteBuffer& out) {
        appendJsonRecords(block, isArray ? ",\n" : "\n", out);
        if (isArray && isLast) {
            out.truncate(out.size() - 2);
            out += '\n';
        }
    });
    sink(isArray ? "]\n" : "");
}

void exportRecords(const RecordSet& records, const std::vector<Attribute>& attributes,
                   const std::string& path, Task& task) {
    writeFile(path, [&](const Sink& sink) {
        writeRecords(records, attributes, recordFormatOfPath(path), sink, task);
    });
}

} // namespace keyloom
