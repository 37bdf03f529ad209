#include "core/keys/chart.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string tables = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
    {"name": "GSI1", "partitionKey": "G1", "sortKey": "G2"},
    {"name": "Local", "local": true, "sortKey": "L"},
    {"name": "Inverted", "partitionKey": "SK", "sortKey": "PK"},
    {"name": "Multi", "partitionKey": ["zone", "M1"], "sortKey": ["M2", "rank"]}]},
    {"name": "Other", "partitionKey": "pk", "sortKey": "sk"}], )";

const std::string tree = R"({"name": "Org", "id": "{o}"}, {"name": "User", "id": "{u}"},
    {"name": "Ticket", "id": "{t}"}, {"name": "Note", "id": "{n}"})";

Chart chartOf(const std::string& entities, const std::string& links = "", const std::string& more = "") {
    return flatten(modelOf(tables + more + R"("entities": [)" + entities + R"(], "links": [)" + links + "]"));
}

std::string edge(const std::string& parent, const std::string& child, const std::string& more = "") {
    return R"({"name": ")" + parent + child + R"(", "parent": ")" + parent + R"(", "child": ")" + child +
           '"' + (more.empty() ? "" : ", " + more) + '}';
}

std::string keysOf(const Chart& chart, std::string_view entity) {
    const ChartEntry& entry = chart.entry(entity);
    std::vector<std::string> keys;
    for (std::size_t key = 0; key < entry.keys.size(); ++key)
        if (entry.keys[key])
            keys.push_back(chart.tableOf(entry).keys[key].name + '=' + entry.keys[key].text());
    return join(keys, " ");
}

std::string problemsOf(const Chart& chart) {
    std::string text;
    for (const Problem& problem : chart.problems)
        text += problem.message + '\n';
    return text;
}

const std::string orgUser = edge("Org", "User") + ',';

} // namespace

class FlattenTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCounterInAKeyIsStillAnInteger() {
        const Chart chart =
            chartOf(R"({"name": "Org", "id": "{o}", "keys": {"G1": "Orgs", "G2": "{users|pad:4}"}},
                                       {"name": "User", "id": "{u}"})",
                    edge("Org", "User", R"("counter": "users")"));
        QVERIFY(chart.entry("Org").attributes.back().type == AttributeType::Integer);
    }

    void nestsChildren() {
        const Chart chart = chartOf(tree, orgUser + edge("User", "Ticket"));
        COMPARE_TEXT(keysOf(chart, "Org"), "PK=Org#{o} SK=Org#{o}");
        COMPARE_TEXT(keysOf(chart, "User"), "PK=Org#{o} SK=User#{u}");
        COMPARE_TEXT(keysOf(chart, "Ticket"), "PK=Org#{o} SK=User#{u}#Ticket#{t}");
        COMPARE_TEXT(join(chart.entry("Ticket").identity, " "), "o u t");
        COMPARE_TEXT(problemsOf(chart), "");
    }

    void laysOutFlatAndOwn() {
        const std::string flat = R"("layout": "flat")";
        const Chart flattened =
            chartOf(tree, orgUser + edge("User", "Ticket") + ',' + edge("Ticket", "Note", flat));
        COMPARE_TEXT(keysOf(flattened, "Note"), "PK=Org#{o} SK=Note#{u}#{t}#{n}");
        const Chart own = chartOf(tree, orgUser + edge("User", "Ticket", R"("layout": "own")") + ',' +
                                            edge("Ticket", "Note", flat));
        COMPARE_TEXT(keysOf(own, "Ticket"), "PK=Org#{o}#User#{u} SK=Ticket#{t}");
        COMPARE_TEXT(keysOf(own, "Note"), "PK=Org#{o}#User#{u} SK=Note#{t}#{n}");
    }

    void keepsOverridesToTheirEdge() {
        const Chart chart =
            chartOf(tree, edge("Org", "User", R"("prefix": "U", "id": "{at}", "header": "{code}")") + ',' +
                              edge("User", "Ticket", R"("index": "GSI1")"));
        COMPARE_TEXT(keysOf(chart, "User"), "PK=Org#{code} SK=U#{at}");
        COMPARE_TEXT(keysOf(chart, "Ticket"),
                     "PK=Ticket#{t} SK=Ticket#{t} G1=Org#{o}#User#{u} G2=Ticket#{t}");
    }

    void buildsOnPins() {
        const Chart chart =
            chartOf(R"({"name": "Org", "id": "{o}", "keys": {"PK": "O:{o}", "G1": "Plan#{plan}"}},
            {"name": "User", "id": "{u}", "keys": {"SK": "U:{u}", "G1": "{o}/{u}"}},
            {"name": "Ticket", "id": "{t}"}, {"name": "Note", "id": "{n}"}, {"name": "Seat", "id": "{s}"})",
                    orgUser + edge("User", "Ticket") + ',' + edge("User", "Note", R"("index": "GSI1")") +
                        ',' + edge("Org", "Seat", R"("index": "GSI1")"));
        COMPARE_TEXT(keysOf(chart, "Ticket"), "PK=O:{o} SK=U:{u}#Ticket#{t}");
        VERIFY_CONTAINS(keysOf(chart, "Note"), "G1={o}/{u} G2=Note#{n}");
        VERIFY_CONTAINS(keysOf(chart, "Seat"), "G1=Org#{o} G2=Seat#{s}");
    }

    void derivesEveryKindOfIndex() {
        COMPARE_TEXT(keysOf(chartOf(tree, orgUser + edge("Note", "User", R"("index": "Local")")), "User"),
                     "PK=Org#{o} SK=User#{u} L=User#{u}");
        COMPARE_TEXT(keysOf(chartOf(tree, edge("Org", "User", R"("index": "Inverted")")), "User"),
                     "PK=User#{u} SK=Org#{o}");
        const Chart multi = chartOf(R"({"name": "Org", "id": "{o}"},
            {"name": "User", "id": "{u}", "attributes": {"zone": "string", "rank": "integer"}})",
                                    edge("Org", "User", R"("index": "Multi")"));
        COMPARE_TEXT(keysOf(multi, "User"),
                     "PK=User#{u} SK=User#{u} zone={zone} M1=Org#{o} M2=User#{u} rank={rank}");
        VERIFY_CONTAINS(problemsOf(chartOf(tree, edge("Org", "User", R"("index": "Multi")"))),
                        "User needs M1 to be on Multi");
    }

    void linksAcrossTables() {
        const Chart chart = chartOf(tree + R"(, {"name": "Bill", "id": "{b}", "table": "Other"})",
                                    orgUser + edge("User", "Bill"));
        COMPARE_TEXT(keysOf(chart, "Bill"), "pk=Org#{o}#User#{u} sk=Bill#{b}");
    }

    void followsTheKeyStyle() {
        const Chart chart = chartOf(tree + R"(, {"name": "Profile"})", orgUser + edge("User", "Profile"),
                                    R"("keyStyle": {"delimiter": "{", "prefixes": false},)");
        COMPARE_TEXT(keysOf(chart, "Profile"), "PK={o} SK={u}{{Profile");
    }

    void inheritsTypesAndLowersCase() {
        const Chart chart = chartOf(
            R"({"name": "Org", "id": "{o}", "attributes": {"o": {"type": "uuid", "generate": "uuid"}}},
            {"name": "User", "id": "{u}", "attributes": {"u": {"ignoreCase": true, "unique": true}}})",
            edge("Org", "User"));
        const Attribute& inherited = *findNamed(chart.entry("User").attributes, "o");
        QCOMPARE(inherited.type, AttributeType::Uuid);
        QCOMPARE(inherited.generate, Generator::None);
        COMPARE_TEXT(keysOf(chart, "User"), "PK=Org#{o} SK=User#{u|lower}");
        COMPARE_TEXT(keysOf(chart, "UniqueUserU"), "PK=UniqueUserU#{u|lower} SK=UniqueUserU#{u|lower}");
    }

    void copiesAttributes() {
        const Chart chart =
            chartOf(R"({"name": "User", "id": "{u}", "attributes": {"age": "integer", "bio": "string"}},
            {"name": "Buyer", "id": "{order}#{u}", "copyOf": "User", "copies": ["age"]})");
        COMPARE_TEXT(join(namesOf(chart.entry("Buyer").attributes), " "), "order u age");
    }

    void reportsConflicts() {
        const Chart chart = chartOf(tree, orgUser + edge("Note", "User"));
        QCOMPARE(chart.problems.size(), 1U);
        QCOMPARE(chart.problems[0].kind, Problem::Kind::KeyConflict);
        VERIFY_CONTAINS(problemsOf(chart),
                        "OrgUser gives User's PK as Org#{o}, but NoteUser gives it as Note#{n}");
    }

    void cutsCycles() {
        const Chart chart = chartOf(tree, orgUser + edge("User", "Org"));
        VERIFY_CONTAINS(problemsOf(chart), "UserOrg makes a cycle");
        COMPARE_TEXT(keysOf(chart, "User"), "PK=Org#{o} SK=User#{u}");
        const Chart manager = chartOf(tree, edge("User", "User", R"("index": "GSI1", "header": "{boss}")"));
        COMPARE_TEXT(problemsOf(manager), "");
        VERIFY_CONTAINS(keysOf(manager, "User"), "G1=User#{boss} G2=User#{u}");
    }

    void reportsFaults_data() {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        QTest::newRow("parent")
            << R"("entities": [{"name": "User"}], "links": [{"name": "l", "parent": "Usr", "child": "User"}])"
            << R"(l names the entity "Usr", which doesn't exist. Did you mean "User"?)";
        QTest::newRow("twice") << R"("entities": [{"name": "A"}, {"name": "A"}])" << "more than one entity";
        QTest::newRow("template") << R"("entities": [{"name": "A", "id": "{a"}])"
                                  << "A's id: This { is never closed";
        QTest::newRow("pin") << R"("entities": [{"name": "A", "keys": {"Sk": "x"}}])"
                             << R"(Did you mean "SK"?)";
        QTest::newRow("computed")
            << R"("entities": [{"name": "A", "attributes": {"a": {"template": "{a}!"}}}])"
            << "computed from itself";
        QTest::newRow("copy") << R"("entities": [{"name": "A", "copyOf": "A"}])" << "copy of itself";
        QTest::newRow("default")
            << R"("entities": [{"name": "A", "attributes": {"a": {"type": "integer", "default": "x"}}}])"
            << "must be a whole number";
        QTest::newRow("table name") << R"("tables": [{"name": "a b", "partitionKey": "PK"}])" << "3 to 255";
        QTest::newRow("local")
            << R"("tables": [{"name": "App", "partitionKey": "PK", "indexes": [{"name": "LSI", "local": true, "sortKey": "L"}]}])"
            << "its table needs a sort key";
        QTest::newRow("samples") << R"("samples": {"Gone": [{}]})" << "no such entity";
    }

    void reportsFaults() {
        QFETCH(QString, fields);
        QFETCH(QString, message);
        VERIFY_CONTAINS(problemsOf(flatten(modelOf(fields.toStdString()))), message.toStdString());
    }
};

KEYLOOM_TEST(FlattenTest)
#include "flatten_test.moc"
