#include "core/migrate/migration_text.h"

#include "core/cost/working.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace keyloom::migrate {
namespace {

using Kind = Block::Kind;

/// By Step::Kind.
constexpr std::array<std::string_view, 8> stepNames{"create-table", "add-index",  "backfill",
                                                    "copy-table",   "drop-index", "remove-attributes",
                                                    "disable-ttl",  "enable-ttl"};

template <class Field, class Wanted>
Names patternsWith(const Migration& migration, Field PatternChange::* field, const Wanted& wanted) {
    Names names;
    for (const PatternChange& pattern : migration.patterns)
        if (pattern.*field == wanted)
            names.push_back(pattern.name);
    return names;
}

std::string estimateText(const Estimate& estimate) {
    Names parts;
    if (estimate.items > 0)
        parts.push_back(cost::figure(std::round(estimate.items), "item"));
    if (estimate.readUnits > 0)
        parts.push_back(cost::figure(std::ceil(estimate.readUnits), "read unit"));
    if (estimate.writeUnits > 0)
        parts.push_back(cost::figure(std::ceil(estimate.writeUnits), "write unit"));
    parts.push_back(durationInWords(estimate.seconds));
    parts.push_back(estimate.usd > 0 ? cost::dollars(estimate.usd) : "no charge");
    return "About " + join(parts, " · ");
}

void describeStep(const Migration& migration, std::size_t position, Blocks& blocks) {
    const Step& step = migration.steps[position];
    blocks.push_back(stepBlock(migration, position));
    if (step.entities.size() > 1)
        for (const auto& entity : step.entities)
            if (!entity.content.empty())
                blocks.push_back({Kind::Detail, entity.name + ": " + join(entity.content, ", ")});
    for (const std::string& note : step.notes)
        blocks.push_back({Kind::Detail, note});
    if (const Names broken = patternsWith(migration, &PatternChange::breaksAt, position + 1); !broken.empty())
        blocks.push_back(
            {Kind::Warning, fmt::format("Breaks in the old code{}: {}.",
                                        step.kind == Step::Kind::Copy ? ", if that reads the new table" : "",
                                        listInWords(broken))});
    if (const Names working = patternsWith(migration, &PatternChange::worksAfter, position + 1);
        !working.empty())
        blocks.push_back({Kind::Detail, "Starts to work in the new code: " + listInWords(working) + '.'});
    blocks.push_back({Kind::Detail, estimateText(step.estimate)});
}

Block templateTable(const Migration& migration) {
    Block table{.kind = Kind::Table, .rows = {{"Entity", "Attribute", "Old", "New"}}, .keyColumns = {2, 3}};
    const auto orDash = [](const std::string& text) { return text.empty() ? "–" : text; };
    for (const TemplateChange& change : migration.templates)
        table.rows.push_back({change.entity, change.attribute, orDash(change.before), orDash(change.after)});
    return table;
}

Block patternTable(const Migration& migration) {
    Block table{.kind = Kind::Table, .rows = {{"Pattern", "Old code", "New code"}}};
    for (const PatternChange& change : migration.patterns) {
        std::string before = change.before.empty() ? "–" : change.before;
        if (change.breaksAt != 0)
            before += fmt::format(": breaks at step {}", change.breaksAt);
        else if (!change.before.empty() && change.before != PatternChange::noPlan)
            before += ": keeps working";
        std::string after = change.after.empty() ? "–" : change.after;
        if (change.worksAfter)
            after += *change.worksAfter == 0 ? ": works at once"
                                             : fmt::format(": works after step {}", *change.worksAfter);
        table.rows.push_back({change.name, before, after});
    }
    return table;
}

Value textOrNull(const std::string& text) {
    return text.empty() ? Value::null() : Value::string(text);
}

Value numberOf(std::size_t number) {
    return Value::integer(static_cast<std::int64_t>(number));
}

Value estimateJson(const Estimate& estimate) {
    return Value::map({{"items", Value::real(std::round(estimate.items))},
                       {"readUnits", Value::real(std::ceil(estimate.readUnits))},
                       {"writeUnits", Value::real(std::ceil(estimate.writeUnits))},
                       {"usd", Value::real(std::round(estimate.usd * 1e6) / 1e6)},
                       {"seconds", Value::real(std::ceil(estimate.seconds))}});
}

} // namespace

Block stepBlock(const Migration& migration, std::size_t position) {
    return {Kind::Step, fmt::format("{}. {}", position + 1, migration.steps[position].title)};
}

void addSection(Blocks& blocks, const std::string& heading, const std::vector<std::string>& lines) {
    if (!lines.empty())
        blocks.push_back({Kind::Heading, heading});
    for (const std::string& line : lines)
        blocks.push_back({Kind::Bullet, line});
}

Blocks describe(const Migration& migration) {
    Blocks blocks{{Kind::Title, migration.summary()}};
    if (migration.steps.empty())
        blocks.push_back({Kind::Detail, "The tables, indexes and stored items can stay as they are."});
    const Names unserved = patternsWith(migration, &PatternChange::after, PatternChange::noPlan);
    if (!unserved.empty())
        blocks.push_back(
            {Kind::Warning,
             fmt::format("No key of the new model serves {}. Mend that first: a new key may add steps.",
                         listInWords(unserved, "or"))});
    addSection(blocks, "Faults to mend before migrating", migration.faults);
    for (std::size_t position = 0; position < migration.steps.size(); ++position)
        describeStep(migration, position, blocks);
    addSection(blocks, "Left to you", migration.leftToYou);
    addSection(blocks, "Taken as renamed", migration.renames);
    if (!migration.templates.empty())
        blocks.insert(blocks.end(), {{Kind::Heading, "Changed templates"}, templateTable(migration)});
    if (!migration.patterns.empty())
        blocks.insert(blocks.end(), {{Kind::Heading, "Access patterns"}, patternTable(migration)});
    addSection(blocks, "The estimates assume", migration.assumptions);
    return blocks;
}

Value stepJson(const Migration& migration, std::size_t position) {
    const Step& step = migration.steps[position];
    Value json = Value::map({{"step", numberOf(position + 1)},
                             {"kind", ValueView::string(stepNames[static_cast<std::size_t>(step.kind)])},
                             {"summary", ValueView::string(step.title)},
                             {"table", ValueView::string(migration.versions->tables[step.table].liveName)}});
    if (step.kind == Step::Kind::Copy)
        json.add("from", ValueView::string(migration.versions->before.model.tables[step.source].name));
    if (!step.index.empty())
        json.add("index", ValueView::string(step.index));
    if (step.pass()) {
        Value entities = Value::map();
        for (const auto& entity : step.entities)
            entities.add(entity.name, Value::strings(entity.content));
        json.add("entities", entities);
    }
    return json;
}

Value toJsonValue(const Migration& migration) {
    Value steps = Value::list();
    for (std::size_t position = 0; position < migration.steps.size(); ++position)
        steps.add(stepJson(migration, position)
                      .add("notes", Value::strings(migration.steps[position].notes))
                      .add("breaks",
                           Value::strings(patternsWith(migration, &PatternChange::breaksAt, position + 1)))
                      .add("enables",
                           Value::strings(patternsWith(migration, &PatternChange::worksAfter, position + 1)))
                      .add("estimate", estimateJson(migration.steps[position].estimate)));
    Value templates = Value::list();
    for (const TemplateChange& change : migration.templates)
        templates.add(Value::map({{"entity", ValueView::string(change.entity)},
                                  {"attribute", ValueView::string(change.attribute)},
                                  {"old", textOrNull(change.before)},
                                  {"new", textOrNull(change.after)}}));
    Value patterns = Value::list();
    for (const PatternChange& change : migration.patterns)
        patterns.add(
            Value::map({{"name", ValueView::string(change.name)},
                        {"old", textOrNull(change.before)},
                        {"new", textOrNull(change.after)},
                        {"breaksAt", change.breaksAt != 0 ? numberOf(change.breaksAt) : Value::null()},
                        {"worksAfter", change.worksAfter ? numberOf(*change.worksAfter) : Value::null()}}));
    return Value::map({{"summary", ValueView::string(migration.summary())},
                       {"steps", steps},
                       {"templates", templates},
                       {"patterns", patterns},
                       {"leftToYou", Value::strings(migration.leftToYou)},
                       {"renames", Value::strings(migration.renames)},
                       {"faults", Value::strings(migration.faults)},
                       {"estimate", estimateJson(migration.total())},
                       {"assumptions", Value::strings(migration.assumptions)}});
}

} // namespace keyloom::migrate
