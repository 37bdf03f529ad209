#include "core/dynamo/typed_json.h"
#include "core/keys/transform.h"
#include "core/remote/tables.h"
#include "core/support/files.h"
#include "tests/core/migrate/live_desk.h"
#include "tests/support/dice.h"
#include "tests/support/programs.h"

#include <QFile>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// Stands between the migration and the server. It injects faults, and plays the application: just before
/// some updates arrive, it changes or deletes their items as the old or the new code would.
class Saboteur {
public:
    Saboteur(std::string endpoint, std::vector<Value> records, const Desk& older, const Desk& newer,
             bool writesToo)
        : m_endpoint(std::move(endpoint)), m_records(std::move(records)), m_writesToo(writesToo),
          m_oldChart(flatten(older.model())), m_newChart(flatten(newer.model())) {}

    MockReply answer(const MockRequest& request) {
        if (request.operation == "UpdateItem" && m_writesToo)
            race(request);
        if (request.operation == "UpdateItem" || request.operation == "PutItem")
            ++writes;
        switch (roll(request.operation == "Scan" ? 30 : 100)) {
        case 0:
            return noted("throttled", MockReply::error("ProvisionedThroughputExceededException"));
        case 1:
            return noted("throttled", MockReply::error("ThrottlingException"));
        case 2:
            return noted("500 before", MockReply::error("InternalServerError", 500));
        case 3:
            return noted("dropped before", MockReply::dropped());
        case 4:
            forwardTo(m_endpoint, request);
            return noted("500 after", MockReply::error("InternalServerError", 500));
        case 5:
            forwardTo(m_endpoint, request);
            return noted("dropped after", MockReply::dropped());
        default:
            break;
        }
        if (request.operation != "Scan")
            return forwardTo(m_endpoint, request);
        Value scan = request.json();
        if (scan["ExclusiveStartKey"] && roll(4) == 0)
            return noted("empty page",
                         MockReply::of(Value::map(
                             {{"Items", Value::list()}, {"LastEvaluatedKey", scan["ExclusiveStartKey"]}})));
        // A page may be shorter than was asked for.
        scan.set("Limit", Value::integer(
                              static_cast<std::int64_t>(std::min<std::size_t>(m_records.size() / 60, 400))));
        return forwardTo(m_endpoint, {request.operation, request.headers, toJson(scan)});
    }

    /// With the application's writes. A deleted one is absent.
    const std::vector<Value>& records() const { return m_records; }
    std::map<std::string, int> injected;
    std::atomic<std::size_t> writes = 0;

private:
    std::size_t roll(std::size_t sides) {
        const std::scoped_lock lock(m_mutex);
        return m_dice.below(sides);
    }

    MockReply noted(const std::string& fault, MockReply reply) {
        const std::scoped_lock lock(m_mutex);
        ++injected[fault];
        return reply;
    }

    void race(MockRequest update) {
        const Value key = fromLooseTypedJson(update.json()["Key"]);
        const std::size_t id = std::stoul(key["SK"].text().substr(std::string_view("Ticket#").size()));
        const std::scoped_lock lock(m_mutex);
        Value& record = m_records[id];
        if (!record || !m_dice.oneIn(12))
            return;
        const std::size_t act = m_dice.below(5);
        if (act == 0)
            record = {};
        else if (act == 1)
            record.set("agent", m_dice.oneIn(2) ? ValueView::string("someone else") : ValueView());
        else if (act == 2)
            record.set("note", ValueView::string("no key needs this"));
        else
            record.set("status", ValueView::string(m_dice.pick({"closed", "held"})));
        const Chart& chart = m_dice.oneIn(2) ? m_oldChart : m_newChart;
        Value request = tableRequest("Desk");
        if (record)
            request.add("Item", toTypedItem(Transformer(chart, chart.entries[1]).transformOne(record).item));
        else
            request.add("Key", toTypedItem(key));
        update.headers["x-amz-target"] =
            record ? "DynamoDB_20120810.PutItem" : "DynamoDB_20120810.DeleteItem";
        update.body = toJson(request);
        forwardTo(m_endpoint, update);
        ++injected[record ? "write" : "delete"];
    }

    std::string m_endpoint;
    std::vector<Value> m_records;
    bool m_writesToo;
    Chart m_oldChart;
    Chart m_newChart;
    std::mutex m_mutex;
    Dice m_dice{7};
};

} // namespace

/// KEYLOOM_FAULT_ITEMS sets the size of the backfill.
class MigrateFaultsTest : public QObject {
    Q_OBJECT

    /// Kills the first run once half of `count` items are written, and returns the second's JSON.
    static Value killAndResume(LiveDesk& live, Saboteur& saboteur, const Desk& newer, std::size_t count) {
        const MockServer proxy(std::bind_front(&Saboteur::answer, &saboteur), MockServer::Calls::Concurrent);
        const std::vector<std::string> flags{"--apply", "--format", "json", "--concurrency", "16"};
        QStringList words;
        for (const std::string& word : live.arguments({}, newer, flags, &proxy))
            words << QString::fromStdString(word);
        QProcess first;
        first.start(QString::fromStdString(cliPath()), words);
        const std::string checkpoint = live.scratch("checkpoint");
        const auto isHalfway = [&] {
            return saboteur.writes > count / 2 && readTextFile(checkpoint).find("after") != std::string::npos;
        };
        while (first.state() != QProcess::NotRunning && !isHalfway())
            first.waitForFinished(5);
        first.kill();
        first.waitForFinished();
        const ProgramResult second = live.migrate({}, newer, flags, &proxy);
        if (first.exitStatus() != QProcess::CrashExit || second.status != 0)
            throw Error("The first run was not killed, or the second failed: " + second.errors +
                        second.output);
        // A batch can't have conditions, so none is sent and no item can come back unprocessed.
        if (proxy.operations().contains("BatchWriteItem"))
            throw Error("A write was unconditional.");
        return parseJson(second.output);
    }

private Q_SLOTS:
    void init() { SKIP_WITHOUT("dynalite"); }

    void backfillsThroughFaultsAKillAndAWriter() {
        const auto count =
            static_cast<std::size_t>(std::max(1000, qEnvironmentVariableIntValue("KEYLOOM_FAULT_ITEMS")));
        // Every ticket's GSI1PK changes, and some join GSI2.
        Desk newer = Desk::withAgents();
        newer.keys.replace(newer.keys.find("Status#"), std::string_view("Status").size(), "S");
        LiveDesk live(TestServer::Kind::Dynalite);
        // dynalite can't add an index to a table.
        live.create(newer);
        live.put("Desk", itemsOf({}, ticketRecords(count)));
        Saboteur saboteur(live.endpoint(), ticketRecords(count), {}, newer, true);

        const Value report = killAndResume(live, saboteur, newer, count);
        const std::string difference =
            differenceBetween(live.read("Desk"), itemsOf(newer, saboteur.records()));
        QVERIFY2(difference.empty(), difference.c_str());
        QVERIFY(report["steps"].element(1)["resumed"].isTrue());
        QVERIFY(!QFile::exists(QString::fromStdString(live.scratch("checkpoint"))));
        for (const auto& [fault, times] : saboteur.injected)
            qInfo("%s: %d", fault.c_str(), times);
        QCOMPARE(saboteur.injected.size(), 8U);
        VERIFY_CONTAINS(live.migrate({}, newer, {"--apply"}).output, "read: 0 updated");
    }

    void copiesThroughFaultsAndAKill() {
        constexpr std::size_t count = 600;
        const Desk newer{.linkFields = R"("prefix": "T")"};
        LiveDesk live(TestServer::Kind::Dynalite);
        live.create({});
        const Items before = itemsOf({}, ticketRecords(count));
        live.put("Desk", before);
        Saboteur saboteur(live.endpoint(), ticketRecords(count), {}, newer, false);

        const Value report = killAndResume(live, saboteur, newer, count);
        COMPARE_TEXT(report["steps"].element(1)["items"]["scanned"].bytes(), std::to_string(before.size()));
        COMPARE_TEXT(differenceBetween(live.read("Desk-v2"), itemsOf(newer, saboteur.records())), "");
        COMPARE_TEXT(differenceBetween(live.read("Desk"), before), "");
    }
};

KEYLOOM_TEST(MigrateFaultsTest)
#include "migrate_faults_test.moc"
