#include "core/plan/plan_run.h"

#include "core/plan/plan_requests.h"

#include <limits>

namespace keyloom {
namespace {

bool isParent(const TableItems& items, const Meaning& meaning, const ReadRow& row) {
    return meaning.with && items.origin(row.id).entry == meaning.with;
}

/// Reads until the request has given `wanted` rows besides the parent.
void readUpTo(const QueryEngine& engine, const Meaning& meaning, const ReadRequest& request,
              std::size_t wanted, ReadResult& result, const Task& task) {
    const TableItems& items = engine.store().tables()[request.table];
    ReadCursor cursor(engine, request);
    std::size_t found = 0;
    for (bool more = true; more && found < wanted;) {
        task.throwIfCancelled();
        const std::size_t before = result.returned.size();
        more = cursor.readPage(result);
        for (const ReadRow& row : std::span(result.returned).subspan(before))
            found += isParent(items, meaning, row) ? 0 : 1;
    }
}

void dropPast(const TableItems& items, const Meaning& meaning, std::size_t wanted, ReadResult& result) {
    std::size_t kept = 0;
    for (std::size_t found = 0; kept < result.returned.size() && found < wanted; ++kept)
        found += isParent(items, meaning, result.returned[kept]) ? 0 : 1;
    std::ranges::copy(std::span(result.returned).subspan(kept), std::back_inserter(result.dropped));
    result.returned.resize(kept);
}

} // namespace

PlanRun runPlan(const QueryEngine& engine, const Meaning& meaning, const Plan& plan, ValueView parameters,
                Task& task) {
    const TableItems& items = engine.store().tables()[plan.table];
    const std::size_t wanted =
        meaning.limit ? static_cast<std::size_t>(*meaning.limit) : std::numeric_limits<std::size_t>::max();
    PlanRun run{requestsFor(engine.chart(), meaning, plan, parameters)};
    for (const ReadRequest& request : run.requests)
        readUpTo(engine, meaning, request, wanted, run.result, task);
    if (run.requests.size() > 1) {
        const std::vector<std::size_t>& sortKey = items.layout->indexes[plan.index].sortKey;
        std::ranges::stable_sort(run.result.returned, [&](const ReadRow& left, const ReadRow& right) {
            const auto order = items.compare(left.id, right.id, sortKey);
            return plan.descending ? order > 0 : order < 0;
        });
    }
    if (meaning.limit)
        dropPast(items, meaning, wanted, run.result);
    return run;
}

} // namespace keyloom
