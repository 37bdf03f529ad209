#include "core/dynamo/json.h"
#include "core/edit/attribute_edits.h"
#include "core/edit/entity_edits.h"
#include "core/edit/field_text.h"
#include "core/edit/naming.h"
#include "core/edit/subjects.h"
#include "core/edit/table_edits.h"
#include "core/formats/model_file.h"
#include "core/store/item_store.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Model desk() {
    return loadModel(sourcePath("resources/examples/support-desk.keyloom.json")).model;
}

std::string keyOf(const Model& model, std::string_view entity, std::string_view key) {
    const Chart chart = flatten(model);
    return chart.entry(entity).keys[chart.tableOf(chart.entry(entity)).keyPosition(key).value()].text();
}

bool isWhole(const Model& model, std::size_t items) {
    return flatten(model).problems.empty() && ItemStore(model).itemCount() == items;
}

} // namespace

class EditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesByConvention() {
        COMPARE_TEXT(conventionalId("Order item"), "{orderItemId}");
        COMPARE_TEXT(conventionalId("ORDER_ITEM"), "{orderItemId}");
        COMPARE_TEXT(conventionalId("{}"), "{id}");
        COMPARE_TEXT(conventionalLinkName("Box", "Category"), "getCategoriesByBox");
    }

    void renamesAnEntity() {
        Model model = desk();
        renameEntity(model, 2, "Case");
        COMPARE_TEXT(model.links[1].name, "getCasesByUser");
        COMPARE_TEXT(model.patterns[1].returns[0] + model.patterns[2].update, "CaseCase");
        COMPARE_TEXT(keyOf(model, "Case", "SK"), "User#{emailAddress}#Case#{ticketId}");
        QVERIFY(isWhole(model, 9));
        VERIFY_CONTAINS(errorOf([&] { renameEntity(model, 2, "Org"); }), "Another entity is called Org");
        VERIFY_CONTAINS(errorOf([&] { renameEntity(model, 2, " "); }), "a name");
    }

    void renamesAnInheritedAttributeFromEitherEnd() {
        Model fromTop = desk();
        renameAttribute(fromTop, "Org", "orgId", "tenant");
        Model fromBelow = desk();
        renameAttribute(fromBelow, "Ticket", "orgId", "tenant");
        QVERIFY(fromTop == fromBelow);
        QVERIFY(modelToText(fromTop).find("orgId") == std::string::npos);
        COMPARE_TEXT(keyOf(fromTop, "Ticket", "GSI1PK"), "Status#{tenant}#{status}");
        QVERIFY(isWhole(fromTop, 9));
        renameAttribute(fromTop, "User", "tenant", "orgId");
        QVERIFY(fromTop == desk());
    }

    void leavesUnrelatedNamesakesAlone() {
        Model model =
            modelOf(R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
                {"name": "ByState", "partitionKey": "G", "projection": ["state"]}]}],
            "entities": [{"name": "A", "id": "{a}", "attributes": {"state": "string"}},
                {"name": "B", "id": "{b}", "attributes": {"state": "string", "label": {"template": "{state|upper}!"}},
                 "keys": {"G": [{"when": "state = 'state'", "template": "state#{state}"}]}, "when": {"ByState": "state <> 'x'"}}],
            "links": [{"name": "l", "parent": "A", "child": "B"}],
            "patterns": [{"name": "p", "returns": ["B"], "where": "state = {state}", "example": {"state": "s"}}])");
        renameAttribute(model, "B", "state", "the phase");
        const Entity& b = model.entities[1];
        COMPARE_TEXT(model.entities[0].attributes[0].name, "state");
        COMPARE_TEXT(b.attributes[1].computed, "{the phase|upper}!");
        COMPARE_TEXT(keyOf(model, "B", "G"), R"(state#{the phase} when "the phase" = 'state')");
        COMPARE_TEXT(b.when[0].content, R"("the phase" <> 'x')");
        COMPARE_TEXT(model.patterns[0].where + toJson(model.patterns[0].example),
                     R"("the phase" = {the phase}{"the phase":"s"})");
        COMPARE_TEXT(join(model.tables[0].indexes[0].projection.attributes, ","), "state,the phase");
    }

    void refusesNamesThatWouldLoseData() {
        Model model = desk();
        VERIFY_CONTAINS(errorOf([&] { renameAttribute(model, "Org", "orgId", "status"); }), "Ticket");
        VERIFY_CONTAINS(errorOf([&] { renameAttribute(model, "Org", "plan", "PK"); }),
                        "filled in by the chart");
        VERIFY_CONTAINS(errorOf([&] { addAttribute(model, "User", "orgId"); }), "already has");
        VERIFY_CONTAINS(errorOf([&] { addAttribute(model, "User", "a|b"); }), "can't name");
        QVERIFY(model == desk());
    }

    void addsAndDeletesAttributes() {
        Model model = desk();
        addAttribute(model, "Org", "country");
        deleteAttribute(model, "Ticket", "subject");
        QVERIFY(isWhole(model, 9));
        QVERIFY(!model.entities[2].samples[0]["subject"]);
        VERIFY_CONTAINS(errorOf([&] { deleteAttribute(model, "Ticket", "status"); }), "templates uses it");
    }

    void retypesSamplesAndDescendants() {
        Model model = modelOf(R"("entities": [{"name": "A", "id": "{n}"}, {"name": "B", "id": "{b}"}],
            "links": [{"name": "l", "parent": "A", "child": "B"}],
            "samples": {"A": [{"n": "7"}, {"n": "x"}], "B": [{"n": "7", "b": "1"}]})");
        setAttributeType(model, "B", "n", AttributeType::Integer);
        QCOMPARE(model.entities[0].attributes[0].type, AttributeType::Integer);
        COMPARE_TEXT(toJson(modelToJson(model)["samples"]),
                     R"({"A":[{"n":7},{"n":"x"}],"B":[{"n":7,"b":"1"}]})");
    }

    void deletesAndDuplicatesEntities() {
        Model model = desk();
        COMPARE_TEXT(duplicateEntity(model, 1), "UserCopy");
        COMPARE_TEXT(keyOf(model, "UserCopy", "SK"), "UserCopy#{emailAddress}");
        deleteEntity(model, 1);
        COMPARE_TEXT(keyOf(model, "Ticket", "SK"), "Ticket#{ticketId}");
        COMPARE_TEXT(parentLink(model, "Ticket")->name, "getTicketsByOrg");
        deleteSubject(model, Subject::ofEntity("Ticket"));
        COMPARE_TEXT(join(patternNames(model), " "), "getUserCopiesByOrg getOrg");
        QVERIFY(isWhole(model, 5));
    }

    void reparents() {
        Model model = desk();
        VERIFY_CONTAINS(errorOf([&] { keyloom::setParent(model, "Org", "Ticket"); }), "its own ancestor");
        placeEntity(model, "User", {"SupportDesk", "GSI1", ""});
        COMPARE_TEXT(keyOf(model, "User", "GSI1PK"), "Org#{orgId}#User#{emailAddress}");
        placeEntity(model, "User", {addTable(model), "", ""});
        COMPARE_TEXT(model.entities[2].table, "Table");
        QVERIFY(isWhole(model, 9));
    }

    void linksToASecondParent() {
        Model model = desk();
        addSecondParent(model, "Ticket", "Org");
        COMPARE_TEXT(keyOf(model, "Ticket", "GSI2PK"), "Org#{orgId}");
        addSecondParent(model, "User", "User");
        COMPARE_TEXT(keyOf(model, "User", "GSI1PK"), "User#{parentUserId}");
        QVERIFY(flatten(model).problems.empty());
    }

    void renamesKeysOrPointsThemElsewhere() {
        Model model = desk();
        model.patterns[1].keyCondition = "GSI1PK = 'Status#{orgId}#{status}'";
        setKeyNames(model, {0, 0, false}, {"ByStatus"});
        COMPARE_TEXT(keyOf(model, "Ticket", "ByStatus"), "Status#{orgId}#{status}");
        COMPARE_TEXT(model.patterns[1].keyCondition, "ByStatus = 'Status#{orgId}#{status}'");
        setKeyNames(model, {0, 0, true}, {"priority", "SK"});
        QCOMPARE(model.tables[0].indexes[0].sortKey[0].type, Type::Number);
        setKeyNames(model, {0, std::nullopt, true}, {"sk"});
        COMPARE_TEXT(model.tables[0].indexes[0].sortKey[1].name, "sk");
        QCOMPARE(ItemStore(model).tables()[0].view(1).size(), 4U);
        QVERIFY(isWhole(model, 9));
        deleteIndex(model, 0, 0);
        QVERIFY(model.entities[2].keys.empty());
        VERIFY_CONTAINS(errorOf([&] { setKeyNames(model, {}, {"a", "b"}); }), "Only a global index");
        VERIFY_CONTAINS(errorOf([&] { deleteTable(model, 0); }), "at least one table");
    }

    void followsTheSelectionThroughEdits() {
        const Model before = desk();
        Model after = before;
        renameTable(after, 0, "Desk");
        renameIndex(after, 0, 0, "ByStatus");
        QVERIFY(followSubject(before, after, Subject::ofIndex("SupportDesk", "GSI1")) ==
                Subject::ofIndex("Desk", "ByStatus"));
        deleteEntity(after, 2);
        QVERIFY(followSubject(before, after, Subject::ofEntity("Ticket", "status")) ==
                Subject::ofEntity("User"));
    }

    void spellsFields() {
        COMPARE_TEXT(amountToText(amountFromText(" 2.5M ")), "2,500,000");
        COMPARE_TEXT(amountToText(amountFromText("0.05")), "0.05");
        VERIFY_CONTAINS(errorOf([] { amountFromText("1,5"); }), "Enter a number");
        const std::vector<std::string> awkward{"a, b", " c", ""};
        QVERIFY(namesFromText(namesToText(awkward)) == awkward);
        COMPARE_TEXT(join(namesFromText("a,, b ,"), "|"), "a|b");
    }
};

KEYLOOM_TEST(EditsTest)
#include "edits_test.moc"
