#include "app/gui/look/theme.h"
#include "tests/support/testing.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Settings and recovered work go to a scratch folder, never the user's.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("KEYLOOM_TEST_PLATFORM", "offscreen").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("KeyloomTests");
    keyloom::gui::applyAppearance(keyloom::gui::Appearance::Light);
    return keyloom::testing::runTests(QApplication::arguments());
}
