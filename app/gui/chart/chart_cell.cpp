#include "app/gui/chart/chart_cell.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/edit/record_edits.h"
#include "core/support/lists.h"

namespace keyloom::gui {

std::vector<std::string> chartColumns(const Chart& chart) {
    std::vector<std::string> keys;
    for (const TableLayout& table : chart.tables)
        for (const KeyAttribute& key : table.keys)
            addOnce(keys, key.name);
    return keys;
}

ChartCell ChartCell::of(const Chart& chart, std::size_t entry, const std::string* keyName) {
    const auto key = keyName ? chart.tableOf(chart.entries[entry]).keyPosition(*keyName) : std::nullopt;
    return {entry, keyName == nullptr, key ? &chart.entries[entry].keys[*key] : nullptr};
}

void paintChartCell(QPainter& painter, const QRect& rect, const Chart& chart, const ChartCell& cell,
                    const QColor& tint, const QIcon& finding) {
    const ChartEntry& entry = chart.entries[cell.entry];
    const ChartKey* key = cell.key;
    if (tint.isValid() || (!cell.isName && !key))
        painter.fillRect(rect, tint.isValid() ? tint : theme().chrome);
    drawCellBorder(painter, rect);

    QRect area = rect.adjusted(cellPadding, 0, -5, -1);
    if (cell.isName) {
        drawEntityDot(painter, area, entityColour(ownerOf(chart, entry.table, {cell.entry}).position));
        drawLine(painter, area, qs(entry.name), valueFont(), entry.isMarker() ? theme().muted : theme().text);
        area.adjust(8, 0, 0, 0);
        if (chart.tables.size() > 1)
            drawLine(painter, area, qs(chart.tableOf(entry).name), smallFont(), theme().muted);
    } else if (key) {
        if (key->origin == ChartKey::Origin::Pinned)
            drawIconRight(painter, area, icon("pin", &Theme::accent));
        if (!finding.isNull())
            drawIconRight(painter, area, finding);
        painter.setOpacity(key->origin == ChartKey::Origin::Attribute ? 0.6 : 1);
        drawTemplate(painter, area, qs(key->text()), theme().text);
        painter.setOpacity(1);
    }
}

} // namespace keyloom::gui
