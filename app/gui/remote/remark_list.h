#pragma once

#include "core/remote/remark.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QSplitter;

namespace keyloom::gui {

class MainWindow;
class RowList;
class Workspace;

/// Remarks under headings, above the whole text of the chosen one. Each leads to its part of the model.
class RemarkList : public QWidget {
public:
    struct Group {
        QString heading;
        std::vector<Remark> remarks;
    };

    RemarkList(MainWindow& window, Workspace& workspace);

    /// Chooses the first of the worst.
    void setGroups(const std::vector<Group>& groups);
    /// In place of any remarks.
    void setHint(const QString& hint);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showDetails(std::size_t row);
    void showInModel();

    MainWindow& m_window;
    Workspace& m_workspace;
    QLabel* m_hint;
    QSplitter* m_results;
    RowList* m_rows;
    QPlainTextEdit* m_details;
    QPushButton* m_show;
    /// By row. A heading's has no subject.
    std::vector<Remark> m_remarks;
};

} // namespace keyloom::gui
