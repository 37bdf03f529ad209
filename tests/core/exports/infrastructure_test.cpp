#include "core/dynamo/json.h"
#include "core/exports/infrastructure/table_resources.h"
#include "core/formats/formats.h"
#include "core/support/text.h"
#include "tests/core/exports/exporting.h"
#include "tests/support/programs.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::vector<std::string> formats{"create-table", "cloudformation", "terraform", "cdk"};

/// Writes each model's export as model0.SUFFIX and so on, and returns the names.
std::vector<std::string> writeExports(const QTemporaryDir& folder, const std::vector<Model>& models,
                                      std::string_view format, const std::string& suffix) {
    std::vector<std::string> names;
    for (const Model& model : models) {
        names.push_back("model" + std::to_string(names.size()) + suffix);
        writeFile(folder.path().toStdString() + '/' + names.back(), exportOf(model, format).text);
    }
    return names;
}

std::vector<std::string> operator+(std::vector<std::string> first, const std::vector<std::string>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// What a template must say of the model's tables, whichever tool wrote it.
std::string expectedTables(const Model& model) {
    const Value requests = parseJson(exportOf(model, "create-table").text);
    Value tables = Value::list();
    for (const Table& table : model.tables) {
        Value properties(requests.element(tables.count()));
        if (table.billing == Billing::Provisioned)
            properties.set("BillingMode", {});
        if (!table.ttlAttribute.empty())
            properties.add("TimeToLiveSpecification",
                           Value::map({{"AttributeName", Value::string(table.ttlAttribute)},
                                       {"Enabled", Value::boolean(true)}}));
        tables.add(properties);
    }
    return sortedJson(tables);
}

std::string retainedTables(ValueView stack) {
    Value tables = Value::list();
    for (const Field& resource : stack["Resources"].fields()) {
        Value properties(resource.value["Properties"]);
        // The default, which the CDK leaves out.
        if (properties["BillingMode"].bytes() == "PROVISIONED")
            properties.set("BillingMode", {});
        if (resource.value["DeletionPolicy"].bytes() == "Retain" &&
            resource.value["UpdateReplacePolicy"].bytes() == "Retain")
            tables.add(properties);
    }
    return sortedJson(tables);
}

} // namespace

class InfrastructureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void makesIdentifiersOfAnyName() {
        const auto forms = [](std::string_view name) {
            const Identifier id = Identifier::of(name, "table");
            return join({id.pascalCase(), id.camelCase(), id.snakeCase()}, " ");
        };
        COMPARE_TEXT(forms("SupportDesk"), "SupportDeskTable supportDeskTable support_desk_table");
        COMPARE_TEXT(forms("IOTEvents-v2.table"), "IotEventsV2Table iotEventsV2Table iot_events_v2_table");
        COMPARE_TEXT(forms("2024-logs"), "Table2024Logs table2024Logs table_2024_logs");
        COMPARE_TEXT(forms("Café"), "CafeTable cafeTable cafe_table");
        COMPARE_TEXT(forms("---"), "Table table table");
    }

    void provisionsForThePeak() {
        const Exported exported = exportOf(awkwardModel(), "create-table");
        const Value requests = parseJson(exported.text);
        // 40 consistent reads and 7 writes a second of small items; 25 eventual reads of the index.
        COMPARE_TEXT(toJson(requests.element(1)["ProvisionedThroughput"]),
                     R"({"ReadCapacityUnits":40,"WriteCapacityUnits":7})");
        COMPARE_TEXT(
            toJson(requests.element(1)["GlobalSecondaryIndexes"].element(0)["ProvisionedThroughput"]),
            R"({"ReadCapacityUnits":13,"WriteCapacityUnits":7})");
        VERIFY_CONTAINS(join(exported.warnings, "\n"), "2024 is provisioned, but no pattern gives it a rate");
        VERIFY_CONTAINS(join(exported.warnings, "\n"), "call UpdateTimeToLive with the attribute ${ttl}");
    }

    void refusesWhatDynamoDbWould() {
        const std::string longName(256, 'x');
        for (
            const std::string& table : std::vector<std::string>{
                R"("name": "my table")", R"("name": "App", "ttlAttribute": ")" + longName + '"',
                R"("name": "App", "indexes": [{"name": "Local", "local": true, "sortKey": "at"}])",
                R"("name": "App", "indexes": [{"name": "GSI1", "partitionKey": "a", "projection": [""]}])"}) {
            const Model model = modelOf(R"("tables": [{"partitionKey": "PK", )" + table + "}]");
            for (const std::string& format : formats)
                QVERIFY_THROWS_EXCEPTION(DesignFault, exportOf(model, format));
        }
    }

    void refusesNamesThatTheToolWouldChange() {
        const auto errorFor = [](const std::string& key, const char* format) {
            return errorOf([&] {
                exportOf(modelOf(R"("tables": [{"name": "App", "partitionKey": ")" + key + "\"}]"), format);
            });
        };
        VERIFY_CONTAINS(errorFor("{{resolve:ssm:x}}", "cloudformation"), "dynamic reference");
        VERIFY_CONTAINS(errorFor("${Token[TOKEN.1]}", "cdk"), "token");
        VERIFY_CONTAINS(errorFor("e\\u0301", "terraform"), "composed form");
    }

    void cloudFormationImportsAsTheSameTables() {
        const QTemporaryDir folder;
        const std::vector<Model> models = exportedModels();
        const std::vector<std::string> names = writeExports(folder, models, "cloudformation", ".yaml");
        for (std::size_t each = 0; each < models.size(); ++each) {
            const Model imported = openFile(folder.path().toStdString() + '/' + names[each]).model;
            QCOMPARE(imported.tables.size(), models[each].tables.size());
            for (std::size_t table = 0; table < imported.tables.size(); ++table) {
                COMPARE_TEXT(toJson(createTableRequest(imported.tables[table])),
                             toJson(createTableRequest(models[each].tables[table])));
                COMPARE_TEXT(imported.tables[table].ttlAttribute, models[each].tables[table].ttlAttribute);
            }
        }
    }

    void cfnLintAcceptsAndReadsBackTheTemplates() {
        SKIP_WITHOUT("python", "cfn-lint");
        const QTemporaryDir folder;
        const std::vector<Model> models = exportedModels();
        const ProgramResult linted = runProgram("python",
                                                std::vector{sourcePath("tests/tools/lint_templates.py")} +
                                                    writeExports(folder, models, "cloudformation", ".yaml"),
                                                {.folder = folder.path().toStdString()});
        QVERIFY2(linted.status == 0, linted.errors.c_str());
        const Value stacks = parseJson(linted.output);
        for (std::size_t each = 0; each < models.size(); ++each)
            COMPARE_TEXT(retainedTables(stacks.element(each)), expectedTables(models[each]));
    }

    void tofuFindsNothingToFormatAndReadsTheNames() {
        SKIP_WITHOUT("tofu");
        const QTemporaryDir folder;
        writeExports(folder, exportedModels(), "terraform", ".tf");
        const ProgramResult checked =
            runProgram("tofu", {"fmt", "-check", "-diff"}, {.folder = folder.path().toStdString()});
        QVERIFY2(checked.status == 0, (checked.output + checked.errors).c_str());

        const Model model = awkwardModel();
        const QString text = QString::fromStdString(exportOf(model, "terraform").text);
        const QString literal = QRegularExpression("hash_key += (.*)").match(text).captured(1);
        const QTemporaryDir empty;
        const ProgramResult evaluated =
            runProgram("tofu", {"console"},
                       {"base64encode(" + literal.toStdString() + ")\n", empty.path().toStdString()});
        VERIFY_CONTAINS(evaluated.output, '"' + toBase64(model.tables[0].partitionKey.name) + "\"\n");
    }

    void cdkCompilesAndSynthesisesTheSameTables() {
        SKIP_WITHOUT("tsc", "node");
        const QTemporaryDir folder;
        const RunOptions there{.folder = folder.path().toStdString()};
        QVERIFY(QFile::link(QString::fromStdString(nodeModules()), folder.filePath("node_modules")));
        std::vector<Model> models = exportedModels();
        models.emplace_back();
        const ProgramResult compiled =
            runProgram("tsc",
                       std::vector<std::string>{"--strict", "--noUnusedLocals", "--skipLibCheck", "--module",
                                                "nodenext"} +
                           writeExports(folder, models, "cdk", ".ts"),
                       there);
        QVERIFY2(compiled.status == 0, compiled.output.c_str());
        const ProgramResult synthesised = runProgram(
            "node", {sourcePath("tests/tools/synthesise.js"), std::to_string(models.size())}, there);
        QVERIFY2(synthesised.status == 0, synthesised.errors.c_str());
        const Value stacks = parseJson(synthesised.output);
        for (std::size_t each = 0; each < models.size(); ++each)
            COMPARE_TEXT(retainedTables(stacks.element(each)), expectedTables(models[each]));
    }
};

KEYLOOM_TEST(InfrastructureTest)
#include "infrastructure_test.moc"
