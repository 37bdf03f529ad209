#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace keyloom {

/// An exact decimal: 0.digits × 10^exponent.
class Number {
public:
    /// Reads any spelling that DynamoDB does, such as `+3`, `.5` or `1e3`, at any precision.
    static std::optional<Number> parse(std::string_view text);

    /// Why DynamoDB would not store this number, to follow its name in a message. Empty if it would.
    std::string_view fault() const;
    /// As DynamoDB returns it: no exponent, no needless zeros. Only for numbers without a fault.
    std::string text() const;
    /// Bytes that order as the numbers do.
    std::string sortKey() const;
    std::size_t storedSize() const;
    bool isInteger() const { return std::ssize(m_digits) <= m_exponent; }
    bool isNegative() const { return m_negative; }

    bool operator==(const Number&) const = default;
    std::strong_ordering operator<=>(const Number& other) const;

private:
    std::string m_digits;
    std::int64_t m_exponent = 0;
    bool m_negative = false;
};

/// True for an integer that DynamoDB stores as spelled: the common case, which needs no parsing.
bool isPlainInteger(std::string_view text);
/// The text of a Number value, approximately. For workloads and display, never for stored data.
double toDouble(std::string_view text);

} // namespace keyloom
