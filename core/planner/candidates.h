#pragma once

#include "core/planner/sort_tests.h"

namespace keyloom {

/// A plan without a filter, not yet known to be right.
struct Candidate {
    Plan plan;
    /// The attributes that its key condition fixes or bounds.
    std::vector<std::string> attributes;
};

/// Ways to read one partition of one index: lists of rivals, each list wider than the one before.
using CandidateTiers = std::vector<std::vector<Candidate>>;

/// Proposes key conditions and filter clauses for a meaning. Both arguments must outlive it.
class Proposer {
public:
    Proposer(const Chart& chart, const Meaning& meaning);

    /// Whether every entity of the meaning can have the index's keys.
    bool holdsAllEntities(std::size_t index) const;
    /// One for each way to build the index's partition key; usually one or none.
    std::vector<CandidateTiers> queriesOn(std::size_t index) const;
    /// The attributes that the index's partition key needs, and the meaning does not fix.
    std::vector<std::string> lackingFor(std::size_t index) const;

    /// The meaning's own clauses and a test of the type attribute, so far as the plan may filter on them.
    std::vector<Condition> plainClauses(const Plan& plan) const;
    /// Tests of the other keys in the item, which reach what is unstored or stored in another form.
    std::vector<Condition> keyClauses(const Plan& plan) const;

private:
    std::vector<KeyCase> casesOf(std::size_t entry, std::size_t key) const;
    const Demands& demandsOn(std::size_t entry) const;
    std::vector<Candidate> withPartitionKey(const Candidate& start, std::size_t key) const;
    std::vector<SortRivals> testsOf(std::size_t key) const;
    void addSortKey(const Candidate& start, std::span<const std::size_t> keys, CandidateTiers& tiers) const;
    bool mayFilterOn(const Plan& plan, const std::string& attribute) const;
    Condition inStoredForm(Condition clause) const;
    Condition typeTest(const std::vector<std::size_t>& entries) const;

    const Chart& m_chart;
    const Meaning& m_meaning;
    const TableLayout& m_table;
    std::vector<std::size_t> m_entries;
    Demands m_demands;
    Demands m_parentDemands;
};

} // namespace keyloom
