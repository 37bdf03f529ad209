#include "core/infer/part_names.h"

#include "core/dynamo/number.h"
#include "core/infer/attribute_types.h"
#include "core/infer/entity_names.h"
#include "core/infer/part_clues.h"
#include "core/infer/words.h"
#include "core/samples/names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <unordered_set>

namespace keyloom::infer {
namespace {

using Names = std::vector<std::string>;
using samples::NameWords;

std::string idOf(std::string_view thing) {
    return singular(camelCase(thing)) + "Id";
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
            const Group& group = *use.draft->group;
            const std::string& entity = standsFor(label, group.name) ? group.name : group.firstName;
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
            if (part.key == 0 || value.bytes().size() > (isDigits(value.bytes()) ? 2 : 1))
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
                        (known.key == 0 && &known == other.parts.data()) == inPartitionKey &&
                        (inPartitionKey || known.stored || !isOwner) && overlaps(known.values))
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
        const std::string known = shape.empty() ? nameOfSameValues(draft, part) : shape;
        Names choices{hintFor(draft, part), known, camelCase(known)};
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
        std::erase_if(choices, [](const std::string& name) { return !fitsInAHole(name); });
        if (choices.empty())
            choices.emplace_back("value");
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
        const bool isLabelsOwn = hasLabel(part) && part.proposedName == labelledName(part);
        part.handle = isLabelsOwn ? part.label + '{' + shapeOf(part) : part.proposedName;
    }

    std::span<Draft> m_drafts;
    Names m_vocabulary;
    std::map<std::string, std::vector<Use>> m_uses;
    /// By label and shape.
    std::map<std::pair<std::string, std::string>, std::string> m_labelled;
};

/// Parts with one name get one type in all entities, so that one parameter serves them all.
class SharedTypes {
public:
    explicit SharedTypes(std::span<const Draft> drafts) {
        for (const Draft& draft : drafts) {
            for (const KeyPart& part : draft.parts) {
                std::ranges::copy(
                    presentValues(part),
                    std::back_inserter(
                        m_values[{part.stored ? part.name : part.proposedName, part.followsStem}]));
                if (part.stored)
                    m_storedAs[part.name] =
                        std::ranges::max(findNamed(draft.columns, part.name)->values, {}, &ValueView::type)
                            .type();
            }
        }
    }

    PartType of(const KeyPart& part) const {
        PartType type = partTypeOf(part, m_values.at({part.proposedName, part.followsStem}));
        if (type.attribute.type == AttributeType::Any)
            return partTypeOf(part, presentValues(part));
        const auto stored = m_storedAs.find(part.proposedName);
        if (stored == m_storedAs.end() || !presentValues(part)[0].is(Type::String))
            return type;
        if (stored->second == Type::String && type.attribute.type == AttributeType::Integer)
            return {};
        const bool isNumber =
            stored->second == Type::Number && type.filters.empty() && allValues(part, isPlainInteger);
        return isNumber ? PartType{{.type = AttributeType::Integer}} : type;
    }

private:
    std::map<std::pair<std::string, bool>, std::vector<ValueView>> m_values;
    std::map<std::string, Type> m_storedAs;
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
    const SharedTypes types(drafts);
    for (Draft& draft : drafts) {
        for (KeyPart& part : draft.parts) {
            if (part.stored)
                continue;
            const PartType type = types.of(part);
            const auto renamed = renames.find(part.handle);
            const bool isRenamed = renamed != renames.end() && !findNamed(draft.columns, renamed->second) &&
                                   !findNamed(draft.parts, renamed->second);
            part.attribute = type.attribute;
            part.attribute.name = isRenamed ? renamed->second : part.proposedName;
            part.attribute.stored = false;
            replaceHole(draft, part.name, part.attribute.name, type.filters);
            part.name = part.attribute.name;
        }
    }
}

} // namespace keyloom::infer
