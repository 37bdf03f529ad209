#include "core/layers/key_patterns.h"

#include "core/keys/attribute_values.h"
#include "core/keys/template_renderer.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom::layers {
namespace {

using FilterKind = Filter::Kind;
using Names = std::vector<std::string>;

const std::string digits = "0123456789";

struct Characters {
    /// Those that it has, or else those that it lacks.
    std::string listed;
    bool isAllBut = false;

    bool has(const std::string& character) const {
        return (listed.find(character) == std::string::npos) == isAllBut;
    }
    bool meets(const Characters& other) const {
        if (isAllBut)
            return other.isAllBut || other.meets(*this);
        return std::ranges::any_of(charactersOf(listed),
                                   [&](const std::string& each) { return other.has(each); });
    }
};

/// What a hole's text is made of.
struct Form {
    Characters characters{"", true};
    /// Zero if it varies.
    std::size_t length = 0;
};

std::string escaped(std::string_view text, std::string_view special = R"(\^$.*+?()[]{}|)") {
    std::string result;
    for (const char character : text) {
        if (contains(special, character))
            result += '\\';
        result += character;
    }
    return result;
}

std::string patternOf(const Form& form) {
    Names members;
    for (const std::string& character : charactersOf(form.characters.listed))
        addOnce(members, escaped(character, R"(\^-[])"));
    std::string listed = join(members, "");
    if (listed.starts_with(digits))
        listed.replace(0, digits.size(), "0-9");
    return (listed.empty() ? "." : fmt::format("[{}{}]", form.characters.isAllBut ? "^" : "", listed)) +
           (form.length == 0 ? "*" : fmt::format("{{{}}}", form.length));
}

Form formOfType(const Attribute& attribute) {
    constexpr std::array<std::size_t, 5> timestampLengths{24, 20, 19, 0, 0};
    switch (attribute.type) {
    case AttributeType::Integer:
        return {{digits + '-'}};
    case AttributeType::Number:
        return {{digits + ".-"}};
    case AttributeType::Boolean:
        return {{"truefalsTRUEFALS"}};
    case AttributeType::Date:
        return {{digits + '-'}, 10};
    case AttributeType::Timestamp:
        return {{digits + "TZtz:.-"}, timestampLengths[static_cast<std::size_t>(attribute.format)]};
    case AttributeType::Uuid:
        return {{digits + "abcdefABCDEF-"}, 36};
    case AttributeType::Ulid:
        return {.length = 26};
    case AttributeType::Ksuid:
        return {.length = 27};
    default:
        return {};
    }
}

/// A template of one entity. `delimiter` is empty where it is not a key's.
struct Text {
    const Template& whole;
    const ChartEntry& entry;
    std::string_view delimiter;

    const Attribute& attributeOf(const Template::Part& hole) const {
        return *findNamed(entry.attributes, hole.text);
    }

    Form formOf(const Template::Part& hole) const {
        const Attribute& attribute = attributeOf(hole);
        Form form = formOfType(attribute);
        if (attribute.type == AttributeType::String && refusesDelimiter(whole, hole, attribute))
            form.characters.listed = delimiter;
        for (const Filter& filter : hole.filters) {
            if (filter.kind == FilterKind::Pad || filter.kind == FilterKind::Invert)
                form = {{digits}, filter.argument};
            else if (filter.kind == FilterKind::Shard)
                form = {{digits}};
            else if (filter.kind >= FilterKind::Year)
                form = {{digits + "Tt -"},
                        4 + 3 * (static_cast<std::size_t>(filter.kind) -
                                 static_cast<std::size_t>(FilterKind::Year))};
        }
        return form;
    }

    /// Whether the part's far end can be found, coming from the other: `step` is 1 or -1.
    bool endsClearly(std::ptrdiff_t at, std::ptrdiff_t step) const {
        const auto& parts = whole.parts();
        const Template::Part& part = parts[static_cast<std::size_t>(at)];
        if (!part.isHole || formOf(part).length != 0)
            return true;
        const Template::Part& next = parts[static_cast<std::size_t>(at + step)];
        const Names characters = charactersOf(next.text);
        return !next.isHole &&
               !formOf(part).characters.has(step > 0 ? characters.front() : characters.back());
    }

    /// By part: whether its text is the same in every way to split a value.
    std::vector<bool> clearParts() const {
        std::ptrdiff_t first = 0;
        std::ptrdiff_t last = std::ssize(whole.parts()) - 1;
        while (first < last && endsClearly(first, 1))
            ++first;
        while (first < last && endsClearly(last, -1))
            --last;
        std::vector<bool> clear(whole.parts().size(), true);
        if (first < last)
            std::fill(clear.begin() + first, clear.begin() + last + 1, false);
        return clear;
    }
};

bool losesNothing(const Template::Part& hole, const Attribute& attribute) {
    if (hole.filters.size() > 1 || attribute.type == AttributeType::Any)
        return false;
    if (hole.filters.empty())
        return true;
    if (hole.filters[0].kind == FilterKind::Pad || hole.filters[0].kind == FilterKind::Invert)
        return storedType(attribute.type) == Type::Number || attribute.type == AttributeType::Timestamp;
    return hole.filters[0].kind == FilterKind::Lower &&
           (attribute.ignoreCase || attribute.type == AttributeType::Uuid);
}

ReadBack readBackOf(const std::string& source, Type type, const Text& text, const TableLayout& table) {
    ReadBack place{source};
    const auto& parts = text.whole.parts();
    const bool isBinaryHole =
        text.whole.isBareHole() && text.attributeOf(parts[0]).type == AttributeType::Binary;
    if (type == Type::Binary ? !isBinaryHole : type == Type::Number && parts.size() != 1)
        return place;
    const std::vector<bool> clear = text.clearParts();
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const Template::Part& part = parts[at];
        const std::string pattern = !part.isHole        ? escaped(part.text)
                                    : parts.size() == 1 ? ".*"
                                                        : patternOf(text.formOf(part));
        const bool isRead = part.isHole && clear[at] && !contains(place.into, part.text) &&
                            isHidden(text.entry, table, text.attributeOf(part)) &&
                            losesNothing(part, text.attributeOf(part));
        place.pattern += isRead ? '(' + pattern + ')' : pattern;
        if (isRead)
            place.into.push_back(part.text);
        if (isRead && !part.filters.empty() && part.filters[0].kind == FilterKind::Invert)
            place.inverted.push_back({part.text, part.filters[0].argument});
    }
    return place;
}

/// One character, or any number of them.
struct Atom {
    Characters characters;
    bool repeats = false;
};

std::vector<Atom> atomsOf(const Text& text) {
    std::vector<Atom> atoms;
    for (const Template::Part& part : text.whole.parts()) {
        if (part.isHole) {
            const Form form = text.formOf(part);
            atoms.insert(atoms.end(), std::max<std::size_t>(form.length, 1),
                         {form.characters, form.length == 0});
        } else {
            for (const std::string& character : charactersOf(part.text))
                atoms.push_back({{character}});
        }
    }
    return atoms;
}

/// Whether some text fits both. `reached` has the pairs of positions that some start of a text leads to.
bool overlap(const Text& first, const Text& second) {
    const std::vector<Atom> left = atomsOf(first);
    const std::vector<Atom> right = atomsOf(second);
    std::vector<std::vector<bool>> reached(left.size() + 2, std::vector<bool>(right.size() + 2));
    reached[0][0] = true;
    for (std::size_t i = 0; i <= left.size(); ++i) {
        for (std::size_t j = 0; j <= right.size(); ++j) {
            if (!reached[i][j])
                continue;
            if (i < left.size() && left[i].repeats)
                reached[i + 1][j] = true;
            if (j < right.size() && right[j].repeats)
                reached[i][j + 1] = true;
            if (i < left.size() && j < right.size() && left[i].characters.meets(right[j].characters))
                reached[left[i].repeats ? i : i + 1][right[j].repeats ? j : j + 1] = true;
        }
    }
    return reached[left.size()][right.size()];
}

/// Adds a place for each case, unless it can't be told which of them gave a value.
void addPlaces(const Chart& chart, const ChartEntry& entry, const KeyAttribute& source,
               const std::vector<KeyCase>& cases, bool isUnconditional, std::vector<ReadBack>& places) {
    const TableLayout& table = chart.tableOf(entry);
    const auto key = table.keyPosition(source.name);
    const auto textOf = [&](const KeyCase& each) {
        return Text{each.text, entry, key ? chart.delimiter : std::string_view()};
    };
    std::vector<ReadBack> found;
    for (const KeyCase& each : cases) {
        const auto isLike = [&](const KeyCase& other) {
            return other.text != each.text && overlap(textOf(each), textOf(other));
        };
        found.push_back(std::ranges::any_of(cases, isLike)
                            ? ReadBack()
                            : readBackOf(source.name, source.type, textOf(each), table));
    }
    const Names inputs = ChartKey{.cases = cases}.inputs();
    for (ReadBack& place : found) {
        for (const std::string& name : place.into) {
            const auto mayLack = [&](const std::string& input) {
                const Attribute* attribute = findNamed(entry.attributes, input);
                return input != name && attribute && attribute->optional;
            };
            const bool isWritten =
                (key && table.primary().hasKey(*key)) ||
                (isUnconditional && cases.back().when.isEmpty() && std::ranges::none_of(inputs, mayLack));
            if (isWritten &&
                std::ranges::all_of(found, [&](const ReadBack& each) { return contains(each.into, name); }))
                place.certain.push_back(name);
        }
    }
    for (const ReadBack& place : found) {
        const auto isInTableKey = [&](const std::string& name) {
            return std::ranges::any_of(places, [&](const ReadBack& earlier) {
                const auto earlierKey = table.keyPosition(earlier.source);
                return earlier.source != source.name && earlierKey && table.primary().hasKey(*earlierKey) &&
                       contains(earlier.certain, name);
            });
        };
        if (!std::ranges::all_of(place.into, isInTableKey))
            places.push_back(place);
    }
}

} // namespace

bool isHidden(const ChartEntry& entry, const TableLayout& table, const Attribute& attribute) {
    const auto key = table.keyPosition(attribute.name);
    if (!key || !contains(entry.keys[*key].inputs(), attribute.name))
        return !attribute.stored && !key;
    const auto keepsValue = [](const KeyCase& each) {
        const auto& parts = each.text.parts();
        return parts.size() == 1 && parts[0].isHole &&
               std::ranges::all_of(parts[0].filters,
                                   [](const Filter& filter) { return filter.kind <= FilterKind::Upper; });
    };
    const bool isEpoch =
        attribute.type == AttributeType::Timestamp && attribute.format >= TimeFormat::EpochSeconds;
    const Type type = isEpoch ? Type::Number : storedType(attribute.type);
    return !std::ranges::all_of(entry.keys[*key].cases, keepsValue) ||
           (type != Type::Absent && type != table.keys[*key].type);
}

std::vector<ReadBack> readBacksOf(const Chart& chart, const ChartEntry& entry) {
    const TableLayout& table = chart.tableOf(entry);
    std::vector<ReadBack> places;
    if (std::ranges::none_of(entry.attributes,
                             [&](const Attribute& each) { return isHidden(entry, table, each); }))
        return places;
    for (std::size_t key = 0; key < table.keys.size(); ++key)
        addPlaces(chart, entry, table.keys[key], entry.keys[key].cases,
                  chart.sparseConditions(entry, key).empty(), places);
    for (const Attribute& attribute : entry.attributes)
        if (!attribute.computed.empty() && attribute.type == AttributeType::String && attribute.stored &&
            !table.keyPosition(attribute.name))
            addPlaces(chart, entry, {.name = attribute.name}, {{{}, Template::parse(attribute.computed)}},
                      true, places);
    return places;
}

std::string shapeOf(const Chart& chart, const ChartEntry& entry, std::size_t key) {
    Names choices;
    for (const KeyCase& each : entry.keys[key].cases) {
        std::string pattern;
        for (const Template::Part& part : each.text.parts())
            pattern += part.isHole ? patternOf(Text{each.text, entry, chart.delimiter}.formOf(part))
                                   : escaped(part.text);
        addOnce(choices, pattern);
    }
    return join(choices, "|");
}

bool shapesDiffer(const Chart& chart, const ChartEntry& first, const ChartEntry& second) {
    const TableLayout& table = chart.tableOf(first);
    return std::ranges::any_of(table.primary().keys(), [&](std::size_t key) {
        for (const KeyCase& ours : first.keys[key].cases)
            for (const KeyCase& theirs : second.keys[key].cases)
                if (overlap({ours.text, first, chart.delimiter}, {theirs.text, second, chart.delimiter}))
                    return false;
        return table.keys[key].type == Type::String;
    });
}

} // namespace keyloom::layers
