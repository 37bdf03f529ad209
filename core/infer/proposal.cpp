#include "core/infer/proposal.h"

#include "core/dynamo/json.h"
#include "core/edit/naming.h"
#include "core/infer/first_patterns.h"
#include "core/infer/links.h"
#include "core/infer/notes.h"
#include "core/infer/sketch.h"
#include "core/infer/words.h"
#include "core/model/workbench_trail.h"

#include <fmt/core.h>

#include <numeric>

namespace keyloom {

using namespace infer;

struct Proposal::Choices {
    static Choices firstFor(const Model& model, Task& task) {
        const auto surveys = std::make_shared<std::deque<Survey>>();
        return {model, surveys, surveyAndGroup(model, *surveys, task)};
    }

    /// The names that an entity can't be given.
    std::vector<std::string> takenBesides(const std::string& entity) const {
        std::vector<std::string> names = namesOf(base.entities);
        std::ranges::remove_copy(namesOf(groups), std::back_inserter(names), entity);
        return names;
    }

    Model base;
    std::shared_ptr<const std::deque<Survey>> surveys;
    std::vector<Group> groups;
    PartRenames renames;
};

namespace {

constexpr std::size_t mostLiteralItems = 500;
constexpr std::size_t mostSplitValues = 12;

/// Stops one past the most that an entity is split into.
std::vector<Named<Items>> byValue(const Group& group, std::string_view attribute) {
    std::vector<Named<Items>> sets;
    for (const SampledItem* item : group.items) {
        const std::string value = toDisplayText(item->values[attribute]);
        Named<Items>* known = findNamed(sets, value);
        (known ? *known : sets.emplace_back(Named<Items>{value})).content.push_back(item);
        if (sets.size() > mostSplitValues)
            break;
    }
    return sets;
}

std::vector<std::string> splittersOf(const Group& group, const Entity& entity) {
    std::vector<std::string> names;
    for (const Attribute& attribute : entity.attributes) {
        const bool isSimple = attribute.type == AttributeType::String ||
                              attribute.type == AttributeType::Integer ||
                              attribute.type == AttributeType::Boolean;
        if (const std::size_t values =
                isSimple && attribute.stored ? byValue(group, attribute.name).size() : 0;
            values > 1 && values <= mostSplitValues)
            names.push_back(attribute.name);
    }
    return names;
}

/// Moves the converted items from the table to their entities.
void moveItems(const Outcome& outcome, Inference& inference) {
    Table& table = inference.model.tables[outcome.survey.position];
    std::vector<std::string> receivers;
    for (std::size_t candidate = 0; candidate < outcome.candidates.size(); ++candidate) {
        const RecordSet& records = outcome.conversion.shares[candidate].records;
        if (records.empty())
            continue;
        Entity& entity = inference.model.entities[outcome.candidates[candidate].entry];
        entity.samples = entity.samples.appended(records);
        inference.recovered += records.size();
        receivers.push_back(entity.name);
    }
    if (receivers.empty())
        return;
    workbench::leaveTrail(table, receivers);
    RecordSetBuilder left;
    for (const Leftover& leftover : outcome.conversion.leftovers)
        left.add(table.items[leftover.row].toValue());
    table.items = left.finish();
}

} // namespace

Proposal::Proposal(const Model& model, Task& task) : Proposal(Choices::firstFor(model, task), task) {}

Proposal::Proposal(Choices choices, Task& task) : m_choices(std::make_shared<Choices>(std::move(choices))) {
    const Model& base = m_choices->base;
    const Sketch sketch = sketchOf(base, m_choices->groups, m_choices->renames, task);
    m_inference = {sketch.model, sketch.notes};
    Model& model = m_inference.model;
    for (const Survey& survey : *m_choices->surveys) {
        Rows rows(survey.items.size());
        std::iota(rows.begin(), rows.end(), 0U);
        const std::vector<Candidate>& candidates = sketch.candidates[survey.position];
        const Conversion conversion = convert(survey, sketch.chart, candidates, rows, task);
        const Outcome outcome{survey, sketch.chart, candidates, conversion};
        moveItems(outcome, m_inference);
        std::ranges::move(notesOn(outcome), std::back_inserter(m_inference.notes));
        for (const Leftover& leftover :
             std::span(conversion.leftovers).first(std::min(conversion.leftovers.size(), mostLiteralItems)))
            m_literalItems.push_back(
                {survey.position, survey.itemAt(leftover.row), reasonFor(outcome, leftover)});
        for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate) {
            const Conversion::Share& share = conversion.shares[candidate];
            if (!candidates[candidate].isNew || share.records.empty())
                continue;
            const Entity& entity = model.entities[candidates[candidate].entry];
            const std::size_t group = candidates[candidate].entry - base.entities.size();
            NewEntity& shown =
                m_entities.emplace_back(NewEntity{entity.name, survey.position, share.records.size()});
            for (const std::uint32_t row : share.examples)
                shown.examples.push_back(survey.itemAt(row));
            for (const Named<std::string>& part : sketch.parts[group])
                shown.keyParts.push_back(m_proposedNames.emplace(part.content, part.name)->first);
            shown.splitters = splittersOf(m_choices->groups[group], entity);
        }
    }
    const auto firstNew = model.entities.begin() + std::ssize(base.entities);
    model.entities.erase(std::remove_if(firstNew, model.entities.end(),
                                        [](const Entity& entity) { return entity.samples.empty(); }),
                         model.entities.end());
    addLinks(model, base.entities.size());
    addFirstPatterns(model, base.entities.size(), task);
    if (m_inference.recovered == 0)
        model = base;
    m_inference.newEntities = m_entities.size();
    for (const Table& table : model.tables)
        m_inference.literal += table.items.size();
    std::ranges::stable_partition(m_inference.notes, &InferenceNote::isWarning);
}

Proposal Proposal::withEntityRenamed(const std::string& from, const std::string& to, Task& task) const {
    Choices choices = *m_choices;
    requireNewName(to, choices.takenBesides(from), "entity");
    named(choices.groups, from).name = to;
    return {std::move(choices), task};
}

Proposal Proposal::withPartRenamed(const std::string& from, const std::string& to, Task& task) const {
    if (to.find_first_of("{}|") != std::string::npos || trimmed(to) != to)
        throw Error("A name in a template can't hold {, } or |, nor start or end with a space.");
    Choices choices = *m_choices;
    for (const NewEntity& entity : m_entities) {
        if (!contains(entity.keyParts, from) || from == to)
            continue;
        const Table& table = m_inference.model.tables[entity.table];
        std::vector<std::string> taken = namesOf(named(m_inference.model.entities, entity.name).attributes);
        std::ranges::copy(namesOf(keyAttributesOf(table)), std::back_inserter(taken));
        taken.push_back(table.typeAttribute);
        at(entity.name, [&] { requireNewName(to, taken, "attribute"); });
    }
    for (auto [known, end] = m_proposedNames.equal_range(from); known != end; ++known)
        choices.renames[known->second] = to;
    return {std::move(choices), task};
}

Proposal Proposal::merged(const std::vector<std::string>& entities, Task& task) const {
    if (entities.size() < 2)
        throw Error("Choose two or more entities to merge.");
    Choices choices = *m_choices;
    Group whole = named(choices.groups, entities[0]);
    for (const std::string& name : std::span(entities).subspan(1)) {
        const Group& other = named(choices.groups, name);
        if (other.survey != whole.survey)
            throw Error(
                fmt::format("{} and {} are in different tables, and an entity is in one.", whole.name, name));
        whole.items.insert(whole.items.end(), other.items.begin(), other.items.end());
        eraseNamed(choices.groups, name);
    }
    const Survey& survey = *whole.survey;
    if (survey.hasSettledType() && whole.types().size() > 1)
        throw Error(fmt::format("Their items differ in {}, which the table gives one value for each entity.",
                                survey.table.typeAttribute));
    std::ranges::sort(whole.items, {}, &SampledItem::row);
    const auto sharesNamespace = [&](const Group& other) {
        return other.name != whole.name && other.keyNamespace == whole.keyNamespace;
    };
    if (std::ranges::none_of(choices.groups, sharesNamespace)) {
        whole.splitBy.clear();
        whole.keyNamespace.clear();
    }
    named(choices.groups, entities[0]) = std::move(whole);
    return {std::move(choices), task};
}

Proposal Proposal::withGroupReplaced(const std::string& entity, const std::vector<Group>& groups,
                                     Task& task) const {
    Choices choices = *m_choices;
    const auto place = choices.groups.erase(std::ranges::find(choices.groups, entity, &Group::name));
    choices.groups.insert(place, groups.begin(), groups.end());
    return {std::move(choices), task};
}

Proposal Proposal::splitByValue(const std::string& entity, const std::string& attribute, Task& task) const {
    if (!contains(named(m_entities, entity).splitters, attribute))
        throw Error(fmt::format("{} can be split only by an attribute that has from 2 to {} values.", entity,
                                mostSplitValues));
    const Group& whole = named(m_choices->groups, entity);
    std::vector<std::string> taken = m_choices->takenBesides(entity);
    std::vector<Group> groups;
    for (auto& [value, items] : byValue(whole, attribute)) {
        Group& group = groups.emplace_back(whole);
        const bool speaksForItself = isWord(value) && !items[0]->values[attribute].is(Type::Bool);
        const std::string name = attribute == whole.survey->typeAttribute && !value.empty() ? value
                                 : speaksForItself ? pascalCase(value) + pascalCase(entity)
                                 : items[0]->values[attribute]
                                     ? entity + pascalCase(attribute) + pascalCase(value)
                                     : entity;
        group.name = taken.emplace_back(unusedName(name, taken));
        group.items = std::move(items);
        addOnce(group.splitBy, attribute);
        group.keyNamespace = whole.keyNamespace.empty() ? entity : whole.keyNamespace;
    }
    return withGroupReplaced(entity, groups, task);
}

Proposal Proposal::splitByKeyShape(const std::string& entity, Task& task) const {
    const std::vector<Group> groups =
        splitByShape(named(m_choices->groups, entity), m_choices->takenBesides(entity));
    if (groups.size() == 1)
        throw Error(fmt::format("The table keys of all {} items have one shape.", entity));
    if (groups.size() > mostSplitValues)
        throw Error(fmt::format(
            "The table keys of {} have more than {} shapes, so their words are more likely values.", entity,
            mostSplitValues));
    return withGroupReplaced(entity, groups, task);
}

} // namespace keyloom
