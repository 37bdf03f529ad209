#include "core/dynamo/condition_syntax.h"

#include "core/dynamo/condition_words.h"
#include "core/dynamo/json.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Kind = Condition::Kind;

/// Writes each of the `special` characters twice.
std::string doubled(std::string_view text, std::string_view special) {
    std::string result;
    for (const char character : text)
        result.append(contains(special, character) ? 2 : 1, character);
    return result;
}

std::string inlineValue(const Operand& operand) {
    if (operand.kind == Operand::Kind::Parameter)
        return operand.value.text();
    if (!operand.value.is(Type::String) && !operand.value.is(Type::Binary))
        return toDisplayText(operand.value);
    return '\'' +
           doubled(toDisplayText(operand.value), operand.kind == Operand::Kind::Template ? "'" : "'{}") +
           '\'';
}

std::string operandText(const Operand& operand, const Spelling& spelling) {
    if (!operand.readsItem())
        return spelling.value(operand);
    const std::string text = toText(operand.path, spelling);
    return operand.kind == Operand::Kind::Size ? "size(" + text + ')' : text;
}

/// Looks through chains of one part, which print as that part.
const Condition& unwrapped(const Condition& condition) {
    const Condition* inner = &condition;
    while (inner->kind != Kind::Not && inner->parts.size() == 1)
        inner = inner->parts.data();
    return *inner;
}

std::string logicText(const Condition& condition, const Spelling& spelling) {
    std::vector<std::string> parts;
    for (const Condition& each : condition.parts) {
        const Condition& part = unwrapped(each);
        const bool needsGroup = part.kind == Kind::Or ? condition.kind != Kind::Or
                                                      : condition.kind == Kind::Not && !part.parts.empty();
        if (!part.isEmpty())
            parts.push_back(needsGroup ? '(' + toText(part, spelling) + ')' : toText(part, spelling));
    }
    if (condition.kind == Kind::Not)
        return "NOT " + join(parts, "");
    return join(parts, condition.kind == Kind::And ? " AND " : " OR ");
}

} // namespace

std::string words::spelled(const std::string& name) {
    const bool plain = !name.empty() && !isDigit(name[0]) && std::ranges::all_of(name, isNameCharacter) &&
                       !contains(keywords, toLower(name)) && !contains(constants, toLower(name));
    return plain ? name : '"' + doubled(name, "\"") + '"';
}

std::vector<std::string> words::offered() {
    std::vector<std::string> all;
    all.reserve(functions.size() + keywords.size());
    for (const Operation& function : functions)
        all.push_back(std::string(function.spelling) + '(');
    for (const std::string_view keyword : keywords)
        all.push_back(toUpper(keyword));
    return all;
}

std::string toText(const Path& path, const Spelling& spelling) {
    std::string text = spelling.name(path.attribute);
    for (const auto& step : path.steps) {
        const auto* name = std::get_if<std::string>(&step);
        text += name ? '.' + spelling.name(*name) : fmt::format("[{}]", std::get<std::size_t>(step));
    }
    return text;
}

std::string toText(const Condition& condition) {
    return toText(condition, {words::spelled, inlineValue});
}

std::string toText(const Condition& whole, const Spelling& spelling) {
    const Condition& condition = unwrapped(whole);
    if (condition.operands.empty())
        return logicText(condition, spelling);
    std::vector<std::string> operands;
    operands.reserve(condition.operands.size());
    for (const Operand& operand : condition.operands)
        operands.push_back(operandText(operand, spelling));
    for (const words::Operation& comparator : words::comparators)
        if (comparator.kind == condition.kind)
            return fmt::format("{} {} {}", operands[0], comparator.spelling, operands[1]);
    for (const words::Operation& function : words::functions)
        if (function.kind == condition.kind)
            return fmt::format("{}({})", function.spelling, join(operands, ", "));
    if (condition.kind == Kind::Between)
        return fmt::format("{} BETWEEN {} AND {}", operands[0], operands[1], operands[2]);
    return fmt::format("{} IN ({})", operands[0], join({operands.begin() + 1, operands.end()}, ", "));
}

} // namespace keyloom
