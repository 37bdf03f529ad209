#include "core/remote/deploy.h"

#include "core/remote/batch_put.h"
#include "core/remote/drift.h"
#include "core/remote/tables.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

Remark outcome(const DeployStep& step, std::string message, Remark::Level level = Remark::Level::Fine) {
    return {level, step.remark.rule, step.remark.subject, std::move(message)};
}

Remark makeTable(Client& client, const Table& table, const DeployStep& step) {
    const bool isNew = createTable(client, step.request);
    Value description = waitUntilActive(client, table.name);
    if (!isNew)
        for (const Drift& drift : driftOf(table, LiveTable::of(client, std::move(description))))
            if (drift.mend == Drift::Mend::Rebuild || drift.mend == Drift::Mend::AddIndex)
                throw Error("Another table of that name has just been made. " + drift.remark.message);
    return outcome(step, fmt::format("Created the table {}, which is active.", table.name));
}

Remark addIndex(Client& client, const Table& table, const DeployStep& step) {
    const std::string& index = step.remark.subject.name;
    createIndex(client, step.request, index);
    if (!waitForIndex(client, table.name, index, true))
        throw Error(fmt::format("The endpoint took the request, but {} has no index {}.", table.name, index));
    return outcome(step, fmt::format("Added the index {} to {}; it is active.", index, table.name));
}

Remark turnOnTtl(Client& client, const Table& table, const DeployStep& step) {
    if (setTtl(client, table.name, table.ttlAttribute, true))
        return outcome(step, fmt::format("Turned on the time to live (TTL) of {}, on {}.", table.name,
                                         table.ttlAttribute));
    return outcome(
        step,
        fmt::format("This endpoint can't set a time to live (TTL), so items of {} will not expire by {}.",
                    table.name, table.ttlAttribute),
        Remark::Level::Warning);
}

Remark writeSamples(Client& client, const TableItems& items, const DeployStep& step) {
    const std::string& table = items.layout->name;
    // Again, as the steps before may have taken hours.
    if (holdsItems(client, table))
        throw Error(fmt::format("The live table {} is not empty, so no sample was written.", table));
    const std::vector<ItemId>& rows = items.view(0);
    at(fmt::format("Not every sample was written to {}", table), [&] {
        putItems(client, table, rows.size(),
                 [&](std::size_t row) { return items.item(rows[row]).toValue(); });
    });
    return outcome(step, fmt::format("Wrote {} to {}.", counted(rows.size(), "sample item"), table));
}

} // namespace

void deploy(Client& client, const Model& model, const Deployment& deployment, const Narrator& say,
            const std::function<void(const Remark&)>& done) {
    if (deployment.isRefused())
        throw Error(deployment.refusal());
    for (std::size_t position = 0; position < model.tables.size(); ++position) {
        const Table& table = model.tables[position];
        const auto creates = [&](const DeployStep& step) {
            return step.table == position && step.kind == DeployStep::Kind::CreateTable;
        };
        // An earlier run may have been stopped while it waited.
        if (std::ranges::none_of(deployment.steps, creates)) {
            say(fmt::format("Waiting until {} is active", table.name));
            waitUntilActive(client, table.name);
        }
        for (const DeployStep& step : deployment.steps) {
            if (step.table != position)
                continue;
            client.task().report(0, 1);
            switch (step.kind) {
            case DeployStep::Kind::CreateTable:
                say("Creating " + table.name);
                done(makeTable(client, table, step));
                break;
            case DeployStep::Kind::AddIndex:
                say(fmt::format("Building {}, which can take minutes", step.remark.subject.name));
                done(addIndex(client, table, step));
                break;
            case DeployStep::Kind::EnableTtl:
                say("Turning on the time to live");
                done(turnOnTtl(client, table, step));
                break;
            case DeployStep::Kind::WriteSamples:
                say("Writing samples to " + table.name);
                done(writeSamples(client, deployment.samples->tables()[position], step));
                break;
            }
        }
    }
}

} // namespace keyloom
