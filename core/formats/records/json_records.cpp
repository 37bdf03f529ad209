#include "core/formats/records/json_records.h"

#include "core/dynamo/json.h"
#include "core/support/error.h"

#include <fmt/core.h>
#include <simdjson.h>

namespace keyloom {
namespace {

namespace json = simdjson::ondemand;

static_assert(Chunk::padding >= simdjson::SIMDJSON_PADDING);

/// simdjson checks a number only while rounding it to 64 bits.
bool isJsonNumber(std::string_view text) {
    std::size_t at = 0;
    const auto take = [&](char one, char other) {
        const bool found = at < text.size() && (text[at] == one || text[at] == other);
        at += found ? 1 : 0;
        return found;
    };
    const auto takeDigits = [&] {
        const std::size_t start = at;
        while (at < text.size() && text[at] >= '0' && text[at] <= '9')
            ++at;
        return at != start;
    };
    take('-', '-');
    if ((!take('0', '0') && !takeDigits()) || (take('.', '.') && !takeDigits()))
        return false;
    if (!take('e', 'E'))
        return at == text.size();
    take('+', '-');
    return takeDigits() && at == text.size();
}

bool repeatsName(ValueView map) {
    thread_local std::vector<std::string_view> names;
    names.clear();
    for (const Field& field : map.fields())
        names.push_back(field.name);
    std::ranges::sort(names);
    return std::ranges::adjacent_find(names) != names.end();
}

/// Visits every token, as simdjson validates only what is visited. It says whether a record is good; the
/// slower parseJson then says why not.
class RecordParser {
public:
    bool parse(std::string_view text, RecordBlockBuilder& builder) {
        m_hasEscapes = text.find('\\') != std::string_view::npos;
        json::document document;
        json::object object;
        if (m_parser.iterate(text.data(), text.size(), text.size() + Chunk::padding).get(document) ||
            document.get_object().get(object))
            return false;
        const bool fine = forEachField(object, [&](std::string_view name, json::value& member) {
            ValueView value = scalar(member);
            if (isContainer(value.type())) [[unlikely]] {
                m_nested.truncate(0);
                value = pack(member, 2) ? *PackedRange<ValueView>(m_nested.view()).begin() : ValueView();
            }
            return value && builder.add(name, value);
        });
        return fine && document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    }

private:
    template <class Visit>
    bool forEachField(json::object& object, Visit&& visit) {
        for (auto each : object) {
            if (each.error())
                return false;
            json::field& field = each.value_unsafe();
            std::string_view name;
            if (!m_hasEscapes) {
                const char* start = field.key().raw();
                const char* end = field.value().raw_json_token().data();
                while (*--end != '"') {
                }
                name = {start, end};
            } else if (field.unescaped_key().get(name)) {
                return false;
            }
            if (!visit(name, field.value()))
                return false;
        }
        return true;
    }

    /// Absent if invalid. A container comes back empty, and unread.
    [[gnu::always_inline]] ValueView scalar(json::value& value) const {
        std::string_view token = value.raw_json_token();
        while (!token.empty() &&
               (token.back() == ' ' || token.back() == '\n' || token.back() == '\r' || token.back() == '\t'))
            token.remove_suffix(1);
        if (token.starts_with('"')) {
            if (m_hasEscapes)
                return value.get_string().get(token) ? ValueView() : ValueView::string(token);
            // Unless it is consumed, simdjson takes a string before a colon for a key.
            return value.get_raw_json_string().error()
                       ? ValueView()
                       : ValueView::string({token.data() + 1, token.size() - 2});
        }
        if (isJsonNumber(token))
            return {Type::Number, token};
        if (token == "true" || token == "false")
            return {Type::Bool, token};
        if (token == "null")
            return {Type::Null, {}};
        return token == "{" || token == "[" ? ValueView(token == "{" ? Type::Map : Type::List, {})
                                            : ValueView();
    }

    bool pack(json::value& value, int depth) {
        const ValueView kind = scalar(value);
        if (!isContainer(kind.type())) {
            packed::write(m_nested, kind);
            return static_cast<bool>(kind);
        }
        const std::size_t start = packed::open(m_nested, kind.type());
        if (depth > deepestJson ||
            !(kind.is(Type::Map) ? packFields(value, depth) : packElements(value, depth)))
            return false;
        packed::close(m_nested, start);
        return !repeatsName({kind.type(), m_nested.view(start)});
    }

    bool packFields(json::value& value, int depth) {
        json::object object;
        return !value.get_object().get(object) &&
               forEachField(object, [&](std::string_view name, json::value& member) {
                   packed::write(m_nested, ValueView::string(name));
                   return pack(member, depth + 1);
               });
    }

    bool packElements(json::value& value, int depth) {
        json::array array;
        if (value.get_array().get(array))
            return false;
        for (auto element : array)
            if (element.error() || !pack(element.value_unsafe(), depth + 1))
                return false;
        return true;
    }

    json::parser m_parser;
    ByteBuffer m_nested;
    bool m_hasEscapes = false;
};

std::string faultOf(std::string_view text, const RowPlace& place, const Mends& mends) {
    if (std::string fault = encodingFault(text, mends); !fault.empty())
        return fault;
    try {
        const Value value = parseJson(text);
        return value.is(Type::Map)
                   ? "not valid JSON: there is more text after the record."
                   : fmt::format(R"(this is {}, but a record is an object such as {{"id": 1}}.)",
                                 typeInWords(value.type()));
    } catch (const Error& error) {
        // Its lines count from the record's start.
        const std::string_view message = error.what();
        constexpr std::string_view firstLine = "line 1, ";
        if (place.element == 0 && message.starts_with(firstLine))
            return std::string(message.substr(firstLine.size()));
        return (message.starts_with("line ") ? "in its " : "") + std::string(message);
    }
}

} // namespace

std::string encodingFault(std::string_view text, const Mends& mends) {
    return simdjson::validate_utf8(text.data(), text.size()) ? ""
                                                             : "this is not UTF-8 text. " + mends.encoding;
}

void parseJsonRecords(const Chunk& chunk, const Mends& mends, RecordBlockBuilder& builder,
                      RecordBatch& batch) {
    RecordParser parser;
    for (const Chunk::Piece& piece : chunk.pieces) {
        const std::string_view text = chunk.text().substr(piece.start, piece.size);
        if (parser.parse(text, builder)) [[likely]]
            batch.endRecord(builder, piece.place);
        else
            batch.refuse(builder, piece.place, faultOf(text, piece.place, mends));
    }
}

} // namespace keyloom
