#include "core/strategies/sample_filling.h"

#include "core/dynamo/json.h"
#include "core/keys/transform.h"

#include <fmt/core.h>

namespace keyloom {

void changeSamples(Draft& draft, const std::string& entity,
                   const std::function<void(Value& sample, ValueView admitted)>& change) {
    const Chart chart = flatten(draft.model());
    const Transformer transformer(chart, chart.entry(entity));
    RecordSet& samples = draft.entity(entity).samples;
    RecordSetBuilder changed;
    std::size_t done = 0;
    for (const RecordBlockPtr& block : samples.blocks()) {
        draft.task().report(done, samples.size());
        const RecordBlockPtr admitted = transformer.admit(block, done);
        RecordBlockBuilder rows;
        bool differs = false;
        for (std::size_t row = 0; row < block->size(); ++row) {
            const Value before = (*block)[row].toValue();
            Value sample = before;
            change(sample, (*admitted->rows)[row].empty() ? Value() : (*admitted)[row].toValue());
            differs = differs || sample != before;
            rows.addRecord(sample);
        }
        changed.add(differs ? rows.finish() : block);
        done += block->size();
    }
    samples = changed.finish();
}

std::vector<Value> acceptedRecords(Draft& draft, const std::string& entity) {
    const Names generated = attributesWhere(
        draft.entry(entity), [](const Attribute& each) { return each.generate != Generator::None; });
    std::vector<Value> records;
    changeSamples(draft, entity, [&](Value& sample, ValueView admitted) {
        if (!admitted)
            return;
        records.emplace_back(admitted);
        for (const std::string& name : generated)
            if (!sample[name])
                sample.add(name, admitted[name]);
    });
    return records;
}

std::string matchKey(const ChartEntry& entry, const Names& names, ValueView record) {
    Value key = Value::list();
    for (const std::string& name : names)
        key.add(comparableForm(named(entry.attributes, name), record[name]));
    return key.text();
}

Value fieldsOf(ValueView record, const Names& names) {
    Value fields = Value::map();
    for (const std::string& name : names)
        fields.add(name, record[name]);
    return fields;
}

void dealParents(Draft& draft, const ChartEntry& parent, const ChartEntry& child) {
    const Names shared = among(parent.identity, namesOf(child.attributes));
    const Names lacking = without(parent.identity, shared);
    if (lacking.empty() || draft.entity(child.name).samples.empty())
        return;
    struct Hand {
        std::vector<Value> parents;
        std::size_t dealt = 0;
    };
    std::unordered_map<std::string, Hand> hands;
    for (const Value& record : acceptedRecords(draft, parent.name))
        hands[matchKey(parent, shared, record)].parents.push_back(fieldsOf(record, lacking));
    changeSamples(draft, child.name, [&](Value& sample, ValueView admitted) {
        if (fieldsOf(sample, lacking).count() == lacking.size())
            return;
        Hand& hand = hands[matchKey(parent, shared, admitted ? admitted : ValueView(sample))];
        if (hand.parents.empty())
            throw Error(fmt::format("No sample of {} can be the parent of the {} {}. Add one first.",
                                    parent.name, child.name, excerpt(fieldsOf(sample, child.identity))));
        for (const Field& field : hand.parents[hand.dealt++ % hand.parents.size()].fields())
            sample.set(field.name, field.value);
    });
}

void copyValues(Draft& draft, const ChartEntry& source, const ChartEntry& holder, const Names& names) {
    std::unordered_map<std::string, Value> originals;
    for (const Value& record : acceptedRecords(draft, source.name))
        originals[matchKey(source, source.identity, record)] = fieldsOf(record, names);
    changeSamples(draft, holder.name, [&](Value& sample, ValueView admitted) {
        const ValueView record = admitted ? admitted : ValueView(sample);
        const auto original = originals.find(matchKey(source, source.identity, record));
        if (original != originals.end())
            for (const std::string& name : names)
                sample.set(name, original->second[name]);
        else if (admitted)
            throw Error(
                fmt::format("A sample of {} names the {} {}, which is not among the samples. Add it first.",
                            holder.name, source.name, excerpt(fieldsOf(record, source.identity))));
    });
}

void countChildren(Draft& draft, const Link& link) {
    const ChartEntry parent = draft.entry(link.parent);
    std::unordered_map<std::string, std::int64_t> counts;
    for (const Value& child : acceptedRecords(draft, link.child))
        ++counts[matchKey(parent, parent.identity, child)];
    changeSamples(draft, link.parent, [&](Value& sample, ValueView admitted) {
        if (admitted)
            sample.set(link.counter, Value::integer(counts[matchKey(parent, parent.identity, admitted)]));
    });
}

} // namespace keyloom
