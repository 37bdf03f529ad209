#include "core/dynamo/json.h"
#include "core/keys/transform.h"
#include "core/model/model_json.h"
#include "tests/core/formats/importing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

OpenedFile schema(const std::string& fields) {
    return opened(R"({"indexes": {"primary": {"hash": "pk", "sort": "sk"},
        "gs1": {"hash": "gs1pk", "sort": "rank", "project": ["pk", "title"]},
        "ls1": {"sort": "ls1sk", "type": "local", "project": "keys"}}, )" +
                      fields + '}',
                  "blog.json");
}

const std::string posts = R"("models": {"Post": {
    "pk": {"type": "string", "value": "${_type}:${blog}"}, "sk": {"type": "string", "value": "post:${n:4}"},
    "gs1pk": {"type": "string", "value": "${pk}:${state}"}, "rank": {"type": "number"},
    "blog": {"type": "string"}, "n": {"type": "number"}, "heading": {"type": "string", "map": "title"},
    "state": {"type": "string", "enum": ["draft", "live"], "default": "draft"}}})";

std::string itemOf(const Model& model, std::string_view record) {
    const Chart chart = flatten(model);
    const auto outcome = Transformer(chart, chart.entries[0]).transformOne(parseJson(record));
    return outcome.refusal ? outcome.refusal->message : toJson(outcome.item);
}

std::string part(const Model& model, std::string_view name) {
    return toJson(modelToJson(model)[name]);
}

} // namespace

class OneTableTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void pinsTheLibrarysKeys() {
        const OpenedFile file = schema(posts);
        COMPARE_TEXT(warningsOf(file), "");
        COMPARE_TEXT(outlineOf(file.model), "blog pk/sk; gs1 gs1pk/rank:N [title]; local ls1 pk/ls1sk []");
        COMPARE_TEXT(file.model.keyStyle.delimiter, ":");
        QVERIFY(flatten(file.model).problems.empty());
        const Value item = parseJson(itemOf(file.model, R"({"blog": "b", "n": 42})"));
        COMPARE_TEXT(item["pk"].text() + ' ' + item["sk"].text() + ' ' + item["gs1pk"].text() + ' ' +
                         item["_type"].text(),
                     "Post:b post:0042 Post:b:draft Post");
        VERIFY_CONTAINS(itemOf(file.model, R"({"n": 42})"), "blog");
        VERIFY_CONTAINS(itemOf(file.model, R"({"blog": "b", "n": 1, "state": "gone"})"), "gone");
    }

    void carriesEachSettingOrSaysSo() {
        const OpenedFile file = schema(
            R"("params": {"typeField": "kind", "timestamps": true, "createdField": "born", "nulls": true},
            "process": {"a": 1}, "models": {"User": {
                "pk": {"type": "String"}, "sk": {"value": "{${id}}#${place.zip}#${code:3:x}"},
                "id": {"type": "string", "generate": "uuid"}, "code": {"generate": "uid", "encode": "sk"},
                "email": {"type": "string", "required": true, "unique": true, "validate": "/@/"},
                "label": {"value": "${email}!"}, "until": {"type": "date", "ttl": true},
                "seen": {"type": "date", "isoDates": true}, "place": {"type": "object", "schema": {"zip": {}}}}})");
        COMPARE_TEXT(part(file.model, "entities"), toJson(parseJson(R"([{"name": "User", "attributes": {
            "pk": "string", "id": {"type": "string", "generate": "uuid"}, "code": {"type": "string", "stored": false},
            "email": {"type": "string", "unique": true}, "label": {"type": "string", "optional": true, "template": "{email}!"},
            "until": {"type": "timestamp", "optional": true, "format": "epochSeconds"},
            "seen": {"type": "timestamp", "optional": true}, "place": {"type": "map", "optional": true},
            "born": {"type": "timestamp", "format": "epochMillis", "generate": "nowMillis"},
            "updated": {"type": "timestamp", "format": "epochMillis", "generate": "nowMillis", "mutable": true},
            "place.zip": {"type": "string", "stored": false}},
            "keys": {"sk": "{{{id}}}#{place.zip}#{code}"}}])")));
        COMPARE_TEXT(file.model.tables[0].ttlAttribute + ' ' + file.model.tables[0].typeAttribute,
                     "until kind");
        for (const char* setting :
             {"validate (User.email)", "schema (User.place)", "uid (User.code)", "padding other than",
              "(User.place.zip)", "nulls (params)", "process (the schema)", "marker items"})
            VERIFY_CONTAINS(warningsOf(file), setting);
        VERIFY_CONTAINS(errorOf([] { schema(R"("models": {"A": {"a": {"type": "text"}}})"); }),
                        "$.models.A.a.type: expected one of");
    }

    void makesSamplesOnlyOfItemsThatItsModelsGive() {
        const OpenedFile file = schema(posts + R"(, "items": [
            {"pk": "Post:b", "sk": "post:0001", "gs1pk": "Post:b:live", "_type": "Post", "blog": "b", "n": 1, "state": "live"},
            {"_type": "Post", "blog": "b", "n": 2},
            {"pk": "Post:b", "sk": "old", "_type": "Post", "blog": "b", "n": 3},
            {"pk": "x", "sk": "y", "n": 0.10000000000000000000000001}])");
        COMPARE_TEXT(part(file.model, "samples"),
                     R"({"Post":[{"blog":"b","n":1,"state":"live"},{"blog":"b","n":2}]})");
        QCOMPARE(file.model.tables[0].items.size(), 2U);
        COMPARE_TEXT(toJson(file.model.tables[0].items[1]["n"]), R"({"N":"0.10000000000000000000000001"})");
        VERIFY_CONTAINS(warningsOf(file), "would not give them: 2 items");
    }

    void turnsSavedQueriesIntoPatterns() {
        const OpenedFile file = schema(posts + R"(, "queries": {
            "Of a blog": {"type": "Entity", "model": "Post", "index": "primary", "limit": 10, "filters": [
                {"field": "blog", "operation": "Equal", "type": "string", "value": "b", "combine": "And"},
                {"field": "n", "operation": "Greater than", "type": "number", "value": "1", "combine": "And"}]},
            "Live": {"type": "Query", "index": "gs1", "hash": "it's {x}", "operation": "Less than", "sort": "5"},
            "All": {"type": "Scan", "index": "primary", "filters": [{"field": "a", "operation": "Existing", "combine": "Or"},
                {"field": "b", "operation": "Does not contain", "value": "c", "combine": "Or"}]},
            "Lost": {"type": "Entity", "model": "Like"}})");
        COMPARE_TEXT(part(file.model, "patterns"), toJson(parseJson(R"*([
            {"name": "Of a blog", "returns": ["Post"], "given": ["blog"], "where": "n > 1", "limit": 10, "example": {"blog": "b"}},
            {"name": "Live", "index": "gs1", "keyCondition": "gs1pk = 'it''s {{x}}' AND rank < 5"},
            {"name": "All", "scan": true, "filter": "attribute_exists(a) OR NOT contains(b, 'c')"}])*")));
        VERIFY_CONTAINS(warningsOf(file), "(Lost)");
    }

    void importsRealSchemas() {
        const std::vector<std::string> files = sharedFiles("real-files/onetable");
        if (files.empty())
            QSKIP("There are no shared real files.");
        const Model hospital = openFile(files[0]).model;
        QCOMPARE(hospital.entities.size(), 8U);
        QCOMPARE(hospital.tables[0].items.size(), 8U);
        COMPARE_TEXT(hospital.entities[1].keys[1].content[0].text, "admission#{timestamp}#{{roomId}}");
        const Value account = parseJson(itemOf(openFile(files[1]).model, R"({"id": "7", "name": "A"})"));
        COMPARE_TEXT(account["pk"].text() + ' ' + account["plan"].text(), "account#7 free");
    }
};

KEYLOOM_TEST(OneTableTest)
#include "onetable_test.moc"
