#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/keys/item_reading.h"
#include "core/keys/transform.h"
#include "core/support/lists.h"
#include "tests/support/random_models.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

class ItemReadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsValuesOutOfKeys_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("expected");
        const QString twoWays = "is only in G, which can be read in more than one way.";
        QTest::newRow("plain") << "K#{a}#{b}" << "K#x#y" << R"(a="x" b="y" )";
        QTest::newRow("empty") << "K#{a}#{b}" << "K##y" << R"(a="" b="y" )";
        QTest::newRow("inverted") << "{n|invert:3}" << "957" << "n=42 ";
        QTest::newRow("typed split") << "{a}{n|pad:2}" << "x107" << R"(a="x1" n=7 )";
        QTest::newRow("free text last") << "{a}#{free}" << "x#y#z" << R"(a="x" free="y#z" )";
        QTest::newRow("stored value anchors") << "{state}-{a}" << "on-x-y" << R"(a="x-y" )";
        QTest::newRow("stale") << "{state}#{a}" << "off#x" << R"(a="x" )";
        QTest::newRow("two ways") << "{a}-{b}" << "x-y-z" << "a " + twoWays + " b " + twoWays + ' ';
        QTest::newRow("case") << "{a|lower}" << "x" << "a is only in G, which does not keep its case. ";
        QTest::newRow("no case") << "{a|lower}" << "12" << R"(a="12" )";
        QTest::newRow("shard") << "{a|shard:4}" << "3"
                               << "a is only in G, which holds nothing but its shard. ";
        QTest::newRow("misfit") << "K#{n}" << "K#x" << "n is only in G, which does not fit its template. ";
    }

    void readsValuesOutOfKeys() {
        QFETCH(QString, text);
        QFETCH(QString, key);
        QFETCH(QString, expected);
        const Chart chart = flatten(modelOf(fmt::format(
            R"("tables": [{{"name": "App", "partitionKey": "PK", "indexes": [{{"name": "GSI", "partitionKey": "G"}}]}}],
            "entities": [{{"name": "E", "id": "{{id}}", "keys": {{"G": "{}"}}, "attributes": {{"a": {{"stored": false}},
                "b": {{"stored": false}}, "n": {{"type": "integer", "stored": false}}, "state": "string",
                "free": {{"stored": false, "freeText": true}}}}}}])",
            text.toStdString())));
        Value item = parseJson(R"({"PK": "E#1", "id": "1", "state": "on"})");
        item.add("G", ValueView::string(key.toStdString()));
        std::string found;
        for (const HiddenValue& hidden : ItemReader(chart, chart.entries[0]).hiddenValues(item))
            found +=
                (hidden.doubt().empty() ? hidden.name + '=' + toJson(hidden.value) : hidden.doubt()) + ' ';
        COMPARE_TEXT(found, expected.toStdString());
    }

    void undoesTheTransform() {
        std::size_t recovered = 0;
        for (unsigned seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            const Model model = randomModel(dice);
            const Chart chart = flatten(model);
            const EntityFinder finder(chart, 0);
            for (std::size_t entry = 0; entry < model.entities.size(); ++entry) {
                const Transformer transformer(chart, chart.entries[entry]);
                const ItemReader reader(chart, chart.entries[entry]);
                for (std::size_t row = 0; row < 10; ++row) {
                    const auto made = transformer.transformOne(model.entities[entry].samples[row].toValue());
                    if (!made.item)
                        continue;
                    QVERIFY2(contains(finder.entriesOf(made.item), entry), toJson(made.item).c_str());
                    Value record = reader.record(made.item);
                    if (record["hid"])
                        ++recovered;
                    else
                        record.add("hid", made.record["hid"]);
                    QVERIFY2(equalValues(transformer.transformOne(record).item, made.item),
                             toJson(made.item).c_str());
                }
            }
        }
        QVERIFY(recovered > 200);
    }
};

KEYLOOM_TEST(ItemReadingTest)
#include "item_reading_test.moc"
