#include "core/infer/proposal.h"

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
    /// Items that were sampled for a split.
    std::vector<std::shared_ptr<const SampledItem>> laterItems;
};

namespace {

constexpr std::size_t mostLiteralItems = 500;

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

/// Once a new entity has a template for a key, the model's own samples may bring that key only if it is
/// declared.
void declareKeysOfSamples(const Model& base, const Chart& after, Model& model) {
    const Chart before = flatten(base);
    for (std::size_t entity = 0; entity < base.entities.size(); ++entity) {
        const ChartEntry& entry = before.entries[entity];
        const std::vector<std::string> brought = base.entities[entity].samples.names();
        for (std::size_t key = 0; key < entry.keys.size(); ++key) {
            const KeyAttribute& declared = before.tableOf(entry).keys[key];
            if (!entry.keys[key] && !before.isManaged(entry.table, key) &&
                after.isManaged(entry.table, key) && contains(brought, declared.name))
                model.entities[entity].attributes.push_back(
                    {.name = declared.name,
                     .type = declared.type == Type::Binary ? AttributeType::Binary : AttributeType::Any,
                     .optional = true});
        }
    }
}

} // namespace

Proposal::Proposal(const Model& model, Task& task) : Proposal(Choices::firstFor(model, task), task) {}

Proposal::Proposal(Choices choices, Task& task) : m_choices(std::make_shared<Choices>(std::move(choices))) {
    const Model& base = m_choices->base;
    const Sketch sketch = sketchOf(base, m_choices->groups, m_choices->renames, task);
    m_inference = {sketch.model, sketch.notes};
    Model& model = m_inference.model;
    m_literalRows.resize(model.tables.size());
    for (const Survey& survey : *m_choices->surveys) {
        Rows rows(survey.items.size());
        std::iota(rows.begin(), rows.end(), 0U);
        const std::vector<Candidate>& candidates = sketch.candidates[survey.position];
        const Conversion conversion = convert(survey, sketch.chart, candidates, rows, task);
        const Outcome outcome{survey, sketch.chart, candidates, conversion};
        moveItems(outcome, m_inference);
        std::ranges::transform(conversion.leftovers, std::back_inserter(m_literalRows[survey.position]),
                               &Leftover::row);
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
                shown.keyParts.push_back(m_handles.emplace(part.content, part.name)->first);
            shown.splitters = splittersOf(m_choices->groups[group], entity);
        }
    }
    const auto firstNew = model.entities.begin() + std::ssize(base.entities);
    model.entities.erase(std::remove_if(firstNew, model.entities.end(),
                                        [](const Entity& entity) { return entity.samples.empty(); }),
                         model.entities.end());
    declareKeysOfSamples(base, sketch.chart, model);
    addLinks(model, base.entities.size());
    addFirstPatterns(model, base.entities.size(), task);
    if (m_inference.recovered == 0)
        model = base;
    m_chart = flatten(model);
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
    if (!to.empty() && !fitsInAHole(to))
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
    for (auto [known, end] = m_handles.equal_range(from); known != end; ++known)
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
    whole.hasFixedWords = false;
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

Proposal Proposal::split(const std::string& entity, const Division& divide, Task& task) const {
    Choices choices = *m_choices;
    Group whole = named(choices.groups, entity);
    const auto divided = [&] {
        const std::vector<Group> parts = divide(whole);
        if (parts.size() > mostParts)
            throw Error(fmt::format("That would split {} into more than {} entities.", entity, mostParts));
        Choices next = choices;
        const auto place = next.groups.erase(std::ranges::find(next.groups, entity, &Group::name));
        next.groups.insert(place, parts.begin(), parts.end());
        return Proposal(std::move(next), task);
    };
    Proposal result = divided();
    // The sample may have lacked a rare value, whose items then have no entity yet.
    const Survey& survey = *whole.survey;
    Rows lost;
    std::ranges::set_difference(result.m_literalRows[survey.position], m_literalRows[survey.position],
                                std::back_inserter(lost));
    for (const std::uint32_t row : std::span(lost).first(std::min(lost.size(), mostLiteralItems)))
        if (std::ranges::find(whole.items, row, &SampledItem::row) == whole.items.end())
            whole.items.push_back(
                choices.laterItems
                    .emplace_back(std::make_shared<SampledItem>(SampledItem{row, 1, survey.itemAt(row)}))
                    .get());
    return lost.empty() ? result : divided();
}

Proposal Proposal::splitByValue(const std::string& entity, const std::string& attribute, Task& task) const {
    if (!contains(named(m_entities, entity).splitters, attribute))
        throw Error(fmt::format("{} can be split only by an attribute that has from 2 to {} values.", entity,
                                mostParts));
    return split(
        entity,
        [&](const Group& whole) {
            return infer::splitByValue(whole, attribute, m_choices->takenBesides(entity));
        },
        task);
}

Proposal Proposal::splitByKeyShape(const std::string& entity, Task& task) const {
    const auto divide = [&](const Group& whole) {
        std::vector<Group> parts = splitByShape(whole, m_choices->takenBesides(entity));
        if (parts.size() == 1)
            throw Error(fmt::format("The table keys of all {} items have one shape.", entity));
        return parts;
    };
    return split(entity, divide, task);
}

} // namespace keyloom
