#pragma once

#include "core/dynamo/value.h"
#include "core/support/error.h"

namespace keyloom {

/// Bounds the work on references that may refer to each other, each many times over.
class Expansion {
public:
    /// Runs `work`, which gives a Value and may itself call this.
    template <class Work>
    Value step(Work&& work) {
        if (++m_depth > deepest)
            refuse();
        Value value = work();
        --m_depth;
        spend(value.bytes().size());
        return value;
    }

    void spend(std::size_t bytes) {
        m_bytes += bytes + bytesPerStep;
        if (m_bytes > mostBytes)
            refuse();
    }

private:
    [[noreturn]] static void refuse() {
        throw Error("the variables and functions here expand beyond the limit of 256 MB and 500 levels. Does "
                    "one refer to itself?");
    }

    static constexpr int deepest = 500;
    static constexpr std::size_t mostBytes = 256 << 20;
    static constexpr std::size_t bytesPerStep = 128;

    int m_depth = 0;
    std::size_t m_bytes = 0;
};

/// A list or a map with `convert` applied to each member. Members that become absent are left out.
template <class Convert>
Value withEachMember(ValueView container, Convert&& convert) {
    Value result(container.type(), {});
    for (const Field& field : container.fields())
        result.add(field.name, convert(field.value));
    for (const ValueView element : container.elements())
        if (const Value converted = convert(element))
            result.add(converted);
    return result;
}

/// The position of the brace that closes the `${` at `start`, or npos.
inline std::size_t endOfVariable(std::string_view text, std::size_t start) {
    int depth = 0;
    for (std::size_t at = start; at < text.size(); ++at)
        if (text[at] == '{')
            ++depth;
        else if (text[at] == '}' && --depth == 0)
            return at;
    return std::string_view::npos;
}

} // namespace keyloom
