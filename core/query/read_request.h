#pragma once

#include "core/dynamo/condition.h"
#include "core/keys/table_layout.h"
#include "core/support/error.h"

namespace keyloom {

enum class ReadOperation { GetItem, Query, Scan };
std::string_view operationName(ReadOperation operation);

/// A GetItem, Query or Scan with its names and values resolved.
struct ReadRequest {
    enum class Select { Default, AllAttributes, Projected, Specific, Count };
    struct Segment {
        std::int64_t number = 0;
        std::int64_t total = 1;
    };

    ReadOperation operation = ReadOperation::Query;
    /// Positions in the chart's tables, and in that table's indexes.
    std::size_t table = 0;
    std::size_t index = 0;
    /// For GetItem, an equality on each table key. Empty for Scan.
    Condition keyCondition;
    Condition filter;
    Select select = Select::Default;
    std::vector<Path> projection;
    bool descending = false;
    bool consistent = false;
    std::optional<std::int64_t> limit;
    /// ExclusiveStartKey, as a map.
    Value startKey;
    Segment segment;
};

/// What DynamoDB answers with a ValidationException.
class Rejection : public Error {
public:
    explicit Rejection(const std::string& cause, std::string unprojected = {})
        : Error(cause), m_unprojected(std::move(unprojected)) {}
    /// The attribute that the index lacks, if that is the cause.
    const std::string& unprojected() const { return m_unprojected; }

private:
    std::string m_unprojected;
};

/// One clause of a key condition, turned so that the key is on the left.
struct KeyClause {
    /// A position in the table's keys.
    std::size_t key = 0;
    Condition::Kind kind = Condition::Kind::Equal;
    /// Two for BETWEEN, else one.
    std::vector<Operand> values;
};

/// In the order of the index's keys; all but the last are equalities. Throws a Rejection.
std::vector<KeyClause> keyClausesOf(const TableLayout& table, std::size_t index,
                                    const Condition& keyCondition);

/// Throws a Rejection if DynamoDB would; else returns the key condition's clauses. Templates and parameters
/// pass for any value, so a plan can be checked before it is bound.
std::vector<KeyClause> validateRequest(const TableLayout& table, const ReadRequest& request);

/// Whether it asks a local index for attributes that only the table has.
bool fetchesFromTable(const TableLayout& table, const ReadRequest& request);

/// "the table" or "GSI1", for messages.
std::string indexInWords(const IndexLayout& index);

} // namespace keyloom
