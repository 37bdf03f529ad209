#pragma once

#include "core/plan/plan.h"
#include "core/prove/proof.h"

namespace keyloom {

/// Answers questions about a chart for all accepted records and parameters; docs/proofs.md has the terms.
/// Any number of threads may ask at once. The plan must be one that DynamoDB accepts.
class Prover {
public:
    /// `chart` must outlive this.
    explicit Prover(const Chart& chart);

    /// Whether the plan returns every record of the meaning.
    Proof returnsAll(const Meaning& meaning, const Plan& plan, Effort effort = Effort::FindWitness) const;
    /// Whether it returns nothing else.
    Proof returnsOnly(const Meaning& meaning, const Plan& plan, Effort effort = Effort::FindWitness) const;
    /// Whether the `with` parent comes first, and the other records of the meaning in `orderBy` order.
    Proof returnsInOrder(const Meaning& meaning, const Plan& plan, Effort effort = Effort::FindWitness) const;
    /// All three: the first refutation if there is one, or else the first Unknown.
    Proof isExact(const Meaning& meaning, const Plan& plan, Effort effort = Effort::FindWitness) const;

    /// Whether the key condition alone reads nothing outside the meaning, so that no filter is needed.
    /// A witness is of another entity, where one is read.
    Proof readsOnly(const Meaning& meaning, const Plan& plan, Effort effort = Effort::FindWitness) const;
    /// The chart entries, returned ones too, of which the key condition alone may read a record outside
    /// the meaning. Empty exactly when readsOnly is proved.
    std::vector<std::size_t> alsoRead(const Meaning& meaning, const Plan& plan) const;
    /// readsOnly, for the records of one chart entry.
    Proof readsOnlyOf(std::size_t entry, const Meaning& meaning, const Plan& plan,
                      Effort effort = Effort::FindWitness) const;

    /// Whether different records of these chart entries, which may be one, always differ in primary key.
    Proof keysDiffer(std::size_t first, std::size_t second, Effort effort = Effort::FindWitness) const;

    struct KeyClash {
        std::size_t first = 0;
        std::size_t second = 0;
        Proof proof;
    };
    /// Each pair of entries, `first` <= `second`, for which keysDiffer is not proved.
    std::vector<KeyClash> keyClashes(Effort effort = Effort::FindWitness) const;

private:
    const Chart& m_chart;
};

} // namespace keyloom
