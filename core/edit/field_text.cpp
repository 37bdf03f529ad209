#include "core/edit/field_text.h"

#include "core/dynamo/json.h"
#include "core/keys/attribute_values.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QLocale>

#include <cmath>

namespace keyloom {

std::string namesToText(const std::vector<std::string>& names) {
    const bool plain = std::ranges::all_of(names, [](const std::string& name) {
        return !name.empty() && name == trimmed(name) && name.find(',') == std::string::npos &&
               name[0] != '[';
    });
    return plain ? join(names, ", ") : toDisplayText(Value::strings(names));
}

std::vector<std::string> namesFromText(std::string_view text) {
    std::vector<std::string> names;
    if (trimmed(text).starts_with('[')) {
        const Value list = parseJson(text);
        for (const ValueView element : list.elements())
            names.push_back(toDisplayText(element));
        return names;
    }
    while (!text.empty()) {
        const std::size_t comma = std::min(text.find(','), text.size() - 1) + 1;
        const std::string_view piece = text.substr(0, comma);
        if (const auto name = trimmed(piece.substr(0, piece.find(','))); !name.empty())
            names.emplace_back(name);
        text.remove_prefix(comma);
    }
    return names;
}

std::string valuesToText(const std::vector<Value>& values) {
    std::vector<std::string> texts;
    std::ranges::transform(values, std::back_inserter(texts), toDisplayText);
    return namesToText(texts);
}

std::vector<Value> valuesFromText(const Attribute& attribute, std::string_view text) {
    std::vector<Value> values;
    for (const std::string& each : namesFromText(text))
        values.push_back(each.empty() ? Value::string(each) : checkedValueFromText(attribute, each));
    return values;
}

Value checkedValueFromText(const Attribute& attribute, std::string_view text) {
    Value value = valueFromText(attribute, text);
    Value converted;
    if (const auto fault =
            value ? admitValue({.type = attribute.type, .format = attribute.format}, value, converted) : "";
        !fault.empty())
        throw Error("The value " + fault + '.');
    return value;
}

std::string amountToText(std::optional<double> amount) {
    return amount ? QLocale(QLocale::English)
                        .toString(*amount, 'f', QLocale::FloatingPointShortest)
                        .toStdString()
                  : "";
}

std::optional<double> amountFromText(std::string_view text) {
    std::string digits = toLower(trimmed(text));
    if (digits.empty())
        return std::nullopt;
    const std::size_t suffix = std::string_view("kmb").find(digits.back());
    if (suffix != std::string_view::npos)
        digits.pop_back();
    bool isNumber = false;
    const double amount = QLocale(QLocale::English).toDouble(QString::fromStdString(digits), &isNumber) *
                          (suffix == std::string_view::npos ? 1 : std::pow(1000.0, suffix + 1));
    if (!isNumber || amount < 0 || !std::isfinite(amount))
        throw Error("Enter a number such as 2,500, 0.5 or 3M.");
    return amount;
}

std::optional<std::int64_t> countFromText(std::string_view text) {
    const auto amount = amountFromText(text);
    if (amount && (*amount != std::floor(*amount) || *amount < 1 || *amount > 1e15))
        throw Error("Enter a whole number, 1 or more.");
    return amount ? std::optional(static_cast<std::int64_t>(*amount)) : std::nullopt;
}

} // namespace keyloom
