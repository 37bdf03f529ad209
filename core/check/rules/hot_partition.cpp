#include "core/check/remedies/load_remedies.h"
#include "core/check/rules/rules.h"
#include "core/cost/totals.h"
#include "core/dynamo/capacity.h"

#include <cmath>

namespace keyloom::check {
namespace {

using cost::figure;

/// Whichever of its reads and writes is further past its limit.
struct Excess {
    explicit Excess(const cost::PartitionLoad& load)
        : isWrites(load.writes.units / capacity::partitionWriteUnits >= load.heat()),
          traffic(isWrites ? load.writes : load.reads), largest(traffic.contributions.front()) {}

    bool isWrites;
    const cost::Traffic& traffic;
    const cost::Contribution& largest;
};

bool isBusy(const cost::Bill& bill) {
    return cost::sumOf(bill.indexes, &cost::IndexCost::peakReadUnits) > capacity::partitionReadUnits ||
           cost::sumOf(bill.indexes, &cost::IndexCost::peakWriteUnits) > capacity::partitionWriteUnits;
}

Finding findingOf(const Report& report, const cost::PartitionLoad& load) {
    const Excess excess(load);
    const double rest = excess.traffic.units - excess.largest.units;
    const std::string message =
        fmt::format("{} takes {} {} units a second on one partition, which serves {}: {} for {}{}{}.",
                    load.name, figure(std::round(excess.traffic.units)), excess.isWrites ? "write" : "read",
                    figure(excess.isWrites ? capacity::partitionWriteUnits : capacity::partitionReadUnits),
                    excess.largest.arithmetic(), excess.largest.pattern,
                    rest < 0.5 ? "" : fmt::format(", and {} more", figure(std::round(rest))),
                    load.trafficWorking.assumed ? ", with some inputs assumed" : "");
    const std::size_t entry = excess.largest.entry;
    const char* fix =
        !excess.isWrites ? "Cache the answer, read less in each call, or put more into the partition key."
        : spreadingAttribute(report, load, entry)
            ? "Shard the partition key, or put an attribute with more values into it."
            : "One item takes it all. Split it into several, or gather changes before writing them.";
    return aboutLoad(report, load, entry, message, fix);
}

void find(const Report& report, std::vector<Finding>& findings) {
    if (std::ranges::none_of(report.model->patterns, cost::hasRate))
        return;
    for (const cost::PartitionLoad& load : loadsOf(report, isBusy))
        if (load.isHot())
            findings.push_back(findingOf(report, load));
}

Remedies propose(const Report& report, const Finding& finding) {
    Remedies remedies;
    for (const cost::PartitionLoad& load : loadsOf(report, isBusy))
        if (load.isHot() && findingOf(report, load).message == finding.message)
            addShardRemedies(report, load, Excess(load).largest.entry, load.heat(), remedies);
    return remedies;
}

} // namespace

const Rule hotPartition{
    .name = "hot-partition",
    .severity = Severity::Warning,
    .summary = "The workload passes the 3,000 read or 1,000 write units a second that one partition serves.",
    .reason =
        "DynamoDB throttles the calls, whatever the table's capacity, and a throttled global index throttles "
        "the table's writes too. It may split a busy key's items among partitions, but not one item, not "
        "under a local index, and to no use where new items all sort last. The load comes from each "
        "pattern's peak and the spread of the key's values, as [the cost page](cost.md#partitions) "
        "describes.",
    .bad = R"("entities": [{"name": "Job", "count": 9000000, "keys": {"PK": "Queue", "SK": "{jobId}"}}],
"patterns": [{"name": "enqueue", "put": "Job", "peakPerSecond": 3000}])",
    .good =
        R"("entities": [{"name": "Job", "count": 9000000, "keys": {"PK": "Queue#{jobId|shard:8}", "SK": "{jobId}"}}],
"patterns": [{"name": "enqueue", "put": "Job", "peakPerSecond": 3000}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
