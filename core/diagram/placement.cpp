#include "core/diagram/placement.h"

#include "core/diagram/dot_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace keyloom {
namespace {

constexpr int margin = 12;
constexpr int gap = 20;
constexpr double aspect = 2.2;

/// Boxes that lines join, as a graph of their own.
struct Part {
    BoxGraph graph;
    /// Positions in the whole graph.
    std::vector<std::size_t> boxes;
    std::vector<std::size_t> lines;
};

std::vector<Part> partsOf(const BoxGraph& graph) {
    std::vector<std::size_t> leaders(graph.boxes.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leaderOf = [&](std::size_t box) {
        while (leaders[box] != box)
            box = leaders[box] = leaders[leaders[box]];
        return box;
    };
    for (const BoxGraph::Line& line : graph.lines) {
        const std::size_t from = leaderOf(line.from);
        const std::size_t to = leaderOf(line.to);
        leaders[std::max(from, to)] = std::min(from, to);
    }
    std::vector<Part> parts(graph.boxes.size());
    std::vector<std::size_t> inPart(graph.boxes.size());
    for (std::size_t box = 0; box < graph.boxes.size(); ++box) {
        Part& part = parts[leaderOf(box)];
        inPart[box] = part.boxes.size();
        part.boxes.push_back(box);
        part.graph.boxes.push_back(graph.boxes[box]);
    }
    for (std::size_t position = 0; position < graph.lines.size(); ++position) {
        const BoxGraph::Line& line = graph.lines[position];
        Part& part = parts[leaderOf(line.from)];
        part.lines.push_back(position);
        part.graph.lines.push_back({inPart[line.from], inPart[line.to], line.isLoose});
    }
    std::erase_if(parts, [](const Part& part) { return part.boxes.empty(); });
    return parts;
}

/// Stacks rectangles in columns, in order, and returns the size of them all.
QSize pack(std::vector<QRect>& rects) {
    double area = 0;
    int height = 0;
    for (const QRect& rect : rects) {
        area += static_cast<double>(rect.width() + gap) * (rect.height() + gap);
        height = std::max(height, rect.height());
    }
    height = std::max(height, static_cast<int>(std::sqrt(area / aspect)));
    QSize whole(0, 0);
    QPoint next;
    for (QRect& rect : rects) {
        if (next.y() + rect.height() > height)
            next = {whole.width() + gap, 0};
        rect.moveTo(next);
        next.ry() += rect.height() + gap;
        whole = whole.expandedTo({rect.right() + 1, rect.bottom() + 1});
    }
    return whole;
}

void move(Placement& whole, const Part& part, QPoint offset) {
    for (const std::size_t box : part.boxes)
        whole.boxes[box].translate(offset);
    for (const std::size_t line : part.lines)
        for (QPointF& point : whole.curves[line])
            point += offset;
}

QSize placePart(Placement& whole, const Part& part) {
    Placement placed = layOutWithDot(part.graph);
    for (std::size_t box = 0; box < part.boxes.size(); ++box)
        whole.boxes[part.boxes[box]] = placed.boxes[box];
    for (std::size_t line = 0; line < part.lines.size(); ++line)
        whole.curves[part.lines[line]] = std::move(placed.curves[line]);
    return placed.size;
}

/// Places a frame's parts from the frame's own corner, and returns its size.
QSize placeFrame(Placement& whole, const std::vector<const Part*>& parts, const std::function<void()>& step) {
    QSize title(0, 0);
    std::vector<const Part*> content;
    std::vector<QRect> rects;
    for (const Part* part : parts) {
        step();
        const QSize size = placePart(whole, *part);
        if (part->graph.boxes[0].isTitle) {
            title = size;
            move(whole, *part, {margin / 2, margin / 2});
        } else {
            content.push_back(part);
            rects.emplace_back(QPoint(), size);
        }
    }
    const QSize packed = pack(rects);
    const QPoint corner(margin, title.height() + margin);
    for (std::size_t part = 0; part < content.size(); ++part)
        move(whole, *content[part], corner + rects[part].topLeft());
    return {std::max(packed.width() + margin, title.width()) + margin,
            corner.y() + (content.empty() ? 0 : packed.height() + margin)};
}

} // namespace

std::optional<std::size_t> Placement::boxAt(QPoint point) const {
    const auto found = std::ranges::find_if(boxes, [&](const QRect& box) { return box.contains(point); });
    return found == boxes.end() ? std::nullopt
                                : std::optional(static_cast<std::size_t>(found - boxes.begin()));
}

std::optional<std::size_t> Placement::neighbour(std::size_t box, QPoint direction) const {
    const auto along = [&](const QRect& rect) { return direction.x() == 0 ? rect.height() : rect.width(); };
    std::optional<std::size_t> best;
    std::int64_t least = 0;
    for (std::size_t other = 0; other < boxes.size(); ++other) {
        const QPoint offset = boxes[other].center() - boxes[box].center();
        const std::int64_t ahead =
            QPoint::dotProduct(offset, direction) - (along(boxes[box]) + along(boxes[other])) / 2;
        const std::int64_t aside = std::abs(QPoint::dotProduct(offset, direction.transposed()));
        // Going up or down, staying in the column matters more than going far.
        const std::int64_t cost = ahead + (direction.x() == 0 ? 8 * aside : aside);
        if (ahead >= 0 && (!best || cost < least)) {
            best = other;
            least = cost;
        }
    }
    return best;
}

Placement place(const BoxGraph& graph, Task& task) {
    const std::vector<Part> parts = partsOf(graph);
    std::vector<std::vector<const Part*>> byFrame;
    for (const Part& part : parts) {
        const std::size_t frame = part.graph.boxes[0].frame;
        byFrame.resize(std::max(byFrame.size(), frame + 1));
        byFrame[frame].push_back(&part);
    }
    Placement whole;
    whole.boxes.resize(graph.boxes.size());
    whole.curves.resize(graph.lines.size());
    std::size_t done = 0;
    for (const auto& frame : byFrame)
        whole.frames.emplace_back(QPoint(),
                                  placeFrame(whole, frame, [&] { task.report(done++, parts.size()); }));
    whole.size = pack(whole.frames) + QSize(2 * margin, 2 * margin);
    for (std::size_t frame = 0; frame < byFrame.size(); ++frame) {
        whole.frames[frame].translate(margin, margin);
        for (const Part* part : byFrame[frame])
            move(whole, *part, whole.frames[frame].topLeft());
    }
    return whole;
}

} // namespace keyloom
