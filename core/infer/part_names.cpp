#include "core/infer/part_names.h"

#include "core/dynamo/number.h"
#include "core/infer/attribute_types.h"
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

class Namer {
public:
    explicit Namer(std::span<Draft> drafts)
        : m_drafts(drafts), m_vocabulary(vocabularyOf(drafts[0].survey())) {
        for (const Draft& draft : drafts)
            for (const KeyPart& part : draft.parts)
                m_uses[part.label].push_back({&draft, &part});
    }

    /// Labelled parts go first, as the others may take their names from them.
    void run() {
        for (const bool labelled : {true, false})
            for (const bool ofTable : {true, false})
                for (Draft& draft : m_drafts)
                    for (KeyPart& part : draft.parts)
                        if (!part.stored && hasLabel(part) == labelled && inTableKey(draft, part) == ofTable)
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

    /// The entity, or the thing, that a label stands for.
    std::string thingOf(const std::string& label) const {
        std::string owner;
        for (const Use& use : m_uses.at(label)) {
            const std::string& entity = use.draft->group->name;
            const NameWords words(entity);
            std::string thing;
            if (endsIdentity(*use.draft, *use.part) && use.part->key == 0 &&
                (toLower(label) == "id" ||
                 (label.size() <= 2 && !standsFor(label, words.words().empty() ? "" : words.words()[0]) &&
                  use.draft->group->facet() != Survey::noFacet)))
                thing = entity;
            else if (inTableKey(*use.draft, *use.part) && !words.words().empty() && standsFor(label, entity))
                thing = standsFor(label, words.words()[0]) &&
                                (!endsIdentity(*use.draft, *use.part) || label.size() > 3)
                            ? words.words()[0]
                            : entity;
            if (!thing.empty() && (owner.empty() || thing.size() < owner.size()))
                owner = thing;
        }
        return owner.empty() ? spelledOut(label, m_vocabulary) : owner;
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
        const std::string thing = thingOf(part.label);
        if (std::string stored = storedName(part, thing); !stored.empty())
            return known->second = stored;
        if (shape == "email" || shape == "status")
            return known->second = shape;
        if (namesQuality(thing))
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
        for (const Draft& other : m_drafts)
            for (const KeyPart& known : other.parts)
                if (const std::string& name = known.stored ? known.name : known.proposedName;
                    &other != &draft && !name.empty() && !known.followsStem && overlaps(known.values))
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
            return {name, isFirst ? "key" + capitalised(name) : "", shape.empty() ? idOf(entity) : "",
                    "other" + capitalised(name)};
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
            choices.push_back(ownerId(draft, part));
        else if (isSmall && partitions)
            choices.emplace_back("shard");
        choices.push_back(camelCase(key) + (shape.empty() ? "Value" : capitalised(shape)));
        return choices;
    }

    /// For a partition key with no label: the id of the entity that is alone in having no other.
    std::string ownerId(const Draft& draft, const KeyPart& part) const {
        for (const Draft& other : m_drafts)
            if (&other != &draft && !other.parts.empty() && !hasLabel(other.parts[0]) &&
                endsIdentity(other, other.parts[0]) &&
                std::ranges::find_first_of(other.parts[0].values, part.values) != other.parts[0].values.end())
                return idOf(other.group->name);
        return "ownerId";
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
        const auto rival = std::ranges::find_if(draft.columns, [&](const Column& column) {
            return camelCase(column.name) == camelCase(choices[0]) &&
                   !draft.survey().table.keyPosition(column.name) && !findNamed(draft.parts, column.name);
        });
        if (rival != draft.columns.end() && !part.followsStem) {
            choices = {"key" + pascalCase(choices[0])};
            draft.doubts.push_back(fmt::format("In some {} items, {} differs from what {} holds in its "
                                               "place, so that part of the key is kept apart from it.",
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
