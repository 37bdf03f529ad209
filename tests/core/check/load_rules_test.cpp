#include "tests/core/check/checked.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

struct Case {
    std::string rules;
    std::string firstFix;
    /// The fields of an entity E, and the patterns.
    std::string entity;
    std::string patterns;
};

const std::string million = R"("count": 1000000, "itemBytes": 500, )";
const std::string byTenant = R"("keys": {"PK": "T#{t}", "SK": "{id}"}, )";
const std::string byId = R"("keys": {"PK": "E#{id}", "SK": "E"})";

std::string putsAt(int peak) {
    return fmt::format(R"({{"name": "add", "put": "E", "peakPerSecond": {}}})", peak);
}

std::string getsAt(int peak) {
    return fmt::format(R"({{"name": "get", "returns": ["E"], "given": ["id"], "peakPerSecond": {}}})", peak);
}

const std::vector<Case> trafficCases{
    {"", "", million + byId, putsAt(900'000)},
    {"", "", million + R"("keys": {"PK": "All", "SK": "{id}"})", putsAt(1000)},
    {"hot-partition", "Shard E's PK 4 ways", million + R"("keys": {"PK": "All", "SK": "{id}"})",
     putsAt(1001)},
    {"hot-partition", "Shard E's PK 4 ways", R"("itemBytes": 3000, "keys": {"PK": "All", "SK": "{id}"})",
     putsAt(400)},
    {"hot-partition", "Shard E's PK 4 ways", R"("keys": {"PK": "All", "SK": "{id}"})",
     R"({"name": "add", "put": "E", "perMonth": 5e9})"},
    {"hot-partition", "Shard E's PK 16 ways", million + R"("keys": {"PK": "All#{id|shard:2}", "SK": "{id}"})",
     putsAt(5000)},
    {"", "", million + byTenant + R"("attributes": {"t": {"distinct": 100}})", putsAt(5000)},
    {"hot-partition", "Shard E's PK 4 ways",
     million + byTenant + R"("attributes": {"t": {"distinct": 100, "hottestShare": 0.3}})", putsAt(5000)},
    {"hot-partition", "Shard E's PK 8 ways",
     million + byTenant + R"("attributes": {"t": {"values": ["a", "b"]}})", putsAt(5000)},
    // All of a day's new items fall in one partition.
    {"hot-partition", "Shard E's PK 4 ways",
     million +
         R"("id": "{id}", "attributes": {"at": "timestamp"}, "keys": {"PK": "D#{at|day}", "SK": "{id}"})",
     putsAt(2000)},
    // One busy item can't be sharded.
    {"hot-partition", "", million + byId + R"(, "attributes": {"id": {"hottestShare": 0.5}})",
     getsAt(12'100)},
    {"", "", million + byId + R"(, "attributes": {"id": {"hottestShare": 0.5}})", getsAt(11'900)},
    // Every call asks for the same one of the 4 values.
    {"hot-partition", "", million + byTenant + R"("attributes": {"t": {"values": ["a", "b", "c", "d"]}})",
     R"({"name": "top", "returns": ["E"], "given": [], "where": "t = 'a'", "limit": 1, "peakPerSecond": 7000})"},
    {"", "", million + byTenant + R"("attributes": {"t": {"values": ["a", "b", "c", "d"]}})",
     R"({"name": "top", "returns": ["E"], "given": ["t"], "limit": 1, "peakPerSecond": 7000})"}};

/// 600 B an item with its overhead, and as much again in the local index.
std::string events(std::string_view index, std::string_view tenant, std::string_view patterns = "") {
    return fmt::format(
        R"("tables": [{{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [{{"name": "ByTime", "sortKey": "at", {}}}]}}],
        "entities": [{{"name": "E", "count": 100000000, "itemBytes": 500, {} "attributes": {{"t": {}, "at": "timestamp", "body": "string"}}}}],
        "patterns": [{}])",
        index, byTenant, tenant, patterns);
}

std::string fixTitles(const Report& report) {
    std::vector<std::string> titles;
    for (const Fix& fix : fixesFor(report, report.findings.at(0), 3))
        titles.push_back(fix.title);
    return join(titles, ", ");
}

} // namespace

class LoadRulesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void findsAndShardsHotPartitions() {
        for (const Case& each : trafficCases) {
            const std::string fields = fmt::format(R"("entities": [{{"name": "E", {}}}], "patterns": [{}])",
                                                   each.entity, each.patterns);
            const Report report = checked(fields);
            const std::string found =
                rulesOf(report) + ": " + (rulesOf(report).empty() ? "" : fixTitles(report));
            const std::string complaint = found + " for " + fields;
            QVERIFY2(found == each.rules + ": " + each.firstFix, complaint.c_str());
        }
    }

    void addsUpWhatSharesAPartition() {
        const Report report = checked(
            R"("entities": [{"name": "Post", "id": "{postId}", "count": 1000, "attributes": {"postId": {"hottestShare": 0.5}}},
            {"name": "Like", "id": "{userId}"}], "links": [{"name": "likes", "parent": "Post", "child": "Like", "fanOut": 100, "counter": "n"}],
            "patterns": [{"name": "like", "put": "Like", "peakPerSecond": 600}])");
        COMPARE_TEXT(report.findings.at(0).message,
                     "Post#{postId} in App takes 1,200 write units a second on one partition, which serves "
                     "1,000: 600 calls a second × 2 units "
                     "× 50% for like, and 600 more, with some inputs assumed.");
    }

    void countsLocalIndexEntriesTowardsTenGigabytes() {
        const std::string local = R"("local": true)";
        const Report report = checked(events(local, R"({"distinct": 10})"));
        COMPARE_TEXT(report.findings.at(0).message,
                     "T#{t} in App grows to 11.2 GB, past the 10 GB that a table with a local index allows: "
                     "10,000,000 items × 1,200 B each, "
                     "with overhead and entries in ByTime.");
        COMPARE_TEXT(fixTitles(report), "Make ByTime global, Shard E's PK 4 ways");
        COMPARE_TEXT(rulesOf(checked(events(local, R"({"distinct": 12})"))), "");
        COMPARE_TEXT(
            rulesOf(checked(events(local + R"(, "projection": "KEYS_ONLY")", R"({"distinct": 10})"))), "");
        COMPARE_TEXT(rulesOf(checked(events(R"("partitionKey": "PK")", R"({"distinct": 1})"))), "");
        COMPARE_TEXT(rulesOf(checked(events(local, R"({"distinct": 1000, "hottestShare": 0.2})"))),
                     "collection-too-large");
    }

    void keepsEveryReadWorkingWhenItMakesAnIndexGlobal() {
        const std::string read = R"({"name": "recent", "returns": ["E"], "given": ["t"], "orderBy": "at", )";
        COMPARE_TEXT(fixTitles(checked(
                         events(R"("local": true)", R"({"distinct": 10})", read + R"("consistent": true})"))),
                     "Shard E's PK 4 ways");
        COMPARE_TEXT(fixTitles(checked(events(R"("local": true, "projection": "KEYS_ONLY")",
                                              R"({"distinct": 5})", read + R"("select": ["body"]})"))),
                     "Make ByTime global, projecting all, Shard E's PK 4 ways");
    }
};

KEYLOOM_TEST(LoadRulesTest)
#include "load_rules_test.moc"
