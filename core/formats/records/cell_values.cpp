#include "core/formats/records/cell_values.h"

#include "core/dynamo/number.h"
#include "core/keys/attribute_values.h"
#include "core/keys/timestamps.h"
#include "core/support/text.h"

#include <QLocale>
#include <QRegularExpression>
#include <fmt/core.h>

namespace keyloom {
namespace {

/// What a cell means under each of two conventions: day first or month first, point or comma.
struct Readings {
    Value first;
    Value second;

    bool differ() const { return first && second && first != second; }
    const Value& either() const { return first ? first : second; }
};

QString toQt(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

bool isTime(const Attribute& attribute) {
    return attribute.type == AttributeType::Date || attribute.type == AttributeType::Timestamp;
}

Value numberFrom(std::string_view text) {
    const auto number = Number::parse(text);
    return number && number->fault().empty() ? Value::number(number->text()) : Value();
}

QRegularExpression numberPattern(QChar decimalMark, QChar groupMark) {
    return QRegularExpression(
        QStringLiteral(
            R"(^([-+\x{2212}]?)([1-9]\d{0,2}([%2 '\x{a0}\x{202f}\x{2019}])(?:\d{2,3}\3)*\d{3}|\d*))"
            R"((?:[%1](\d*))?([eE][-+]?\d+)?$)")
            .arg(decimalMark, groupMark));
}

Value numberIn(const QRegularExpression& pattern, const QString& text) {
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        return {};
    const QString sign = match.captured(1).replace(u'\u2212', u'-');
    const QString whole = match.captured(2).remove(match.captured(3));
    return numberFrom(QString(sign + whole + u'.' + match.captured(4) + match.captured(5)).toStdString());
}

Readings readNumber(std::string_view text) {
    // Accounts write a negative amount as (5) or 5-.
    const bool isBracketed = text.starts_with('(') && text.ends_with(')');
    if (text.size() > 1 && !text.starts_with('-') && (isBracketed || text.ends_with('-')))
        return readNumber('-' +
                          std::string(text.substr(isBracketed ? 1 : 0, text.size() - (isBracketed ? 2 : 1))));
    const std::size_t point = text.find('.');
    if (point != std::string_view::npos && text.size() - point != 4)
        if (Value plain = numberFrom(text))
            return {std::move(plain)};
    static const QRegularExpression withPoint = numberPattern(u'.', u',');
    static const QRegularExpression withComma = numberPattern(u',', u'.');
    return {numberIn(withPoint, toQt(text)), numberIn(withComma, toQt(text))};
}

/// From its number, or its English name in full or cut short.
int monthOf(const QString& word) {
    for (int month = 1; month <= 12 && word.size() >= 3; ++month)
        if (QLocale::c().monthName(month).startsWith(word, Qt::CaseInsensitive))
            return month;
    return word.toInt();
}

/// The match's time of day as ISO 8601 has it; empty if it has none.
std::string clockOf(const QRegularExpressionMatch& match) {
    if (match.captured(u"hour").isEmpty())
        return {};
    int hour = match.captured(u"hour").toInt();
    if (const QString half = match.captured(u"half").toLower(); !half.isEmpty() && hour <= 12)
        hour = hour % 12 + (half == u"p" ? 12 : 0);
    return fmt::format("T{:02}{}{}", hour, match.captured(u"rest").replace(u',', u'.').toStdString(),
                       match.captured(u"zone").toStdString());
}

Value timeFrom(const Attribute& attribute, int year, int month, int day, const std::string& clock) {
    const std::string date = fmt::format("{:04}-{:02}-{:02}", year, month, day);
    if (attribute.type == AttributeType::Date) {
        const bool isMidnight = clock.find_first_not_of("T0:.") == std::string::npos;
        return isDate(date) && isMidnight ? Value::string(date) : Value();
    }
    const auto instant = parseTimestamp(date + clock);
    if (!instant || instant->nanos != 0)
        return instant ? Value::string(date + clock) : Value();
    const bool inSeconds =
        attribute.format == TimeFormat::Seconds || attribute.format == TimeFormat::Zoneless;
    return Value::string(formatTimestamp(
        instant->millis, inSeconds && instant->millis % 1000 == 0 ? attribute.format : TimeFormat::Millis));
}

/// A year of two digits is not read, as neither its century nor its place is known.
Readings readTime(const Attribute& attribute, std::string_view text) {
    static const QRegularExpression pattern(
        QStringLiteral(
            R"(^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?)"
            R"((?|(\d{4})(\d\d)(\d\d)|(\d{1,4}|[a-z]+)(?:st|nd|rd|th)?[-/., ]+)"
            R"((\d\d?|[a-z]+)(?:st|nd|rd|th)?[-/., ]+(\d{1,4})))"
            R"((?:[T, ]+(?<hour>\d\d?)(?<rest>:\d\d(?::\d\d(?:[.,]\d+)?)?)[ \x{202f}]*(?:(?<half>[ap])\.?m\.?)?)"
            R"( *(?:Z|UTC|GMT)?(?<zone>[-+]\d\d(?::?\d\d)?)?)?$)"),
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = pattern.match(toQt(text));
    const QString one = match.captured(1);
    const QString two = match.captured(2);
    const QString three = match.captured(3);
    const auto on = [&](const QString& year, const QString& month, const QString& day) {
        return year.size() == 4 && year[0].isDigit()
                   ? timeFrom(attribute, year.toInt(), monthOf(month), day.toInt(), clockOf(match))
                   : Value();
    };
    if (Value yearFirst = on(one, two, three))
        return {yearFirst, yearFirst};
    Readings readings{on(three, two, one), on(three, one, two)};
    // A month's name leaves no doubt, and says nothing about other cells.
    return one.toInt() == 0 || two.toInt() == 0 ? Readings{readings.either(), readings.either()} : readings;
}

CellReading settleTime(const Attribute& attribute, std::string_view cell, const Readings& readings,
                       DateOrder order, const Mends& mends) {
    if (order == DateOrder::Unknown && readings.differ())
        return {.doubt = fmt::format(R"({} is "{}", which could be {} or {}. {})", attribute.name, cell,
                                     readings.first.bytes().substr(0, 10),
                                     readings.second.bytes().substr(0, 10), mends.dateOrder)};
    if (order == DateOrder::Unknown)
        return {readings.either()};
    if (const Value& value = order == DateOrder::DayFirst ? readings.first : readings.second)
        return {value};
    return {.doubt =
                fmt::format(R"({} is "{}", but this column's dates have the {} first. Write the year first.)",
                            attribute.name, cell, order == DateOrder::DayFirst ? "day" : "month")};
}

CellReading settleNumber(const Attribute& attribute, std::string_view cell, const Readings& readings,
                         const CellSpelling& spelling, const Mends& mends) {
    if (!readings.differ())
        return {readings.either()};
    if (spelling.decimalMark != DecimalMark::Unknown)
        return {spelling.decimalMark == DecimalMark::Point ? readings.first : readings.second};
    if (spelling.trustsPoint && attribute.type == AttributeType::Number &&
        cell.find(',') == std::string_view::npos)
        return {readings.first};
    return {.doubt = fmt::format(R"({} is "{}", which could be {} or {}. {})", attribute.name, cell,
                                 readings.first.bytes(), readings.second.bytes(), mends.decimalMark)};
}

Value truthFrom(const std::string& word) {
    const bool truth = word == "yes" || word == "y" || word == "t" || word == "1";
    return truth || word == "no" || word == "n" || word == "f" || word == "0" ? Value::boolean(truth)
                                                                              : Value();
}

} // namespace

void SpellingClues::note(const Attribute& attribute, std::string_view cell) {
    if (plainCell(attribute, cell))
        return;
    const bool isNumber = storedType(attribute.type) == Type::Number;
    if (!isNumber && !isTime(attribute))
        return;
    const Readings readings = isNumber ? readNumber(trimmed(cell)) : readTime(attribute, trimmed(cell));
    if (readings.first && !readings.second)
        (isNumber ? point : dayFirst) = true;
    if (readings.second && !readings.first)
        (isNumber ? comma : monthFirst) = true;
}

DateOrder SpellingClues::dateOrder() const {
    if (dayFirst == monthFirst)
        return DateOrder::Unknown;
    return dayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

DecimalMark SpellingClues::decimalMark() const {
    if (point == comma)
        return DecimalMark::Unknown;
    return point ? DecimalMark::Point : DecimalMark::Comma;
}

ValueView plainCell(const Attribute& attribute, std::string_view cell) {
    switch (attribute.type) {
    case AttributeType::String:
        return ValueView::string(cell);
    case AttributeType::Integer:
    case AttributeType::Number:
        return isPlainInteger(cell) ? ValueView(Type::Number, cell) : ValueView();
    case AttributeType::Boolean:
        return cell == "true" || cell == "false" ? ValueView(Type::Bool, cell) : ValueView();
    case AttributeType::Date:
        return isDate(cell) ? ValueView::string(cell) : ValueView();
    case AttributeType::Timestamp:
        return parseTimestamp(cell) ? ValueView::string(cell) : ValueView();
    default:
        return {};
    }
}

CellReading readCell(const Attribute& attribute, std::string_view cell, const CellSpelling& spelling,
                     const Mends& mends) {
    const std::string_view word = trimmed(cell);
    if (!word.empty() && storedType(attribute.type) == Type::Number) {
        if (const Readings readings = readNumber(word); readings.either())
            return settleNumber(attribute, word, readings, spelling, mends);
    } else if (isTime(attribute) && !plainCell(attribute, word)) {
        if (const Readings readings = readTime(attribute, word); readings.either())
            return settleTime(attribute, word, readings, spelling.dateOrder, mends);
    } else if (attribute.type == AttributeType::Boolean) {
        if (Value truth = truthFrom(toLower(word)))
            return {std::move(truth)};
    }
    return {valueFromText(attribute, cell)};
}

} // namespace keyloom
