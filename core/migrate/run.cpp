#include "core/migrate/run.h"

#include "core/cost/working.h"
#include "core/dynamo/number.h"
#include "core/migrate/live_tables.h"
#include "core/migrate/table_pass.h"
#include "core/model/model_json.h"
#include "core/remote/definitions.h"
#include "core/remote/tables.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace keyloom::migrate {
namespace {

using Kind = Step::Kind;
using State = StepResult::State;

constexpr std::size_t segmentsPerMachine = 8;
constexpr std::size_t mostMachines = 10'000;

std::string designText(Model model) {
    for (Entity& entity : model.entities)
        entity.samples = {};
    for (Table& table : model.tables)
        table.items = {};
    return modelToText(model);
}

class Run {
public:
    Run(Client& client, const Migration& migration, const RunOptions& options, const Narrator& say)
        : m_client(client), m_migration(migration), m_versions(*migration.versions), m_options(options),
          m_say(say), m_result{options, std::vector<StepResult>(migration.steps.size())} {}

    RunResult run() {
        m_result.notes = checkLiveTables(m_client, m_versions);
        if (m_options.apply && !m_migration.steps.empty()) {
            const Binding bound = binding();
            forgetOtherMigrations(bound);
            // A refresh must see every item in one run, to know which copies have lost their original.
            if (!m_options.refresh)
                m_checkpoint.emplace(m_options.checkpoint, bound);
        }
        for (m_position = 0; m_position < m_migration.steps.size(); ++m_position) {
            announce({});
            m_client.task().report(0, 1);
            const State state = result().state = take();
            const bool isMissed = state != State::Done && state != State::WasDone;
            m_mayDrop = m_mayDrop && !isMissed;
            if (state == State::Ignored || state == State::Refused || (isMissed && step().blocks))
                m_result.isSound = false;
            if (isMissed && step().blocks && m_options.apply)
                break;
        }
        if (m_checkpoint)
            m_checkpoint->remove();
        return std::move(m_result);
    }

private:
    const Step& step() const { return m_migration.steps[m_position]; }
    StepResult& result() { return m_result.steps[m_position]; }
    const std::string& sourceName() const { return m_versions.before.model.tables[step().source].name; }
    const std::string& targetName() const { return m_versions.tables[step().table].liveName; }

    Binding binding() const {
        Binding bound{.models = designText(m_versions.before.model) + designText(m_versions.after.model),
                      .share = fmt::format("{}/{}", m_options.share.machine, m_options.share.machines)};
        for (const Step& each : m_migration.steps)
            addOnce(bound.tables, join({m_client.endpoint().url, m_client.endpoint().region,
                                        m_versions.tables[each.table].liveName},
                                       " "));
        return bound;
    }

    void announce(const std::string& detail) const {
        if (m_say)
            m_say(fmt::format("Step {} of {}: {}", m_position + 1, m_migration.steps.size(),
                              detail.empty() ? step().title : detail));
    }

    State take() {
        switch (step().kind) {
        case Kind::CreateTable:
            return createTable();
        case Kind::AddIndex:
            return addIndex();
        case Kind::DropIndex:
            return dropIndex();
        case Kind::DisableTtl:
            return turnTtl(m_versions.before.model.tables[step().source].ttlAttribute, false);
        case Kind::EnableTtl:
            return turnTtl(m_versions.after.model.tables[step().table].ttlAttribute, true);
        default:
            break;
        }
        const std::optional<State> obstacle = step().drops() ? obstacleToDropping() : std::nullopt;
        return obstacle ? *obstacle : scan();
    }

    std::optional<State> obstacleToDropping() const {
        if (!m_options.drop)
            return State::NeedsDrop;
        if (!m_mayDrop || !m_result.isSound || m_options.share.machines > 1)
            return State::Withheld;
        return {};
    }

    State createTable() {
        const bool exists = static_cast<bool>(describeTable(m_client, targetName()));
        if (m_options.apply) {
            Table table = m_versions.after.model.tables[step().table];
            table.name = targetName();
            const auto source = m_versions.tables[step().table].source;
            createLiveTable(m_client, table,
                            source ? describeTable(m_client, m_versions.before.model.tables[*source].name)
                                   : Value());
            // As in a deployment, a new table can be used without its time to live.
            if (!table.ttlAttribute.empty())
                if (std::string why = setLiveTtl(m_client, table.name, table.ttlAttribute, true);
                    !why.empty())
                    m_result.notes.push_back(std::move(why));
        }
        return exists ? State::WasDone : State::Done;
    }

    State addIndex() {
        const Table& table = m_versions.after.model.tables[step().table];
        const bool exists = liveIndex(describeExistingTable(m_client, table.name), step().index) ==
                            definitionOf(*findNamed(table.indexes, step().index));
        if (m_options.apply && !addLiveIndex(m_client, table, step().index))
            return State::Ignored;
        return exists ? State::WasDone : State::Done;
    }

    State dropIndex() {
        // An index of that name may be the one that has replaced it.
        if (liveIndex(describeExistingTable(m_client, sourceName()), step().index) !=
            definitionOf(*findNamed(m_versions.before.model.tables[step().source].indexes, step().index)))
            return State::WasDone;
        if (const auto obstacle = obstacleToDropping())
            return *obstacle;
        return !m_options.apply || dropLiveIndex(m_client, sourceName(), step().index) ? State::Done
                                                                                       : State::Ignored;
    }

    State turnTtl(const std::string& attribute, bool isOn) {
        if (const auto present = describeTtl(m_client, targetName());
            present && (*present == attribute) == isOn)
            return State::WasDone;
        if (const auto obstacle = step().drops() ? obstacleToDropping() : std::nullopt)
            return *obstacle;
        if (m_options.apply)
            result().refusal = setLiveTtl(m_client, targetName(), attribute, isOn);
        return result().refusal.empty() ? State::Done : State::Refused;
    }

    State scan() {
        const Value source = describeExistingTable(m_client, sourceName());
        const Value target = describeTable(m_client, targetName());
        const auto rate = [&](double asked, double safe) {
            return asked > 0 ? asked : safe / static_cast<double>(m_options.share.machines);
        };
        result().rates = {rate(m_options.rates.readUnits, safeRates(source).readUnits),
                          rate(m_options.rates.writeUnits, safeRates(target).writeUnits)};
        PacedClient client(m_client, result().rates);
        const Rekeyer rekeyer(m_versions, step().source, step().table, *step().pass());
        const KeyedTable from{sourceName(), m_versions.before.chart.tables[step().source]};
        if (step().kind == Kind::Copy) {
            Copier copier(client, rekeyer, from, {targetName(), m_versions.after.chart.tables[step().table]},
                          {m_options.apply, static_cast<bool>(target), m_options.refresh, m_options.drop});
            Tally& tally = result().tally.emplace(
                pass(client, source, target, std::bind_front(&Copier::start, &copier)));
            // The copy of an item that was refused this time would look as if its original were gone.
            if (m_options.refresh && target && tally[Fate::Refused] == 0) {
                Tally swept = pass(client, target, target, std::bind_front(&Copier::sweep, &copier));
                swept.counts[static_cast<std::size_t>(Fate::Unaffected)] = 0;
                tally.add(swept);
            }
        } else {
            Updater updater(client, rekeyer, from, m_options.apply);
            result().tally = pass(client, source, target, std::bind_front(&Updater::start, &updater));
        }
        // In place, an item of no entity is where it should be. A copy goes without it.
        const Tally& tally = *result().tally;
        if (tally.left() > (step().kind == Kind::Copy ? 0 : tally[Fate::Stranger]))
            m_result.isSound = false;
        return State::Done;
    }

    PassProgress freshProgress() const {
        const Share& share = m_options.share;
        PassProgress progress;
        for (std::size_t part = 0; part < segmentsPerMachine; ++part)
            progress.segments.push_back(
                {(share.machine - 1) * segmentsPerMachine + part, share.machines * segmentsPerMachine});
        return progress;
    }

    Tally pass(PacedClient& client, ValueView scanned, ValueView written,
               std::function<void(ValueView, Finished)> work) {
        // A drop rests on no scan from the days when the old code was still expected to write.
        std::string name = fmt::format("step {}{}", m_position + 1, m_options.drop ? " before drops" : "");
        // A table that was deleted and made again, or is another account's, is another table.
        for (const ValueView table : {scanned, written})
            for (const char* field : {"TableName", "TableArn", "CreationDateTime"})
                name += ' ' + table[field].text();
        const std::optional<PassProgress> saved = m_checkpoint ? m_checkpoint->find(name) : std::nullopt;
        result().wasResumed = saved.has_value();
        PassProgress progress = saved ? *saved : freshProgress();
        const auto save = [&](bool now) {
            if (m_checkpoint)
                m_checkpoint->save(name, progress, now);
        };
        // The count is hours old, so it serves only for the bar.
        const ValueView count = scanned["ItemCount"];
        const std::size_t expected =
            static_cast<std::size_t>(count.is(Type::Number) ? toDouble(count.bytes()) : 0) /
            m_options.share.machines;
        const auto advanced = [&] {
            save(progress.segments.empty());
            const Tally& tally = progress.tally;
            announce(fmt::format("{} read, {} {}", counted(tally.scanned(), "item"),
                                 cost::figure(static_cast<double>(tally[Fate::Changed])),
                                 m_options.apply ? "written" : "to write"));
            m_client.task().report(expected == 0 ? 0 : tally.scanned(),
                                   std::max(expected, tally.scanned() + 1));
        };
        // At a low rate, small pages keep both the checkpoint and the scanned items fresh.
        const auto perPage = static_cast<std::size_t>(
            std::clamp(std::min(result().rates.readUnits, result().rates.writeUnits) / 4, 25.0, 500.0));
        save(true);
        try {
            runPass(client,
                    {scanned["TableName"].text(), perPage, m_options.concurrency, std::move(work), advanced},
                    progress);
        } catch (...) {
            save(true);
            throw;
        }
        return std::move(progress.tally);
    }

    Client& m_client;
    const Migration& m_migration;
    const Versions& m_versions;
    const RunOptions& m_options;
    const Narrator& m_say;
    RunResult m_result;
    std::optional<Checkpoint> m_checkpoint;
    std::size_t m_position = 0;
    /// No earlier step has been passed over.
    bool m_mayDrop = true;
};

} // namespace

Share Share::parse(std::string_view text) {
    if (trimmed(text).empty())
        return {};
    const auto match = QRegularExpression(R"(^([0-9]{1,6}) */ *([0-9]{1,6})$)")
                           .match(QString::fromUtf8(QByteArrayView(trimmed(text))));
    const Share share{match.captured(1).toUInt(), match.captured(2).toUInt()};
    if (share.machine < 1 || share.machine > share.machines || share.machines > mostMachines)
        throw Error(fmt::format(
            "\"{}\" is not a share of the segments. Give each machine its number and how many there "
            "are, from 1/4 to 4/4 for four.",
            shortened(text)));
    return share;
}

ClientOptions RunOptions::clientOptions() const {
    // A long run should outlast a bad minute.
    return {.mostInFlight = concurrency, .attempts = 16};
}

RunResult runMigration(Client& client, const Migration& migration, const RunOptions& options,
                       const Narrator& say) {
    if (!migration.faults.empty())
        throw Error("A model has a fault, so nothing was changed. " + migration.faults[0]);
    if (options.refresh && options.share.machines > 1)
        throw Error("A refresh must see every item, so it can't be shared among machines.");
    return Run(client, migration, options, say).run();
}

} // namespace keyloom::migrate
