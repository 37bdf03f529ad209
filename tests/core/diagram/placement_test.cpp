#include "core/diagram/diagram.h"
#include "core/diagram/placement.h"
#include "tests/support/testing.h"

#include <random>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// Two frames, with cycles, repeated lines and boxes that stand alone.
BoxGraph randomGraph(unsigned seed, std::size_t boxes) {
    std::mt19937 random(seed);
    BoxGraph graph{{{{200, 24}, 0, true}, {{900, 24}, 1, true}}};
    for (std::size_t box = 0; box < boxes; ++box)
        graph.boxes.push_back(
            {{60 + static_cast<int>(random() % 200), 30 + static_cast<int>(random() % 40)}, box % 2});
    for (std::size_t line = 0; line < boxes * 2; ++line) {
        const std::size_t from = 2 + random() % boxes;
        const std::size_t to = 2 + random() % boxes;
        if (from != to && from % 2 == to % 2)
            graph.lines.push_back({from, to, random() % 3 == 0});
    }
    return graph;
}

bool touches(const QRect& box, QPointF point) {
    return box.adjusted(-3, -3, 3, 3).contains(point.toPoint());
}

std::string edgesOf(const Diagram& diagram) {
    std::string text;
    for (const DiagramEdge& edge : diagram.edges)
        text += diagram.nodes[edge.from].subject.name + '>' + diagram.nodes[edge.to].subject.name + ' ';
    return text;
}

} // namespace

class PlacementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsBoxesApartAndLinesOnTheirEnds() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            const BoxGraph graph = randomGraph(seed, seed == 0 ? 200 : seed);
            const Placement placed = place(graph);
            QVERIFY(!placed.frames[0].intersects(placed.frames[1]));
            QVERIFY(QRect(QPoint(), placed.size).contains(placed.frames[0] | placed.frames[1]));
            for (std::size_t box = 0; box < graph.boxes.size(); ++box) {
                QCOMPARE(placed.boxes[box].size(), graph.boxes[box].size);
                QVERIFY(placed.frames[graph.boxes[box].frame].contains(placed.boxes[box]));
                for (std::size_t other = 0; other < box; ++other)
                    QVERIFY(!placed.boxes[box].intersects(placed.boxes[other]));
            }
            for (std::size_t line = 0; line < graph.lines.size(); ++line) {
                QCOMPARE(placed.curves[line].size() % 3, 1U);
                QVERIFY(touches(placed.boxes[graph.lines[line].from], placed.curves[line].front()));
                QVERIFY(touches(placed.boxes[graph.lines[line].to], placed.curves[line].back()));
            }
        }
    }

    void givesEveryThreadTheSameLayout() {
        const BoxGraph graph = randomGraph(1, 30);
        std::vector<Placement> placed(8);
        parallelFor(placed.size(), [&](std::size_t each) { placed[each] = place(graph); });
        for (const Placement& each : placed)
            QVERIFY(each.boxes == placed[0].boxes);
    }

    void packsLooseBoxesIntoAWidePicture() {
        const QSize size = place({std::vector<BoxGraph::Box>(300, {{160, 60}})}).size;
        QVERIFY(size.width() > size.height() && size.width() < 4 * size.height());
    }

    void refusesAPartThatWouldTakeTooLong() {
        VERIFY_CONTAINS(errorOf([] { place(randomGraph(1, 6000)); }), "more than 1,000 links");
    }

    void stopsWhenCancelled() {
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, place(randomGraph(1, 10), task));
    }

    void drawsWhatThereIsOfAHalfFinishedDesign() {
        const Model model = modelOf(R"(
            "tables": [{"name": "One", "partitionKey": "PK", "sortKey": "SK",
                        "indexes": [{"name": "GSI1", "partitionKey": "P1", "sortKey": "S1"}]},
                       {"name": "Two", "partitionKey": "PK"}],
            "entities": [{"name": "A", "id": "{a}", "keys": {"P1": "x", "S1": "y"}}, {"name": "B", "id": "{b}", "table": "Two"}],
            "links": [{"name": "self", "parent": "A", "child": "A"}, {"name": "across", "parent": "A", "child": "B"},
                      {"name": "lost", "parent": "A", "child": "Gone", "index": "None"}])");
        const Diagram diagram = diagramOf(model, flatten(model));
        COMPARE_TEXT(edgesOf(diagram), "A>GSI1 A>self self>A across>B A>lost ");
        QVERIFY(diagram.find(Subject::ofEntity("B", "b")) == 1U);
        COMPARE_TEXT(diagram.nodes[*diagram.find(Subject::ofIndex("One", "GSI1"))].detail,
                     "global index · 1 entity");
    }
};

KEYLOOM_TEST(PlacementTest)
#include "placement_test.moc"
