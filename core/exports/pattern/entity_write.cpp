#include "core/exports/pattern/entity_write.h"

#include "core/dynamo/condition_syntax.h"
#include "core/plan/meaning.h"
#include "core/plan/parameters.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/writes/key_inputs.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

Transformer::Outcome accepted(Transformer::Outcome outcome) {
    if (outcome.refusal)
        throw Error(outcome.refusal->message);
    return outcome;
}

class EntityWriter {
public:
    EntityWriter(const Chart& chart, const Pattern& pattern, const WriteImpact& impact, WriteValues& values)
        : m_chart(chart), m_pattern(pattern), m_impact(impact), m_values(values),
          m_entry(chart.entries[impact.entry]), m_table(chart.tableOf(m_entry)) {
        m_made.write.table = m_entry.table;
        m_made.write.checksExistence = !impact.companions.empty();
    }

    EntityWrite run() {
        if (m_impact.operation == WriteImpact::Operation::Put) {
            put();
        } else {
            m_made.write.kind = ItemWrite::Kind::Delete;
            learnRecord();
            if (m_impact.operation == WriteImpact::Operation::Update)
                update();
        }
        addOwnCondition();
        m_values.remember(m_entry, m_made.after);
        return m_made;
    }

private:
    void put() {
        const Transformer transformer(m_chart, m_entry, ValueSource::fresh());
        const Transformer::Outcome outcome = accepted(transformer.transformOne(m_values.record(m_entry)));
        m_made.write.values = outcome.item;
        m_made.write.key = keyOf(m_table, outcome.item);
        m_made.after = outcome.record;
    }

    bool isStale(const Attribute& attribute) const {
        const Names sources = sourcesOf(m_entry, {attribute.name});
        return !attribute.computed.empty() &&
               (sharesAny(sources, m_pattern.sets) || sharesAny(sources, m_pattern.adds));
    }

    /// The attributes, besides those in the table key, whose present values decide what is written.
    Names reliedOn() const {
        Names names;
        const auto add = [&](const Names& more) {
            for (const std::string& name : more)
                addOnce(names, name);
        };
        for (const WriteImpact::RebuiltKey& rebuilt : m_impact.rebuiltKeys)
            if (!contains(m_pattern.adds, m_table.keys[rebuilt.key].name))
                add(unknownSources(m_entry, inputsOfKey(m_chart, m_entry, rebuilt.key), m_pattern.sets));
        for (const Attribute& attribute : m_entry.attributes)
            if (attribute.stored && isStale(attribute))
                add(unknownSources(m_entry, {attribute.name}, m_pattern.sets));
        for (const std::string& name : names)
            if (contains(m_pattern.adds, name))
                throw DesignFault(
                    fmt::format("It adds to {}, which a key or an attribute is made from, so it must "
                                "read the record first. One request can't do that.",
                                name));
        for (const WriteImpact::Companion& companion : m_impact.companions) {
            const ChartEntry& other = m_chart.entries[companion.entry];
            if (companion.kind == WriteImpact::Companion::Kind::Marker)
                add(sourcesOf(m_entry, namesOf(other.attributes)));
            else if (companion.kind == WriteImpact::Companion::Kind::Counter)
                for (const std::size_t key : m_chart.tableOf(other).primary().keys())
                    add(sourcesOf(other, other.keys[key].inputs()));
        }
        return names;
    }

    /// Whether the table key is built from the whole of its value, and not from a time bucket or a shard.
    bool isFixedByKey(const std::string& name) const {
        const auto holdsAll = [&](const Template::Part& part) {
            return part.isHole && part.text == name &&
                   std::ranges::all_of(part.filters,
                                       [](const Filter& each) { return each.kind < Filter::Kind::Year; });
        };
        return std::ranges::any_of(m_table.primary().keys(), [&](std::size_t key) {
            const std::vector<KeyCase>& cases = m_entry.keys[key].cases;
            return m_table.keys[key].name == name ||
                   (!m_made.before[m_table.keys[key].name] && cases.size() == 1 &&
                    std::ranges::any_of(cases[0].text.parts(), holdsAll));
        });
    }

    /// The write fails if the item does not hold what it relies on, so a wrong value spoils nothing.
    void learnRecord() {
        Names names = m_pattern.given.value_or(Names());
        const Names relied = reliedOn();
        for (const Names& more : {m_impact.lackingForKey, relied})
            for (const std::string& name : more)
                addOnce(names, name);
        m_made.before = Value::map();
        for (const std::string& name : names)
            m_made.before.add(name, m_values.before(m_entry, name));
        const Transformer::Outcome known = partialItem(m_chart, m_entry, m_made.before);
        m_made.before = known.record;
        m_made.write.key = keyOf(m_table, known.item);

        for (const std::string& name : relied)
            if (const Attribute* attribute = findNamed(m_entry.attributes, name);
                !isFixedByKey(name) && (!attribute || attribute->stored))
                m_made.write.condition.parts.push_back(holds(name, known.item[name]));
    }

    static Condition holds(const std::string& name, ValueView value) {
        const Operand attribute = Operand::attribute(name);
        if (value)
            return {Condition::Kind::Equal, {attribute, Operand::constant(value)}};
        return {
            .kind = Condition::Kind::Or,
            .parts = {{Condition::Kind::NotExists, {attribute}},
                      {Condition::Kind::HasType, {attribute, Operand::constant(ValueView::string("NULL"))}}}};
    }

    void update() {
        ItemWrite& write = m_made.write;
        if (m_impact.replacesItem)
            throw DesignFault("It changes the table key, so it must read the record, and then move it. One "
                              "request can't do that.");
        write.kind = ItemWrite::Kind::Update;
        // An update of an item that is not there would create a part of one.
        write.checksExistence = true;
        Value record = m_made.before;
        for (const std::string& name : m_pattern.sets)
            record.set(name, m_values.change(m_entry, name));
        for (const std::string& name : m_pattern.adds)
            write.adds.set(name, m_values.change(m_entry, name));
        Names changed = m_pattern.sets;
        for (const Attribute& attribute : m_entry.attributes) {
            if (isStale(attribute)) {
                record.set(attribute.name, {});
                addOnce(changed, attribute.name);
            }
            if (!attribute.stored)
                std::erase(changed, attribute.name);
        }
        for (const WriteImpact::RebuiltKey& rebuilt : m_impact.rebuiltKeys)
            addOnce(changed, m_table.keys[rebuilt.key].name);
        const Transformer::Outcome after = partialItem(m_chart, m_entry, record);
        m_made.after = after.record;
        for (const std::string& name : changed) {
            if (write.adds[name])
                continue;
            if (after.item[name])
                write.values.add(name, after.item[name]);
            else
                write.removes.push_back(name);
        }
        if (!write.values && !write.adds && write.removes.empty())
            throw DesignFault("It changes nothing. Say what it sets or adds.");
    }

    /// A hole stands for the parameter of its name.
    void addOwnCondition() {
        Condition own = parseCondition(m_pattern.condition);
        std::vector<Attribute> holes;
        Value values = Value::map();
        forEachOperand(own, [&](const Operand& operand) {
            if (operand.kind < Operand::Kind::Template)
                return;
            for (const std::string& name : templateOf(operand).attributes()) {
                const Attribute* declared = findNamed(m_entry.attributes, name);
                holes.push_back(declared ? *declared : Attribute{.name = name, .type = AttributeType::Any});
                const ValueView known =
                    m_made.write.adds[name] ? m_made.write.adds[name] : m_made.after[name];
                values.set(name, known ? Value(known) : m_values.before(m_entry, name));
            }
        });
        for (Condition& clause : conjunctsOf(Binder(holes, values).bound(own)))
            addOnce(m_made.write.condition.parts, clause);
    }

    const Chart& m_chart;
    const Pattern& m_pattern;
    const WriteImpact& m_impact;
    WriteValues& m_values;
    const ChartEntry& m_entry;
    const TableLayout& m_table;
    EntityWrite m_made;
};

} // namespace

EntityWrite entityWrite(const Chart& chart, const Pattern& pattern, const WriteImpact& impact,
                        WriteValues& values) {
    return EntityWriter(chart, pattern, impact, values).run();
}

Transformer::Outcome partialItem(const Chart& chart, ChartEntry entry, ValueView known) {
    entry.markerOf.clear();
    for (Attribute& attribute : entry.attributes) {
        attribute.optional = true;
        attribute.presentWith.clear();
        attribute.defaultValue = {};
        attribute.generate = Generator::None;
        if (known[attribute.name])
            attribute.computed.clear();
    }
    // A caller may know a table key itself, and not what it was made from.
    const TableLayout& table = chart.tableOf(entry);
    for (const std::size_t key : table.primary().keys()) {
        const std::string& name = table.keys[key].name;
        if (known[name] && !findNamed(entry.attributes, name)) {
            entry.attributes.push_back({.name = name, .type = AttributeType::Any});
            entry.keys[key] = {ChartKey::Origin::Attribute, {{{}, Template::hole(name)}}};
        }
    }
    return accepted(Transformer(chart, entry).transformOne(known));
}

Value keyOf(const TableLayout& table, ValueView item) {
    Value key;
    for (const std::size_t position : table.primary().keys())
        key.add(table.keys[position].name, item[table.keys[position].name]);
    return key;
}

} // namespace keyloom
