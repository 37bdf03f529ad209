#pragma once

#include "core/keys/transform.h"
#include "core/prove/questions.h"
#include "core/prove/witness_search.h"

namespace keyloom::prove {

/// Turns assignments into whole records and parameters, and runs them through the real transform, store
/// and query engine.
class Trial {
public:
    /// All arguments must outlive it.
    Trial(const Chart& chart, const Question& question, const Scenario& scenario);

    struct Result {
        /// Only if the fault shows.
        std::optional<Witness> witness;
        /// The record is missing because the bounds of a BETWEEN are the wrong way round, which DynamoDB
        /// rejects. A witness that can be run is clearer.
        bool isRejected = false;
    };
    Result run(const Assignment& assignment) const;

private:
    struct Filled {
        Value given;
        Transformer::Outcome outcome;
    };

    std::size_t ownerOf(std::size_t entry) const;
    std::size_t placeOf(std::size_t entry) const;
    std::optional<Filled> recordFor(std::size_t position, const Assignment& assignment) const;
    Value parametersFor(const Assignment& assignment) const;
    Meaning smallMeaning() const;

    const Chart& m_chart;
    const Question& m_question;
    const Scenario& m_scenario;
    /// By the question's entries, or their owners where they are markers.
    std::vector<std::unique_ptr<Transformer>> m_transformers;
    /// The entries that the question involves, and a chart of just those.
    std::vector<std::size_t> m_kept;
    std::shared_ptr<const Chart> m_small;
};

} // namespace keyloom::prove
