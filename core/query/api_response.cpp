#include "core/query/api_response.h"

#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/query/api_request.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <utility>

namespace keyloom {
namespace {

ReadOperation operationNamed(ValueView name) {
    for (const ReadOperation operation : {ReadOperation::GetItem, ReadOperation::Query, ReadOperation::Scan})
        if (name == ValueView::string(operationName(operation)))
            return operation;
    throw Rejection(R"(The "operation" must be GetItem, Query or Scan.)");
}

void appendTypedField(ByteBuffer& out, std::string_view name, ValueView value, bool& first) {
    if (!std::exchange(first, false))
        out += ',';
    appendJsonString(out, name);
    out += ':';
    appendTypedJson(out, value);
}

void appendItem(ByteBuffer& out, const QueryEngine& engine, const ReadRequest& request, ItemId id) {
    const TableItems& items = engine.store().tables()[request.table];
    bool first = true;
    out += '{';
    if (request.projection.empty() &&
        items.layout->indexes[request.index].projection.kind == Projection::Kind::All) {
        items.item(id).forEach(
            [&](std::string_view name, ValueView value) { appendTypedField(out, name, value, first); });
    } else {
        const Value item = engine.itemFor(request, id);
        for (const Field& field : item.fields())
            appendTypedField(out, field.name, field.value, first);
    }
    out += '}';
}

void appendItems(ByteBuffer& out, const QueryEngine& engine, const ReadRequest& request,
                 std::span<const ReadRow> rows) {
    const TableItems& items = engine.store().tables()[request.table];
    out += '[';
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i % prefetchedRows == 0) {
            for (const ReadRow& row : rows.subspan(i, std::min(prefetchedRows, rows.size() - i))) {
                prefetchKeys(items, row.id);
                prefetchAttributes(items, row.id);
            }
        }
        if (i > 0)
            out += ',';
        appendItem(out, engine, request, rows[i].id);
    }
    out += ']';
}

Value consumedCapacity(const TableLayout& table, const IndexLayout& index, const ReadResult& page,
                       ValueView detail) {
    if (detail.type() <= Type::Null || detail.bytes() == "NONE")
        return {};
    if (detail.bytes() != "TOTAL" && detail.bytes() != "INDEXES")
        throw Rejection("ReturnConsumedCapacity must be INDEXES, TOTAL or NONE.");
    const auto units = [](double count) { return Value::map({{"CapacityUnits", Value::real(count)}}); };
    Value capacity = units(page.readUnits).add("TableName", ValueView::string(table.name));
    if (detail.bytes() == "TOTAL")
        return capacity;
    capacity.add("Table", units(index.isTable() ? page.readUnits : page.fetchUnits));
    if (!index.isTable())
        capacity.add(index.local ? "LocalSecondaryIndexes" : "GlobalSecondaryIndexes",
                     Value::map({{index.name, units(page.readUnits - page.fetchUnits)}}));
    return capacity;
}

/// Writes nothing until the request has been accepted.
void respond(const QueryEngine& engine, ValueView call, ByteBuffer& out) {
    const ReadRequest request =
        requestFromApi(engine.chart(), operationNamed(call["operation"]), call["request"]);
    const ReadResult page = engine.read(request);
    const TableLayout& table = engine.chart().tables[request.table];
    const Value capacity = consumedCapacity(table, table.indexes[request.index], page,
                                            call["request"]["ReturnConsumedCapacity"]);

    out += '{';
    const std::size_t start = out.size();
    const auto startField = [&](std::string_view name) {
        out += out.size() == start ? "\"" : ",\"";
        out += name;
        out += "\":";
    };
    if (request.operation != ReadOperation::GetItem) {
        if (request.select != ReadRequest::Select::Count) {
            startField("Items");
            appendItems(out, engine, request, page.returned);
        }
        startField("Count");
        out += std::to_string(page.returned.size());
        startField("ScannedCount");
        out += std::to_string(page.scannedCount());
    } else if (!page.returned.empty()) {
        startField("Item");
        appendItem(out, engine, request, page.returned[0].id);
    }
    if (page.lastEvaluated) {
        startField("LastEvaluatedKey");
        appendJson(out, toTypedItem(engine.entryKey(request, *page.lastEvaluated)));
    }
    if (capacity) {
        startField("ConsumedCapacity");
        appendJson(out, capacity);
    }
    out += '}';
}

void appendError(ByteBuffer& out, std::string_view type, const Error& error) {
    appendJson(
        out, Value::map({{"error", ValueView::string(type)}, {"message", ValueView::string(error.what())}}));
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

} // namespace

void answerCall(const QueryEngine& engine, std::string_view call, ByteBuffer& out) {
    try {
        respond(engine, parseJson(call), out);
    } catch (const TableNotFound& error) {
        appendError(out, "ResourceNotFoundException", error);
    } catch (const Error& error) {
        appendError(out, "ValidationException", error);
    }
}

void answerCalls(const QueryEngine& engine, std::string_view calls, const Sink& sink, Task& task) {
    // An answer may be a megabyte, so only a few hundred are held at once.
    constexpr std::size_t callsInRun = 8;
    std::vector<ByteBuffer> answers(64);
    std::vector<std::string_view> lines;
    for (std::string_view rest = calls; !rest.empty(); lines.clear()) {
        task.report(calls.size() - rest.size(), calls.size());
        while (!rest.empty() && lines.size() < answers.size() * callsInRun)
            if (const std::string_view line = trimmed(takeLine(rest)); !line.empty())
                lines.push_back(line);
        parallelFor(answers.size(), [&](std::size_t run) {
            answers[run].truncate(0);
            for (std::size_t i = run * callsInRun; i < std::min(lines.size(), (run + 1) * callsInRun); ++i) {
                answerCall(engine, lines[i], answers[run]);
                answers[run] += '\n';
            }
        });
        for (const ByteBuffer& answer : answers)
            sink(answer.view());
    }
}

} // namespace keyloom
