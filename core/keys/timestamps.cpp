#include "core/keys/timestamps.h"

#include "core/dynamo/number.h"

#include <fmt/core.h>

#include <chrono>

namespace keyloom {
namespace {

using namespace std::chrono;

constexpr std::int64_t earliestMillis = -62'167'219'200'000;
constexpr std::int64_t latestMillis = 253'402'300'799'999;

/// Reads fixed fields from the front of a text, and remembers whether any failed.
class Scanner {
public:
    explicit Scanner(std::string_view text) : m_rest(text) {}

    bool finished() const { return m_good && m_rest.empty(); }
    bool digitFollows() const { return !m_rest.empty() && m_rest[0] >= '0' && m_rest[0] <= '9'; }
    void require(bool condition) { m_good = m_good && condition; }

    bool take(char wanted) {
        const bool found = m_rest.starts_with(wanted);
        m_rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    int digits(int count, int most) {
        int number = 0;
        for (; count > 0 && digitFollows(); --count) {
            number = number * 10 + (m_rest[0] - '0');
            m_rest.remove_prefix(1);
        }
        require(count == 0 && number <= most);
        return number;
    }

    sys_days date() {
        const year y{digits(4, 9999)};
        require(take('-'));
        const month m{static_cast<unsigned>(digits(2, 12))};
        require(take('-'));
        const year_month_day civil{y, m, day{static_cast<unsigned>(digits(2, 31))}};
        require(civil.ok());
        return m_good ? sys_days(civil) : sys_days();
    }

    int fractionInNanos() {
        require(digitFollows());
        int nanos = 0;
        for (int scale = 100'000'000; digitFollows(); scale /= 10) {
            const int digit = digits(1, 9);
            nanos = scale == 0 ? nanos | static_cast<int>(digit != 0) : nanos + digit * scale;
        }
        return nanos;
    }

    minutes zone() {
        const bool behind = take('-');
        if (!behind && !take('+')) {
            std::ignore = take('Z') || take('z');
            return {};
        }
        minutes offset = hours(digits(2, 23));
        if (take(':') || digitFollows())
            offset += minutes(digits(2, 59));
        return behind ? -offset : offset;
    }

private:
    std::string_view m_rest;
    bool m_good = true;
};

std::optional<Instant> withinRange(Instant instant) {
    return instant.millis >= earliestMillis && instant.millis <= latestMillis ? std::optional(instant)
                                                                              : std::nullopt;
}

} // namespace

bool isDate(std::string_view text) {
    Scanner scanner(text);
    scanner.date();
    return scanner.finished();
}

std::optional<Instant> parseTimestamp(std::string_view text) {
    Scanner scanner(text);
    sys_time<milliseconds> time = scanner.date();
    scanner.require(scanner.take('T') || scanner.take(' ') || scanner.take('t'));
    time += hours(scanner.digits(2, 23));
    scanner.require(scanner.take(':'));
    time += minutes(scanner.digits(2, 59));
    int nanos = 0;
    if (scanner.take(':')) {
        time += seconds(scanner.digits(2, 59));
        if (scanner.take('.'))
            nanos = scanner.fractionInNanos();
    }
    time += milliseconds(nanos / 1'000'000) - scanner.zone();
    return scanner.finished() ? withinRange({time.time_since_epoch().count(), nanos % 1'000'000})
                              : std::nullopt;
}

std::optional<Instant> instantOf(ValueView value, TimeFormat format) {
    if (value.is(Type::String))
        return parseTimestamp(value.bytes());
    const bool countsFromEpoch = format == TimeFormat::EpochSeconds || format == TimeFormat::EpochMillis;
    if (!countsFromEpoch || !value.is(Type::Number) || !isPlainInteger(value.bytes()) ||
        value.bytes().size() > 15)
        return std::nullopt;
    return withinRange({std::stoll(value.text()) * (format == TimeFormat::EpochSeconds ? 1000 : 1)});
}

std::string formatTimestamp(std::int64_t millis, TimeFormat format) {
    const sys_time<milliseconds> time{milliseconds(millis)};
    if (format == TimeFormat::EpochMillis)
        return std::to_string(millis);
    if (format == TimeFormat::EpochSeconds)
        return std::to_string(floor<seconds>(time).time_since_epoch().count());
    const year_month_day date(floor<days>(time));
    const hh_mm_ss clock(time - floor<days>(time));
    const std::string text = fmt::format(
        "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
        static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
        clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
    return format == TimeFormat::Millis ? text
                                        : text.substr(0, 19) + (format == TimeFormat::Seconds ? "Z" : "");
}

std::int64_t currentMillis() {
    return floor<milliseconds>(system_clock::now()).time_since_epoch().count();
}

} // namespace keyloom
