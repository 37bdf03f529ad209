#include "core/dynamo/json.h"
#include "core/model/model_json.h"
#include "core/plan/example_parameters.h"
#include "core/planner/ad_hoc_query.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string tables = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
    {"name": "GSI", "partitionKey": "G1", "sortKey": "G2"},
    {"name": "Thin", "partitionKey": "T1", "sortKey": "T2", "projection": ["n"]},
    {"name": "Multi", "partitionKey": ["zone", "kind"], "sortKey": ["lane", {"name": "rank", "type": "N"}]}]}], )";

/// The plan for a read of E, which shares its partition with an entity on each side.
std::string planFor(const std::string& keys, const std::string& pattern, const std::string& more = "") {
    const Model model = modelOf(
        tables + R"("entities": [
        {"name": "First", "keys": {"PK": "P#{p}", "SK": "A"}}, {"name": "Last", "keys": {"PK": "P#{p}", "SK": "Z"}},
        {"name": "E", "keys": {"PK": "P#{p}", )" +
        keys + "}" + more + R"(, "attributes": {"id": "string", "day": "date", "n": "integer",
         "at": "timestamp", "state": "string", "zone": "string", "kind": "string", "lane": "string", "rank": "integer"}}],
        "patterns": [{"name": "read", )" +
        (pattern.find("returns") == std::string::npos ? R"("returns": ["E"], )" : "") + pattern + "}]");
    return join(planPatterns(model, flatten(model))[0].lines, " / ");
}

/// The part of the plan after its partition key.
std::string sortTestFor(const std::string& sortKey, const std::string& pattern) {
    const std::string plan = planFor(R"("SK": ")" + sortKey + '"', R"("given": ["p"], )" + pattern);
    const std::string start = "Query App / PK = 'P#{p}' / ";
    return plan.starts_with(start) ? plan.substr(start.size()) : plan;
}

Model supportDesk() {
    return parseModel(readTextFile(sourcePath("resources/examples/support-desk.keyloom.json"))).model;
}

} // namespace

class PlannerTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void plansTheSupportDesk() {
        const Model model = supportDesk();
        const std::vector<PlannedPattern> planned = planPatterns(model, flatten(model));
        const auto linesOf = [&](const char* name) { return join(findNamed(planned, name)->lines, " / "); };
        COMPARE_TEXT(linesOf("getOrg"), "GetItem SupportDesk / PK = 'Org#{orgId}' / SK = 'Org#{orgId}'");
        COMPARE_TEXT(
            linesOf("getUsersByOrg"),
            "Query SupportDesk / PK = 'Org#{orgId}' / begins_with(SK, 'User#') / filter Type = 'User'");
        COMPARE_TEXT(
            linesOf("getTicketsByUser"),
            "Query SupportDesk / PK = 'Org#{orgId}' / begins_with(SK, 'User#{emailAddress}#Ticket#')");
        COMPARE_TEXT(linesOf("ticketsByStatus"),
                     "Query GSI1 / GSI1PK = 'Status#{orgId}#{status}' / descending, limit 25");
        COMPARE_TEXT(findNamed(planned, "ticketsByStatus")->summary, "Query · GSI1");
    }

    void boundsEveryKindOfRange() {
        const auto ranged = [](const std::string& key, const std::string& range,
                               const std::string& by = "day") {
            return sortTestFor(key, R"("orderBy": ")" + by + R"(", "range": )" + range);
        };
        COMPARE_TEXT(ranged("E#{day}", "true"), "SK BETWEEN 'E#{from}' AND 'E#{to}'");
        COMPARE_TEXT(ranged("E#{day}#{id}", "true"), "SK BETWEEN 'E#{from}' AND 'E#{to}$'");
        COMPARE_TEXT(ranged("E#{day}#{id}", R"("from")"), "SK BETWEEN 'E#{from}' AND 'E$'");
        COMPARE_TEXT(ranged("E#{day}#{id}", R"("after")"), "SK BETWEEN 'E#{after}$' AND 'E$'");
        COMPARE_TEXT(ranged("E#{day}#{id}", R"("to")"), "SK BETWEEN 'E#' AND 'E#{to}$'");
        COMPARE_TEXT(ranged("E#{day}#{id}", R"("before")"), "SK BETWEEN 'E#' AND 'E#{before}'");
        COMPARE_TEXT(ranged("E#{day}", R"("before")"),
                     "SK BETWEEN 'E#' AND 'E#{before}' / filter day < {before}");
        COMPARE_TEXT(ranged("E#{day}", R"("after")"),
                     std::string("SK BETWEEN 'E#{after}") + '\0' + "' AND 'E$'");
        COMPARE_TEXT(ranged("Z#{day}", R"("after")"), "SK > 'Z#{after}'");
        COMPARE_TEXT(ranged("E#{id}", R"("prefix")", "id"), "begins_with(SK, 'E#{prefix}')");
        COMPARE_TEXT(ranged("E#{day}#{id}", R"("prefix")"), "begins_with(SK, 'E#{prefix}')");
        COMPARE_TEXT(ranged("E#{at}#{id}", "true", "at"), "SK BETWEEN 'E#{from}' AND 'E#{to}$'");
        COMPARE_TEXT(ranged("E#{n|invert:4}#{id}", "true", "n"),
                     "SK BETWEEN 'E#{to|invert:4}' AND 'E#{from|invert:4}$' / descending");
    }

    void putsWhereIntoTheKeyAndFiltersOnlyTheRest() {
        COMPARE_TEXT(sortTestFor("E#{state}#{id}", R"("where": "state = 'open'")"),
                     "begins_with(SK, 'E#open#')");
        COMPARE_TEXT(sortTestFor("E#{state}#{id}", R"("where": "'open' = state AND n > 2")"),
                     "begins_with(SK, 'E#open#') / filter n > 2");
        COMPARE_TEXT(sortTestFor("E#{n|pad:3}#{id}", R"("where": "n >= 7")"), "SK BETWEEN 'E#007' AND 'E$'");
        COMPARE_TEXT(planFor(R"("SK": "E#{id}")", R"("given": ["p", "id", "state"])"),
                     "Query App / PK = 'P#{p}' / SK = 'E#{id}' / filter state = {state}");
    }

    void neverPairsBoundsThatMayCross() {
        COMPARE_TEXT(sortTestFor("E#{n|pad:3}#{id}", R"("where": "n >= 7 AND n < {most}")"),
                     "SK BETWEEN 'E#' AND 'E#{most|pad:3}' / filter n >= 7");
        COMPARE_TEXT(
            sortTestFor("E#{day}#{id}", R"("orderBy": "day", "range": "before", "where": "day >= {since}")"),
            "SK BETWEEN 'E#' AND 'E#{before}' / filter day >= {since}");
    }

    void readsCollectionsAndParents() {
        COMPARE_TEXT(sortTestFor("E#{id}", R"("returns": ["First", "E"])"), "SK BETWEEN 'A' AND 'E$'");
        COMPARE_TEXT(sortTestFor("E#{id}", R"("returns": ["First", "E", "Last"])"),
                     "Query App / PK = 'P#{p}'");
        const std::string newest = R"("orderBy": "at", "descending": true, "limit": 10, "with": )";
        COMPARE_TEXT(sortTestFor("E#{at}", newest + R"("Last")"),
                     "SK BETWEEN 'E#' AND 'Z' / descending, limit 11");
        VERIFY_CONTAINS(sortTestFor("E#{at}", newest + R"("First")"), "not always with First first");
    }

    void choosesAmongIndexes() {
        const std::string keys =
            R"("SK": "E#{id}", "G1": "S#{p}#{state}", "G2": "{id}", "T1": "D#{day}", "T2": "{id}")";
        COMPARE_TEXT(planFor(keys, R"("given": ["p", "state"])"), "Query GSI / G1 = 'S#{p}#{state}'");
        VERIFY_CONTAINS(planFor(keys, R"("given": ["p", "state"], "consistent": true)"),
                        "filter state = {state} / consistent");
        COMPARE_TEXT(planFor(keys, R"("given": ["day"], "select": ["n"])"), "Query Thin / T1 = 'D#{day}'");
        VERIFY_CONTAINS(planFor(keys, R"("given": ["day"], "select": ["at"])"), "Thin does not project at");
        COMPARE_TEXT(
            planFor(keys, R"("given": ["zone", "kind", "lane"], "orderBy": "rank", "range": "after")"),
            "Query Multi / zone = '{zone}' / kind = '{kind}' / lane = '{lane}' / rank > {after}");
    }

    void usesASparseIndexOnlyForWhatItHolds() {
        const std::string keys = R"("SK": "E#{id}", "G1": "Open", "G2": "{day}")";
        const std::string sparse = R"(, "when": {"GSI": "state = 'open'"})";
        COMPARE_TEXT(planFor(keys, R"("where": "state = 'open'", "orderBy": "day")", sparse),
                     "Query GSI / G1 = 'Open'");
        VERIFY_CONTAINS(planFor(keys, R"("orderBy": "day")", sparse), "may miss some E records");
    }

    void computesShardsOrFansOut() {
        const std::string keys = R"("SK": "E#{id}", "G1": "S#{id|shard:4}", "G2": "{day}#{id}")";
        COMPARE_TEXT(planFor(keys, R"("orderBy": "day")"),
                     "Query GSI / G1 = 'S#{shard}' / for each {shard} from 0 to 3, merged");
        COMPARE_TEXT(planFor(keys, R"("given": ["id", "day"])"),
                     "Query GSI / G1 = 'S#{id|shard:4}' / G2 = '{day}#{id}'");
    }

    void givesNoPlanWhereNoneIsRight() {
        VERIFY_CONTAINS(planFor(R"("SK": "E#{id}")", R"("given": ["id"])"),
                        "can be built from id: the table needs p");
        COMPARE_TEXT(planFor(R"("SK": "E#{id}")", R"("given": ["id"], "scan": true)"),
                     "Scan App / filter Type = 'E' AND id = {id}");
        VERIFY_CONTAINS(sortTestFor("E#{n}", R"("orderBy": "n")"), "not always in order of n");
        VERIFY_CONTAINS(sortTestFor("E#{id}", R"("where": "at > {since}")"), "no filter on what is stored");
        VERIFY_CONTAINS(sortTestFor("E#{id}", R"("then": "read")"), "then: The chain comes back");
    }

    void plansEveryPublishedRead() {
        for (const char* name : {"complaint-management", "online-shop", "social-network"}) {
            Model model =
                parseModel(
                    readTextFile(sourcePath(fmt::format("tests/data/published/{}.keyloom.json", name))))
                    .model;
            for (Pattern& pattern : model.patterns)
                pattern.index = pattern.keyCondition = pattern.filter = "";
            for (const PlannedPattern& planned : planPatterns(model, flatten(model)))
                QVERIFY2(planned.canRun(), (planned.name + ": " + planned.fault()).c_str());
        }
    }

    void followsThen() {
        Model model = supportDesk();
        findNamed(model.patterns, "ticketsByStatus")->then = "getOrg";
        const ItemStore store(model);
        const std::vector<PlannedPattern> chain = planChain(model, store.chart(), "ticketsByStatus");
        const Trial trial =
            tryPattern(QueryEngine(store), chain[0], exampleParameters(store, *chain[0].meaning, {}), chain);
        COMPARE_TEXT(trial.keyCondition, "GSI1PK = 'Status#acme#open'");
        QCOMPARE(trial.followUps.size(), 1U);
        QCOMPARE(trial.followUps[0].result.returned.size(), 2U);
        QCOMPARE(trial.followUps[0].result.readUnits, 1.0);
    }

    void takesAnEmptyPrefixAsEverything() {
        Model model = supportDesk();
        findNamed(model.patterns, "ticketsByStatus")->range = Range::Prefix;
        const ItemStore store(model);
        const Trial trial =
            tryPattern(QueryEngine(store), planChain(model, store.chart(), "ticketsByStatus")[0],
                       parseJson(R"({"orgId": "acme", "status": "open", "prefix": ""})"));
        QCOMPARE(trial.result.returned.size(), 2U);
    }

    void runsAndSavesAnAdHocQuery() {
        const Model model = supportDesk();
        const ItemStore store(model);
        const PlannedPattern query = planAdHocQuery(
            store.chart(), 0, 0, "role = 'admin' AND PK = 'Org#acme' AND begins_with(SK, 'User#')");
        const Trial trial = tryPattern(QueryEngine(store), query, {});
        QCOMPARE(trial.result.returned.size(), 1U);
        QCOMPARE(trial.result.dropped.size(), 4U);
        const Pattern saved = patternFromAdHocQuery(model, store, query, trial);
        COMPARE_TEXT(saved.keyCondition, "PK = 'Org#{orgId}' AND begins_with(SK, 'User#')");
        COMPARE_TEXT(join(saved.returns, ",") + ' ' + join(*saved.given, ",") + ' ' + saved.where + ' ' +
                         toJson(saved.example),
                     R"(User orgId role = 'admin' {"orgId":"acme"})");
        COMPARE_TEXT(planAdHocQuery(store.chart(), 0, 1, "priority > 1").summary, "Scan · GSI1 · filter");
        VERIFY_CONTAINS(planAdHocQuery(store.chart(), 0, 0, "PK = 'a' AND SK <> 'b'").fault(),
                        "can use only");
        VERIFY_CONTAINS(errorOf([&] { planAdHocQuery(store.chart(), 0, 0, "PK = {x}"); }), "in place of {x}");
    }
};

KEYLOOM_TEST(PlannerTest)
#include "planner_test.moc"
