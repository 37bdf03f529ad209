#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/plan/example_parameters.h"
#include "core/plan/stored_records.h"
#include "core/planner/trial.h"
#include "core/support/lists.h"
#include "tests/core/layers/layer_bench.h"
#include "tests/support/random_models.h"

#include <fmt/core.h>

#include <deque>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// A record that the engine returned.
struct Expected {
    const ChartEntry* entry = nullptr;
    Value record;
    /// Those of its attributes that the layer must give.
    std::vector<std::string> required;
    /// Rows with the same one may come in any order.
    Value sortKey = Value::list();
};

class Oracle {
public:
    explicit Oracle(const Design& source)
        : design(source), store(design.model), engine(store),
          planned(planPatterns(design.model, store.chart())) {}

    std::vector<Expected> expected(const PlannedPattern& pattern, const ReadResult& result) const {
        const TableItems& items = store.tables()[pattern.plan->table];
        const IndexLayout& index = items.layout->indexes[pattern.plan->index];
        const std::vector<std::string>& select = pattern.meaning->select;
        std::vector<Expected> rows;
        for (const ReadRow& row : result.returned) {
            Expected& each = rows.emplace_back(nullptr, items.item(row.id).toValue());
            if (!pattern.meaning->returns.empty()) {
                each.entry = &store.chart().entries[*items.origin(row.id).entry];
                each.record =
                    (*admittedBlock(store, pattern.plan->table, blockOf(row.id)))[rowOf(row.id)].toValue();
            }
            for (const Field& field : each.record.fields()) {
                const std::string name(field.name);
                const bool isInItem = items.item(row.id)[name] && items.layout->projects(index, name);
                const bool isDeclared = each.entry && findNamed(each.entry->attributes, name);
                const bool isKey = name == items.layout->typeAttribute || items.layout->keyPosition(name);
                if (select.empty() ? (isInItem && (isDeclared || !isKey)) || isInTableKey(each, name)
                                   : contains(select, name))
                    each.required.push_back(name);
            }
            // The SDK for JavaScript can't read this one.
            std::erase(each.required, "__proto__");
            for (const std::size_t key :
                 pattern.plan->operation == ReadOperation::Scan ? std::vector<std::size_t>() : index.sortKey)
                each.sortKey.add(items.item(row.id).key(key));
        }
        return rows;
    }

    const Design& design;
    const ItemStore store;
    const QueryEngine engine;
    const std::vector<PlannedPattern> planned;

private:
    /// As a whole part of the partition key, which surely gives it back.
    static bool isInTableKey(const Expected& row, const std::string& name) {
        return row.entry && row.entry->keys[0].text().ends_with("#{" + name + '}');
    }
};

bool matches(ValueView result, const Expected& row, bool isTagged) {
    if (isTagged && result["entity"].bytes() != (row.entry ? row.entry->name : ""))
        return false;
    const ValueView record = isTagged ? result["record"] : result;
    for (const Field& field : record.fields()) {
        // An attribute that is read out of a key is in its key form.
        const Attribute* attribute = row.entry ? findNamed(row.entry->attributes, field.name) : nullptr;
        const ValueView theirs = row.record[field.name];
        if (!equalValues(field.value, theirs) &&
            !(attribute &&
              equalValues(comparableForm(*attribute, field.value), comparableForm(*attribute, theirs))))
            return false;
    }
    return std::ranges::all_of(row.required,
                               [&](const std::string& name) { return static_cast<bool>(record[name]); });
}

/// The first `count` of `rows`, or others that tie with them.
std::string differenceOf(const std::vector<ValueView>& results, const std::vector<Expected>& rows,
                         std::size_t count, bool isTagged) {
    if (results.size() != count)
        return fmt::format("It should give {} results.", count);
    std::vector<Expected> unused = rows;
    for (std::size_t at = 0; at < count; ++at) {
        const auto found = std::ranges::find_if(unused, [&](const Expected& row) {
            return row.sortKey == rows[at].sortKey && matches(results[at], row, isTagged);
        });
        if (found == unused.end())
            return fmt::format("Result {} should be {}", at, toJson(rows[at].record));
        unused.erase(found);
    }
    return {};
}

void addResults(ValueView value, std::vector<ValueView>& results) {
    for (const ValueView element : value.elements())
        results.push_back(element);
    if (value.is(Type::Map))
        results.push_back(value);
}

bool isTagged(const PlannedPattern& pattern) {
    return pattern.meaning->entries().size() > 1 || !pattern.pattern.then.empty();
}

/// Adds to `records` how many the engine returns.
OutcomeCheck checkFor(const Oracle& oracle, const PlannedPattern& pattern, ValueView parameters,
                      std::size_t& records) {
    try {
        const Trial trial = tryPattern(oracle.engine, pattern, parameters, oracle.planned);
        PlannedPattern unlimited = pattern;
        unlimited.meaning->limit.reset();
        const std::vector<Expected> rows =
            oracle.expected(pattern, tryPattern(oracle.engine, unlimited, parameters).result);
        const PlannedPattern* next = findNamed(oracle.planned, pattern.pattern.then);
        const std::vector<Expected> related =
            next ? oracle.expected(*next, trial.followUps[0].result) : std::vector<Expected>();
        records += trial.result.returned.size();
        return [=, count = trial.result.returned.size(), tagged = isTagged(pattern),
                nextIsTagged = next && isTagged(*next)](ValueView outcome) {
            const Value value = valueOf(outcome);
            std::vector<ValueView> results;
            addResults(value, results);
            std::vector<ValueView> followed;
            for (const ValueView result : tagged ? results : std::vector<ValueView>())
                addResults(result["related"], followed);
            return differenceOf(results, rows, count, tagged) +
                   differenceOf(followed, related, related.size(), nextIsTagged);
        };
    } catch (const Error&) {
        return fails("ValidationError");
    }
}

void storeSamples(LayerBench& bench, const Oracle& oracle) {
    bench.createTables(oracle.design);
    for (std::size_t table = 0; table < oracle.store.tables().size(); ++table) {
        const TableItems& items = oracle.store.tables()[table];
        std::vector<Value> values;
        for (const ItemId id : items.view(0))
            if (!oracle.engine.isOverwritten(table, id))
                values.push_back(items.item(id).toValue());
        bench.store(items.layout->name, values);
    }
}

/// Returns how many records the calls should give.
std::size_t addReads(LayerBench& bench, const Oracle& oracle) {
    const bool isRandom = oracle.design.name.starts_with("random");
    Dice dice(2);
    std::size_t records = 0;
    for (const PlannedPattern& pattern : oracle.planned) {
        const layers::Function* method = oracle.design.methodFor(pattern.name);
        if (!method)
            continue;
        const auto add = [&](const Value& parameters, ValueView pageSize) {
            bench.expect(bench.callOf(oracle.design, *method, parameters).add("pageSize", pageSize),
                         checkFor(oracle, pattern, parameters, records));
        };
        const Value example = exampleParameters(oracle.store, *pattern.meaning, pattern.pattern.example);
        const std::size_t before = records;
        add(example, {});
        if (const auto found = static_cast<std::int64_t>(records - before); found > 1)
            add(example, Value::integer((found + 2) / 3));
        if (isRandom)
            add(randomParameters(dice, *pattern.meaning), {});
        for (const Attribute& parameter : pattern.meaning->parameters) {
            const std::vector<Value> wrong{Value::null(), Value::string("a#]"), Value::integer(-1),
                                           Value::boolean(true)};
            add(Value(example).set(parameter.name, dice.pick(wrong)), {});
        }
        if (pattern.meaning->range == Range::Between)
            add(Value(example).set("from", example["to"]).set("to", example["from"]), {});
    }
    return records;
}

} // namespace

class LayerReadsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addLanguages(); }
    void init() { SKIP_WITHOUT("tsc", "node", "python", "moto_server"); }

    void patternsReturnWhatTheEngineDoes() {
        QFETCH_GLOBAL(LayerLanguage, language);
        const std::vector<Design> designs = Design::all(5);
        LayerBench bench(language);
        std::deque<Oracle> oracles;
        std::size_t records = 0;
        for (const Design& design : designs) {
            bench.add(design);
            storeSamples(bench, oracles.emplace_back(design));
            const std::size_t found = addReads(bench, oracles.back());
            QVERIFY2(found > 0, design.name.c_str());
            records += found;
        }
        QVERIFY(records > 400);
        QVERIFY(bench.run().empty());
    }
};

KEYLOOM_TEST(LayerReadsTest)
#include "layer_reads_test.moc"
