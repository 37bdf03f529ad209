#include "core/support/text.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

class TextTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void mapsCaseOneCharacterForOne() {
        COMPARE_TEXT(toLower("ÀÉ İ ΣΑΣ ẞ 𐐀"), "àé i σασ ß 𐐨");
        COMPARE_TEXT(toUpper("straße ᾳ ǆ ﬁ"), "STRAßE ᾼ Ǆ ﬁ");
        COMPARE_TEXT(capitalised("élan vital"), "Élan vital");
    }

    void countsAndCutsByCharacter() {
        QCOMPARE(characterCount("aé😀"), 3U);
        COMPARE_TEXT(join(charactersOf("aé😀"), "|"), "a|é|😀");
        COMPARE_TEXT(shortened("aé😀b", 3), "aé😀…");
        COMPARE_TEXT(shortened("aé😀", 3), "aé😀");
        COMPARE_TEXT(trimmed(" \t a b\r\n"), "a b");
    }

    void writesListsAndCounts() {
        COMPARE_TEXT(listInWords({"a", "b", "c"}, "or"), "a, b or c");
        COMPARE_TEXT(listInWords({"a"}), "a");
        COMPARE_TEXT(counted(1, "item"), "1 item");
        COMPARE_TEXT(counted(1234567, "index", "indexes"), "1,234,567 indexes");
    }

    void suggestsOnlyNearNames() {
        COMPARE_TEXT(nearestName("sortkey", {"partitionKey", "sortKey"}), "sortKey");
        COMPARE_TEXT(didYouMean("colour", {"partitionKey", "sortKey"}), "");
        COMPARE_TEXT(unusedName("A", {"A", "A2"}), "A3");
    }

    void readsOnlyRealBase64() {
        const std::string bytes("\0\xFF\x10", 3);
        COMPARE_TEXT(toBase64(bytes), "AP8Q");
        QVERIFY(fromBase64("AP8Q") == bytes);
        QVERIFY(!fromBase64("not base64!"));
        QVERIFY(!fromBase64("AP8QA"));
    }
};

KEYLOOM_TEST(TextTest)
#include "text_test.moc"
