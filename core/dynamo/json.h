#pragma once

#include "core/dynamo/value.h"

#include <functional>

namespace keyloom {

constexpr int deepestJson = 256;

/// Keeps the order of fields and the exact text of numbers. Throws an Error with the place and cause.
Value parseJson(std::string_view text);

void appendJsonString(ByteBuffer& out, std::string_view text);
/// Compact JSON. Binary becomes base64, and a set becomes a list.
void appendJson(ByteBuffer& out, ValueView value);
std::string toJson(ValueView value);

/// Says whether the container at `path` (field names, and "" for a list's element) goes on one line.
using OneLineRule = std::function<bool(const std::vector<std::string_view>& path, ValueView container)>;
/// Indented by two spaces, with no final newline.
std::string toPrettyJson(ValueView value, const OneLineRule& oneLine = {});

/// For people: a string or number as it is, anything else as JSON on one line.
std::string toDisplayText(ValueView value);
/// For messages: JSON, cut short.
std::string excerpt(ValueView value);

} // namespace keyloom
