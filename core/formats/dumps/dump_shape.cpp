#include "core/formats/dumps/dump_shape.h"

#include "core/dynamo/json.h"
#include "core/dynamo/lenient_json.h"
#include "core/formats/records/chunk_cutter.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <array>

namespace keyloom {
namespace {

constexpr auto npos = std::string_view::npos;
/// Enough to tell a file by, and enough to get past the longest attribute.
constexpr std::size_t tellingBytes = 16 << 10;
constexpr std::size_t headBytes = 1 << 20;

/// The text up to a comma near its start, with every open bracket closed.
std::string closedStart(std::string_view text) {
    std::string closers;
    std::string closersAtCut;
    std::size_t cut = 0;
    for (std::size_t at = 0; at < text.size() && cut < tellingBytes && std::ssize(closers) <= deepestJson;) {
        const char byte = text[at];
        if (byte == '{' || byte == '[') {
            closers.insert(0, 1, byte == '{' ? '}' : ']');
        } else if (byte == '}' || byte == ']') {
            closers.erase(0, 1);
        } else if (byte == ',') {
            cut = at;
            closersAtCut = closers;
        }
        at = byte == '"' ? endOfValue(text, at) : at + 1;
    }
    return std::string(text.substr(0, cut)) + closersAtCut;
}

bool isListOfWrites(const Field& field) {
    return asWrapper(fieldsOf(field.value.element(0))).has_value();
}

} // namespace

JsonStart startOfJson(TextInput& input) {
    const std::string_view head = trimmed(input.peek(headBytes).substr(0, headBytes));
    if (head.starts_with("$ion_1_0"))
        throw Error("this export is in Amazon Ion. Export the table again, in the format DynamoDB JSON.");
    if (!head.starts_with('{') && !head.starts_with('['))
        return {};
    JsonStart start;
    const std::size_t end = endOfValue(head, 0);
    if (end != npos) {
        const std::size_t next = head.find_first_not_of(" \t\r\n", end);
        start.isRepeated = next != npos && head[next] == '{';
        start.isOnOneLine =
            start.isRepeated && head[0] == '{' && head.find('\n') >= end && head.find('\n') < next;
    }
    try {
        const std::string_view first = head.substr(0, end);
        std::vector<std::string> repeats;
        start.value =
            parseLenientJson(end <= tellingBytes ? std::string(first) : closedStart(first), repeats);
    } catch (const Error&) {
        // Whoever reads the whole text says where it is wrong.
        return {};
    }
    return start;
}

std::vector<Field> fieldsOf(ValueView map) {
    std::vector<Field> fields;
    for (const Field& field : map.fields())
        fields.push_back(field);
    return fields;
}

bool isPageField(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>(
        {"Count", "ScannedCount", "LastEvaluatedKey", "NextToken", "ConsumedCapacity", "ResponseMetadata",
         "$metadata", "TableName", "ReturnConsumedCapacity", "ReturnItemCollectionMetrics"});
    return contains(names, name);
}

Field taggedValue(ValueView json) {
    const auto fields = json.fields();
    auto next = fields.begin();
    if (next == fields.end())
        return {};
    const Field first = *next;
    return ++next == fields.end() && typeOfTag(first.name) != Type::Absent ? first : Field();
}

bool isTyped(std::span<const Field> item) {
    const auto isTagged = [](const Field& field) { return !taggedValue(field.value).name.empty(); };
    return std::ranges::count_if(item, isTagged) * 2 > std::ssize(item);
}

std::optional<Wrapper> asWrapper(std::span<const Field> record) {
    constexpr auto writes = std::to_array<std::string_view>(
        {"PutRequest", "DeleteRequest", "Put", "Delete", "Update", "ConditionCheck"});
    constexpr auto besides = std::to_array<std::string_view>({"Metadata", "OldImage", "ConditionExpression",
                                                              "UpdateExpression", "ExpressionAttributeNames",
                                                              "ExpressionAttributeValues", "ReturnValues"});
    if (record.size() == 1 && contains(writes, record[0].name))
        return asWrapper(fieldsOf(record[0].value));
    Wrapper wrapper;
    for (const Field& field : record) {
        if (field.name == "Item" || field.name == "NewImage")
            wrapper.item = field.value;
        else if (field.name == "Key" || field.name == "Keys")
            wrapper.key = field.value;
        else if (field.name == "TableName" && field.value.is(Type::String))
            wrapper.table = field.value.bytes();
        else if (!isPageField(field.name) && !contains(besides, field.name))
            return std::nullopt;
    }
    // An item may itself have an attribute of such a name, as in {"Key": {"S": "a"}}.
    const ValueView inner = wrapper.item ? wrapper.item : wrapper.key;
    const Field tagged = taggedValue(inner);
    if (!inner.is(Type::Map) || (!tagged.name.empty() && !tagged.value.is(Type::Map)))
        return std::nullopt;
    return wrapper;
}

ValueView firstRecordOf(ValueView start) {
    return start.is(Type::List) ? start.element(0) : start;
}

DumpShape dumpShapeOf(ValueView start) {
    const ValueView first = firstRecordOf(start);
    if (!first.is(Type::Map))
        return DumpShape::None;
    if (first["dataFileS3Key"] || first["manifestFilesS3Key"])
        return DumpShape::Manifest;
    const std::vector<Field> fields = fieldsOf(first);
    const auto isOfPage = [](const Field& field) { return field.name == "Items" || isPageField(field.name); };
    if (first["Items"].is(Type::List) &&
        (std::ranges::all_of(fields, isOfPage) || isTyped(fieldsOf(first["Items"].element(0)))))
        return DumpShape::Pages;
    if (asWrapper(fields) || isTyped(fields))
        return DumpShape::Items;
    if (std::ranges::any_of(first["RequestItems"] ? fieldsOf(first["RequestItems"]) : fields, isListOfWrites))
        return DumpShape::Batches;
    return DumpShape::Objects;
}

} // namespace keyloom
