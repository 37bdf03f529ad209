#pragma once

#include "core/model/model.h"

// A table as DynamoDB's API spells it. CloudFormation's properties have the same shape.
namespace keyloom {

struct JsonNode;

/// Units a second, for a provisioned table or global index.
struct Throughput {
    std::int64_t readUnits = 5;
    std::int64_t writeUnits = 5;
    bool operator==(const Throughput&) const = default;
};

struct TableThroughput {
    Throughput table;
    /// A global index that is not listed gets the table's.
    std::vector<Named<Throughput>> indexes;

    Throughput of(const Index& index) const;
};

/// The CreateTable request. It has no time to live, which is UpdateTimeToLive's to set. A table that DynamoDB
/// would refuse still gives a request; `throughput` counts only if the table is provisioned.
Value createTableRequest(const Table& table, const TableThroughput& throughput = {});
/// One element of that request's lists of indexes, which is also what UpdateTable's `Create` takes.
Value indexRequest(const Table& table, const Index& index, const TableThroughput& throughput = {});

/// From a CreateTable request, DescribeTable's `Table` or a template's `Properties`. Adds a sentence to
/// `warnings` for each assumption, and one for the settings that a model has no place for. Throws an Error
/// with a JSON path.
Table tableFromJson(const JsonNode& node, std::vector<std::string>& warnings);
Table tableFromJson(ValueView json, std::vector<std::string>& warnings);

/// Whether it is a request, a response of DescribeTable or CreateTable, or a list of these.
bool isTableJson(ValueView json);
std::vector<Table> tablesFromJson(ValueView json, std::vector<std::string>& warnings);

} // namespace keyloom
