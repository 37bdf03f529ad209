#include "core/dynamo/json.h"

#include "core/support/text.h"

#include <nlohmann/json.hpp>

#include <utility>

namespace keyloom {
namespace {

// Looks at eight bytes at once for a control character, a quote or a backslash.
bool holdsSpecialByte(std::uint64_t word) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const std::uint64_t below =
        (word - ones * 0x20) | ((word ^ (ones * '"')) - ones) | ((word ^ (ones * '\\')) - ones);
    return (below & ~word & (ones * 0x80)) != 0;
}

bool needsEscapes(std::string_view text) {
    std::uint64_t word = 0;
    if (text.size() < sizeof word)
        return std::ranges::any_of(text, [](char byte) {
            return static_cast<unsigned char>(byte) < 0x20 || byte == '"' || byte == '\\';
        });
    for (std::size_t i = 0; i + sizeof word < text.size(); i += sizeof word) {
        std::memcpy(&word, text.data() + i, sizeof word);
        if (holdsSpecialByte(word))
            return true;
    }
    std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
    return holdsSpecialByte(word);
}

class SpacedWriter {
public:
    explicit SpacedWriter(const OneLineRule& oneLine) : m_oneLine(oneLine) {}

    std::string text(ValueView value, bool oneLine) {
        write(value, oneLine);
        return m_out.str();
    }

private:
    void write(ValueView value, bool oneLine) {
        if (!isContainer(value.type()) || value.bytes().empty()) {
            appendJson(m_out, value);
            return;
        }
        oneLine = oneLine || (m_oneLine && m_oneLine(m_path, value));
        const bool isMap = value.is(Type::Map);
        bool first = true;
        const auto writeMember = [&](std::string_view name, ValueView member) {
            m_path.push_back(name);
            if (!std::exchange(first, false))
                m_out += oneLine ? ", " : ",";
            if (!oneLine)
                startLine();
            if (isMap) {
                appendJsonString(m_out, name);
                m_out += ": ";
            }
            write(member, oneLine);
            m_path.pop_back();
        };
        m_out += isMap ? '{' : '[';
        for (const Field& field : value.fields())
            writeMember(field.name, field.value);
        for (const ValueView element : value.elements())
            writeMember("", element);
        if (!oneLine)
            startLine();
        m_out += isMap ? '}' : ']';
    }

    void startLine() {
        m_out += '\n';
        std::fill_n(m_out.extend(m_path.size() * 2), m_path.size() * 2, ' ');
    }

    const OneLineRule& m_oneLine;
    std::vector<std::string_view> m_path;
    ByteBuffer m_out;
};

void appendContainer(ByteBuffer& out, ValueView value) {
    out += value.is(Type::Map) ? '{' : '[';
    for (const Field& field : value.fields()) {
        appendJsonString(out, field.name);
        out += ':';
        appendJson(out, field.value);
        out += ',';
    }
    for (const ValueView element : value.elements()) {
        appendJson(out, element);
        out += ',';
    }
    if (!value.bytes().empty())
        out.truncate(out.size() - 1);
    out += value.is(Type::Map) ? '}' : ']';
}

} // namespace

void appendJsonString(ByteBuffer& out, std::string_view text) {
    if (needsEscapes(text)) [[unlikely]] {
        out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        return;
    }
    out += '"';
    out += text;
    out += '"';
}

void appendJson(ByteBuffer& out, ValueView value) {
    if (value.is(Type::String))
        appendJsonString(out, value.bytes());
    else if (value.is(Type::Number) || value.is(Type::Bool))
        out += value.bytes();
    else if (value.is(Type::Binary))
        appendJsonString(out, toBase64(value.bytes()));
    else if (isContainer(value.type()))
        appendContainer(out, value);
    else
        out += "null";
}

std::string toJson(ValueView value) {
    ByteBuffer out;
    appendJson(out, value);
    return out.str();
}

std::string toPrettyJson(ValueView value, const OneLineRule& oneLine) {
    return SpacedWriter(oneLine).text(value, false);
}

std::string toDisplayText(ValueView value) {
    if (value.is(Type::Binary))
        return toBase64(value.bytes());
    if (!value || value.is(Type::String))
        return value.text();
    return SpacedWriter({}).text(value, true);
}

std::string excerpt(ValueView value) {
    return shortened(toJson(value));
}

} // namespace keyloom
