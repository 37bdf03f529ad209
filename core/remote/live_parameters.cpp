#include "core/remote/live_parameters.h"

#include "core/keys/ids.h"
#include "core/plan/example_parameters.h"
#include "core/plan/meaning.h"
#include "core/plan/parameters.h"
#include "core/plan/plan_requests.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <unordered_set>

namespace keyloom {
namespace {

Model withLiveSamples(Model model, const LiveItems& items) {
    constexpr std::size_t mostOwnSamples = 100;
    std::vector<RecordSetBuilder> records(model.entities.size());
    for (const LiveItems::Item& item : items.all())
        if (item.entry && *item.entry < records.size())
            records[*item.entry].add(item.record);
    for (std::size_t entity = 0; entity < records.size(); ++entity) {
        RecordSet& samples = model.entities[entity].samples;
        if (RecordSet live = records[entity].finish(); !live.empty())
            samples = std::move(live);
        else if (samples.size() > mostOwnSamples)
            samples = samples.spliced(mostOwnSamples, samples.size() - mostOwnSamples, {});
    }
    for (Table& table : model.tables)
        table.items = {};
    return model;
}

Value givenBy(const Meaning& meaning, ValueView record) {
    Value given = Value::map();
    for (const std::string& name : meaning.given)
        if (record[name].type() > Type::Null)
            given.add(name, record[name]);
    return given;
}

/// Where a plan that is nearly right goes wrong: a range that ends at the record, and another case.
Value awkwardForm(const Meaning& meaning, ValueView record, Value chosen) {
    for (const Attribute& parameter : meaning.parameters)
        if (const std::string text = chosen[parameter.name].text();
            parameter.ignoreCase && chosen[parameter.name].is(Type::String))
            chosen.set(parameter.name, Value::string(text == toUpper(text) ? toLower(text) : toUpper(text)));
    if (const ValueView edge = record[meaning.orderBy]; edge.type() > Type::Null)
        for (const std::string& bound : boundsOf(meaning.range))
            chosen.set(bound, edge);
    return chosen;
}

} // namespace

LiveParameters::LiveParameters(const Model& model, const std::shared_ptr<const Chart>& chart,
                               const LiveItems& items, Task& task)
    : m_items(items), m_task(task), m_store(withLiveSamples(model, items), chart, nullptr, task) {}

std::vector<const LiveItems::Item*> LiveParameters::sourcesFor(const Meaning& meaning,
                                                               std::size_t most) const {
    const std::vector<std::size_t> entries = meaning.entries();
    // By a hash of the key, so that the choice is spread out and does not depend on which page came first.
    std::vector<std::tuple<bool, std::uint64_t, const LiveItems::Item*>> ranked;
    for (const LiveItems::Item& item : m_items.all())
        if (item.entry && contains(entries, *item.entry))
            ranked.emplace_back(item.faults.empty(), scrambled(shardOf(item.key.bytes(), ~0U)), &item);
    std::ranges::sort(ranked);
    std::vector<const LiveItems::Item*> sources;
    std::unordered_set<std::string> seen;
    for (const auto& [isSound, rank, item] : ranked) {
        const Value given = givenBy(meaning, item->record);
        // With a range, one partition gives many different calls.
        if (given.count() == meaning.given.size() &&
            (seen.insert(given.text()).second || meaning.range != Range::None))
            sources.push_back(item);
        if (sources.size() == most)
            break;
    }
    return sources;
}

std::vector<Value> LiveParameters::forPattern(const PlannedPattern& planned, std::size_t most) const {
    const Meaning& meaning = *planned.meaning;
    const Chart& chart = m_store.chart();
    std::vector<Value> sets;
    const auto offer = [&](ValueView example, ValueView chosen) {
        try {
            const Value admitted =
                admitParameters(chart, meaning, exampleParameters(m_store, meaning, example, chosen, m_task));
            requestsFor(chart, meaning, *planned.plan, admitted);
            addOnce(sets, admitted);
        } catch (const Error&) {
            return; // No caller could pass these values either.
        }
    };
    if (planned.pattern.example)
        offer(planned.pattern.example, {});
    for (const LiveItems::Item* source : sourcesFor(meaning, most * 2)) {
        if (sets.size() >= most)
            break;
        const Value chosen = givenBy(meaning, source->record);
        offer({}, chosen);
        if (sets.size() < most)
            offer({}, awkwardForm(meaning, source->record, chosen));
    }
    if (sets.empty())
        offer({}, {});
    return sets;
}

} // namespace keyloom
