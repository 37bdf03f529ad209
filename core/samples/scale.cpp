#include "core/samples/scale.h"

#include "core/dynamo/number.h"
#include "core/keys/timestamps.h"
#include "core/samples/text_maker.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace keyloom::samples {
namespace {

constexpr std::int64_t secondsPerDay = 86'400;
constexpr std::int64_t secondsPerYear = 365 * secondsPerDay;
/// The start of 2025. Nothing depends on the clock, so a seed gives the same records on any day.
constexpr std::int64_t firstSecond = 1'735'689'600;
/// A double holds every whole number up to here.
constexpr double mostSteps = 9e15;

struct UsualRange {
    std::string_view names;
    int low;
    int high;
};

constexpr std::array<UsualRange, 9> usualRanges{{{"quantity qty version seats rank priority level", 1, 12},
                                                 {"price amount total cost balance fee", 1, 500},
                                                 {"rating stars", 1, 5},
                                                 {"age", 18, 90},
                                                 {"year", 1990, 2026},
                                                 {"percent percentage score", 0, 100},
                                                 {"lat latitude", -90, 90},
                                                 {"lon lng longitude", -180, 180},
                                                 {"temperature temp", -20, 40}}};

std::int64_t steps(double number) {
    return static_cast<std::int64_t>(std::clamp(number, -mostSteps, mostSteps));
}

std::optional<double> millisOf(ValueView bound, const Attribute& attribute) {
    if (bound.is(Type::Number) && attribute.type != AttributeType::Timestamp)
        return std::nullopt;
    const auto instant =
        isDate(bound.bytes()) ? parseTimestamp(bound.text() + "T00:00") : instantOf(bound, attribute.format);
    return instant ? std::optional(static_cast<double>(instant->millis)) : std::nullopt;
}

} // namespace

std::optional<Scale> Scale::of(const Attribute& attribute, const AttributeUse& use) {
    const NameWords name(attribute.name);
    const bool soundsLikeTime = name.endsIn("at time timestamp ts ttl expiry expires");
    const bool isText = attribute.type == AttributeType::String || attribute.type == AttributeType::Any;
    const bool isNumber = attribute.type == AttributeType::Integer ||
                          attribute.type == AttributeType::Number ||
                          attribute.type == AttributeType::NumberSet;
    const bool isClock = attribute.generate >= Generator::Now && attribute.generate <= Generator::NowMillis;
    const bool holdsTimeText = isText && use.digits == 0 && !attribute.maxLength &&
                               (soundsLikeTime || isClock || name.endsIn("date day"));
    const bool holdsEpoch = isNumber && (soundsLikeTime || isClock || use.isTimeToLive) &&
                            (use.digits == 0 || use.digits >= 13) && toDouble(attribute.min.bytes()) <= 0 &&
                            (!attribute.max || toDouble(attribute.max.bytes()) > 5e9);
    Scale scale;
    if (attribute.type == AttributeType::Date || attribute.type == AttributeType::Timestamp ||
        (isText && use.isTime) || holdsTimeText) {
        const bool isDay =
            attribute.type == AttributeType::Date || (isText && !use.isTime && name.endsIn("date day"));
        scale.m_form = isDay ? Form::Date : Form::Timestamp;
        scale.measureTimes(attribute, use);
    } else if (holdsEpoch) {
        scale.m_form = attribute.generate == Generator::NowMillis && !attribute.max ? Form::EpochMillis
                                                                                    : Form::EpochSeconds;
        scale.measureTimes(attribute, use);
    } else if (isNumber || (isText && use.digits != 0)) {
        scale.m_form = attribute.type == AttributeType::String ? Form::Digits : Form::Number;
        scale.measureNumbers(attribute, use);
    } else {
        return std::nullopt;
    }
    return scale;
}

void Scale::preferBetween(std::int64_t low, std::int64_t high) {
    m_usualLow = std::max(m_low, std::min(low, m_high - (high - low)));
    m_usualHigh = std::min(m_high, m_usualLow + (high - low));
}

void Scale::measureNumbers(const Attribute& attribute, const AttributeUse& use) {
    const NameWords name(attribute.name);
    const auto named =
        std::ranges::find_if(usualRanges, [&](const UsualRange& each) { return name.has(each.names); });
    const UsualRange usual = named == usualRanges.end() ? UsualRange{"", 0, 1000} : *named;
    const double max = attribute.max ? toDouble(attribute.max.bytes()) : mostSteps;
    const double min = attribute.min ? toDouble(attribute.min.bytes())
                                     : std::min<double>(std::min(usual.low, 0), max <= 0 ? max - 1000 : 0);
    const bool hasFraction = attribute.type == AttributeType::Number && use.digits == 0 && !name.isId();
    for (m_decimals = hasFraction ? 2 : 0;; m_decimals += 2) {
        const double factor = std::pow(10, m_decimals);
        m_low = steps(std::ceil(min * factor));
        m_high = steps(std::floor(max * factor));
        if (use.digits != 0) {
            const auto digits = std::min<std::int64_t>(
                use.digits, m_form == Form::Digits ? attribute.maxLength.value_or(use.digits) : use.digits);
            m_low = std::max<std::int64_t>(m_low, 0);
            m_high = std::min(m_high, steps(std::pow(10, digits) - 1));
        }
        if (attribute.min && attribute.max && named == usualRanges.end() && max - min <= 10'000)
            preferBetween(m_low, std::max(m_low, m_high));
        else
            preferBetween(steps(usual.low * factor), steps(usual.high * factor));
        if (!hasFraction || size() >= 10 || m_decimals >= 12)
            return;
    }
}

void Scale::measureTimes(const Attribute& attribute, const AttributeUse& use) {
    const NameWords name(attribute.name);
    m_timeFormat = attribute.format == TimeFormat::Seconds || attribute.format == TimeFormat::Zoneless
                       ? attribute.format
                       : TimeFormat::Millis;
    m_secondsPerStep = m_form == Form::Date ? secondsPerDay : 1;
    m_comesLater = name.has("updated modified closed end ends ended until due shipped delivered completed "
                            "resolved escalation last out");
    // Far enough ahead that DynamoDB does not delete the samples.
    std::int64_t start =
        firstSecond + (use.isTimeToLive || name.has("ttl expires expiry") ? 15 * secondsPerYear : 0);
    start -= name.has("birth born birthday") ? 40 * secondsPerYear : 0;
    const double stepMillis = 1000.0 * static_cast<double>(m_secondsPerStep);
    const auto max = millisOf(attribute.max, attribute);
    const auto min = millisOf(attribute.min, attribute);
    const std::int64_t year = secondsPerYear / m_secondsPerStep;
    m_low = min ? steps(std::ceil(*min / stepMillis)) : start / m_secondsPerStep;
    m_high =
        max ? steps(std::floor(*max / stepMillis)) : std::max(m_low, start / m_secondsPerStep) + 30 * year;
    m_low = min ? m_low : std::min(m_low, m_high - year);
    preferBetween(start / m_secondsPerStep, start / m_secondsPerStep + year - 1);
}

std::int64_t Scale::nth(std::uint64_t ordinal) const {
    // A prime stride spreads instants over the day, and still meets each step once.
    constexpr std::uint64_t stride = 1009;
    const std::int64_t one = steps(std::pow(10, m_decimals));
    const bool countsFromOne = !isTime() && m_low <= one && m_high >= 10 * one && one == 1;
    std::uint64_t offset = countsFromOne
                               ? awkwardNumber(ordinal) - static_cast<std::uint64_t>(m_low)
                               : ordinal + static_cast<std::uint64_t>(isTime() ? m_usualLow - m_low : 0);
    if (m_secondsPerStep == 1 && size() % stride != 0)
        offset += ordinal * (stride - 1);
    return m_low + static_cast<std::int64_t>(offset % size());
}

std::int64_t Scale::any(std::uint64_t draw, std::uint64_t moment, Dice& dice) const {
    const auto span = static_cast<std::uint64_t>(m_usualHigh - m_usualLow) + 1;
    if (isTime()) {
        const auto perDay = static_cast<std::uint64_t>(secondsPerDay / m_secondsPerStep);
        const std::uint64_t later = m_comesLater ? perDay + dice.below(13 * perDay) : 0;
        const std::uint64_t second = moment % secondsPerYear;
        return std::min(m_high,
                        m_usualLow + static_cast<std::int64_t>(second * span / secondsPerYear + later));
    }
    if (draw < 3)
        if (const std::int64_t awkward = (draw == 0 ? 9 : 10) * steps(std::pow(10, m_decimals));
            awkward >= m_usualLow && awkward <= m_usualHigh)
            return awkward;
    return m_usualLow + static_cast<std::int64_t>(dice.below(span));
}

Type Scale::append(std::int64_t step, ByteBuffer& out) const {
    if (m_form == Form::Date || m_form == Form::Timestamp) {
        const std::string text = formatTimestamp(step * m_secondsPerStep * 1000, m_timeFormat);
        out += std::string_view(text).substr(0, m_form == Form::Date ? 10 : text.size());
        return Type::String;
    }
    if (m_decimals != 0) {
        out += Number::parse(fmt::format("{}e-{}", step, m_decimals))->text();
        return Type::Number;
    }
    const fmt::format_int digits(m_form == Form::EpochMillis ? step * 1000 : step);
    out += std::string_view(digits.data(), digits.size());
    return m_form == Form::Digits ? Type::String : Type::Number;
}

} // namespace keyloom::samples
