#include "core/formats/dumps/page_cutter.h"

#include "core/dynamo/json.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace keyloom {
namespace {

constexpr auto npos = std::string_view::npos;

std::size_t afterSpace(std::string_view text, std::size_t at) {
    return text.find_first_not_of(" \t\r\n", at);
}

[[noreturn]] void reject(std::string_view wanted, std::string_view rest) {
    throw Error("not valid JSON: expected " + std::string(wanted) + " before " +
                shortened(trimmed(rest.substr(0, std::min<std::size_t>(rest.find('\n'), 200))), 30) + '.');
}

} // namespace

void PageCutter::enter(Level level) {
    m_levels.push_back(level);
    m_expected = Expected::First;
}

void PageCutter::note(const std::string& name, ValueView value) {
    if (value.bytes().empty())
        return;
    if (name == "LastEvaluatedKey")
        m_notes.lastKey = Value(value);
    if (name == "LastEvaluatedKey" || name == "NextToken")
        m_notes.continues = true;
    if (const ValueView table = name == "TableName" ? value : value["TableName"]; table.is(Type::String))
        m_notes.table = table.text();
    if (!isPageField(name))
        m_notes.unknownFields.insert(name);
}

std::size_t PageCutter::takeField(std::string_view text, std::size_t at) {
    if (text[at] != '"')
        reject("a field's name in quotes", text.substr(at));
    const std::size_t nameEnd = endOfValue(text, at);
    const std::size_t colon = afterSpace(text, nameEnd);
    if (colon != npos && text[colon] != ':')
        reject("a colon", text.substr(colon));
    const std::size_t start = colon == npos ? npos : afterSpace(text, colon + 1);
    if (start == npos)
        return npos;
    const std::string name = parseJson(text.substr(at, nameEnd - at)).text();
    if (text[start] == '[' && (m_shape == DumpShape::Batches || name == "Items")) {
        const bool namesTable = m_shape == DumpShape::Batches && name != "TransactItems";
        m_table = *m_tables.insert(namesTable ? name : "").first;
        enter(Level::Items);
        return start + 1;
    }
    if (text[start] == '{' && name == "RequestItems") {
        enter(Level::Page);
        return start + 1;
    }
    const bool isBare = text[start] != '{' && text[start] != '[' && text[start] != '"';
    const std::size_t end = isBare ? text.find_first_of(",} \t\r\n", start) : endOfValue(text, start);
    if (end == npos)
        return npos;
    note(name, keyloom::at("in " + name, [&] { return parseJson(text.substr(start, end - start)); }));
    m_expected = Expected::Comma;
    return end;
}

std::size_t PageCutter::take(std::string_view text, std::size_t at, Chunk& chunk, std::size_t line) {
    const char byte = text[at];
    const std::optional<Level> level = m_levels.empty() ? std::nullopt : std::optional(m_levels.back());
    if (level && byte == (level == Level::Page ? '}' : ']') && m_expected != Expected::Next) {
        m_levels.pop_back();
        m_expected = m_levels.empty() ? Expected::First : Expected::Comma;
    } else if (m_expected == Expected::Comma) {
        if (byte != ',')
            reject("a comma", text.substr(at));
        m_expected = Expected::Next;
    } else if (level == Level::Page) {
        return takeField(text, at);
    } else if (level == Level::Items) {
        if (byte != '{')
            reject("an item", text.substr(at));
        const std::size_t end = endOfValue(text, at);
        if (end != npos) {
            chunk.pieces.push_back({at, end - at, {line, ++m_items}, m_table});
            m_expected = Expected::Comma;
        }
        return end;
    } else if (byte == '{') {
        m_notes.continues = false;
        enter(Level::Page);
    } else if (byte == '[' && !level) {
        enter(Level::Pages);
    } else {
        reject("another page of items, or nothing,", text.substr(at));
    }
    return at + 1;
}

std::size_t PageCutter::cut(std::string_view text, bool isLast, Chunk& chunk, std::size_t& line) {
    std::size_t at = 0;
    try {
        while (at < text.size()) {
            const std::size_t end = isJsonSpace(text[at]) ? at + 1 : take(text, at, chunk, line);
            if (end == npos)
                break;
            line += occurrences(text.substr(at, end - at), '\n');
            at = end;
        }
        if (isLast && !m_levels.empty())
            throw Error("the JSON stops before its end. Was it cut short, or is a quote or bracket missing?");
    } catch (const Error& error) {
        throw Error(RowPlace{line}.text(), error.what());
    }
    return at;
}

} // namespace keyloom
