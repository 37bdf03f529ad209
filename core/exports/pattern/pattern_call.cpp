#include "core/exports/pattern/pattern_call.h"

#include "core/dynamo/json.h"
#include "core/edit/naming.h"
#include "core/exports/infrastructure/table_resources.h"
#include "core/exports/pattern/write_call.h"
#include "core/plan/example_parameters.h"
#include "core/plan/parameters.h"
#include "core/plan/plan_requests.h"
#include "core/planner/planned_patterns.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

std::string mergingAdvice(const PatternCall& call) {
    const ReadRequest& first = call.reads[0];
    const TableLayout& table = call.store->chart().tables[first.table];
    std::vector<std::string> keys;
    for (const std::size_t key : table.indexes[first.index].sortKey)
        keys.push_back(table.keys[key].name);
    return fmt::format("There is a request for each of {}. Merge their items{}{}{}.",
                       counted(call.reads.size(), "shard"), keys.empty() ? "" : " by " + listInWords(keys),
                       first.descending && !keys.empty() ? ", descending" : "",
                       first.limit ? fmt::format(", and keep the first {}", *first.limit) : "");
}

void addReads(PatternCall& call, const ExportInput& input, const Task& task) {
    const Chart& chart = call.store->chart();
    const PlannedPattern planned = planChain(*input.model, chart, input.pattern).front();
    if (!planned.canRun())
        throw DesignFault(planned.fault());
    const Meaning& meaning = *planned.meaning;
    Value chosen = Value::map();
    for (const auto& [name, text] : input.parameters)
        chosen.add(name, parameterFromText(meaning, name, text));
    call.parameters = admitParameters(
        chart, meaning, exampleParameters(*call.store, meaning, planned.pattern.example, chosen, task));
    call.reads = requestsFor(chart, meaning, *planned.plan, call.parameters);
    if (call.reads.size() > 1)
        call.warnings.push_back(mergingAdvice(call));
    if (!planned.pattern.then.empty())
        call.warnings.push_back(fmt::format("This is the first step. Run {} for each item that it returns.",
                                            planned.pattern.then));
}

/// Whoever gives some values may think that they are all.
void warnOfBorrowedValues(PatternCall& call, const ExportInput& input) {
    std::vector<std::string> borrowed;
    for (const Field& field : call.parameters.fields())
        if (!input.parameters.contains(std::string(field.name)))
            borrowed.push_back(fmt::format("{} is {}", field.name, excerpt(field.value)));
    if (!input.parameters.empty() && !borrowed.empty())
        call.warnings.push_back(fmt::format("As no other value was given, {}.", listInWords(borrowed)));
}

} // namespace

PatternCall callOf(const ExportInput& input, Task& task) {
    const Model& model = *input.model;
    const std::vector<std::string> names = patternNames(model);
    if (input.pattern.empty())
        throw Error(names.empty() ? "This format is for one access pattern, and the model has none."
                                  : fmt::format("Choose an access pattern, such as {}.", names[0]));
    if (!contains(names, input.pattern))
        throw Error(
            fmt::format("There is no pattern \"{}\".{}", input.pattern, didYouMean(input.pattern, names)));
    requireSoundTables(model);
    PatternCall call{storeOf(input, task)};
    try {
        if (const Pattern* pattern = findNamed(model.patterns, input.pattern); pattern && pattern->isWrite())
            addWrites(call, input, *pattern, task);
        else
            addReads(call, input, task);
    } catch (const DesignFault& fault) {
        throw DesignFault(input.pattern, fault.what());
    } catch (const Error& error) {
        throw Error(input.pattern, error.what());
    }
    warnOfBorrowedValues(call, input);
    return call;
}

} // namespace keyloom
