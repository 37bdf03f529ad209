#include "core/browse/preview.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/edit/field_text.h"
#include "core/plan/example_parameters.h"
#include "core/plan/parameters.h"
#include "core/planner/ad_hoc_query.h"
#include "core/query/api_request.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr std::size_t mostStrays = 25;

std::string countOf(std::size_t count) {
    return amountToText(static_cast<double>(count));
}

std::string unitsOf(const ReadResult& result) {
    return amountToText(result.readUnits) + " RCU";
}

void mark(Preview& preview, const ItemStore& store, std::size_t table, const ReadResult& result) {
    for (const ReadRow& row : result.dropped)
        preview.marks.set(store.tables()[table], table, row.id, RowMark::Dropped);
    for (const ReadRow& row : result.returned)
        preview.marks.set(store.tables()[table], table, row.id, RowMark::Returned);
}

Value requestsToApi(const Chart& chart, const std::vector<ReadRequest>& requests) {
    Value list = Value::list();
    for (const ReadRequest& request : requests)
        list.add(requestToApi(chart, request));
    return requests.size() == 1 ? Value(list.element(0)) : list;
}

void describe(Preview& preview, const ItemStore& store, Trial trial) {
    const ReadResult& result = trial.result;
    Condition whole{.parts = conjunctsOf(trial.requests[0].keyCondition)};
    std::ranges::move(conjunctsOf(trial.requests[0].filter), std::back_inserter(whole.parts));
    preview.query = toText(whole);
    preview.request = requestsToApi(store.chart(), trial.requests);
    preview.returned = countOf(result.returned.size()) + " returned";
    preview.dropped = result.dropped.empty() ? "" : countOf(result.dropped.size()) + " read and dropped";
    preview.units = unitsOf(result);
    std::vector<std::string> remarks;
    if (trial.requests.size() > 1)
        remarks.push_back(fmt::format("This is the first of {}, one for each shard; the counts are of all.",
                                      counted(trial.requests.size(), "request")));
    for (const FollowUp& followUp : trial.followUps) {
        remarks.push_back(fmt::format("Then {}: {} · {} returned · {}.", followUp.pattern,
                                      counted(followUp.calls, "call"),
                                      countOf(followUp.result.returned.size()), unitsOf(followUp.result)));
        if (followUp.request)
            mark(preview, store, followUp.request->table, followUp.result);
    }
    preview.remark = join(remarks, " ");
    mark(preview, store, trial.table, result);
    if (const std::vector<ReadRow>& rows = result.returned.empty() ? result.dropped : result.returned;
        !rows.empty()) {
        const auto [top, bottom] = std::ranges::minmax(rows, {}, &ReadRow::position);
        preview.extent = {store.tables()[trial.table].origin(top.id),
                          store.tables()[trial.table].origin(bottom.id)};
    }
    preview.trial = std::make_shared<Trial>(std::move(trial));
}

void chooseParameters(Preview& preview, const ItemStore& store, const PlannedPattern& planned,
                      const TypedParameters& typed, const Task& task) {
    const Meaning& meaning = *planned.meaning;
    Value chosen = Value::map();
    for (const auto& [name, text] : typed)
        if (!text.empty() && findNamed(meaning.parameters, name))
            chosen.add(name, parameterFromText(meaning, name, text));
    preview.values = exampleParameters(store, meaning, planned.pattern.example, chosen, task);
    for (const Attribute& parameter : meaning.parameters) {
        const ValueView value = preview.values[parameter.name];
        PreviewParameter shown{parameter.name, value ? toDisplayText(value) : ""};
        try {
            if (value)
                admitParameter(store.chart(), meaning, parameter, value);
        } catch (const Error& error) {
            shown.refusal = error.what();
        }
        preview.parameters.push_back(std::move(shown));
    }
}

std::string titleOf(const ItemStore& store, std::size_t table, ItemId id) {
    const TableItems& items = store.tables()[table];
    std::vector<std::string> parts;
    if (const auto entry = items.origin(id).entry)
        parts.push_back(store.chart().entries[*entry].name);
    for (const std::size_t key : items.layout->primary().keys())
        parts.push_back(shortened(toDisplayText(items.item(id).key(key)), 80));
    return join(parts, " · ");
}

void addStrays(Preview& preview, const ItemStore& store, const std::vector<ItemId>& ids, RowMark rowMark,
               const std::string& note) {
    const TableItems& items = store.tables()[preview.table];
    const IndexLayout& index = items.layout->indexes[preview.index];
    for (const ItemId id : ids)
        preview.marks.set(items, preview.table, id, rowMark);
    for (const ItemId id : std::span(ids).first(std::min(ids.size(), mostStrays))) {
        const bool isThere = items.item(id).isIn(index);
        preview.strays.push_back({items.origin(id), isThere ? preview.index : 0,
                                  titleOf(store, preview.table, id),
                                  isThere ? note : fmt::format("{}: not in {}", note, index.name)});
    }
}

} // namespace

Preview previewPattern(const ItemStore& store, const PlannedPattern& planned,
                       const std::vector<PlannedPattern>& all, const TypedParameters& typed, Task& task) {
    Preview preview{.table = planned.meaning ? planned.meaning->table : 0,
                    .index = planned.plan ? planned.plan->index : 0,
                    .fault = planned.fault()};
    if (planned.meaning)
        chooseParameters(preview, store, planned, typed, task);
    for (const PreviewParameter& parameter : preview.parameters)
        if (preview.fault.empty())
            preview.fault = parameter.refusal;
    if (!preview.fault.empty())
        return preview;
    if (const auto open = std::ranges::find_if(
            preview.parameters, [&](const PreviewParameter& each) { return !preview.values[each.name]; });
        open != preview.parameters.end()) {
        preview.remark =
            fmt::format("No sample has a value for {}. Type one to try, or add samples.", open->name);
        return preview;
    }
    try {
        describe(preview, store, tryPattern(QueryEngine(store), planned, preview.values, all, task));
    } catch (const Error& error) {
        preview.fault = error.what();
        preview.valuesClash = true;
    }
    return preview;
}

void addDifference(Preview& preview, const ItemStore& store, const PlannedPattern& planned, Task& task) {
    if (!preview.trial)
        return;
    AnswerDifference difference;
    try {
        difference = compareWithMeaning(QueryEngine(store), planned, *preview.trial, task);
    } catch (const Error& error) {
        preview.difference =
            fmt::format("The meaning can't be worked out for these values. {}", error.what());
    }
    if (difference.isEmpty())
        return;
    preview.difference = fmt::format("This is not what the pattern means: the plan {}.", inWords(difference));
    addStrays(preview, store, difference.missing, RowMark::Missing, "missing");
    addStrays(preview, store, difference.extra, RowMark::Extra, "wrongly returned");
    if (difference.outOfOrder) {
        addStrays(preview, store, {difference.outOfOrder->first}, RowMark::Returned, "came too early");
        addStrays(preview, store, {difference.outOfOrder->second}, RowMark::Returned, "came too late");
    }
}

Preview previewQuery(const ItemStore& store, std::size_t table, std::size_t index, std::string_view text,
                     Task& task) {
    Preview preview{.table = table, .index = index};
    try {
        const PlannedPattern planned = planAdHocQuery(store.chart(), table, index, text);
        describe(preview, store, tryPattern(QueryEngine(store), planned, Value::map(), {}, task));
        const TableLayout& layout = store.chart().tables[table];
        std::vector<std::string> keys;
        for (const std::size_t key : layout.indexes[index].partitionKey)
            keys.push_back(layout.keys[key].name);
        preview.remark = planned.pattern.scan
                             ? fmt::format("A Scan of {}. For a Query, test {} with =.",
                                           indexInWords(layout.indexes[index]), listInWords(keys))
                             : planned.summary;
    } catch (const Error& error) {
        preview.fault = error.what();
    }
    return preview;
}

std::vector<std::string> completionsFor(const ItemStore& store, const Meaning& meaning, ValueView values,
                                        std::string_view parameter, std::string_view text, const Task& task) {
    std::vector<std::string> texts;
    for (const Value& value : parameterValues(store, meaning, parameter, values, text, 50, task))
        texts.push_back(toDisplayText(value));
    return texts;
}

} // namespace keyloom
