#include "tests/core/prove/attack.h"
#include "tests/support/testing.h"

using namespace keyloom::testing;

class ProverAttackTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void bruteForceNeverBeatsAProof() {
        const AttackReport report = attackProver(0, 100);
        qInfo("%s", report.summary().c_str());
        QVERIFY2(report.failures.empty(), report.failures.empty() ? "" : report.failures[0].c_str());
        // The attack means something only while it has many proofs to try, and is able to find faults.
        QVERIFY(report.verdicts[0] > report.answers() / 2);
        QVERIFY(report.alsoFound > report.verdicts[1] / 2);
        QVERIFY(report.verdicts[2] < report.answers() / 20);
    }
};

KEYLOOM_TEST(ProverAttackTest)
#include "prover_attack_test.moc"
