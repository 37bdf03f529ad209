#include "core/infer/sketch.h"

#include "core/infer/conversion.h"
#include "core/infer/drafted_entity.h"
#include "core/infer/key_templates.h"
#include "core/infer/segments.h"
#include "core/infer/type_attribute.h"
#include "core/infer/words.h"
#include "core/support/lists.h"

namespace keyloom::infer {
namespace {

/// Each round adds to the sample the kinds of item that the entities so far don't take.
constexpr int mostRounds = 4;

std::vector<Candidate> ownCandidates(const Model& base, const Chart& chart, std::size_t table) {
    std::vector<Candidate> candidates;
    for (std::size_t position = 0; position < chart.entries.size(); ++position) {
        const ChartEntry& entry = chart.entries[position];
        const bool isOwn = position < base.entities.size() || entry.isMarker();
        // One more record of an entity with a unique attribute would make a marker item too.
        const bool makesMarkers = std::ranges::any_of(
            chart.entries, [&](const ChartEntry& each) { return each.markerOf == entry.name; });
        if (isOwn && entry.table == table && entry.fault.empty())
            candidates.push_back({.entry = position, .takesItems = !entry.isMarker() && !makesMarkers});
    }
    return candidates;
}

/// The table writes the type on every item, so that works only if each entity's items all have the same one.
std::string tableTypeAttribute(std::span<const Group> groups) {
    const Survey& survey = *groups[0].survey;
    if (survey.hasEntities)
        return survey.table.typeAttribute;
    const bool isUniform = std::ranges::all_of(groups, [](const Group& group) {
        const std::vector<std::string> types = group.types();
        return types.size() == 1 && !types[0].empty();
    });
    return isUniform ? survey.typeAttribute : "";
}

/// Entities with one form of key that holds a random id never meet, so they share that form on purpose.
void shareRandomKeys(std::span<Entity> entities, const TableLayout& table) {
    std::map<std::string, Entity*> firstWithForm;
    for (Entity& entity : entities) {
        std::string form;
        bool isRandom = false;
        for (const std::size_t key : table.primary().keys()) {
            const Pin* pin = findNamed(entity.keys, table.keys[key].name);
            const Template text =
                pin ? Template::parse(pin->content[0].text) : Template::hole(table.keys[key].name);
            for (const Template::Part& part : text.parts()) {
                const Attribute* attribute = part.isHole ? findNamed(entity.attributes, part.text) : nullptr;
                // Only the last value is the item's own: those before it are its parents'.
                isRandom = !part.isHole ? isRandom
                                        : (attribute && attribute->type >= AttributeType::Uuid &&
                                           attribute->type <= AttributeType::Ksuid);
                form += part.isHole ? "{}" : part.text;
            }
            form += '\n';
        }
        Entity& first = *firstWithForm.try_emplace(isRandom ? form : entity.name, &entity).first->second;
        if (&first != &entity && entity.keyNamespace.empty())
            entity.keyNamespace = first.keyNamespace =
                first.keyNamespace.empty() ? first.name : first.keyNamespace;
    }
}

void addTable(Sketch& sketch, std::span<const Group> groups, const PartRenames& renames, Task& task) {
    const Survey& survey = *groups[0].survey;
    const std::string& typeAttribute = sketch.model.tables[survey.position].typeAttribute =
        tableTypeAttribute(groups);
    std::vector<Draft> drafts(groups.begin(), groups.end());
    parallelFor(drafts.size(), [&](std::size_t draft) {
        task.throwIfCancelled();
        learnKeys(drafts[draft]);
    });
    nameParts(drafts, renames);
    for (Draft& draft : drafts) {
        DraftedEntity drafted = entityOf(draft, typeAttribute, sketch.model.keyStyle.delimiter);
        Candidate& candidate =
            sketch.candidates[survey.position].emplace_back(Candidate{.entry = sketch.model.entities.size(),
                                                                      .isNew = true,
                                                                      .declaresAll = draft.hasAllColumns,
                                                                      .flags = std::move(drafted.flags)});
        candidate.facet =
            draft.group->types() == std::vector<std::string>{""} ? draft.group->facet() : Survey::noFacet;
        for (const SampledItem* item : draft.group->items)
            candidate.rows.push_back(item->row);
        sketch.model.entities.push_back(std::move(drafted.entity));
        std::vector<Named<std::string>>& parts = sketch.parts.emplace_back();
        for (const KeyPart& part : draft.parts)
            if (!part.stored)
                parts.push_back({part.handle, part.name});
        for (const std::string& doubt : draft.doubts)
            sketch.notes.push_back({true, draft.group->name, doubt});
    }
    shareRandomKeys(std::span(sketch.model.entities).last(groups.size()), survey.table);
}

void readStems(Survey& survey) {
    for (const SampledItem* item : survey.usableItems()) {
        for (const std::size_t key : survey.table.primary().keys()) {
            const ValueView value = item->values[survey.table.keys[key].name];
            const std::string_view stem = stemOf(segmentsOf(value.bytes(), survey.delimiter)[0]);
            if (stem.empty())
                continue;
            bool& isStored = survey.stems[stem];
            for (const Field& field : item->values.fields())
                isStored = isStored || (key == 0 && field.value == value && survey.isData(field.name) &&
                                        !survey.isTableKey(field.name));
        }
    }
}

void readConventions(Survey& survey) {
    std::vector<std::string_view> keys;
    for (const SampledItem* item : survey.usableItems()) {
        for (const KeyAttribute& key : survey.table.keys)
            if (const ValueView value = item->values[key.name];
                value.is(Type::String) && (survey.isTableKey(key.name) || isGenericKeyName(key.name)))
                keys.push_back(value.bytes());
    }
    survey.delimiter = delimiterOf(keys);
    survey.lexicon = {keys, survey.delimiter};
    readStems(survey);
    if (survey.hasSettledType())
        survey.typeAttribute = survey.table.typeAttribute;
    else
        findTypeAttribute(survey);
}

/// A few strays without a type don't cost the table its type attribute: they stay literal.
void dropUntypedStrays(const Survey& survey, std::vector<Group>& groups) {
    const auto isUntyped = [&](const SampledItem* item) { return survey.typeOf(*item).empty(); };
    Items untyped;
    bool hasEntityOfItsOwn = false;
    for (const Group& group : groups) {
        std::ranges::copy_if(group.items, std::back_inserter(untyped), isUntyped);
        hasEntityOfItsOwn =
            hasEntityOfItsOwn || (group.items.size() > 1 && std::ranges::all_of(group.items, isUntyped));
    }
    if (!survey.hasSettledType() && (survey.typeAttribute.empty() || hasEntityOfItsOwn ||
                                     !isNegligible(weightOf(untyped), weightOf(survey.usableItems()))))
        return;
    for (Group& group : groups)
        std::erase_if(group.items, isUntyped);
    std::erase_if(groups, [](const Group& group) { return group.items.empty(); });
}

std::vector<Group> groupTable(const Model& model, Survey& survey, const std::vector<std::string>& taken,
                              Task& task) {
    survey.drawSample();
    Rows missed = survey.rows;
    for (int round = 1;; ++round) {
        readConventions(survey);
        std::vector<Group> groups = groupItems(survey, taken);
        dropUntypedStrays(survey, groups);
        survey.isShared = groups.size() > 1;
        if (round == mostRounds || survey.sample.size() == survey.rows.size())
            return groups;
        const Sketch sketch = sketchOf(model, groups, {}, task);
        missed = unmatched(survey, sketch.chart, sketch.candidates[survey.position], missed, task);
        if (!survey.widenSample(missed))
            return groups;
    }
}

/// Leaves out of the survey the items that the model's own entities claim, by their keys or by their type.
void skipClaimed(const Model& model, Survey& survey, Task& task) {
    const Chart chart = flatten(model);
    const std::vector<Candidate> own = ownCandidates(model, chart, survey.position);
    const Conversion conversion = convert(survey, chart, own, survey.rows, task);
    const std::size_t type = survey.positionOf(survey.table.typeAttribute);
    ItemCursor item(survey.items, survey.names);
    const auto hasItsType = [&](const Candidate& candidate) {
        return item[type] == ValueView::string(chart.entries[candidate.entry].typeValue);
    };
    survey.rows.clear();
    for (const Leftover& leftover : conversion.leftovers) {
        item.release();
        item.moveTo(leftover.row);
        if (leftover.cause == Leftover::Cause::NoEntity && std::ranges::none_of(own, hasItsType))
            survey.rows.push_back(leftover.row);
    }
}

} // namespace

Sketch sketchOf(const Model& base, const std::vector<Group>& groups, const PartRenames& renames, Task& task) {
    Sketch sketch{.model = base, .candidates = std::vector<std::vector<Candidate>>(base.tables.size())};
    if (base.entities.empty() && !groups.empty())
        sketch.model.keyStyle.delimiter = std::ranges::max(groups, {}, [](const Group& group) {
                                              return group.survey->rows.size();
                                          }).survey->delimiter;
    for (auto first = groups.begin(); first != groups.end();) {
        const auto end = std::find_if(first, groups.end(),
                                      [&](const Group& group) { return group.survey != first->survey; });
        addTable(sketch, {first, end}, renames, task);
        first = end;
    }
    sketch.chart = flatten(sketch.model);
    for (std::size_t table = 0; table < base.tables.size(); ++table) {
        const std::vector<Candidate> own = ownCandidates(base, sketch.chart, table);
        sketch.candidates[table].insert(sketch.candidates[table].begin(), own.begin(), own.end());
    }
    return sketch;
}

std::vector<Group> surveyAndGroup(const Model& model, std::deque<Survey>& surveys, Task& task) {
    std::vector<Group> groups;
    std::vector<std::string> taken = namesOf(flatten(model).entries);
    for (std::size_t table = 0; table < model.tables.size(); ++table) {
        if (model.tables[table].items.empty() || positionOf(model.tables, model.tables[table].name) != table)
            continue;
        Survey& survey = surveys.emplace_back(Survey::of(model, table));
        if (survey.hasEntities)
            skipClaimed(model, survey, task);
        for (Group& group : groupTable(model, survey, taken, task))
            taken.push_back(groups.emplace_back(std::move(group)).name);
    }
    return groups;
}

} // namespace keyloom::infer
