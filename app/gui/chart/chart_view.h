#pragma once

#include "app/gui/document/document.h"

#include <QWidget>

class QLabel;

namespace keyloom::gui {

class ChartModel;
class Findings;
class Grid;

/// The entity chart. Typing in a cell pins its key.
class ChartView : public QWidget {
public:
    ChartView(Document& document, const Findings& findings);
    Grid& grid() const { return *m_grid; }

private:
    void refresh();
    void fitColumns();
    void followSelection();

    Document& m_document;
    const Findings& m_findings;
    ChartModel* m_model;
    Grid* m_grid;
    QLabel* m_hint;
    bool m_following = false;
};

} // namespace keyloom::gui
