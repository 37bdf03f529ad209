#pragma once

#include "core/dynamo/json.h"
#include "core/support/error.h"

#include <fmt/core.h>

namespace keyloom {

/// A JSON value and the path to it, for readers whose errors name the place.
struct JsonNode {
    ValueView value;
    std::string path = "$";

    JsonNode child(const Field& field) const { return {field.value, fmt::format("{}.{}", path, field.name)}; }
    JsonNode operator[](std::string_view name) const { return child({name, value[name]}); }
    /// Neither absent nor null.
    bool isGiven() const { return value && !value.is(Type::Null); }

    [[noreturn]] void reject(std::string_view wanted) const {
        throw Error(path, value ? fmt::format("expected {}, but found {}.", wanted, excerpt(value))
                                : fmt::format("this field is missing. Add it, as {}.", wanted));
    }

    ValueView as(Type type) const {
        if (!value.is(type))
            reject(typeInWords(type));
        return value;
    }

    std::string text() const { return as(Type::String).text(); }
    std::string textOr(std::string_view fallback) const { return isGiven() ? text() : std::string(fallback); }

    template <class Visit>
    void forEachElement(Visit&& visit) const {
        std::size_t position = 0;
        for (const ValueView element : as(Type::List).elements())
            visit(JsonNode{element, fmt::format("{}[{}]", path, position++)});
    }
};

} // namespace keyloom
