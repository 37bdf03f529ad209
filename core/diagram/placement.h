#pragma once

#include "core/support/task.h"

#include <QRect>

#include <optional>
#include <vector>

// Where boxes and the lines between them go. Layout sees only sizes, never a user's text.
namespace keyloom {

struct BoxGraph {
    struct Box {
        QSize size;
        /// Boxes with the same one share a frame. They are numbered from 0 with no gaps.
        std::size_t frame = 0;
        /// It goes in its frame's top left corner, and has no lines.
        bool isTitle = false;
        bool operator==(const Box&) const = default;
    };
    struct Line {
        std::size_t from = 0;
        std::size_t to = 0;
        /// Other lines are kept short and straight before this one.
        bool isLoose = false;
        bool operator==(const Line&) const = default;
    };

    std::vector<Box> boxes;
    /// Each stays within a frame.
    std::vector<Line> lines;
    bool operator==(const BoxGraph&) const = default;
};

struct Placement {
    QSize size;
    std::vector<QRect> boxes;
    /// By line: its start, then three points for each cubic Bézier piece.
    std::vector<std::vector<QPointF>> curves;
    std::vector<QRect> frames;

    std::optional<std::size_t> boxAt(QPoint point) const;
    /// Where an arrow key leads. `direction` is one step along an axis.
    std::optional<std::size_t> neighbour(std::size_t box, QPoint direction) const;
};

/// Lines run from left to right, and unconnected parts are packed into a wide picture. Any thread may call
/// it. Throws an Error for a connected part that is too large.
Placement place(const BoxGraph& graph, Task& task = Task::unwatched());

} // namespace keyloom
