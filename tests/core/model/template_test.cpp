#include "core/model/template.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

class TemplateTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void printsWhatItRead() {
        for (const char* text :
             {"", "A#{a}#{b|lower|shard:8}", "{{{a}}}", "{n|pad:6}{n|invert:38}", "{Known For}"})
            COMPARE_TEXT(Template::parse(text).text(), text);
        COMPARE_TEXT(Template::parse("{ a | pad : 3 }").text(), "{a|pad:3}");
        COMPARE_TEXT(join(Template::parse("{b}{a}{b|upper}{{c}}").attributes(), ","), "b,a");
        QVERIFY(Template::parse("{a}").isBareHole() && !Template::parse("{a|lower}").isBareHole());
    }

    void explainsSyntaxErrors() {
        const auto faultIn = [](const char* text) { return errorOf([&] { Template::parse(text); }); };
        VERIFY_CONTAINS(faultIn("A#{a"), "never closed");
        VERIFY_CONTAINS(faultIn("a}"), "closes nothing");
        VERIFY_CONTAINS(faultIn("{}"), "attribute's name");
        VERIFY_CONTAINS(faultIn("{a|lowr}"), "Did you mean \"lower\"");
        VERIFY_CONTAINS(faultIn("{a|year:4}"), "takes no number");
        for (const char* text :
             {"{a|pad}", "{a|pad:0}", "{a|pad:39}", "{a|shard:-1}", "{a|shard:99999999999}"})
            VERIFY_CONTAINS(faultIn(text), "needs a number from 1");
    }

    void findsHolesInUnfinishedText() {
        const std::string_view text = "{{x}}{a|pad:2}#{b";
        const std::vector<HoleSpan> holes = findHoles(text);
        QCOMPARE(holes.size(), 2U);
        COMPARE_TEXT(holes[0].name(text), "a");
        COMPARE_TEXT(holes[1].name(text), "b");
        QVERIFY(holes[0].closed && !holes[1].closed);
    }
};

KEYLOOM_TEST(TemplateTest)
#include "template_test.moc"
