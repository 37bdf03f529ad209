#pragma once

#include "core/check/finding.h"
#include "core/planner/planned_patterns.h"
#include "core/store/sample_faults.h"
#include "core/writes/write_impact.h"

namespace keyloom {

/// What the prover found about one read pattern.
struct ReadProof {
    /// Refuted also where no key serves the pattern, or DynamoDB would reject its plan.
    Verdict verdict = Verdict::Unknown;
    /// Why it is not proved, where no witness says so.
    std::string reason;
    /// Against the plan or, if there is none, against the one that came nearest.
    std::vector<Witness> faults;
    /// For a right plan with a filter: a record of each other entity that it reads and drops.
    std::vector<Witness> alsoRead;
    /// Whether the filter may drop anything at all.
    bool drops = false;
};

/// Everything that a check found. It never changes, so any thread may read it.
struct Report {
    /// How many samples of one entity get a finding for one kind of fault.
    static constexpr std::size_t listedSamples = 5;

    std::shared_ptr<const Model> model;
    std::shared_ptr<const Chart> chart;
    /// Null if samples were not checked. It may be that of an earlier model.
    std::shared_ptr<const ItemStore> store;

    /// Errors, warnings, notes, and then the accepted ones.
    std::vector<Finding> findings;
    /// Every read, links first.
    std::vector<PlannedPattern> plans;
    /// By `plans`.
    std::vector<ReadProof> proofs;
    /// Every write, in the model's order.
    std::vector<WriteImpact> writes;
    std::vector<Prover::KeyClash> clashes;
    SampleFaults sampleFaults;

    /// Without the accepted ones.
    std::size_t count(Severity severity) const;
    /// "1 error, 2 warnings", or "No findings".
    std::string summary() const;
    /// Null if there is no such read.
    const ReadProof* proofOf(std::string_view pattern) const;
};

/// `chart` is that of `model`, and `store` may be null. What still holds in `previous` is not proved again.
/// Throws nothing but Cancelled.
Report checkModel(std::shared_ptr<const Model> model, std::shared_ptr<const Chart> chart,
                  std::shared_ptr<const ItemStore> store, const Report* previous = nullptr,
                  Task& task = Task::unwatched());
/// With its samples.
Report checkModel(Model model, const Report* previous = nullptr, Task& task = Task::unwatched());

} // namespace keyloom
