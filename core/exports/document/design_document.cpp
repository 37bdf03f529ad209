#include "core/exports/document/design_document.h"

#include "core/exports/document/sections.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace keyloom {
namespace document {
namespace {

constexpr std::size_t mostRows = 2000;
constexpr std::size_t longestNote = 400;

std::string summaryOf(const Report& report) {
    const Model& model = *report.model;
    std::size_t indexes = 0;
    for (const Table& table : model.tables)
        indexes += table.indexes.size();
    return join({counted(model.tables.size(), "table"), counted(indexes, "index", "indexes"),
                 counted(model.entities.size(), "entity", "entities"),
                 counted(report.plans.size() + report.writes.size(), "access pattern"), report.summary()},
                " · ");
}

Blocks designOf(const ExportInput& input, Task& task) {
    const auto report = reportOf(input, task);
    const Model& model = *input.model;
    Blocks blocks{Heading{1, trimmed(model.name).empty() ? "DynamoDB design" : model.name}};
    addDescription(blocks, model.description);
    blocks.emplace_back(Paragraph{{summaryOf(*report), Style::Muted}});
    if (!model.entities.empty()) {
        blocks.emplace_back(Heading{2, "Diagram"});
        blocks.emplace_back(diagramOf(model, *report->chart));
    }
    for (const auto add : {addTables, addChart, addPatterns, addEntities, addSamples, addFindings}) {
        task.throwIfCancelled();
        add(blocks, *report);
    }
    addCost(blocks, *report, input.prices, task);
    return blocks;
}

} // namespace

void addGrid(Blocks& blocks, Grid grid) {
    const std::size_t rows = grid.rows.size();
    grid.rows.resize(std::min(rows, mostRows));
    grid.dropEmptyColumns();
    if (!grid.headings.empty())
        blocks.emplace_back(std::move(grid));
    if (rows > mostRows)
        blocks.emplace_back(
            Paragraph{{fmt::format("{} left out.", counted(rows - mostRows, "more row is", "more rows are")),
                       Style::Muted}});
}

void addDescription(Blocks& blocks, const std::string& description) {
    static const QRegularExpression blankLine(R"(\n\s*\n)");
    for (const QString& paragraph : QString::fromStdString(description).split(blankLine))
        if (const QString line = paragraph.simplified(); !line.isEmpty())
            blocks.emplace_back(Paragraph{line.toStdString()});
}

Text noteOf(const std::string& description) {
    return {shortened(QString::fromStdString(description).simplified().toStdString(), longestNote),
            Style::Muted};
}

} // namespace document

Warnings writeMarkdown(const ExportInput& input, const Sink& sink, Task& task) {
    sink(document::toMarkdown(document::designOf(input, task)));
    return {};
}

Warnings writeHtml(const ExportInput& input, const Sink& sink, Task& task) {
    sink(document::toHtml(document::designOf(input, task), task));
    return {};
}

} // namespace keyloom
