#include "core/cost/bill.h"
#include "core/exports/document/sections.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::document {
namespace {

using cost::dollars;

/// Blank for none, so that a column of reads and writes is easy to scan.
Text amount(double number) {
    return number > 0 ? cost::figure(number) : "";
}

Grid patternCosts(const cost::Bill& bill) {
    Grid grid{.headings = {"Pattern", "Calls a month", "Read units a call", "Write units a call", "A month"},
              .firstAmount = 1};
    for (const cost::PatternCost& pattern : bill.patterns)
        grid.rows.push_back({{{Text(pattern.name, Style::Strong), noteOf(pattern.call.caveat)},
                              {amount(pattern.perMonth)},
                              {amount(pattern.readUnits)},
                              {amount(pattern.writeUnits)},
                              {pattern.perMonth > 0 ? dollars(pattern.monthlyUsd) : ""}}});
    return grid;
}

Grid indexCosts(const cost::Bill& bill) {
    Grid grid{.headings = {"Table or index", "Items", "Size", "Storage a month", "In all a month"},
              .firstAmount = 1};
    for (const cost::IndexCost& index : bill.indexes)
        grid.rows.push_back({{{Text(index.name, Style::Strong)},
                              {amount(index.items)},
                              {cost::dataSize(index.bytes)},
                              {dollars(index.storageUsd)},
                              {dollars(index.monthlyUsd)}}});
    return grid;
}

} // namespace

void addCost(Blocks& blocks, const Report& report, const cost::Prices& prices, const Task& task) {
    const cost::Bill bill =
        cost::billOf({*report.model, *report.chart}, report.plans, prices, cost::Detail::Figures, task);
    blocks.emplace_back(Heading{2, "Cost"});
    if (!bill.hasWorkload()) {
        blocks.emplace_back(Paragraph{"There is no bill, as no pattern has a rate and no entity a count."});
        addGrid(blocks, patternCosts(bill));
        return;
    }
    blocks.emplace_back(Paragraph{
        Text(fmt::format("About {} a month", dollars(bill.monthlyUsd)), Style::Strong)
            .add(fmt::format(", of which {} is storage, at {}, with no free tier. On demand it is {}, and "
                             "provisioned for the peak it is {}.",
                             dollars(bill.storageUsd), prices.description(), dollars(bill.onDemandUsd),
                             dollars(bill.provisionedUsd)))});
    if (!bill.uncounted.empty())
        blocks.emplace_back(Paragraph{
            noteOf(fmt::format("Storage leaves out what has no count: {}.", listInWords(bill.uncounted)))});
    addGrid(blocks, patternCosts(bill));
    addGrid(blocks, indexCosts(bill));
}

} // namespace keyloom::document
