#include "core/check/fixes.h"
#include "core/design/designer.h"
#include "core/formats/model_file.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// One entity E with the id `{id}`. A second may follow in `more`.
Model briefOf(std::string_view attributes, std::string_view patterns, std::string_view more = {}) {
    return modelOf(fmt::format(
        R"("entities": [{{"name": "E", "id": "{{id}}", "count": 1000000, "attributes": {{{}}}}}{}],
                                  "patterns": [{}])",
        attributes, more, patterns));
}

/// A line for each entity and index, then each error and each read that is not served.
std::string outcomeOf(const Model& brief, const DesignOptions& options = {}) {
    const Design design = designKeys(brief, options);
    const Report report = checkModel(design.model);
    Names lines;
    for (const FieldChange& change : indexChangesBetween({}, *report.chart))
        lines.push_back(change.place + ": " + change.after);
    for (const Finding& finding : report.findings)
        if (finding.severity != Severity::Note && finding.rule != "needs-scan")
            lines.push_back(finding.rule);
    for (const UnservedRead& read : design.unserved)
        lines.push_back(read.text());
    return join(lines, "\n");
}

const std::string byId = R"({"name": "get", "returns": ["E"], "given": ["id"]}, )";
const std::string ofUser = R"({"name": "list", "returns": ["E"], "given": ["userId"], )";
const std::string user = R"(, {"name": "User", "id": "{userId}", "count": 100000})";

} // namespace

class DesignerTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void putsAnAttributeInTheTableKeyOnlyIfEveryWriteKnowsIt() {
        const std::string attributes = R"("userId": "string", "at": "timestamp")";
        const std::string list = ofUser + R"("orderBy": "at"})";
        COMPARE_TEXT(outcomeOf(briefOf(attributes, list)), "E: User#{userId} / E#{at}#{id}");
        const Model deleted =
            briefOf(attributes, list + R"(, {"name": "drop", "delete": "E", "given": ["id", "userId"]})");
        COMPARE_TEXT(outcomeOf(deleted), "E: E#{id} / E\nE · EsByUser: {userId} / {at}");
        VERIFY_CONTAINS(designKeys(deleted).model.entities[0].description, "as drop is not given at.");
    }

    void sortsTheParentFirstInEitherDirection() {
        const std::string attributes = R"("userId": "string", "at": "timestamp")";
        const std::string read = ofUser + R"("with": "User", "orderBy": "at")";
        COMPARE_TEXT(outcomeOf(briefOf(attributes, read + R"(, "descending": true})", user)),
                     "E: User#{userId} / E#{at}#{id}\nUser: User#{userId} / User");
        COMPARE_TEXT(outcomeOf(briefOf(attributes, read + "}", user)),
                     "E: User#{userId} / E#{at}#{id}\nUser: User#{userId} / #User");
    }

    void padsOnlyNumbersThatCannotBeNegativeOrFractional() {
        const auto sortedBy = [](const std::string& type) {
            return outcomeOf(briefOf(R"("userId": "string", "n": )" + type, ofUser + R"("orderBy": "n"})"));
        };
        COMPARE_TEXT(sortedBy(R"({"type": "integer", "min": 0, "max": 500})"),
                     "E: User#{userId} / E#{n|pad:3}#{id}");
        COMPARE_TEXT(sortedBy(R"({"type": "timestamp", "format": "epochSeconds"})"),
                     "E: User#{userId} / E#{n|pad:10}#{id}");
        for (const char* type :
             {R"("integer")", R"({"type": "integer", "min": -5})", R"({"type": "number", "min": 0})"})
            COMPARE_TEXT(sortedBy(type), "E: E#{id} / E\nE · EsByUser: {userId} / {n}");
    }

    void keepsARecordThatLacksTheOrder() {
        VERIFY_CONTAINS(outcomeOf(briefOf(R"("userId": "string", "due": {"type": "date", "optional": true})",
                                          ofUser + R"("orderBy": "due"})")),
                        "User#{userId} / E#{due} when attribute_exists(due) AND due <> null; E");
    }

    void makesAConstantConditionASparseIndex() {
        COMPARE_TEXT(
            outcomeOf(briefOf(R"("state": {"mutable": true})",
                              byId + R"({"name": "open", "returns": ["E"], "where": "state <> 'done'"})")),
            "E: E#{id} / E\nE · GSI1: Open / E#{id} while state <> 'done'");
    }

    void filtersOnlyASmallPartitionToSaveAnIndex() {
        const std::string attributes = R"("userId": "string", "state": {"mutable": true}, "at": "timestamp")";
        const std::string reads =
            ofUser + R"("orderBy": "at"}, {"name": "some", "returns": ["E"], "given": ["userId", "state"]})";
        QCOMPARE(designKeys(briefOf(attributes, reads, user)).globalIndexes, 0U);
        QCOMPARE(designKeys(briefOf(attributes, reads, user), {.filters = false}).globalIndexes, 1U);
        QCOMPARE(
            designKeys(briefOf(attributes, reads, R"(, {"name": "User", "id": "{userId}", "count": 50})"))
                .globalIndexes,
            1U);
        // With no User, the size of a partition is only a guess.
        QCOMPARE(designKeys(briefOf(attributes, reads)).globalIndexes, 1U);
    }

    void doesNotSettleForAFilterOverAWholeEntity() {
        Model model = briefOf(R"("userId": "string")", ofUser + R"("limit": 5})");
        model.entities[0].keys = {{"PK", {{.text = "All"}}}};
        QVERIFY(checkModel(model).plans[0].canRun());
        COMPARE_TEXT(outcomeOf(model), "E: All / E#{id}\nE · GSI1: User#{userId} / E#{id}");
    }

    void leavesNoKeyStale() {
        const Model brief =
            briefOf(R"("userId": "string", "state": {"values": ["a", "b"]}, "n": "number")",
                    R"({"name": "top", "returns": ["E"], "given": ["userId", "state"], "orderBy": "n"},
                                       {"name": "move", "update": "E", "given": ["id"], "sets": ["state"]})");
        COMPARE_TEXT(outcomeOf(brief, {.multiAttributeKeys = true}),
                     "E: E#{id} / E\nE · EsByUserState: {userId}, {state} / {n}");
        COMPARE_TEXT(outcomeOf(brief), "E: E#{id} / E\nE · EsByUser: {userId} / {n}");
        VERIFY_CONTAINS(designKeys(brief).model.entities[0].description, "top filters about");
    }

    void readsConsistentlyFromTheTableOrALocalIndex() {
        const Model brief = briefOf(R"("userId": "string", "at": "timestamp", "title": {"mutable": true})",
                                    ofUser + R"("orderBy": "at", "consistent": true},
            {"name": "titled", "returns": ["E"], "given": ["userId"], "orderBy": "title", "consistent": true})");
        COMPARE_TEXT(outcomeOf(brief), "E: User#{userId} / E#{at}#{id}\nE · LSI1: User#{userId} / E#{title}");
        VERIFY_CONTAINS(outcomeOf(brief, {.keepTableKeys = true}), "Nearest: Drop consistent");
    }

    void shardsAHotPartition() {
        const std::string reads =
            byId +
            R"({"name": "all", "returns": ["E"], "orderBy": "at", "limit": 5}, {"name": "add", "put": "E", )";
        COMPARE_TEXT(outcomeOf(briefOf(R"("at": "timestamp")", reads + R"("peakPerSecond": 3000})")),
                     "E: E#{id} / E\nE · GSI1: Es#{id|shard:6} / E#{at}");
        COMPARE_TEXT(outcomeOf(briefOf(R"("at": "timestamp")", reads + R"("peakPerSecond": 30})")),
                     "E: E#{id} / E\nE · GSI1: Es / E#{at}");
    }

    void projectsWhatIsSelectedAndWhatFollows() {
        const Model brief = briefOf(R"("userId": "string", "title": "string", "body": "string")",
                                    byId + ofUser + R"("select": ["title"], "then": "get"})");
        QCOMPARE(designKeys(brief).model.tables[0].indexes.at(0).projection.attributes,
                 (Names{"title", "id"}));
    }

    void acceptsEverySampleThatWasAccepted() {
        Model brief = briefOf(
            R"("tag": {"ignoreCase": true}, "at": "timestamp")",
            R"({"name": "tagged", "returns": ["E"], "given": ["tag"]}, {"name": "recent", "returns": ["E"], "orderBy": "at"})");
        brief.entities[0].samples = modelOf(R"("entities": [{"name": "E"}],
            "samples": {"E": [{"id": "1", "tag": "C#", "at": "2026-01-01T00:00:00.000001Z"}]})")
                                        .entities[0]
                                        .samples;
        const Design design = designKeys(brief);
        QCOMPARE(checkModel(design.model).sampleFaults.refused, 0U);
        QVERIFY(design.model.entities[0].attributes[0].freeText);
        QCOMPARE(design.unserved.size(), 1U);
        VERIFY_CONTAINS(design.unserved[0].cause, "finer than the milliseconds");
    }

    void buildsOnLinksPinsAndIndexes() {
        const Model brief = modelOf(R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
                "indexes": [{"name": "Spare", "partitionKey": "p1", "sortKey": "s1"}]}],
            "entities": [{"name": "User", "id": "{userId}", "description": "Mine.", "attributes": {"email": "string"},
                          "keys": {"PK": "U#{userId}", "SK": "PROFILE"}},
                         {"name": "Order", "id": "{orderId}", "attributes": {"at": "timestamp"}},
                         {"name": "Address", "id": "{addressId}", "attributes": {"userId": "string"}}],
            "links": [{"name": "orders", "parent": "User", "child": "Order"}],
            "patterns": [{"name": "orders", "orderBy": "at"}, {"name": "login", "returns": ["User"], "given": ["email"]},
                         {"name": "profile", "returns": ["User", "Address"], "given": ["userId"]}])");
        COMPARE_TEXT(outcomeOf(brief),
                     "User: U#{userId} / PROFILE\nUser · Spare: Email#{email} / User#{userId}\n"
                     "Order: U#{userId} / Order#{at}#{orderId}\nAddress: U#{userId} / ~Address#{addressId}");
        QVERIFY(designKeys(brief).model.entities[0].description.starts_with("Mine.\nOn Spare"));
    }

    void usesAnInvertedIndexAndLeavesAParentsKeyAlone() {
        const Model brief = modelOf(R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
                "indexes": [{"name": "Inverted", "partitionKey": "SK", "sortKey": "PK"}]}],
            "entities": [{"name": "Club", "id": "{clubId}"}, {"name": "Member", "id": "{clubId}#{userId}"}],
            "patterns": [{"name": "get", "returns": ["Club"], "given": ["clubId"]},
                         {"name": "club", "returns": ["Club", "Member"], "given": ["clubId"]},
                         {"name": "clubs", "returns": ["Member"], "given": ["userId"]}])");
        COMPARE_TEXT(
            outcomeOf(brief),
            "Club: Club#{clubId} / Club#{clubId}\nClub · Inverted: Club#{clubId} / Club#{clubId}\n"
            "Member: Club#{clubId} / Member#{userId}\nMember · Inverted: Member#{userId} / Club#{clubId}");
    }

    void stopsAtTwentyIndexes() {
        Names attributes;
        Names reads;
        for (int each = 0; each < 22; ++each) {
            attributes.push_back(fmt::format(R"("a{}": {{"mutable": true}})", each));
            reads.push_back(fmt::format(R"({{"name": "by{0}", "returns": ["E"], "given": ["a{0}"]}})", each));
        }
        const Design design = designKeys(briefOf(join(attributes, ","), join(reads, ",")));
        QCOMPARE(design.globalIndexes, 20U);
        QCOMPARE(design.unserved.size(), 2U);
        VERIFY_CONTAINS(design.unserved[0].cause, "all 20 of its global indexes");
    }

    void explainsWhatNoKeyCanServe() {
        const Design design =
            designKeys(loadModel(sourcePath("tests/data/briefs/property-search.keyloom.json")).model);
        QCOMPARE(design.unserved.size(), 4U);
        VERIFY_CONTAINS(design.unserved[0].text(),
                        "has two: price and area. Nearest: Keep the range on price.");
        VERIFY_CONTAINS(design.unserved[1].text(), "Nearest: Search by prefix");
        VERIFY_CONTAINS(design.unserved[2].text(), "an item for each member of features");
        VERIFY_CONTAINS(design.unserved[3].text(), "reprice is not given agentId");
        QCOMPARE(checkModel(design.model).count(Severity::Error), 4U);
    }

    void survivesAHalfFinishedModel() {
        const Design design =
            designKeys(modelOf(R"x("entities": [{"name": "A", "id": "{oops"}, {"name": "B"}, {"name": "B"},
                {"name": "", "table": "Gone"}, {"name": "E", "id": "{id}", "copyOf": "E", "attributes": {"t": "string"}}],
            "links": [{"name": "l", "parent": "A", "child": "Gone"}],
            "patterns": [{"name": "a", "returns": ["A"]}, {"name": "b", "returns": ["B"]}, {"name": "c"}, {"name": "w", "update": "Gone"},
                         {"name": "d", "returns": ["E"], "where": "(("}, {"name": "good", "returns": ["E"], "given": ["t"]}])x"));
        QCOMPARE(design.reads - design.unserved.size(), 2U);
    }

    void canBeCancelled() {
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, designKeys(briefOf(R"("userId": "string")", ofUser + R"("limit": 1})"), {}, task));
    }

    void isTheQuickFixForOneRead() {
        const Report report = checkModel(
            briefOf(R"("userId": "string", "tag": "string")",
                    ofUser + R"("limit": 1}, {"name": "other", "returns": ["E"], "given": ["tag"]})"));
        const std::vector<Fix> fixes = fixesFor(report, report.findings.at(0), 3);
        QCOMPARE(fixes.size(), 3U);
        const auto changesOf = [&](const Fix& fix) {
            Model model = *report.model;
            fix.apply(model);
            const std::vector<FieldChange> changes = indexChangesBetween(*report.chart, flatten(model));
            return fmt::format("{}: {} {} of {}", fix.title, changes.at(0).place, changes[0].after,
                               changes.size());
        };
        COMPARE_TEXT(changesOf(fixes[0]), "Design an index key: E · GSI1 User#{userId} / E#{id} of 1");
        COMPARE_TEXT(changesOf(fixes[1]), "Redesign the table: E User#{userId} / E#{id} of 1");
    }
};

KEYLOOM_TEST(DesignerTest)
#include "designer_test.moc"
