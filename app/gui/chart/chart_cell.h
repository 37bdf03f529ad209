#pragma once

#include "core/keys/chart.h"

#include <QIcon>
#include <QPainter>

// The chart's cells, as the view and its pictures draw them.
namespace keyloom::gui {

/// The key attributes of all the tables, each name once.
std::vector<std::string> chartColumns(const Chart& chart);

struct ChartCell {
    std::size_t entry = 0;
    bool isName = false;
    /// Null for the name, and for a key of another table.
    const ChartKey* key = nullptr;

    /// With no `keyName`, the entry's name.
    static ChartCell of(const Chart& chart, std::size_t entry, const std::string* keyName);
};

/// `tint` and `finding` may be null.
void paintChartCell(QPainter& painter, const QRect& rect, const Chart& chart, const ChartCell& cell,
                    const QColor& tint = {}, const QIcon& finding = {});

} // namespace keyloom::gui
