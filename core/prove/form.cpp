#include "core/prove/form.h"

#include "core/dynamo/number.h"
#include "core/keys/attribute_values.h"
#include "core/keys/template_renderer.h"
#include "core/keys/timestamps.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <bit>

namespace keyloom::prove {
namespace {

using Kind = Filter::Kind;
using Order = Form::Order;
using Use = Form::Use;

constexpr std::string_view isoLayout = "____-__-__T__:__:__.___Z";
constexpr std::size_t dateWidth = 10;
constexpr std::size_t secondsWidth = 19;
constexpr std::int64_t mostListedIntegers = 12;
constexpr std::size_t mostListedValues = 300;
constexpr std::size_t mostPairedValues = 64;

const ByteSet digits = ByteSet::range('0', '9');
const ByteSet capitals = ByteSet::range('A', 'Z');
const ByteSet smallLetters = ByteSet::range('a', 'z');

std::optional<std::int64_t> wholeNumber(ValueView value) {
    if (!value.is(Type::Number) || !isPlainInteger(value.bytes()) || value.bytes().size() > 18)
        return std::nullopt;
    return std::stoll(value.text());
}

std::size_t widthOf(std::int64_t number) {
    return std::to_string(number).size();
}

/// A bound of an integer, or of a timestamp that counts from the epoch, as a template would write it.
std::optional<std::int64_t> writtenBound(const Attribute& attribute, ValueView bound) {
    if (attribute.type != AttributeType::Timestamp)
        return wholeNumber(bound);
    const auto instant = instantOf(bound, attribute.format);
    return instant ? wholeNumber(Value::number(formatTimestamp(instant->millis, attribute.format)))
                   : std::nullopt;
}

bool isPlainText(AttributeType type) {
    return type == AttributeType::String || type == AttributeType::Date || type == AttributeType::Ulid ||
           type == AttributeType::Ksuid;
}

/// Follows a value through a template's hole, step by step as TemplateRenderer does.
class TextDerivation {
public:
    explicit TextDerivation(Form& form) : m_form(form), m_attribute(*form.attribute) {
        start();
        for (const Filter& filter : form.filters) {
            apply(filter);
            m_untouched = false;
        }
    }

    void readAsNumber() {
        const Shape& shape = m_form.shape;
        const bool isDigitRun = shape.shortest == shape.longest && shape.alphabet == digits &&
                                shape.layout.find_first_not_of(Shape::varies) == std::string::npos;
        m_form.isValue = m_form.filters.empty() && storedType(m_attribute.type) == Type::Number;
        m_form.timeWidth = 0;
        m_form.type = Type::Number;
        if (m_spellsValue)
            m_form.order = Order::Rising;
        else if (!isDigitRun)
            scramble();
    }

private:
    void scramble() {
        m_form.isValue = m_form.keepsDifference = m_spellsValue = false;
        m_form.order = Order::None;
        m_form.timeWidth = 0;
    }

    void becomeValue() {
        m_form.isValue = m_form.keepsEquality = true;
        m_form.order = Order::Rising;
    }

    void startAsText(Shape shape) {
        m_form.shape = std::move(shape);
        if (m_attribute.ignoreCase)
            m_form.keepsEquality = false;
        else
            becomeValue();
    }

    /// Decimals sort as text only when they have no sign and one width.
    void startAsDecimal() {
        const auto least = writtenBound(m_attribute, m_attribute.min);
        const auto most = writtenBound(m_attribute, m_attribute.max);
        const bool hasSign = !least || *least < 0;
        const bool isWhole = m_attribute.type != AttributeType::Number;
        Shape& shape = m_form.shape =
            Shape::run(digits | ByteSet::of(isWhole ? "" : "."), 1, Shape::unbounded);
        shape.first = digits | ByteSet::of(hasSign ? "-" : "");
        shape.alphabet = shape.alphabet | shape.first;
        if (isWhole && !hasSign) {
            shape.shortest = widthOf(*least);
            shape.longest = most ? std::max(shape.shortest, widthOf(*most)) : Shape::unbounded;
        }
        m_form.order = shape.shortest == shape.longest ? Order::Rising : Order::None;
        m_spellsValue = true;
    }

    void startAsTimestamp() {
        const bool isCut = !m_form.filters.empty() && m_form.filters[0].kind >= Kind::Year &&
                           m_form.filters[0].kind <= Kind::Hour;
        const TimeFormat format = isCut ? TimeFormat::Millis : m_attribute.format;
        if (format == TimeFormat::EpochSeconds || format == TimeFormat::EpochMillis)
            return startAsDecimal();
        // A timestamp that is finer than its format is refused, so none is rounded.
        m_form.isValue = format == TimeFormat::Millis;
        m_form.order = Order::Rising;
        m_form.timeWidth = secondsWidth;
        std::string layout(isoLayout.substr(0, m_form.isValue ? isoLayout.size() : secondsWidth));
        m_form.shape = Shape::laidOut(layout + (format == TimeFormat::Seconds ? "Z" : ""), digits);
    }

    void start() {
        m_form.shape = Shape::anyText();
        switch (m_attribute.type) {
        case AttributeType::String:
            if (m_attribute.maxLength && *m_attribute.maxLength < 4096)
                m_form.shape.longest =
                    4 * static_cast<std::size_t>(std::max<std::int64_t>(*m_attribute.maxLength, 0));
            return startAsText(m_form.shape);
        case AttributeType::Date:
            m_form.timeWidth = dateWidth;
            return startAsText(Shape::laidOut(std::string(isoLayout.substr(0, dateWidth)), digits));
        case AttributeType::Ulid:
            startAsText(Shape::run(digits | capitals, 26, 26));
            m_form.shape.first = ByteSet::of("01234567");
            return;
        case AttributeType::Ksuid:
            startAsText(Shape::run(digits | capitals | smallLetters, 27, 27));
            m_form.shape.first = digits | capitals | ByteSet::of("a");
            return;
        case AttributeType::Uuid:
            m_form.shape =
                Shape::laidOut("________-____-____-____-____________", digits | ByteSet::of("abcdef"));
            return becomeValue();
        case AttributeType::Timestamp:
            return startAsTimestamp();
        case AttributeType::Integer:
        case AttributeType::Number:
            return startAsDecimal();
        case AttributeType::Boolean:
        case AttributeType::Binary:
            m_form.shape =
                Shape::run(digits | capitals | smallLetters | ByteSet::of("+/="), 0, Shape::unbounded);
            return;
        default:
            // The number 1 and the string "1" are written alike.
            m_form.keepsDifference = false;
            m_form.keepsEquality = !m_attribute.ignoreCase;
        }
    }

    void changeCase(bool lowers) {
        Shape& shape = m_form.shape;
        const ByteSet& gone = lowers ? capitals : smallLetters;
        const ByteSet held = shape.alphabet | ByteSet::of(shape.layout);
        const bool isAscii = held.highest() < 0x80;
        const bool wasValue = m_form.isValue;
        if (lowers && m_untouched && m_attribute.ignoreCase && isPlainText(m_attribute.type))
            becomeValue();
        else if (isAscii && (held & gone).empty())
            return;
        else if (isAscii && (held & (lowers ? smallLetters : capitals)).empty())
            // Letters of one case keep their order, and their place above digits and punctuation.
            m_form.isValue = false;
        else if (!lowers || !wasValue || !m_attribute.ignoreCase)
            scramble();
        m_form.timeWidth = 0;
        shape.layout = lowers ? toLower(shape.layout) : toUpper(shape.layout);
        for (ByteSet* bytes : {&shape.alphabet, &shape.first})
            if (!(*bytes & gone).empty())
                *bytes = bytes->without(gone) | (lowers ? smallLetters : capitals);
    }

    void pad(const Filter& filter) {
        if (m_spellsValue) {
            m_form.order = filter.kind == Kind::Pad ? Order::Rising : Order::Falling;
            m_spellsValue = filter.kind == Kind::Pad;
        } else {
            // "7" and "07" are padded alike.
            scramble();
        }
        m_form.shape = Shape::run(digits, filter.argument, filter.argument);
    }

    /// Taking the start of each text keeps their order, but makes ties.
    void cutTime(Kind kind) {
        const std::size_t width =
            4 + 3 * (static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::Year));
        if (m_form.timeWidth == width)
            return;
        m_form.timeWidth = m_form.timeWidth > width ? width : 0;
        m_form.isValue = m_form.keepsDifference = m_spellsValue = false;
        m_form.shape = Shape::laidOut(std::string(isoLayout.substr(0, width)), digits);
        if (width > dateWidth && m_form.timeWidth == 0) {
            m_form.shape.layout[dateWidth] = Shape::varies;
            m_form.shape.alphabet = digits | ByteSet::of("T ");
        }
    }

    void apply(const Filter& filter) {
        if (filter.kind == Kind::Lower || filter.kind == Kind::Upper) {
            changeCase(filter.kind == Kind::Lower);
        } else if (filter.kind == Kind::Pad || filter.kind == Kind::Invert) {
            pad(filter);
        } else if (filter.kind == Kind::Shard) {
            scramble();
            m_form.shape = Shape::run(digits, 1, widthOf(filter.argument - 1));
        } else {
            cutTime(filter.kind);
        }
    }

    Form& m_form;
    const Attribute& m_attribute;
    /// The text is a decimal that rises with the value.
    bool m_spellsValue = false;
    bool m_untouched = true;
};

/// The shape of the comparable or the stored form.
Shape shapeOutsideTemplates(const Attribute& attribute, Use use) {
    if (attribute.type == AttributeType::Timestamp || storedType(attribute.type) != Type::String ||
        (use == Use::Stored && attribute.type == AttributeType::Uuid))
        return Shape::anyText();
    const bool lowers = use == Use::Compared && attribute.ignoreCase;
    return Form(attribute, Use::Text, std::vector<Filter>(lowers ? 1 : 0, {Kind::Lower})).shape;
}

/// What the form writes for each of `values`; nothing unless it writes each in just one way.
std::vector<Value> writeAll(const Form& form, const std::vector<Value>& values) {
    std::vector<Value> written;
    // A ULID in lower case is no longer one, so its comparable form can't stand in for it.
    if (!form.keepsEquality || (form.attribute->ignoreCase && form.attribute->type != AttributeType::String))
        return written;
    for (const Value& value : values)
        if (!written.emplace_back(form.isValue && value.is(form.type) ? value : form.write(value)))
            return {};
    return written;
}

/// Types whose values a template writes by the same rule.
AttributeType familyOf(AttributeType type) {
    return isPlainText(type)                ? AttributeType::String
           : type == AttributeType::Integer ? AttributeType::Number
                                            : type;
}

} // namespace

Folding foldingOf(const Attribute& attribute) {
    if (attribute.type == AttributeType::Timestamp)
        return Folding::Time;
    return attribute.ignoreCase || attribute.type == AttributeType::Uuid ? Folding::Case : Folding::None;
}

std::vector<Value> listedValues(const Attribute& attribute) {
    std::vector<Value> values;
    if (attribute.type == AttributeType::Boolean && attribute.values.empty())
        return {Value::boolean(false), Value::boolean(true)};
    if (attribute.type == AttributeType::Integer && attribute.values.empty()) {
        const auto least = wholeNumber(attribute.min);
        const auto most = wholeNumber(attribute.max);
        if (least && most && *most - *least < mostListedIntegers)
            for (std::int64_t number = *least; number <= *most; ++number)
                values.push_back(Value::integer(number));
    }
    if (attribute.values.empty() || attribute.values.size() > mostListedValues)
        return values;
    const Attribute ofType{.type = attribute.type, .format = attribute.format};
    for (const Value& listed : attribute.values) {
        Value converted;
        if (!admitValue(ofType, listed, converted).empty())
            return {};
        values.push_back(comparableForm(attribute, converted ? converted : listed));
    }
    return values;
}

Form::Form(const Attribute& source, Use purpose, std::vector<Filter> applied)
    : attribute(&source), use(purpose), filters(std::move(applied)) {
    if (use == Use::Compared || use == Use::Stored) {
        const bool countsFromEpoch =
            source.format == TimeFormat::EpochSeconds || source.format == TimeFormat::EpochMillis;
        isValue = keepsEquality = use == Use::Compared || foldingOf(source) == Folding::None;
        type = use == Use::Stored && foldingOf(source) == Folding::Time && countsFromEpoch
                   ? Type::Absent
                   : storedType(source.type);
        shape = shapeOutsideTemplates(source, use);
        if (isValue && (source.type == AttributeType::Date || source.type == AttributeType::Timestamp))
            timeWidth = source.type == AttributeType::Date ? dateWidth : secondsWidth;
        return;
    }
    TextDerivation derivation(*this);
    if (use == Use::Number) {
        derivation.readAsNumber();
        return;
    }
    std::vector<std::string> texts;
    for (const Value& text : writeAll(*this, listedValues(source)))
        texts.push_back(text.text());
    if (!texts.empty())
        shape = Shape::oneOf(std::move(texts));
}

bool Form::isLike(const Form& other) const {
    const Attribute& left = *attribute;
    const Attribute& right = *other.attribute;
    return use == other.use && filters == other.filters && familyOf(left.type) == familyOf(right.type) &&
           left.ignoreCase == right.ignoreCase && left.format == right.format;
}

Value Form::write(ValueView value) const {
    if (use == Use::Compared || use == Use::Stored)
        return use == Use::Stored ? Value(value) : comparableForm(*attribute, value);
    const std::vector<Attribute> attributes{
        {.name = "value", .type = attribute->type, .format = attribute->format}};
    ByteBuffer text;
    if (TemplateRenderer(Template::hole("value", filters), attributes, type).render({&value, 1}, text))
        return {};
    return {type, std::string(text.view())};
}

RelationMap relationMapOf(const Form& left, const Form& right) {
    using namespace relation;
    const std::vector<Value> leftValues = listedValues(*left.attribute);
    const std::vector<Value> rightValues = listedValues(*right.attribute);
    if (std::max(leftValues.size(), rightValues.size()) <= mostPairedValues) {
        const std::vector<Value> leftForms = writeAll(left, leftValues);
        const std::vector<Value> rightForms = writeAll(right, rightValues);
        RelationMap exact{};
        for (std::size_t first = 0; first < leftForms.size(); ++first)
            for (std::size_t second = 0; second < rightForms.size(); ++second)
                exact[static_cast<std::size_t>(
                    std::countr_zero(relationOf(leftValues[first], rightValues[second])))] |=
                    relationOf(leftForms[first], rightForms[second]);
        if (!leftForms.empty() && !rightForms.empty())
            return exact;
    }
    const bool oneWidth = left.type == Type::Number || left.shape.longest == right.shape.longest;
    const Order order = oneWidth && left.order == right.order ? left.order : Order::None;
    const Relations tie = left.keepsDifference && right.keepsDifference ? 0 : same;
    const Relations smaller = tie | (order == Order::Rising    ? before
                                     : order == Order::Falling ? after
                                                               : differs);
    const Relations equal = left.keepsEquality && right.keepsEquality ? same : any;
    return {smaller,           smaller,           equal,
            mirrored(smaller), mirrored(smaller), static_cast<Relations>(differs | tie)};
}

Relations formRelations(const RelationMap& map, Relations values) {
    Relations forms = 0;
    for (std::size_t bit = 0; bit < map.size(); ++bit)
        forms |= (values >> bit & 1U) != 0 ? map[bit] : 0;
    return forms;
}

Relations valueRelations(const RelationMap& map, Relations forms) {
    Relations values = 0;
    for (std::size_t bit = 0; bit < map.size(); ++bit)
        values |= (map[bit] & forms) != 0 ? 1U << bit : 0U;
    return values;
}

} // namespace keyloom::prove
