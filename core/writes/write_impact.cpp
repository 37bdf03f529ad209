#include "core/writes/write_impact.h"

#include "core/dynamo/condition_syntax.h"
#include "core/keys/attribute_values.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/writes/key_inputs.h"
#include "core/writes/write_impact_text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Operation = WriteImpact::Operation;
using Companion = WriteImpact::Companion;
using Effect = WriteImpact::IndexEffect::Kind;

void addAll(Names& list, const Names& more) {
    for (const std::string& name : more)
        addOnce(list, name);
}

void requireAttributes(const Model& model, const Chart& chart, std::size_t position, const Names& names) {
    const ChartEntry& entry = chart.entries[position];
    const TableLayout& table = chart.tableOf(entry);
    for (const std::string& name : names) {
        if (findNamed(entry.attributes, name) || table.keyPosition(name) || name == table.typeAttribute ||
            name == model.tables[entry.table].ttlAttribute ||
            (!entry.isMarker() && contains(model.entities[position].samples.names(), name)))
            continue;
        const std::string hint = didYouMean(name, namesOf(entry.attributes));
        throw Error(fmt::format("\"{}\" is not an attribute of {}.{}", name, entry.name,
                                hint.empty() ? " Declare it there." : hint));
    }
}

/// The entry that the pattern writes. Throws an Error that names the field at fault.
std::size_t resolve(const Model& model, const Chart& chart, const Pattern& pattern) {
    const char* field = !pattern.put.empty() ? "put" : !pattern.update.empty() ? "update" : "delete";
    if (std::ranges::count(Names{pattern.put, pattern.update, pattern.remove}, "") < 2)
        throw Error(field, "A write has only one of put, update and delete. Make a pattern for each.");
    const ChartEntry& entry =
        at(field, [&]() -> const ChartEntry& { return chart.entry(pattern.written()); });
    if (!entry.fault.empty())
        throw Error(field, entry.fault);
    const auto position = static_cast<std::size_t>(&entry - chart.entries.data());
    const auto require = [&](const Names& names) { requireAttributes(model, chart, position, names); };
    at("given", [&] { require(pattern.given.value_or(Names())); });
    at("sets", [&] { require(pattern.sets); });
    at("adds", [&] { require(pattern.adds); });
    at("condition", [&] { require(attributesOf(parseCondition(pattern.condition))); });
    for (const std::string& name : pattern.adds) {
        const Attribute* attribute = findNamed(entry.attributes, name);
        const Type type = attribute ? storedType(attribute->type) : Type::Absent;
        if (type != Type::Absent && type != Type::Number && !isSet(type))
            throw Error("adds", fmt::format("{} is {}, and only numbers and sets can be added to.", name,
                                            typeInWords(type)));
    }
    return position;
}

class Analysis {
public:
    Analysis(const Model& model, const Chart& chart, const Pattern& pattern, WriteImpact& impact)
        : m_model(model), m_chart(chart), m_pattern(pattern), m_impact(impact),
          m_entry(chart.entries[impact.entry]), m_table(chart.tableOf(m_entry)),
          m_given(pattern.given.value_or(Names())), m_known(m_given) {
        if (is(Operation::Put))
            addAll(m_given, namesOf(m_entry.attributes));
        if (is(Operation::Update)) {
            addAll(m_changed, pattern.sets);
            addAll(m_changed, pattern.adds);
            addAll(m_known, pattern.sets);
        }
    }

    void run() {
        findNeeds();
        if (is(Operation::Update))
            findRebuiltKeys();
        for (std::size_t index = 1; index < m_table.indexes.size(); ++index)
            if (m_entry.isIn(m_table.indexes[index]))
                if (const auto effect = effectOn(m_table.indexes[index]))
                    m_impact.indexes.push_back({index, *effect, isSparse(index)});
        findMarkers();
        findCounters();
        findCopies();
        for (const Pattern& other : m_model.patterns)
            if (!m_pattern.transaction.empty() && other.transaction == m_pattern.transaction &&
                other.isWrite() && other.name != m_pattern.name)
                m_impact.together.push_back(other.name);
    }

private:
    bool is(Operation operation) const { return m_impact.operation == operation; }

    /// Those of `names`, or of their sources, that the update changes.
    Names changedAmong(Names names) const {
        addAll(names, sourcesOf(m_entry, names));
        std::erase_if(names, [&](const std::string& name) { return !contains(m_changed, name); });
        return names;
    }

    /// What the entry's table key needs, less `known`. A caller may know a key attribute itself.
    Names keyNeeds(const ChartEntry& entry, const Names& known) const {
        const TableLayout& table = m_chart.tableOf(entry);
        Names names;
        for (const std::size_t key : table.primary().keys())
            if (&entry != &m_entry || !contains(known, table.keys[key].name))
                addAll(names, unknownSources(entry, entry.keys[key].inputs(), known));
        return names;
    }

    void findNeeds() {
        if (is(Operation::Put)) {
            for (const Attribute& attribute : m_entry.attributes)
                if (!attribute.optional && attribute.computed.empty() && !attribute.defaultValue &&
                    attribute.generate == Generator::None)
                    m_impact.needs.push_back(attribute.name);
            return;
        }
        m_impact.lackingForKey = keyNeeds(m_entry, m_given);
        for (const Names* names : {&m_given, &m_impact.lackingForKey, &m_changed})
            addAll(m_impact.needs, *names);
    }

    void findRebuiltKeys() {
        for (std::size_t key = 0; key < m_table.keys.size(); ++key) {
            const auto usesKey = [&](const IndexLayout& index) {
                return index.hasKey(key) && m_entry.isIn(index);
            };
            const Names inputs = inputsOfKey(m_chart, m_entry, key);
            Names changed = changedAmong(inputs);
            if (changed.empty() || std::ranges::none_of(m_table.indexes, usesKey))
                continue;
            // DynamoDB itself keeps a plain attribute up to date, even one that is added to.
            const bool isPlain = contains(m_changed, m_table.keys[key].name);
            Names lacking = isPlain ? Names() : unknownSources(m_entry, inputs, m_known);
            addAll(m_impact.needs, lacking);
            m_impact.replacesItem = m_impact.replacesItem || m_table.primary().hasKey(key);
            m_impact.rebuiltKeys.push_back({key, std::move(changed), std::move(lacking)});
        }
    }

    std::optional<Effect> effectOn(const IndexLayout& index) const {
        if (!is(Operation::Update))
            return is(Operation::Put) ? Effect::Adds : Effect::Removes;
        const auto rebuilt = [&](auto test) {
            return std::ranges::any_of(m_impact.rebuiltKeys, test, &WriteImpact::RebuiltKey::key);
        };
        if (m_impact.replacesItem || rebuilt([&](std::size_t key) { return index.hasKey(key); }))
            return Effect::Moves;
        const bool rewrites =
            rebuilt([&](std::size_t key) { return m_table.projects(index, m_table.keys[key].name); }) ||
            std::ranges::any_of(m_changed, [&](const auto& name) { return m_table.projects(index, name); }) ||
            std::ranges::any_of(m_entry.attributes, [&](const Attribute& attribute) {
                return !attribute.computed.empty() && m_table.projects(index, attribute.name) &&
                       !changedAmong({attribute.name}).empty();
            });
        return rewrites ? std::optional(Effect::Rewrites) : std::nullopt;
    }

    bool isSparse(std::size_t index) const {
        const auto isOptional = [&](const std::string& name) {
            const Attribute* attribute = findNamed(m_entry.attributes, name);
            return attribute && attribute->optional;
        };
        return std::ranges::any_of(m_table.indexes[index].keys(), [&](std::size_t key) {
            return !m_table.primary().hasKey(key) &&
                   (!m_chart.sparseConditions(m_entry, key).empty() ||
                    !m_entry.keys[key].cases.back().when.isEmpty() ||
                    std::ranges::any_of(m_entry.keys[key].inputs(), isOptional));
        });
    }

    void findMarkers() {
        for (std::size_t entry = m_model.entities.size(); entry < m_chart.entries.size(); ++entry) {
            const ChartEntry& marker = m_chart.entries[entry];
            if (marker.markerOf != m_entry.name)
                continue;
            const Names unique{marker.markerAttribute};
            if (!is(Operation::Update) || !changedAmong(unique).empty())
                m_impact.companions.push_back({Companion::Kind::Marker, entry, unique,
                                               is(Operation::Update) ? 2.0 : 1.0,
                                               unknownSources(m_entry, unique, m_given)});
        }
    }

    void findCounters() {
        for (const Link& link : m_model.links) {
            if (link.child != m_entry.name || link.counter.empty())
                continue;
            const auto parent = positionOf(m_chart.entries, link.parent);
            if (!parent || (is(Operation::Update) && changedAmong(m_chart.entries[*parent].identity).empty()))
                continue;
            m_impact.companions.push_back({Companion::Kind::Counter,
                                           *parent,
                                           {link.counter},
                                           is(Operation::Update) ? 2.0 : 1.0,
                                           keyNeeds(m_chart.entries[*parent], m_given)});
        }
    }

    void findCopies() {
        for (std::size_t entry = 0; entry < m_model.entities.size(); ++entry) {
            const Entity& source = m_model.entities[entry];
            if (source.copyOf != m_entry.name || entry == m_impact.entry)
                continue;
            const ChartEntry& copy = m_chart.entries[entry];
            Companion companion{Companion::Kind::Copy, entry};
            companion.many = std::ranges::any_of(
                copy.identity, [&](const std::string& name) { return !findNamed(m_entry.attributes, name); });
            for (const Attribute& attribute : copy.attributes)
                if (findNamed(m_entry.attributes, attribute.name) && !changedAmong({attribute.name}).empty())
                    companion.attributes.push_back(attribute.name);
            // A copy with a longer id comes and goes with writes of its own.
            if (is(Operation::Update) ? companion.attributes.empty() : companion.many)
                continue;
            const std::optional<double>& originals = m_model.entities[m_impact.entry].count;
            if (companion.many && source.count && originals.value_or(0) > 0)
                companion.items = *source.count / *originals;
            if (!companion.many)
                companion.lacking = keyNeeds(copy, m_given);
            m_impact.companions.push_back(std::move(companion));
        }
    }

    const Model& m_model;
    const Chart& m_chart;
    const Pattern& m_pattern;
    WriteImpact& m_impact;
    const ChartEntry& m_entry;
    const TableLayout& m_table;
    /// Values from before the write; those and the new ones; and what an update changes.
    Names m_given;
    Names m_known;
    Names m_changed;
};

} // namespace

WriteImpact impactOf(const Model& model, const Chart& chart, const Pattern& pattern) {
    WriteImpact impact{pattern.name, !pattern.put.empty()      ? Operation::Put
                                     : !pattern.update.empty() ? Operation::Update
                                                               : Operation::Delete};
    try {
        impact.entry = resolve(model, chart, pattern);
        Analysis(model, chart, pattern, impact).run();
    } catch (const Error& error) {
        impact.fault = error.what();
    }
    describeImpact(chart, impact);
    return impact;
}

} // namespace keyloom
