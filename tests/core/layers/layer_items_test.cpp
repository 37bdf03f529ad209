#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/keys/transform.h"
#include "tests/core/layers/layer_bench.h"
#include "tests/support/dice.h"

#include <QString>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// At and just past the edges of each type and rule.
std::vector<Value> awkwardValues() {
    const Value listed = parseJson(
        R"([null, true, "", " ", "a#b", "]", "RED", "İ", "zé", "😀😀", "😀😀😀", "007", "12", "AP8", "A",
        "AAAAAAA=", "x\n", 0, -5, -6, 7, 1000, 1001, 9999, 10000, 1.50, 0.1, 0.09999999999999999999999, 1e3, 1e-130, 1e-131, 1e126,
        9007199254740993, 123456789012345678901234567890123456789, 253402300799, 253402300800, 253402300800000, -62167219201,
        "2026-02-28", "2026-02-29", "0000-02-29", "2026-13-01", "2026-01-01\n", "２０２６-01-01", "2026-01-01T00:00", "2026-01-01T24:00:00Z",
        "2026-01-01T00:00:60Z", "2026-01-01t00:00:00.120z", "2026-01-01T00:00:00.0001Z", "2026-01-01T00:00:00.0000000001Z",
        "2025-12-31T22:00:00Z", "2026-01-01 00:00:00-0330", "2026-01-01T00:00:00+05", "2026-01-01T00:00:00.Z",
        "0000-01-01T00:00:00+00:01", "9999-12-31T23:59:59.999Z", "2029-12-31T23:00:00.000001Z", "2029-12-31T23:00:00Z",
        "0b9e7c1a-52d3-4e6f-8a90-1234567890aB", "0b9e7c1a52d34e6f8a901234567890ab", "81ARZ3NDEKTSV4RRFFQ69G5FAV",
        "01arz3ndektsv4rrffq69g5fav", "aWgEPTl1tmebfsQzFP4bxwgy80V", "aWgEPTl1tmebfsQzFP4bxwgy80W", [], ["x"], ["x", "x"], [1, 1.0],
        [1, "a"], [1, 2, 3], ["AA=="], {}, {"a": [1]}, {"a": [3]}])");
    std::vector<Value> values{Value()};
    for (const ValueView value : listed.elements())
        values.emplace_back(value);
    for (const std::size_t length : {500, 1030})
        values.push_back(Value::string(QString(static_cast<qsizetype>(length), u'é').toStdString()));
    for (const std::size_t depth : {32, 33})
        values.push_back(parseJson(std::string(depth, '[') + std::string(depth, ']')));
    return values;
}

class Comparison {
public:
    Comparison(LayerBench& bench, const Design& design, const Chart& chart, std::size_t entity)
        : m_bench(bench), m_design(design), m_entry(chart.entries[entity]), m_transformer(chart, m_entry),
          m_function(design.functionOf(m_entry.name, "itemOf")) {}

    /// With its generated values, so that both sides have the same.
    Value settled(Value record) const {
        const Value admitted = m_transformer.transformOne(record).record;
        for (const Attribute& attribute : m_entry.attributes)
            if (attribute.generate != Generator::None && admitted)
                record.set(attribute.name, admitted[attribute.name]);
        return record;
    }

    void add(const Value& record) {
        const Value given = settled(record);
        const Transformer::Outcome outcome = m_transformer.transformOne(given);
        refusals += outcome.refusal ? 1 : 0;
        m_bench.expect(m_bench.callOf(m_design, m_function, given),
                       outcome.refusal ? fails("ValidationError") : gives(outcome.item));
    }

    std::size_t refusals = 0;

private:
    LayerBench& m_bench;
    const Design& m_design;
    const ChartEntry& m_entry;
    Transformer m_transformer;
    const layers::Function& m_function;
};

/// Each sample, and the first few with one value changed. Returns how many are refused.
std::size_t addRecords(LayerBench& bench, const Design& design, std::size_t oneIn) {
    static const std::vector<Value> awkward = awkwardValues();
    Dice dice(1);
    const Chart chart = flatten(design.model);
    std::size_t refusals = 0;
    for (std::size_t entity = 0; entity < design.model.entities.size(); ++entity) {
        Comparison comparison(bench, design, chart, entity);
        const TableLayout& table = chart.tableOf(chart.entries[entity]);
        std::vector<std::string> names{"undeclared", table.keys.back().name, table.typeAttribute};
        for (const Attribute& attribute : chart.entries[entity].attributes)
            names.push_back(attribute.name);
        const RecordSet& samples = design.model.entities[entity].samples;
        for (std::size_t row = 0; row < samples.size(); ++row) {
            comparison.add(samples[row].toValue());
            for (const std::string& name : row < 2 ? names : std::vector<std::string>())
                for (const Value& value : awkward)
                    if (dice.oneIn(oneIn))
                        comparison.add(samples[row].toValue().set(name, value));
        }
        refusals += comparison.refusals;
    }
    return refusals;
}

} // namespace

class LayerItemsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addLanguages(); }
    void init() { SKIP_WITHOUT("tsc", "node", "python", "moto_server"); }

    void itemsAndRefusalsAreTheTransforms() {
        QFETCH_GLOBAL(LayerLanguage, language);
        const std::vector<Design> designs = Design::all(6);
        LayerBench bench(language);
        std::size_t refusals = 0;
        for (const Design& design : designs) {
            bench.add(design);
            refusals += addRecords(bench, design, design.name == "layers_every_rule" ? 1 : 25);
        }
        QVERIFY(refusals > 1000 && bench.calls() - refusals > 1000);
        QVERIFY(bench.run().empty());
    }

    void caseSizeAndGeneratorsAreTheTransforms() {
        QFETCH_GLOBAL(LayerLanguage, language);
        const Design design = Design::named("every-rule");
        const Chart chart = flatten(design.model);
        LayerBench bench(language);
        bench.add(design);
        Comparison words(bench, design, chart, 1);
        std::u32string text;
        for (char32_t character = U'A'; character < 0x20000; ++character) {
            if (QChar::isSurrogate(character) || QChar::category(character) == QChar::Letter_Other)
                continue;
            if (text += character; text.size() == 120)
                words.add(Value::map(
                    {{"text",
                      Value::string(QString::fromStdU32String(std::exchange(text, {})).toStdString())}}));
        }
        QCOMPARE(words.refusals, 0U);

        Value large = parseJson(
            R"({"text": "a", "numbers": [0, -1, 10, 100, 0.01, 1.5, 101.101], "map": {"é": null}})");
        const std::size_t room =
            409'600 - itemSize(Transformer(chart, chart.entries[1]).transformOne(large).item) - 1;
        for (const std::size_t length : {room, room + 1})
            words.add(large.set("x", Value::string(std::string(length, 'x'))));
        QCOMPARE(words.refusals, 1U);

        const Transformer stamps(chart, chart.entry("Stamp"));
        bench.expect(bench.callOf(design, design.functionOf("Stamp", "itemOf"), Value::map()),
                     [&](ValueView outcome) {
                         const Value item = valueOf(outcome);
                         const Value ours = stamps.transformOne(Value::map()).item;
                         for (const Field& field : ours.fields())
                             if (item[field.name].type() != field.value.type() ||
                                 item[field.name].bytes().size() != field.value.bytes().size())
                                 return "It should look like " + toJson(ours);
                         return gives(stamps.transformOne(item).item)(outcome);
                     });
        QVERIFY(bench.run().empty());
    }
};

KEYLOOM_TEST(LayerItemsTest)
#include "layer_items_test.moc"
