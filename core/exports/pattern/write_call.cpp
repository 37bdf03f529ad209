#include "core/exports/pattern/write_call.h"

#include "core/dynamo/json.h"
#include "core/exports/pattern/entity_write.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/writes/key_inputs.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Kind = ItemWrite::Kind;
using Companion = WriteImpact::Companion;

constexpr std::size_t mostTransactionItems = 100;

/// What a transaction adds to a parent's count of its children.
struct Count {
    std::size_t table = 0;
    Value key;
    std::string attribute;
    std::int64_t step = 0;
};

class Transaction {
public:
    Transaction(PatternCall& call, const ExportInput& input, const Task& task)
        : m_call(call), m_model(*input.model), m_chart(call.store->chart()),
          m_values(input, *call.store, task) {}

    void add(const Pattern& pattern) {
        const WriteImpact impact = soundImpactOf(pattern);
        m_values.turnTo(pattern, impact.entry);
        add(pattern, impact);
    }

    void finish() {
        for (const Count& count : m_counts)
            if (count.step != 0)
                apply(count);
        if (m_call.writes.size() > mostTransactionItems)
            throw DesignFault(
                fmt::format("It writes {} items, and a transaction takes 100.", m_call.writes.size()));
        m_call.parameters = m_values.used();
    }

private:
    WriteImpact soundImpactOf(const Pattern& pattern) const {
        WriteImpact impact = impactOf(m_model, m_chart, pattern);
        if (!impact.fault.empty())
            throw DesignFault(impact.fault);
        return impact;
    }

    void add(const Pattern& pattern, const WriteImpact& impact) {
        const EntityWrite own = entityWrite(m_chart, pattern, impact, m_values);
        add(own.write);
        for (const Companion& companion : impact.companions) {
            if (companion.kind == Companion::Kind::Marker) {
                moveMarker(m_chart.entries[companion.entry], own);
            } else if (companion.kind == Companion::Kind::Counter) {
                count(companion, own.before, -1);
                count(companion, own.after, 1);
            } else {
                follow(companion, pattern);
            }
        }
    }

    ItemWrite* writeOf(std::size_t table, const Value& key) {
        const auto found = std::ranges::find_if(
            m_call.writes, [&](const ItemWrite& write) { return write.table == table && write.key == key; });
        return found == m_call.writes.end() ? nullptr : &*found;
    }

    void add(const ItemWrite& write) {
        const ItemWrite* earlier = writeOf(write.table, write.key);
        // A transaction may name the write of a copy that follows its original anyway.
        if (earlier && earlier->kind == write.kind && earlier->values == write.values && !write.adds)
            return;
        if (earlier)
            throw Error(
                fmt::format("With these values it writes the item {} twice, and a transaction may not.",
                            toDisplayText(write.key)));
        m_call.writes.push_back(write);
    }

    Value itemFrom(const ChartEntry& entry, const Value& record) const {
        Value known = Value::map();
        for (const Attribute& attribute : entry.attributes)
            known.add(attribute.name, record[attribute.name]);
        return partialItem(m_chart, entry, known).item;
    }

    void moveMarker(const ChartEntry& marker, const EntityWrite& owner) {
        const auto itemOf = [&](const Value& record) {
            return record[marker.markerAttribute].type() > Type::Null ? itemFrom(marker, record) : Value();
        };
        const Value claimed = itemOf(owner.after);
        const Value oldKey = keyOf(m_chart.tableOf(marker), itemOf(owner.before));
        const Value newKey = keyOf(m_chart.tableOf(marker), claimed);
        if (oldKey && oldKey != newKey)
            add({Kind::Delete, marker.table, oldKey});
        if (newKey)
            add({.table = marker.table,
                 .key = newKey,
                 .values = claimed,
                 .checksExistence = oldKey != newKey});
    }

    void count(const Companion& counter, const Value& child, std::int64_t step) {
        if (!child)
            return;
        const ChartEntry& parent = m_chart.entries[counter.entry];
        const TableLayout& table = m_chart.tableOf(parent);
        Value known = Value::map();
        for (const std::size_t key : table.primary().keys()) {
            for (const std::string& name : sourcesOf(parent, parent.keys[key].inputs())) {
                if (child[name].type() <= Type::Null)
                    return;
                known.set(name, child[name]);
            }
        }
        const Count added{parent.table, keyOf(table, partialItem(m_chart, parent, known).item),
                          counter.attributes[0], step};
        for (Count& earlier : m_counts) {
            if (earlier.table == added.table && earlier.key == added.key &&
                earlier.attribute == added.attribute) {
                earlier.step += step;
                return;
            }
        }
        m_counts.push_back(added);
    }

    /// A transaction may touch an item only once, so a count joins any other write of its parent.
    void apply(const Count& count) {
        if (!writeOf(count.table, count.key))
            add({.kind = Kind::Update, .table = count.table, .key = count.key});
        ItemWrite& write = *writeOf(count.table, count.key);
        // A parent that is put with its children is new, so they are all that it has.
        write.checksExistence = true;
        if (write.kind == Kind::Put)
            write.values.set(count.attribute, Value::integer(count.step));
        else if (write.kind == Kind::Update && !write.adds[count.attribute] && !write.values[count.attribute])
            write.adds.add(count.attribute, Value::integer(count.step));
    }

    /// Does to a copy what the pattern does to its original.
    void follow(const Companion& copy, const Pattern& pattern) {
        const ChartEntry& entry = m_chart.entries[copy.entry];
        if (copy.many) {
            m_call.warnings.push_back(
                fmt::format("The copies of {} in {} are not updated: it takes a query to find them.",
                            listInWords(copy.attributes), entry.name));
            return;
        }
        if (contains(m_following, copy.entry))
            return;
        const auto target = [&](const std::string& original) { return original.empty() ? "" : entry.name; };
        Pattern same{
            .put = target(pattern.put), .update = target(pattern.update), .remove = target(pattern.remove)};
        for (const std::string& name : copy.attributes)
            (contains(pattern.adds, name) ? same.adds : same.sets).push_back(name);
        m_following.push_back(copy.entry);
        add(same, soundImpactOf(same));
        m_following.pop_back();
    }

    PatternCall& m_call;
    const Model& m_model;
    const Chart& m_chart;
    WriteValues m_values;
    std::vector<Count> m_counts;
    /// The copies on the way to the present one, as a half-finished design may have a circle of them.
    std::vector<std::size_t> m_following;
};

} // namespace

void addWrites(PatternCall& call, const ExportInput& input, const Pattern& pattern, const Task& task) {
    Transaction transaction(call, input, task);
    for (const Pattern& each : input.model->patterns)
        if (&each == &pattern ||
            (each.isWrite() && !each.transaction.empty() && each.transaction == pattern.transaction))
            transaction.add(each);
    transaction.finish();
}

} // namespace keyloom
