#include "core/migrate/run.h"
#include "tests/core/migrate/live_desk.h"
#include "tests/support/programs.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

migrate::RunResult applyAll(LiveDesk& live, const Desk& from, const Desk& to, bool drop = false,
                            const Narrator& say = {}) {
    return runMigration(live.client(), migrate::planMigration(from.model(), to.model()),
                        {.apply = true, .drop = drop}, say);
}

/// Whether the run got as far as saying `words`, where it is stopped.
bool applyUntil(LiveDesk& live, const Desk& from, const Desk& to, const std::string& words) {
    try {
        applyAll(live, from, to, false, [&](const std::string& activity) {
            if (activity.find(words) != std::string::npos)
                throw Cancelled();
        });
    } catch (const Cancelled&) {
        return true;
    }
    return false;
}

} // namespace

/// What a run may take on trust from the runs before it.
class MigrateRerunsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void forgetsProgressThatWasRolledBack() {
        SKIP_WITHOUT("dynalite");
        LiveDesk live(TestServer::Kind::Dynalite);
        const ScopedEnvironment environment({{"XDG_CACHE_HOME", live.scratch("cache")}});
        const Desk newer{.keys = R"("GSI1PK": "State#{org}#{status}", "GSI1SK": "{opened}")"};
        const std::vector<Value> tickets = ticketRecords(20);
        live.create({});
        live.put("Desk", itemsOf({}, tickets));
        QVERIFY(applyUntil(live, {}, newer, "21 items read"));
        QVERIFY(applyAll(live, newer, {}).isSound);
        QVERIFY(applyAll(live, {}, newer).isSound);
        COMPARE_TEXT(differenceBetween(live.read("Desk"), itemsOf(newer, tickets)), "");
    }

    void scansAgainBeforeItDrops() {
        SKIP_WITHOUT("moto_server");
        LiveDesk live(TestServer::Kind::Moto);
        const ScopedEnvironment environment({{"XDG_CACHE_HOME", live.scratch("cache")}});
        live.create({});
        QVERIFY(applyUntil(live, {}, Desk::movedToSecondIndex(), "Drop the index"));
        live.put("Desk", justThe(R"({"PK": "Org#x", "SK": "Ticket#x", "Type": "Ticket", "agent": "a#b",
                                     "status": "open"})"));
        QVERIFY(!applyAll(live, {}, Desk::movedToSecondIndex(), true).isSound);
        COMPARE_TEXT(live.indexesOf("Desk"), "GSI1 ALL, GSI2 ALL");
    }

    void refreshesNoCopyFromTwoOriginals() {
        SKIP_WITHOUT("dynalite");
        LiveDesk live(TestServer::Kind::Dynalite);
        const Desk newer{.table = "Help", .keys = Desk().keys + R"(, "PK": "Tickets#{org}")"};
        live.create({});
        live.put("Desk", itemsOf({}, ticketRecords(2)));
        // Its organisation was changed by an update, which left the key as it was.
        live.put("Desk", justThe(R"({"PK": "Org#before", "SK": "Ticket#1", "Type": "Ticket", "org": "org1",
                                     "status": "moved"})"));
        QCOMPARE(live.migrate({}, newer, {"--apply"}).status, 1);
        const ProgramResult refreshed = live.migrate({}, newer, {"--apply", "--refresh"});
        VERIFY_CONTAINS(refreshed.output, "Another item has its new key, PK = Tickets#org1, SK = Ticket#1.");
        QCOMPARE(refreshed.status, 1);
    }

    void refreshesItemsOfNoEntityToo() {
        SKIP_WITHOUT("dynalite");
        LiveDesk live(TestServer::Kind::Dynalite);
        const Desk newer{.table = "Help"};
        live.create({});
        live.put("Desk", justThe(R"({"PK": "Session#1", "SK": "Token"})"));
        live.put("Desk", justThe(R"({"PK": "Session#2", "SK": "Token"})"));
        QCOMPARE(live.migrate({}, newer, {"--apply"}).status, 0);
        live.remove("Desk", "Session#1", "Token");
        VERIFY_CONTAINS(live.migrate({}, newer, {"--apply", "--refresh"}).output, "1 in the copy alone");
        QCOMPARE(live.migrate({}, newer, {"--apply", "--refresh", "--drop"}).status, 0);
        COMPARE_TEXT(differenceBetween(live.read("Help"), live.read("Desk")), "");
    }
};

KEYLOOM_TEST(MigrateRerunsTest)
#include "migrate_reruns_test.moc"
