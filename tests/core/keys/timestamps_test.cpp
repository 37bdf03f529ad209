#include "core/keys/ids.h"
#include "core/keys/timestamps.h"
#include "tests/support/testing.h"

#include <QDateTime>
#include <random>
#include <set>

using namespace keyloom;
using namespace keyloom::testing;

class TimestampsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void agreesWithQt() {
        std::mt19937_64 random(1);
        for (int round = 0; round < 2000; ++round) {
            const std::int64_t millis =
                static_cast<std::int64_t>(random() % 300'000'000'000'000) - 60'000'000'000'000;
            const QDateTime time = QDateTime::fromMSecsSinceEpoch(millis).toUTC();
            COMPARE_TEXT(formatTimestamp(millis), time.toString(Qt::ISODateWithMs).toStdString());
            const QDateTime elsewhere = time.toOffsetFromUtc((static_cast<int>(random() % 97) - 48) * 900);
            QVERIFY(parseTimestamp(elsewhere.toString(Qt::ISODateWithMs).toStdString()) == Instant{millis});
        }
    }

    void readsShorterAndFinerForms() {
        QVERIFY(parseTimestamp("1970-01-01 00:01") == Instant{60'000});
        QVERIFY(parseTimestamp("1970-01-01T01:00:00.5+0100") == Instant{500});
        QVERIFY((parseTimestamp("1970-01-01T00:00:00.001002Z") == Instant{1, 2000}));
        QVERIFY(instantOf(Value::integer(-2), TimeFormat::EpochSeconds) == Instant{-2000});
        QVERIFY(!instantOf(Value::integer(2), TimeFormat::Millis));
    }

    void refusesWhatIsNotOnTheCalendar() {
        QVERIFY(isDate("2024-02-29") && !isDate("2026-02-29") && !isDate("2026-1-01") &&
                !isDate("2026-01-01 "));
        for (const char* text : {"2026-01-01", "2026-13-01T00:00Z", "2026-01-01T24:00Z",
                                 "2026-01-01T00:00:00.Z", "9999-12-31T23:59:59-01:00", ""})
            QVERIFY2(!parseTimestamp(text), text);
    }

    void writesEveryFormat() {
        COMPARE_TEXT(formatTimestamp(-1, TimeFormat::Seconds), "1969-12-31T23:59:59Z");
        COMPARE_TEXT(formatTimestamp(1500, TimeFormat::Zoneless), "1970-01-01T00:00:01");
        COMPARE_TEXT(formatTimestamp(-1, TimeFormat::EpochSeconds), "-1");
        COMPARE_TEXT(formatTimestamp(1500, TimeFormat::EpochMillis), "1500");
    }

    void idsHaveTheirStandardForms() {
        const RandomBits ones{~0ULL, ~0ULL};
        COMPARE_TEXT(makeUuid(ones), "ffffffff-ffff-4fff-bfff-ffffffffffff");
        COMPARE_TEXT(makeUlid(33, {}), "00000000110000000000000000");
        COMPARE_TEXT(makeUlid((1LL << 48) - 1, ones), "7ZZZZZZZZZZZZZZZZZZZZZZZZZ");
        COMPARE_TEXT(makeKsuid((1'400'000'000LL + 0xFFFF'FFFF) * 1000, ones), "aWgEPTl1tmebfsQzFP4bxwgy80V");
        QVERIFY(!isUlid("80000000000000000000000000") && !isKsuid(std::string(27, 'z')));
        QVERIFY(!isUuid("ffffffff-ffff-4fff-bfff-fffffffffffg"));
    }

    void generatedIdsDiffer() {
        const ValueSource source = ValueSource::fresh();
        std::set<std::string> ids;
        for (std::uint64_t draw = 0; draw < 1000; ++draw)
            for (const Generator generator : {Generator::Uuid, Generator::Ulid, Generator::Ksuid})
                ids.insert(source.generate(generator, draw).text());
        QCOMPARE(ids.size(), 3000U);
        QVERIFY(!ids.contains(ValueSource::fresh().generate(Generator::Uuid, 0).text()));
    }
};

KEYLOOM_TEST(TimestampsTest)
#include "timestamps_test.moc"
