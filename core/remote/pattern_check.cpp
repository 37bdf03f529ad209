#include "core/remote/pattern_check.h"

#include "core/dynamo/json.h"
#include "core/plan/naive_answer.h"
#include "core/plan/plan_requests.h"
#include "core/remote/live_answer.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Level = Remark::Level;

/// How many items of each kind of difference are read again, and how many of them are shown.
constexpr std::size_t mostRechecked = 25;
constexpr std::size_t mostShown = 5;

struct Call {
    Value parameters;
    LiveAnswer answer;
    AnswerDifference difference;
    /// An item that came twice.
    std::optional<ItemId> repeated;

    bool isWrong() const { return !difference.isEmpty() || repeated; }

    std::vector<ItemId> suspects() const {
        std::vector<ItemId> ids;
        for (const std::vector<ItemId>* list : {&difference.missing, &difference.extra})
            std::copy_n(list->begin(), std::min(list->size(), mostRechecked), std::back_inserter(ids));
        if (difference.outOfOrder)
            ids.insert(ids.end(), {difference.outOfOrder->first, difference.outOfOrder->second});
        if (repeated)
            ids.push_back(*repeated);
        return ids;
    }
};

class PatternCheck {
public:
    PatternCheck(Client& client, const Chart& chart, const PlannedPattern& planned, LiveItems& known,
                 std::size_t mostItems)
        : m_client(client), m_chart(chart), m_planned(planned), m_meaning(*planned.meaning), m_known(known),
          m_mostItems(mostItems), m_inputs(attributesOf(m_meaning.where)) {
        m_inputs.insert(m_inputs.end(), m_meaning.given.begin(), m_meaning.given.end());
        m_inputs.push_back(m_meaning.orderBy);
    }

    Remark check(const std::vector<Value>& parameterSets) {
        const std::vector<Call> calls = run(parameterSets);
        std::vector<Value> doubted;
        std::vector<ItemId> suspects;
        for (const Call& call : calls) {
            if (!call.isWrong())
                continue;
            doubted.push_back(call.parameters);
            for (const ItemId id : call.suspects())
                addOnce(suspects, id);
        }
        if (doubted.empty())
            return agreement(calls);
        m_known.refresh(m_client, suspects);
        // A global index follows its table after a moment.
        if (m_known.table().indexes[m_planned.plan->index].isGlobal())
            m_client.pause(std::chrono::milliseconds(m_client.endpoint().isAws ? 1000 : 100));
        const std::vector<Call> again = run(doubted);
        for (const Call& call : again)
            if (std::ranges::any_of(call.suspects(), [&](ItemId id) { return contains(suspects, id); }))
                return disagreement(call,
                                    static_cast<std::size_t>(std::ranges::count_if(again, &Call::isWrong)),
                                    calls.size());
        if (std::ranges::any_of(again, &Call::isWrong))
            return remark(Level::Unknown, "changing", "could not be checked: its items kept changing.");
        return agreement(calls);
    }

private:
    std::vector<Call> run(const std::vector<Value>& parameterSets) {
        std::vector<std::vector<ReadRequest>> requests;
        requests.reserve(parameterSets.size());
        for (const Value& parameters : parameterSets)
            requests.push_back(requestsFor(m_chart, m_meaning, *m_planned.plan, parameters));
        std::vector<Call> calls;
        for (LiveAnswer& answer : runLive(m_client, m_chart, m_meaning, requests, m_known, m_mostItems)) {
            m_client.task().throwIfCancelled();
            calls.push_back({parameterSets[calls.size()], std::move(answer)});
            if (!m_meaning.returns.empty())
                compare(calls.back());
        }
        return calls;
    }

    /// An item that may or may not be in the meaning is allowed anywhere in the answer, and not missed.
    std::vector<MeantRecord> meant(ValueView parameters) const {
        std::vector<std::optional<MeaningTest>> tests(m_chart.entries.size());
        for (const std::size_t entry : m_meaning.entries())
            tests[entry].emplace(m_chart, m_meaning, entry, parameters);
        std::vector<MeantRecord> records;
        for (ItemId id = 0; id < m_known.all().size(); ++id) {
            const LiveItems::Item& item = m_known.all()[id];
            const MeaningTest* test = item.entry && tests[*item.entry] ? &*tests[*item.entry] : nullptr;
            const auto isAsked = [&](std::size_t entry) { return tests[entry].has_value(); };
            const auto isInput = [&](const std::string& name) { return contains(m_inputs, name); };
            const AttributeLookup record = [&](std::string_view name) { return item.record[name]; };
            const bool isParent = m_meaning.with && item.entry == m_meaning.with;
            if (std::ranges::any_of(item.rivals, isAsked) ||
                (test && (!item.rivals.empty() || std::ranges::any_of(item.unknown, isInput))))
                records.push_back({.id = id, .isParent = isParent, .hingesOnNull = true});
            else if (test && test->holds(record))
                records.push_back({id, isParent, test->rankOf(record), !test->holdsWithoutNulls(record)});
        }
        return records;
    }

    void compare(Call& call) const {
        std::vector<ReadRow> rows;
        rows.reserve(call.answer.items.size());
        for (const ItemId id : call.answer.items)
            rows.push_back({.id = id});
        call.difference = differenceFrom(m_meaning, meant(call.parameters), rows);
        if (call.answer.isCutShort)
            call.difference.missing.clear();
        std::ranges::sort(rows, {}, &ReadRow::id);
        if (const auto twice = std::ranges::adjacent_find(rows); twice != rows.end())
            call.repeated = twice->id;
    }

    Remark remark(Level level, std::string rule, const std::string& predicate,
                  std::string advice = {}) const {
        return {level, std::move(rule), Subject::ofPattern(m_planned.name), m_planned.name + ' ' + predicate,
                std::move(advice)};
    }

    Remark agreement(const std::vector<Call>& calls) const {
        std::size_t items = 0;
        for (const Call& call : calls)
            items += call.answer.items.size();
        const std::string tally =
            fmt::format("{} in {}", counted(items, "item"), counted(calls.size(), "call"));
        if (m_meaning.returns.empty())
            return remark(Level::Unknown, "no-meaning",
                          fmt::format("ran ({}), but has no meaning to compare with.", tally),
                          "Say what it returns, and what it is given.");
        const bool isCutShort =
            std::ranges::any_of(calls, [](const Call& call) { return call.answer.isCutShort; });
        if (items == 0)
            return remark(Level::Unknown, "no-items",
                          fmt::format("ran, but had nothing to find ({}).", tally),
                          "No item that was read is in its meaning.");
        return remark(Level::Fine, "matches", fmt::format("matches its meaning ({}).", tally),
                      isCutShort ? "A long answer was read only in part, so what it lacks was not checked."
                                 : "");
    }

    std::string exampleOf(std::string_view what, ItemId id) const {
        const LiveItems::Item& item = m_known.all()[id];
        return fmt::format("{} {}{}{}", what, item.entry ? m_chart.entries[*item.entry].name + ' ' : "",
                           primaryKeyInWords(m_known.table(), item.key),
                           item.faults.empty() ? "" : ": " + item.faults[0].detail);
    }

    Remark disagreement(const Call& call, std::size_t wrongCalls, std::size_t allCalls) const {
        const AnswerDifference& difference = call.difference;
        const bool isOnlyOrder =
            difference.outOfOrder && difference.missing.empty() && difference.extra.empty();
        const std::vector<ItemId> suspects = call.suspects();
        const bool blamesItems =
            std::ranges::any_of(suspects, [&](ItemId id) { return !m_known.all()[id].faults.empty(); });
        Remark result = remark(
            Level::Error, isOnlyOrder ? "wrong-order" : "wrong-result",
            fmt::format("{}{}.", difference.isEmpty() ? "returns an item twice" : inWords(difference),
                        call.parameters.count() == 0 ? ""
                                                     : ", given " + shortened(toJson(call.parameters), 200)),
            fmt::format("It went wrong in {} of {}. {}", wrongCalls, counted(allCalls, "call"),
                        call.answer.breaksKeyOrder
                            ? "The endpoint returned items out of key order, which DynamoDB never does."
                        : blamesItems
                            ? "Some of these items are not as the model would write them."
                            : "The items are sound, so look at the pattern's plan and its findings."));
        for (const auto& [what, ids] :
             {std::pair("misses", &difference.missing), std::pair("adds", &difference.extra)})
            for (const ItemId id : std::span(*ids).first(std::min(ids->size(), mostShown)))
                result.examples.push_back(exampleOf(what, id));
        if (difference.outOfOrder)
            result.examples.insert(result.examples.end(),
                                   {exampleOf("returns", difference.outOfOrder->first),
                                    exampleOf("before", difference.outOfOrder->second)});
        if (call.repeated)
            result.examples.push_back(exampleOf("repeats", *call.repeated));
        return result;
    }

    Client& m_client;
    const Chart& m_chart;
    const PlannedPattern& m_planned;
    const Meaning& m_meaning;
    LiveItems& m_known;
    std::size_t m_mostItems;
    /// The attributes that decide whether and where a record is in the meaning.
    std::vector<std::string> m_inputs;
};

} // namespace

Remark checkPattern(Client& client, const Chart& chart, const PlannedPattern& planned,
                    const std::vector<Value>& parameterSets, LiveItems& known, std::size_t mostItems) {
    return PatternCheck(client, chart, planned, known, mostItems).check(parameterSets);
}

} // namespace keyloom
