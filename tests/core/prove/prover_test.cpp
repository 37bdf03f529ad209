#include "core/plan/meaning.h"
#include "core/plan/written_plan.h"
#include "core/prove/prover.h"
#include "core/support/text.h"
#include "tests/core/prove/proof_text.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string tables = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
    {"name": "GSI", "partitionKey": "G1", "sortKey": "G2"},
    {"name": "Ranked", "local": true, "sortKey": {"name": "N", "type": "N"}},
    {"name": "Bare", "local": true, "sortKey": "L", "projection": "KEYS_ONLY"},
    {"name": "Sharing", "partitionKey": "G1", "sortKey": "undeclared"},
    {"name": "Inverted", "partitionKey": "SK", "sortKey": "PK"},
    {"name": "Multi", "partitionKey": "zone", "sortKey": ["rank", "since"]}]}])";

/// An entity in the partition "P". `more` starts with a comma.
std::string entity(const std::string& name, const std::string& sortKey, const std::string& attributes = "",
                   const std::string& moreKeys = "", const std::string& more = "") {
    return fmt::format(R"({{"name": "{}", "keys": {{"PK": "P", "SK": "{}"{}}}, "attributes": {{{}}}{}}})",
                       name, sortKey, moreKeys, attributes, more);
}

std::string inPartition(const std::string& sortTest = "") {
    return R"("keyCondition": "PK = 'P')" + (sortTest.empty() ? "" : " AND " + sortTest) + '"';
}

Model modelWith(const std::string& entities, const std::string& pattern, const std::string& delimiter) {
    return modelOf(fmt::format(R"({}, "keyStyle": {{"delimiter": "{}"}}, "entities": [{}],
        "patterns": [{{"name": "read", "returns": ["A"], {}}}])",
                               tables, delimiter, entities, pattern));
}

struct Asked {
    Asked(const std::string& entities, const std::string& pattern, const std::string& delimiter = "#")
        : model(modelWith(entities, pattern, delimiter)), chart(flatten(model)), prover(chart),
          meaning(meaningOf(model, chart, model.patterns[0])),
          plan(writtenPlan(chart, meaning, model.patterns[0])) {}

    Model model;
    Chart chart;
    Prover prover;
    Meaning meaning;
    Plan plan;
};

std::string exact(const std::string& entities, const std::string& pattern,
                  const std::string& delimiter = "#") {
    const Asked asked(entities, pattern, delimiter);
    return verdictOf(asked.prover.isExact(asked.meaning, asked.plan));
}

std::string sorted(const std::string& sortKey, const std::string& type, const std::string& delimiter = "#") {
    return exact(entity("A", sortKey, R"("x": )" + type), R"("orderBy": "x", )" + inPartition(), delimiter);
}

std::string keys(const std::string& entities, const std::string& delimiter = "#") {
    const Chart chart = flatten(modelWith(entities, inPartition(), delimiter));
    const std::vector<Prover::KeyClash> clashes = Prover(chart).keyClashes();
    return clashes.empty() ? "proved" : verdictOf(clashes[0].proof);
}

std::string sharded(const std::string& partitionKey, const std::string& asked, std::uint32_t count) {
    Asked read(entity("A", "{id}", R"("at": "timestamp", "bucket": {"type": "integer", "min": 0, "max": 19})",
                      R"(, "G1": ")" + partitionKey + R"(", "G2": "{at}")"),
               R"("orderBy": "at", "index": "GSI", "keyCondition": "G1 = ')" + asked + "'\"");
    read.meaning.parameters.clear();
    read.plan.shards = {{"n", count}};
    return verdictOf(read.prover.isExact(read.meaning, read.plan));
}

const std::string freeText = R"({"type": "string", "freeText": true})";
const std::string status = R"("status": {"type": "string", "values": ["open", "opened", "closed"]})";

} // namespace

class ProverTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void textSortsOnlyIfNothingInItSortsBelowWhatFollows() {
        COMPARE_TEXT(sorted("A#{x}", R"("string")"), "proved");
        COMPARE_TEXT(sorted("{x}#{id}", R"("string")"), "out of order");
        COMPARE_TEXT(sorted("{x}#{id}", R"({"type": "string", "values": ["a", "ab", "b"]})"), "proved");
        COMPARE_TEXT(sorted("{x}#{id}", R"({"type": "string", "values": ["a", "a b"]})"), "out of order");
        COMPARE_TEXT(sorted("{x}|{id}", R"({"type": "string", "values": ["a", "ab"]})", "|"), "out of order");
        COMPARE_TEXT(sorted("{x}|{id}", R"("date")", "|"), "proved");
        COMPARE_TEXT(sorted("{x|lower}", R"("string")"), "out of order");
        COMPARE_TEXT(sorted("{x|lower}", R"({"type": "string", "ignoreCase": true})"), "proved");
        COMPARE_TEXT(sorted("{x}", R"({"type": "string", "ignoreCase": true})"), "out of order");
        COMPARE_TEXT(sorted("{id}#{x}", R"("date")"), "out of order");
    }

    void numbersSortWhenTheyHaveOneWidth() {
        COMPARE_TEXT(sorted("{x}#{id}", R"({"type": "integer", "min": 1000, "max": 9999})"), "proved");
        COMPARE_TEXT(sorted("{x}#{id}", R"({"type": "integer", "min": 1000, "max": 10000})"), "out of order");
        COMPARE_TEXT(sorted("{x}", R"({"type": "integer", "min": -9, "max": 9})"), "out of order");
        COMPARE_TEXT(sorted("{x}", R"({"type": "integer", "values": [1, 5, 50]})"), "proved");
        COMPARE_TEXT(sorted("{x|invert:4}#{id}", R"("integer")"), "proved");
        COMPARE_TEXT(sorted("{x|pad:4}", R"("string")"), "out of order");
        COMPARE_TEXT(exact(entity("A", "{id}", R"("x": "number")", R"(, "N": "{x}")"),
                           R"("orderBy": "x", "range": true, "index": "Ranked", )" +
                               inPartition("N BETWEEN {from} AND {to}")),
                     "proved");
    }

    void timesAndIdsSortInTheirKeyForms() {
        for (const std::string type : {R"("timestamp")", R"("uuid")", R"("ulid")", R"("ksuid")",
                                       R"("boolean")", R"({"type": "timestamp", "format": "seconds"})"})
            COMPARE_TEXT(sorted("{x}#{id}", type), "proved");
        const std::string epoch = R"({"type": "timestamp", "format": "epochSeconds")";
        COMPARE_TEXT(sorted("{x}", epoch + "}"), "out of order");
        COMPARE_TEXT(sorted("{x|pad:12}", epoch + "}"), "proved");
        COMPARE_TEXT(
            sorted("{x}", epoch + R"(, "min": "2020-01-01T00:00:00Z", "max": "2100-01-01T00:00:00Z"})"),
            "proved");
        COMPARE_TEXT(sorted("{x|day}#{id}", R"("timestamp")"), "out of order");
        COMPARE_TEXT(sorted("{x|month}#{x}#{id}", R"("timestamp")"), "proved");
        COMPARE_TEXT(sorted("{x|lower}", R"("ksuid")"), "out of order");
    }

    void boundsMustTakeInSuffixesAndStopAtTheEntity() {
        const auto range = [](const std::string& kind, const std::string& test, const std::string& d = "#") {
            return exact(entity("A", "M" + d + "{x}" + d + "{id}", R"("x": "date")") + "," +
                             entity("B", "B" + d + "{id}") + "," + entity("Z", "Z" + d + "{id}"),
                         R"("orderBy": "x", "range": )" + kind + ", " + inPartition(test), d);
        };
        COMPARE_TEXT(range("true", "SK BETWEEN 'M#{from}' AND 'M#{to}$'"), "proved");
        COMPARE_TEXT(range("true", "SK BETWEEN 'M#{from}' AND 'M#{to}#~'"), "missing");
        COMPARE_TEXT(range("true", "SK BETWEEN 'M|{from}' AND 'M|{to}$'", "|"), "missing");
        COMPARE_TEXT(range("true", "SK BETWEEN 'M|{from}' AND 'M|{to}~'", "|"), "proved");
        COMPARE_TEXT(range("true", "SK BETWEEN 'M#{to}' AND 'M#{from}$'"), "missing");
        COMPARE_TEXT(range(R"("from")", "SK >= 'M#{from}'"), "extra");
        COMPARE_TEXT(range(R"("from")", "SK BETWEEN 'M#{from}' AND 'M$'"), "proved");
        COMPARE_TEXT(range(R"("after")", "SK BETWEEN 'M#{after}' AND 'M$'"), "extra");
        COMPARE_TEXT(range(R"("after")", "SK BETWEEN 'M#{after}$' AND 'M$'"), "proved");
        COMPARE_TEXT(range(R"("before")", "SK BETWEEN 'M#' AND 'M#{before}'"), "proved");
        COMPARE_TEXT(range(R"("prefix")", "begins_with(SK, 'M#{prefix}')"), "proved");
    }

    void aRangeStaysUnderTheIdThatBothBoundsStartWith() {
        const auto range = [](const std::string& kind, const std::string& bounds,
                              const std::string& others = "") {
            return exact(entity("A", "U#{user}#{x}#{id}", R"("x": "date")") + others,
                         R"("given": ["user"], "orderBy": "x", "range": )" + kind + ", " +
                             inPartition("SK BETWEEN " + bounds));
        };
        COMPARE_TEXT(range("true", "'U#{user}#{from}' AND 'U#{user}#{to}$'"), "proved");
        COMPARE_TEXT(range(R"("from")", "'U#{user}#{from}' AND 'U#{user}$'"), "proved");
        COMPARE_TEXT(range(R"("from")", "'U#{user}#{from}' AND 'U#{user}~'"), "extra");
        // The upper bound is itself the key of the user "north$".
        COMPARE_TEXT(range(R"("from")", "'U#{user}#{from}' AND 'U#{user}$'", "," + entity("B", "U#{user}")),
                     "extra");
    }

    void aBareHoleCanTakeAnotherEntitysKey() {
        const std::string profile = "," + entity("B", "PROFILE");
        COMPARE_TEXT(keys(entity("A", "{id}") + profile), "shared key");
        COMPARE_TEXT(
            keys(entity("A", "{id|lower}", R"("id": {"type": "string", "ignoreCase": true})") + profile),
            "proved");
        COMPARE_TEXT(keys(entity("A", "{id}", R"("id": "ulid")") + profile), "proved");
        COMPARE_TEXT(keys(entity("A", "{id}") + "," + entity("B", "B#{id}")), "shared key");
        // Another key keeps the delimiter out of it.
        COMPARE_TEXT(
            keys(entity("A", "{id}", "", R"(, "G1": "A#{id}", "G2": "A")") + "," + entity("B", "B#{id}")),
            "proved");
    }

    void keysMustSplitInOneWay() {
        COMPARE_TEXT(keys(entity("A", "{x}#{y}", R"("x": )" + freeText)), "proved");
        COMPARE_TEXT(keys(entity("A", "{x}{y}")), "shared key");
        COMPARE_TEXT(keys(entity("A", "{x}{y}", R"("x": "integer", "y": "integer")")), "shared key");
        COMPARE_TEXT(keys(entity("A", "{x}{y}", R"("x": "date")")), "proved");
        COMPARE_TEXT(keys(entity("A", "{x}-{y}")), "shared key");
        COMPARE_TEXT(keys(entity("A", "{x}-{y}", R"("y": "uuid", "x": )" + freeText), "-"), "proved");
        COMPARE_TEXT(keys(entity("A", "{x}→{y}"), "→"), "proved");
        COMPARE_TEXT(keys(entity("A", "{x}::{y}"), "::"), "proved");
        COMPARE_TEXT(keys(entity("A", "{x|lower}")), "shared key");
        COMPARE_TEXT(keys(entity("A", "{x|day}", R"("x": "timestamp")")), "shared key");
        COMPARE_TEXT(keys(entity("A", "{x}", R"("x": "any")")), "shared key");
    }

    void namespacesAndMarkersShareKeysOnPurpose() {
        const std::string shared = R"(, "namespace": "names")";
        COMPARE_TEXT(keys(entity("A", "N#{x}", "", "", shared) + "," + entity("B", "N#{x}", "", "", shared)),
                     "proved");
        COMPARE_TEXT(keys(entity("A", "N#{x}", "", "", shared) + "," + entity("B", "N#{x}")), "shared key");
        const std::string owner = entity("A", "A#{id}", R"("email": {"type": "string", "unique": true})");
        COMPARE_TEXT(keys(owner), "proved");
        COMPARE_TEXT(keys(owner + R"(, {"name": "B", "keys": {"PK": "{x}", "SK": "{x}"}})"), "shared key");
    }

    void sparseIndexesHoldWhatTheirConditionsSay() {
        const auto scan = [](const std::string& when, const std::string& where) {
            return exact(entity("A", "{id}", status + R"(, "n": "integer")", R"(, "G1": "A", "G2": "{id}")",
                                R"(, "when": {"GSI": ")" + when + "\"}"),
                         R"("index": "GSI", "scan": true, "where": ")" + where + '"');
        };
        COMPARE_TEXT(scan("status = 'open'", "status = 'open'"), "proved");
        COMPARE_TEXT(scan("status <> 'closed'", "status IN ('open', 'opened')"), "proved");
        COMPARE_TEXT(scan("status <> 'closed'", "status = 'open'"), "extra");
        COMPARE_TEXT(scan("n > 4", "n >= 5"), "proved");
        COMPARE_TEXT(scan("n > 500", "n >= 500"), "missing");
    }

    void optionalAttributesLeaveRecordsOutOfAnIndex() {
        const auto read = [](const std::string& due, const std::string& more) {
            return Asked(
                entity("A", "{id}", R"("owner": {"type": "string", "optional": true}, "due": )" + due,
                       R"(, "G1": "O#{owner}", "G2": "{due}")"),
                R"("given": ["owner"], "orderBy": "due", "index": "GSI", "keyCondition": "G1 = 'O#{owner}'")" +
                    more);
        };
        const Asked lacking = read(R"({"type": "date", "optional": true})", "");
        const Proof proof = lacking.prover.returnsAll(lacking.meaning, lacking.plan);
        COMPARE_TEXT(textOf(proof), R"(missing: A{"id":"1","owner":"north"} for {"owner":"north"})");
        COMPARE_TEXT(join(proof.witness->attributes, ","), "due");
        const Asked paired = read(R"({"type": "date", "presentWith": "owner"})", "");
        COMPARE_TEXT(textOf(paired.prover.isExact(paired.meaning, paired.plan)), "proved");
        const Asked narrowed =
            read(R"({"type": "date", "optional": true})", R"x(, "where": "attribute_exists(due)")x");
        COMPARE_TEXT(textOf(narrowed.prover.isExact(narrowed.meaning, narrowed.plan)), "proved");
    }

    void constantsAreFollowedThroughFilters() {
        const std::string byStatus = entity("A", "{status|upper}#{id}", status);
        COMPARE_TEXT(
            exact(byStatus, R"("where": "status = 'open'", )" + inPartition("begins_with(SK, 'OPEN#')")),
            "proved");
        COMPARE_TEXT(
            exact(byStatus, R"("where": "status = 'open'", )" + inPartition("begins_with(SK, 'OPEN')")),
            "extra");
        const std::string byScore = entity("A", "{n|pad:6}#{id}", R"("n": "integer")");
        COMPARE_TEXT(exact(byScore, R"("where": "n >= 100", )" + inPartition("SK >= '000100'")), "proved");
        COMPARE_TEXT(exact(byScore, R"("where": "n <= 100", )" + inPartition("SK <= '000100'")), "missing");
        COMPARE_TEXT(
            exact(R"({"name": "A", "attributes": {"done": "boolean"}, "id": "{id}", "keys": {"PK": "P",
                               "SK": [{"when": "done = true", "template": "DONE#{id}"}, {"template": "TODO#{id}"}]}})",
                  R"("where": "done = false", )" + inPartition("begins_with(SK, 'TODO#')")),
            "proved");
    }

    void filtersSeeItemsAndNotRecords() {
        const auto filtered = [](const std::string& type) {
            return exact(entity("A", "{id}", R"("x": )" + type),
                         R"("given": ["x"], "filter": "x = {x}", )" + inPartition());
        };
        COMPARE_TEXT(filtered(R"("string")"), "proved");
        COMPARE_TEXT(filtered(R"("number")"), "proved");
        for (const std::string type :
             {R"("uuid")", R"("timestamp")", R"({"type": "string", "ignoreCase": true})",
              R"({"type": "string", "stored": false})"})
            COMPARE_TEXT(filtered(type), "missing");
        const std::string tagged = entity("A", "{id}", R"("tags": "stringSet", "address": "map")");
        for (const std::string test : {"contains(tags, 'red')", "address.city = 'Oslo'"}) {
            COMPARE_TEXT(
                exact(tagged, fmt::format(R"("where": "{0}", "filter": "{0}", {1})", test, inPartition())),
                "proved");
            COMPARE_TEXT(exact(tagged, fmt::format(R"("where": "{}", {})", test, inPartition())), "extra");
            COMPARE_TEXT(exact(tagged, fmt::format(R"("where": "{0}", "filter": "NOT {0}", {1})", test,
                                                   inPartition())),
                         "missing");
        }
    }

    void aFilterOnALocalIndexSeesWhatIsProjectedOrFetched() {
        const auto scan = [](const std::string& select) {
            return exact(entity("A", "{id}", R"("x": "string")", R"(, "L": "{id}")"),
                         R"("where": "x = 'a'", "filter": "x = 'a'", "index": "Bare", "scan": true)" +
                             select);
        };
        COMPARE_TEXT(scan(""), "missing");
        COMPARE_TEXT(scan(R"(, "select": ["x"])"), "proved");
    }

    void aKeyThatAnotherIndexMayNeedIsNotSparse() {
        const std::string when = R"(, "when": {"GSI": "n > 0"})";
        COMPARE_TEXT(exact(entity("A", "{id}", R"("n": "integer")", R"(, "G1": "A", "G2": "{id}")", when),
                           R"x("where": "n > 0", "filter": "attribute_exists(G1)", )x" + inPartition()),
                     "extra");
        COMPARE_TEXT(exact(entity("A", "{id}", R"("n": "integer")", R"(, "G1": "A", "G2": "{id}")", when),
                           R"x("where": "n > 0", "filter": "attribute_exists(G2)", )x" + inPartition()),
                     "proved");
    }

    void aTypeFilterMendsTheAnswerButNotTheReading() {
        const Asked asked(entity("A", "U#{user}") + "," + entity("B", "U#{user}#T#{id}") + "," +
                              entity("C", "V#{id}"),
                          R"("filter": "Type = 'A'", )" + inPartition("begins_with(SK, 'U#')"));
        COMPARE_TEXT(textOf(asked.prover.isExact(asked.meaning, asked.plan)), "proved");
        COMPARE_TEXT(textOf(asked.prover.readsOnly(asked.meaning, asked.plan)),
                     R"(also read: B{"user":"north","id":"1"})");
        QCOMPARE(asked.prover.alsoRead(asked.meaning, asked.plan), std::vector<std::size_t>{1});
        QVERIFY(asked.prover.readsOnlyOf(1, asked.meaning, asked.plan).refuted());
        QVERIFY(asked.prover.readsOnlyOf(2, asked.meaning, asked.plan).proved());
        const Proof quick = asked.prover.readsOnly(asked.meaning, asked.plan, Effort::ProofOnly);
        COMPARE_TEXT(
            textOf(quick),
            "unknown: The prover can't rule out that the key condition reads an unwanted record of B.");
    }

    void theParentComesFirstInTheDirectionOfTheRead() {
        const auto withParent = [](const std::string& parentKey, const std::string& descending) {
            return exact(entity("A", "M#{at}#{id}", R"("at": "timestamp")") + "," + entity("B", parentKey),
                         R"("with": "B", "orderBy": "at", "descending": )" + descending + ", " +
                             inPartition());
        };
        COMPARE_TEXT(withParent("Z", "true"), "proved");
        COMPARE_TEXT(withParent("Z", "false"), "out of order");
        COMPARE_TEXT(withParent("B", "false"), "proved");
        COMPARE_TEXT(withParent("B", "true"), "out of order");
    }

    void aFanOutMustCoverEveryShard() {
        COMPARE_TEXT(sharded("S#{id|shard:16}", "S#{n}", 16), "proved");
        COMPARE_TEXT(sharded("S#{id|shard:16|pad:2}", "S#{n|pad:2}", 16), "proved");
        COMPARE_TEXT(sharded("S#{bucket}", "S#{n}", 20), "proved");
        COMPARE_TEXT(sharded("S#{id|shard:16}", "S#{n}", 8), "missing");
        COMPARE_TEXT(sharded("S#{bucket}", "S#{n}", 19), "missing");
        COMPARE_TEXT(sharded("S#{id|shard:16|pad:2}", "S#{n}", 16), "missing");
    }

    void computedAttributesAreSeenThrough() {
        const std::string day = R"("at": "timestamp", "day": {"type": "date", "template": "{at|day}"})";
        const std::string ofDay = R"("given": ["day"], "orderBy": "at", )";
        COMPARE_TEXT(exact(entity("A", "{day}#{at}", day), ofDay + inPartition("begins_with(SK, '{day}#')")),
                     "proved");
        COMPARE_TEXT(exact(entity("A", "{at}#{id}", day), ofDay + inPartition("begins_with(SK, '{day}')")),
                     "proved");
        COMPARE_TEXT(exact(entity("A", "{at}#{id}", day), ofDay + inPartition("SK >= '{day}'")), "extra");
        const std::string joined =
            status + R"(, "at": "timestamp", "both": {"type": "string", "template": "{status}#{at}"})";
        COMPARE_TEXT(exact(entity("A", "{both}", joined), R"("given": ["status"], "orderBy": "at", )" +
                                                              inPartition("begins_with(SK, '{status}#')")),
                     "proved");
        COMPARE_TEXT(keys(entity("A", "{name}", R"("name": {"type": "string", "template": "{first} {last}"})",
                                 "", R"(, "id": "{first}#{last}")")),
                     "shared key");
    }

    void multiAttributeAndInvertedKeys() {
        const std::string ranked =
            entity("A", "A#{id}", R"("zone": "string", "rank": "string", "since": "timestamp")");
        const std::string inZone = R"("index": "Multi", "keyCondition": "zone = {zone})";
        COMPARE_TEXT(exact(ranked, R"("given": ["zone"], "orderBy": "rank", )" + inZone + '"'), "proved");
        COMPARE_TEXT(exact(ranked, R"("given": ["zone"], "orderBy": "since", )" + inZone + '"'),
                     "out of order");
        COMPARE_TEXT(exact(ranked, R"("given": ["zone", "rank"], "orderBy": "since", )" + inZone +
                                       R"( AND rank = {rank}")"),
                     "proved");
        COMPARE_TEXT(
            exact(ranked, R"("given": ["id"], "index": "Inverted", "keyCondition": "SK = 'A#{id}'")"),
            "proved");
        COMPARE_TEXT(exact(ranked, R"("orderBy": "rank", "index": "Multi", "scan": true)"), "out of order");
    }

    void unknownSaysWhy() {
        const Asked asked(entity("A", "{id}", R"("tags": "list")"),
                          R"x("where": "size(tags) > 1", "filter": "size(tags) >= 2", )x" + inPartition());
        const Proof proof = asked.prover.isExact(asked.meaning, asked.plan);
        COMPARE_TEXT(verdictOf(proof), "unknown");
        VERIFY_CONTAINS(proof.reason, "does not follow the condition size(tags) > 1");
        const Asked invalid(entity("A", "{id}"), R"("keyCondition": "SK = 'x'")");
        VERIFY_CONTAINS(textOf(invalid.prover.isExact(invalid.meaning, invalid.plan)),
                        "unknown: The key condition must test PK");
    }
};

KEYLOOM_TEST(ProverTest)
#include "prover_test.moc"
