#include "app/gui/window/application.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

#include <clocale>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    // Graphviz would otherwise switch it for every thread during each layout.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setOrganizationName("Keyloom");
    QApplication::setApplicationName("keyloom");
    QApplication::setDesktopFileName("keyloom");
    QApplication::setApplicationVersion(KEYLOOM_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Keyloom: DynamoDB single-table design.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"data", "Use DIR/ENTITY.jsonl in place of the samples.", "DIR"});
    parser.addPositionalArgument("FILE", "Models to open, or files to import.", "[FILE...]");
    parser.process(application);

    keyloom::gui::setUpApplication();
    keyloom::gui::MainWindow window;
    window.files().recover();
    for (const QString& path : parser.positionalArguments())
        window.files().open(path, parser.value("data"));
    window.show();
    return QApplication::exec();
}
