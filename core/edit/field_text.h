#pragma once

#include "core/model/model.h"

// How the inspector's one-line fields spell lists and numbers. The readers throw an Error.
namespace keyloom {

/// "a, b"; a JSON list where a name holds a comma.
std::string namesToText(const std::vector<std::string>& names);
std::vector<std::string> namesFromText(std::string_view text);

std::string valuesToText(const std::vector<Value>& values);
std::vector<Value> valuesFromText(const Attribute& attribute, std::string_view text);
/// Absent for blank text. It must be of the attribute's type.
Value checkedValueFromText(const Attribute& attribute, std::string_view text);

/// "3,000,000".
std::string amountToText(std::optional<double> amount);
/// Also takes 3M, 20k and 3e6. Nothing for blank text.
std::optional<double> amountFromText(std::string_view text);
std::optional<std::int64_t> countFromText(std::string_view text);

} // namespace keyloom
