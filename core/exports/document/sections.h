#pragma once

#include "core/check/report.h"
#include "core/cost/prices.h"
#include "core/exports/document/blocks.h"

// The parts of the design document. Each adds nothing if it has nothing to say.
namespace keyloom::document {

void addTables(Blocks& blocks, const Report& report);
void addChart(Blocks& blocks, const Report& report);
void addEntities(Blocks& blocks, const Report& report);
void addPatterns(Blocks& blocks, const Report& report);
void addSamples(Blocks& blocks, const Report& report);
void addFindings(Blocks& blocks, const Report& report);
void addCost(Blocks& blocks, const Report& report, const cost::Prices& prices, const Task& task);

/// Without its empty columns, and cut short, with a note, if it is very long.
void addGrid(Blocks& blocks, Grid grid);
/// A paragraph for each that the text has.
void addDescription(Blocks& blocks, const std::string& description);
/// On one line, for a cell.
Text noteOf(const std::string& description);

} // namespace keyloom::document
