#include "core/edit/naming.h"
#include "core/edit/pattern_edits.h"
#include "core/formats/model_file.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Model desk() {
    return loadModel(sourcePath("resources/examples/support-desk.keyloom.json")).model;
}

void edit(Model& model, std::string_view name, const std::function<void(Pattern&)>& change) {
    editPattern(model, flatten(model), name, change);
}

std::string givenOf(const Model& model, std::string_view name) {
    return join(*patternNamed(model, flatten(model), name).given, " ");
}

PlannedPattern planned(const Model& model, std::string_view name) {
    return planChain(model, flatten(model), name).front();
}

void writeByHand(Model& model, std::string_view name) {
    edit(model, name,
         [&](Pattern& pattern) { writePlanByHand(pattern, flatten(model), planned(model, name)); });
}

} // namespace

class PatternEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void addsAReadThatNoPatternDoesYet() {
        Model model = desk();
        const Chart chart = flatten(model);
        COMPARE_TEXT(addPattern(model, chart, 1), "getUser");
        COMPARE_TEXT(givenOf(model, "getUser"), "orgId emailAddress");
        COMPARE_TEXT(addPattern(model, chart, 1), "getUsersByUserName");
        COMPARE_TEXT(givenOf(model, "getUsersByUserName"), "userName");
        COMPARE_TEXT(addPattern(model, chart, 1), "getUsersByRole");
        COMPARE_TEXT(addPattern(model, chart, 1), "getUser2");
        Model empty;
        COMPARE_TEXT(addPattern(empty, flatten(empty)), "newPattern");
    }

    void aRefinementHoldsOnlyWhatDiffersFromTheLink() {
        Model model = desk();
        edit(model, "getUsersByOrg", [](Pattern& pattern) { pattern.limit = 5; });
        QVERIFY(model.patterns.back() == (Pattern{.name = "getUsersByOrg", .limit = 5}));
        edit(model, "getUsersByOrg", [](Pattern& pattern) { pattern.given->emplace_back("role"); });
        COMPARE_TEXT(givenOf(model, "getUsersByOrg"), "orgId role");
        edit(model, "getUsersByOrg", [](Pattern& pattern) {
            pattern.given->pop_back();
            pattern.limit.reset();
        });
        QVERIFY(model == desk());
        VERIFY_CONTAINS(errorOf([&] {
                            edit(model, "getUsersByOrg",
                                 [](Pattern& each) { setKind(each, PatternKind::Put); });
                        }),
                        "always reads");
    }

    void renamingIsFollowed() {
        Model model = desk();
        edit(model, "getUsersByOrg", [](Pattern& pattern) { pattern.then = "getOrg"; });
        edit(model, "getOrg", [](Pattern& pattern) { pattern.then = "getUsersByOrg"; });
        const Model before = model;
        renamePattern(model, 2, "org");
        renamePattern(model, 0, "users");
        COMPARE_TEXT(join(patternNames(model), " "),
                     "users getTicketsByUser org ticketsByStatus closeTicket");
        COMPARE_TEXT(named(model.patterns, "users").then, "org");
        COMPARE_TEXT(named(model.patterns, "org").then, "users");
        COMPARE_TEXT(followPatternName(before, model, "getOrg"), "org");
        VERIFY_CONTAINS(errorOf([&] { renamePattern(model, 2, "users"); }), "Another link or pattern");
        eraseNamed(model.patterns, "org");
        COMPARE_TEXT(followPatternName(before, model, "getOrg"), "");
    }

    void aCopyOfALinksPatternStandsAlone() {
        Model model = desk();
        COMPARE_TEXT(duplicatePattern(model, flatten(model), "getOrg"), "getOrg2");
        COMPARE_TEXT(model.patterns[1].name, "getOrg2");
        const std::string copy = duplicatePattern(model, flatten(model), "getTicketsByUser");
        QVERIFY(planned(model, copy).plan == planned(model, "getTicketsByUser").plan);
    }

    void changingTheKindKeepsWhatStillApplies() {
        Pattern pattern = desk().patterns[1];
        setKind(pattern, PatternKind::Update);
        QVERIFY(pattern == (Pattern{.name = "ticketsByStatus",
                                    .given = {{"orgId", "status"}},
                                    .update = "Ticket",
                                    .perMonth = 3e6}));
        pattern.sets = {"status"};
        pattern.transaction = "t";
        setKind(pattern, PatternKind::Delete);
        setWrittenEntity(pattern, "User");
        QVERIFY(pattern.update.empty() && pattern.sets.empty() && pattern.remove == "User" &&
                pattern.transaction == "t");
        setKind(pattern, PatternKind::Read);
        QVERIFY(!pattern.isWrite() && pattern.returns == std::vector<std::string>{"User"} &&
                pattern.transaction.empty());
        Pattern blank;
        VERIFY_CONTAINS(errorOf([&] { setKind(blank, PatternKind::Put); }), "needs an entity");
    }

    void aPlanWrittenOutIsTheDerivedOne() {
        for (const char* name : {"getUsersByOrg", "getTicketsByUser", "getOrg", "ticketsByStatus"}) {
            Model model = desk();
            writeByHand(model, name);
            QVERIFY(planned(model, name).plan->handWritten);
            COMPARE_TEXT(join(planned(model, name).lines, "\n"), join(planned(desk(), name).lines, "\n"));
            edit(model, name, leavePlanToPlanner);
            QVERIFY(model == desk());
        }
    }

    void withNoPlanWritingStartsFromOneThatRuns() {
        Model model = desk();
        model.patterns.push_back({.name = "byName", .returns = {"User"}, .given = {{"userName"}}});
        QVERIFY(!planned(model, "byName").plan);
        writeByHand(model, "byName");
        QVERIFY(planned(model, "byName").canRun());
    }
};

KEYLOOM_TEST(PatternEditsTest)
#include "pattern_edits_test.moc"
