#include "core/remote/verify.h"

#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/remote/definitions.h"
#include "core/remote/drift.h"
#include "core/remote/fault_tally.h"
#include "core/remote/live_parameters.h"
#include "core/remote/pattern_check.h"
#include "core/remote/scan.h"
#include "core/remote/tables.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <unordered_set>

namespace keyloom {
namespace {

using Level = Remark::Level;

/// Items past these bounds are checked, but not kept for the patterns.
constexpr std::size_t mostKeptItems = 200'000;
constexpr std::size_t mostKeptBytes = 256U << 20U;
/// Each call of a Scan reads the table again.
constexpr std::size_t mostScanCalls = 2;

std::unordered_set<std::string> literalKeysOf(const Table& table, const TableLayout& layout) {
    std::unordered_set<std::string> keys;
    for (std::size_t row = 0; row < table.items.size(); ++row) {
        Value key = Value::map();
        for (const std::size_t position : layout.primary().keys())
            key.add(layout.keys[position].name,
                    fromLooseTypedJson(table.items[row][layout.keys[position].name]));
        keys.insert(primaryKeyBytes(layout, key));
    }
    return keys;
}

Remark notRun(const PlannedPattern& planned, Level level, const std::string& why, std::string advice = {}) {
    return {level, "not-run", Subject::ofPattern(planned.name),
            fmt::format("{} was not run: {}.", planned.name, why), std::move(advice)};
}

class Verifier {
public:
    Verifier(Client& client, const Model& model, const VerifyOptions& options, const Narrator& say)
        : m_client(client), m_model(model), m_options(options), m_say(say),
          m_chart(std::make_shared<Chart>(flatten(model))) {}

    Verification run() {
        for (const Problem& problem : m_chart->problems)
            m_result.tables.push_back({Level::Error, "invalid-model", problem.subject, problem.message,
                                       "Nothing is verified against a model with such a fault."});
        m_result.isComplete = m_chart->problems.empty();
        if (!m_result.isComplete)
            return m_result;
        m_say("Planning the reads");
        m_plans = planPatterns(m_model, *m_chart, m_client.task());
        for (const PlannedPattern& planned : m_plans)
            m_result.patterns.push_back(
                planned.canRun() ? notRun(planned, Level::Unknown, "its table can't be read")
                                 : notRun(planned, Level::Error, "it has no plan that DynamoDB would take",
                                          planned.fault()));
        for (std::size_t table = 0; table < m_model.tables.size(); ++table) {
            if (const std::optional<LiveTable> live = checkTable(m_model.tables[table])) {
                LiveItems items(*m_chart, table);
                checkItems(table, items);
                checkPatterns(table, *live, items);
            } else {
                m_result.isComplete = false;
            }
        }
        return m_result;
    }

private:
    /// None if its items can't be read as the model's.
    std::optional<LiveTable> checkTable(const Table& table) {
        m_say("Describing " + table.name);
        const Subject subject = Subject::ofTable(table.name);
        std::vector<Remark>& remarks = m_result.tables;
        Value description = describeTable(m_client, table.name);
        if (!description) {
            remarks.push_back({Level::Error, "missing-table", subject,
                               missingTable(m_client, table.name).what(), "Deploy creates it."});
            return std::nullopt;
        }
        LiveTable live = LiveTable::of(m_client, std::move(description));
        const std::size_t before = remarks.size();
        for (Drift& drift : driftOf(table, live))
            remarks.push_back(std::move(drift.remark));
        if (!live.canRead({}))
            remarks.push_back({Level::Error, "not-active", subject,
                               fmt::format("The live table {} is {}.", table.name,
                                           live.description["TableStatus"].bytes())});
        for (const Index& index : table.indexes)
            if (live.canRead({}) && findNamed(live.table.indexes, index.name) && !live.canRead(index.name))
                remarks.push_back(
                    {Level::Error, "not-active", Subject::ofIndex(table.name, index.name),
                     fmt::format("The live index {} of {} is not active.", index.name, table.name),
                     "It can't be read while it is being built or deleted."});
        if (remarks.size() == before)
            remarks.push_back({Level::Fine, "in-step", subject,
                               fmt::format("The live table {} is as the model has it.", table.name)});
        return live.canRead({}) && haveSamePrimaryKey(table, live.table) ? std::optional(std::move(live))
                                                                         : std::nullopt;
    }

    void checkItems(std::size_t position, LiveItems& items) {
        const Table& table = m_model.tables[position];
        m_say("Reading " + table.name);
        const bool hasEntities = std::ranges::count(m_chart->entries, position, &ChartEntry::table) > 0;
        const std::unordered_set<std::string> literals = literalKeysOf(table, items.table());
        FaultTally tally(*m_chart, position);
        std::size_t read = 0;
        std::size_t bytes = 0;
        const auto take = [&](ValueView item) {
            AuditedItem audited = items.auditor().audit(item);
            // A literal item is in the model as it stands, and is no entity's unless it fits one.
            if (!hasEntities ||
                (!audited.faults.empty() && literals.contains(primaryKeyBytes(items.table(), item))))
                audited = {};
            tally.add(item, audited);
            bytes += item.bytes().size();
            if (++read <= mostKeptItems && bytes <= mostKeptBytes)
                items.put(item, std::move(audited));
            return true;
        };
        const bool isAll = sampleTable(m_client, table.name,
                                       m_options.mostItems == 0 ? SIZE_MAX : m_options.mostItems, take);
        m_result.itemsRead += read;
        m_result.isComplete = m_result.isComplete && isAll;
        std::vector<Remark> remarks = tally.remarks();
        const Subject subject = Subject::ofTable(table.name);
        if (read == 0 && isAll)
            remarks.push_back({Level::Note, "empty", subject, table.name + " holds no items."});
        else if (!hasEntities)
            remarks.push_back(
                {Level::Unknown, "no-entities", subject,
                 fmt::format("{} has no entities to hold {} against.", table.name, counted(read, "item"))});
        else if (remarks.empty())
            remarks.push_back({Level::Fine, "keys-match", subject,
                               fmt::format("The keys of {} in {} match their templates.",
                                           counted(read, "item"), table.name)});
        if (!isAll)
            remarks.push_back({Level::Note, "bounded", subject,
                               fmt::format("Only {} of {} were read.", counted(read, "item"), table.name),
                               "Raise the limit to check more."});
        std::ranges::move(remarks, std::back_inserter(m_result.items));
    }

    void checkPatterns(std::size_t table, const LiveTable& live, LiveItems& items) {
        const LiveParameters parameters(m_model, m_chart, items, m_client.task());
        for (std::size_t position = 0; position < m_plans.size(); ++position) {
            const PlannedPattern& planned = m_plans[position];
            if (!planned.canRun() || planned.plan->table != table)
                continue;
            m_say("Running " + planned.name);
            m_client.task().report(position, m_plans.size());
            m_result.patterns[position] = runPattern(planned, live, parameters, items);
        }
    }

    Remark runPattern(const PlannedPattern& planned, const LiveTable& live, const LiveParameters& parameters,
                      LiveItems& items) {
        const std::string& index = items.table().indexes[planned.plan->index].name;
        const auto differs = [&](const Remark& remark) {
            return remark.subject == Subject::ofIndex(live.table.name, index) &&
                   remark.rule != "index-projection";
        };
        if (std::ranges::any_of(m_result.tables, differs))
            return notRun(planned, Level::Error, fmt::format("it needs {} as the model has it", index));
        const std::size_t calls = std::max<std::size_t>(m_options.calls, 1);
        const std::vector<Value> sets = parameters.forPattern(
            planned, planned.plan->operation == ReadOperation::Scan ? std::min(calls, mostScanCalls) : calls);
        if (sets.empty())
            return notRun(planned, Level::Unknown, "no item, sample or example gives its parameters");
        const std::size_t bound = m_options.mostItems == 0
                                      ? mostKeptItems
                                      : std::min<std::size_t>(m_options.mostItems, mostKeptItems);
        try {
            return checkPattern(m_client, *m_chart, planned, sets, items, bound);
        } catch (const RemoteError& error) {
            if (error.kind() != RemoteError::Kind::Invalid && error.kind() != RemoteError::Kind::Denied)
                throw;
            return {Level::Error, "rejected", Subject::ofPattern(planned.name),
                    planned.name + " was rejected by the endpoint.", error.what()};
        }
    }

    Client& m_client;
    const Model& m_model;
    const VerifyOptions& m_options;
    const Narrator& m_say;
    std::shared_ptr<const Chart> m_chart;
    std::vector<PlannedPattern> m_plans;
    Verification m_result;
};

} // namespace

std::size_t Verification::count(Remark::Level level) const {
    return countOf(tables, level) + countOf(items, level) + countOf(patterns, level);
}

std::string Verification::summary() const {
    std::vector<std::string> faults;
    for (const Level level : {Level::Error, Level::Warning})
        if (count(level) > 0)
            faults.push_back(counted(count(level), nameOf(level)));
    const std::string verdict = faults.empty() ? "No faults" : listInWords(faults);
    if (itemsRead == 0)
        return verdict + ". No item was read.";
    return fmt::format("{}. {} of {} matched, on {} {}.", verdict, countOf(patterns, Level::Fine),
                       counted(patterns.size(), "read pattern"), isComplete ? "a scan of" : "a sample of",
                       counted(itemsRead, "item"));
}

Verification verify(Client& client, const Model& model, const VerifyOptions& options, const Narrator& say) {
    return Verifier(client, model, options, say).run();
}

} // namespace keyloom
