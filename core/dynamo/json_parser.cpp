#include "core/dynamo/json.h"

#include "core/dynamo/lenient_json.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <unordered_map>
#include <unordered_set>

namespace keyloom {
namespace {

std::string placeAfter(std::string_view before) {
    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                       characterCount(before.substr(before.rfind('\n') + 1)) + 1);
}

class ValueBuilder : public nlohmann::json::json_sax_t {
public:
    ValueBuilder(std::string_view text, std::vector<std::string>* repeats)
        : m_text(text), m_repeats(repeats) {}

    Value result() const { return Value(*PackedRange<ValueView>(m_out.view()).begin()); }

    bool null() override { return scalar({Type::Null, {}}); }
    bool boolean(bool truth) override { return scalar(ValueView::boolean(truth)); }
    bool number_integer(number_integer_t number) override { return scalar(Value::integer(number)); }
    bool number_unsigned(number_unsigned_t number) override {
        return scalar({Type::Number, std::to_string(number)});
    }
    bool number_float(number_float_t /*rounded*/, const string_t& spelling) override {
        // The lexer hands over the locale's decimal point.
        std::string text = spelling;
        std::ranges::replace(text, ',', '.');
        return scalar({Type::Number, text});
    }
    bool string(string_t& text) override { return scalar(ValueView::string(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*count*/) override { return open(Type::Map); }
    bool start_array(std::size_t /*count*/) override { return open(Type::List); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        m_open.back().name = name;
        if (!m_open.back().names.insert(name).second) {
            if (!m_repeats)
                throw Error(path(), "this field is given twice. Remove one.");
            m_repeats->push_back(shortened(path(), 200));
        }
        packed::write(m_out, ValueView::string(name));
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string place = placeAfter(m_text.substr(0, position == 0 ? 0 : position - 1));
        if (position > m_text.size())
            throw Error(place, trimmed(m_text).empty() ? "there is nothing here, where JSON was expected."
                                                       : "the JSON stops before its end. Was it cut short?");
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3);
        throw Error(place, fmt::format("not valid JSON: {}.", shortened(cause, 160)));
    }

private:
    struct Container {
        std::size_t start = 0;
        bool isMap = false;
        std::size_t members = 0;
        std::string name;
        std::unordered_set<std::string> names;
    };

    std::string path() const {
        std::string text = "$";
        for (const Container& container : m_open)
            text += container.isMap ? '.' + container.name : fmt::format("[{}]", container.members);
        return text;
    }

    bool finishMember() {
        if (!m_open.empty())
            ++m_open.back().members;
        return true;
    }

    bool scalar(ValueView value) {
        packed::write(m_out, value);
        return finishMember();
    }

    bool open(Type type) {
        if (std::ssize(m_open) == deepestJson)
            throw Error(shortened(path()),
                        fmt::format("nested deeper than the limit of {} levels.", deepestJson));
        m_open.push_back({packed::open(m_out, type), type == Type::Map});
        return true;
    }

    bool close() {
        packed::close(m_out, m_open.back().start);
        m_open.pop_back();
        return finishMember();
    }

    std::string_view m_text;
    std::vector<std::string>* m_repeats;
    ByteBuffer m_out;
    std::vector<Container> m_open;
};

Value withoutRepeats(ValueView value) {
    if (!isContainer(value.type()))
        return Value(value);
    std::unordered_map<std::string_view, ValueView> last;
    for (const Field& field : value.fields())
        last[field.name] = field.value;
    Value result(value.type(), {});
    for (const Field& field : value.fields())
        if (const auto entry = last.extract(field.name))
            result.add(field.name, withoutRepeats(entry.mapped()));
    for (const ValueView element : value.elements())
        result.add(withoutRepeats(element));
    return result;
}

Value parse(std::string_view text, std::vector<std::string>* repeats) {
    ValueBuilder builder(text, repeats);
    nlohmann::json::sax_parse(text, &builder);
    // The parser takes a zero byte for the end, and would drop whatever follows.
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
        throw Error(placeAfter(text.substr(0, zero)), "not valid JSON: there is a zero byte here.");
    return builder.result();
}

} // namespace

Value parseJson(std::string_view text) {
    return parse(text, nullptr);
}

Value parseLenientJson(std::string_view text, std::vector<std::string>& repeats) {
    const std::size_t earlier = repeats.size();
    Value value = parse(text, &repeats);
    return repeats.size() == earlier ? std::move(value) : withoutRepeats(value);
}

} // namespace keyloom
