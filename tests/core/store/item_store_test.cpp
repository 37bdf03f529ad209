#include "core/dynamo/semantics.h"
#include "core/store/sample_faults.h"
#include "tests/support/testing.h"

#include <array>
#include <random>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string design = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
    {"name": "Rank", "partitionKey": "group", "sortKey": {"name": "n", "type": "N"}, "projection": "KEYS_ONLY"},
    {"name": "Inverted", "partitionKey": "SK", "sortKey": "PK"},
    {"name": "Multi", "partitionKey": ["group", "Type"], "sortKey": ["name", {"name": "n", "type": "N"}]}]}],
    "entities": [{"name": "A", "id": "{name}", "prefix": "P"}, {"name": "B", "id": "{name}", "prefix": "P"}])";

RecordSet randomRecords(std::mt19937& random, std::size_t count) {
    constexpr std::array pieces{"a", "b", "～", "😀", "abcdefg", "abcdefgh"};
    RecordSetBuilder records;
    for (; count > 0; --count) {
        std::string name;
        for (auto length = random() % 6; length > 0; --length)
            name += pieces[random() % pieces.size()];
        Value record = Value::map();
        record.add("name", random() % 50 == 0 ? Value() : Value::string(name));
        record.add("group", random() % 4 == 0 ? Value() : Value::string(pieces[random() % 3]));
        record.add("n", Value::number(std::to_string(static_cast<int>(random() % 2000) - 1000) + "e-1"));
        records.add(record);
    }
    return records.finish();
}

std::vector<ItemId> naiveView(const TableItems& table, const IndexLayout& index) {
    std::vector<ItemId> rows;
    for (std::size_t block = 0; block < table.blocks.size(); ++block)
        for (std::size_t row = 0; row < table.blocks[block].records->size(); ++row)
            if (table.item(itemId(block, row)).isIn(index))
                rows.push_back(itemId(block, row));
    const std::vector<std::size_t> keys = table.layout->entryKeys(index);
    std::ranges::stable_sort(rows, [&](ItemId left, ItemId right) {
        for (const std::size_t key : keys)
            if (const auto order = compareValues(table.item(left).key(key), table.item(right).key(key));
                order != 0)
                return order < 0;
        return false;
    });
    return rows;
}

bool areAlike(const TableItems& left, const TableItems& right) {
    for (std::size_t index = 0; index < left.views.size(); ++index)
        if (left.view(index) != right.view(index))
            return false;
    return std::ranges::all_of(left.view(0), [&](ItemId id) {
        return left.origin(id) == right.origin(id) && left.item(id).toValue() == right.item(id).toValue();
    });
}

void editAtRandom(Model& model, std::mt19937& random) {
    Entity& entity = model.entities[random() % model.entities.size()];
    std::vector<Index>& indexes = model.tables[0].indexes;
    const std::size_t row = random() % (entity.samples.size() + 1);
    switch (random() % 8) {
    case 0:
        entity.id = std::array{"{name}", "{name|upper}", "{name}#{group}", "{unclosed"}[random() % 4];
        break;
    case 1:
        std::ranges::reverse(model.entities);
        break;
    case 2:
        std::ranges::rotate(indexes, indexes.begin() + 1);
        break;
    case 3:
        std::swap(indexes[0].partitionKey, indexes[0].sortKey);
        break;
    case 4:
        entity.samples = model.entities[0].samples;
        break;
    case 5:
        entity.name += 'x';
        break;
    default:
        entity.samples =
            entity.samples.spliced(row, std::min<std::size_t>(random() % 3, entity.samples.size() - row),
                                   randomRecords(random, random() % 3));
    }
}

std::unique_ptr<ItemStore> rebuilt(const Model& model, const ItemStore* previous) {
    return std::make_unique<ItemStore>(model, std::make_shared<Chart>(flatten(model)), previous);
}

} // namespace

class ItemStoreTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void sortsAsANaiveSortDoes() {
        std::mt19937 random(1);
        Model model = modelOf(design);
        model.entities[0].samples = randomRecords(random, 40000);
        model.entities[1].samples = randomRecords(random, 300);
        const ItemStore store(model);
        const TableItems& table = store.tables()[0];
        for (std::size_t index = 0; index < table.views.size(); ++index) {
            QVERIFY(table.view(index).size() > 20000);
            QVERIFY(table.view(index) == naiveView(table, table.layout->indexes[index]));
            QVERIFY(table.positionIn(index, table.view(index)[777]) == 777U);
        }
    }

    void aRebuildEqualsAFreshBuild() {
        std::mt19937 random(1);
        Model model = modelOf(design);
        model.entities[0].samples = randomRecords(random, 4200);
        model.entities[1].samples = randomRecords(random, 4200);
        auto store = rebuilt(model, nullptr);
        for (int round = 0; round < 80; ++round) {
            editAtRandom(model, random);
            store = rebuilt(model, store.get());
            QVERIFY2(areAlike(store->tables()[0], ItemStore(model).tables()[0]),
                     qPrintable(QString::number(round)));
        }
    }

    void aRebuildCopesWithABlockUsedTwice() {
        std::mt19937 random(1);
        Model model = modelOf(design);
        const RecordSet records = model.entities[0].samples = randomRecords(random, 5000);
        auto store = rebuilt(model, nullptr);
        model.entities[0].samples = RecordSet({records.blocks()[0], records.blocks()[0]});
        store = rebuilt(model, rebuilt(model, store.get()).get());
        QVERIFY(areAlike(store->tables()[0], ItemStore(model).tables()[0]));
    }

    void anEditRedoesOnlyItsBlock() {
        std::mt19937 random(1);
        Model model = modelOf(design);
        RecordSet& samples = model.entities[0].samples = randomRecords(random, 5000);
        const ItemStore before(model);
        samples = samples.withRecord(4500, samples[4500].toValue().set("note", ValueView::string("x")));
        const auto after = rebuilt(model, &before);
        QVERIFY(after->tables()[0].blocks[0].items == before.tables()[0].blocks[0].items);
        QVERIFY(after->tables()[0].views == before.tables()[0].views);
    }

    void keepsAndFlagsDuplicatesAndExplainsRefusals() {
        const ItemStore store(modelOf(
            design + R"(, "samples": {"A": [{"name": "x"}, {}, {"name": "y"}], "B": [{"name": "x"}]})"));
        const TableItems& table = store.tables()[0];
        QCOMPARE(store.itemCount(), 3U);
        QVERIFY(table.isDuplicate(*table.find({1, 0})) && !table.isDuplicate(*table.find({0, 2})));
        QVERIFY((table.partitionAround(0, 1) == RowRange{0, 2}));
        const SampleFaults faults = findSampleFaults(store, 5);
        QCOMPARE(faults.listed.size(), 2U);
        COMPARE_TEXT(faults.listed[0].message, "A record 2: name is required, but has no value.");
        VERIFY_CONTAINS(faults.listed[1].message,
                        "B record 1 has the same primary key as A record 1 (P#x, P#x)");
    }

    void projectsAndMeasuresIndexEntries() {
        const ItemStore store(
            modelOf(design + R"(, "samples": {"A": [{"name": "x", "group": "g", "n": 1, "more": [1]}]})"));
        const TableItems& table = store.tables()[0];
        const ItemView item = table.item(table.view(1).at(0));
        const IndexLayout& index = table.layout->indexes[1];
        QCOMPARE(item.toValue(index).count(), 4U);
        QCOMPARE(item.sizeIn(index), itemSize(item.toValue(index)));
        QCOMPARE(item.size(), itemSize(item.toValue()));
    }

    void holdsLiteralItems() {
        const ItemStore store(
            modelOf(R"("tables": [{"name": "App", "partitionKey": {"name": "k", "type": "N"},
            "items": [{"k": {"N": "10"}}, {"k": {"N": " 9.0"}}, {"k": {"S": "a"}}, {}]}])"));
        const TableItems& table = store.tables()[0];
        QCOMPARE(store.itemCount(), 2U);
        COMPARE_TEXT(table.item(table.view(0)[0]).key(0).bytes(), "9");
        VERIFY_CONTAINS(store.refusal(0, itemId(0, 2))->message, "k is a string, but must be a number");
        VERIFY_CONTAINS(store.refusal(0, itemId(0, 3))->message, "k has no value");
    }

    void stopsWhenCancelled() {
        const Model model = modelOf(design + R"(, "samples": {"A": [{"name": "x"}]})");
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 ItemStore(model, std::make_shared<Chart>(flatten(model)), nullptr, task));
    }
};

KEYLOOM_TEST(ItemStoreTest)
#include "item_store_test.moc"
