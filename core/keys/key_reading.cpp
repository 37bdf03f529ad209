#include "core/keys/key_reading.h"

#include "core/keys/attribute_values.h"
#include "core/support/lists.h"

namespace keyloom {
namespace {

/// Holes with nothing between them split in very many ways.
constexpr std::size_t mostSteps = 20'000;

struct KeyReader {
    const std::vector<Attribute>& attributes;
    std::vector<Value> readings;
    std::size_t steps = 0;

    void read(std::span<const Template::Part> parts, std::string_view rest, const Value& known) {
        if (parts.empty()) {
            if (rest.empty())
                readings.push_back(known);
            return;
        }
        const Template::Part& part = parts.front();
        if (!part.isHole) {
            if (rest.starts_with(part.text))
                read(parts.subspan(1), rest.substr(part.text.size()), known);
            return;
        }
        for (std::size_t length = parts.size() == 1 ? rest.size() : 0;
             length <= rest.size() && ++steps < mostSteps; ++length) {
            if (parts.size() > 1 && !parts[1].isHole && !rest.substr(length).starts_with(parts[1].text))
                continue;
            Value more = known;
            if (const Value value =
                    readHole(part, *findNamed(attributes, part.text), std::string(rest.substr(0, length))))
                more.set(part.text, value);
            read(parts.subspan(1), rest.substr(length), more);
        }
    }
};

} // namespace

Value readHole(const Template::Part& hole, const Attribute& attribute, std::string text) {
    for (const Filter& filter : hole.filters) {
        if (filter.kind >= Filter::Kind::Year)
            return {};
        if (filter.kind == Filter::Kind::Invert)
            for (char& digit : text)
                digit = static_cast<char>('9' - digit + '0');
    }
    return valueFromText(attribute, text);
}

std::vector<Value> readKey(const Template& text, const std::vector<Attribute>& attributes,
                           std::string_view key) {
    KeyReader reader{attributes};
    reader.read(text.parts(), key, Value::map());
    return std::move(reader.readings);
}

} // namespace keyloom
