#include "core/check/fixes.h"

#include "core/check/remedies/plan_remedies.h"

#include <set>

namespace keyloom {
namespace {

/// Past this, keying the samples again for each try would keep the user waiting.
constexpr std::size_t mostSamplesTried = 50'000;

bool lists(const Report& report, const Finding& wanted) {
    return std::ranges::any_of(report.findings,
                               [&](const Finding& each) { return isSameFault(each, wanted); });
}

/// New errors, and new doubts: a fault that can no longer be shown has not been mended.
std::vector<const Finding*> harmDone(const Report& before, const Report& after) {
    std::vector<const Finding*> harm;
    for (const Finding& finding : after.findings)
        if ((finding.severity == Severity::Error || finding.rule == "unproved") && !lists(before, finding))
            harm.push_back(&finding);
    return harm;
}

/// Remedies find the parts that they change by name.
bool hasUniqueNames(const Model& model) {
    const auto isUnique = [](const std::vector<std::string>& names) {
        return std::set(names.begin(), names.end()).size() == names.size();
    };
    return isUnique(namesOf(model.entities)) && isUnique(namesOf(model.links)) &&
           isUnique(namesOf(model.patterns));
}

struct Outcome {
    Fix fix;
    Report report;
};

class Tryout {
public:
    Tryout(const Report& report, const Finding& finding, Task& task)
        : m_report(report), m_finding(finding), m_task(task) {}

    /// Calls `take` with each remedy that works, until that returns false.
    void run(const std::function<bool(const Remedy&)>& isWanted, FixScope scope,
             const std::function<bool(Outcome)>& take) const {
        const Rule& rule = *ruleNamed(m_finding.rule);
        if (!rule.remedies || !hasUniqueNames(*m_report.model))
            return;
        bool found = false;
        for (Remedy& remedy : rule.remedies(m_report, m_finding)) {
            m_task.throwIfCancelled();
            auto outcome = isWanted(remedy) ? attempt(std::move(remedy), scope, found) : std::nullopt;
            found = found || outcome;
            if (outcome && !take(std::move(*outcome)))
                return;
        }
    }

private:
    std::optional<Report> reportAfter(const Remedy& remedy, FixScope scope) const {
        auto model = std::make_shared<Model>(*m_report.model);
        try {
            remedy.apply(*model);
        } catch (const Error&) {
            return std::nullopt;
        }
        auto chart = std::make_shared<const Chart>(flatten(*model));
        if (*model == *m_report.model || (scope == FixScope::KeepKeys && keysDiffer(*m_report.chart, *chart)))
            return std::nullopt;
        std::shared_ptr<const ItemStore> store = m_report.store;
        if (store && store->itemCount() + m_report.sampleFaults.refused <= mostSamplesTried)
            store = std::make_shared<const ItemStore>(*model, chart, store.get(), m_task);
        return checkModel(std::move(model), std::move(chart), std::move(store), &m_report, m_task);
    }

    /// New keys can outdate patterns: a hand-written plan is then derived, and a write given more.
    bool addFollowUps(Remedy& remedy, const Report& after) const {
        std::vector<const Finding*> outdated = harmDone(m_report, after);
        const bool changesKeys = keysDiffer(*m_report.chart, *after.chart);
        for (const Finding& finding : after.findings)
            if (changesKeys && isSameFault(finding, m_finding))
                outdated.push_back(&finding);
        for (const Finding* harm : outdated) {
            const PlannedPattern* read = findNamed(after.plans, harm->pattern);
            Remedy followUp;
            if (read && read->plan && read->plan->handWritten && changesKeys)
                followUp = check::derivePlanOf(*read);
            else if (harm->rule == "stale-key" || harm->rule == "unaddressable-write")
                followUp = ruleNamed(harm->rule)->remedies(after, *harm).front();
            else
                return false;
            remedy.apply = [first = remedy.apply, then = followUp.apply](Model& model) {
                first(model);
                then(model);
            };
        }
        return !outdated.empty();
    }

    /// Once a fix is found, a remedy must work by itself, or deriving the plan would vouch for any.
    std::optional<Outcome> attempt(Remedy remedy, FixScope scope, bool alone) const {
        std::optional<Report> after = reportAfter(remedy, scope);
        if (after && !(alone && lists(*after, m_finding)) && addFollowUps(remedy, *after))
            after = reportAfter(remedy, scope);
        if (!after || lists(*after, m_finding) || !harmDone(m_report, *after).empty() ||
            after->sampleFaults.refused > m_report.sampleFaults.refused)
            return std::nullopt;
        Fix fix{std::move(remedy), keysDiffer(*m_report.chart, *after->chart),
                changesBetween(*m_report.model, *m_report.chart, *after->model, *after->chart)};
        return Outcome{std::move(fix), std::move(*after)};
    }

    const Report& m_report;
    const Finding& m_finding;
    Task& m_task;
};

} // namespace

std::vector<Fix> fixesFor(const Report& report, const Finding& finding, std::size_t most, Task& task) {
    std::vector<Fix> fixes;
    const auto isNew = [&](const Remedy& remedy) {
        return std::ranges::find(fixes, remedy.title, &Fix::title) == fixes.end();
    };
    Tryout(report, finding, task).run(isNew, FixScope::ChangeKeys, [&](Outcome outcome) {
        fixes.push_back(std::move(outcome.fix));
        return fixes.size() < most;
    });
    return fixes;
}

std::vector<AppliedFix> applyFixes(Report& report, FixScope scope, Task& task) {
    std::vector<AppliedFix> applied;
    // A fix may bring a warning back, so each fault is mended once at most.
    Report mended;
    for (std::size_t before = 1; before != applied.size();) {
        before = applied.size();
        const std::vector<Finding> findings = report.findings;
        for (std::size_t done = 0; done < findings.size(); ++done) {
            task.report(done, findings.size());
            const auto current = std::ranges::find_if(
                report.findings, [&](const Finding& each) { return isSameFault(each, findings[done]); });
            if (current == report.findings.end() || current->accepted || lists(mended, *current))
                continue;
            std::optional<Outcome> chosen;
            Tryout(report, *current, task).run(std::not_fn(&Remedy::isTradeOff), scope, [&](Outcome outcome) {
                chosen = std::move(outcome);
                return false;
            });
            if (!chosen)
                continue;
            applied.push_back({current->message, std::move(chosen->fix)});
            mended.findings.push_back(*current);
            report = std::move(chosen->report);
        }
    }
    return applied;
}

} // namespace keyloom
