#include "core/edit/attribute_edits.h"
#include "core/migrate/migration_text.h"
#include "core/plan/parameters.h"
#include "core/plan/plan_run.h"
#include "core/planner/planned_patterns.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/core/migrate/desk_models.h"
#include "tests/support/random_models.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::migrate;
using namespace keyloom::testing;

namespace {

std::string titlesOf(const Migration& migration) {
    Names titles;
    for (const Step& step : migration.steps)
        titles.push_back(step.title);
    return join(titles, "; ");
}

std::string stepsTo(const Desk& desk, const Desk& from = {}) {
    return titlesOf(planMigration(from.model(), desk.model()));
}

std::string timelineOf(const Desk& from, const Desk& to) {
    Names parts;
    for (const PatternChange& change : planMigration(from.model(), to.model()).patterns)
        parts.push_back(fmt::format("{} {}/{}", change.name, change.breaksAt,
                                    change.worksAfter ? std::to_string(*change.worksAfter) : "never"));
    return join(parts, ", ");
}

} // namespace

class DiffTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsNothingToDoWhereNoItemChanges() {
        COMPARE_TEXT(planMigration(Desk().model(), Desk().model()).summary(), "Nothing to do");
        const Desk pinned{.attributes = R"("note": {"optional": true})",
                          .keys = Desk().keys + R"(, "PK": "Org#{org}")",
                          .patterns = R"({"name": "one", "returns": ["Ticket"], "given": ["org", "id"]})"};
        COMPARE_TEXT(stepsTo(pinned), "");
        COMPARE_TEXT(timelineOf({}, pinned), "one 0/0, byStatus 0/never");
    }

    void addsAndFillsAnIndex() {
        const Migration migration = planMigration(Desk().model(), Desk::withAgents().model());
        COMPARE_TEXT(titlesOf(migration), "Add the index GSI2 to Desk; Backfill GSI2PK and GSI2SK on Ticket");
        COMPARE_TEXT(migration.templates.at(0).after, "Agent#{agent} while status <> 'closed'");
        COMPARE_TEXT(timelineOf({}, Desk::withAgents()), "byAgent 0/2");
        // A million items of 1,500 bytes: two units each in the table and in GSI1, and some in GSI2.
        const Estimate& estimate = migration.steps[1].estimate;
        QCOMPARE(estimate.items, 1e6);
        QCOMPARE(estimate.seconds, 1000.0);
        QVERIFY(estimate.writeUnits > 4e6 && estimate.writeUnits < 6e6);
        QVERIFY(estimate.readUnits > 366'000 && estimate.readUnits < 367'000);
        QCOMPARE(estimate.usd, (estimate.writeUnits * 0.625 + estimate.readUnits * 0.125) / 1e6);
    }

    void backfillsAPlainAttributeOnlyForItsKeyForm() {
        const auto indexOn = [](const std::string& key) {
            return Desk{.indexes =
                            fmt::format(R"({}, {{"name": "Plain", "partitionKey": "{}"}})", firstIndex, key)};
        };
        COMPARE_TEXT(stepsTo(indexOn("status")), "Add the index Plain to Desk");
        COMPARE_TEXT(stepsTo(indexOn("SK")), "Add the index Plain to Desk");
        COMPARE_TEXT(stepsTo(indexOn("opened")), "Add the index Plain to Desk; Backfill opened on Ticket");
        COMPARE_TEXT(stepsTo(indexOn("id")), "Add the index Plain to Desk; Backfill id on Ticket");
    }

    void dropsLast() {
        Desk moved = Desk::withAgents();
        moved.indexes = secondIndex;
        moved.keys = R"("GSI2PK": "Agent#{agent}", "GSI2SK": "{id}")";
        COMPARE_TEXT(stepsTo(moved), "Add the index GSI2 to Desk; Backfill GSI2PK and GSI2SK on Ticket; "
                                     "Drop the index GSI1 from Desk; Remove GSI1PK and GSI1SK from Ticket");
        COMPARE_TEXT(timelineOf({}, moved), "byStatus 3/0, byAgent 0/2");
    }

    void remakesAChangedIndex() {
        COMPARE_TEXT(
            stepsTo(
                {.indexes =
                     R"({"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": "GSI1SK", "projection": "KEYS_ONLY"})"}),
            "Drop the index GSI1 from Desk; Add the index GSI1 to Desk");
        COMPARE_TEXT(
            stepsTo(
                {.indexes =
                     R"({"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": {"name": "GSI1SK", "type": "N"}})",
                 .attributes = R"("rank": "integer")",
                 .keys = R"("GSI1PK": "Status#{org}#{status}", "GSI1SK": "{rank}")"}),
            "Drop the index GSI1 from Desk; Backfill GSI1SK on Ticket; Add the index GSI1 to Desk");
    }

    void breaksOnlyThePatternsThatAChangedKeyServes() {
        COMPARE_TEXT(timelineOf({}, {.keys = R"("GSI1PK": "S#{org}#{status}", "GSI1SK": "{opened}")"}),
                     "byStatus 1/1");
        COMPARE_TEXT(timelineOf({}, {.keys = R"("GSI1PK": "Status#{org}#{status}", "GSI1SK": "{id}")"}), "");
    }

    void copiesForWhatCannotChangeInPlace() {
        const Desk own{.linkFields = R"("prefix": "T")"};
        COMPARE_TEXT(stepsTo(own), "Create the table Desk-v2; Copy Desk to the new table Desk-v2");
        COMPARE_TEXT(timelineOf({}, own), "tickets 2/2, byStatus 0/2");
        COMPARE_TEXT(stepsTo({.table = "Help"}), "Create the table Help; Copy Desk to the new table Help");
        COMPARE_TEXT(
            stepsTo({.table = "Desk-v9",
                     .indexes = firstIndex +
                                std::string(R"(, {"name": "LSI", "local": true, "sortKey": "status"})")},
                    {.table = "Desk-v9"}),
            "Create the table Desk-v10; Copy Desk-v9 to the new table Desk-v10");
        COMPARE_TEXT(planMigration(Desk().model(), own.model(), "Other").steps[0].title,
                     "Create the table Other");
        VERIFY_CONTAINS(errorOf([&] { planMigration(Desk().model(), own.model(), "Desk"); }),
                        "can't be called");
    }

    void followsRenames() {
        const Desk renamed{.ticket = "Case", .ticketFields = R"("prefix": "Ticket")", .patterns = ""};
        COMPARE_TEXT(stepsTo(renamed), "Backfill Type on Case");
        COMPARE_TEXT(stepsTo({.tableFields = R"("typeAttribute": "kind")"}),
                     "Backfill kind on Org and Ticket; Remove Type from Org and Ticket");

        Model older = Desk().model();
        Model newer = older;
        renameAttribute(newer, "Org", "org", "tenant");
        VERIFY_CONTAINS(titlesOf(planMigration(older, newer)), "Copy Desk");
        older.entities[0].samples = RecordSet::of(std::array{parseJson(R"({"org": "acme"})")});
        newer = older;
        renameAttribute(newer, "Org", "org", "tenant");
        COMPARE_TEXT(titlesOf(planMigration(older, newer)),
                     "Backfill tenant on Org and Ticket; Remove org from Org and Ticket");
    }

    void followsARenameIntoProjections() {
        const Desk desk{.tableFields = R"("ttlAttribute": "expires")",
                        .indexes = R"({"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": "GSI1SK",
                                       "projection": ["expires"]})",
                        .attributes = R"("expires": "number")"};
        Model older = desk.model();
        older.entities[1].samples = RecordSet::of(std::array{parseJson(R"({"expires": 5})")});
        Model newer = older;
        renameAttribute(newer, "Ticket", "expires", "ends");
        COMPARE_TEXT(titlesOf(planMigration(older, newer)),
                     "Turn off Desk's time to live, on expires; Backfill ends on Ticket; "
                     "Drop the index GSI1 from Desk; Add the index GSI1 to Desk; "
                     "Turn on Desk's time to live, on ends; Remove expires from Ticket");
    }

    void saysWhatIsLeftToTheUser() {
        const Desk desk{.tableFields = R"("ttlAttribute": "expires", "billing": "provisioned")",
                        .attributes = R"("code": {"unique": true}, "tier": {"default": "free"})",
                        .linkFields = R"("counter": "ticketCount")"};
        const Migration migration = planMigration(Desk().model(), desk.model());
        COMPARE_TEXT(titlesOf(migration), "Backfill tier on Ticket; Turn on Desk's time to live, on expires");
        for (const char* part : {"Give code to the Ticket items", "Write a UniqueTicketCode marker",
                                 "counter ticketCount of each existing Org", "provisioned capacity"})
            VERIFY_CONTAINS(join(migration.leftToYou, "\n"), part);
    }

    void estimatesAtTheGivenPrices() {
        const QTemporaryDir folder;
        const auto file = [&](const char* name, const std::string& text) {
            const std::string path = folder.filePath(name).toStdString();
            writeFile(path, text);
            return path;
        };
        const Value estimate(
            parseJson(runCli({"diff", file("old.json", Desk().text()),
                              file("new.json", Desk::withAgents().text()), "--format", "json", "--prices",
                              file("prices.json", R"({"millionReadUnits": 0, "millionWriteUnits": 10})")})
                          .output)["estimate"]);
        QVERIFY(std::abs(std::stod(estimate["usd"].text()) - std::stod(estimate["writeUnits"].text()) / 1e5) <
                0.01);
    }

    void keepsItsWordAboutPatterns() {
        std::size_t checked = 0;
        for (unsigned seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            const Model older = randomModel(dice);
            // The same design, but for one entity's keys on one index.
            Model newer = older;
            const std::size_t entity = dice.below(older.entities.size());
            const std::size_t pin = dice.below(2);
            newer.entities[entity].keys[pin] = randomModel(dice).entities[entity].keys[pin];
            const Migration migration = planMigration(older, newer);
            const ItemStore before(older);
            const ItemStore after(newer);
            for (const PlannedPattern& planned : planPatterns(older, before.chart())) {
                const PatternChange* change = findNamed(migration.patterns, planned.name);
                if (!planned.canRun() || (change && change->breaksAt != 0) ||
                    before.itemCount() != after.itemCount())
                    continue;
                const Value parameters = randomParameters(dice, *planned.meaning);
                const auto countIn = [&](const ItemStore& store) {
                    return runPlan(QueryEngine(store), *planned.meaning, *planned.plan,
                                   admitParameters(store.chart(), *planned.meaning, parameters))
                        .result.returned.size();
                };
                std::size_t expected = 0;
                if (errorOf([&] { expected = countIn(before); }) != "no error")
                    continue;
                QCOMPARE(countIn(after), expected);
                checked += expected > 0 ? 1 : 0;
            }
        }
        QVERIFY(checked > 50);
    }

    void writesEachFormat() {
        const QTemporaryDir folder;
        const std::string older = folder.filePath("old.keyloom.json").toStdString();
        writeFile(older, Desk().text());
        const std::string newer = Desk::withAgents().text();
        VERIFY_CONTAINS(runCli({"diff", older, "-"}, newer).output,
                        "2. Backfill GSI2PK and GSI2SK on Ticket\n");
        VERIFY_CONTAINS(runCli({"diff", older, "-", "--format", "markdown"}, newer).output,
                        "| Ticket | GSI2PK | – | Agent#{agent} while status \\<\\> 'closed' |");
        const Value json = parseJson(runCli({"diff", older, "-", "--format", "json"}, newer).output);
        COMPARE_TEXT(json["steps"].element(0)["kind"].bytes(), "add-index");
        COMPARE_TEXT(toJson(json["steps"].element(1)["entities"]), R"({"Ticket":["GSI2PK","GSI2SK"]})");

        const ProgramResult faulty = runCli({"diff", older, "-"}, Desk{.keys = R"("GSI1PK": "{")"}.text());
        QCOMPARE(faulty.status, 1);
        VERIFY_CONTAINS(faulty.output, "Faults to mend");
        QCOMPARE(runCli({"diff", older, "-", "-o", older}, newer).status, 2);
    }
};

KEYLOOM_TEST(DiffTest)
#include "diff_test.moc"
