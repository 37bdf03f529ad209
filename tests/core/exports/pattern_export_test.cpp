#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/edit/naming.h"
#include "core/exports/pattern/pattern_call.h"
#include "core/formats/model_file.h"
#include "core/support/text.h"
#include "tests/core/exports/exporting.h"
#include "tests/support/random_models.h"

#include <QRegularExpression>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string warningsOf(const Model& model, std::string_view format, const std::string& pattern) {
    return join(exportOf(model, format, pattern).warnings, "\n");
}

} // namespace

class PatternExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void writesACommandAsOneWouldTypeIt() {
        COMPARE_TEXT(exportOf(clubModel(), "aws-cli", "membersOfTeam", {{"teamId", "it's"}}).text,
                     R"(aws dynamodb query \
  --table-name Club \
  --key-condition-expression '#PK = :v0 AND begins_with(#SK, :v1)' \
  --expression-attribute-names '{"#PK": "PK", "#SK": "SK"}' \
  --expression-attribute-values '{":v0": {"S": "Team#it'\''s"}, ":v1": {"S": "Member#"}}'
)");
    }

    void writesReadsInPartiql() {
        COMPARE_TEXT(exportOf(clubModel(), "partiql", "firstScorer", {{"teamId", "it's"}}).text, R"(SELECT *
FROM "Club"
WHERE "PK" = 'Team#it''s'
  AND begins_with("SK", 'Member#')
  AND "points" > 5
  AND ("note" IS MISSING OR "status" IN ['away'])
)");
        VERIFY_CONTAINS(exportOf(clubModel(), "partiql", "newest").text,
                        "FROM \"Club\".\"GSI2\"\nWHERE \"GSI2PK\" = 'All#2'\nORDER BY \"GSI2SK\" DESC;\n");
        const Model model = awkwardModel();
        VERIFY_CONTAINS(exportOf(model, "partiql", model.patterns[0].name).text, R"(WHERE "a""b'c`d ${x})");
    }

    void writesChangesInPartiql() {
        COMPARE_TEXT(exportOf(clubModel(), "partiql", "setStatus").text, R"(UPDATE "Club"
SET "status" = 'away'
REMOVE "GSI1PK"
REMOVE "GSI1SK"
WHERE "PK" = 'Team#red'
  AND "SK" = 'Member#m1'
  AND "last" = 'One'
)");
        VERIFY_CONTAINS(exportOf(clubModel(), "partiql", "score", {{"points", "-3"}}).text,
                        "SET \"points\" = \"points\" - 3\nSET \"badges\" = set_add(\"badges\", <<'new'>>)");
        VERIFY_CONTAINS(exportOf(awkwardModel(), "partiql", "putOdd").text,
                        "  '~': {'a': [1, NULL, true]},\n  'bytes': ?,\n  'tags': <<'x', 'y'>>,\n");
    }

    void saysWhatPartiqlCannotExpress() {
        VERIFY_CONTAINS(warningsOf(clubModel(), "partiql", "newest"), "PartiQL has no LIMIT");
        VERIFY_CONTAINS(warningsOf(clubModel(), "partiql", "newest"),
                        "by GSI2SK, descending, and keep the first 2");
        VERIFY_CONTAINS(warningsOf(clubModel(), "partiql", "join"), "ExecuteTransaction");
        VERIFY_CONTAINS(warningsOf(awkwardModel(), "partiql", "getPart"), "ConsistentRead");
        VERIFY_CONTAINS(warningsOf(awkwardModel(), "partiql", "getPart"), R"(Parameters [{"B":"AAH/"}])");
        VERIFY_CONTAINS(warningsOf(awkwardModel(), "partiql", "putOdd"), "INSERT fails if the item exists");
        QVERIFY_THROWS_EXCEPTION(DesignFault, exportOf(awkwardModel(), "partiql", "partsInZone"));
    }

    void refusesWrongNamesAndValues() {
        const auto errorFor = [](const std::string& pattern,
                                 const std::map<std::string, std::string>& values = {}) {
            return errorOf([&] { exportOf(clubModel(), "aws-cli", pattern, values); });
        };
        VERIFY_CONTAINS(errorFor("jion"), "Did you mean \"join\"?");
        VERIFY_CONTAINS(errorFor("membersOfTeam", {{"teamId", "a#b"}}),
                        "membersOfTeam: The parameter teamId");
        VERIFY_CONTAINS(errorFor("leave", {{"teamId", "a#b"}}), "teamId");
        VERIFY_CONTAINS(errorFor("setStatus", {{"status", "gone"}}), "The parameter status");
        VERIFY_CONTAINS(errorFor("changeEmail", {{"mail", "x"}}),
                        "It takes teamId, memberId, old.email and email.");
        VERIFY_CONTAINS(errorFor("transfer"), "changes the table key");
    }

    void saysWhichValuesItChose() {
        const Exported exported = exportOf(clubModel(), "aws-cli", "leave", {{"memberId", "m4"}});
        VERIFY_CONTAINS(exported.warnings.at(0), R"(teamId is "blue" and email is "d@club.example")");
    }

    void givesEachWriteOfOneEntityItsOwnRecord() {
        const Model model = modelOf(R"(
            "entities": [{"name": "Account", "id": "{id}", "attributes": {"id": "string", "balance": "number"}}],
            "patterns": [{"name": "debit", "update": "Account", "given": ["id"], "adds": ["balance"], "transaction": "pay"},
                         {"name": "credit", "update": "Account", "given": ["id"], "adds": ["balance"], "transaction": "pay"}],
            "samples": {"Account": [{"id": "a", "balance": 1}, {"id": "b", "balance": 2}]})");
        const ExportInput input{.model = std::make_shared<const Model>(model),
                                .pattern = "credit",
                                .parameters = {{"balance", "-0.10"}, {"credit.balance", "0.10"}}};
        const PatternCall call = callOf(input, Task::unwatched());
        COMPARE_TEXT(toJson(call.parameters),
                     R"({"id":"a","balance":-0.1,"credit.id":"b","credit.balance":0.1})");
        QCOMPARE(call.writes.size(), 2U);
        VERIFY_CONTAINS(errorOf([&] { exportOf(model, "aws-cli", "debit", {{"credit.id", "a"}}); }), "twice");
    }

    void sharesAGeneratedIdAcrossATransaction() {
        const PatternCall call =
            callOf({.model = std::make_shared<const Model>(
                        loadModel(sourcePath("resources/examples/online-shop.keyloom.json")).model),
                    .pattern = "placeOrder",
                    .parameters = {{"total", "5"}}},
                   Task::unwatched());
        QCOMPARE(call.writes.size(), 3U);
        QVERIFY(call.writes[0].values["orderId"] !=
                call.store->tables()[0].item(call.store->tables()[0].view(2).at(0))["orderId"]);
        for (const ItemWrite& write : call.writes)
            COMPARE_TEXT(write.key["PK"].text(), call.writes[0].key["PK"].text());
    }

    void guardsWhatTheKeyHoldsOnlyAPartOf() {
        const Model model = modelOf(R"(
            "tables": [{"name": "App", "partitionKey": "PK", "indexes": [{"name": "GSI1", "partitionKey": "G"}]}],
            "entities": [{"name": "Log", "attributes": {"at": "date", "id": "string", "level": "string"},
                          "keys": {"PK": "{at|month}#{id}", "G": "{level}#{at}#{id}"}}],
            "patterns": [{"name": "raise", "update": "Log", "given": ["at", "id"], "sets": ["level"]}])");
        VERIFY_CONTAINS(
            exportOf(model, "partiql", "raise", {{"at", "2026-03-04"}, {"id", "a"}, {"level", "high"}}).text,
            "WHERE \"PK\" = '2026-03#a'\n  AND \"at\" = '2026-03-04'\n");
    }

    void carriesAComputedAttributeToItsCopy() {
        Model model = clubModel();
        model.entities[2].copies = {"fullName"};
        model.entities[2].samples = {};
        VERIFY_CONTAINS(exportOf(model, "partiql", "rename", {{"last", "New"}}).text,
                        "SET \"fullName\" = 'A New'\nWHERE \"PK\" = 'Card#m1'");
        VERIFY_CONTAINS(exportOf(model, "partiql", "join").text, "'fullName': 'A One',\n  'Type': 'Card'");
    }

    void exportsEveryPatternOfTheExamples() {
        const std::vector<Model> models = exportedModels();
        for (const Model& model : std::span(models).subspan(2))
            for (const std::string& pattern : patternNames(model))
                VERIFY_CONTAINS(exportOf(model, "aws-cli", pattern).text, "aws dynamodb ");
    }

    /// A model's own dialect quotes names and text as PartiQL does, so its parser can read most clauses back.
    void partiqlHoldsTheConditionsOfRandomPlans() {
        std::size_t compared = 0;
        for (std::uint32_t seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            const auto model = std::make_shared<const Model>(randomModel(dice));
            for (const std::string& pattern : patternNames(*model)) {
                QString statement;
                if (errorOf([&] {
                        statement = QString::fromStdString(exportOf(*model, "partiql", pattern).text);
                    }) != "no error" ||
                    !statement.startsWith("SELECT"))
                    continue;
                const QString where =
                    statement.section(";\n", 0, 0)
                        .section("\nORDER BY", 0, 0)
                        .section("\nWHERE", 1)
                        .replace(QRegularExpression(R"(("[^"]+") IS NOT MISSING)"), "attribute_exists(\\1)")
                        .replace(QRegularExpression(R"(("[^"]+") IS MISSING)"), "attribute_not_exists(\\1)")
                        .replace(QRegularExpression(R"(IN \[(.*?)\])"), "IN (\\1)");
                const ReadRequest request =
                    callOf({.model = model, .pattern = pattern}, Task::unwatched()).reads[0];
                COMPARE_TEXT(toText(parseCondition(where.toStdString())),
                             toText(Condition{.parts = {request.keyCondition, request.filter}}));
                ++compared;
            }
        }
        QVERIFY(compared > 50);
    }
};

KEYLOOM_TEST(PatternExportTest)
#include "pattern_export_test.moc"
