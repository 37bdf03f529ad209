#include "core/remote/deploy.h"

#include "core/dynamo/limits.h"
#include "core/dynamo/semantics.h"
#include "core/exports/infrastructure/table_resources.h"
#include "core/remote/definitions.h"
#include "core/remote/drift.h"
#include "core/remote/tables.h"
#include "core/store/sample_faults.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Level = Remark::Level;
using Kind = DeployStep::Kind;

constexpr std::size_t mostFaultsListed = 5;

/// A record is checked as it is transformed, but a literal item is kept however it was written.
std::string literalFault(const TableLayout& table, ValueView item) {
    for (const Field& field : item.fields()) {
        std::string_view fault = field.name.empty() ? "has no name" : "";
        if (!fault.empty() || !storedForm(field.value, fault))
            return fmt::format("the attribute \"{}\" {}", field.name, fault);
    }
    for (const IndexLayout& index : table.indexes) {
        for (const std::size_t position : index.keys()) {
            const KeyAttribute& key = table.keys[position];
            const ValueView value = item[key.name];
            const std::size_t most =
                contains(index.sortKey, position) ? limits::sortKeyBytes : limits::partitionKeyBytes;
            if (value && (!value.is(key.type) || value.bytes().empty() || value.bytes().size() > most))
                return fmt::format("the key {} must be {} of 1 to {} bytes", key.name, typeInWords(key.type),
                                   most);
        }
    }
    return itemSize(item) > limits::itemBytes ? "it is larger than 400 KB" : "";
}

std::string billingInWords(const Table& table, const TableThroughput& throughput) {
    if (table.billing == Billing::OnDemand)
        return "billed on demand";
    Throughput all = throughput.table;
    for (const Index& index : table.indexes) {
        all.readUnits += index.local ? 0 : throughput.of(index).readUnits;
        all.writeUnits += index.local ? 0 : throughput.of(index).writeUnits;
    }
    return fmt::format(
        "provisioned with {} read and {} write units a second in all, which are billed whether used or not",
        all.readUnits, all.writeUnits);
}

class Planner {
public:
    Planner(Client& client, const Model& model) : m_client(client), m_model(model) {}

    Deployment plan(bool withSamples, const Narrator& say) {
        const auto chart = std::make_shared<const Chart>(flatten(m_model));
        for (const Problem& problem : chart->problems)
            if (withSamples || problem.subject.kind == Subject::Kind::Table ||
                problem.subject.kind == Subject::Kind::Index)
                refuse("invalid-model", problem.subject, problem.message, {});
        if (m_deployment.isRefused())
            return m_deployment;
        if (withSamples) {
            say("Checking the samples");
            m_deployment.samples = std::make_shared<ItemStore>(m_model, chart, nullptr, m_client.task());
            checkSamples(*m_deployment.samples);
        }
        for (std::size_t table = 0; table < m_model.tables.size(); ++table) {
            say("Looking at " + m_model.tables[table].name);
            planTable(table);
        }
        if (m_deployment.isRefused())
            m_deployment.steps.clear();
        return m_deployment;
    }

private:
    void refuse(std::string rule, Subject subject, std::string message, std::string advice) {
        m_deployment.remarks.push_back(
            {Level::Error, std::move(rule), std::move(subject), std::move(message), std::move(advice)});
    }

    // A second run refuses a table that holds items, so a sample left out now could never be added.
    void checkSamples(const ItemStore& store) {
        const std::string advice = "Mend or remove it, or deploy without the samples.";
        for (const SampleFault& fault : findSampleFaults(store, mostFaultsListed).listed) {
            const ChartEntry* entry =
                fault.origin.entry ? &store.chart().entries[*fault.origin.entry] : nullptr;
            refuse("bad-sample",
                   entry ? Subject::ofEntity(entry->isMarker() ? entry->markerOf : entry->name)
                         : Subject::ofTable(m_model.tables[fault.table].name),
                   fault.message, advice);
        }
        for (const TableItems& items : store.tables()) {
            std::size_t listed = 0;
            for (const ItemId id : items.view(0)) {
                const ItemOrigin origin = items.origin(id);
                const std::string fault =
                    origin.entry ? "" : literalFault(*items.layout, items.item(id).toValue());
                if (!fault.empty() && listed++ < mostFaultsListed)
                    refuse("bad-sample", Subject::ofTable(items.layout->name),
                           fmt::format("DynamoDB would reject {} item {}: {}.", items.layout->name,
                                       origin.row + 1, fault),
                           advice);
            }
        }
    }

    void planTable(std::size_t position) {
        const Table& table = m_model.tables[position];
        const Subject subject = Subject::ofTable(table.name);
        const std::size_t samples =
            m_deployment.samples ? m_deployment.samples->tables()[position].view(0).size() : 0;
        if (Value description = describeTable(m_client, table.name)) {
            const LiveTable live = LiveTable::of(m_client, std::move(description));
            planChanges(position, live);
            if (samples > 0 && live.canRead({}) && holdsItems(m_client, table.name))
                refuse("holds-items", subject,
                       fmt::format("The live table {} is not empty, and samples could overwrite its items.",
                                   table.name),
                       "Deploy without the samples, or give the table another name.");
        } else {
            const TableThroughput throughput = throughputOf(position);
            const std::string indexes =
                table.indexes.empty() ? "" : ", with " + listInWords(namesOf(table.indexes));
            add(Kind::CreateTable, position,
                {Level::Note, "create-table", subject,
                 fmt::format("Create the table {}{}.", table.name, indexes),
                 fmt::format("It is keyed by {}, and {}.", keysInWords(table),
                             billingInWords(table, throughput))},
                createTableRequest(table, throughput));
            if (!table.ttlAttribute.empty())
                planTtl(position);
        }
        if (samples > 0)
            add(Kind::WriteSamples, position,
                {Level::Note, "write-samples", subject,
                 fmt::format("Write {} to {}.", counted(samples, "sample item"), table.name)});
    }

    void planChanges(std::size_t position, const LiveTable& live) {
        const Table& table = m_model.tables[position];
        const Subject subject = Subject::ofTable(table.name);
        if (const std::string status = live.description["TableStatus"].text();
            !live.canRead({}) && status != "CREATING")
            return refuse("not-active", subject, fmt::format("The live table {} is {}.", table.name, status),
                          {});
        const std::vector<Drift> drift = driftOf(table, live);
        if (drift.empty())
            m_deployment.remarks.push_back(
                {Level::Fine, "in-step", subject,
                 fmt::format("The table {} already exists, as the model has it.", table.name)});
        for (const auto& [mend, remark] : drift) {
            if (mend == Drift::Mend::AddIndex)
                add(Kind::AddIndex, position,
                    {Level::Note, "add-index", remark.subject,
                     fmt::format("Add the index {} to {}.", remark.subject.name, table.name),
                     "Items already there enter it only if they have its keys. Migrate gives them those."},
                    requestForIndexes(table, throughputOf(position), live.description));
            else if (mend == Drift::Mend::EnableTtl && live.canRead({}) && holdsItems(m_client, table.name))
                m_deployment.remarks.push_back(
                    {Level::Warning, "ttl", subject,
                     fmt::format("The time to live (TTL) of {} is left as it is, as turning it on could "
                                 "delete the table's items.",
                                 table.name),
                     "Migrate turns it on, if it is allowed to drop."});
            else if (mend == Drift::Mend::EnableTtl)
                planTtl(position);
            else
                m_deployment.remarks.push_back(remark);
        }
    }

    void planTtl(std::size_t position) {
        const Table& table = m_model.tables[position];
        add(Kind::EnableTtl, position,
            {Level::Note, "enable-ttl", Subject::ofTable(table.name),
             fmt::format("Turn on the time to live (TTL) of {}, on {}.", table.name, table.ttlAttribute),
             fmt::format("DynamoDB then deletes each item whose {} has passed.", table.ttlAttribute)});
    }

    void add(Kind kind, std::size_t table, Remark remark, Value request = {}) {
        m_deployment.steps.push_back({kind, table, std::move(remark), std::move(request)});
    }

    /// As in the exported templates.
    TableThroughput throughputOf(std::size_t table) const {
        if (m_model.tables[table].billing == Billing::OnDemand)
            return {};
        Warnings unused;
        return tableResources({std::make_shared<Model>(m_model)}, unused, m_client.task())[table].throughput;
    }

    Client& m_client;
    const Model& m_model;
    Deployment m_deployment;
};

} // namespace

std::string Deployment::refusal() const {
    const auto first = std::ranges::find(remarks, Level::Error, &Remark::level);
    return first == remarks.end() ? "" : first->message;
}

std::vector<Remark> Deployment::plan() const {
    std::vector<Remark> all;
    all.reserve(steps.size());
    for (const DeployStep& step : steps)
        all.push_back(step.remark);
    return all;
}

Deployment planDeployment(Client& client, const Model& model, bool withSamples, const Narrator& say) {
    return Planner(client, model).plan(withSamples, say);
}

} // namespace keyloom
