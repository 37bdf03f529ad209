#include "core/formats/delimited.h"
#include "tests/support/testing.h"

#include <random>

using namespace keyloom;

namespace {

std::string randomText(std::mt19937& random, std::size_t longest) {
    const std::string_view alphabet = "a1=-'\" ,;\t\n\r";
    std::string text(random() % longest, ' ');
    for (char& byte : text)
        byte = alphabet[random() % alphabet.size()];
    return text;
}

TextTable rowsOf(std::string_view text, char separator) {
    TextTable rows;
    forEachDelimitedRow(text, separator, [&](const DelimitedRow& row) {
        if (!row.cells.empty())
            rows.emplace_back(row.cells.begin(), row.cells.end());
    });
    return rows;
}

} // namespace

class DelimitedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsWhatSpreadsheetsCopy() {
        QVERIFY(parseClipboardTable("a\t\"two\nlines\"\r\n\r\n\t c\r\n") ==
                TextTable({{"a", "two\nlines"}, {""}, {"", " c"}}));
        QVERIFY(parseClipboardTable("\"So\" she said\t5\" nail\n") ==
                TextTable({{"\"So\" she said", "5\" nail"}}));
        QVERIFY(parseClipboardTable(" \"one\" ") == TextTable{{" \"one\" "}});
        QVERIFY(parseClipboardTable("").empty());
    }

    void keepsFormulasFromRunning() {
        COMPARE_TEXT(toDelimited({{"=1+1", "+a", "@b", "-2+3", "-2.5", "it's", "a;=b", " =c"}}, ','),
                     "'=1+1,'+a,'@b,'-2+3,-2.5,it's,\"a;=b\",' =c\n");
    }

    void readsBackWhatItWrites() {
        std::mt19937 random(1);
        for (int round = 0; round < 2000; ++round) {
            const TextTable rows{{randomText(random, 5), randomText(random, 5)}, {randomText(random, 5), ""}};
            QVERIFY(parseClipboardTable(toDelimited(rows, '\t')) == rows);
            QVERIFY(rowsOf(toDelimited(rows, ','), ',') == rows);
        }
    }

    void cutsOnlyBetweenRows() {
        std::mt19937 random(2);
        for (int round = 0; round < 20000; ++round) {
            const std::string text = randomText(random, 24);
            const char separator = round % 2 == 0 ? ',' : '\t';
            const std::size_t cut = lengthOfWholeRows(text.substr(0, random() % 24), separator);
            TextTable rows = rowsOf(text.substr(0, cut), separator);
            std::ranges::copy(rowsOf(text.substr(cut), separator), std::back_inserter(rows));
            QVERIFY2(rows == rowsOf(text, separator), QByteArray::fromStdString(text).toPercentEncoding());
        }
    }
};

KEYLOOM_TEST(DelimitedTest)
#include "delimited_test.moc"
