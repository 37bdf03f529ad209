#pragma once

#include "core/cost/comparison.h"
#include "core/cost/partitions.h"

// The bill's tables and sentences, as the window and the command line both show them.
namespace keyloom::cost {

/// A line of a table, which opens to show its arithmetic.
struct Line {
    std::vector<std::string> cells;
    /// What it is about, if that is a part of the model.
    std::optional<Subject> subject;
    std::vector<Step> steps;
    /// Its last figure rests on something that the model does not say.
    bool assumed = false;
    /// What is wrong, if something is.
    std::string warning;
    bool isTotal = false;
    /// For a pattern, the cell that has its calls a month.
    std::optional<std::size_t> rateColumn;
    bool operator==(const Line&) const = default;
};

struct Sheet {
    std::vector<std::string> headings;
    std::vector<Line> lines;
    bool operator==(const Sheet&) const = default;
};

Sheet patternSheet(const Bill& bill);
Sheet indexSheet(const Chart& chart, const Bill& bill);
Sheet partitionSheet(const Chart& chart, const std::vector<PartitionLoad>& loads);
Sheet comparisonSheet(const Comparison& comparison);

/// "about $38 a month", or empty if the model has no workload.
std::string monthlyInWords(const Bill& bill);
/// Which billing mode is cheaper, by how much, and at which prices.
std::string verdictOf(const Bill& bill, const Prices& prices);
/// What the figures leave out, a sentence for each.
std::vector<std::string> caveatsOf(const Bill& bill);
std::vector<std::string> caveatsOf(const Comparison& comparison);

} // namespace keyloom::cost
