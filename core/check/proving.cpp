#include "core/check/proving.h"

#include "core/check/chart_changes.h"
#include "core/support/lists.h"

#include <map>

namespace keyloom::check {
namespace {

/// A witness of each kind that there is.
ReadProof holdAgainstMeaning(const Prover& prover, const Meaning& meaning, const Plan& plan) {
    ReadProof result{Verdict::Proved};
    for (const auto question : {&Prover::returnsAll, &Prover::returnsOnly, &Prover::returnsInOrder}) {
        Proof proof = (prover.*question)(meaning, plan, Effort::FindWitness);
        if (proof.witness)
            result.faults.push_back(std::move(*proof.witness));
        else if (!proof.proved() && result.reason.empty())
            result = {Verdict::Unknown, std::move(proof.reason), std::move(result.faults)};
    }
    return result.faults.empty() ? result : ReadProof{Verdict::Refuted, {}, std::move(result.faults)};
}

ReadProof explainObstacle(const Prover& prover, const PlannedPattern& planned) {
    using Kind = Obstacle::Kind;
    const Obstacle& obstacle = *planned.obstacle;
    ReadProof result{obstacle.kind == Kind::Invalid ? Verdict::Unknown : Verdict::Refuted, obstacle.reason};
    if (obstacle.kind < Kind::Incomplete || obstacle.kind > Kind::Unordered)
        return result;
    const auto question = obstacle.kind == Kind::Incomplete ? &Prover::returnsAll
                          : obstacle.kind == Kind::Inexact  ? &Prover::returnsOnly
                                                            : &Prover::returnsInOrder;
    const Plan& nearest = obstacle.nearest.value();
    if (Proof proof = (prover.*question)(*planned.meaning, nearest, Effort::FindWitness); proof.witness)
        result.faults.push_back(std::move(*proof.witness));
    else
        result.verdict = Verdict::Unknown;
    return result;
}

void findDropped(const Prover& prover, const Meaning& meaning, const Plan& plan, ReadProof& result) {
    for (const std::size_t entry : prover.alsoRead(meaning, plan)) {
        result.drops = true;
        if (plan.operation == Plan::Operation::Query && !contains(meaning.entries(), entry))
            if (Proof proof = prover.readsOnlyOf(entry, meaning, plan); proof.witness)
                result.alsoRead.push_back(std::move(*proof.witness));
    }
}

ReadProof prove(const Prover& prover, const PlannedPattern& planned) {
    if (planned.obstacle)
        return explainObstacle(prover, planned);
    if (planned.rejection)
        return {Verdict::Refuted, planned.fault()};
    const Plan& plan = *planned.plan;
    // The planner derives only what it has proved.
    ReadProof result =
        plan.handWritten ? holdAgainstMeaning(prover, *planned.meaning, plan) : ReadProof{Verdict::Proved};
    if (result.verdict != Verdict::Refuted && !plan.filter.isEmpty())
        findDropped(prover, *planned.meaning, plan, result);
    return result;
}

class Proving {
public:
    Proving(Report& report, const Report* previous)
        : m_report(report), m_previous(previous), m_prover(*report.chart),
          m_reads(readPatternsOf(*report.model, *report.chart)) {
        if (!previous)
            return;
        m_changes.emplace(*previous->chart, *report.chart);
        for (std::size_t read = 0; read < previous->plans.size(); ++read)
            m_earlierReads.emplace(previous->plans[read].name, read);
    }

    void run(Task& task) {
        const std::size_t entries = m_report.chart->entries.size();
        m_report.plans.resize(m_reads.size());
        m_report.proofs.resize(m_reads.size());
        std::vector<std::vector<Prover::KeyClash>> clashes(entries);
        std::atomic<std::size_t> done = 0;
        parallelFor(m_reads.size() + entries, [&](std::size_t job) {
            task.report(done++, m_reads.size() + entries);
            if (job >= m_reads.size()) {
                clashes[job - m_reads.size()] = clashesOf(job - m_reads.size());
            } else if (!reuseRead(job)) {
                m_report.plans[job] =
                    planPattern(*m_report.model, *m_report.chart, m_prover, m_reads, m_reads[job]);
                m_report.proofs[job] = prove(m_prover, m_report.plans[job]);
            }
        });
        for (std::vector<Prover::KeyClash>& some : clashes)
            std::ranges::move(some, std::back_inserter(m_report.clashes));
    }

private:
    bool reuseRead(std::size_t position) {
        const ReadPattern& read = m_reads[position];
        const auto found = m_earlierReads.find(read.pattern.name);
        if (found == m_earlierReads.end())
            return false;
        const PlannedPattern& earlier = m_previous->plans[found->second];
        if (earlier.pattern != read.pattern || earlier.fromLink != read.fromLink || !earlier.meaning ||
            !read.pattern.then.empty() || m_changes->affects(earlier))
            return false;
        PlannedPattern planned = earlier;
        m_changes->renumber(*planned.meaning);
        // Samples can bring an attribute that the chart doesn't know.
        try {
            if (meaningOf(*m_report.model, *m_report.chart, read.pattern) != *planned.meaning)
                return false;
        } catch (const Error&) {
            return false;
        }
        m_report.plans[position] = std::move(planned);
        ReadProof& proof = m_report.proofs[position] = m_previous->proofs[found->second];
        for (std::vector<Witness>* witnesses : {&proof.faults, &proof.alsoRead})
            for (Witness& witness : *witnesses)
                m_changes->renumber(witness);
        return true;
    }

    Proof earlierProof(std::size_t first, std::size_t second) const {
        const auto pairOf = [](const Prover::KeyClash& clash) {
            return std::pair(clash.first, clash.second);
        };
        const auto found =
            std::ranges::lower_bound(m_previous->clashes, std::pair(first, second), {}, pairOf);
        if (found == m_previous->clashes.end() || pairOf(*found) != std::pair(first, second))
            return {Verdict::Proved};
        Proof proof = found->proof;
        if (proof.witness)
            m_changes->renumber(*proof.witness);
        return proof;
    }

    std::vector<Prover::KeyClash> clashesOf(std::size_t first) const {
        const std::vector<ChartEntry>& entries = m_report.chart->entries;
        const auto before = [&](std::size_t entry) {
            return m_changes ? m_changes->earlierPosition(entry) : std::nullopt;
        };
        std::vector<Prover::KeyClash> clashes;
        for (std::size_t second = first; second < entries.size(); ++second) {
            if (!entries[first].fault.empty() || !entries[second].fault.empty())
                continue;
            Proof proof = before(first) && before(second) ? earlierProof(*before(first), *before(second))
                                                          : m_prover.keysDiffer(first, second);
            if (!proof.proved())
                clashes.push_back({first, second, std::move(proof)});
        }
        return clashes;
    }

    Report& m_report;
    const Report* m_previous;
    Prover m_prover;
    std::vector<ReadPattern> m_reads;
    std::optional<ChartChanges> m_changes;
    std::map<std::string_view, std::size_t> m_earlierReads;
};

} // namespace

void planAndProve(Report& report, const Report* previous, Task& task) {
    Proving(report, previous).run(task);
}

} // namespace keyloom::check
