#include "core/infer/conversion.h"

#include "core/dynamo/semantics.h"
#include "core/keys/transform.h"
#include "core/support/lists.h"

#include <numeric>

namespace keyloom::infer {
namespace {

using Cause = Leftover::Cause;

/// The rows that one thread takes at a time: enough to fill a block for each of several entities.
constexpr std::size_t stripeRows = 8 * RecordBlock::mostRows;
constexpr std::size_t mostExamples = 20;

/// Finds each item's candidate, for one thread.
class Sorter {
public:
    Sorter(const Survey& survey, const Chart& chart, const std::vector<Candidate>& candidates)
        : cursor(survey.items, survey.names), m_survey(survey), m_candidates(candidates),
          m_order(candidates.size()) {
        matchers.reserve(candidates.size());
        for (std::uint32_t position = 0; position < candidates.size(); ++position) {
            matchers.emplace_back(chart, candidates[position], survey);
            for (const std::uint32_t row : candidates[position].rows)
                m_sampled.emplace_back(row, position);
        }
        std::ranges::sort(m_sampled);
        std::iota(m_order.begin(), m_order.end(), 0U);
        std::ranges::stable_sort(m_order, std::greater(),
                                 [&](std::uint32_t each) { return matchers[each].specificity(); });
    }

    struct Match {
        /// The one that accepts the item, or else the first that claims it.
        std::optional<std::uint32_t> candidate;
        bool isAccepted = false;
    };

    /// Rows must come in ascending order.
    Match match(std::uint32_t row) {
        cursor.moveTo(row);
        while (m_next < m_sampled.size() && m_sampled[m_next].first < row)
            ++m_next;
        if (m_next < m_sampled.size() && m_sampled[m_next].first == row) {
            RecordMatcher& own = matchers[m_sampled[m_next].second];
            return {m_sampled[m_next].second, own.claims(cursor) && own.accepts(cursor)};
        }
        Match found;
        for (const std::uint32_t position : m_order) {
            const std::uint16_t facet = m_candidates[position].facet;
            if ((facet != Survey::noFacet && facet != m_survey.facetOf(row)) ||
                !matchers[position].claims(cursor))
                continue;
            if (matchers[position].accepts(cursor))
                return {position, true};
            found.candidate = found.candidate.value_or(position);
        }
        return found;
    }

    ItemCursor cursor;
    std::vector<RecordMatcher> matchers;

private:
    const Survey& m_survey;
    const std::vector<Candidate>& m_candidates;
    std::vector<std::uint32_t> m_order;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_sampled;
    std::size_t m_next = 0;
};

/// A model file holds records as plain JSON, where only a declared type tells a set or binary from a list or
/// text.
bool needsType(ValueView value) {
    if (value.is(Type::Binary) || isSet(value.type()))
        return true;
    if (isContainer(value.type()))
        for (const ValueView member : PackedRange<ValueView>(value.bytes()))
            if (needsType(member))
                return true;
    return false;
}

bool isWritable(const ItemCursor& item, const ChartEntry& entry, const Survey& survey) {
    return std::ranges::all_of(item.entries(), [&](const ItemCursor::Entry& field) {
        if (field.value.type() <= Type::String || !needsType(field.value))
            return true;
        const std::string& name = survey.names[field.name];
        const Attribute* attribute = findNamed(entry.attributes, name);
        if (!attribute)
            return survey.table.keyPosition(name).has_value();
        return storedType(attribute->type) == field.value.type() && !field.value.is(Type::List) &&
               !field.value.is(Type::Map);
    });
}

/// Shares every block, where RecordSet::appended would copy some.
RecordSet followedBy(const RecordSet& first, const RecordSet& second) {
    std::vector<RecordBlockPtr> blocks = first.blocks();
    blocks.insert(blocks.end(), second.blocks().begin(), second.blocks().end());
    return RecordSet(blocks);
}

void addExample(Rows& examples, std::uint32_t row) {
    if (examples.size() < mostExamples)
        examples.push_back(row);
}

class StripeConverter {
public:
    StripeConverter(const Survey& survey, const Chart& chart, const std::vector<Candidate>& candidates,
                    const std::deque<Transformer>& transformers)
        : m_survey(survey), m_chart(chart), m_candidates(candidates), m_transformers(transformers),
          m_sorter(survey, chart, candidates), m_batches(candidates.size()) {
        for (const KeyAttribute& key : survey.table.keys)
            m_keyNames.push_back(survey.positionOf(key.name));
        m_result.shares.resize(candidates.size(),
                               {.absences = std::vector<Absence>(survey.table.indexes.size())});
    }

    Conversion run(std::span<const std::uint32_t> rows) {
        for (const std::uint32_t row : rows)
            add(row);
        for (std::uint32_t candidate = 0; candidate < m_batches.size(); ++candidate)
            confirm(candidate);
        std::ranges::sort(m_result.leftovers, {}, &Leftover::row);
        return std::move(m_result);
    }

private:
    /// Records that wait for the transform.
    struct Batch {
        RecordBlockBuilder records;
        Rows rows;
        /// Each row's key attributes, as the item has them.
        std::vector<ValueView> keys;
    };

    void add(std::uint32_t row) {
        const Sorter::Match match = m_sorter.match(row);
        const std::uint32_t candidate = match.candidate.value_or(0);
        if (!match.candidate) {
            m_result.leftovers.push_back({row});
            return;
        }
        if (!match.isAccepted || !m_candidates[candidate].takesItems) {
            m_result.leftovers.push_back(
                {row, Cause::Differs, candidate, m_sorter.matchers[candidate].oddKey()});
            return;
        }
        if (!isWritable(m_sorter.cursor, m_chart.entries[m_candidates[candidate].entry], m_survey)) {
            m_result.leftovers.push_back({row, Cause::Unwritable, candidate});
            return;
        }
        Batch& batch = m_batches[candidate];
        m_sorter.matchers[candidate].write(m_sorter.cursor, batch.records);
        batch.records.endRecord();
        batch.rows.push_back(row);
        for (const std::size_t name : m_keyNames)
            batch.keys.push_back(m_sorter.cursor[name]);
        if (batch.records.isFull())
            confirm(candidate);
    }

    std::optional<Leftover> faultOf(const ItemView& made, std::span<const ValueView> keys, Leftover fault,
                                    bool sharesAttributes) const {
        if (!made.exists())
            return fault;
        bool lacksKey = false;
        for (std::size_t key = 0; key < keys.size(); ++key) {
            if (made.key(key) == keys[key])
                continue;
            lacksKey = true;
            if (keys[key]) {
                fault.key = key;
                return fault;
            }
        }
        if (lacksKey)
            return Leftover{fault.row, Cause::LacksKey, fault.candidate};
        return sharesAttributes || equalValues(made.toValue(), m_survey.itemAt(fault.row))
                   ? std::nullopt
                   : std::optional(fault);
    }

    void confirm(std::uint32_t candidate) {
        Batch& batch = m_batches[candidate];
        if (batch.rows.empty())
            return;
        const RecordBlockPtr records = batch.records.finish();
        const ItemBlock items = m_transformers[candidate].transform(records);
        Conversion::Share& share = m_result.shares[candidate];
        std::vector<std::size_t> refused;
        for (std::size_t at = 0; at < batch.rows.size(); ++at) {
            const ItemView made(items, at);
            const std::span keys = std::span(batch.keys).subspan(at * m_keyNames.size(), m_keyNames.size());
            // The record holds the item's own attributes, so if the transform changed none, they are right.
            if (const auto fault = faultOf(made, keys, {batch.rows[at], Cause::Differs, candidate},
                                           items.attributes == records)) {
                m_result.leftovers.push_back(*fault);
                refused.push_back(at);
                continue;
            }
            addExample(share.examples, batch.rows[at]);
            for (std::size_t index = 1; index < share.absences.size(); ++index) {
                if (!made.isIn(m_survey.table.indexes[index])) {
                    ++share.absences[index].count;
                    addExample(share.absences[index].examples, batch.rows[at]);
                }
            }
        }
        share.records = followedBy(share.records, RecordSet({records}).withoutRows(refused));
        batch.rows.clear();
        batch.keys.clear();
    }

    const Survey& m_survey;
    const Chart& m_chart;
    const std::vector<Candidate>& m_candidates;
    const std::deque<Transformer>& m_transformers;
    Sorter m_sorter;
    std::vector<std::size_t> m_keyNames;
    std::vector<Batch> m_batches;
    Conversion m_result;
};

/// The results of `work(rows)` for each stripe, in order.
template <class Work>
auto forEachStripe(const Rows& rows, Task& task, Work&& work) {
    std::vector<decltype(work(std::span(rows)))> results((rows.size() + stripeRows - 1) / stripeRows);
    std::atomic<std::size_t> done = 0;
    parallelFor(results.size(), [&](std::size_t stripe) {
        const std::size_t first = stripe * stripeRows;
        results[stripe] = work(std::span(rows).subspan(first, std::min(stripeRows, rows.size() - first)));
        task.report(++done, results.size());
    });
    return results;
}

void append(Conversion::Share& whole, const Conversion::Share& more) {
    whole.records = followedBy(whole.records, more.records);
    for (const std::uint32_t row : more.examples)
        addExample(whole.examples, row);
    for (std::size_t index = 0; index < more.absences.size(); ++index) {
        whole.absences[index].count += more.absences[index].count;
        for (const std::uint32_t row : more.absences[index].examples)
            addExample(whole.absences[index].examples, row);
    }
}

} // namespace

Conversion convert(const Survey& survey, const Chart& chart, const std::vector<Candidate>& candidates,
                   const Rows& rows, Task& task) {
    std::deque<Transformer> transformers;
    for (const Candidate& candidate : candidates)
        transformers.emplace_back(chart, chart.entries[candidate.entry]);
    Conversion whole;
    whole.shares.resize(candidates.size(), {.absences = std::vector<Absence>(survey.table.indexes.size())});
    for (const Conversion& stripe : forEachStripe(rows, task, [&](std::span<const std::uint32_t> some) {
             return StripeConverter(survey, chart, candidates, transformers).run(some);
         })) {
        whole.leftovers.insert(whole.leftovers.end(), stripe.leftovers.begin(), stripe.leftovers.end());
        for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate)
            append(whole.shares[candidate], stripe.shares[candidate]);
    }
    return whole;
}

Rows unmatched(const Survey& survey, const Chart& chart, const std::vector<Candidate>& candidates,
               const Rows& rows, Task& task) {
    Rows all;
    for (const Rows& stripe : forEachStripe(rows, task, [&](std::span<const std::uint32_t> some) {
             Sorter sorter(survey, chart, candidates);
             Rows missed;
             for (const std::uint32_t row : some) {
                 sorter.cursor.release();
                 const Sorter::Match match = sorter.match(row);
                 if (!match.isAccepted || !sorter.matchers[*match.candidate].admits(sorter.cursor))
                     missed.push_back(row);
             }
             return missed;
         }))
        all.insert(all.end(), stripe.begin(), stripe.end());
    return all;
}

} // namespace keyloom::infer
