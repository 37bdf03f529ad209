#include "core/check/remedies/load_remedies.h"

#include "core/check/remedies/key_remedies.h"

#include <bit>
#include <cmath>
#include <utility>

namespace keyloom::check {
namespace {

constexpr double mostShards = 1024;

std::size_t partitionKeyOf(const Chart& chart, const cost::PartitionLoad& load) {
    return chart.tables[load.table].indexes[load.index].partitionKey.back();
}

std::uint32_t shardsIn(const ChartKey& key) {
    for (const KeyCase& each : key.cases)
        for (const cost::Term& term : cost::termsOf(each.text))
            if (term.cut && term.cut->kind == Filter::Kind::Shard)
                return term.cut->argument;
    return 1;
}

/// With its shard count raised, or with a shard of the attribute at its end.
Template withShards(const Template& text, Template::Part hole, std::uint32_t shards,
                    std::string_view delimiter) {
    Template raised;
    bool isSharded = false;
    for (Template::Part part : text.parts()) {
        for (Filter& filter : part.filters)
            if (filter.kind == Filter::Kind::Shard && !std::exchange(isSharded, true))
                filter.argument = shards;
        raised += part;
    }
    hole.filters.push_back({Filter::Kind::Shard, shards});
    return isSharded ? raised : joinTemplates({text, Template::hole(hole.text, hole.filters)}, delimiter);
}

} // namespace

std::vector<cost::PartitionLoad> loadsOf(const Report& report, bool (*mayPassLimit)(const cost::Bill&)) {
    const cost::Estimates estimates(*report.model, *report.chart);
    const cost::Bill bill =
        cost::billOf(estimates, report.plans, cost::Prices::bundled(), cost::Detail::Totals);
    return mayPassLimit(bill) ? cost::partitionLoadsOf(estimates, bill) : std::vector<cost::PartitionLoad>();
}

Finding aboutLoad(const Report& report, const cost::PartitionLoad& load, std::size_t entry,
                  std::string message, std::string fix) {
    const ChartEntry& entity = report.chart->entries[entry];
    const std::string& name = entity.isMarker() ? entity.markerOf : entity.name;
    const std::string& part =
        entity.isMarker() ? entity.markerAttribute
                          : report.chart->tables[load.table].keys[partitionKeyOf(*report.chart, load)].name;
    return {std::move(message), std::move(fix), Subject::ofEntity(name, part), {name}, part};
}

std::optional<std::string> spreadingAttribute(const Report& report, const cost::PartitionLoad& load,
                                              std::size_t entry) {
    const ChartEntry& entity = report.chart->entries[entry];
    Names spreading = entity.identity;
    for (const std::size_t key : report.chart->tables[load.table].indexes[load.index].partitionKey)
        for (const KeyCase& each : entity.keys[key].cases)
            for (const cost::Term& term : cost::termsOf(each.text))
                if (!term.cut)
                    std::erase(spreading, term.attribute);
    return spreading.empty() ? std::nullopt : std::optional(spreading.back());
}

void addShardRemedies(const Report& report, const cost::PartitionLoad& load, std::size_t entry, double excess,
                      Remedies& remedies) {
    const Chart& chart = *report.chart;
    const std::size_t key = partitionKeyOf(chart, load);
    const KeyAttribute& attribute = chart.tables[load.table].keys[key];
    const auto canShard = [&](std::size_t each) {
        return !chart.entries[each].isMarker() && chart.entries[each].keys[key].isTemplated() &&
               spreadingAttribute(report, load, each);
    };
    if (attribute.type != Type::String || !canShard(entry))
        return;
    const std::uint32_t shards = std::bit_ceil(static_cast<std::uint32_t>(
        std::min(std::ceil(2 * excess * shardsIn(chart.entries[entry].keys[key])), mostShards)));
    const auto sharding = [&](std::size_t each) {
        const ChartEntry& entity = chart.entries[each];
        const Template hole = holeFor(entity, spreadingAttribute(report, load, each).value());
        return rewriteKey(
            fmt::format("Shard {}'s {} {} ways", entity.name, attribute.name, shards), chart, entity, key,
            [&](const Template& text) { return withShards(text, hole.parts()[0], shards, chart.delimiter); });
    };
    remedies.push_back(sharding(entry));

    // A read of several entities needs them all sharded alike.
    Remedies all;
    for (const std::size_t each : load.entries)
        if (canShard(each))
            all.push_back(sharding(each));
    if (all.size() > 1)
        remedies.push_back({fmt::format("Shard {} {} ways", load.key, shards), [all](Model& model) {
                                for (const Remedy& remedy : all)
                                    remedy.apply(model);
                            }});
}

} // namespace keyloom::check
