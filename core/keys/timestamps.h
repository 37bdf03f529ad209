#pragma once

#include "core/model/model.h"

namespace keyloom {

struct Instant {
    /// Since 1970, in UTC.
    std::int64_t millis = 0;
    /// Beyond `millis`. Digits past the ninth count as one nanosecond at most.
    std::int32_t nanos = 0;
    auto operator<=>(const Instant&) const = default;
};

/// YYYY-MM-DD, and on the calendar.
bool isDate(std::string_view text);
/// ISO 8601 date and time, in years 0 to 9999. With no zone, it is UTC.
std::optional<Instant> parseTimestamp(std::string_view text);
/// A timestamp attribute's value: text, or a whole number where the format counts from the epoch.
std::optional<Instant> instantOf(ValueView value, TimeFormat format);
/// Drops what the format is too coarse to show.
std::string formatTimestamp(std::int64_t millis, TimeFormat format = TimeFormat::Millis);
std::int64_t currentMillis();

} // namespace keyloom
