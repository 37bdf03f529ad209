#include "core/dynamo/limits.h"
#include "core/migrate/planning.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include "core/remote/definitions.h"

#include <fmt/core.h>

namespace keyloom::migrate {
namespace {

using Kind = Step::Kind;

/// Steps are taken phase by phase, so that whatever breaks the old code comes as late as it can.
enum class Phase { StopExpiry, MakeRoom, Create, Add, Backfill, Copy, Replace, Drop, StartExpiry, CleanUp };

std::string namesInBrief(const Names& names) {
    constexpr std::size_t mostNamed = 4;
    if (names.size() <= mostNamed)
        return listInWords(names);
    return fmt::format("{} and {} more", join({names.begin(), names.begin() + mostNamed - 1}, ", "),
                       names.size() - mostNamed + 1);
}

Names attributesOf(const Step& step) {
    Names all;
    for (const auto& entity : step.entities)
        for (const std::string& name : entity.content)
            addOnce(all, name);
    return all;
}

class StepMaker {
public:
    explicit StepMaker(const Versions& versions) : m_versions(versions) {}

    std::vector<Step> run() {
        for (std::size_t table = 0; table < m_versions.tables.size(); ++table) {
            if (m_versions.tables[table].isInPlace())
                changeInPlace(table, *m_versions.tables[table].source);
            else
                create(table);
            for (std::size_t source = 0; source < m_versions.before.chart.tables.size(); ++source)
                copy(table, source);
        }
        std::vector<Step> steps;
        steps.reserve(m_steps.size());
        for (auto& [phase, step] : m_steps)
            steps.push_back(std::move(step));
        return steps;
    }

private:
    const Table& oldTable(std::size_t source) const { return m_versions.before.model.tables[source]; }
    const Table& newTable(std::size_t table) const { return m_versions.after.model.tables[table]; }

    Step passOver(Kind kind, std::size_t table, std::size_t source) const {
        Step step{.kind = kind, .table = table, .source = source};
        for (const EntityChange& change : m_versions.entities)
            if (isInPass(m_versions, change, source, table, *step.pass()))
                step.entities.push_back({m_versions.newEntry(change).name, kind == Kind::CleanUp
                                                                               ? change.surplus
                                                                               : m_versions.written(change)});
        return step;
    }

    /// Warns of inputs that the old items need not have, and of attributes that take their key form.
    void noteInputs(Step& step) const {
        for (const EntityChange& change : m_versions.entities) {
            const ChartEntry& now = m_versions.newEntry(change);
            if (!findNamed(step.entities, now.name))
                continue;
            Names lacking;
            for (const std::string& key : change.keys) {
                const std::size_t position = *m_versions.after.chart.tableOf(now).keyPosition(key);
                if (findNamed(m_versions.oldEntry(change).attributes, key) &&
                    now.keys[position].origin == ChartKey::Origin::Attribute)
                    step.notes.push_back(fmt::format("{}'s {} is stored in its key form, such as UTC or "
                                                     "lower case, in place of the spelling that it has.",
                                                     now.name, key));
                for (const std::string& name :
                     sourcesOf(now, inputsOfKey(m_versions.after.chart, now, position)))
                    if (const Attribute* input = findNamed(now.attributes, name);
                        input && !input->optional && !input->defaultValue &&
                        !m_versions.oldItemsHave(change, name))
                        addOnce(lacking, name);
            }
            if (!lacking.empty())
                step.notes.push_back(
                    fmt::format("The old {} need not have {}. An item without is listed and left.", now.name,
                                listInWords(lacking, "or")));
        }
    }

    void create(std::size_t table) {
        const TableChange& change = m_versions.tables[table];
        Step step{.kind = Kind::CreateTable, .table = table, .title = "Create the table " + change.liveName};
        step.notes = change.reasons;
        if (change.liveName != newTable(table).name)
            step.notes.push_back(
                fmt::format("The name {} is taken by the old table. When you switch over, call the "
                            "table {} in the model and in your code.",
                            newTable(table).name, change.liveName));
        m_steps.emplace(Phase::Create, std::move(step));
    }

    void copy(std::size_t table, std::size_t source) {
        const TableChange& change = m_versions.tables[table];
        const bool isWhole = !change.isInPlace() && change.source == source;
        Step step = passOver(Kind::Copy, table, source);
        if (step.entities.empty() && !isWhole)
            return;
        const std::string& from = oldTable(source).name;
        step.title = isWhole ? fmt::format("Copy {} to the new table {}", from, change.liveName)
                             : fmt::format("Copy {} from {} to {}", namesInBrief(namesOf(step.entities)),
                                           from, change.liveName);
        step.notes.push_back(fmt::format("{} is left as it is. A write to it is missed once its item has "
                                         "been copied, so stop the writers for the "
                                         "last run.",
                                         from));
        step.notes.push_back(
            fmt::format("Do not run this migration again once your code writes to the copies "
                        "in {}: it would bring back those that your code has deleted.",
                        change.liveName));
        noteInputs(step);
        m_steps.emplace(Phase::Copy, std::move(step));
    }

    void changeInPlace(std::size_t table, std::size_t source) {
        Step backfill = passOver(Kind::Backfill, table, source);
        if (!backfill.entities.empty()) {
            backfill.title = fmt::format("Backfill {} on {}", namesInBrief(attributesOf(backfill)),
                                         namesInBrief(namesOf(backfill.entities)));
            backfill.notes.emplace_back("Release the code that writes the new keys first. If the old code "
                                        "writes during or after this step, run it again.");
            noteInputs(backfill);
            m_steps.emplace(Phase::Backfill, std::move(backfill));
        }
        changeIndexes(table, source);
        changeTtl(table, source);
        Step cleanUp = passOver(Kind::CleanUp, table, source);
        if (!cleanUp.entities.empty()) {
            cleanUp.title = fmt::format("Remove {} from {}", namesInBrief(attributesOf(cleanUp)),
                                        namesInBrief(namesOf(cleanUp.entities)));
            cleanUp.notes.emplace_back(
                "The new model has no use for them. A value that is nowhere else is kept as an attribute.");
            m_steps.emplace(Phase::CleanUp, std::move(cleanUp));
        }
    }

    void changeTtl(std::size_t table, std::size_t source) {
        const std::string& was = oldTable(source).ttlAttribute;
        const std::string& now = newTable(table).ttlAttribute;
        const auto turn = [&](Kind kind, const char* position, const std::string& attribute,
                              std::string note) {
            return Step{.kind = kind,
                        .table = table,
                        .source = source,
                        .title = fmt::format("Turn {} {}'s time to live, on {}", position,
                                             newTable(table).name, attribute),
                        .notes = {std::move(note)}};
        };
        if (was != now && !was.empty())
            m_steps.emplace(
                Phase::StopExpiry,
                turn(Kind::DisableTtl, "off", was,
                     "Items no longer expire by it. DynamoDB allows the next change an hour later."));
        if (was != now && !now.empty())
            m_steps.emplace(
                Phase::StartExpiry,
                turn(Kind::EnableTtl, "on", now,
                     "DynamoDB then deletes every item whose time has passed, so this counts as a drop."));
    }

    /// A table has one type for each key attribute, whichever indexes use it.
    bool hasRetypedKey(const Index& index, std::size_t table, std::size_t source) const {
        const auto isRetyped = [&](const KeyAttribute& key) {
            const KeyAttribute* was = findNamed(m_versions.before.chart.tables[source].keys, key.name);
            const KeyAttribute* now = findNamed(m_versions.after.chart.tables[table].keys, key.name);
            return was && now && was->type != now->type;
        };
        return std::ranges::any_of(index.partitionKey, isRetyped) ||
               std::ranges::any_of(index.sortKey, isRetyped);
    }

    void changeIndexes(std::size_t table, std::size_t source) {
        const std::vector<Index>& older = oldTable(source).indexes;
        const std::vector<Index>& newer = newTable(table).indexes;
        Names globals;
        for (const std::vector<Index>* indexes : {&older, &newer})
            for (const Index& index : *indexes)
                if (!index.local)
                    addOnce(globals, index.name);
        std::size_t atOnce = globals.size();
        for (const Index& was : older) {
            const Index* now = findNamed(newer, was.name);
            if (now && definitionOf(*now) == definitionOf(was))
                continue;
            if (hasRetypedKey(was, table, source)) {
                drop(Phase::MakeRoom, table, was,
                     "A key's type changes, which it can't while an index uses it.");
            } else if (now) {
                drop(Phase::Replace, table, was,
                     "An index can't be changed, only made again. To keep this one in use meanwhile, give "
                     "the new one "
                     "another name.");
                add(Phase::Replace, table, *now);
            } else if (atOnce > limits::globalIndexes) {
                --atOnce;
                drop(Phase::MakeRoom, table, was,
                     "The table has no room for another index until this one is gone.");
            } else {
                drop(Phase::Drop, table, was, "Wait until no code reads it.");
            }
        }
        for (const Index& now : newer) {
            const Index* was = findNamed(older, now.name);
            const bool wasDropped = was && hasRetypedKey(*was, table, source);
            if (!was || wasDropped)
                add(wasDropped || hasRetypedKey(now, table, source) ? Phase::Replace : Phase::Add, table,
                    now);
        }
    }

    Step indexStep(Kind kind, std::size_t table, const Index& index) const {
        return {
            .kind = kind, .table = table, .source = *m_versions.tables[table].source, .index = index.name};
    }

    void add(Phase phase, std::size_t table, const Index& index) {
        Step step = indexStep(Kind::AddIndex, table, index);
        step.title = fmt::format("Add the index {} to {}", index.name, newTable(table).name);
        step.notes = {fmt::format("It is {}.", definitionOf(index))};
        m_steps.emplace(phase, std::move(step));
    }

    void drop(Phase phase, std::size_t table, const Index& index, const std::string& why) {
        Step step = indexStep(Kind::DropIndex, table, index);
        step.title = fmt::format("Drop the index {} from {}", index.name, newTable(table).name);
        step.blocks = phase != Phase::Drop;
        step.notes = {why};
        m_steps.emplace(phase, std::move(step));
    }

    const Versions& m_versions;
    std::multimap<Phase, Step> m_steps;
};

} // namespace

std::vector<Step> orderedSteps(const Versions& versions) {
    return StepMaker(versions).run();
}

} // namespace keyloom::migrate
