#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/model/model_json.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <QDirIterator>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string faultIn(std::string_view fields) {
    return errorOf([&] { modelOf(fields); });
}

std::vector<std::string> exampleFiles() {
    std::vector<std::string> paths;
    for (const char* folder : {"resources/examples", "tests/data"})
        for (QDirIterator files(QString::fromStdString(sourcePath(folder)), {"*.keyloom.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            paths.push_back(files.next().toStdString());
    return paths;
}

} // namespace

class ModelJsonTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void examplesSurviveASave() {
        QVERIFY(exampleFiles().size() >= 5);
        for (const std::string& path : exampleFiles()) {
            const LoadedModel loaded = parseModel(readTextFile(path));
            COMPARE_TEXT(join(loaded.warnings, "\n"), "");
            const std::string text = modelToText(loaded.model);
            QVERIFY2(parseModel(text).model == loaded.model, path.c_str());
            COMPARE_TEXT(modelToText(parseModel(text).model), text);
        }
    }

    void keepsUnknownFieldsAtEveryLevel() {
        const std::string text = R"({"keyloom": 1, "$schema": "s", "nmae": [1], "keyStyle": {"x": 1},
            "tables": [{"name": "App", "x": null, "partitionKey": {"name": "PK", "x": 1}, "typeAttribute": null,
                "indexes": [{"name": "One", "partitionKey": ["a", {"name": "b", "type": "N"}], "x": {}}]}],
            "entities": [{"name": "A", "x": 1, "prefix": "", "copies": [],
                "attributes": {"a": {"type": "string", "optinal": true, "description": "d"}},
                "keys": {"PK": [{"template": "p", "x": 1}]}}],
            "links": [{"name": "l", "parent": "A", "child": "Gone", "x": 1}],
            "patterns": [{"name": "p", "given": [], "range": true, "x": 1}], "samples": {"Gone": [{"a": 1}]}})";
        const LoadedModel loaded = parseModel(text);
        QVERIFY(equalValues(parseJson(modelToText(loaded.model)), parseJson(text)));
        QCOMPARE(loaded.warnings.size(), 10U);
        VERIFY_CONTAINS(
            join(loaded.warnings, "\n"),
            R"($.entities[0].attributes.a.optinal: unknown field, kept as it is. Did you mean "optional"?)");
    }

    void leavesDefaultsOut() {
        const Model model = modelOf(R"("keyStyle": {"delimiter": "#", "prefixes": true},
            "tables": [{"name": "App", "partitionKey": {"name": "PK", "type": "S"}, "sortKey": "SK", "billing": "onDemand"}],
            "entities": [{"name": "A", "attributes": {"a": {"type": "date", "stored": true}}}], "links": [])");
        COMPARE_TEXT(toJson(modelToJson(model)),
                     R"({"keyloom":1,"entities":[{"name":"A","attributes":{"a":"date"}}]})");
    }

    void givesARecordOneLineAndAllItsDigits() {
        const std::string record = R"({"n": 1234567890123456789012345678901234567.8, "m": {"l": [1.50]}})";
        const Model model = modelOf(R"("entities": [{"name": "A"}], "samples": {"A": [)" + record + ", {}]}");
        VERIFY_CONTAINS(modelToText(model), "\n      " + record + ",\n      {}\n");
    }

    void opensAgainWithOneNameUsedTwice() {
        Model model = modelOf(
            R"("entities": [{"name": "A"}, {"name": "B"}], "samples": {"A": [{}], "B": [{}], "C": [{}]})");
        model.entities[0].name = model.entities[1].name = "C";
        QCOMPARE(parseModel(modelToText(model)).model.entities[0].samples.size(), 3U);
    }

    void refusesOtherVersions() {
        VERIFY_CONTAINS(errorOf([] { parseModel(R"({"keyloom": 2, "entities": 7})"); }),
                        "version 2 is newer");
        VERIFY_CONTAINS(errorOf([] { parseModel(R"({"keyloom": "1"})"); }), "$.keyloom: expected a number");
        VERIFY_CONTAINS(errorOf([] { parseModel("[]"); }), "not a Keyloom model");
    }

    void namesThePathOfAFault() {
        VERIFY_CONTAINS(faultIn(R"("entities": [{"name": "A"}, {}])"),
                        R"($.entities[1]: the field "name" is missing)");
        VERIFY_CONTAINS(faultIn(R"("entities": [{"name": "A", "attributes": {"a": "strng"}}])"),
                        R"(Did you mean "string"?)");
        VERIFY_CONTAINS(faultIn(R"("patterns": [{"name": "p", "limit": 1.5}])"),
                        "$.patterns[0].limit: expected a whole");
        VERIFY_CONTAINS(faultIn(R"("samples": {"A": [{}, 3]})"), "$.samples.A[1]: expected");
    }
};

KEYLOOM_TEST(ModelJsonTest)
#include "model_json_test.moc"
