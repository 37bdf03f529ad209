#pragma once

#include "app/gui/document/document.h"
#include "app/gui/widgets/row_list.h"
#include "core/browse/outline.h"

namespace keyloom::gui {

class Findings;

/// Tables, entities and indexes. Dragging an entity onto a row gives it that parent, on that row's index.
class EntityTree : public RowList {
public:
    EntityTree(Document& document, const Findings& findings);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Drag {
        OutlineRow source;
        QPoint start;
        bool moving = false;
        std::optional<std::size_t> target;
    };

    void refresh();
    void followSelection();
    void endDrag();

    Document& m_document;
    const Findings& m_findings;
    std::vector<OutlineRow> m_outline;
    std::optional<Drag> m_drag;
};

} // namespace keyloom::gui
