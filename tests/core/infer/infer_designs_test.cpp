#include "core/dynamo/json.h"
#include "core/edit/attribute_edits.h"
#include "core/edit/entity_edits.h"
#include "core/formats/formats.h"
#include "core/formats/model_file.h"
#include "core/formats/workbench.h"
#include "core/samples/generator.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/core/infer/inferred.h"
#include "tests/support/random_models.h"
#include "tests/support/testing.h"

#include <QDir>

#include <set>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Model reopened(const Model& model) {
    return parseModel(modelToText(model)).model;
}

/// Each entity's templates with the holes' names left out, as one that is stored nowhere can't be known.
std::set<std::string> outlinesOf(const Model& model) {
    const Chart chart = flatten(model);
    std::set<std::string> outlines;
    for (const ChartEntry& entry : chart.entries) {
        std::string outline;
        for (const std::size_t key : chart.tableOf(entry).primary().keys())
            for (const Template::Part& part : entry.keys[key].cases.at(0).text.parts())
                outline += part.isHole ? "{}" : part.text;
        outlines.insert(outline);
    }
    return outlines;
}

const std::string quirky = R"({"ModelName": "M", "DataModel": [{"TableName": "Hives",
    "KeyAttributes": {"PartitionKey": {"AttributeName": "PK"}, "SortKey": {"AttributeName": "SK"}},
    "TableData": [{"kg": {"N": " 2.50"}, "SK": {"S": "YIELD#1"}, "PK": {"S": "HIVE#b"}}, {},
                  {"PK": {"S": "HIVE#a"}, "SK": {"S": "YIELD#2"}, "kg": {"N": 3}, "more": {"M": {"plain": 1}}}],
    "TableFacets": [{"FacetName": "Colony", "KeyAttributeAlias": {"PartitionKeyAlias": "HIVE#hiveCode", "SortKeyAlias": "SK"},
                     "NonKeyAttributes": [], "TableData": [{"PK": {"S": "HIVE#b"}, "SK": {"S": "META"}, "bees": {"N": "9"}}]}]}]})";

} // namespace

class InferDesignsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void recoversRealWorkbenchFiles() {
        const std::vector<std::string> paths = sharedFiles("real-files/workbench");
        if (paths.empty())
            QSKIP("The shared files are absent.");
        std::size_t recovered = 0;
        std::size_t literal = 0;
        for (const std::string& path : paths) {
            const Model original = openFile(path).model;
            const Inference inference = inferEntities(original);
            const Model model = reopened(inference.model);
            QVERIFY2(itemsOf(model) == itemsOf(original), path.c_str());
            COMPARE_TEXT(exportWorkbench(model).text, exportWorkbench(original).text);
            QVERIFY2(flatten(model).problems.empty(), path.c_str());
            recovered += inference.recovered;
            literal += inference.literal;
            if (!path.ends_with("AnOnlineShop_14.json"))
                continue;
            COMPARE_TEXT(
                join(namesOf(model.entities), " "),
                "customer product warehouse warehouseItem orderItem order invoice shipment shipmentItem");
            VERIFY_CONTAINS(chartOf(model), "customer 3 c#{customerId} c#{customerId}");
            VERIFY_CONTAINS(notesOf(inference), "p#99887 / w#12376. It lacks GSI2-PK and GSI2-SK");
            COMPARE_TEXT(errorsIn(model), "");
        }
        QVERIFY(recovered >= 19 * literal);
    }

    void exportsWorkbenchItemsAsTheyCame() {
        const Model original = importWorkbench(parseJson(quirky)).model;
        Model model = reopened(inferEntities(original).model);
        COMPARE_TEXT(chartOf(model),
                     "Yield 2 HIVE#{hiveCode} YIELD#{yieldId}\nColony 1 HIVE#{hiveCode} META");
        COMPARE_TEXT(exportWorkbench(model).text, exportWorkbench(original).text);
        renameAttribute(model, "Yield", "yieldId", "season");
        COMPARE_TEXT(exportWorkbench(model).text, exportWorkbench(original).text);

        pinKey(model, "Colony", "SK", "INFO");
        RecordSet& yields = model.entities[0].samples;
        yields = yields.withRecord(0, yields[0].toValue().set("kg", Value::integer(4)));
        const Value table(parseJson(exportWorkbench(model).text)["DataModel"].element(0));
        COMPARE_TEXT(toJson(table["TableData"].element(0)),
                     R"({"kg":{"N":"4"},"SK":{"S":"YIELD#1"},"PK":{"S":"HIVE#b"}})");
        QCOMPARE(table["TableFacets"].count(), 1U);
        COMPARE_TEXT(table["TableFacets"].element(0)["TableData"].element(0)["SK"]["S"].bytes(), "INFO");
    }

    void recoversTheExamplesFromGeneratedItems() {
        const QFileInfoList files =
            QDir(QString::fromStdString(sourcePath("resources/examples"))).entryInfoList(QDir::Files);
        QVERIFY(files.size() > 5);
        for (const QFileInfo& file : files) {
            const Model example = openFile(file.filePath().toStdString()).model;
            const Model dump = dumped(generateSamples(example, 600, 1).appliedTo(example));
            const Inference inference = inferEntities(dump);
            const std::string story =
                file.fileName().toStdString() + '\n' + chartOf(inference.model) + '\n' + notesOf(inference);
            QVERIFY2(inference.literal == 0 && itemsOf(inference.model) == itemsOf(dump), story.c_str());
            QVERIFY2(outlinesOf(inference.model) == outlinesOf(example), story.c_str());
            QVERIFY2(errorsIn(inference.model).empty(), (story + errorsIn(inference.model)).c_str());
        }
    }

    void reproducesTheItemsOfRandomModels() {
        std::size_t recovered = 0;
        std::size_t literal = 0;
        for (unsigned seed = 0; seed < 150; ++seed) {
            Dice dice(seed);
            const Model dump = dumped(randomModel(dice));
            const Inference inference = inferEntities(dump);
            QVERIFY2(itemsOf(reopened(inference.model)) == itemsOf(dump), std::to_string(seed).c_str());
            QVERIFY2(flatten(inference.model).problems.size() <= flatten(dump).problems.size(),
                     std::to_string(seed).c_str());
            recovered += inference.recovered;
            literal += inference.literal;
        }
        QVERIFY2(recovered > 500 && recovered >= 19 * literal,
                 (std::to_string(literal) + " of " + std::to_string(recovered)).c_str());
    }
};

KEYLOOM_TEST(InferDesignsTest)
#include "infer_designs_test.moc"
