#include "core/migrate/planning.h"
#include "core/plan/plan_requests.h"
#include "core/planner/planned_patterns.h"
#include "core/support/lists.h"

namespace keyloom::migrate {
namespace {

using Kind = Step::Kind;

Names keyNames(const TableLayout& table, std::size_t index) {
    Names names;
    for (const std::size_t key : table.indexes[index].keys())
        names.push_back(table.keys[key].name);
    return names;
}

/// Tells what each step does to one version's requests.
class Timeline {
public:
    Timeline(const Versions& versions, const std::vector<Step>& steps)
        : m_versions(versions), m_steps(steps) {}

    std::size_t breaksAt(const PlannedPattern& older) const {
        const Plan& plan = *older.plan;
        const std::string& index = m_versions.before.chart.tables[plan.table].indexes[plan.index].name;
        for (std::size_t at = 0; at < m_steps.size(); ++at) {
            const Step& step = m_steps[at];
            if (step.source != plan.table)
                continue;
            if (step.kind == Kind::Copy && !takesItsItems(step, older, true))
                continue;
            if ((step.kind == Kind::DropIndex && step.index == index) ||
                (step.kind == Kind::Copy && lacksItsIndex(step, plan)) ||
                (step.pass() && disturbs(step, older, true)))
                return at + 1;
        }
        return 0;
    }

    std::size_t worksAfter(const PlannedPattern& newer) const {
        const Plan& plan = *newer.plan;
        const std::string& index = m_versions.after.chart.tables[plan.table].indexes[plan.index].name;

        for (std::size_t at = m_steps.size(); at > 0; --at) {
            const Step& step = m_steps[at - 1];
            if (step.table == plan.table && (step.kind == Kind::CreateTable ||
                                             (step.kind == Kind::Copy && takesItsItems(step, newer, false)) ||
                                             (step.kind == Kind::AddIndex && step.index == index) ||
                                             (step.kind == Kind::Backfill && disturbs(step, newer, false))))
                return at;
        }
        return 0;
    }

private:
    static bool isMeant(const EntityChange& change, const PlannedPattern& planned, bool isOld) {
        return planned.meaning->returns.empty() ||
               contains(planned.meaning->entries(), isOld ? change.before : change.after);
    }

    bool takesItsItems(const Step& step, const PlannedPattern& planned, bool isOld) const {
        return planned.meaning->returns.empty() ||
               std::ranges::any_of(m_versions.entities, [&](const EntityChange& change) {
                   return isMeant(change, planned, isOld) &&
                          findNamed(step.entities, m_versions.newEntry(change).name);
               });
    }

    /// Whether the table that a copy fills has no index with the name and the keys that an old plan uses.
    bool lacksItsIndex(const Step& copy, const Plan& plan) const {
        const TableLayout& older = m_versions.before.chart.tables[copy.source];
        const TableLayout& newer = m_versions.after.chart.tables[copy.table];
        const auto position = newer.indexPosition(older.indexes[plan.index].name);
        return !position || keyNames(older, plan.index) != keyNames(newer, *position);
    }

    /// Whether the pattern's requests may be wrong for the items on the other side of a pass.
    bool disturbs(const Step& step, const PlannedPattern& planned, bool isOld) const {

        const Chart& own = (isOld ? m_versions.before : m_versions.after).chart;
        const Names keys = keyNames(own.tables[planned.plan->table], planned.plan->index);
        const Names filtered = attributesOf(planned.plan->filter);
        bool movesOthers = false;
        bool movesItsOwn = false;
        for (const EntityChange& change : m_versions.entities) {
            const auto* written = findNamed(step.entities, m_versions.newEntry(change).name);
            if (!written)
                continue;
            const bool isItsOwn = isMeant(change, planned, isOld);
            if (isItsOwn && sharesAny(written->content, filtered))
                return true;
            if (sharesAny(written->content, keys))
                (isItsOwn ? movesItsOwn : movesOthers) = true;
        }
        if (step.kind == Kind::CleanUp || !(movesItsOwn || movesOthers))
            return movesItsOwn;
        return !holdsInOther(step, planned, isOld, movesItsOwn);
    }

    /// Whether the prover finds the same requests right for the other version's items.
    bool holdsInOther(const Step& step, const PlannedPattern& planned, bool isOld, bool movesItsOwn) const {
        const Chart& own = (isOld ? m_versions.before : m_versions.after).chart;
        const Chart& other = (isOld ? m_versions.after : m_versions.before).chart;
        Meaning meaning = *planned.meaning;
        Plan plan = *planned.plan;
        const std::size_t table = isOld ? step.table : step.source;
        const auto index = other.tables[table].indexPosition(own.tables[plan.table].indexes[plan.index].name);
        if (!index)
            return !movesItsOwn;
        plan.table = meaning.table = table;
        plan.index = *index;
        plan.handWritten = true;
        bool isPaired = !meaning.returns.empty();
        const auto renumber = [&](std::size_t& entry) {
            const EntityChange* change = isOld ? m_versions.changeFrom(entry) : m_versions.changeTo(entry);
            isPaired = isPaired && change && m_versions.oldEntry(*change).table == step.source &&
                       m_versions.newEntry(*change).table == step.table;
            if (!isPaired)
                return;
            entry = isOld ? change->after : change->before;
            const auto has = [&](const std::string& name) {
                return name.empty() || findNamed(other.entries[entry].attributes, name);
            };
            isPaired = std::ranges::all_of(meaning.given, has) && has(meaning.orderBy);
        };
        std::ranges::for_each(meaning.returns, renumber);
        if (meaning.with)
            renumber(*meaning.with);
        try {
            return isPaired && !rejectionOf(other, meaning, plan) &&
                   Prover(other).isExact(meaning, plan, Effort::ProofOnly).proved();
        } catch (const Error&) {
            return false;
        }
    }

    const Versions& m_versions;
    const std::vector<Step>& m_steps;
};

} // namespace

std::vector<PatternChange> patternChanges(const Versions& versions, const std::vector<Step>& steps,
                                          Task& task) {
    const std::vector<PlannedPattern> older =
        planPatterns(versions.before.model, versions.before.chart, task);
    const std::vector<PlannedPattern> newer = planPatterns(versions.after.model, versions.after.chart, task);
    const Timeline timeline(versions, steps);
    Names names = namesOf(newer);
    for (const PlannedPattern& each : older)
        addOnce(names, each.name);
    std::vector<PatternChange> changes;
    for (const std::string& name : names) {
        task.throwIfCancelled();
        const PlannedPattern* was = findNamed(older, name);
        const PlannedPattern* now = findNamed(newer, name);
        const auto summaryOf = [](const PlannedPattern* planned) {
            return !planned ? "" : planned->canRun() ? planned->summary : PatternChange::noPlan;
        };
        PatternChange change{name, summaryOf(was), summaryOf(now)};
        if (was && was->canRun())
            change.breaksAt = timeline.breaksAt(*was);
        if (now && now->canRun())
            change.worksAfter = timeline.worksAfter(*now);
        const bool isSame =
            was && now && change.before == change.after && (!now->canRun() || was->lines == now->lines);
        if (!isSame || change.breaksAt != 0 || change.worksAfter.value_or(0) != 0)
            changes.push_back(std::move(change));
    }
    return changes;
}

} // namespace keyloom::migrate
