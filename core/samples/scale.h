#pragma once

#include "core/samples/attribute_uses.h"
#include "core/samples/dice.h"

namespace keyloom::samples {

/// The numbers, dates or instants that an attribute may hold, as whole steps: cents, days or seconds.
class Scale {
public:
    /// None if the attribute holds something else.
    static std::optional<Scale> of(const Attribute& attribute, const AttributeUse& use);

    /// 0 if no step lies between its minimum and maximum.
    std::uint64_t size() const { return m_high < m_low ? 0 : static_cast<std::uint64_t>(m_high - m_low) + 1; }
    bool isTime() const { return m_secondsPerStep != 0; }
    /// Ordinals below `size` each give another step.
    std::int64_t nth(std::uint64_t ordinal) const;
    /// `moment` is shared by a record's times, so that it ends after it starts.
    std::int64_t any(std::uint64_t draw, std::uint64_t moment, Dice& dice) const;
    Type append(std::int64_t step, ByteBuffer& out) const;
    std::int64_t low() const { return m_low; }
    std::int64_t high() const { return m_high; }

private:
    enum class Form { Number, Digits, Date, Timestamp, EpochSeconds, EpochMillis };

    void measureNumbers(const Attribute& attribute, const AttributeUse& use);
    void measureTimes(const Attribute& attribute, const AttributeUse& use);
    void preferBetween(std::int64_t low, std::int64_t high);

    Form m_form = Form::Number;
    TimeFormat m_timeFormat = TimeFormat::Millis;
    int m_decimals = 0;
    std::int64_t m_secondsPerStep = 0;
    bool m_comesLater = false;
    std::int64_t m_low = 0;
    std::int64_t m_high = 0;
    /// Where most values lie.
    std::int64_t m_usualLow = 0;
    std::int64_t m_usualHigh = 0;
};

} // namespace keyloom::samples
