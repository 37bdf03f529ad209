#pragma once

#include "core/diagram/diagram.h"

#include <QPainter>

namespace keyloom::gui {

/// Below this zoom, cards are drawn as plain blocks.
constexpr double leastReadableZoom = 0.4;

enum class CardMark { None, Related, Selected };

/// Widths go up in steps, so that most edits leave the layout alone.
QSize cardSize(const DiagramNode& node);
/// `colour` is for an entity.
void paintCard(QPainter& painter, const QRect& box, const DiagramNode& node, const QColor& colour,
               CardMark mark, double zoom);

} // namespace keyloom::gui
