#pragma once

#include "core/dynamo/value.h"

// DynamoDB JSON, in which every value carries its type: {"S": "text"}.
namespace keyloom {

void appendTypedJson(ByteBuffer& out, ValueView value);
Value toTypedJson(ValueView value);
/// A map of attributes, each typed; the map itself has no tag.
Value toTypedItem(ValueView item);

/// As strict as DynamoDB, with numbers normalised. Throws an Error.
Value fromTypedJson(ValueView json);
/// The most sensible reading of what hand-edited files hold: untagged values, numbers with spaces, a
/// tag inside a tag. Never fails.
Value fromLooseTypedJson(ValueView json);

} // namespace keyloom
