#pragma once

#include "core/dynamo/condition.h"

#include <array>

// The vocabulary that the condition parser and printer share.
namespace keyloom::words {

struct Operation {
    std::string_view spelling;
    Condition::Kind kind;
    std::size_t operands = 2;
};

/// Longer spellings come first, so that the first match is the right one.
constexpr std::array<Operation, 6> comparators{{{"<>", Condition::Kind::NotEqual},
                                                {"<=", Condition::Kind::LessOrEqual},
                                                {">=", Condition::Kind::GreaterOrEqual},
                                                {"=", Condition::Kind::Equal},
                                                {"<", Condition::Kind::Less},
                                                {">", Condition::Kind::Greater}}};

constexpr std::array<Operation, 5> functions{{{"attribute_exists", Condition::Kind::Exists, 1},
                                              {"attribute_not_exists", Condition::Kind::NotExists, 1},
                                              {"attribute_type", Condition::Kind::HasType},
                                              {"begins_with", Condition::Kind::BeginsWith},
                                              {"contains", Condition::Kind::Contains}}};

constexpr std::array<std::string_view, 5> keywords{"and", "or", "not", "between", "in"};
constexpr std::array<std::string_view, 3> constants{"true", "false", "null"};

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool isNameCharacter(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

/// An attribute's name as a model's condition writes it: in double quotes if it is odd.
std::string spelled(const std::string& name);
/// For completion: the functions, each with its opening bracket, and the keywords.
std::vector<std::string> offered();

} // namespace keyloom::words
