#include "core/migrate/migration.h"

#include "core/cost/working.h"
#include "core/migrate/entity_change.h"
#include "core/migrate/planning.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace keyloom::migrate {
namespace {

/// By attribute: each templated key, and the type. `entry` may be null.
std::vector<Named<std::string>> templatesOf(const Chart& chart, const ChartEntry* entry) {
    std::vector<Named<std::string>> texts;
    if (!entry)
        return texts;
    const TableLayout& table = chart.tableOf(*entry);
    for (std::size_t key = 0; key < table.keys.size(); ++key)
        if (const std::string& name = table.keys[key].name; entry->keys[key] && name != table.typeAttribute)
            texts.push_back({name, keyText(chart, *entry, name)});
    if (!table.typeAttribute.empty())
        texts.push_back({table.typeAttribute, entry->typeValue});
    return texts;
}

std::vector<TemplateChange> templateChanges(const Versions& versions) {
    std::vector<TemplateChange> changes;
    const auto compare = [&](const ChartEntry* was, const ChartEntry* now) {
        const auto older = templatesOf(versions.before.chart, was);
        const auto newer = templatesOf(versions.after.chart, now);
        Names attributes = namesOf(newer);
        for (const auto& each : older)
            addOnce(attributes, each.name);
        for (const std::string& attribute : attributes) {
            const auto* before = findNamed(older, attribute);
            const auto* after = findNamed(newer, attribute);
            if (!before || !after || before->content != after->content)
                changes.push_back({(now ? now : was)->name, attribute, before ? before->content : "",
                                   after ? after->content : ""});
        }
    };
    for (std::size_t entry = 0; entry < versions.after.chart.entries.size(); ++entry) {
        const EntityChange* change = versions.changeTo(entry);
        compare(change ? &versions.oldEntry(*change) : nullptr, &versions.after.chart.entries[entry]);
    }
    for (std::size_t entry = 0; entry < versions.before.chart.entries.size(); ++entry)
        if (!versions.changeFrom(entry))
            compare(&versions.before.chart.entries[entry], nullptr);
    return changes;
}

std::vector<std::string> renamesOf(const Versions& versions) {
    std::vector<std::string> lines;
    for (const EntityChange& change : versions.entities) {
        const ChartEntry& was = versions.oldEntry(change);
        const ChartEntry& now = versions.newEntry(change);
        if (was.name != now.name)
            lines.push_back(fmt::format("The entity {} is now {}.", was.name, now.name));
        for (const Rename& rename : change.renamedAttributes)
            lines.push_back(fmt::format("{}'s {} is now {}.", now.name, rename.from, rename.to));
    }
    return lines;
}

} // namespace

std::optional<PassKind> Step::pass() const {
    switch (kind) {
    case Kind::Backfill:
        return PassKind::Backfill;
    case Kind::Copy:
        return PassKind::Copy;
    case Kind::CleanUp:
        return PassKind::CleanUp;
    default:
        return {};
    }
}

Estimate Migration::total() const {
    Estimate sum;
    for (const Step& step : steps)
        for (const auto figure : {&Estimate::items, &Estimate::readUnits, &Estimate::writeUnits,
                                  &Estimate::usd, &Estimate::seconds})
            sum.*figure += step.estimate.*figure;
    return sum;
}

std::string Migration::summary() const {
    if (steps.empty())
        return leftToYou.empty() ? "Nothing to do" : "Nothing to do, apart from what is left to you";
    return fmt::format("{} · about {} · {}", counted(steps.size(), "step"), durationInWords(total().seconds),
                       cost::dollars(total().usd));
}

Migration planMigration(Model older, Model newer, const std::string& copyName, const cost::Prices& prices,
                        Task& task) {
    Migration migration{std::make_shared<const Versions>(std::move(older), std::move(newer), copyName)};
    const Versions& versions = *migration.versions;
    migration.steps = orderedSteps(versions);
    migration.templates = templateChanges(versions);
    migration.patterns = patternChanges(versions, migration.steps, task);
    for (const Problem& problem : versions.after.chart.problems)
        migration.faults.push_back(problem.message);
    for (const EntityChange& change : versions.entities)
        if (const ChartEntry& was = versions.oldEntry(change); !was.fault.empty() && !was.isMarker())
            migration.faults.push_back(fmt::format("The old {} can't be read: {}", was.name, was.fault));
    migration.renames = renamesOf(versions);
    migration.leftToYou = workLeftToUser(versions);
    migration.assumptions = estimateSteps(versions, prices, migration.steps);
    return migration;
}

std::string durationInWords(double seconds) {
    constexpr double minute = 60;
    constexpr double hour = 60 * minute;
    if (seconds < 2 * minute)
        return cost::figure(std::max(1.0, std::round(seconds)), "second");
    if (seconds < 2 * hour)
        return cost::figure(std::round(seconds / minute), "minute");
    const auto [unit, name] = seconds < 48 * hour ? std::pair(hour, "hour") : std::pair(24 * hour, "day");
    return cost::figure(std::round(seconds / unit * 10) / 10, name);
}

} // namespace keyloom::migrate
