#include "core/dynamo/number.h"

#include "core/dynamo/limits.h"

#include <QByteArrayView>

#include <algorithm>

namespace keyloom {
namespace {

constexpr std::int64_t smallestExponent = -129;
constexpr std::int64_t largestExponent = 126;

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

bool takeSign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    return negative;
}

std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits;
}

std::int64_t halfRoundedDown(std::int64_t number) {
    return number >> 1;
}

} // namespace

std::optional<Number> Number::parse(std::string_view text) {
    Number number;
    number.m_negative = takeSign(text);
    number.m_digits = takeDigits(text);
    number.m_exponent = std::ssize(number.m_digits);
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        number.m_digits += takeDigits(text);
    }
    if (number.m_digits.empty())
        return std::nullopt;
    if (text.starts_with('e') || text.starts_with('E')) {
        text.remove_prefix(1);
        const bool negative = takeSign(text);
        const std::string_view digits = takeDigits(text);
        if (digits.empty())
            return std::nullopt;
        std::int64_t exponent = 0;
        for (const char digit : digits)
            exponent = std::min<std::int64_t>(exponent * 10 + (digit - '0'), std::int64_t{1} << 40);
        number.m_exponent += negative ? -exponent : exponent;
    }
    if (!text.empty())
        return std::nullopt;

    const std::size_t first = number.m_digits.find_first_not_of('0');
    if (first == std::string::npos)
        return Number();
    number.m_digits.erase(number.m_digits.find_last_not_of('0') + 1).erase(0, first);
    number.m_exponent -= static_cast<std::int64_t>(first);
    return number;
}

std::string_view Number::fault() const {
    if (m_digits.size() > limits::numberDigits)
        return "has more than DynamoDB's 38 significant digits";
    if (m_exponent < smallestExponent || m_exponent > largestExponent)
        return "is outside DynamoDB's range of 1E-130 to 9.99E+125";
    return {};
}

std::string Number::text() const {
    if (m_digits.empty())
        return "0";
    std::string result = m_digits;
    if (m_exponent <= 0)
        result = "0." + std::string(static_cast<std::size_t>(-m_exponent), '0') + result;
    else if (isInteger())
        result.resize(static_cast<std::size_t>(m_exponent), '0');
    else
        result.insert(static_cast<std::size_t>(m_exponent), ".");
    return m_negative ? '-' + result : result;
}

std::string Number::sortKey() const {
    if (m_digits.empty())
        return "1";
    const auto exponent = std::clamp(m_exponent, smallestExponent, largestExponent) - smallestExponent;
    std::string magnitude = static_cast<char>(exponent) + m_digits;
    if (!m_negative)
        return '2' + magnitude;
    for (char& byte : magnitude)
        byte = static_cast<char>(~byte);
    // The last byte puts -1.5 before -1.
    return '0' + magnitude + '\xFF';
}

std::size_t Number::storedSize() const {
    if (m_digits.empty())
        return 1;
    // Digits are stored in pairs, counted outward from the decimal point.
    const std::int64_t pairs =
        halfRoundedDown(m_exponent - 1) - halfRoundedDown(m_exponent - std::ssize(m_digits)) + 1;
    return static_cast<std::size_t>(pairs) + (m_negative ? 2 : 1);
}

std::strong_ordering Number::operator<=>(const Number& other) const {
    const auto sign = [](const Number& number) {
        return number.m_negative ? -1 : static_cast<int>(!number.m_digits.empty());
    };
    if (sign(*this) != sign(other))
        return sign(*this) <=> sign(other);
    const auto magnitude =
        m_exponent != other.m_exponent ? m_exponent <=> other.m_exponent : m_digits <=> other.m_digits;
    return m_negative ? 0 <=> magnitude : magnitude;
}

bool isPlainInteger(std::string_view text) {
    if (text == "0")
        return true;
    if (text.starts_with('-'))
        text.remove_prefix(1);
    return !text.empty() && text.size() <= limits::numberDigits && text[0] != '0' &&
           std::ranges::all_of(text, isDigit);
}

double toDouble(std::string_view text) {
    return QByteArrayView(text).toDouble();
}

} // namespace keyloom
