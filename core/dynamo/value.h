#pragma once

#include "core/support/byte_buffer.h"

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace keyloom {

/// DynamoDB's types. Plain JSON uses Null, Bool, Number, String, List and Map.
enum class Type : std::uint8_t {
    Absent,
    Null,
    Bool,
    Number,
    String,
    Binary,
    List,
    Map,
    StringSet,
    NumberSet,
    BinarySet
};

constexpr bool isSet(Type type) {
    return type >= Type::StringSet;
}
constexpr bool isContainer(Type type) {
    return type >= Type::List;
}
Type memberType(Type set);
/// "S", "N", "BOOL", …
std::string_view tagOf(Type type);
/// Absent if `tag` names no type.
Type typeOfTag(std::string_view tag);
/// "a string", "a number", … for messages.
std::string_view typeInWords(Type type);

class ValueView;
struct Field;
template <class Element>
class PackedRange;

/// The readers that Value and ValueView share. Asking the wrong kind of value gives an empty answer.
template <class Self>
class ValueReader {
public:
    explicit operator bool() const { return self().type() != Type::Absent; }
    bool is(Type type) const { return self().type() == type; }
    bool isTrue() const { return is(Type::Bool) && self().bytes() == "true"; }
    std::string text() const { return std::string(self().bytes()); }

    /// Of a list or a set.
    PackedRange<ValueView> elements() const;
    /// Of a map, in the order they were added.
    PackedRange<Field> fields() const;
    ValueView operator[](std::string_view name) const;
    ValueView element(std::size_t position) const;
    /// Elements or fields.
    std::size_t count() const;

private:
    const Self& self() const { return static_cast<const Self&>(*this); }
};

/// A value held elsewhere. Its bytes are UTF-8 for a string, decimal text for a number, raw for binary,
/// "true" or "false", or the packed members of a container.
class ValueView : public ValueReader<ValueView> {
public:
    ValueView() = default;
    ValueView(Type type, std::string_view bytes) : m_bytes(bytes), m_type(type) {}
    static ValueView string(std::string_view text) { return {Type::String, text}; }
    static ValueView boolean(bool truth) { return {Type::Bool, truth ? "true" : "false"}; }

    Type type() const { return m_type; }
    std::string_view bytes() const { return m_bytes; }

private:
    std::string_view m_bytes;
    Type m_type = Type::Absent;
};

struct Field {
    std::string_view name;
    ValueView value;
};

/// A DynamoDB value or a JSON document, in one allocation. Numbers keep their exact text.
class Value : public ValueReader<Value> {
public:
    Value() = default;
    Value(Type type, std::string bytes) : m_bytes(std::move(bytes)), m_type(type) {}
    explicit Value(ValueView view) : m_bytes(view.bytes()), m_type(view.type()) {}

    static Value null() { return {Type::Null, {}}; }
    static Value boolean(bool truth) { return Value(ValueView::boolean(truth)); }
    static Value string(std::string_view text) { return Value(ValueView::string(text)); }
    static Value number(std::string_view text) { return {Type::Number, std::string(text)}; }
    static Value integer(std::int64_t number) { return {Type::Number, std::to_string(number)}; }
    static Value real(double number);
    static Value list(std::initializer_list<ValueView> elements = {});
    static Value strings(const std::vector<std::string>& texts);
    static Value map(std::initializer_list<Field> fields = {});

    Type type() const { return m_type; }
    std::string_view bytes() const { return m_bytes; }
    operator ValueView() const { return {m_type, m_bytes}; }

    /// Appends to a list or a set.
    Value& add(ValueView element);
    /// Appends to a map that lacks the name. An absent value adds nothing.
    Value& add(std::string_view name, ValueView value);
    /// Replaces a map's field in place, appends it if new, or removes it if `value` is absent.
    Value& set(std::string_view name, ValueView value);

private:
    std::string m_bytes;
    Type m_type = Type::Absent;
};

/// The same type and bytes. See equalValues for DynamoDB's equality.
inline bool operator==(ValueView left, ValueView right) {
    return left.type() == right.type() && left.bytes() == right.bytes();
}
inline bool operator==(const Value& left, const Value& right) {
    return ValueView(left) == ValueView(right);
}

/// A packed value is its type, its length and its bytes.
namespace packed {

constexpr unsigned char longCount = 255;

template <class Buffer>
void writeCount(Buffer& out, std::size_t count, bool wide = false) {
    if (count < longCount && !wide) [[likely]] {
        out += static_cast<char>(count);
        return;
    }
    const auto number = static_cast<std::uint32_t>(count);
    out += static_cast<char>(longCount);
    out += std::string_view(reinterpret_cast<const char*>(&number), sizeof number);
}

inline std::uint32_t readCount(const char*& in) {
    std::uint32_t count = static_cast<unsigned char>(*in++);
    if (count == longCount) [[unlikely]] {
        std::memcpy(&count, in, sizeof count);
        in += sizeof count;
    }
    return count;
}

template <class Buffer>
void write(Buffer& out, ValueView value) {
    out += static_cast<char>(value.type());
    // Containers always take the wide count, so that a parser can fill it in afterwards.
    writeCount(out, value.bytes().size(), isContainer(value.type()));
    out += value.bytes();
}

inline void read(const char*& in, ValueView& value) {
    const auto type = static_cast<Type>(*in++);
    const std::uint32_t length = readCount(in);
    value = {type, {in, length}};
    in += length;
}

inline void read(const char*& in, Field& field) {
    read(in, field.value);
    field.name = field.value.bytes();
    read(in, field.value);
}

/// Starts a container in place. Pass the result to `close` after writing its members.
std::size_t open(ByteBuffer& out, Type type);
void close(ByteBuffer& out, std::size_t start);

} // namespace packed

template <class Element>
class PackedRange {
public:
    class Iterator {
    public:
        Iterator(const char* position, const char* end) : m_next(position), m_end(end) { ++*this; }
        const Element& operator*() const { return m_current; }
        const Element* operator->() const { return &m_current; }
        bool operator==(const Iterator& other) const { return m_position == other.m_position; }
        Iterator& operator++() {
            m_position = m_next;
            if (m_next != m_end)
                packed::read(m_next, m_current);
            return *this;
        }

    private:
        const char* m_position = nullptr;
        const char* m_next;
        const char* m_end;
        Element m_current;
    };

    explicit PackedRange(std::string_view bytes) : m_begin(bytes.data()), m_end(m_begin + bytes.size()) {}
    Iterator begin() const { return {m_begin, m_end}; }
    Iterator end() const { return {m_end, m_end}; }

private:
    const char* m_begin;
    const char* m_end;
};

template <class Self>
PackedRange<ValueView> ValueReader<Self>::elements() const {
    return PackedRange<ValueView>(is(Type::List) || isSet(self().type()) ? self().bytes() : "");
}

template <class Self>
PackedRange<Field> ValueReader<Self>::fields() const {
    return PackedRange<Field>(is(Type::Map) ? self().bytes() : "");
}

template <class Self>
ValueView ValueReader<Self>::operator[](std::string_view name) const {
    for (const Field& field : fields())
        if (field.name == name)
            return field.value;
    return {};
}

template <class Self>
ValueView ValueReader<Self>::element(std::size_t position) const {
    for (const ValueView member : elements())
        if (position-- == 0)
            return member;
    return {};
}

template <class Self>
std::size_t ValueReader<Self>::count() const {
    std::size_t members = 0;
    for ([[maybe_unused]] const ValueView member :
         PackedRange<ValueView>(isContainer(self().type()) ? self().bytes() : ""))
        ++members;
    return is(Type::Map) ? members / 2 : members;
}

} // namespace keyloom
