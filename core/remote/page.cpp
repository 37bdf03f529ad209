#include "core/remote/page.h"

#include "core/support/text.h"

#include <simdjson.h>

namespace keyloom {
namespace {

namespace json = simdjson::dom;

[[noreturn]] void rejectAnswer() {
    throw RemoteError(RemoteError::Kind::Other, "The endpoint's answer is not DynamoDB JSON.");
}

void packScalar(ByteBuffer& out, Type type, std::string_view text) {
    if (type != Type::Binary)
        packed::write(out, {type, text});
    else if (const std::optional<std::string> bytes = fromBase64(text))
        packed::write(out, {type, *bytes});
    else
        rejectAnswer();
}

void packValue(ByteBuffer& out, json::object tagged);

void packMap(ByteBuffer& out, json::object map) {
    const std::size_t start = packed::open(out, Type::Map);
    for (const json::key_value_pair field : map) {
        packed::write(out, ValueView::string(field.key));
        packValue(out, field.value);
    }
    packed::close(out, start);
}

void packValue(ByteBuffer& out, json::object tagged) {
    if (tagged.size() != 1)
        rejectAnswer();
    const json::key_value_pair only = *tagged.begin();
    const Type type = only.key == "S" ? Type::String : typeOfTag(only.key);
    switch (type) {
    case Type::Absent:
        rejectAnswer();
    case Type::Null:
        return packed::write(out, {type, {}});
    case Type::Bool:
        return packed::write(out, ValueView::boolean(only.value));
    case Type::Map:
        return packMap(out, only.value);
    case Type::String:
    case Type::Number:
    case Type::Binary:
        return packScalar(out, type, only.value);
    default:
        break;
    }
    const std::size_t start = packed::open(out, type);
    for (const json::element member : json::array(only.value)) {
        if (type == Type::List)
            packValue(out, member);
        else
            packScalar(out, memberType(type), member);
    }
    packed::close(out, start);
}

Page pageOf(json::object answer) {
    Page page;
    ByteBuffer items;
    for (const json::key_value_pair field : answer) {
        if (field.value.is_null())
            continue;
        if (field.key == "Items") {
            for (const json::element item : json::array(field.value))
                packMap(items, item);
        } else if (field.key == "Item") {
            packMap(items, field.value);
        } else if (field.key == "LastEvaluatedKey" && json::object(field.value).size() > 0) {
            ByteBuffer key;
            packMap(key, field.value);
            page.lastKey = Value(*PackedRange<ValueView>(key.view()).begin());
        } else if (field.key == "ScannedCount") {
            page.scannedCount = field.value.get_uint64();
        } else if (field.key == "ConsumedCapacity") {
            page.readUnits = field.value["CapacityUnits"].get_double();
        }
    }
    page.items = Value(Type::List, items.str());
    page.count = page.items.count();
    return page;
}

} // namespace

// Items travel with their numbers as strings, so simdjson rounds none.
Page readPage(const Response& response) {
    response.throwIfFailed();
    thread_local json::parser parser;
    try {
        return pageOf(parser.parse(response.body));
    } catch (const simdjson::simdjson_error&) {
        rejectAnswer();
    }
}

} // namespace keyloom
