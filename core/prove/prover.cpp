#include "core/prove/prover.h"

#include "core/prove/answer.h"
#include "core/prove/sieve.h"

namespace keyloom {
namespace {

using prove::Question;
using prove::Read;
using Fault = Witness::Fault;
using Questions = std::vector<Question>;

void askMissing(const Read& read, Questions& questions) {
    for (const std::size_t entry : read.meaning.entries())
        questions.push_back({Fault::Missing, {entry}, &read});
}

/// Entities outside the meaning come first, as their records make the plainest witnesses.
void askUnwanted(Fault fault, const Read& read, Questions& questions) {
    for (std::size_t entry = 0; entry < read.chart.entries.size(); ++entry)
        if (prove::mayBeRead(read, entry) && !read.means(entry))
            questions.push_back({fault, {entry}, &read});
    for (const std::size_t entry : read.meaning.entries())
        questions.push_back({fault, {entry}, &read});
}

void askOrder(const Read& read, Questions& questions) {
    const Meaning& meaning = read.meaning;
    for (const std::size_t later : meaning.returns) {
        if (meaning.with)
            questions.push_back({Fault::OutOfOrder, {*meaning.with, later}, &read});
        if (!meaning.orderBy.empty())
            for (const std::size_t earlier : meaning.returns)
                questions.push_back({Fault::OutOfOrder, {earlier, later}, &read});
    }
}

Proof answerRead(const Chart& chart, const Meaning& meaning, const Plan& plan, Effort effort,
                 const std::function<void(const Read&, Questions&)>& ask) {
    if (meaning.returns.empty())
        return {
            .reason =
                "The pattern does not say what it returns, so there is nothing to hold its plan against."};
    for (const std::size_t entry : meaning.entries()) {
        if (!chart.entries[entry].fault.empty())
            return {.reason = chart.entries[entry].fault};
        if (chart.entries[entry].table != plan.table)
            return {.reason = "The plan reads a table that " + chart.entries[entry].name + " is not in."};
    }
    try {
        const Read read(chart, meaning, plan);
        Questions questions;
        ask(read, questions);
        return prove::answer(chart, questions, effort);
    } catch (const Error& error) {
        return {.reason = error.what()};
    }
}

} // namespace

Prover::Prover(const Chart& chart) : m_chart(chart) {}

Proof Prover::returnsAll(const Meaning& meaning, const Plan& plan, Effort effort) const {
    return answerRead(m_chart, meaning, plan, effort, askMissing);
}

Proof Prover::returnsOnly(const Meaning& meaning, const Plan& plan, Effort effort) const {
    return answerRead(m_chart, meaning, plan, effort, std::bind_front(askUnwanted, Fault::Extra));
}

Proof Prover::returnsInOrder(const Meaning& meaning, const Plan& plan, Effort effort) const {
    return answerRead(m_chart, meaning, plan, effort, askOrder);
}

Proof Prover::isExact(const Meaning& meaning, const Plan& plan, Effort effort) const {
    return answerRead(m_chart, meaning, plan, effort, [](const Read& read, Questions& questions) {
        askMissing(read, questions);
        askUnwanted(Fault::Extra, read, questions);
        askOrder(read, questions);
    });
}

Proof Prover::readsOnly(const Meaning& meaning, const Plan& plan, Effort effort) const {
    return answerRead(m_chart, meaning, plan, effort, std::bind_front(askUnwanted, Fault::AlsoRead));
}

std::vector<std::size_t> Prover::alsoRead(const Meaning& meaning, const Plan& plan) const {
    std::vector<std::size_t> entries;
    const auto collect = [&](const Read& read, Questions&) {
        Questions questions;
        askUnwanted(Fault::AlsoRead, read, questions);
        for (const Question& question : questions)
            if (!prove::answer(m_chart, {question}, Effort::ProofOnly).proved())
                entries.push_back(question.entries[0]);
    };
    if (!answerRead(m_chart, meaning, plan, Effort::ProofOnly, collect).proved()) {
        entries.clear();
        for (std::size_t entry = 0; entry < m_chart.entries.size(); ++entry)
            if (m_chart.entries[entry].table == plan.table)
                entries.push_back(entry);
    }
    std::ranges::sort(entries);
    return entries;
}

Proof Prover::readsOnlyOf(std::size_t entry, const Meaning& meaning, const Plan& plan, Effort effort) const {
    return answerRead(m_chart, meaning, plan, effort, [&](const Read& read, Questions& questions) {
        if (prove::mayBeRead(read, entry))
            questions.push_back({Fault::AlsoRead, {entry}, &read});
    });
}

Proof Prover::keysDiffer(std::size_t first, std::size_t second, Effort effort) const {
    const ChartEntry& left = m_chart.entries[first];
    const ChartEntry& right = m_chart.entries[second];
    const bool isOnPurpose = first == second
                                 ? left.isMarker()
                                 : !left.keyNamespace.empty() && left.keyNamespace == right.keyNamespace;
    if (isOnPurpose || !prove::mayShareKey(m_chart, left, right))
        return {Verdict::Proved};
    return prove::answer(m_chart, {{Fault::SharedKey, {first, second}}}, effort);
}

std::vector<Prover::KeyClash> Prover::keyClashes(Effort effort) const {
    std::vector<KeyClash> clashes;
    for (std::size_t first = 0; first < m_chart.entries.size(); ++first)
        for (std::size_t second = first; second < m_chart.entries.size(); ++second)
            if (Proof proof = keysDiffer(first, second, effort); !proof.proved())
                clashes.push_back({first, second, std::move(proof)});
    return clashes;
}

} // namespace keyloom
