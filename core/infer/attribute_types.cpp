#include "core/infer/attribute_types.h"

#include "core/dynamo/number.h"
#include "core/infer/anchors.h"
#include "core/infer/words.h"
#include "core/keys/attribute_values.h"
#include "core/samples/names.h"
#include "core/support/lists.h"

namespace keyloom::infer {
namespace {

using Values = std::vector<ValueView>;

bool admitsAll(const Attribute& attribute, const Values& values) {
    return std::ranges::all_of(values, [&](ValueView value) {
        Value converted;
        return value.is(storedType(attribute.type)) && admitValue(attribute, value, converted).empty();
    });
}

/// Whether a key would hold each value just as it is.
bool keepsAll(const Attribute& attribute, const Values& values) {
    return std::ranges::all_of(
        values, [&](ValueView value) { return keyForm(attribute, {}, value) == value.bytes(); });
}

/// The narrowest type for values that are not null. With `inKeys`, only one that keys hold unchanged.
Attribute typed(const std::string& name, const Values& values, bool inKeys) {
    using enum AttributeType;
    Attribute attribute{.name = name};
    for (const AttributeType type : {Date, Timestamp, Uuid, Ulid, Ksuid, String, Integer, Number, Boolean,
                                     Binary, List, Map, StringSet, NumberSet, BinarySet}) {
        attribute.type = type;
        if (values.empty() || !admitsAll(attribute, values))
            continue;
        if (!inKeys || (type != Timestamp && type != Uuid))
            return attribute;
        for (const TimeFormat format : {TimeFormat::Millis, TimeFormat::Seconds, TimeFormat::Zoneless}) {
            attribute.format = format;
            if (keepsAll(attribute, values))
                return attribute;
        }
        attribute.format = TimeFormat::Millis;
    }
    attribute.type = Any;
    return attribute;
}

bool changesCase(const Template::Part& hole) {
    return hole.filters.size() == 1 && hole.filters[0].kind <= Filter::Kind::Upper;
}

Attribute storedAttribute(const Draft& draft, const Column& column,
                          const std::vector<Template::Part>& allHoles) {
    const Marks holders = draft.holders(column.values);
    Values values;
    for (std::size_t item = 0; item < draft.size(); ++item)
        if (holders[item])
            values.push_back(column.values[item]);
    std::vector<Template::Part> holes;
    std::ranges::copy_if(allHoles, std::back_inserter(holes),
                         [&](const Template::Part& hole) { return hole.text == column.name; });
    const bool isKey = draft.survey().table.keyPosition(column.name).has_value();
    const bool asItIs =
        isKey || std::ranges::any_of(holes, [](const Template::Part& hole) { return hole.filters.empty(); });
    const auto format = draft.formats.find(column.name);
    Attribute attribute =
        format == draft.formats.end()
            ? typed(column.name, values, asItIs)
            : Attribute{.name = column.name, .type = AttributeType::Timestamp, .format = format->second};
    // A few whole prices don't show that prices are whole.
    if (attribute.type == AttributeType::Integer && holes.empty() &&
        samples::NameWords(column.name)
            .endsIn("price amount cost total balance rate weight latitude longitude"))
        attribute.type = AttributeType::Number;
    attribute.optional = holders != draft.fits;
    attribute.ignoreCase = attribute.type == AttributeType::String && !isKey && !holes.empty() &&
                           std::ranges::all_of(holes, changesCase);
    if (column.name == draft.survey().typeAttribute || contains(draft.group->splitBy, column.name))
        for (const ValueView value : values)
            addOnce(attribute.values, Value(value));
    if (attribute.values.size() == 1 && !attribute.optional)
        attribute.defaultValue = attribute.values[0];
    return attribute;
}

/// Times from 2001 to 2065.
bool isEpoch(const Values& values, std::size_t digits) {
    return std::ranges::all_of(values, [&](ValueView value) {
        return value.bytes().size() == digits && isDigits(value.bytes()) &&
               (value.bytes()[0] == '1' || value.bytes()[0] == '2');
    });
}

} // namespace

std::vector<Attribute> storedAttributes(const Draft& draft, bool withType) {
    const std::vector<Template::Part> holes = draft.holes();
    std::vector<Attribute> attributes;
    for (const Column& column : draft.columns) {
        const auto key = draft.survey().table.keyPosition(column.name);
        bool isUsed = false;
        for (std::size_t item = 0; item < draft.size(); ++item)
            isUsed = isUsed || (draft.fits[item] && column.values[item]);
        if (isUsed && !column.name.empty() && (!key || draft.isPlain[*key]) &&
            (withType || column.name != draft.survey().typeAttribute))
            attributes.push_back(storedAttribute(draft, column, holes));
    }
    return attributes;
}

PartType partTypeOf(const KeyPart& part, const std::vector<ValueView>& values) {
    PartType result{typed("value", values, true)};
    Attribute& attribute = result.attribute;
    const auto all = [&](auto&& test) { return std::ranges::all_of(values, test, &ValueView::bytes); };
    if (attribute.type != AttributeType::String || !all(isDigits))
        return result;
    const std::size_t width = values[0].bytes().size();
    const bool mayBeTime =
        part.label.empty() || samples::NameWords(part.label).has("ts time timestamp date at created");
    if (mayBeTime && (isEpoch(values, 10) || isEpoch(values, 13)) && part.key > 0) {
        attribute.type = AttributeType::Timestamp;
        attribute.format = width == 10 ? TimeFormat::EpochSeconds : TimeFormat::EpochMillis;
    } else if (all(isPlainInteger) && all([](std::string_view text) { return text.size() <= 18; })) {
        // With no label to set it apart, only a number can't run into a longer stem or a constant.
        attribute.type =
            part.followsStem || part.label.empty() ? AttributeType::Integer : AttributeType::String;
    } else if (width <= 18 && all([&](std::string_view text) { return text.size() == width; })) {
        attribute.type = AttributeType::Integer;
        result.filters = {{Filter::Kind::Pad, static_cast<std::uint32_t>(width)}};
    }
    return result;
}

} // namespace keyloom::infer
