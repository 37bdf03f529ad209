#include "core/dynamo/json.h"
#include "core/formats/model_file.h"
#include "core/layers/layers.h"
#include "core/layers/names.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/core/layers/layer_bench.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// Each part of it but `fine` has a fault.
Model halfFinished() {
    return modelOf(
        R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "typeAttribute": null}],
    "entities": [
        {"name": "A", "id": "{a}", "attributes": {"n": "integer", "hid": {"stored": false}, "both": {"template": "{a}{n}"}}},
        {"name": "Twin", "id": "{t}", "keys": {"PK": "A#{a}", "SK": "{t}"}, "attributes": {"t": {"freeText": true}}},
        {"name": "Copy", "id": "{c}", "copyOf": "A", "copies": ["a", "n"]},
        {"name": "Broken", "id": "{unclosed"}, {"name": ""}, {"name": "A", "id": "{again}"}],
    "links": [{"name": "dangling", "parent": "A", "child": "Nobody", "counter": "count"}],
    "patterns": [
        {"name": "fine", "returns": ["Copy"], "given": ["c"]},
        {"name": "noKey", "returns": ["A"], "given": ["n"]},
        {"name": "wrongPlan", "returns": ["A"], "given": ["a"], "keyCondition": "PK = 'B#{a}'"},
        {"name": "leadsToNoKey", "returns": ["A"], "given": ["a"], "then": "noKey"},
        {"name": "lookAlikes", "returns": ["A", "Twin"], "given": ["a"]},
        {"name": "putBroken", "put": "Broken", "transaction": "both"},
        {"name": "setDerived", "update": "A", "given": ["a"], "sets": ["both"]},
        {"name": "testHidden", "delete": "A", "given": ["a"], "condition": "hid = 'x'"},
        {"name": "lostCopies", "update": "A", "given": ["a"], "sets": ["n"]},
        {"name": ""}])");
}

} // namespace

class LayerCodeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesComeFromAnyText() {
        COMPARE_TEXT(layers::camelCase("Get users (by HTTPCode)"), "getUsersByHttpCode");
        COMPARE_TEXT(layers::snakeCase("GSI1PKOfOrder2"), "gsi1pk_of_order2");
        COMPARE_TEXT(layers::pascalCase("größe_2"), "Größe2");
        COMPARE_TEXT(layers::upperSnakeCase("2 */ go"), "THE2_GO");
        layers::NameBook book;
        COMPARE_TEXT(book.claim("userId"), "userId");
        COMPARE_TEXT(book.claim("userid", "Value"), "useridValue");
        COMPARE_TEXT(book.claim("user_id", "Value"), "user_idValue2");
    }

    void soundDesignsLoseNothing() {
        for (const Design& design : Design::all())
            COMPARE_TEXT(design.name + join(design.layer.warnings, "\n"), design.name);
    }

    void whatCannotBeRightIsLeftOutAndNamed() {
        const Design design("half", halfFinished());
        QVERIFY(design.methodFor("fine"));
        const Exported exported = exportTypeScript(design.model);
        for (const std::string name : {"dangling", "noKey", "wrongPlan", "leadsToNoKey", "lookAlikes",
                                       "putBroken", "setDerived", "testHidden", "lostCopies"}) {
            QVERIFY2(!design.methodFor(name), name.c_str());
            VERIFY_CONTAINS(join(exported.warnings, "\n"), name + " is left out. ");
            VERIFY_CONTAINS(exported.text, "- " + name + " is left out. ");
        }
        VERIFY_CONTAINS(exported.text, "The transaction both is left out.");
        VERIFY_CONTAINS(exported.text, "- Broken is left out.");
    }

    void typeScriptWarnsOfTheNameThatItsSdkLoses() {
        const Model model = Design::named("hostile").model;
        VERIFY_CONTAINS(join(exportTypeScript(model).warnings, ""), "map's __proto__");
        QVERIFY(exportPython(model).warnings.empty());
    }

    void anAcceptedPlanIsUsedAsWritten() {
        Model model = halfFinished();
        model.accepted.push_back({.rule = "wrong-result", .pattern = "wrongPlan"});
        QVERIFY(Design("half", model).methodFor("wrongPlan"));
    }

    void onlyTheSupportThatIsNeededIsWritten() {
        const Model desk = loadModel(sourcePath("resources/examples/support-desk.keyloom.json")).model;
        for (const Exported& exported : {exportTypeScript(desk), exportPython(desk)}) {
            VERIFY_CONTAINS(exported.text, "\"User#{emailAddress}#Ticket#{ticketId}\"");
            for (const char* unused :
                 {"FNV", "LOWER_CASE", "KSUID", "ompanion", "needs:", "insert:", "ThreadPool"})
                QVERIFY2(exported.text.find(unused) == std::string::npos, unused);
        }
    }

    void theCommandLineWritesBoth() {
        const std::string path = sourcePath("resources/examples/school.keyloom.json");
        COMPARE_TEXT(runCli({"export", path, "--to", "typescript"}).output,
                     exportTypeScript(loadModel(path).model).text);
        COMPARE_TEXT(runCli({"export", path, "--to", "python"}).output,
                     exportPython(loadModel(path).model).text);
    }

    void strictTypeCheckersTakeIt_data() { addLanguages(); }
    void strictTypeCheckersTakeIt() {
        QFETCH(LayerLanguage, language);
        SKIP_WITHOUT(language == LayerLanguage::Python ? "mypy" : "tsc");
        LayerBench bench(language);
        for (const Design& design : Design::all(3))
            bench.add(design);
        // What is left of the support code must be whole, whichever parts are cut.
        const Value small = parseJson(readTextFile(sourcePath("tests/data/layers/one-feature-each.json")));
        for (std::size_t at = 0; at < small.count(); ++at)
            bench.add({"small_" + std::to_string(at), modelFromJson(small.element(at)).model});
        bench.add({"half_finished", halfFinished()});
        // With no entity, TypeScript finds its imports unused.
        if (language == LayerLanguage::Python)
            bench.add({"empty", {}});
        const ProgramResult result = bench.checkTypes({sourcePath("tests/data/layers/use_upkeep") +
                                                       (language == LayerLanguage::Python ? ".py" : ".ts")});
        QVERIFY2(result.status == 0, (result.output + result.errors).c_str());
    }
};

KEYLOOM_TEST(LayerCodeTest)
#include "layer_code_test.moc"
