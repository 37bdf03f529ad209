// Drives the real window on a small, a wide and a long model, and times it beside the Node baseline.
//   build/bin/window_bench [TICKETS]
#include "app/gui/look/text.h"
#include "app/gui/window/files.h"
#include "core/edit/entity_edits.h"
#include "core/edit/table_edits.h"
#include "core/formats/model_file.h"
#include "core/planner/planned_patterns.h"
#include "core/samples/generator.h"
#include "tests/gui/driver.h"

#include <QApplication>
#include <QComboBox>
#include <QProcess>
#include <QThread>
#include <fmt/core.h>

#include <sys/resource.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

double millisOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// A stall is one turn of the event loop, with the input that began it: what the window can't repaint during.
class Stalls {
public:
    explicit Stalls(Driver& user) : m_user(user) {}

    void turn(const std::function<void()>& input = {}) {
        const double millis = millisOf([&] {
            if (input)
                input();
            QCoreApplication::processEvents();
        });
        m_longest = std::max(m_longest, millis);
        if (input)
            m_inputs.push_back(millis);
    }

    void waitUntil(const std::function<bool()>& done) {
        while (!done()) {
            QThread::usleep(500);
            turn();
        }
    }

    /// At a quick typist's pace, whether or not the work behind the last key is done.
    void key(Qt::Key code, const QString& text = {}, Qt::KeyboardModifiers modifiers = {}) {
        turn([&] { QTest::sendKeyEvent(QTest::Click, QApplication::focusWidget(), code, text, modifiers); });
        const QDeadlineTimer next(60);
        waitUntil([&] { return next.hasExpired(); });
    }

    void type(const QString& text) {
        for (const QChar character : text)
            key(static_cast<Qt::Key>(character.toUpper().unicode()), character);
    }

    void report(std::string_view action) {
        waitUntil([&] { return m_user.document().jobs().idle(); });
        std::ranges::sort(m_inputs);
        fmt::print("  {:32} {:5.1f} ms a key, longest stall {:5.1f} ms\n", action,
                   m_inputs[m_inputs.size() / 2], m_longest);
        m_inputs.clear();
        m_longest = 0;
    }

private:
    Driver& m_user;
    std::vector<double> m_inputs;
    double m_longest = 0;
};

int ticketRow(Driver& user) {
    return static_cast<int>(user.model().entities.size()) - 1;
}

void timeTyping(Driver& user) {
    Stalls stalls(user);
    user.clickCell("Entity chart", ticketRow(user), 2);
    user.press("F2");
    user.press("End");
    stalls.type("-version2");
    stalls.report("typing a key template");
    user.press("Return");

    user.clickCell("Entity chart", ticketRow(user), 0);
    user.press("Ctrl+5");
    user.press("End");
    stalls.type("Renamed");
    stalls.report("renaming an entity");

    user.clickCell("Items", 0, 1);
    for (int page = 0; page < 20; ++page)
        stalls.key(Qt::Key_PageDown);
    stalls.key(Qt::Key_End, {}, Qt::ControlModifier);
    stalls.report("scrolling the items");

    user.clickCell("Entity chart", ticketRow(user), 0);
    user.press("Ctrl+4");
    stalls.type("edited");
    stalls.key(Qt::Key_Return);
    stalls.report("editing a record");

    user.press("Ctrl+F");
    stalls.type("open");
    stalls.report("finding text");
    user.fill("Find in items", {});

    user.press("Ctrl+3");
    for (int step = 0; step < 3; ++step)
        stalls.key(Qt::Key_Z, {}, Qt::ControlModifier);
    stalls.report("undoing");
}

/// The last pattern stays running for the typing that follows.
void timePatterns(Driver& user) {
    Stalls stalls(user);
    user.press("Ctrl+L");
    stalls.type("priority > 1 AND size(subject) > 0");
    stalls.report("typing a Scan");
    user.press("Escape");

    user.press("Ctrl+Shift+P");
    for (const Qt::Key key :
         {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Home, Qt::Key_Down})
        stalls.key(key);
    stalls.report("choosing patterns");

    user.press("F2");
    stalls.type("renamed");
    stalls.report("renaming a pattern");

    user.click("Where");
    stalls.type("attribute_exists(PK)");
    stalls.report("typing a pattern's condition");
    user.fill("Where", {});

    user.fill(
        gui::qs(planChain(user.model(), user.document().chart(), "renamed")[0].meaning->parameters[0].name),
        {});
    stalls.type("nothing");
    stalls.report("typing a parameter");
    user.click("Reset");
}

/// With the longest text of each kind on show.
void timeCode(Driver& user) {
    Stalls stalls(user);
    for (const char* format : {"typescript", "html", "workbench", "batch-write"}) {
        user.press("Ctrl+7");
        auto& formats = user.find<QComboBox>("Format");
        stalls.turn([&] { formats.setCurrentIndex(formats.findData(format)); });
        stalls.waitUntil([&] { return user.document().jobs().idle(); });
        user.click("Code preview");
        for (int page = 0; page < 5; ++page)
            stalls.key(Qt::Key_PageDown);
        stalls.key(Qt::Key_End, {}, Qt::ControlModifier);
        user.document().select(Subject::ofEntity(user.model().entities.back().name));
        user.press("Ctrl+5");
        user.press("End");
        stalls.type("Code");
        stalls.report(fmt::format("editing beside {}", format));
    }
    user.press("Ctrl+2");
}

/// From one key in the sort key's template, which both views sort by, until the new order is on screen.
double rekeyMillis(Driver& user) {
    double best = 1e9;
    user.clickCell("Entity chart", ticketRow(user), 2);
    user.press("F2");
    user.press("Home");
    for (int run = 0; run < 3; ++run) {
        Stalls stalls(user);
        best = std::min(best, millisOf([&] {
                            stalls.turn([] { QTest::keyClick(QApplication::focusWidget(), 'x'); });
                            stalls.waitUntil([&] {
                                return user.document().storeSnapshot() == user.document().snapshot();
                            });
                        }));
        user.settle();
    }
    user.press("Escape");
    return best;
}

Model wideModel() {
    Model model;
    for (int index = 0; index < 20; ++index)
        addIndex(model, "App");
    for (std::size_t entity = 0; entity < 300; ++entity) {
        const std::string name =
            addEntity(model, entity % 5 == 0 ? "" : model.entities[entity - 1 - entity % 5 / 3].name);
        for (int attribute = 0; attribute < 8; ++attribute)
            model.entities.back().attributes.push_back({.name = fmt::format("field{}", attribute)});
        if (entity % 5 == 4)
            setParent(model, name, model.entities[entity / 10 * 5].name,
                      fmt::format("GSI{}", entity / 5 % 20 + 1));
    }
    return generateSamples(model, 3000, 1).appliedTo(model);
}

QString runNode(const QStringList& arguments, const QString& output = {}) {
    QProcess node;
    node.setStandardOutputFile(output);
    node.start("node", arguments);
    if (!node.waitForFinished(-1) || node.exitCode() != 0)
        throw std::runtime_error("node failed");
    return node.readAllStandardOutput();
}

void timeModel(std::string_view title, const Model& model) {
    Driver user;
    const std::string path = user.scratch("model.keyloom.json").toStdString();
    saveModel(model, path);
    fmt::print("{}: opened in {:.0f} ms\n", title, millisOf([&] { user.open(path); }));
    timePatterns(user);
    timeTyping(user);
    timeCode(user);
}

void timeTickets(const std::string& desk, const QString& tickets) {
    Driver user;
    const QString file = user.scratch("Ticket.jsonl");
    runNode({gui::qs(sourcePath("tests/bench/tickets.js")), tickets}, file);
    const double baseline =
        runNode({gui::qs(sourcePath("tests/bench/baseline.js")), "rekey", file}).toDouble() * 1000;
    fmt::print("{} tickets: opened in {:.0f} ms\n", tickets.toStdString(), millisOf([&] {
                   user.window().files().open(gui::qs(desk), user.scratch({}));
                   user.settle();
               }));
    const double rekey = rekeyMillis(user);
    fmt::print("  re-keying and sorting both views {:.0f} ms; Node {:.0f} ms; {:.1f}x\n", rekey, baseline,
               baseline / rekey);
    timePatterns(user);
    timeTyping(user);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("  peak memory {} MB, {:.2f}x the JSON Lines file\n", usage.ru_maxrss / 1024,
               static_cast<double>(usage.ru_maxrss) * 1024 / static_cast<double>(QFile(file).size()));
    timeCode(user);
}

void run(const QString& tickets) {
    const std::string desk = sourcePath("resources/examples/support-desk.keyloom.json");
    timeModel("3 entities, 9 items", loadModel(desk).model);
    if (tickets != "0")
        timeTickets(desk, tickets);
    timeModel("300 entities, 20 indexes", wideModel());
}

} // namespace

int main(int argc, char** argv) {
    return runWithWindow(argc, argv, [] {
        run(QApplication::arguments().value(1, "1000000"));
        return 0;
    });
}
