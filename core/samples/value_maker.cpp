#include "core/samples/value_maker.h"

#include "core/keys/attribute_values.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QString>

#include <cmath>

namespace keyloom::samples {
namespace {

constexpr double unlimited = 1e15;
constexpr std::int64_t firstIdMillis = 1'735'689'600'000;

/// A string that is generated as an id is made as one.
AttributeType typeToMake(const Attribute& attribute) {
    if (attribute.type != AttributeType::String && attribute.type != AttributeType::Any)
        return attribute.type;
    if (attribute.generate == Generator::Uuid)
        return AttributeType::Uuid;
    if (attribute.generate == Generator::Ulid)
        return AttributeType::Ulid;
    return attribute.generate == Generator::Ksuid ? AttributeType::Ksuid : AttributeType::String;
}

void addAdmitted(std::vector<Value>& list, const Attribute& attribute, const Value& value) {
    if (Value converted; value.type() > Type::Null && admitValue(attribute, value, converted).empty())
        addOnce(list, value);
}

} // namespace

ValueMaker::ValueMaker(const ChartEntry& entry, const Attribute& attribute, const AttributeUse& use,
                       const std::string& delimiter, std::uint64_t seed)
    : m_type(typeToMake(attribute)),
      m_seed(Dice::seedFor(seed, NameWords(attribute.name).words().size() > 1 ? attribute.name
                                                                              : entry.name + attribute.name)),
      m_text(entry.name, attribute.name, contains(entry.identity, attribute.name)),
      m_scale(Scale::of(attribute, use)), m_forbidden(charactersOf(delimiter)),
      m_longest(static_cast<std::size_t>(std::max<std::int64_t>(attribute.maxLength.value_or(1000), 0))),
      m_textMin(attribute.min.text()), m_textMax(attribute.max.text()),
      m_showsDelimiter(attribute.freeText && !contains(entry.identity, attribute.name)) {
    for (const Value& value : attribute.values)
        addAdmitted(m_choices, attribute, value);
    if (m_choices.empty() && m_type == AttributeType::Boolean)
        m_choices = {Value::boolean(true), Value::boolean(false)};
    if (m_scale && m_scale->size() == 0) {
        m_scale.reset();
        addAdmitted(m_choices, attribute, attribute.min);
    }
    addAdmitted(m_favourites, attribute, attribute.defaultValue);
    for (const Value& value : use.compared)
        addAdmitted(m_favourites, attribute, value);
}

double ValueMaker::capacity() const {
    if (!m_choices.empty())
        return static_cast<double>(m_choices.size());
    if (m_scale)
        return static_cast<double>(m_scale->size());
    return std::min(unlimited, std::pow(36, m_longest));
}

bool ValueMaker::neverRepeats() const {
    // Text that is cut, or that loses a character to the delimiter, might.
    const auto mayBeInText = [](const std::string& character) {
        return character.find_first_of("#|:~") != 0;
    };
    return capacity() >= unlimited && m_longest >= 100 && std::ranges::none_of(m_forbidden, mayBeInText);
}

Type ValueMaker::appendId(std::uint64_t ordinal, ByteBuffer& out) const {
    Dice dice(m_seed, ordinal);
    const RandomBits bits{dice.bits(), dice.bits()};
    // Two at a time share a moment, and so tie but for their random part.
    const std::int64_t millis = firstIdMillis + static_cast<std::int64_t>(ordinal / 2) * 61'000;
    if (m_type == AttributeType::Uuid)
        out += makeUuid(bits);
    else if (m_type == AttributeType::Binary)
        out += toBase64(QString::number(bits.low, 36).toStdString().substr(0, m_longest));
    else
        out += m_type == AttributeType::Ulid ? makeUlid(millis, bits) : makeKsuid(millis, bits);
    return Type::String;
}

Type ValueMaker::appendMembers(std::uint64_t ordinal, ByteBuffer& out) const {
    const std::size_t count = std::min<std::size_t>(1 + ordinal % 3, m_longest);
    ByteBuffer member;
    for (std::size_t position = 0; position < count; ++position) {
        member.truncate(0);
        const Type type = m_scale ? m_scale->append(m_scale->nth(ordinal + position), member) : Type::String;
        if (!m_scale)
            m_text.appendNth(ordinal + position, member);
        if (m_type == AttributeType::Map)
            packed::write(out, ValueView::string(wordsIn("main second other")[position]));
        packed::write(out,
                      {type, m_type == AttributeType::BinarySet ? toBase64(member.view()) : member.str()});
    }
    return m_type == AttributeType::Map ? Type::Map : Type::List;
}

void ValueMaker::fitText(ByteBuffer& out, std::optional<std::uint64_t> ordinal) const {
    const auto replace = [&](const std::string& text) {
        out.truncate(0);
        out += text;
    };
    for (const std::string& character : m_forbidden)
        if (out.view().find(character) != std::string_view::npos)
            replace(
                QString::fromStdString(out.str()).remove(QString::fromStdString(character)).toStdString());
    if (out.view() < m_textMin || (!m_textMax.empty() && out.view() > m_textMax))
        replace((m_textMin.empty() ? "0" : m_textMin) + out.str());
    if (out.size() <= m_longest || characterCount(out.view()) <= m_longest)
        return;
    if (ordinal)
        replace(
            QString::number(*ordinal % static_cast<std::uint64_t>(capacity()), 36).toUpper().toStdString());
    else
        replace(QString::fromStdString(out.str())
                    .left(static_cast<qsizetype>(m_longest))
                    .trimmed()
                    .toStdString());
}

ValueView ValueMaker::nth(std::uint64_t ordinal, ByteBuffer& out) const {
    if (!m_choices.empty())
        return m_choices[ordinal % m_choices.size()];
    Type type = Type::String;
    if (isContainer(storedType(m_type))) {
        type = appendMembers(ordinal, out);
    } else if (m_scale) {
        type = m_scale->append(m_scale->nth(ordinal), out);
    } else if (m_type == AttributeType::String) {
        m_text.appendNth(ordinal, out);
        fitText(out, ordinal);
    } else {
        type = appendId(ordinal, out);
    }
    return {type, out.view()};
}

ValueView ValueMaker::any(std::uint64_t draw, std::uint64_t moment, Dice& dice, ByteBuffer& out) const {
    if (!m_choices.empty())
        return dice.pick(m_choices);
    if (!m_favourites.empty() && dice.oneIn(2))
        return dice.pick(m_favourites);
    if (isContainer(storedType(m_type)))
        return nth(dice.below(6), out);
    if (m_scale) {
        const Type type = m_scale->append(m_scale->any(draw, moment, dice), out);
        return {type, out.view()};
    }
    if (m_type != AttributeType::String)
        return nth(draw, out);
    m_text.appendAny(draw, dice, out);
    fitText(out, std::nullopt);
    if (m_showsDelimiter && draw % 16 == 1 && !m_forbidden.empty() && out.size() + 3 <= m_longest)
        out += ' ' + m_forbidden[0] + '2';
    return ValueView::string(out.view());
}

} // namespace keyloom::samples
