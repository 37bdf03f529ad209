#pragma once

#include "core/diagram/diagram.h"
#include "core/diagram/placement.h"

class QPainter;

namespace keyloom::gui {

/// A diagram, measured and laid out. Any thread may make and paint one.
class DiagramScene {
public:
    /// Keeps the layout of `previous`, if there is one and it has the same boxes and lines.
    DiagramScene(const Model& model, const Chart& chart, const DiagramScene* previous, Task& task);

    const Diagram& diagram() const { return m_diagram; }
    const Placement& placement() const { return *m_placement; }

    /// Paints what is within `exposed`. `zoom` is the painter's: what would be too small to read is left out.
    void paint(QPainter& painter, const QRect& exposed, double zoom = 1,
               std::optional<std::size_t> selected = {}) const;

private:
    void paintEdge(QPainter& painter, std::size_t edge, double zoom, bool isMarked) const;

    Diagram m_diagram;
    BoxGraph m_graph;
    std::shared_ptr<const Placement> m_placement;
};

} // namespace keyloom::gui
