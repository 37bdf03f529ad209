#include "core/dynamo/value.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

struct TypeNames {
    std::string_view tag;
    std::string_view words;
};

constexpr std::array<TypeNames, 11> typeNames{{{"", "nothing"},
                                               {"NULL", "null"},
                                               {"BOOL", "true or false"},
                                               {"N", "a number"},
                                               {"S", "a string"},
                                               {"B", "binary"},
                                               {"L", "a list"},
                                               {"M", "an object"},
                                               {"SS", "a string set"},
                                               {"NS", "a number set"},
                                               {"BS", "a binary set"}}};

} // namespace

Type memberType(Type set) {
    if (set == Type::StringSet)
        return Type::String;
    return set == Type::NumberSet ? Type::Number : Type::Binary;
}

std::string_view tagOf(Type type) {
    return typeNames[static_cast<std::size_t>(type)].tag;
}

Type typeOfTag(std::string_view tag) {
    for (std::size_t i = 0; i < typeNames.size(); ++i)
        if (typeNames[i].tag == tag)
            return static_cast<Type>(i);
    return Type::Absent;
}

std::string_view typeInWords(Type type) {
    return typeNames[static_cast<std::size_t>(type)].words;
}

Value Value::real(double number) {
    return {Type::Number, fmt::format("{}", number)};
}

Value Value::list(std::initializer_list<ValueView> elements) {
    Value result(Type::List, {});
    for (const ValueView element : elements)
        result.add(element);
    return result;
}

Value Value::strings(const std::vector<std::string>& texts) {
    Value result = list();
    for (const std::string& each : texts)
        result.add(ValueView::string(each));
    return result;
}

Value Value::map(std::initializer_list<Field> fields) {
    Value result(Type::Map, {});
    for (const Field& field : fields)
        result.add(field.name, field.value);
    return result;
}

Value& Value::add(ValueView element) {
    packed::write(m_bytes, element);
    return *this;
}

Value& Value::add(std::string_view name, ValueView value) {
    if (value) {
        m_type = Type::Map;
        add(ValueView::string(name)).add(value);
    }
    return *this;
}

Value& Value::set(std::string_view name, ValueView value) {
    Value result = map();
    for (const Field& field : fields())
        result.add(field.name, field.name == name ? value : field.value);
    if (!(*this)[name])
        result.add(name, value);
    return *this = std::move(result);
}

std::size_t packed::open(ByteBuffer& out, Type type) {
    write(out, {type, {}});
    return out.size();
}

void packed::close(ByteBuffer& out, std::size_t start) {
    const auto length = static_cast<std::uint32_t>(out.size() - start);
    std::memcpy(out.at(start - sizeof length), &length, sizeof length);
}

} // namespace keyloom
