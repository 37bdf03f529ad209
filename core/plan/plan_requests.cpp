#include "core/plan/plan_requests.h"

#include "core/plan/parameters.h"
#include "core/support/lists.h"

#include <limits>

namespace keyloom {
namespace {

/// The attribute that carries `name` in the entry's items: itself, or a key that the index has.
std::string carrierOf(const TableLayout& table, const IndexLayout& index, const ChartEntry& entry,
                      const std::string& name) {
    const Attribute* attribute = findNamed(entry.attributes, name);
    if (!attribute || attribute->stored)
        return name;
    for (std::size_t key = 0; key < entry.keys.size(); ++key)
        if (table.projects(index, table.keys[key].name) && contains(entry.keys[key].inputs(), name))
            return table.keys[key].name;
    return name;
}

std::vector<Path> projectionOf(const Chart& chart, const Meaning& meaning, const Plan& plan) {
    if (meaning.select.empty())
        return {};
    const TableLayout& table = chart.tables[plan.table];
    const IndexLayout& index = table.indexes[plan.index];
    const std::vector<std::size_t> entries = meaning.entries();
    std::vector<Path> paths;
    for (const std::string& name : meaning.select) {
        if (entries.empty())
            addOnce(paths, Path{name});
        for (const std::size_t entry : entries)
            addOnce(paths, Path{carrierOf(table, index, chart.entries[entry], name)});
    }
    std::vector<std::size_t> keys = plan.shards.empty() ? std::vector<std::size_t>() : index.sortKey;
    if (entries.size() > 1 && !table.typeAttribute.empty() && table.projects(index, table.typeAttribute))
        addOnce(paths, Path{table.typeAttribute});
    else if (entries.size() > 1)
        keys = table.entryKeys(index);
    for (const std::size_t key : keys)
        addOnce(paths, Path{table.keys[key].name});
    return paths;
}

} // namespace

ReadRequest unboundRequest(const Chart& chart, const Meaning& meaning, const Plan& plan) {
    ReadRequest request{.operation = plan.operation,
                        .table = plan.table,
                        .index = plan.index,
                        .keyCondition = plan.keyCondition,
                        .filter = plan.filter,
                        .projection = projectionOf(chart, meaning, plan),
                        .descending = plan.descending && plan.operation == Plan::Operation::Query,
                        .consistent = meaning.consistent};
    // The parent is outside the limit, and the API's Limit has 32 bits.
    constexpr std::int64_t mostItems = std::numeric_limits<std::int32_t>::max() - 1;
    if (meaning.limit && plan.operation != Plan::Operation::GetItem)
        request.limit = std::min(*meaning.limit, mostItems) + (meaning.with ? 1 : 0);
    return request;
}

std::optional<Rejection> rejectionOf(const Chart& chart, const Meaning& meaning, const Plan& plan) {
    try {
        validateRequest(chart.tables[plan.table], unboundRequest(chart, meaning, plan));
        return std::nullopt;
    } catch (const Rejection& rejection) {
        return rejection;
    }
}

std::vector<ReadRequest> requestsFor(const Chart& chart, const Meaning& meaning, const Plan& plan,
                                     ValueView parameters) {
    const TableLayout& table = chart.tables[plan.table];
    const ReadRequest unbound = unboundRequest(chart, meaning, plan);
    validateRequest(table, unbound);
    std::vector<Attribute> attributes = meaning.parameters;
    std::size_t combinations = 1;
    for (const ShardFanOut& shard : plan.shards) {
        attributes.push_back({.name = shard.parameter, .type = AttributeType::Integer});
        combinations *= shard.count;
    }
    std::vector<ReadRequest> requests(combinations, unbound);
    for (std::size_t combination = 0; combination < combinations; ++combination) {
        Value values(parameters);
        std::size_t rest = combination;
        for (const ShardFanOut& shard : plan.shards) {
            values.add(shard.parameter, Value::integer(static_cast<std::int64_t>(rest % shard.count)));
            rest /= shard.count;
        }
        const Binder binder(attributes, std::move(values));
        ReadRequest& request = requests[combination];
        request.keyCondition = binder.boundKeys(plan.keyCondition, table, chart.delimiter);
        // Every key begins with the empty prefix, but DynamoDB won't be asked about it.
        std::erase_if(request.keyCondition.parts, [&](const Condition& clause) {
            return !plan.handWritten && clause.kind == Condition::Kind::BeginsWith &&
                   clause.operands[1].value.bytes().empty();
        });
        request.filter = binder.bound(plan.filter);
        at("With these parameters", [&] { validateRequest(table, request); });
    }
    return requests;
}

} // namespace keyloom
