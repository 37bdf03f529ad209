#include "core/model/records.h"
#include "tests/support/testing.h"

#include <random>
#include <ranges>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::vector<Value> randomRecords(std::mt19937& random, std::size_t count) {
    std::vector<Value> records(count, Value::map());
    for (Value& record : records)
        for (const char* name : {"a", "b", "c"})
            if (random() % 3 != 0)
                record.add(name, Value::integer(static_cast<std::int64_t>(random())));
    return records;
}

bool holdsExactly(const RecordSet& set, const std::vector<Value>& records) {
    for (std::size_t row = 0; row < std::min(set.size(), records.size()); ++row)
        if (set[row].toValue() != records[row])
            return false;
    return set.size() == records.size() && set == RecordSet::of(records);
}

} // namespace

class RecordsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void editsAsAPlainListDoes() {
        std::mt19937 random(1);
        std::vector<Value> records;
        RecordSet set;
        for (int round = 0; round < 80; ++round) {
            const std::size_t first = random() % 5 == 0 ? records.size() : random() % (records.size() + 1);
            const std::size_t count = std::min<std::size_t>(
                random() % 2 == 0 ? random() % 3 : random() % 6000, records.size() - first);
            const std::vector<Value> added =
                randomRecords(random, random() % 3 == 0 ? random() % 9000 : random() % 3);
            set = set.spliced(first, count, RecordSet::of(added));
            const auto place = records.begin() + static_cast<std::ptrdiff_t>(first);
            records.insert(records.erase(place, place + static_cast<std::ptrdiff_t>(count)), added.begin(),
                           added.end());

            std::vector<std::size_t> rows;
            for (std::size_t row = random() % 5000; row < records.size(); row += 1 + random() % 5000)
                rows.push_back(row);
            set = set.withoutRows(rows);
            for (const std::size_t row : std::views::reverse(rows))
                records.erase(records.begin() + static_cast<std::ptrdiff_t>(row));
            QVERIFY(holdsExactly(set, records));
        }
    }

    void anEditSharesTheOtherBlocks() {
        std::mt19937 random(1);
        const RecordSet set = RecordSet::of(randomRecords(random, 10000));
        const RecordSet edited = set.withRecord(5000, Value::map());
        QVERIFY(edited != set);
        QVERIFY(edited.blocks().front() == set.blocks().front() &&
                edited.blocks().back() == set.blocks().back());
    }

    void renamesAndRemovesFields() {
        std::mt19937 random(1);
        std::vector<Value> records = randomRecords(random, 5000);
        const RecordSet edited = RecordSet::of(records).withFieldRenamed("c", "d").withoutField("a");
        for (Value& record : records)
            record = Value::map({{"b", record["b"]}, {"d", record["c"]}});
        QVERIFY(holdsExactly(edited, records));
        QCOMPARE(edited.names().size(), 2U);
    }
};

KEYLOOM_TEST(RecordsTest)
#include "records_test.moc"
