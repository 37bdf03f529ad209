#include "core/dynamo/json.h"
#include "core/formats/model_file.h"
#include "core/remote/item_audit.h"
#include "core/samples/generator.h"
#include "core/store/item_store.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/random_models.h"
#include "tests/support/testing.h"

#include <QDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string faultsOf(const AuditedItem& audited) {
    std::vector<std::string> details;
    details.reserve(audited.faults.size());
    for (const ItemFault& fault : audited.faults)
        details.push_back(fault.detail);
    return join(details, "; ");
}

/// The first fault that is found in an item which the model itself made.
std::string falseAlarm(const Model& model, std::size_t& audited) {
    const ItemStore store(model);
    for (std::size_t table = 0; table < store.tables().size(); ++table) {
        const ItemAuditor auditor(store.chart(), table);
        const TableItems& items = store.tables()[table];
        for (const ItemId id : items.view(0)) {
            const Value item = items.item(id).toValue();
            const AuditedItem result = auditor.audit(item);
            ++audited;
            if (const auto entry = items.origin(id).entry;
                entry && (!result.faults.empty() || (result.entry != entry && result.rivals.empty())))
                return toJson(item) + ": " + faultsOf(result);
        }
    }
    return {};
}

const Chart tickets = flatten(modelOf(R"(
    "tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
        {"name": "Open", "partitionKey": "G1", "sortKey": "G2"}, {"name": "ByDue", "partitionKey": "due"},
        {"name": "Spread", "partitionKey": "G3"}]}],
    "entities": [{"name": "Org", "id": "{org}"}, {"name": "Ticket", "when": {"Open": "state = 'open'"},
        "attributes": {"org": {"type": "string", "stored": false}, "n": "integer", "state": {"type": "string", "values": ["open", "shut"]},
                       "due": {"type": "timestamp", "optional": true}, "salt": {"type": "string", "stored": false},
                       "made": {"type": "timestamp", "generate": "now"}},
        "keys": {"PK": "O#{org}", "SK": "T#{n|pad:3}", "G1": "O#{org}", "G2": "{state}#{n}", "G3": "S#{salt|shard:4}"}}])"));

/// A sound ticket with these changes, in which null removes an attribute.
std::string faultsWith(std::string_view changes) {
    Value item =
        parseJson(R"({"PK": "O#x", "SK": "T#007", "G1": "O#x", "G2": "open#7", "G3": "S#1", "Type": "Ticket",
                               "n": 7, "state": "open", "made": "2026-01-01T00:00:00Z"})");
    const Value changed = parseJson(changes);
    for (const Field& field : changed.fields())
        item.set(field.name, field.value.is(Type::Null) ? ValueView() : field.value);
    return faultsOf(ItemAuditor(tickets, 0).audit(item));
}

} // namespace

class ItemAuditTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesEachFault() {
        COMPARE_TEXT(faultsWith("{}"), "");
        COMPARE_TEXT(faultsWith(R"({"SK": "T#7"})"), R"(SK is "T#7", but its template gives "T#007")");
        VERIFY_CONTAINS(faultsWith(R"({"PK": "Org#x"})"), R"(PK is "Org#x", but)");
        COMPARE_TEXT(faultsWith(R"({"G1": "O#y"})"), R"(G1 is "O#y", but its template gives "O#x")");
        COMPARE_TEXT(faultsWith(R"({"G2": null})"), R"(has no G2, which should be "open#7")");
        COMPARE_TEXT(faultsWith(R"({"state": "shut", "G1": null})"),
                     R"(G2 is "open#7", but should be absent)");
        COMPARE_TEXT(faultsWith(R"({"G3": null})"), "has no G3");
        COMPARE_TEXT(faultsWith(R"({"G3": "other"})"),
                     R"(G3 is "other", which does not fit S#{salt|shard:4})");
        COMPARE_TEXT(
            faultsWith(R"({"due": "2026-01-01T01:00:00+01:00"})"),
            R"(due is "2026-01-01T01:00:00+01:00", but its template gives "2026-01-01T00:00:00.000Z")");
        COMPARE_TEXT(faultsWith(R"({"made": null})"), "made is required, but has no value");
        VERIFY_CONTAINS(faultsWith(R"({"n": "seven"})"),
                        R"(SK is "T#007", but n is "seven", but must be a whole number)");
        COMPARE_TEXT(faultsWith(R"({"Type": null})"), "has no Type");
        COMPARE_TEXT(faultsWith(R"({"Type": "Memo"})"), R"(Type is "Memo", which no entity has)");
        COMPARE_TEXT(faultsWith(R"({"Type": null, "PK": "?"})"), "its keys fit no entity's templates");
    }

    void acceptsWhatRandomDesignsWrite() {
        std::size_t audited = 0;
        for (unsigned seed = 0; seed < 150; ++seed) {
            Dice dice(seed);
            COMPARE_TEXT(falseAlarm(randomModel(dice), audited), "");
        }
        QVERIFY(audited > 1000);
    }

    void acceptsGeneratedItemsOfEveryExample() {
        std::size_t audited = 0;
        QFileInfoList files =
            QDir(QString::fromStdString(sourcePath("resources/examples"))).entryInfoList(QDir::Files);
        files << QFileInfo(QString::fromStdString(sourcePath("tests/data/released/format-1.keyloom.json")));
        for (const QFileInfo& file : files) {
            const Model model = loadModel(file.filePath().toStdString()).model;
            COMPARE_TEXT(falseAlarm(model, audited), "");
            COMPARE_TEXT(
                falseAlarm(generateSamples(model, 300, 1, Task::unwatched()).appliedTo(model), audited), "");
        }
        QVERIFY(audited > 2000);
    }

    void acceptsKeysOfEveryType() {
        std::size_t audited = 0;
        const Model model = modelOf(
            R"("tables": [{"name": "App", "partitionKey": "n", "sortKey": {"name": "raw", "type": "B"},
            "typeAttribute": null, "indexes": [{"name": "One", "partitionKey": "mail", "sortKey": {"name": "at", "type": "N"}},
                {"name": "Two", "partitionKey": "flag", "sortKey": "local"}, {"name": "Three", "partitionKey": "G", "sortKey": "wrapped"}]}],
            "entities": [{"name": "A", "attributes": {"n": "number", "raw": "binary", "mail": {"type": "string", "ignoreCase": true},
                "at": {"type": "timestamp", "format": "epochSeconds"}, "flag": "boolean", "local": {"type": "timestamp", "format": "zoneless"},
                "wrapped": "string", "both": {"type": "string", "template": "{mail} {n}", "stored": false}},
                "keys": {"G": "G#{both}", "wrapped": "W#{wrapped}"}}],
            "samples": {"A": [{"n": 1.50, "raw": "AP8=", "mail": "Al@X", "at": "2026-01-01T00:00:00Z", "flag": true,
                               "local": "2026-01-01T00:00:00Z", "wrapped": "w"}]})");
        COMPARE_TEXT(falseAlarm(model, audited), "");
        QCOMPARE(audited, 1U);
    }
};

KEYLOOM_TEST(ItemAuditTest)
#include "item_audit_test.moc"
