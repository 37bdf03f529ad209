#include "tests/core/prove/attack.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/semantics.h"
#include "core/model/model_json.h"
#include "core/plan/meaning.h"
#include "core/plan/naive_answer.h"
#include "core/plan/parameters.h"
#include "core/plan/plan_requests.h"
#include "core/plan/plan_run.h"
#include "core/plan/stored_records.h"
#include "core/plan/written_plan.h"
#include "core/planner/planner.h"
#include "core/support/lists.h"
#include "tests/core/prove/hostile_pattern.h"
#include "tests/core/prove/proof_text.h"

#include <fmt/core.h>

namespace keyloom::testing {
namespace {

using Fault = Witness::Fault;

constexpr int patternsPerDesign = 8;
constexpr int callsPerPlan = 24;

/// By Fault: a description of the first case of it that was seen, or nothing.
using Sightings = std::array<std::string, 5>;

std::string& sighting(Sightings& sightings, Fault fault) {
    return sightings[static_cast<std::size_t>(fault)];
}

Value recordOf(const ItemStore& store, ItemId id) {
    return (*admittedBlock(store, 0, blockOf(id)))[rowOf(id)].toValue();
}

/// Proofs leave open which way a null goes, where `where` asks whether the attribute exists.
bool hasAmbiguousNull(const Condition& where, ValueView record) {
    if (where.kind == Condition::Kind::Exists || where.kind == Condition::Kind::NotExists)
        return record[where.operands[0].path.attribute].is(Type::Null);
    return std::ranges::any_of(where.parts,
                               [&](const Condition& part) { return hasAmbiguousNull(part, record); });
}

void watchCall(const ItemStore& store, const Meaning& meaning, const Plan& plan, ValueView given,
               Sightings& seen, bool isWitness = false) {
    const QueryEngine engine(store);
    Value parameters;
    std::vector<MeantRecord> meant;
    ReadResult result;
    try {
        parameters = admitParameters(store.chart(), meaning, given);
        meant = meantRecords(engine, meaning, parameters);
        result = runPlan(engine, meaning, plan, parameters).result;
    } catch (const Error& error) {
        // A key condition that DynamoDB rejects for its bounds returns nothing. Other parameters are refused.
        const auto hasBetween = [](std::string_view text) {
            return text.find("BETWEEN") != std::string_view::npos;
        };
        if (!hasBetween(error.what()) || (hasBetween(toText(plan.filter)) && !isWitness))
            return;
    }
    const auto note = [&](Fault fault, const std::vector<ItemId>& ids) {
        std::string text;
        for (const ItemId id : ids) {
            if (!sighting(seen, fault).empty() ||
                (!isWitness && hasAmbiguousNull(meaning.where, recordOf(store, id))))
                return;
            text += toJson(recordOf(store, id)) + toJson(store.tables()[0].item(id).toValue());
        }
        sighting(seen, fault) = text + " for " + toJson(given);
    };

    const AnswerDifference difference = differenceFrom(meaning, meant, result.returned);
    for (const ItemId id : difference.missing)
        note(Fault::Missing, {id});
    for (const ItemId id : difference.extra) {
        note(Fault::Extra, {id});
        note(Fault::AlsoRead, {id});
    }
    for (const ItemId id : differenceFrom(meaning, meant, result.dropped).extra)
        note(Fault::AlsoRead, {id});
    if (difference.outOfOrder)
        note(Fault::OutOfOrder, {difference.outOfOrder->first, difference.outOfOrder->second});
}

bool areOneRecord(const ChartEntry& entry, ValueView first, ValueView second) {
    return entry.isMarker() || std::ranges::all_of(entry.identity, [&](const std::string& name) {
               const Attribute& attribute = *findNamed(entry.attributes, name);
               return std::max(first[name].type(), second[name].type()) <= Type::Null ||
                      equalValues(comparableForm(attribute, first[name]),
                                  comparableForm(attribute, second[name]));
           });
}

std::string sharedKeyIn(const ItemStore& store, std::size_t first, std::size_t second) {
    const TableItems& items = store.tables()[0];
    for (const RowRange run : items.duplicates()) {
        const std::span ids = std::span(items.view(0)).subspan(run.first, run.size());
        std::vector<std::pair<std::size_t, Value>> records;
        for (const ItemId id : ids)
            records.emplace_back(*items.origin(id).entry, recordOf(store, id));
        for (const auto& [leftEntry, left] : records)
            for (const auto& [rightEntry, right] : records)
                if (leftEntry == first && rightEntry == second &&
                    (first != second || !areOneRecord(store.chart().entries[first], left, right)))
                    return toJson(left) + toJson(right);
    }
    return {};
}

class Attack {
public:
    Attack(std::uint32_t seed, AttackReport& report)
        : m_seed(seed), m_report(report), m_dice(seed), m_design(m_dice), m_store(m_design.model),
          m_chart(m_store.chart()), m_prover(m_chart) {}

    void run() {
        for (std::size_t second = 0; second < m_chart.entries.size(); ++second)
            for (std::size_t first = 0; first <= second; ++first)
                judge(fmt::format("keys of {} and {}", m_chart.entries[first].name,
                                  m_chart.entries[second].name),
                      m_prover.keysDiffer(first, second), sharedKeyIn(m_store, first, second),
                      [&](const ItemStore& store, ValueView) { return sharedKeyIn(store, first, second); });
        for (int count = 0; count < patternsPerDesign; ++count)
            if (const std::optional<Pattern> pattern = hostilePattern(m_dice, m_design, m_chart))
                attackPattern(*pattern);
    }

private:
    /// Looks for the fault in a store of just a witness's records.
    using Replay = std::function<std::string(const ItemStore&, ValueView parameters)>;

    Model withSamples(const std::vector<WitnessRecord>& records) const {
        Model model = m_design.model;
        for (Entity& entity : model.entities) {
            entity.samples = {};
            for (const WitnessRecord& each : records)
                if (each.entity == entity.name)
                    entity.samples = entity.samples.appended(RecordSet::of({&each.record, 1}));
        }
        return model;
    }

    void judge(const std::string& question, const Proof& proof, const std::string& seen,
               const Replay& replay) {
        ++m_report.verdicts[static_cast<std::size_t>(proof.verdict)];
        const auto describe = [&] {
            return fmt::format("seed {}: {}\n  {}\n  seen: {}\n  {}", m_seed, question, textOf(proof), seen,
                               toJson(modelToJson(withSamples({}))));
        };
        if (proof.refuted()) {
            m_report.alsoFound += seen.empty() ? 0 : 1;
            if (replay(ItemStore(withSamples(proof.witness->records)), proof.witness->parameters).empty())
                m_report.failures.push_back(describe());
        } else if (!seen.empty()) {
            (proof.proved() ? m_report.failures : m_report.missedWitnesses).push_back(describe());
        } else if (!proof.proved()) {
            m_report.undecided.push_back(describe());
        }
    }

    /// Mostly the values of one stored record, so that the answer is seldom empty.
    Value randomParameters(const Meaning& meaning) {
        const std::vector<ItemId>& stored = m_store.tables()[0].view(0);
        if (stored.empty())
            return {};
        const Value record = recordOf(m_store, m_dice.pick(stored));
        Value parameters = Value::map();
        for (const Attribute& parameter : meaning.parameters) {
            const bool isBound = contains(boundsOf(meaning.range), parameter.name);
            const std::string& source = isBound ? meaning.orderBy : parameter.name;
            const auto domain = m_design.domains.find(source);
            Value value = domain != m_design.domains.end() && m_dice.percent(isBound ? 70 : 20)
                              ? m_dice.pick(domain->second)
                              : Value(record[source]);
            if (parameter.name == "prefix" && value.is(Type::String) && m_dice.percent(50))
                value = Value::string(value.bytes().substr(0, value.bytes().find_first_of("-Tb ")));
            parameters.add(parameter.name, value);
        }
        return parameters;
    }

    void attackPlan(const Meaning& meaning, const Plan& plan, const std::string& pattern) {
        Sightings seen;
        for (int call = 0; call < (meaning.parameters.empty() ? 1 : callsPerPlan); ++call)
            watchCall(m_store, meaning, plan, randomParameters(meaning), seen);
        for (const auto& [fault, proof] :
             {std::pair(Fault::Missing, m_prover.returnsAll(meaning, plan)),
              std::pair(Fault::Extra, m_prover.returnsOnly(meaning, plan)),
              std::pair(Fault::AlsoRead, m_prover.readsOnly(meaning, plan)),
              std::pair(Fault::OutOfOrder, m_prover.returnsInOrder(meaning, plan))}) {
            const Replay replay = [&, wanted = fault](const ItemStore& store, ValueView parameters) {
                Sightings again;
                Plan run = plan;
                if (wanted == Fault::AlsoRead)
                    run.filter = {};
                watchCall(store, meaning, run, parameters, again, true);
                return sighting(again, wanted);
            };
            judge(fmt::format("{} on index {}: {} filter {}", pattern, plan.index, toText(plan.keyCondition),
                              toText(plan.filter)),
                  proof, sighting(seen, fault), replay);
        }
    }

    void attackPattern(const Pattern& pattern) {
        Meaning meaning;
        Plan plan;
        try {
            meaning = meaningOf(m_design.model, m_chart, pattern);
            plan = writtenPlan(m_chart, meaning, pattern);
        } catch (const Error&) {
            return;
        }
        if (std::erase_if(meaning.parameters,
                          [](const Attribute& each) { return each.name == shardParameter; }) > 0) {
            plan.shards = {{std::string(shardParameter), m_dice.percent(90) ? 3U : 2U}};
            plan.operation = Plan::Operation::Query;
        }
        const std::string text = toJson(modelToJson({.patterns = {pattern}})["patterns"]);
        if (!rejectionOf(m_chart, meaning, plan))
            attackPlan(meaning, plan, text);
        const auto derived = derivePlan(m_chart, m_prover, meaning, {.allowScan = pattern.scan});
        if (const Plan* found = std::get_if<Plan>(&derived))
            attackPlan(meaning, *found, text);
    }

    std::uint32_t m_seed;
    AttackReport& m_report;
    Dice m_dice;
    HostileDesign m_design;
    ItemStore m_store;
    const Chart& m_chart;
    Prover m_prover;
};

} // namespace

std::string AttackReport::summary() const {
    return fmt::format(
        "{} answers: {} proved, {} refuted ({} by brute force too), {} unknown ({:.2f}%; brute force "
        "refuted {}). {} failures.",
        answers(), verdicts[0], verdicts[1], alsoFound, verdicts[2],
        100.0 * static_cast<double>(verdicts[2]) / static_cast<double>(answers()), missedWitnesses.size(),
        failures.size());
}

AttackReport attackProver(std::uint32_t firstSeed, std::uint32_t designs) {
    AttackReport report;
    for (std::uint32_t seed = firstSeed; seed < firstSeed + designs; ++seed)
        Attack(seed, report).run();
    return report;
}

} // namespace keyloom::testing
