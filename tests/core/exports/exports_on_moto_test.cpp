#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/plan/example_parameters.h"
#include "core/planner/trial.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/core/exports/exporting.h"
#include "tests/support/programs.h"
#include "tests/support/test_server.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

using Parameters = std::map<std::string, std::string>;

std::vector<Value> jsonLines(const std::string& text) {
    std::vector<Value> values;
    for (const QByteArray& line : QByteArray::fromStdString(text).split('\n'))
        if (!line.isEmpty())
            values.push_back(parseJson(line.toStdString()));
    return values;
}

std::string itemsOf(const Model& model, std::size_t table) {
    const ItemStore store(model);
    Value items = Value::list();
    for (const ItemId id : store.tables()[table].view(0))
        items.add(toTypedItem(store.tables()[table].item(id).toValue()));
    return sortedJson(items);
}

/// What the engine returns for the pattern's example, in order.
std::vector<std::string> answerOf(const Model& model, const std::string& pattern) {
    const ItemStore store(model);
    const QueryEngine engine(store);
    const PlannedPattern planned = planChain(model, store.chart(), pattern).front();
    const Trial trial =
        tryPattern(engine, planned, exampleParameters(store, *planned.meaning, planned.pattern.example));
    std::vector<std::string> items;
    items.reserve(trial.result.returned.size());
    for (const ReadRow& row : trial.result.returned)
        items.push_back(sortedJson(toTypedItem(engine.itemFor(trial.requests[0], row.id))));
    return items;
}

Model withoutSamples(Model model) {
    for (Entity& entity : model.entities)
        entity.samples = {};
    return model;
}

void change(Model& model, std::string_view entity, std::size_t row, std::string_view fields) {
    RecordSet& samples = findNamed(model.entities, entity)->samples;
    Value record = samples[row].toValue();
    const Value changes = parseJson(fields);
    for (const Field& field : changes.fields())
        record.set(field.name, field.value.is(Type::Null) ? ValueView() : field.value);
    samples = samples.withRecord(row, record);
}

void splice(Model& model, std::string_view entity, std::size_t removed, const std::vector<Value>& added) {
    RecordSet& samples = findNamed(model.entities, entity)->samples;
    samples = samples.spliced(0, removed, RecordSet::of(added));
}

} // namespace

class ExportsOnMotoTest : public QObject {
    Q_OBJECT

    /// The exports are the only way that tables and items reach the server.
    void load(const Model& model) {
        const Value requests = parseJson(exportOf(model, "create-table").text);
        for (const ValueView request : requests.elements()) {
            m_server->call("DeleteTable", Value::map({{"TableName", request["TableName"]}}));
            COMPARE_TEXT(m_server->call("CreateTable", request)["message"].text(), "");
        }
        for (const Value& request : jsonLines(exportOf(model, "batch-write").text))
            COMPARE_TEXT(toJson(m_server->call("BatchWriteItem", request)["UnprocessedItems"]), "{}");
    }

    std::string scanned(const Table& table) {
        return sortedJson(
            m_server->call("Scan", Value::map({{"TableName", Value::string(table.name)}}))["Items"]);
    }

    ProgramResult inShell(const std::string& script) {
        return runProgram("sh", {"-e"},
                          {.input = script, .environment = {{"AWS_ENDPOINT_URL", m_server->endpoint()}}});
    }

    void write(const Model& model, const std::string& pattern, const Parameters& parameters = {}) {
        const ProgramResult result = inShell(exportOf(model, "aws-cli", pattern, parameters).text);
        QVERIFY2(result.status == 0, result.errors.c_str());
    }

    /// The items of each command in turn.
    std::vector<std::string> read(const Model& model, const std::string& pattern) {
        const ProgramResult result = inShell(exportOf(model, "aws-cli", pattern).text);
        const Value responses = at(result.errors, [&] {
            return parseJson(
                '[' + QByteArray::fromStdString(result.output).replace("}\n{", "},{").toStdString() + ']');
        });
        std::vector<std::string> items;
        for (const ValueView response : responses.elements()) {
            for (const ValueView item : response["Items"].elements())
                items.push_back(sortedJson(item));
            if (response["Item"])
                items.push_back(sortedJson(response["Item"]));
        }
        return items;
    }

    std::unique_ptr<TestServer> m_server;

private Q_SLOTS:
    void initTestCase() {
        SKIP_WITHOUT("moto_server");
        m_server = std::make_unique<TestServer>(TestServer::Kind::Moto);
    }

    void createsEveryTableAndReturnsItsSamples() {
        for (const Model& model : exportedModels()) {
            load(model);
            for (std::size_t table = 0; table < model.tables.size(); ++table)
                COMPARE_TEXT(scanned(model.tables[table]), itemsOf(model, table));
        }
    }

    /// moto's own ImportTable needs a package that conda-forge lacks, so each line is put by itself.
    void takesEachLineForS3AsAnItem() {
        const Model model = awkwardModel();
        load(withoutSamples(model));
        for (Value& line : jsonLines(exportOf(model, "s3-import").text))
            m_server->call("PutItem", line.add("TableName", Value::string(model.tables[0].name)));
        COMPARE_TEXT(scanned(model.tables[0]), itemsOf(model, 0));
    }

    void commandsKeepAwkwardTextAndBytes() {
        SKIP_WITHOUT("aws", "sh");
        const Model model = awkwardModel();
        load(withoutSamples(model));
        write(model, "putOdd");
        // As the manual loads them.
        const ProgramResult loaded =
            inShell("while IFS= read -r request; do\n"
                    "  aws dynamodb batch-write-item --cli-input-json \"$request\"\n"
                    "done <<'END'\n" +
                    toJson(jsonLines(exportOf(model, "batch-write").text)[1]) + "\nEND\n");
        QVERIFY2(loaded.status == 0, loaded.errors.c_str());
        for (const std::string& pattern :
             {model.patterns[0].name, std::string("byOn"), std::string("getPart")}) {
            QCOMPARE(answerOf(model, pattern).size(), 1U);
            COMPARE_TEXT(join(read(model, pattern), "\n"), answerOf(model, pattern)[0]);
        }
    }

    void readsReturnWhatTheEngineDoes() {
        SKIP_WITHOUT("aws", "sh");
        const Model model = clubModel();
        load(model);
        // The first page of this one is empty.
        COMPARE_TEXT(join(read(model, "firstScorer"), "\n"), answerOf(model, "firstScorer").at(0));
        const std::vector<std::string> unmerged = read(model, "newest");
        QCOMPARE(answerOf(model, "newest").size(), 2U);
        for (const std::string& item : answerOf(model, "newest"))
            QVERIFY(contains(unmerged, item));
    }

    void writesLeaveTheItemsOfTheChangedRecords() {
        SKIP_WITHOUT("aws", "sh");
        const Model model = clubModel();
        Model expected = model;
        load(model);
        write(model, "changeEmail", {{"memberId", "m2"}, {"email", "new@club.example"}});
        change(expected, "Member", 1, R"({"email": "new@club.example"})");
        write(model, "setStatus", {{"memberId", "m3"}, {"status", "away"}});
        change(expected, "Member", 2, R"({"status": "away"})");
        write(model, "rename", {{"memberId", "m4"}, {"last", "O'Neil"}, {"note", ""}});
        change(expected, "Member", 3, R"({"last": "O'Neil"})");
        change(expected, "Card", 3, R"({"last": "O'Neil"})");
        write(model, "score", {{"memberId", "m2"}, {"points", "-2"}, {"badges", R"(["old"])"}});
        change(expected, "Member", 1, R"({"points": 5, "badges": ["old"]})");
        write(model, "leave");
        change(expected, "Team", 0, R"({"members": 2})");
        splice(expected, "Member", 1, {});
        splice(expected, "Card", 1, {});
        write(model, "found", {{"teamId", "green"}, {"memberId", "m5"}, {"email", "e@club.example"}});
        splice(expected, "Team", 0, {parseJson(R"({"teamId": "green", "members": 1, "motto": "Go"})")});
        splice(expected, "Card", 0, {parseJson(R"({"memberId": "m5", "last": "One"})")});
        splice(expected, "Member", 0,
               {parseJson(R"({"teamId": "green", "memberId": "m5", "email": "e@club.example", "first": "A",
                              "last": "One", "status": "active", "joined": "2026-01-01", "points": 1})")});
        COMPARE_TEXT(scanned(model.tables[0]), itemsOf(expected, 0));

        // The sample's status is out of date by now, and the key that it would give is wrong.
        const ProgramResult stale = inShell(exportOf(model, "aws-cli", "rename", {{"memberId", "m3"}}).text);
        VERIFY_CONTAINS(stale.errors, "ConditionalCheckFailed");
        COMPARE_TEXT(scanned(model.tables[0]), itemsOf(expected, 0));
    }

    void cleanupTestCase() { m_server.reset(); }
};

KEYLOOM_TEST(ExportsOnMotoTest)
#include "exports_on_moto_test.moc"
