#include "core/keys/transform.h"
#include "core/support/lists.h"
#include "tests/core/layers/layer_bench.h"

#include <deque>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

using Names = std::vector<std::string>;

/// The records that a design's tables should hold. Items, markers and counts are worked out from them anew.
class World {
public:
    explicit World(const Model& model)
        : m_model(model), m_chart(flatten(model)), m_records(model.entities.size()) {
        for (const ChartEntry& entry : m_chart.entries)
            m_transformers.emplace_back(m_chart, entry);
    }

    const Chart& chart() const { return m_chart; }
    std::vector<Value>& records(std::size_t entity) { return m_records[entity]; }
    /// Absent if it is refused.
    Value admitted(std::size_t entity, ValueView record) const {
        return m_transformers[entity].transformOne(record).record;
    }

    /// Whether another record than the one at `except` has the same primary key or unique value.
    bool clashes(std::size_t entity, const Value& record, const Value* except = nullptr) const {
        const std::vector<Value> ours = keysOf(entity, record);
        for (std::size_t other = 0; other < m_records.size(); ++other)
            for (const Value& each : m_records[other])
                if (const auto theirs = keysOf(other, each);
                    &each != except && std::ranges::find_first_of(ours, theirs) != ours.end())
                    return true;
        return false;
    }

    /// Whether it has its original's identity, and so is put and deleted with it.
    bool followsOriginal(std::size_t entity) const {
        const ChartEntry* original = findNamed(m_chart.entries, m_model.entities[entity].copyOf);
        return original && original->identity == m_chart.entries[entity].identity;
    }

    void passOn(std::size_t entity, const Value& before, const Value& after, const Names& changed) {
        for (std::size_t copy = 0; copy < m_records.size(); ++copy)
            for (Value& record : m_records[copy])
                if (m_model.entities[copy].copyOf == m_model.entities[entity].name &&
                    agree(entity, record, before))
                    for (const std::string& name : changed)
                        if (findNamed(m_chart.entries[copy].attributes, name))
                            record.set(name, after[name]);
    }

    std::vector<Value> itemsOf(std::size_t table) const {
        std::vector<Value> items;
        for (std::size_t entry = 0; entry < m_chart.entries.size(); ++entry) {
            const ChartEntry& kind = m_chart.entries[entry];
            const bool isCopy = !kind.isMarker() && followsOriginal(entry);
            const std::size_t source = *positionOf(m_chart.entries, kind.isMarker() ? kind.markerOf
                                                                    : isCopy ? m_model.entities[entry].copyOf
                                                                             : kind.name);
            for (const Value& record : kind.table == table ? m_records[source] : std::vector<Value>())
                if (Value item = m_transformers[entry]
                                     .transformOne(isCopy ? copied(kind, record) : counted(source, record))
                                     .item)
                    items.push_back(std::move(item));
        }
        return items;
    }

private:
    static Value copied(const ChartEntry& copy, const Value& original) {
        Value record = Value::map();
        for (const Attribute& attribute : copy.attributes)
            record.add(attribute.name, original[attribute.name]);
        return record;
    }

    bool agree(std::size_t entity, const Value& left, const Value& right) const {
        return std::ranges::all_of(m_chart.entries[entity].identity,
                                   [&](const std::string& name) { return left[name] == right[name]; });
    }

    Value counted(std::size_t entity, Value record) const {
        for (const Link& link : m_model.links) {
            const auto isChild = [&](const Value& child) { return agree(entity, child, record); };
            if (link.parent == m_model.entities[entity].name && !link.counter.empty())
                record.set(link.counter, Value::integer(std::ranges::count_if(
                                             m_records[*positionOf(m_chart.entries, link.child)], isChild)));
        }
        return record;
    }

    std::vector<Value> keysOf(std::size_t entity, const Value& record) const {
        std::vector<Value> keys;
        for (std::size_t entry = 0; entry < m_chart.entries.size(); ++entry) {
            if (entry != entity && m_chart.entries[entry].markerOf != m_chart.entries[entity].name)
                continue;
            const TableLayout& table = m_chart.tableOf(m_chart.entries[entry]);
            if (const Value item = m_transformers[entry].transformOne(record).item)
                keys.push_back(Value::list({ValueView::string(table.name), item[table.keys[0].name],
                                            item[table.keys[table.primary().keys().back()].name]}));
        }
        return keys;
    }

    const Model& m_model;
    Chart m_chart;
    std::deque<Transformer> m_transformers;
    std::vector<std::vector<Value>> m_records;
};

/// Puts some samples, runs each update and delete, and looks at the tables after each stage.
class Exercise {
public:
    Exercise(LayerBench& bench, const Design& design)
        : m_bench(bench), m_design(design), m_world(design.model) {}

    /// Returns the number of updates that should succeed.
    std::size_t run() {
        m_bench.createTables(m_design);
        const std::vector<Entity>& entities = m_design.model.entities;
        for (std::size_t entity = 0; entity < entities.size(); ++entity)
            if (!m_world.followsOriginal(entity))
                putSamples(entity);
        expectTables();
        std::size_t updates = 0;
        for (const Pattern& pattern : m_design.model.patterns)
            if (!pattern.update.empty() && pattern.condition.empty())
                updates += update(pattern) ? 1 : 0;
        expectTables();
        for (std::size_t entity = entities.size(); entity-- > 0;) {
            if (std::vector<Value>& records = m_world.records(entity); !records.empty()) {
                m_bench.expect(m_bench.callOf(m_design, m_design.functionOf(entities[entity].name, "delete"),
                                              records.back()),
                               succeeds());
                records.pop_back();
            }
        }
        expectTables();
        return updates;
    }

private:
    void expectTables() {
        for (std::size_t table = 0; table < m_design.model.tables.size(); ++table)
            m_bench.expectItems(m_design, m_design.model.tables[table].name, m_world.itemsOf(table));
    }

    void putSamples(std::size_t entity) {
        const Entity& source = m_design.model.entities[entity];
        const auto counts = [&](const Link& link) {
            return link.parent == source.name && !link.counter.empty();
        };
        // Every child needs the parent that counts it.
        const std::size_t most =
            std::ranges::any_of(m_design.model.links, counts) ? source.samples.size() : 3;
        for (std::size_t row = 0; row < source.samples.size() && m_world.records(entity).size() < most;
             ++row) {
            Value record = m_world.admitted(entity, source.samples[row].toValue());
            if (!record || m_world.clashes(entity, record))
                continue;
            for (const Link& link : m_design.model.links)
                if (counts(link))
                    record.set(link.counter, {});

            // The SDK for JavaScript would not show it in the table.
            record.set("__proto__", {});
            m_world.records(entity).push_back(record);
            m_bench.expect(m_bench.callOf(m_design, m_design.functionOf(source.name, "put"), record),
                           succeeds());
        }
    }

    /// Gives the first record the last one's values, and adds 1.
    bool update(const Pattern& pattern) {
        const std::size_t entity = *positionOf(m_design.model.entities, pattern.update);
        const layers::Function& method = *m_design.methodFor(pattern.name);
        if (m_world.records(entity).empty())
            return false;
        Value& record = m_world.records(entity).front();
        const Value donor = m_world.records(entity).back();
        Value after = record;
        Value argument = Value::map();
        const std::size_t firstChange = method.members.size() - pattern.sets.size() - pattern.adds.size();
        for (std::size_t at = 0; at < method.members.size(); ++at) {
            const std::string& member = method.members[at].name;
            if (at < firstChange) {
                argument.add(member, record[member]);
            } else if (at - firstChange < pattern.sets.size()) {
                const std::string& name = pattern.sets[at - firstChange];
                argument.add(member, donor[name] ? donor[name] : Value::null());
                after.set(name, donor[name].is(Type::Null) ? ValueView() : donor[name]);
            } else {
                const std::string& name = pattern.adds[at - firstChange - pattern.sets.size()];
                if (!record[name].is(Type::Number))
                    return false;
                argument.add(member, Value::integer(1));
                after.set(name, plusOne(record[name].text()));
            }
        }
        const Value admitted = m_world.admitted(entity, after);
        const bool clashes = admitted && m_world.clashes(entity, admitted, &record);
        m_bench.expect(m_bench.callOf(m_design, method, argument), !admitted ? fails("ValidationError")
                                                                   : clashes ? fails("AlreadyExistsError")
                                                                             : succeeds());
        if (!admitted || clashes)
            return false;
        m_world.passOn(entity, record, admitted, pattern.sets);
        record = admitted;
        return true;
    }

    /// The last digits of the whole part take the carry, which is enough for the samples.
    static Value plusOne(std::string number) {
        const std::size_t end = std::min(number.find('.'), number.size());
        const std::size_t start = end > 3 ? end - 3 : 0;
        return Value::number(number.replace(
            start, end - start, std::to_string(std::stoll(number.substr(start, end - start)) + 1)));
    }

    LayerBench& m_bench;
    const Design& m_design;
    World m_world;
};

} // namespace

class LayerWritesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addLanguages(); }
    void init() { SKIP_WITHOUT("tsc", "node", "python", "moto_server"); }

    void tablesStayTheTransformOfTheRecords() {
        QFETCH_GLOBAL(LayerLanguage, language);
        const std::vector<Design> designs = Design::all(5);
        LayerBench bench(language);
        std::size_t updates = 0;
        for (const Design& design : designs) {
            bench.add(design);
            updates += Exercise(bench, design).run();
        }
        QVERIFY(updates > 40);
        QVERIFY(bench.run().empty());
    }
};

KEYLOOM_TEST(LayerWritesTest)
#include "layer_writes_test.moc"
