#pragma once

#include "core/plan/plan.h"
#include "core/query/query_engine.h"

// A meaning worked out from the records alone, with no use of keys, to hold a plan's answer against.
namespace keyloom {

/// Tells whether one entry's admitted records are in a meaning. For the `with` parent only `given` counts:
/// those of them that it declares.
class MeaningTest {
public:
    /// `parameters` have been admitted.
    MeaningTest(const Chart& chart, const Meaning& meaning, std::size_t entry, ValueView parameters);

    bool holds(const AttributeLookup& record) const;
    /// For a record that is in the meaning: whether it still would be if the nulls that keys leave out were
    /// absent.
    bool holdsWithoutNulls(const AttributeLookup& record) const;
    /// Bytes that order as `orderBy` does, rising; none if the record may come anywhere.
    std::optional<std::string> rankOf(const AttributeLookup& record) const;

private:
    Attribute m_orderBy;
    /// One for each clause, so that most records are turned away by the first.
    std::vector<RecordCondition> m_clauses;
    Value m_prefix;
    /// The key inputs that `where` tests with attribute_exists.
    std::vector<std::string> m_nullable;
};

struct MeantRecord {
    ItemId id = 0;
    bool isParent = false;
    std::optional<std::string> rank;
    /// It is in the meaning only because attribute_exists counts a null, which a key does not. A plan may
    /// return it or not.
    bool hingesOnNull = false;
};

/// The records of the meaning, whatever its limit, by ItemId. Refused and overwritten ones are left out.
std::vector<MeantRecord> meantRecords(const QueryEngine& engine, const Meaning& meaning, ValueView parameters,
                                      Task& task = Task::unwatched());

struct AnswerDifference {
    /// With a limit: records that should have come before some that did, or filled a short answer.
    std::vector<ItemId> missing;
    std::vector<ItemId> extra;
    /// The first pair that came the wrong way round, in the order in which they came.
    std::optional<std::pair<ItemId, ItemId>> outOfOrder;

    bool isEmpty() const { return missing.empty() && extra.empty() && !outOfOrder; }
};

/// What the plan does wrong: "misses 2 records and returns records out of order".
std::string inWords(const AnswerDifference& difference);

AnswerDifference differenceFrom(const Meaning& meaning, const std::vector<MeantRecord>& meant,
                                const std::vector<ReadRow>& returned);

} // namespace keyloom
