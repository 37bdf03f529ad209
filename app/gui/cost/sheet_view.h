#pragma once

#include "app/gui/cost/sheet_model.h"

#include <QTreeView>

namespace keyloom::gui {

class Workspace;

/// A table of figures. A row opens to its arithmetic, selects what it is about, and leads to its inputs.
class SheetView : public QTreeView {
public:
    SheetView(const QString& name, Workspace& workspace);

    void present(std::shared_ptr<const cost::Sheet> sheet);
    /// Shows the line's arithmetic, and gives it the keyboard.
    void open(std::size_t line);

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void activate(const QModelIndex& index);
    void fitColumns();
    void spanSteps(const QModelIndex& line);
    void followSelection();

    Workspace& m_workspace;
    SheetModel* m_model;
    /// The current row is moving by itself, which must select nothing.
    bool m_isFollowing = false;
};

} // namespace keyloom::gui
