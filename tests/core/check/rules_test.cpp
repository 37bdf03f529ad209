#include "core/check/example.h"
#include "core/check/rules_page.h"
#include "core/dynamo/json.h"
#include "core/edit/attribute_edits.h"
#include "core/edit/entity_edits.h"
#include "core/edit/table_edits.h"
#include "core/formats/model_file.h"
#include "core/support/files.h"
#include "tests/core/check/checked.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string indexed = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
    "indexes": [{"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": "GSI1SK"}]}], )";

struct Variation {
    std::string rules;
    std::string firstFix;
    /// The fields of an entity E, and of a pattern p.
    std::string entity;
    std::string pattern;
};

const std::string byNumber = R"("attributes": {"n": {"type": "integer", "min": 0, "max": 999}}, )";
const std::string byDay = R"("attributes": {"day": "date"}, "keys": {"PK": "T#{t}", "SK": "{day}#{id}"})";
const std::string sparse =
    R"("id": "{id}", "attributes": {"state": "string", "at": "timestamp", "n": "integer"},
    "keys": {"GSI1PK": "Open", "GSI1SK": "{at}"}, "when": {"GSI1": "state = 'open'"})";
const std::string due = R"("id": "{id}", "attributes": {"due": {"type": "date", "optional": true}},
    "keys": {"GSI1PK": "U#{u}", "GSI1SK": "{due}"})";
const std::string ofT = R"("returns": ["E"], "given": ["t"], )";

const std::vector<Variation> variations{
    {"wrong-result", "Extend the upper bound", byDay,
     ofT + R"("orderBy": "day", "range": "to", "keyCondition": "PK = 'T#{t}' AND SK <= {to}")"},
    {"wrong-result", "Raise the lower bound", byDay,
     ofT + R"("orderBy": "day", "range": "after", "keyCondition": "PK = 'T#{t}' AND SK > '{after}'")"},
    {"wrong-result", "Write n as the key does", byNumber + R"("keys": {"PK": "T#{t}", "SK": "N#{n|pad:3}"})",
     R"("returns": ["E"], "given": ["t", "n"], "keyCondition": "PK = 'T#{t}' AND SK = 'N#{n}'")"},
    {"wrong-result", "Make due required", due,
     R"("returns": ["E"], "given": ["u"], "index": "GSI1", "keyCondition": "GSI1PK = 'U#{u}'")"},
    {"wrong-result", "Lower E's PK",
     R"("attributes": {"t": {"ignoreCase": true}}, "keys": {"PK": "T#{t}", "SK": "E"})",
     ofT + R"("keyCondition": "PK = 'T#{t}'")"},
    {"needs-scan", "Make due required", due, R"("returns": ["E"], "given": ["u"])"},
    {"wrong-order", "Design an index key",
     R"("attributes": {"at": "timestamp"}, "keys": {"PK": "T#{t}", "SK": "{id}"})",
     ofT + R"("orderBy": "at", "descending": true, "limit": 1, "keyCondition": "PK = 'T#{t}'")"},
    {"needs-scan", "Pad n to 3 digits", byNumber + R"("keys": {"PK": "T#{t}", "SK": "N#{n}"})",
     ofT + R"("orderBy": "n")"},
    {"needs-scan", "Design an index key", R"("id": "{id}", "attributes": {"t": "string"})",
     ofT + R"("limit": 5)"},
    {"needs-scan", "Derive the plan", byDay, ofT + R"x("filter": "PK = 'T#{t}'")x"},
    {"", "", R"("id": "{id}", "attributes": {"t": "string"})", ofT + R"("scan": true)"},
    {"invalid-query", "Derive the plan", byDay, ofT + R"("keyCondition": "PK > 'T#{t}'")"},
    {"invalid-query", "Drop consistency", R"("id": "{id}", "keys": {"GSI1PK": "T#{t}", "GSI1SK": "E"})",
     ofT + R"("consistent": true)"},
    {"stale-key", "Give it at", sparse, R"("update": "E", "given": ["id"], "sets": ["state"])"},
    {"stale-key", "Give it state", sparse, R"("update": "E", "given": ["id"], "sets": ["at"])"},
    {"", "", sparse, R"("update": "E", "given": ["id"], "sets": ["state", "at"], "adds": ["n"])"},
    {"stale-key", "Give it n", byNumber + R"("id": "{id}", "keys": {"GSI1PK": "All", "GSI1SK": "{n|pad:3}"})",
     R"("update": "E", "given": ["id"], "adds": ["n"])"},
    {"stale-key", "Give it last",
     R"("id": "{id}", "attributes": {"full": {"template": "{first} {last}"}}, "keys": {"GSI1PK": "N#{full}", "GSI1SK": "E"})",
     R"("update": "E", "given": ["id"], "sets": ["first"])"},
    {"unaddressable-write mutable-key", "Give it day", byDay,
     R"("update": "E", "given": ["t", "id"], "sets": ["day"])"},
    {"", "", byDay, R"("delete": "E", "given": ["PK", "SK"])"},
    {"invalid-model", "", byDay, R"("update": "E", "given": ["t", "id", "day"], "sets": ["dya"])"},
    {"invalid-model", "", byDay, R"("put": "F")"},
    {"key-collision", "Separate the values", R"("keys": {"PK": "T#{t}", "SK": "{a}{b}"})", R"("put": "E")"},
    {"key-collision weak-identity", "Add at to SK",
     R"("attributes": {"at": "timestamp"}, "keys": {"PK": "T#{t}", "SK": "{at|day}"})", R"("put": "E")"},
    {"weak-identity", "Add eId to SK",
     R"("attributes": {"at": "timestamp"}, "keys": {"PK": "T#{t}", "SK": "E#{at}"})", R"("put": "E")"},
    {"", "",
     R"("id": "{t}#{at}", "attributes": {"at": "timestamp"}, "keys": {"PK": "T#{t}", "SK": "E#{at}"})",
     R"("put": "E")"},
    {"optional-key optional-key", "Make a required",
     R"("attributes": {"a": {"optional": true}, "b": {"template": "x{a}"}}, "id": "{b}")", R"("put": "E")"},
    {"", "", R"x("id": "{id}", "attributes": {"a": {"optional": true}},
       "keys": {"SK": [{"when": "attribute_exists(a)", "template": "A#{a}"}, {"template": "None"}]})x",
     R"("put": "E")"},
    {"item-too-large", "", R"("id": "{id}", "itemBytes": 500000)", R"("put": "E")"}};

} // namespace

class RulesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void eachRuleCatchesItsBadExampleAndPassesItsGoodOne() {
        for (const Rule* rule : allRules()) {
            const Report bad = checked(rule->bad);
            const Finding* finding = findingOf(bad, rule->name);
            QVERIFY2(finding && !finding->fix.empty(), rule->name.data());
            QVERIFY2(!rule->remedies || !fixesFor(bad, *finding).empty(), rule->name.data());
            const Report good = checked(rule->good);
            QVERIFY2(!findingOf(good, rule->name) && good.count(Severity::Error) == 0, rule->name.data());
        }
    }

    void thePageIsInStepWithTheRules() {
        COMPARE_TEXT(readTextFile(sourcePath("docs/rules.md")), rulesPage());
    }

    void findsEachDesignFaultAndPassesItsMend() {
        const Value cases = parseJson(readTextFile(sourcePath("tests/data/design-faults.json")));
        for (const Field& each : cases.fields()) {
            const std::string name(each.name);
            const std::string rule = each.value["rule"].text();
            const Report mended = checkModel(modelFromJson(each.value["mended"]).model);
            QVERIFY2(mended.count(Severity::Error) == 0 && !findingOf(mended, rule), name.c_str());
            QCOMPARE(std::ranges::count(mended.proofs, Verdict::Proved, &ReadProof::verdict),
                     std::ssize(mended.plans));

            const Report faulty = checkModel(modelFromJson(each.value["faulty"]).model);
            COMPARE_TEXT(rulesOf(faulty), rule);
            const Finding& finding = faulty.findings[0];
            QVERIFY2(!fixesFor(faulty, finding).empty(), name.c_str());
            QCOMPARE(finding.witness.has_value(),
                     rule.starts_with("wrong") || rule == "key-collision" || rule == "over-read");
            if (finding.witness)
                QCOMPARE(exampleOf(faulty, finding).store->itemCount(), finding.witness->records.size());
        }
    }

    void findsAndMendsVariations() {
        for (const Variation& variation : variations) {
            const std::string fields =
                fmt::format(R"("entities": [{{"name": "E", {}}}], "patterns": [{{"name": "p", {}}}])",
                            variation.entity, variation.pattern);
            const Report report = checked(indexed + fields);
            const std::vector<Fix> fixes =
                variation.rules.empty() ? std::vector<Fix>() : fixesFor(report, report.findings.at(0));
            const std::string found = rulesOf(report) + ": " + (fixes.empty() ? "" : fixes[0].title);
            const std::string complaint = found + " for " + fields;
            QVERIFY2(found == variation.rules + ": " + variation.firstFix, complaint.c_str());
        }
    }

    void speaksInTheUsersNames() {
        COMPARE_TEXT(checked(ruleNamed("wrong-result")->bad).findings[0].message,
                     "ordersOfUser for user 1 also returns the orders of user 10.");
        COMPARE_TEXT(checked(indexed + R"("entities": [{"name": "Task", )" + due +
                             R"(}], "patterns": [{"name": "agenda",
                         "returns": ["Task"], "given": ["u"], "index": "GSI1", "keyCondition": "GSI1PK = 'U#{u}'"}])")
                         .findings[0]
                         .message,
                     "agenda misses a Task with no due, as it is not in GSI1.");
    }

    void separatesEntitiesThatHaveNoPrefixes() {
        const Report report = checked(
            R"("keyStyle": {"prefixes": false}, "entities": [{"name": "A", "id": "{a}"}, {"name": "B", "id": "{b}"}])");
        COMPARE_TEXT(fixesFor(report, report.findings.at(0)).at(0).title, "Prefix both");
    }

    void offersNoFixWhileTwoPatternsShareAName() {
        const Report report = checked(R"x("entities": [{"name": "E", "keys": {"PK": "T", "SK": "{a}#{b}"}}],
            "patterns": [{"name": "p", "returns": ["F"]},
                         {"name": "p", "returns": ["E"], "given": ["a"], "keyCondition": "PK = 'T' AND begins_with(SK, '{a}')"}])x");
        const Finding& finding = *findingOf(report, "wrong-result");
        QVERIFY(fixesFor(report, finding).empty());
        QCOMPARE(exampleOf(report, finding).store->itemCount(), 1U);
    }

    void raisesNoFalseAlarm() {
        for (const char* name : {"complaint-management", "online-shop", "social-network"}) {
            const Report report = checkModel(
                loadModel(sourcePath(fmt::format("tests/data/published/{}.keyloom.json", name))).model);
            for (const Finding& finding : report.findings)
                COMPARE_TEXT(finding.rule, "identity-not-enforced");
        }
        COMPARE_TEXT(
            checkModel(loadModel(sourcePath("resources/examples/support-desk.keyloom.json")).model).summary(),
            "1 warning");
        COMPARE_TEXT(
            checkModel(loadModel(sourcePath("resources/examples/hand-written-keys.keyloom.json")).model)
                .summary(),
            "No findings");
    }

    void anOversizedSampleIsAnErrorHoweverManyAreRefusedBeforeIt() {
        const Report report = checked(fmt::format(
            R"("entities": [{{"name": "E", "id": "{{id}}"}}], "samples": {{"E": [{{}}, {{}}, {{}}, {{}}, {{}}, {{}}, {{}},
               {{"id": "{}"}}, {{"id": "a", "body": "{}"}}]}})",
            std::string(1100, 'x'), std::string(410'000, 'x')));
        QVERIFY(rulesOf(report).starts_with("key-too-long item-too-large refused-sample"));
        COMPARE_TEXT(report.summary(), "2 errors, 5 warnings");
        QCOMPARE(report.findings[0].sample->origin.row, 7U);
    }

    void anAcceptanceFollowsRenames() {
        const Report report =
            checked(indexed + R"("entities": [{"name": "E", "attributes": {"s": {"mutable": true}},
            "keys": {"PK": "T#{t}", "SK": "{s}"}}, {"name": "F", "id": "{f}"}], "links": [{"name": "l", "parent": "E", "child": "F"}],
            "patterns": [{"name": "l", "limit": 1}])");
        Model model = *report.model;
        COMPARE_TEXT(errorOf([&] { acceptFinding(model, report.findings[0], " "); }),
                     "Say why this finding can stay.");
        for (const Finding& finding : report.findings)
            acceptFinding(model, finding, "Rare");
        renameEntity(model, 0, "Event");
        renameAttribute(model, "Event", "s", "state");
        renameLink(model, 0, "children");
        renameIndex(model, 0, 0, "Other");
        renameTable(model, 0, "Main");
        setKeyNames(model, {.sort = true}, {"sort"});
        const Report renamed = checkModel(parseModel(modelToText(model)).model);
        QVERIFY(report.findings.size() >= 3);
        COMPARE_TEXT(renamed.summary(), fmt::format("{} accepted", report.findings.size()));
        withdrawAcceptance(model, *findingOf(renamed, "mutable-key"));
        QCOMPARE(checkModel(model).count(Severity::Warning), 1U);
    }

    void saysWhatAWriteTouches() {
        const Report report = checked(indexed + R"("entities": [{"name": "Org", "id": "{org}"},
            {"name": "User", "id": "{user}", "count": 10, "attributes": {"email": {"unique": true}, "name": "string"},
             "keys": {"GSI1PK": "Name#{name}", "GSI1SK": "{user}"}},
            {"name": "Author", "copyOf": "User", "copies": ["name"], "id": "{user}#{post}", "count": 2000}],
            "links": [{"name": "users", "parent": "Org", "child": "User", "counter": "userCount"}],
            "patterns": [{"name": "join", "put": "User"}, {"name": "leave", "delete": "User", "given": ["org", "user"]},
                         {"name": "rename", "update": "User", "given": ["org", "user"], "sets": ["name"]}])");
        const auto linesOf = [&](std::size_t write) {
            return join({report.writes[write].lines.begin() + 3, report.writes[write].lines.end()}, "|");
        };
        COMPARE_TEXT(report.writes[0].summary, "Put · GSI1 · transaction");
        COMPARE_TEXT(linesOf(0),
                     "needs org, user, email, name|adds an entry to GSI1|in one transaction:|"
                     "  put the marker UniqueUserEmail, which keeps email unique|  add 1 to Org's userCount");
        COMPARE_TEXT(
            linesOf(1),
            "needs org, user|removes its entry from GSI1|in one transaction:|  delete the marker "
            "UniqueUserEmail, which keeps email unique, after reading email|  take 1 from Org's userCount");
        COMPARE_TEXT(
            linesOf(2),
            "needs org, user, name|rewrites GSI1PK = Name#{name}|moves its entry in GSI1|in one transaction:|"
            "  update name in every copy Author (about 200 items), which is more than one transaction holds");
    }
};

KEYLOOM_TEST(RulesTest)
#include "rules_test.moc"
