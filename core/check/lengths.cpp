#include "core/check/lengths.h"

#include "core/keys/text_lengths.h"
#include "core/support/lists.h"

namespace keyloom::check {
namespace {

/// Far past any limit, and safe to add up.
constexpr std::int64_t longest = std::int64_t{1} << 40;

} // namespace

std::size_t declaredLength(const ChartEntry& entry, const Attribute& attribute) {
    std::size_t length = fixedLength(attribute.type);
    for (const Value& value : attribute.values)
        length = std::max(length, value.bytes().size());
    if (length == 0 && attribute.maxLength)
        return static_cast<std::size_t>(std::clamp<std::int64_t>(*attribute.maxLength, 0, longest));
    if (length != 0 || attribute.computed.empty())
        return length;
    length = attribute.computed.size();
    for (const HoleSpan& hole : findHoles(attribute.computed)) {
        const Attribute* input = findNamed(entry.attributes, hole.name(attribute.computed));
        const bool isWhole = input && input->computed.empty() && hole.nameEnd + 1 == hole.end;
        length += (isWhole ? declaredLength(entry, *input) : 0) - (hole.end - hole.begin);
    }
    return length;
}

std::size_t declaredLength(const ChartEntry& entry, const ChartKey& key) {
    std::size_t most = 0;
    for (const KeyCase& each : key.cases) {
        std::size_t total = 0;
        for (const Template::Part& part : each.text.parts()) {
            std::size_t length = part.isHole ? declaredLength(entry, *findNamed(entry.attributes, part.text))
                                             : part.text.size();
            for (const Filter& filter : part.filters)
                length = filteredLength(length, filter);
            total += length;
        }
        most = std::max(most, total);
    }
    return most;
}

} // namespace keyloom::check
