#include "core/infer/part_names.h"

#include "core/dynamo/number.h"
#include "core/infer/attribute_types.h"
#include "core/infer/entity_names.h"
#include "core/infer/segments.h"
#include "core/infer/words.h"
#include "core/samples/names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <unordered_set>
#include <utility>

namespace keyloom::infer {
namespace {

using Names = std::vector<std::string>;
using samples::NameWords;

std::vector<ValueView> presentValues(const KeyPart& part) {
    std::vector<ValueView> values;
    std::ranges::copy_if(part.values, std::back_inserter(values),
                         [](ValueView value) { return static_cast<bool>(value); });
    return values;
}

template <class Test>
bool allValues(const KeyPart& part, Test&& test) {
    return std::ranges::all_of(part.values, [&](ValueView value) { return !value || test(value.bytes()); });
}

bool inTableKey(const Draft& draft, const KeyPart& part) {
    return draft.survey().table.primary().hasKey(part.key);
}

/// Whether no part of the table's keys comes after it.
bool endsIdentity(const Draft& draft, const KeyPart& part) {
    return inTableKey(draft, part) &&
           std::none_of(&part + 1, draft.parts.data() + draft.parts.size(), [&](const KeyPart& later) {
               return inTableKey(draft, later) && later.name != part.name;
           });
}

std::string idOf(std::string_view thing) {
    return singular(camelCase(thing)) + "Id";
}

/// What the facet or the key's own name calls the part: State#Date names both of its holes.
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

/// "date" or "email", if the values show what they are.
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

/// The stored attribute that the part seems meant to be, by its name or by most of its values, but is not.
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

class Namer {
public:
    explicit Namer(std::span<Draft> drafts)
        : m_drafts(drafts), m_vocabulary(vocabularyOf(drafts[0].survey())) {
        for (const Draft& draft : drafts)
            for (const KeyPart& part : draft.parts)
                m_uses[part.label].push_back({&draft, &part});
    }

    /// Each part may take its name from those before it.
    void run() {
        const auto turnOf = [](const Draft& draft, const KeyPart& part) {
            const bool isOwner = part.key == 0 && endsIdentity(draft, part);
            return (hasLabel(part) ? 0 : 3) + (isOwner ? 0 : inTableKey(draft, part) ? 1 : 2);
        };
        for (int turn = 0; turn < 6; ++turn)
            for (Draft& draft : m_drafts)
                for (KeyPart& part : draft.parts)
                    if (!part.stored && turnOf(draft, part) == turn)
                        name(draft, part);
    }

private:
    struct Use {
        const Draft* draft = nullptr;
        const KeyPart* part = nullptr;
    };

    static bool hasLabel(const KeyPart& part) {
        return !part.label.empty() && (!isFiller(part.label) || part.label.size() == 1);
    }

    struct Thing {
        std::string name;
        /// Whether an entity is this thing, and has partitions of its own.
        bool isHead = false;
    };

    /// The entity, or the thing, that a label stands for.
    Thing thingOf(const std::string& label) const {
        Thing best{spelledOut(label, m_vocabulary)};
        std::optional<std::pair<bool, std::size_t>> bestRank;
        for (const Use& use : m_uses.at(label)) {
            const std::string& entity = use.draft->group->name;
            const std::string firstWord =
                NameWords(entity).words().empty() ? "" : NameWords(entity).words()[0];
            const bool isOwn = endsIdentity(*use.draft, *use.part);
            Thing thing{entity, isOwn && use.part->key == 0};
            if (!(thing.isHead && toLower(label) == "id") &&
                !(inTableKey(*use.draft, *use.part) && standsFor(label, entity)))
                continue;
            if (standsFor(label, firstWord) && (!isOwn || label.size() > 3))
                thing.name = firstWord;
            if (const std::pair rank(!isOwn, thing.name.size()); !bestRank || rank < *bestRank) {
                best = thing;
                bestRank = rank;
            }
        }
        return best;
    }

    /// What any entity calls the value after this label.
    std::string storedName(const KeyPart& part, const std::string& thing) const {
        for (const Use& use : m_uses.at(part.label)) {
            if (!use.part->stored || use.part->followsStem != part.followsStem ||
                shapeOf(*use.part) != shapeOf(part))
                continue;
            const bool isVague =
                contains(Names{"id", "name", "key", "code", "number", "uuid"}, toLower(use.part->name));
            return isVague ? singular(camelCase(thing)) + pascalCase(use.part->name) : use.part->name;
        }
        return {};
    }

    std::string labelledName(const KeyPart& part) {
        const std::string shape = shapeOf(part);
        const auto [known, isNew] = m_labelled.try_emplace({part.label, shape});
        if (!isNew)
            return known->second;
        const auto [thing, isHead] = thingOf(part.label);
        if (std::string stored = storedName(part, thing); !stored.empty())
            return known->second = stored;
        if (shape == "email" || shape == "status")
            return known->second = shape;
        if (namesQuality(thing) && !isHead)
            return known->second = camelCase(thing);
        if (!shape.empty())
            return known->second =
                       part.label.size() <= 2
                           ? shape
                           : camelCase(thing) + (shape == "timestamp" ? "Time" : capitalised(shape));
        for (const Use& use : m_uses.at(part.label))
            if (std::string hint = use.part->stored ? "" : hintFor(*use.draft, *use.part); !hint.empty())
                return known->second = hint;
        return known->second = toLower(thing) == "id" ? "id" : idOf(thing);
    }

    /// The name of another entity's key part or id that has some of the same values.
    std::string nameOfSameValues(const Draft& draft, const KeyPart& part) const {
        std::unordered_set<std::string_view> texts;
        for (const ValueView value : presentValues(part))
            if (value.bytes().size() > 1 &&
                (!isDigits(value.bytes()) || value.bytes().size() > 2 || part.key == 0))
                texts.insert(value.bytes());
        const auto overlaps = [&](const std::vector<ValueView>& values) {
            return std::ranges::any_of(
                values, [&](ValueView value) { return value && texts.contains(value.bytes()); });
        };
        // A partition's owner names it for all, so it takes no name from a mere mention of it.
        const bool isOwner = part.key == 0 && endsIdentity(draft, part);
        for (const bool inPartitionKey : {true, false})
            for (const Draft& other : m_drafts)
                for (const KeyPart& known : other.parts)
                    if (const std::string& name = known.stored ? known.name : known.proposedName;
                        &other != &draft && !name.empty() && !known.followsStem &&
                        (known.key == 0) == inPartitionKey && (inPartitionKey || known.stored || !isOwner) &&
                        overlaps(known.values))
                        return toLower(name) == "id" ? idOf(other.group->name) : name;
        for (const Draft& other : m_drafts)
            for (const Column& column : other.columns)
                if (&other != &draft && draft.survey().isData(column.name) && overlaps(column.values) &&
                    toLower(column.name).ends_with("id"))
                    return toLower(column.name) == "id" ? idOf(other.group->name) : column.name;
        return {};
    }

    /// The best first.
    Names choicesFor(const Draft& draft, const KeyPart& part) {
        const std::string& entity = draft.group->name;
        const std::string shape = shapeOf(part);
        const std::string& key = draft.survey().table.keys[part.key].name;
        if (hasLabel(part)) {
            const std::string name = labelledName(part);
            const bool isFirst = std::ranges::none_of(
                draft.parts, [&](const KeyPart& other) { return other.proposedName == name; });
            if (isFirst)
                return {name, part.followsStem && name.ends_with("Id")
                                  ? name.substr(0, name.size() - 2) + "Number"
                                  : "key" + capitalised(name)};
            const bool isAlone = std::ranges::count(draft.parts, part.key, &KeyPart::key) == 1;
            return {shape.empty() && isAlone ? idOf(entity) : "", "other" + capitalised(name)};
        }
        Names choices{hintFor(draft, part), shape.empty() ? nameOfSameValues(draft, part) : shape};
        const bool isSmall =
            allValues(part, [](std::string_view text) { return text.size() <= 2 && isDigits(text); });
        const bool partitions =
            std::ranges::any_of(draft.survey().table.indexes, [&](const IndexLayout& index) {
                return contains(index.partitionKey, part.key);
            });
        if (shape.empty() && endsIdentity(draft, part))
            choices.push_back(idOf(entity));
        else if (shape.empty() && part.key == 0)
            choices.emplace_back("ownerId");
        else if (isSmall && partitions)
            choices.emplace_back("shard");
        choices.push_back(camelCase(key) + (shape.empty() ? "Value" : capitalised(shape)));
        return choices;
    }

    void name(Draft& draft, KeyPart& part) {
        Names taken = namesOf(draft.columns);
        for (const KeyAttribute& key : draft.survey().table.keys)
            taken.push_back(key.name);
        taken.push_back(draft.survey().table.typeAttribute);
        for (const KeyPart& other : draft.parts)
            taken.push_back(other.proposedName);
        Names choices = choicesFor(draft, part);
        std::erase(choices, "");
        if (const Column* rival = rivalOf(draft, part, choices[0])) {
            choices = {"key" + pascalCase(rival->name)};
            draft.doubts.push_back(fmt::format("In some {} items, {} differs from what {} holds in its "
                                               "place, so the key has a value of its own there.",
                                               draft.group->name, rival->name,
                                               draft.survey().table.keys[part.key].name));
        }
        const auto free =
            std::ranges::find_if(choices, [&](const std::string& name) { return !contains(taken, name); });
        part.proposedName = free == choices.end() ? unusedName(choices.back(), taken) : *free;
    }

    std::span<Draft> m_drafts;
    Names m_vocabulary;
    std::map<std::string, std::vector<Use>> m_uses;
    /// By label and shape.
    std::map<std::pair<std::string, std::string>, std::string> m_labelled;
};

void replaceHole(Draft& draft, const std::string& from, const std::string& to,
                 const std::vector<Filter>& filters) {
    for (std::vector<KeyCase>& cases : draft.keys) {
        for (KeyCase& each : cases) {
            Template text;
            for (const Template::Part& piece : each.text.parts())
                text += piece.isHole && piece.text == from
                            ? Template::Part{true, to, piece.filters.empty() ? filters : piece.filters}
                            : piece;
            each.text = std::move(text);
        }
    }
}

} // namespace

void nameParts(std::span<Draft> drafts, const PartRenames& renames) {
    Namer(drafts).run();
    // Parts with one name and one label get one type, so that they can be linked.
    std::map<std::pair<std::string, bool>, std::vector<ValueView>> values;
    std::map<std::string, Type> storedAs;
    for (const Draft& draft : drafts) {
        for (const KeyPart& part : draft.parts) {
            std::ranges::copy(
                presentValues(part),
                std::back_inserter(values[{part.stored ? part.name : part.proposedName, part.followsStem}]));
            if (part.stored)
                storedAs[part.name] =
                    std::ranges::max(findNamed(draft.columns, part.name)->values, {}, &ValueView::type)
                        .type();
        }
    }
    for (Draft& draft : drafts) {
        for (KeyPart& part : draft.parts) {
            if (part.stored)
                continue;
            const auto stored = storedAs.find(part.proposedName);
            PartType type = partTypeOf(part, values[{part.proposedName, part.followsStem}]);
            if (type.attribute.type == AttributeType::Any)
                type = partTypeOf(part, presentValues(part));
            else if (stored != storedAs.end() && stored->second == Type::String &&
                     type.attribute.type == AttributeType::Integer && part.values[0].type() != Type::Number)
                type = {};
            else if (stored != storedAs.end() && stored->second == Type::Number && type.filters.empty() &&
                     allValues(part, isPlainInteger))
                type = {{.type = AttributeType::Integer}};
            const auto renamed = renames.find(part.proposedName);
            part.attribute = type.attribute;
            part.attribute.name = renamed == renames.end() || findNamed(draft.columns, renamed->second)
                                      ? part.proposedName
                                      : renamed->second;
            part.attribute.stored = false;
            replaceHole(draft, std::exchange(part.name, part.attribute.name), part.attribute.name,
                        type.filters);
        }
    }
}

} // namespace keyloom::infer
