#include "core/cost/call_cost.h"

#include "core/cost/totals.h"
#include "core/dynamo/capacity.h"
#include "core/dynamo/condition_syntax.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/writes/write_impact.h"

#include <fmt/core.h>

#include <array>

namespace keyloom::cost {
namespace {

using Operation = WriteImpact::Operation;
using Companion = WriteImpact::Companion;
using Effect = WriteImpact::IndexEffect;

/// A number that multiplies the units of one write, and how the arithmetic shows it.
struct Factor {
    double value = 1;
    std::string_view reason;
};

class WritePricing {
public:
    WritePricing(const Estimates& estimates, const Pattern& pattern, Working* working)
        : m_estimates(estimates), m_chart(estimates.chart), m_pattern(pattern),
          m_impact(impactOf(estimates.model, estimates.chart, pattern)), m_working(working) {}

    CallCost run() {
        if (!m_impact.fault.empty())
            return {.caveat = "Not priced. " + m_impact.fault};
        const double times = bounded(m_pattern.times.value_or(1));
        if (m_pattern.times)
            note(m_working, [&] {
                return Step{"Items per call", figure(times), Subject::ofPattern(m_pattern.name), "times"};
            });
        if (mustReadFirst())
            addRead(m_impact.entry, "Read it first", times,
                    m_estimates.sizes.bytes(m_impact.entry, 0, m_working), true);
        m_isTransaction = m_impact.replacesItem || !m_pattern.transaction.empty() ||
                          std::ranges::any_of(m_impact.companions, [](const Companion& each) {
                              return each.kind != Companion::Kind::Copy;
                          });
        addWrite(m_pattern, m_impact, times, m_isTransaction);
        for (const Companion& companion : m_impact.companions)
            addCompanion(companion, times);
        if (!m_isTransaction && !m_impact.companions.empty())
            noteSeparateCopies();
        if (!m_pattern.condition.empty())
            note(m_working,
                 [] { return Step{"Condition", "free, but a call that fails it still pays for the item"}; });
        return std::move(m_cost);
    }

private:
    bool mustReadFirst() const {
        const auto lacks = [](const auto& each) { return !each.lacking.empty(); };
        return m_impact.replacesItem || std::ranges::any_of(m_impact.rebuiltKeys, lacks) ||
               std::ranges::any_of(m_impact.companions, lacks);
    }

    void addRead(std::size_t entry, std::string_view label, double calls, double bytes, bool consistent) {
        const double units = calls * readUnitsOf(bytes, consistent);
        m_cost.charges.push_back({.table = m_chart.entries[entry].table, .readUnits = units, .entry = entry});
        note(m_working, [&] {
            return Step{fmt::format("{}: {}", m_chart.entries[entry].name, label),
                        fmt::format("{}{}, {} consistent = {}", calls == 1 ? "" : figure(calls) + " × ",
                                    dataSize(bytes), consistent ? "strongly" : "eventually",
                                    figure(units, "read unit"))};
        });
    }

    void charge(const WriteImpact& impact, std::size_t index, std::string_view action,
                std::initializer_list<Factor> factors) {
        const ChartEntry& entry = m_chart.entries[impact.entry];
        const double bytes = m_estimates.sizes.bytes(impact.entry, index, m_working);
        double units = writeUnitsOf(bytes);
        for (const Factor& factor : factors)
            units *= factor.value;
        m_cost.charges.push_back({.table = entry.table,
                                  .index = index,
                                  .writeUnits = units,
                                  .entry = impact.entry,
                                  .isNew = impact.operation == Operation::Put});
        note(m_working, [&] {
            const TableLayout& table = m_chart.tableOf(entry);
            std::string text =
                fmt::format("{} is {} of 1 KB", dataSize(bytes), figure(writeUnitsOf(bytes), "block"));
            for (const Factor& factor : factors)
                if (factor.value != 1)
                    text += fmt::format(" × {} {}", figure(factor.value), factor.reason);
            return Step{fmt::format("{} {} in {}", action, entry.name,
                                    index == 0 ? table.name : table.indexes[index].name),
                        text + " = " + figure(units, "write unit")};
        });
    }

    /// The entries that one write deletes and puts in the index, on average.
    double entriesWritten(const Pattern& pattern, const WriteImpact& impact, const Effect& effect) const {
        const auto share = [&](const Known& known) {
            return shareInIndex(m_estimates.population, impact.entry, effect.index, m_working, known);
        };
        if (!effect.sparse)
            return effect.kind == Effect::Kind::Moves ? 2 : 1;
        if (effect.kind == Effect::Kind::Adds)
            return share({});
        const double before = share({.holding = parseCondition(pattern.condition)});
        return effect.kind == Effect::Kind::Moves ? before + share({.present = pattern.sets}) : before;
    }

    void addWrite(const Pattern& pattern, const WriteImpact& impact, double items, bool inTransaction) {
        constexpr std::array<std::string_view, 3> actions{"Put", "Update", "Delete"};
        constexpr std::array<std::string_view, 4> effects{"Add", "Remove", "Move", "Rewrite"};
        charge(impact, 0, actions[static_cast<std::size_t>(impact.operation)],
               {{items, "items"},
                {impact.replacesItem ? 2.0 : 1.0, "to delete it and put it again"},
                {inTransaction ? 2.0 : 1.0, "in a transaction"}});
        // A transaction does not double what the indexes take.
        for (const Effect& effect : impact.indexes)
            charge(impact, effect.index, effects[static_cast<std::size_t>(effect.kind)],
                   {{items, "items"},
                    {entriesWritten(pattern, impact, effect),
                     effect.sparse ? "entries on average" : "to delete and put"}});
    }

    /// The companion's own write, so that its indexes are priced like any other's.
    Pattern patternOf(const Companion& companion) const {
        const ChartEntry& entry = m_chart.entries[companion.entry];
        Pattern pattern{.given = entry.identity};
        if (companion.kind == Companion::Kind::Counter ||
            (companion.kind == Companion::Kind::Copy && m_impact.operation == Operation::Update)) {
            pattern.update = entry.name;
            pattern.sets = companion.attributes;
        } else {
            (m_impact.operation == Operation::Delete ? pattern.remove : pattern.put) = entry.name;
        }
        return pattern;
    }

    double copiesPerOriginal(std::size_t copy) const {
        const Population& population = m_estimates.population;
        const double originals = population.count(m_impact.entry, m_working);
        const double copies = population.count(copy, m_working);
        const double ratio = originals > 0 ? bounded(copies / originals) : 1;
        note(m_working, [&] {
            return Step{
                fmt::format("{} per {}", m_chart.entries[copy].name, m_chart.entries[m_impact.entry].name),
                fmt::format("{} ÷ {} = {}", figure(copies), figure(originals), figure(ratio))};
        });
        return ratio;
    }

    void addCompanion(const Companion& companion, double times) {
        double items = companion.items;
        if (companion.kind == Companion::Kind::Copy)
            items = copiesPerOriginal(companion.entry);
        else if (companion.kind == Companion::Kind::Marker && m_impact.operation != Operation::Update)
            items *= shareHaving(m_estimates.population, m_chart.entries[m_impact.entry],
                                 companion.attributes, m_working);
        if (companion.many) {
            addRead(companion.entry, "find the copies", times,
                    items * m_estimates.sizes.bytes(companion.entry, 0, m_working), false);
            m_cost.charges.back().entry.reset();
        }
        const Pattern pattern = patternOf(companion);
        if (const WriteImpact impact = impactOf(m_estimates.model, m_chart, pattern); impact.fault.empty())
            addWrite(pattern, impact, times * items, m_isTransaction && items < capacity::transactionItems);
    }

    /// Copies may follow from a stream, so by themselves they do not make a write a transaction.
    void noteSeparateCopies() const {
        assume(m_working, [&] {
            const double atomic = sumOf(m_cost.charges, [](const Charge& each) {
                return each.writeUnits * (each.index == 0 ? 2 : 1);
            });
            return Step{"Copies",
                        fmt::format("written one by one, as from a stream. In one transaction, as the "
                                    "generated data layers write them, "
                                    "a call takes up to {}: name a transaction to price that",
                                    figure(atomic, "write unit")),
                        Subject::ofPattern(m_pattern.name), "transaction"};
        });
    }

    const Estimates& m_estimates;
    const Chart& m_chart;
    const Pattern& m_pattern;
    WriteImpact m_impact;
    Working* m_working;
    bool m_isTransaction = false;
    CallCost m_cost;
};

} // namespace

CallCost costOfWrite(const Estimates& estimates, const Pattern& pattern, Working* working) {
    return WritePricing(estimates, pattern, working).run();
}

} // namespace keyloom::cost
