#include "core/migrate/checkpoint.h"
#include "core/migrate/live_tables.h"
#include "core/remote/tables.h"
#include "core/support/files.h"
#include "tests/core/migrate/live_desk.h"
#include "tests/support/programs.h"

using namespace keyloom;
using namespace keyloom::migrate;
using namespace keyloom::testing;
using namespace std::chrono_literals;

class MigrateTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void writesNothingInADryRun() {
        SKIP_WITHOUT("dynalite");
        LiveDesk live(TestServer::Kind::Dynalite);
        live.create({});
        live.put("Desk", itemsOf({}, ticketRecords(28)));
        const MockServer proxy(
            [&](const MockRequest& request) { return forwardTo(live.endpoint(), request); });
        const ProgramResult inPlace = live.migrate({}, Desk::movedToSecondIndex(), {"--drop"}, &proxy);
        VERIFY_CONTAINS(inPlace.output, "29 items read: 21 to be updated, 7 already right, 1 not affected.");
        VERIFY_CONTAINS(inPlace.output, R"(: GSI2PK = "Agent#agent é)");
        VERIFY_CONTAINS(live.migrate({}, {.table = "Help"}, {}, &proxy).output, "29 to be copied");
        for (const auto& [operation, times] : proxy.operations())
            QVERIFY2(operation.empty() || operation == "Scan" || operation == "DescribeTable",
                     operation.c_str());
        QVERIFY(!QFile::exists(QString::fromStdString(live.scratch("checkpoint"))));
    }

    void dropsOnlyWhenAllowedAndSafe() {
        SKIP_WITHOUT("moto_server");
        LiveDesk live(TestServer::Kind::Moto);
        const Desk newer = Desk::movedToSecondIndex();
        const std::vector<Value> tickets = ticketRecords(20);
        live.create({});
        live.put("Desk", itemsOf({}, tickets));
        VERIFY_CONTAINS(live.migrate({}, newer, {"--apply", "--drop", "--segments", "1/2"}).output,
                        "other machines may be unfinished");
        VERIFY_CONTAINS(live.migrate({}, newer, {"--apply"}).output, "Not done without --drop.");
        COMPARE_TEXT(live.indexesOf("Desk"), "GSI1 ALL, GSI2 ALL");
        QVERIFY(live.read("Desk").at("Org#org1 Ticket#1")["GSI1PK"]);

        const Items flawed = justThe(
            R"({"PK": "Org#x", "SK": "Ticket#x", "Type": "Ticket", "agent": "a#b", "status": "open"})");
        live.put("Desk", flawed);
        const ProgramResult withheld = live.migrate({}, newer, {"--apply", "--drop"});
        QCOMPARE(withheld.status, 1);
        VERIFY_CONTAINS(withheld.output,
                        "PK = Org#x, SK = Ticket#x  Ticket  agent is \"a#b\", which holds the delimiter");
        COMPARE_TEXT(live.indexesOf("Desk"), "GSI1 ALL, GSI2 ALL");

        live.remove("Desk", "Org#x", "Ticket#x");
        QCOMPARE(live.migrate({}, newer, {"--apply", "--drop"}).status, 0);
        COMPARE_TEXT(live.indexesOf("Desk"), "GSI2 ALL");
        COMPARE_TEXT(differenceBetween(live.read("Desk"), itemsOf(newer, tickets)), "");

        Desk slim = newer;
        slim.indexes.insert(1, R"("projection": "KEYS_ONLY", )");
        QCOMPARE(live.migrate(newer, slim, {"--apply"}).status, 1);
        COMPARE_TEXT(live.indexesOf("Desk"), "GSI2 ALL");
        QCOMPARE(live.migrate(newer, slim, {"--apply", "--drop"}).status, 0);
        VERIFY_CONTAINS(live.migrate(newer, slim, {"--apply", "--drop"}).output, "Already done.\n\n2.");
        COMPARE_TEXT(live.indexesOf("Desk"), "GSI2 KEYS_ONLY");
    }

    void movesTheTimeToLive() {
        SKIP_WITHOUT("moto_server");
        LiveDesk live(TestServer::Kind::Moto);
        const Desk expiring{.tableFields = R"("ttlAttribute": "expires")"};
        const Desk ending{.tableFields = R"("ttlAttribute": "ends")"};
        const auto ttl = [&] { return describeTtl(live.client(), "Desk").value_or("unknown"); };
        live.create({});
        QCOMPARE(live.migrate({}, expiring, {"--drop"}).status, 0);
        VERIFY_CONTAINS(live.migrate({}, expiring, {"--apply"}).output, "Not done without --drop.");
        COMPARE_TEXT(ttl(), "");
        QCOMPARE(live.migrate({}, expiring, {"--apply", "--drop"}).status, 0);
        VERIFY_CONTAINS(live.migrate({}, ending, {"--apply", "--drop"}).output, "and was left there");
        COMPARE_TEXT(ttl(), "expires");

        int changes = 0;
        const MockServer oneAnHour([&](const MockRequest& request) {
            return request.operation == "UpdateTimeToLive" && ++changes > 1
                       ? MockReply::error("ValidationException")
                       : forwardTo(live.endpoint(), request);
        });
        const ProgramResult early = live.migrate(expiring, ending, {"--apply", "--drop"}, &oneAnHour);
        QCOMPARE(early.status, 1);
        VERIFY_CONTAINS(early.output, "run this again later");
        COMPARE_TEXT(ttl(), "");
        for (int run = 0; run < 2; ++run) {
            QCOMPARE(live.migrate(expiring, ending, {"--apply", "--drop"}).status, 0);
            COMPARE_TEXT(ttl(), "ends");
        }
    }

    void saysThatACopyLacksItsTimeToLive() {
        SKIP_WITHOUT("dynalite");
        LiveDesk live(TestServer::Kind::Dynalite);
        live.create({});
        const Desk newer{.table = "Help", .tableFields = R"("ttlAttribute": "expires")"};
        VERIFY_CONTAINS(live.migrate({}, newer, {"--apply"}).output, "can't change the time to live of Help");
    }

    void givesEachMachineItsShare() {
        SKIP_WITHOUT("dynalite");
        LiveDesk live(TestServer::Kind::Dynalite);
        const std::vector<Value> tickets = ticketRecords(200);
        live.create(Desk::withAgents());
        live.put("Desk", itemsOf({}, tickets));
        int scanned = 0;
        for (const char* share : {"1/3", "2/3", "3/3"}) {
            const Value report = parseJson(
                live.migrate({}, Desk::withAgents(), {"--apply", "--segments", share, "--format", "json"})
                    .output);
            scanned += std::stoi(report["steps"].element(1)["items"]["scanned"].text());
        }
        QCOMPARE(scanned, 201);
        COMPARE_TEXT(differenceBetween(live.read("Desk"), itemsOf(Desk::withAgents(), tickets)), "");
        VERIFY_CONTAINS(live.migrate({}, {}, {"--segments", "0/3"}).errors, "from 1/4 to 4/4");
    }

    void tellsCollisionsFromItsOwnCopies() {
        SKIP_WITHOUT("dynalite");
        LiveDesk live(TestServer::Kind::Dynalite);
        // Tickets 1 and 98 are of one organisation, and so collide once their ids are gone from the key.
        const Desk newer{.table = "Help", .keys = Desk().keys + R"(, "SK": "Ticket")"};
        std::vector<Value> tickets = ticketRecords(99);
        tickets.erase(tickets.begin() + 4, tickets.end() - 1);
        live.create({});
        live.put("Desk", itemsOf({}, tickets));
        VERIFY_CONTAINS(live.migrate({}, newer, {}).output, "5 to be copied, 1 in collision.");
        const ProgramResult first = live.migrate({}, newer, {"--apply"});
        QCOMPARE(first.status, 1);
        VERIFY_CONTAINS(first.output, "Another item has its new key, PK = Org#org1, SK = Ticket.");
        const Items copied = live.read("Help");
        COMPARE_TEXT(copied.at("Org#org2 Ticket")["id"].bytes(), "2");

        live.put("Desk", itemsOf({}, {tickets[2].set("agent", ValueView::string("new"))}));
        live.remove("Desk", "Org#org3", "Ticket#3");
        VERIFY_CONTAINS(live.migrate({}, newer, {"--apply"}).output,
                        "0 copied, 3 already copied, 1 in collision, 1 unlike the earlier copy.");
        COMPARE_TEXT(differenceBetween(live.read("Help"), copied), "");
        VERIFY_CONTAINS(live.migrate({}, newer, {"--apply", "--refresh"}).output,
                        "1 copied, 3 already copied, 1 in collision, 1 in the copy alone.");
        VERIFY_CONTAINS(live.migrate({}, newer, {"--apply", "--refresh", "--drop"}).output,
                        "1 removed from the copy");
        Items expected = copied;
        expected.erase("Org#org3 Ticket");
        expected.at("Org#org2 Ticket").set("agent", ValueView::string("new"));
        COMPARE_TEXT(differenceBetween(live.read("Help"), expected), "");
    }

    void checksTheLiveTableFirst() {
        SKIP_WITHOUT("dynalite");
        LiveDesk live(TestServer::Kind::Dynalite);
        VERIFY_CONTAINS(live.migrate({}, Desk::withAgents(), {"--apply"}).errors,
                        "There is no table \"Desk\"");
        live.create({.indexes = R"({"name": "GSI2", "partitionKey": "Other"})", .keys = ""});
        const ProgramResult result = live.migrate({}, Desk::withAgents(), {"--apply"});
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.errors, "Its index GSI2 is keyed by Other");
        VERIFY_CONTAINS(result.errors, "It has no index GSI1.");
    }

    void keepsACheckpointToItsOwnRun() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("checkpoint").toStdString();
        PassProgress progress{{{3, 8, Value::map({{"PK", ValueView(Type::Binary, "\xff\x01")}})}}};
        progress.tally.add({Fate::Refused, "Ticket", "Why.", progress.segments[0].startKey});
        Checkpoint(path, {"these models"}).save("pass", progress, true);
        const std::optional<PassProgress> found = Checkpoint(path, {"these models"}).find("pass");
        QCOMPARE(found->segments.at(0).startKey, progress.segments[0].startKey);
        QCOMPARE(found->tally.toJson(), progress.tally.toJson());
        VERIFY_CONTAINS(errorOf([&] { Checkpoint(path, {"other models"}).remove(); }),
                        "not a checkpoint of these");

        QFile file(QString::fromStdString(path));
        QVERIFY(file.open(QFile::Append) &&
                file.setFileTime(QDateTime::currentDateTime().addDays(-2), QFile::FileModificationTime));
        QVERIFY(!Checkpoint(path, {"these models"}).find("pass"));
    }

    void pacesUnitsAndBacksOff() {
        const Pacer::Clock::time_point now(1h);
        Pacer pacer(128);
        QCOMPARE(pacer.book(256, now), 0ms);
        QCOMPARE(pacer.book(1, now), 1900ms);
        pacer.adapt(0.5);
        QVERIFY(pacer.rate() < 80);
        for (int second = 0; second < 10; ++second)
            pacer.adapt(0);
        QCOMPARE(pacer.rate(), 128.0);

        const Rates rates = safeRates(
            parseJson(R"({"ProvisionedThroughput": {"ReadCapacityUnits": 100, "WriteCapacityUnits": 50},
            "GlobalSecondaryIndexes": [{"ProvisionedThroughput": {"ReadCapacityUnits": 1, "WriteCapacityUnits": 20}}]})"));
        QCOMPARE(std::pair(rates.readUnits, rates.writeUnits), std::pair(50.0, 10.0));
        QCOMPARE(safeRates(parseJson(R"({"OnDemandThroughput": {"MaxWriteRequestUnits": 300}})")).writeUnits,
                 150.0);
    }
};

KEYLOOM_TEST(MigrateTest)
#include "migrate_test.moc"
