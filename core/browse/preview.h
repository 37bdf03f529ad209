#pragma once

#include "core/browse/row_marks.h"
#include "core/planner/trial.h"

// A pattern or a typed query, run on the samples and put into words. These throw nothing but Cancelled.
namespace keyloom {

/// Text typed for parameters, by name.
using TypedParameters = std::map<std::string, std::string>;

struct PreviewParameter {
    std::string name;
    /// The value in use, as it would be typed.
    std::string text;
    std::string refusal;
};

/// A row on which the answer and the meaning disagree.
struct StrayRow {
    ItemOrigin origin;
    /// The index that was read, or the table for an item that is not in it.
    std::size_t index = 0;
    /// Its entity and its table keys.
    std::string title;
    /// "missing: not in GSI1".
    std::string note;
};

struct Preview {
    /// Positions in the chart's tables, and in that table's indexes.
    std::size_t table = 0;
    std::size_t index = 0;
    std::vector<PreviewParameter> parameters;
    /// The same, as an `example` would hold them.
    Value values;
    /// At most one of these is present. With neither, `remark` says what is needed.
    std::shared_ptr<const Trial> trial;
    std::string fault;
    /// The fault lies in the parameters together, and not in the plan or in any one of them.
    bool valuesClash = false;

    /// The key condition and the filter with their values, as a typed query.
    std::string query;
    /// The DynamoDB API request, or a list of them for a fan-out.
    Value request;
    /// "2 returned", "3 read and dropped" (empty for none), "0.5 RCU".
    std::string returned;
    std::string dropped;
    std::string units;
    /// What else there is to say of the read, such as what `then` did.
    std::string remark;
    MarkedRows marks;
    /// The top and bottom rows of those returned, or failing that, of those read.
    std::optional<std::pair<ItemOrigin, ItemOrigin>> extent;

    /// A sentence, if the answer is not the meaning.
    std::string difference;
    /// The first few of each kind.
    std::vector<StrayRow> strays;
};

/// Parameters that are not typed come from the example, or else a sample. `all` has the patterns that follow.
Preview previewPattern(const ItemStore& store, const PlannedPattern& planned,
                       const std::vector<PlannedPattern>& all, const TypedParameters& typed = {},
                       Task& task = Task::unwatched());
/// Adds the difference and the strays, and marks them. It goes through every record of the entities.
void addDifference(Preview& preview, const ItemStore& store, const PlannedPattern& planned,
                   Task& task = Task::unwatched());
Preview previewQuery(const ItemStore& store, std::size_t table, std::size_t index, std::string_view text,
                     Task& task = Task::unwatched());

/// Values in the samples that hold `text` and agree with the parameters before this one.
std::vector<std::string> completionsFor(const ItemStore& store, const Meaning& meaning, ValueView values,
                                        std::string_view parameter, std::string_view text,
                                        const Task& task = Task::unwatched());

} // namespace keyloom
