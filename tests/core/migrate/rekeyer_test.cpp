#include "core/dynamo/semantics.h"
#include "core/migrate/migration.h"
#include "core/support/lists.h"
#include "tests/core/migrate/desk_models.h"
#include "tests/support/random_models.h"

using namespace keyloom;
using namespace keyloom::migrate;
using namespace keyloom::testing;

namespace {

/// The item after each pass of the migration, or why one of them left it.
struct Journey {
    Value item;
    std::string refusal;
    std::size_t edits = 0;
};

class Passes {
public:
    Passes(const Model& older, const Model& newer) : m_versions(older, newer) {
        for (const PassKind kind :
             copies() ? std::vector{PassKind::Copy} : std::vector{PassKind::Backfill, PassKind::CleanUp})
            m_rekeyers.push_back(std::make_unique<Rekeyer>(m_versions, 0, 0, kind));
    }

    bool copies() const { return !m_versions.tables[0].isInPlace(); }
    const Versions& versions() const { return m_versions; }

    Journey take(ValueView item) const {
        Journey journey{Value(item)};
        for (const auto& rekeyer : m_rekeyers) {
            const Rekeyed rekeyed = rekeyer->rekey(journey.item);
            if (!rekeyed.reason.empty())
                return {journey.item, rekeyed.reason, journey.edits};
            journey.edits += rekeyed.edit.isEmpty() ? 0 : 1;
            journey.item = rekeyed.edit.appliedTo(journey.item);
        }
        return journey;
    }

private:
    Versions m_versions;
    std::vector<std::unique_ptr<Rekeyer>> m_rekeyers;
};

/// The attributes that end up different, as JSON with null for those that are gone; or the refusal.
std::string change(const Desk& from, const Desk& to, std::string_view extraFields) {
    Value item =
        parseJson(R"({"PK": "Org#a", "SK": "Ticket#7", "Type": "Ticket", "org": "a", "status": "open",
        "opened": "2026-01-01T00:00:00Z", "GSI1PK": "Status#a#open", "GSI1SK": "2026-01-01T00:00:00.000Z"})");
    const Value extra = parseJson(fmt::format("{{{}}}", extraFields));
    for (const Field& field : extra.fields())
        item.set(field.name, field.value.is(Type::Bool) ? ValueView() : field.value);
    const Journey journey = Passes(from.model(), to.model()).take(item);
    std::map<std::string, Value> differing;
    for (const Value* side : std::array<const Value*, 2>{&item, &journey.item})
        for (const Field& field : side->fields())
            if (item[field.name] != journey.item[field.name])
                differing[std::string(field.name)] =
                    journey.item[field.name] ? Value(journey.item[field.name]) : Value::null();
    Value json = Value::map();
    for (const auto& [name, value] : differing)
        json.add(name, value);
    return journey.refusal.empty() ? toJson(json) : journey.refusal;
}

Desk withSortKey(const std::string& text,
                 const std::string& attributes = R"("x": {"stored": false}, "y": {"stored": false})") {
    return {.attributes = attributes,
            .keys = fmt::format(R"("GSI1PK": "Status#{{org}}#{{status}}", "GSI1SK": "{}")", text)};
}

void hideSome(Dice& dice, Model& model) {
    for (const char* name : {"a", "b", "c", "n", "day", "state"})
        if (dice.oneIn(5))
            for (Entity& entity : model.entities)
                findNamed(entity.attributes, name)->stored = false;
}

/// Another design for the same records. Most keep the primary keys, and so change in place.
Model laterVersion(Dice& dice, const Model& older) {
    Model newer = randomModel(dice);
    hideSome(dice, newer);
    if (dice.oneIn(3))
        return newer;
    newer.links = older.links;
    if (older.tables[0].indexes[1].local || newer.tables[0].indexes[1].local)
        newer.tables[0].indexes[1] = older.tables[0].indexes[1];
    for (std::size_t entity = 0; entity < newer.entities.size(); ++entity) {
        std::vector<Pin>& pins = newer.entities[entity].keys;
        std::erase_if(pins, [](const Pin& pin) { return pin.name == "SK"; });
        if (const Pin* pin = findNamed(older.entities[entity].keys, "SK"))
            pins.push_back(*pin);
    }
    return newer;
}

/// Apart from values that were kept lest they be lost, those that were never `held`, and a timestamp's
/// spelling.
bool isAsExpected(const Value& item, const Transformer::Outcome& expected, const Value& held) {
    const Attribute instant{.type = AttributeType::Timestamp};
    const auto agrees = [&](const Field& field, ValueView other) {
        return field.name == "at" ? comparableForm(instant, field.value) == comparableForm(instant, other)
                                  : field.value == other;
    };
    for (const Field& field : expected.item.fields())
        if (!agrees(field, item[field.name]) &&
            (item[field.name] || held[field.name] || !expected.record[field.name]))
            return false;
    for (const Field& field : item.fields())
        if (!expected.item[field.name] && !agrees(field, expected.record[field.name]))
            return false;
    return true;
}

} // namespace

class RekeyerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void addsAndRemovesIndexKeys() {
        const Desk agents = Desk::withAgents();
        COMPARE_TEXT(change({}, agents, R"("agent": "bo")"), R"({"GSI2PK":"Agent#bo","GSI2SK":"open#7"})");
        COMPARE_TEXT(change({}, agents, R"("agent": "bo", "GSI2PK": "Agent#bo", "GSI2SK": "open#7")"), "{}");
        COMPARE_TEXT(change({}, agents,
                            R"("agent": "bo", "status": "closed", "GSI2PK": "Agent#al", "GSI2SK": "open#7")"),
                     R"({"GSI2PK":null,"GSI2SK":null})");
        // What the changed keys do not need may be flawed or missing.
        COMPARE_TEXT(change({}, agents, R"("agent": "bo", "opened": 5, "Type": false)"),
                     R"({"GSI2PK":"Agent#bo","GSI2SK":"open#7"})");
    }

    void leavesWhatItCannotRekey() {
        const Desk agents = Desk::withAgents();
        COMPARE_TEXT(change({}, agents, R"("status": false, "GSI1PK": false)"),
                     "status is required, but has no value.");
        VERIFY_CONTAINS(change({}, agents, R"("agent": "a#b")"), "holds the delimiter");
        COMPARE_TEXT(change({}, agents, R"("SK": "Other")"),
                     "id is only in SK, which does not fit its template.");
        COMPARE_TEXT(change({}, agents, R"("Type": "Alien")"), R"(No entity has the type "Alien".)");
        COMPARE_TEXT(change({}, agents, R"("agent": "bo", "GSI2PK": "mine")"),
                     R"(It has its own GSI2PK, "mine", which would be overwritten.)");
        VERIFY_CONTAINS(change({}, {.tableFields = R"("typeAttribute": "kind")"}, R"("kind": "mine")"),
                        "its own kind");
    }

    void neverGuessesOrLosesAValue() {
        const std::string key = R"("GSI1SK": "p#q")";
        COMPARE_TEXT(change(withSortKey("{x}#{y}"), withSortKey("K#{y}#{x}"), key), R"({"GSI1SK":"K#q#p"})");
        COMPARE_TEXT(change(withSortKey("{x}#{y}"), withSortKey("K#{y}"), R"("GSI1SK": "p#q")"),
                     R"({"GSI1SK":"K#q","x":"p"})");
        // A second run could not tell that the first had swapped them.
        VERIFY_CONTAINS(change(withSortKey("{x}#{y}"), withSortKey("{y}#{x}"), key), "more than one way");
        COMPARE_TEXT(change(withSortKey("{x|lower}#{y}"), withSortKey("K#{x|upper}#{y}"), key),
                     R"({"GSI1SK":"K#P#q"})");
        VERIFY_CONTAINS(change(withSortKey("{x|lower}#{y}"), withSortKey("K#{x}#{y}"), key),
                        "does not keep its case");
        VERIFY_CONTAINS(change(withSortKey("{x|lower}#{y}"), withSortKey("K#K#{y}"), key), "would lose it");
        VERIFY_CONTAINS(change({}, withSortKey("{x}", R"("x": {"generate": "uuid"})"), ""), "x is required");
        // An optional attribute that was removed does not come back out of a stale key.
        COMPARE_TEXT(change(withSortKey("A#{agent}"), withSortKey("B#{agent}"), R"("GSI1SK": "A#bo")"),
                     R"({"GSI1SK":null})");
    }

    void keepsTheInstantWhenItsFormatChanges() {
        const auto in = [](const std::string& format) {
            return withSortKey("{due}", R"("due": {"type": "timestamp", "format": ")" + format + "\"}");
        };
        const std::string due = R"("due": 86400, "GSI1SK": "86400")";
        COMPARE_TEXT(change(in("epochSeconds"), in("seconds"), due), R"({"GSI1SK":"1970-01-02T00:00:00Z"})");
        VERIFY_CONTAINS(change(in("epochSeconds"), in("epochMillis"), due),
                        "could be seconds or milliseconds");
    }

    void writesDefaultsAndComputedValues() {
        const Desk desk =
            withSortKey("{label}", R"("tier": {"default": "free"}, "label": {"template": "{tier}/{id}"})");
        COMPARE_TEXT(change({}, desk, ""), R"({"GSI1SK":"free/7","label":"free/7","tier":"free"})");
        COMPARE_TEXT(change({}, desk, R"("tier": "gold")"), R"({"GSI1SK":"gold/7","label":"gold/7"})");
    }

    void doesNotWrapAKeyThatReplacesItsAttributeTwice() {
        const Desk wrapped{.indexes =
                               firstIndex + std::string(R"(, {"name": "Own", "partitionKey": "agent"})"),
                           .keys = Desk().keys + R"(, "agent": "A#{agent}")"};
        COMPARE_TEXT(change({}, wrapped, R"("agent": "bo")"), R"({"agent":"A#bo"})");
        COMPARE_TEXT(change({}, wrapped, R"("agent": "A#bo")"), "{}");
        COMPARE_TEXT(change(wrapped, {}, R"("agent": "A#bo")"), R"({"agent":"bo"})");
    }

    void givesTheNewModelsItems() {
        std::map<std::string, std::size_t> seen;
        const int seeds = std::max(300, qEnvironmentVariableIntValue("KEYLOOM_MIGRATIONS"));
        for (int seed = 0; seed < seeds; ++seed) {
            Dice dice(static_cast<unsigned>(seed));
            Model older = randomModel(dice);
            hideSome(dice, older);
            const Passes passes(older, laterVersion(dice, older));
            for (const EntityChange& pair : passes.versions().entities) {
                const Transformer before(passes.versions().before.chart, passes.versions().oldEntry(pair));
                const Transformer after(passes.versions().after.chart, passes.versions().newEntry(pair));
                const ItemReader reader(passes.versions().before.chart, passes.versions().oldEntry(pair));
                for (std::size_t row = 0; row < 6; ++row) {
                    const Value record = older.entities[pair.before].samples[row].toValue();
                    const Value item = before.transformOne(record).item;
                    const Transformer::Outcome expected = after.transformOne(record);
                    if (!item || !expected.item)
                        continue;
                    const Journey journey = passes.take(item);
                    const Value held = reader.record(item);
                    const std::string story =
                        fmt::format("seed {}\n{}\n{}\n{}\n{}", seed, toJson(item), toJson(journey.item),
                                    toJson(expected.item), journey.refusal);
                    ++seen[!journey.refusal.empty() ? "refused" : passes.copies() ? "copied" : "updated"];
                    if (!journey.refusal.empty()) {
                        // Only a value that the item lacks, or an item without a type, can be an obstacle.
                        const std::string named = journey.refusal.substr(0, journey.refusal.find(' '));
                        QVERIFY2(named == "It" ? !item["Type"] : record[named] && !item[named],
                                 story.c_str());
                        continue;
                    }
                    QVERIFY2(isAsExpected(journey.item, expected, held), story.c_str());
                    QVERIFY2(passes.copies() || passes.take(journey.item).edits == 0, story.c_str());
                    QVERIFY2(passes.copies() || isAsExpected(passes.take(expected.item).item, expected, held),
                             story.c_str());
                }
            }
        }
        qInfo("%zu updated, %zu copied, %zu refused", seen["updated"], seen["copied"], seen["refused"]);
        QVERIFY(seen["updated"] > seen["refused"] && seen["copied"] > 500);
    }
};

KEYLOOM_TEST(RekeyerTest)
#include "rekeyer_test.moc"
