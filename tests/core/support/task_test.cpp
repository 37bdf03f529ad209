#include "core/support/error.h"
#include "core/support/task.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

class TaskTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void reportsProgressUntilCancelled() {
        Task task;
        task.report(1, 4);
        QCOMPARE(task.fraction(), 0.25);
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, task.report(2, 4));
    }

    void runsEachPieceOnceEvenWhenNested() {
        std::vector<int> runs(400);
        parallelFor(20, [&](std::size_t outer) {
            parallelFor(20, [&](std::size_t inner) { ++runs[outer * 20 + inner]; });
        });
        QVERIFY(runs == std::vector(400, 1));
    }

    void passesAnErrorOn() {
        const auto failOnce = [](std::size_t piece) {
            if (piece == 7)
                throw Error("seven");
        };
        COMPARE_TEXT(errorOf([&] { parallelFor(20, failOnce); }), "seven");
    }
};

KEYLOOM_TEST(TaskTest)
#include "task_test.moc"
