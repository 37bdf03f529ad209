#include "core/infer/part_clues.h"

#include "core/infer/attribute_types.h"
#include "core/infer/segments.h"
#include "core/infer/words.h"
#include "core/support/lists.h"

namespace keyloom::infer {

std::vector<ValueView> presentValues(const KeyPart& part) {
    std::vector<ValueView> values;
    std::ranges::copy_if(part.values, std::back_inserter(values),
                         [](ValueView value) { return static_cast<bool>(value); });
    return values;
}

bool inTableKey(const Draft& draft, const KeyPart& part) {
    return draft.survey().table.primary().hasKey(part.key);
}

bool endsIdentity(const Draft& draft, const KeyPart& part) {
    return inTableKey(draft, part) &&
           std::none_of(&part + 1, draft.parts.data() + draft.parts.size(), [&](const KeyPart& later) {
               return inTableKey(draft, later) && later.name != part.name;
           });
}

std::string hintFor(const Draft& draft, const KeyPart& part) {
    const Survey& survey = draft.survey();
    const std::uint16_t facet = draft.group->facet();
    std::string alias =
        facet != Survey::noFacet && inTableKey(draft, part) ? survey.facets[facet].aliases[part.key] : "";
    if (alias.empty() || isGenericKeyName(alias))
        alias = survey.table.keys[part.key].name;
    const std::string text = draft.keys[part.key][0].text.text();
    std::vector<std::string_view> segments = segmentsOf(text, survey.delimiter);
    const std::vector<std::string_view> hints = segmentsOf(alias, survey.delimiter);
    if (hints.size() != segments.size())
        std::erase_if(segments,
                      [](std::string_view segment) { return segment.find('{') == std::string_view::npos; });
    for (std::size_t i = 0; i < hints.size() && hints.size() == segments.size(); ++i) {
        const std::vector<HoleSpan> holes = findHoles(hints[i]);
        const std::string hint = camelCase(holes.empty() ? hints[i] : holes[0].name(hints[i]));
        if (segments[i].find('{' + part.name + '}') != std::string_view::npos &&
            std::ranges::count(segments[i], '{') == 1 && !isGenericKeyName(hint) && !isFiller(hint) &&
            hint != "id" && hint != "key" && isWord(hint))
            return hint;
    }
    return {};
}

std::string shapeOf(const KeyPart& part) {
    const AttributeType type = partTypeOf(part, presentValues(part)).attribute.type;
    if (type == AttributeType::Date)
        return "date";
    const auto isTime = [](std::string_view text) {
        return text.size() > 6 && isDigits(text.substr(0, 4)) && !isDigit(text[4]) && atomLength(text) > 0;
    };
    if (type == AttributeType::Timestamp || allValues(part, isTime))
        return presentValues(part)[0].bytes().size() == 7 ? "month" : "timestamp";
    if (allValues(part, [](std::string_view text) {
            return text.find('@') != std::string_view::npos && text.find('.') != std::string_view::npos;
        }))
        return "email";
    return allValues(part, isStatus) ? "status" : "";
}

const Column* rivalOf(const Draft& draft, const KeyPart& part, const std::string& name) {
    const std::vector<ValueView> present = presentValues(part);
    for (const Column& column : draft.columns) {
        if (part.followsStem || !draft.survey().isData(column.name) ||
            draft.survey().isTableKey(column.name) || findNamed(draft.parts, column.name))
            continue;
        std::size_t equal = 0;
        for (std::size_t item = 0; item < draft.size(); ++item)
            equal += part.values[item] && part.values[item].bytes() == column.values[item].bytes() ? 1 : 0;
        const bool mostlyEqual =
            equal >= 3 && 4 * equal >= 3 * present.size() && present[0].bytes().size() > 2;
        if (equal < present.size() && (mostlyEqual || camelCase(column.name) == camelCase(name)))
            return &column;
    }
    return nullptr;
}

} // namespace keyloom::infer
