#include "app/gui/pictures/view_pictures.h"

#include "app/gui/chart/chart_cell.h"
#include "app/gui/diagram/diagram_scene.h"
#include "app/gui/items/item_cell.h"
#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "app/gui/widgets/header_cell.h"
#include "core/support/text.h"

namespace keyloom::gui {
namespace {

constexpr int margin = 12;
constexpr int widestColumn = 1600;
/// For an entity's dot, or a pin.
constexpr int markRoom = 20;

struct GridPicture {
    QStringList headings;
    int rows = 0;
    int rowHeight = 0;
    std::function<int(int row, int column)> contentWidth;
    std::function<void(QPainter&, const QRect&, int row, int column)> paintCell;
    QString note;
};

/// With some to spare, as each format lays text out a little differently.
int widthOf(const QString& text, const QFont& font) {
    return QFontMetrics(font).horizontalAdvance(oneLine(text)) * 21 / 20 + 2;
}

Picture pictureOf(const GridPicture& grid) {
    std::vector<int> edges{margin};
    for (int column = 0; column < grid.headings.size(); ++column) {
        int width = widthOf(grid.headings[column], headerFont());
        for (int row = 0; row < grid.rows; ++row)
            width = std::max(width, grid.contentWidth(row, column));
        edges.push_back(edges.back() + std::min(width, widestColumn) + 2 * cellPadding);
    }
    const QRect cells(margin, margin + headerHeight(), edges.back() - margin, grid.rows * grid.rowHeight);
    const QRect note(margin, cells.bottom() + 1, std::max(cells.width(), widthOf(grid.note, valueFont())),
                     grid.note.isEmpty() ? 0 : headerHeight() + 4);
    const auto paint = [grid, edges, cells, note](QPainter& painter, Task& task) {
        const auto columns = static_cast<int>(grid.headings.size());
        const auto rectOf = [&](int column, int top, int height) {
            const auto left = edges.begin() + column;
            return QRect(left[0], top, left[1] - left[0], height);
        };
        for (int column = 0; column < columns; ++column)
            paintHeaderCell(painter, rectOf(column, margin, headerHeight()), grid.headings[column],
                            headerFont(), column + 1 < columns && grid.headings[column + 1].isEmpty());
        for (int row = 0; row < grid.rows; ++row) {
            task.report(static_cast<std::size_t>(row), static_cast<std::size_t>(grid.rows));
            for (int column = 0; column < columns; ++column)
                grid.paintCell(painter, rectOf(column, cells.top() + row * grid.rowHeight, grid.rowHeight),
                               row, column);
        }
        painter.fillRect(margin - 1, margin - 1, cells.width() + 1, 1, theme().line);
        painter.fillRect(margin - 1, margin, 1, cells.bottom() + 1 - margin, theme().line);
        QRect area = note;
        drawLine(painter, area, grid.note, valueFont(), theme().muted);
    };
    return {{note.width() + 2 * margin, note.top() + note.height() + margin}, paint};
}

QString noteOn(const ItemListing& listing, int attributes) {
    QStringList sentences;
    const std::size_t all = listing.items().view(listing.index()).size();
    if (all == 0)
        sentences << QObject::tr("No items.");
    else if (listing.size() < all)
        sentences << QObject::tr("Filtered from %1.").arg(qs(counted(all, "item")));
    if (listing.size() > mostPicturedItems)
        sentences << QObject::tr("These are the first %1 of %2.")
                         .arg(mostPicturedItems)
                         .arg(qs(counted(listing.size(), "item")));
    if (attributes > mostPicturedAttributes)
        sentences << QObject::tr("Only an item's first %1 attributes are shown.").arg(mostPicturedAttributes);
    return sentences.join(' ');
}

} // namespace

Picture diagramPicture(const Model& model, const Chart& chart, Task& task) {
    const auto scene = std::make_shared<const DiagramScene>(model, chart, nullptr, task);
    const QSize size = scene->placement().size;
    return {size, [scene, size](QPainter& painter, Task&) { scene->paint(painter, {QPoint(), size}); }};
}

Picture chartPicture(const std::shared_ptr<const Chart>& chart) {
    const std::vector<std::string> keys = chartColumns(*chart);
    const auto cellAt = [chart, keys](int row, int column) {
        return ChartCell::of(*chart, static_cast<std::size_t>(row),
                             column == 0 ? nullptr : &keys[static_cast<std::size_t>(column) - 1]);
    };
    const auto widthAt = [chart, cellAt](int row, int column) {
        const ChartCell cell = cellAt(row, column);
        const ChartEntry& entry = chart->entries[cell.entry];
        if (!cell.isName)
            return cell.key ? widthOf(qs(cell.key->text()), keyFont()) + markRoom : 0;
        return markRoom + widthOf(qs(entry.name), valueFont()) +
               (chart->tables.size() > 1 ? 8 + widthOf(qs(chart->tableOf(entry).name), smallFont()) : 0);
    };
    return pictureOf(
        {.headings = QStringList(QObject::tr("Entity")) + qs(keys),
         .rows = static_cast<int>(chart->entries.size()),
         .rowHeight = QFontMetrics(valueFont()).height() + 10,
         .contentWidth = widthAt,
         .paintCell = [chart, cellAt](QPainter& painter, const QRect& rect, int row, int column) {
             paintChartCell(painter, rect, *chart, cellAt(row, column));
         }});
}

Picture itemsPicture(const std::shared_ptr<const ItemListing>& listing) {
    const auto model = std::make_shared<ItemsModel>();
    model->setListing(listing);
    const auto rows = static_cast<int>(std::min(listing->size(), mostPicturedItems));
    int attributes = 1;
    for (int row = 0; row < rows; ++row)
        attributes = std::max(attributes, static_cast<int>(model->row(row).attributes.size()));
    QStringList headings;
    for (int column = 0; column < model->keyColumns() + std::min(attributes, mostPicturedAttributes);
         ++column)
        headings << model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    const auto widthAt = [model](int row, int column) {
        const ItemCell* cell = model->cellAt(model->index(row, column));
        const int text = cell ? widthOf(textOf(*cell), cell->isKey ? keyFont() : valueFont()) : 0;
        if (column >= model->keyColumns())
            return std::max(text, cell ? widthOf(qs(cell->name), smallFont()) : 0);
        return std::max(text + markRoom,
                        column == 0 ? widthOf(summaryOf(model->partition(row)), smallFont()) : 0);
    };
    return pictureOf({.headings = headings,
                      .rows = rows,
                      .rowHeight = QFontMetrics(valueFont()).height() * 2 + 6,
                      .contentWidth = widthAt,
                      .paintCell =
                          [model](QPainter& painter, const QRect& rect, int row, int column) {
                              paintItemCell(painter, rect, *model, model->index(row, column), {});
                          },
                      .note = noteOn(*listing, attributes)});
}

} // namespace keyloom::gui
