#include "core/check/remedies/load_remedies.h"
#include "core/check/rules/rules.h"
#include "core/cost/totals.h"
#include "core/dynamo/capacity.h"

#include <cmath>
#include <utility>

namespace keyloom::check {
namespace {

using cost::dataSize;

bool hasLocalIndex(const Table& table) {
    return std::ranges::any_of(table.indexes, &Index::local);
}

/// An entity with no count is missing from the bill's storage, but a fan-out can still make it large.
bool isLarge(const cost::Bill& bill) {
    return !bill.uncounted.empty() ||
           cost::sumOf(bill.indexes, &cost::IndexCost::bytes) > capacity::collectionBytes;
}

Names localIndexesOf(const Table& table) {
    Names names;
    for (const Index& index : table.indexes)
        if (index.local)
            names.push_back(index.name);
    return names;
}

Finding findingOf(const Report& report, const cost::PartitionLoad& load) {
    const Names local = localIndexesOf(report.model->tables[load.table]);
    const std::string message = fmt::format(
        "{} grows to {}, past the 10 GB that a table with a local index allows: {} × {} each, with overhead "
        "and "
        "entries in {}{}.",
        load.name, dataSize(load.largestBytes), cost::figure(std::round(load.largestItems), "item"),
        dataSize(load.largestBytes / load.largestItems), listInWords(local),
        load.sizeWorking.assumed ? ", and some inputs assumed" : "");
    return aboutLoad(report, load, load.entries.front(), message,
                     fmt::format("Make {} global, or put more into the partition key.", listInWords(local)));
}

void find(const Report& report, std::vector<Finding>& findings) {
    if (std::ranges::none_of(report.model->tables, hasLocalIndex))
        return;
    for (const cost::PartitionLoad& load : loadsOf(report, isLarge))
        if (load.isTooLarge())
            findings.push_back(findingOf(report, load));
}

/// A global index can't fetch what it does not project, so it may have to project everything.
Remedy makeGlobal(const Report& report, std::size_t position, bool projectsAll) {
    const Names local = localIndexesOf(report.model->tables[position]);
    return {fmt::format("Make {} global{}", local.size() > 2 ? "them" : listInWords(local),
                        projectsAll ? ", projecting all" : ""),
            [position, projectsAll](Model& model) {
                Table& table = model.tables[position];
                for (Index& index : table.indexes) {
                    if (!std::exchange(index.local, false))
                        continue;
                    index.partitionKey = {table.partitionKey};
                    index.projection = projectsAll ? Projection() : index.projection;
                }
            },
            true};
}

Remedies propose(const Report& report, const Finding& finding) {
    Remedies remedies;
    for (const cost::PartitionLoad& load : loadsOf(report, isLarge)) {
        if (!load.isTooLarge() || findingOf(report, load).message != finding.message)
            continue;
        remedies.push_back(makeGlobal(report, load.table, false));
        if (std::ranges::any_of(report.model->tables[load.table].indexes, [](const Index& index) {
                return index.local && index.projection.kind != Projection::Kind::All;
            }))
            remedies.push_back(makeGlobal(report, load.table, true));
        addShardRemedies(report, load, load.entries.front(), load.largestBytes / capacity::collectionBytes,
                         remedies);
    }
    return remedies;
}

} // namespace

const Rule collectionTooLarge{
    .name = "collection-too-large",
    .severity = Severity::Warning,
    .summary = "In a table with a local index, the items of one partition key pass 10 GB.",
    .reason =
        "DynamoDB then refuses every write that would add to them, and a local index can't be removed "
        "without making a new table. Their entries in local indexes count too. A global index on the same "
        "keys has no such limit, but can't be read consistently.",
    .bad = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "indexes": [{"name": "ByTime", "local": true, "partitionKey": "PK", "sortKey": "at"}]}],
"entities": [{"name": "Event", "count": 200000000, "itemBytes": 900, "keys": {"PK": "Site#{site}", "SK": "{eventId}"},
              "attributes": {"site": {"distinct": 20}, "at": "timestamp"}}])",
    .good = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "indexes": [{"name": "ByTime", "partitionKey": "PK", "sortKey": "at"}]}],
"entities": [{"name": "Event", "count": 200000000, "itemBytes": 900, "keys": {"PK": "Site#{site}", "SK": "{eventId}"},
              "attributes": {"site": {"distinct": 20}, "at": "timestamp"}}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
