#pragma once

#include "app/gui/widgets/grid.h"
#include "app/gui/widgets/row_list.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace keyloom::testing {

/// Runs `work` in an application that needs no display, unless KEYLOOM_TEST_PLATFORM names one, and that
/// keeps its settings and recovered work in a scratch folder.
int runWithWindow(int argc, char** argv, const std::function<int()>& work);

/// Uses the real window by keys and mouse, and waits for its jobs after each action. Controls are found
/// by accessible name, or a button by its text; one that is not on show throws, which fails the test.
class Driver {
public:
    Driver();

    gui::MainWindow& window() { return m_window; }
    gui::Workspace& workspace() const;
    gui::Document& document() const { return workspace().document(); }
    const Model& model() const { return document().model(); }
    /// A path in a folder that goes with the driver.
    QString scratch(const QString& name) const { return m_folder.filePath(name); }

    void open(const std::string& path);
    /// From the fields that follow a model's version.
    void openModel(std::string_view fields);
    void settle();

    template <class Widget = QWidget>
    Widget& find(const QString& name) {
        return static_cast<Widget&>(findWidget(name, Widget::staticMetaObject));
    }
    bool shows(const QString& name);

    /// To whatever has the keyboard. \t and \n are Tab and Enter.
    void type(const QString& text);
    /// Such as "Ctrl+Z".
    void press(const QString& keys);
    void click(const QString& name);
    /// Clicks a line edit, selects its text and types over it.
    void fill(const QString& name, const QString& text);
    /// In a combo box, a tab bar, or a button's menu.
    void choose(const QString& name, const QString& choice);
    /// The `nth` row with that title.
    void clickRow(const QString& list, const QString& title, int nth = 0);
    QPoint rowCentre(const QString& list, const QString& title, int nth = 0);
    void clickCell(const QString& grid, int row, int column);
    /// Through the command palette.
    void command(const QString& words);
    /// Runs `respond` once a modal dialog is up. Call it before the action that opens the dialog.
    void whenAsked(const std::function<void()>& respond);
    void answerWithFile(const QString& path);

    /// A line a row: cells between " | ", with empty ones at the end left out.
    QString cells(const QString& grid, int columns = 99);
    /// A line a row, indented by depth.
    QString rows(const QString& list);
    /// The text of every notice on show.
    QString notices();

private:
    QList<QWidget*> widgetsNamed(const QString& name);
    QWidget& findWidget(const QString& name, const QMetaObject& type);
    void clickAt(QWidget& widget, QPoint position);

    QTemporaryDir m_folder;
    gui::MainWindow m_window;
};

} // namespace keyloom::testing
