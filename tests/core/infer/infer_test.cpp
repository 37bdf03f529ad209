#include "core/dynamo/json.h"
#include "core/formats/model_file.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/core/infer/inferred.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

constexpr std::string_view withIndex = R"("partitionKey": "PK", "sortKey": "SK",
    "indexes": [{"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": "GSI1SK"}])";

/// Throws unless the model, saved and opened again, gives the items that it came from.
Inference inferred(const Model& model) {
    Inference inference = inferEntities(model);
    if (itemsOf(parseModel(modelToText(inference.model)).model) != itemsOf(model))
        throw std::logic_error("The items have changed:\n" + modelToText(inference.model));
    return inference;
}

const Attribute& attributeOf(const Model& model, std::size_t entity, std::string_view name) {
    if (const Attribute* attribute = findNamed(model.entities.at(entity).attributes, name))
        return *attribute;
    throw std::logic_error("There is no " + std::string(name));
}

} // namespace

class InferTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void findsTheTemplates_data() {
        QTest::addColumn<QString>("items");
        QTest::addColumn<QString>("chart");
        QTest::newRow("short labels take their entities' names")
            << R"(
            {"PK": "a#1", "SK": "a#1", "Entity": "author"}, {"PK": "a#1", "SK": "b#1", "Entity": "book"},
            {"PK": "b#1", "SK": "r#1", "Entity": "review"})"
            << "author 1 a#{authorId} a#{authorId}\nbook 1 a#{authorId} b#{bookId}\nreview 1 b#{bookId} "
               "r#{reviewId}";
        QTest::newRow("a stored name spreads")
            << R"(
            {"PK": "SHOP#s1", "SK": "META", "shopCode": "s1"}, {"PK": "SHOP#s1", "SK": "TILL#4", "open": true})"
            << "Shop 1 SHOP#{shopCode} META\nTill 1 SHOP#{shopCode} TILL#{tillId}";
        QTest::newRow("no delimiter")
            << R"(
            {"PK": "team1", "SK": "team1", "city": "x"}, {"PK": "team1", "SK": "coach20", "age": 50})"
            << "Team 1 team{teamId} team{teamId}\nCoach 1 team{teamId} coach{coachId}";
        QTest::newRow("colons, and times that hold them")
            << R"(
            {"PK": "hive:7", "SK": "visit:2026-01-02T10:00:00Z:ab"}, {"PK": "hive:8", "SK": "visit:2026-01-03T11:30:00Z:cd"})"
            << "Visit 2 hive:{hiveId} visit:{visitTime}:{visitId}";
        QTest::newRow("underscores") << R"(
            {"PK": "FARM_a1", "SK": "PROFILE", "size": 1}, {"PK": "FARM_a1", "SK": "CROP_2026-03-01"})"
                                     << "Farm 1 FARM_{farmId} PROFILE\nCrop 1 FARM_{farmId} CROP_{cropDate}";
        QTest::newRow("case, padding and cuts")
            << R"(
            {"PK": "INBOX#ann@x.org#2026-01", "SK": "MAIL#0007#997", "email": "Ann@x.org", "no": 7, "rank": 2, "at": "2026-01-05"},
            {"PK": "INBOX#bo@x.org#2026-02", "SK": "MAIL#0012#990", "email": "bo@x.org", "no": 12, "rank": 9, "at": "2026-02-06"},
            {"PK": "INBOX#cy@x.org#2025-02", "SK": "MAIL#0113#899", "email": "cy@x.org", "no": 113, "rank": 100, "at": "2025-02-07"})"
            << "Mail 3 INBOX#{email|lower}#{at|month} MAIL#{no|pad:4}#{rank|invert:3}";
        QTest::newRow("values that hold the delimiter") << R"(
            {"PK": "POST#1", "SK": "TAG#C#", "tag": "C#"}, {"PK": "POST#1", "SK": "TAG#go", "tag": "go"},
            {"PK": "POST#2", "SK": "TAG#F#x", "tag": "F#x"})"
                                                        << "Tag 3 POST#{postId} TAG#{tag}";
        QTest::newRow("an equal number is chance") << R"({"PK": "CART#1", "SK": "LINE#1", "quantity": 1})"
                                                   << "Line 1 CART#{cartId} LINE#{lineId}";
        QTest::newRow("words that are data") << R"(
            {"PK": "USER#ann", "SK": "OPEN#2026-01-01", "n": 1}, {"PK": "USER#bo", "SK": "CLOSED#2026-01-02", "n": 2})"
                                             << "UserEntry 2 USER#{userId} {status}#{date}";
        QTest::newRow("words that are entities")
            << R"(
            {"PK": "u#1#likes", "SK": "u#2"}, {"PK": "u#1#blocks", "SK": "u#3"})"
            << "Like 1 u#{userId}#likes u#{likeId}\nBlock 1 u#{userId}#blocks u#{blockId}";
        QTest::newRow("Type as ordinary data")
            << R"(
            {"PK": "PARCEL#1", "SK": "META", "Type": "Express"}, {"PK": "PARCEL#2", "SK": "META", "Type": "Economy"},
            {"PK": "DEPOT#1", "SK": "META", "Type": "Hub"})"
            << "Parcel 2 PARCEL#{parcelId} META\nDepot 1 DEPOT#{depotId} META";
        QTest::newRow("a type under another name")
            << R"(
            {"PK": "p#1", "SK": "p#1", "what": "pilot", "age": 1}, {"PK": "p#1", "SK": "f#1", "what": "flight", "to": "x"})"
            << "pilot 1 p#{pilotId} p#{pilotId}\nflight 1 p#{pilotId} f#{flightId}";
        QTest::newRow("a type that some items lack") << R"(
            {"PK": "p#1", "SK": "p#1", "_type": "Pilot", "age": 1}, {"PK": "p#2", "SK": "p#2", "age": 2})"
                                                     << "Pilot 2 p#{pilotId} p#{pilotId}";
    }

    void findsTheTemplates() {
        QFETCH(const QString, items);
        QFETCH(const QString, chart);
        const Model model = inferred(tableWith(items.toStdString())).model;
        COMPARE_TEXT(chartOf(model), chart.toStdString());
        COMPARE_TEXT(errorsIn(model), "");
    }

    void readsKeysWithNamesOfTheirOwn() {
        const Model model = inferred(tableWith(R"({"Boat": "Ada", "Port#Day": "Oslo#2026-01-01", "n": 1},
            {"Boat": "Bea", "Port#Day": "Riga#2026-01-02", "n": 2})",
                                               R"("partitionKey": "Boat", "sortKey": "Port#Day")"))
                                .model;
        COMPARE_TEXT(chartOf(model), "Item 2 {Boat} {port}#{day}");
        QVERIFY(attributeOf(model, 0, "Boat").stored && !attributeOf(model, 0, "port").stored);
    }

    void typesTheAttributes() {
        Model literal = tableWith(R"(
            {"PK": "A#1", "SK": "A#2026-01-01T10:00:00Z", "at": "2026-01-01T10:00:00Z", "n": 1, "x": 1.5, "mixed": 1, "maybe": null},
            {"PK": "A#2", "SK": "A#2026-01-02T10:00:00Z", "at": "2026-01-02T10:00:00Z", "n": 2, "x": 2, "mixed": "a", "maybe": "2026-01-01"})");
        RecordSet& items = literal.tables[0].items;
        items = items.withRecord(0, items[0]
                                        .toValue()
                                        .add("tags", parseJson(R"({"SS": ["a"]})"))
                                        .add("raw", parseJson(R"({"B": "AAE="})")));
        const Model model = inferred(literal).model;
        using enum AttributeType;
        for (const auto& [name, type, optional] :
             std::vector<std::tuple<const char*, AttributeType, bool>>{{"at", Timestamp, false},
                                                                       {"n", Integer, false},
                                                                       {"x", Number, false},
                                                                       {"mixed", Any, false},
                                                                       {"maybe", Date, true},
                                                                       {"tags", StringSet, true},
                                                                       {"raw", Binary, true}})
            QVERIFY2(attributeOf(model, 0, name).type == type &&
                         attributeOf(model, 0, name).optional == optional,
                     name);
        QVERIFY(attributeOf(model, 0, "at").format == TimeFormat::Seconds);
    }

    void linksInPlaceOfPins() {
        const Model model = inferred(tableWith(R"({"PK": "Org#1", "SK": "Org#1", "Type": "Org"},
            {"PK": "Org#1", "SK": "User#5", "Type": "User"}, {"PK": "Tag#x1", "SK": "Tag#x1", "Type": "Tag"},
            {"PK": "Org#1", "SK": "User#5#Note#9", "GSI1PK": "Tag#x1", "GSI1SK": "Note#9", "Type": "Note"})",
                                               withIndex))
                                .model;
        COMPARE_TEXT(join(namesOf(model.links), " "), "getUsersByOrg getNotesByUser getNotesByTag");
        COMPARE_TEXT(join(namesOf(model.patterns), " "), "getOrg getOrgCollection getTag");
        for (const Entity& entity : model.entities)
            QVERIFY2(entity.keys.empty() && !entity.prefix && !entity.id.empty(), entity.name.c_str());
        COMPARE_TEXT(errorsIn(model), "");
    }

    void explainsASparseIndex() {
        const Inference inference = inferred(tableWith(R"(
            {"PK": "JOB#1", "SK": "META", "status": "open", "GSI1PK": "QUEUE", "GSI1SK": "JOB#1"},
            {"PK": "JOB#2", "SK": "META", "status": "done"}, {"PK": "JOB#3", "SK": "META", "status": "failed"})",
                                                       withIndex));
        COMPARE_TEXT(inference.model.entities.at(0).when.at(0).content, "status = 'open'");
        COMPARE_TEXT(inference.model.patterns.at(1).where, "status = 'open'");
        VERIFY_CONTAINS(notesOf(inference), "note: 2 items of Job lack GSI1PK and GSI1SK");
    }

    void pointsOutAnItemThatLacksItsIndexKeys() {
        const Inference inference =
            inferred(tableWith(R"({"PK": "BIN#1", "SK": "PART#7", "GSI1PK": "PART#7", "GSI1SK": "BIN#1"},
            {"PK": "BIN#2", "SK": "PART#7"}, {"PK": "BIN#2", "SK": "PART#8", "GSI1PK": "PART#8", "GSI1SK": "BIN#2"})",
                               withIndex));
        COMPARE_TEXT(inference.summary(), "Found 1 entity in 3 items; 1 stays literal.");
        VERIFY_CONTAINS(notesOf(inference),
                        "warning: 1 item of App stays literal: BIN#2 / PART#7. It lacks GSI1PK and GSI1SK");
    }

    void pointsOutAStaleIndexKey() {
        std::vector<std::string> items;
        items.reserve(100);
        for (int number = 0; number < 100; ++number)
            items.push_back(fmt::format(
                R"({{"PK": "JOB#{}", "SK": "META", "team": "t{}", "GSI1PK": "TEAM#t{}", "GSI1SK": "JOB"}})",
                number, number % 5, number == 40 ? 3 : number % 5));
        VERIFY_CONTAINS(notesOf(inferred(tableWith(join(items, ","), withIndex))),
                        R"(JOB#40 / META. It has the GSI1PK "TEAM#t3", which is not what TEAM#{team} gives)");
    }

    void givesAKeyCases() {
        std::vector<std::string> items;
        items.reserve(12);
        for (int number = 0; number < 12; ++number)
            items.push_back(fmt::format(
                R"({{"PK": "JOB#{}", "SK": "META", "done": {}, "GSI1PK": "{}", "GSI1SK": "JOB"}})", number,
                number < 4, number < 4 ? "ARCHIVE" : fmt::format("TEAM#t{}", number)));
        COMPARE_TEXT(chartOf(inferred(tableWith(join(items, ","), withIndex)).model),
                     "Job 12 JOB#{jobId} META ARCHIVE when done = true; TEAM#{teamId} JOB");
    }

    void tellsItemsWithBareIdsApartByTheirAttributes() {
        std::vector<std::string> items;
        items.reserve(4);
        for (int number = 0; number < 4; ++number)
            items.push_back(
                fmt::format(R"({{"id": "0000000{}-1111-4222-8333-123456789012", "v": 1, {}}})", number,
                            number % 2 == 0 ? R"("title": "t", "pages": 3)" : R"("name": "n", "born": 1)"));
        const Model model = inferred(tableWith(join(items, ","), R"("partitionKey": "id")")).model;
        QCOMPARE(model.entities.size(), 2U);
        COMPARE_TEXT(errorsIn(model), "");
    }

    void leavesNamesThatAreDataUndeclared() {
        std::vector<std::string> items;
        items.reserve(400);
        for (int number = 0; number < 400; ++number)
            items.push_back(
                fmt::format(R"({{"PK": "POLL#{0}", "SK": "META", "title": "t", "voter{0}": true}})", number));
        const Inference inference = inferred(tableWith(join(items, ",")));
        QCOMPARE(inference.literal, 0U);
        COMPARE_TEXT(join(namesOf(inference.model.entities.at(0).attributes), " "), "pollId title");
    }

    void showsARealFaultAsAFinding() {
        const Model model = inferred(tableWith(R"({"PK": "ID#1", "SK": "META", "Entity": "Cat", "lives": 9},
            {"PK": "ID#2", "SK": "META", "Entity": "Dog", "tricks": 2})"))
                                .model;
        VERIFY_CONTAINS(errorsIn(model), "Cat and Dog can get the same primary key");
    }

    void leavesWhatNoRecordCanHold() {
        Model model =
            tableWith(R"({"PK": "A#1", "SK": "A", "m": {"a": 1}}, {"SK": "A"}, {"PK": 5, "SK": "A"}, {})");
        model.tables[0].items = model.tables[0].items.appended(RecordSet::of(std::vector{
            parseJson(R"({"PK": {"S": "A#2"}, "SK": {"S": "A"}, "m": {"M": {"a": {"SS": ["x"]}}}})")}));
        const Inference inference = inferred(model);
        QVERIFY(inference.recovered == 1 && inference.literal == 4);
        VERIFY_CONTAINS(notesOf(inference), "The table key PK has no value.");
        VERIFY_CONTAINS(notesOf(inference), "a set or binary");
        const Model keyless = tableWith("{}");
        QVERIFY(inferred(keyless).model == keyless);
    }

    void givesItemsToTheModelsOwnEntities() {
        Model model = tableWith(R"({"PK": "User#1", "SK": "User#1", "Type": "User", "userId": "1", "age": 3},
            {"PK": "User#2", "SK": "User#2", "Type": "User", "userId": "3"}, {"PK": "Pet#1", "SK": "Pet#1", "Type": "Pet"},
            {"PK": "Odd#1", "SK": "Odd#1"})");
        model.entities =
            modelOf(
                R"("entities": [{"name": "User", "id": "{userId}"}], "samples": {"User": [{"userId": "0"}]})")
                .entities;
        const Inference inference = inferred(model);
        COMPARE_TEXT(chartOf(inference.model),
                     "User 2 User#{userId} User#{userId}\nPet 1 Pet#{petId} Pet#{petId}");
        VERIFY_CONTAINS(notesOf(inference), "It lacks Type");
        QVERIFY(inferred(inference.model).model == inference.model);
    }

    void keepsSamplesThatBringAnIndexKey() {
        Model model =
            tableWith(R"({"PK": "Pet#1", "SK": "Pet", "Type": "Pet", "GSI1PK": "Kind#cat", "GSI1SK": "Pet#1"},
            {"PK": "Pet#2", "SK": "Pet", "Type": "Pet", "GSI1PK": "Kind#dog", "GSI1SK": "Pet#2"})",
                      withIndex);
        model.entities = modelOf(R"("entities": [{"name": "User", "id": "{id}"}],
            "samples": {"User": [{"id": "a", "GSI1PK": "x", "GSI1SK": "y"}, {"id": "b"}]})")
                             .entities;
        QCOMPARE(inferred(model).recovered, 2U);
    }

    void missesNothingRareInALargeTable() {
        std::string items = R"({"PK": "USER#u0", "SK": "PROFILE", "name": "n"})";
        for (int number = 1; number < 12'000; ++number) {
            const std::string extra = number == 7001 ? R"(, "coupon": "c")" : "";
            items += fmt::format(R"(, {{"PK": "USER#u{}", "SK": "ORDER#{}{}", "total": {}{}}})", number % 50,
                                 number == 9001 ? "a#" : "", number, number == 5001 ? "0.5" : "3", extra);
            items += number == 6000 ? R"(, {"PK": "CONFIG", "SK": "FLAG#dark", "on": true})" : "";
        }
        const Inference inference = inferred(tableWith(items));
        COMPARE_TEXT(chartOf(inference.model), "User 1 USER#{userId} PROFILE\nOrder 11999 USER#{userId} "
                                               "ORDER#{orderId}\nFlag 1 CONFIG FLAG#{flagId}");
        QVERIFY(attributeOf(inference.model, 1, "coupon").optional &&
                attributeOf(inference.model, 1, "orderId").freeText);
    }

    void copesWithOddKeysAndNames() {
        const std::string deep = std::string(900, '#');
        const Inference inference =
            inferred(tableWith(R"({"PK": "{a}#1", "SK": "}|{", "a|b": "}|{", " ": 1, "it's \"x\"": true},
            {"PK": "顧客#一", "SK": " 1 "}, {"PK": "#", "SK": ")" +
                               deep + R"("}, {"PK": "x#", "SK": "\n#\u0000"})"));
        QCOMPARE(inference.literal, 0U);
    }
};

KEYLOOM_TEST(InferTest)
#include "infer_test.moc"
