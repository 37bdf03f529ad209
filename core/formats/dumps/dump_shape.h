#pragma once

#include "core/dynamo/value.h"

#include <optional>
#include <span>

// Telling a file of items by its start, and finding the item in each of its records.
namespace keyloom {

class TextInput;

struct JsonStart {
    /// The first JSON value, with whatever lies far from its start left off. Absent if the text has none.
    Value value;
    /// Whether another object follows it, and whether each then has a line of its own.
    bool isRepeated = false;
    bool isOnOneLine = false;
};
/// Leaves the text unread. Throws an Error if it is Amazon Ion.
JsonStart startOfJson(TextInput& input);

enum class DumpShape {
    None,
    Pages,    ///< Responses of Scan or Query.
    Batches,  ///< Lists by table name, as in BatchWriteItem.
    Items,    ///< One after another or in a list, in DynamoDB JSON or wrapped as {"Item": …}.
    Objects,  ///< The same in plain JSON, which might as well be an entity's records.
    Manifest, ///< Either manifest of an export to S3.
};
DumpShape dumpShapeOf(ValueView start);
/// The value itself, or a list's first element.
ValueView firstRecordOf(ValueView start);

/// Whether it is a field of a response that only counts or continues the items.
bool isPageField(std::string_view name);
/// The tag and body of a value in DynamoDB JSON; empty for any other.
Field taggedValue(ValueView json);
/// Whether most of the attributes are in DynamoDB JSON.
bool isTyped(std::span<const Field> item);

/// A request, a response or a line of an export, around one item.
struct Wrapper {
    /// Absent for a deletion or an update.
    ValueView item;
    ValueView key;
    std::string_view table;
};
std::optional<Wrapper> asWrapper(std::span<const Field> record);

std::vector<Field> fieldsOf(ValueView map);

} // namespace keyloom
