#include "core/query/api_request.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/condition_words.h"
#include "core/dynamo/json.h"
#include "core/dynamo/limits.h"
#include "core/dynamo/number.h"
#include "core/dynamo/typed_json.h"
#include "core/keys/validation.h"
#include "core/query/aliases.h"
#include "core/query/reserved_words.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

/// By ReadRequest::Select.
constexpr std::array<std::string_view, 5> selectNames{"", "ALL_ATTRIBUTES", "ALL_PROJECTED_ATTRIBUTES",
                                                      "SPECIFIC_ATTRIBUTES", "COUNT"};
constexpr std::array<std::string_view, 5> legacyFields{"KeyConditions", "QueryFilter", "ScanFilter",
                                                       "AttributesToGet", "ConditionalOperator"};
constexpr std::size_t placeholderBytes = 255;

bool isPlaceholderWord(std::string_view word) {
    return !word.empty() && word.size() < placeholderBytes &&
           std::ranges::all_of(word, words::isNameCharacter);
}

/// ExpressionAttributeNames or ExpressionAttributeValues, and which of them have been used.
class Substitutions {
public:
    Substitutions(std::string_view field, ValueView map, char sign) : m_field(field) {
        if (map && map.bytes().empty())
            throw Rejection(fmt::format("{} must not be empty.", field));
        for (const Field& each : map.fields()) {
            if (!each.name.starts_with(sign) || !isPlaceholderWord(each.name.substr(1)))
                throw Rejection(
                    fmt::format("{} has the key \"{}\", but needs {} and then letters, digits or _.", field,
                                shortened(each.name), sign));
            m_entries.push_back({each.name, each.value});
        }
    }

    ValueView use(std::string_view placeholder) {
        Entry* entry = findNamed(m_entries, placeholder);
        if (!entry)
            throw Rejection(fmt::format("{} is not defined in {}.", placeholder, m_field));
        entry->used = true;
        return entry->value;
    }

    void checkAllUsed() const {
        for (const Entry& entry : m_entries)
            if (!entry.used)
                throw Rejection(fmt::format("{} defines {}, which no expression uses.", m_field, entry.name));
    }

private:
    struct Entry {
        std::string_view name;
        ValueView value;
        bool used = false;
    };
    std::string_view m_field;
    std::vector<Entry> m_entries;
};

class RequestReader {
public:
    explicit RequestReader(ValueView json)
        : m_json(json),
          m_names("ExpressionAttributeNames", field("ExpressionAttributeNames", Type::Map), '#'),
          m_values("ExpressionAttributeValues", field("ExpressionAttributeValues", Type::Map), ':') {}

    ReadRequest read(const Chart& chart, ReadOperation operation) {
        for (const Field& each : m_json.fields())
            if (contains(legacyFields, each.name) && !each.value.is(Type::Null))
                throw Rejection(
                    fmt::format("Keyloom does not take the legacy {}. Use expressions.", each.name));
        ReadRequest request{.operation = operation,
                            .consistent = field("ConsistentRead", Type::Bool).isTrue()};
        request.projection = expression("ProjectionExpression", parseRequestPaths);
        if (operation == ReadOperation::GetItem)
            readKey(request);
        else
            readPaging(request);
        m_names.checkAllUsed();
        // GetItem has no such field, and unknown fields are ignored.
        if (operation != ReadOperation::GetItem)
            m_values.checkAllUsed();

        const std::string_view table = resourceName("TableName");
        if (!findNamed(chart.tables, table))
            throw TableNotFound(
                fmt::format("There is no table \"{}\".{}", table, didYouMean(table, namesOf(chart.tables))));
        request.table = chart.tablePosition(table);
        if (operation != ReadOperation::GetItem && field("IndexName", Type::String)) {
            const auto index = chart.tables[request.table].indexPosition(resourceName("IndexName"));
            if (!index)
                throw Rejection(fmt::format("{} has no index {}.", table, excerpt(m_json["IndexName"])));
            request.index = *index;
        }
        return request;
    }

private:
    /// Absent if left out or null.
    ValueView field(std::string_view name, Type type) const {
        const ValueView value = m_json[name];
        if (value.type() > Type::Null && !value.is(type))
            throw Rejection(fmt::format("{} must be {}.", name, typeInWords(type)));
        return value.is(type) ? value : ValueView();
    }

    std::string_view resourceName(std::string_view name) const {
        const std::string_view text = field(name, Type::String).bytes();
        if (!isValidTableName(text))
            throw Rejection(fmt::format("{} must be 3 to 255 letters, digits, _, - or dots.", name));
        return text;
    }

    std::optional<std::int64_t> integer(std::string_view name) const {
        const ValueView value = field(name, Type::Number);
        if (value && (!isPlainInteger(value.bytes()) || value.bytes().size() > 18))
            throw Rejection(fmt::format("{} must be a whole number of at most 18 digits.", name));
        return value ? std::optional(std::stoll(value.text())) : std::nullopt;
    }

    Value item(std::string_view name) const {
        const ValueView typed = field(name, Type::Map);
        Value result = typed ? Value::map() : Value();
        for (const Field& each : typed.fields())
            result.add(each.name, fromTypedJson(each.value));
        return result;
    }

    std::string attributeName(std::string_view word) {
        if (word.starts_with('#')) {
            const ValueView name = m_names.use(word);
            if (!name.is(Type::String) || name.bytes().empty())
                throw Rejection(fmt::format("{} must stand for a name.", word));
            return name.text();
        }
        if (word.starts_with('_') || isReservedWord(word))
            throw Rejection(fmt::format("{} {}. Use a #placeholder for it.", word,
                                        word.starts_with('_') ? "starts with _" : "is a reserved word"));
        return std::string(word);
    }

    template <class Parsed>
    Parsed expression(const char* name, Parsed (*parse)(std::string_view, const Placeholders&)) {
        const ValueView text = field(name, Type::String);
        if (!text)
            return {};
        if (text.bytes().size() > limits::expressionBytes)
            throw Rejection(fmt::format("{} is longer than {} bytes.", name, limits::expressionBytes));
        const Placeholders placeholders{
            [&](std::string_view word) { return attributeName(word); },
            [&](std::string_view word) { return fromTypedJson(m_values.use(word)); }};
        return at(name, [&] { return parse(text.bytes(), placeholders); });
    }

    void readKey(ReadRequest& request) const {
        const Value key = item("Key");
        if (key.bytes().empty())
            throw Rejection("GetItem needs a Key.");
        for (const Field& each : key.fields())
            request.keyCondition.parts.push_back(
                {Condition::Kind::Equal,
                 {Operand::attribute(std::string(each.name)), Operand::constant(each.value)}});
    }

    void readPaging(ReadRequest& request) {
        request.filter = expression("FilterExpression", parseRequestCondition);
        request.limit = integer("Limit");
        request.startKey = item("ExclusiveStartKey");
        if (const ValueView select = field("Select", Type::String)) {
            const auto* found = std::find(selectNames.begin() + 1, selectNames.end(), select.bytes());
            if (found == selectNames.end())
                throw Rejection(fmt::format("Select must be {}.",
                                            listInWords({selectNames.begin() + 1, selectNames.end()}, "or")));
            request.select = static_cast<ReadRequest::Select>(found - selectNames.begin());
        }
        if (request.operation == ReadOperation::Query) {
            request.keyCondition = expression("KeyConditionExpression", parseRequestCondition);
            if (request.keyCondition.isEmpty())
                throw Rejection("A Query needs a KeyConditionExpression.");
            request.descending = field("ScanIndexForward", Type::Bool) == ValueView::boolean(false);
            return;
        }
        const auto number = integer("Segment");
        const auto total = integer("TotalSegments");
        if (number.has_value() != total.has_value())
            throw Rejection("Segment and TotalSegments go together.");
        request.segment = {number.value_or(0), total.value_or(1)};
    }

    ValueView m_json;
    Substitutions m_names;
    Substitutions m_values;
};

} // namespace

ReadRequest requestFromApi(const Chart& chart, ReadOperation operation, ValueView json) {
    if (!json.is(Type::Map))
        throw Rejection("The request must be an object.");
    return RequestReader(json).read(chart, operation);
}

Value requestToApi(const Chart& chart, const ReadRequest& request) {
    const TableLayout& table = chart.tables[request.table];
    Aliases aliases;
    const Spelling spelling = aliases.spelling();
    Value json = Value::map({{"TableName", ValueView::string(table.name)}});
    const auto addText = [&](std::string_view name, std::string_view text) {
        json.add(name, text.empty() ? ValueView() : ValueView::string(text));
    };
    addText("IndexName", table.indexes[request.index].name);
    if (request.operation == ReadOperation::GetItem) {
        Value key = Value::map();
        for (const KeyClause& clause : keyClausesOf(table, 0, request.keyCondition))
            key.add(table.keys[clause.key].name, toTypedJson(clause.values[0].value));
        json.add("Key", key);
    } else {
        addText("KeyConditionExpression", toText(request.keyCondition, spelling));
    }
    addText("FilterExpression", toText(request.filter, spelling));
    std::vector<std::string> paths;
    paths.reserve(request.projection.size());
    for (const Path& path : request.projection)
        paths.push_back(toText(path, spelling));
    addText("ProjectionExpression", join(paths, ", "));
    aliases.addTo(json);
    addText("Select", selectNames[static_cast<std::size_t>(request.select)]);
    if (request.descending && request.operation == ReadOperation::Query)
        json.add("ScanIndexForward", ValueView::boolean(false));
    if (request.consistent)
        json.add("ConsistentRead", ValueView::boolean(true));
    if (request.limit)
        json.add("Limit", Value::integer(*request.limit));
    if (request.startKey)
        json.add("ExclusiveStartKey", toTypedItem(request.startKey));
    if (request.segment.total > 1)
        json.add("Segment", Value::integer(request.segment.number))
            .add("TotalSegments", Value::integer(request.segment.total));
    return json;
}

} // namespace keyloom
