#include "app/gui/diagram/diagram_scene.h"
#include "app/gui/diagram/diagram_view.h"
#include "tests/gui/driver.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

gui::DiagramView& openDesk(Driver& user) {
    user.open(sourcePath("resources/examples/support-desk.keyloom.json"));
    user.press("Ctrl+Shift+D");
    return user.workspace().diagram();
}

/// Thirty trees of ten.
gui::DiagramView& openForest(Driver& user) {
    std::string entities;
    std::string links;
    for (int each = 0; each < 300; ++each) {
        entities += fmt::format(R"({}{{"name": "E{}", "id": "{{id{}}}"}})", each == 0 ? "" : ",", each, each);
        if (each % 10 != 0)
            links += fmt::format(R"({}{{"name": "l{}", "parent": "E{}", "child": "E{}"}})",
                                 each == 1 ? "" : ",", each, each / 10 * 10, each);
    }
    user.openModel(fmt::format(R"("entities": [{}], "links": [{}])", entities, links));
    user.press("Ctrl+Shift+D");
    return user.workspace().diagram();
}

QRect boxOf(const gui::DiagramView& view, const Subject& subject) {
    return view.transform().mapRect(
        view.scene()->placement().boxes[view.scene()->diagram().find(subject).value()]);
}

} // namespace

class DiagramViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void selectsEachKindOfPartByClick() {
        Driver user;
        const gui::DiagramView& view = openDesk(user);
        for (const Subject& subject :
             {Subject::ofEntity("Ticket"), Subject::ofLink("getUsersByOrg"),
              Subject::ofIndex("SupportDesk", "GSI1"), Subject::ofTable("SupportDesk")}) {
            QVERIFY(view.viewport()->rect().contains(boxOf(view, subject)));
            QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, boxOf(view, subject).center());
            user.settle();
            QVERIFY(user.document().subject() == subject);
            QCOMPARE(user.find<QLineEdit>("Name").text().toStdString(), subject.name);
        }
    }

    void movesTheSelectionByKeys() {
        Driver user;
        const gui::DiagramView& view = openDesk(user);
        for (const char* name : {"getUsersByOrg", "User", "getTicketsByUser", "Ticket", "GSI1", "GSI1"}) {
            user.press("Right");
            COMPARE_TEXT(user.document().subject().name, name);
        }
        user.press("Left");
        QVERIFY(view.accessibleDescription().startsWith("Entity Ticket\nPK: Org#{orgId}"));
        user.press("Up");
        COMPARE_TEXT(user.document().subject().name, "SupportDesk");
        user.press("PgUp");
        user.press("Return");
        user.type("Case");
        QVERIFY(view.scene()->diagram().find(Subject::ofEntity("Case")));
    }

    void laysOutOnlyOnShowAndOnlyForNewStructure() {
        Driver user;
        user.open(sourcePath("resources/examples/support-desk.keyloom.json"));
        const gui::DiagramView& view = user.workspace().diagram();
        QVERIFY(!view.scene());
        user.choose("Design views", "Diagram");
        const auto first = view.scene();
        user.fill("Prefix in keys", "Firm");
        QVERIFY(view.scene() != first);
        QCOMPARE(&view.scene()->placement(), &first->placement());
        user.press("Ctrl+2");
        user.click("+ Entity");
        QCOMPARE(&view.scene()->placement(), &first->placement());
        user.press("Ctrl+Shift+D");
        QCOMPARE(view.scene()->placement().boxes.size(), first->placement().boxes.size() + 1);
    }

    void followsTheSelectionZoomsAndPansAmongManyEntities() {
        Driver user;
        const gui::DiagramView& view = openForest(user);
        QVERIFY(view.zoom() > 0.6);
        const Subject far = Subject::ofEntity("E155");
        QVERIFY(!view.viewport()->rect().intersects(boxOf(view, far)));
        user.document().select(far);
        QVERIFY(view.viewport()->rect().contains(boxOf(view, far)));
        user.press("0");
        QVERIFY(
            view.viewport()->rect().contains(view.transform().mapRect(view.scene()->placement().frames[0])));
        user.press("1");
        QCOMPARE(view.zoom(), 1.0);
        user.click("Zoom in");
        QCOMPARE(view.zoom(), 1.25);
        const QPoint start = boxOf(view, far).center();
        user.press("Shift+Right");
        QCOMPARE(boxOf(view, far).center(), start - QPoint(80, 0));
        QTest::mousePress(view.viewport(), Qt::MiddleButton, {}, {20, 20});
        QTest::mouseMove(view.viewport(), {100, 30});
        QTest::mouseRelease(view.viewport(), Qt::MiddleButton, {}, {100, 30});
        const QPoint held = boxOf(view, far).center();
        QCOMPARE(held, start + QPoint(0, 10));
        QWheelEvent turn(held, {}, {}, {0, -120}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
        QApplication::sendEvent(view.viewport(), &turn);
        QCOMPARE(view.zoom(), 1.0);
        QVERIFY((boxOf(view, far).center() - held).manhattanLength() <= 3);
    }

    void takesRoomFromTheItemsOnlyWhileOnShow() {
        Driver user;
        const gui::DiagramView& view = openForest(user);
        const int tall = view.height();
        user.press("Ctrl+2");
        QVERIFY(user.find("Entity chart").height() < tall - 50);
        user.press("Ctrl+Shift+D");
        QCOMPARE(view.height(), tall);
    }

    void saysWhatToDoWhenEmpty() {
        Driver user;
        user.click("New model");
        user.press("Ctrl+Shift+D");
        const auto* hint = user.workspace().diagram().findChild<QLabel*>();
        QVERIFY(hint->isVisible() && hint->text().contains("+ Entity"));
        user.press("Right");
        user.press("Ctrl+E");
        QVERIFY(!hint->isVisible());
        user.document().history().undo();
        QVERIFY(hint->isVisible());
    }
};

KEYLOOM_TEST(DiagramViewTest)
#include "diagram_view_test.moc"
