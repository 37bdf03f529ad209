#include "core/dynamo/json.h"
#include "core/edit/record_edits.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Model revisions() {
    return modelOf(R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "items": [{"PK": {"S": "z"}, "SK": {"S": "z"}, "price": {"N": " 61.00"}, "tags": {"SS": ["a"]}}]}],
        "entities": [{"name": "Rev", "keys": {"PK": "Page#{page|lower}", "SK": "{n|invert:3}#{at|day}"},
            "attributes": {"page": "string", "n": "integer", "at": "timestamp", "label": {"template": "r{n}"}}}],
        "samples": {"Rev": [{"page": "Home", "n": 1, "at": "2026-01-02T03:04:05Z"},
                            {"page": "Home", "n": 1, "at": "2026-01-02T03:04:05Z"}]})");
}

std::string edited(std::size_t position, const std::string& attribute, const std::string& text) {
    Model model = revisions();
    const ItemStore store(model);
    const ItemId id = store.tables()[0].view(0)[position];
    const std::string error = errorOf([&] { editItem(model, store, 0, id, attribute, text); });
    if (error != "no error")
        return model == revisions() ? error : "changed despite the error";
    const ItemOrigin origin = store.tables()[0].origin(id);
    return toJson(recordsOf(model, ownerOf(store.chart(), 0, origin))[origin.row].toValue());
}

} // namespace

class RecordEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsAttributesBackOutOfAKey() {
        COMPARE_TEXT(edited(0, "SK", "992#2026-01-02"),
                     R"({"page":"Home","n":7,"at":"2026-01-02T03:04:05Z"})");
        VERIFY_CONTAINS(edited(0, "PK", "Page#about"), R"("page":"about")");
        VERIFY_CONTAINS(edited(0, "SK", "998#2027-01-01"), "it must fit {n|invert:3}#{at|day}");
        VERIFY_CONTAINS(edited(0, "PK", "Page#About"), "it must fit");
    }

    void refusesWhatWouldLoseTheItem() {
        VERIFY_CONTAINS(edited(0, "n", "many"), "must be a whole number");
        VERIFY_CONTAINS(edited(0, "page", ""), "is required");
        VERIFY_CONTAINS(edited(0, "label", "x"), "is computed");
        VERIFY_CONTAINS(edited(0, "Type", "x"), "names the entity");
        VERIFY_CONTAINS(edited(2, "SK", ""), "has no value");
    }

    void changesOnlyOneOfTwoDuplicates() {
        Model model = revisions();
        const ItemStore store(model);
        editItem(model, store, 0, store.tables()[0].view(0)[1], "n", "2");
        COMPARE_TEXT(model.entities[0].samples[0]["n"].text() + model.entities[0].samples[1]["n"].text(),
                     "12");
        VERIFY_CONTAINS(errorOf([&] { editItem(model, store, 0, store.tables()[0].view(0)[1], "n", "3"); }),
                        "still being updated");
    }

    void keepsALiteralItemsTypesAndSpellings() {
        COMPARE_TEXT(edited(2, "tags", R"(["b", "c"])"),
                     R"({"PK":{"S":"z"},"SK":{"S":"z"},"price":{"N":" 61.00"},"tags":{"SS":["b","c"]}})");
        VERIFY_CONTAINS(edited(2, "price", "7.50"), R"("price":{"N":"7.5"})");
    }

    void typesOverAndPastTheEnd() {
        Model model = revisions();
        const RecordOwner owner{false, 0};
        const std::vector<Attribute> columns = recordColumns(model, flatten(model), owner);
        QCOMPARE(columns.size(), 3U);
        setCells(model, owner, 1, columns, {{"007", "x", ""}, {"", "", ""}, {"New", "12"}});
        COMPARE_TEXT(toJson(model.entities[0].samples[1].toValue()), R"({"page":"007","n":"x"})");
        COMPARE_TEXT(toJson(model.entities[0].samples[2].toValue()), R"({"page":"New","n":12})");
        VERIFY_CONTAINS(errorOf([&] { setCells(model, owner, 0, columns, {{"a", "1", "", "lost"}}); }),
                        "room for 3");
    }
};

KEYLOOM_TEST(RecordEditsTest)
#include "record_edits_test.moc"
