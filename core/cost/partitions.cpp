#include "core/cost/partitions.h"

#include "core/cost/totals.h"
#include "core/dynamo/capacity.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>

namespace keyloom::cost {
namespace {

using Templates = std::vector<const Template*>;

Terms termsOfAll(const Templates& templates) {
    Terms terms;
    for (const Template* text : templates)
        for (const Term& term : termsOf(*text))
            addOnce(terms, term);
    return terms;
}

/// The same for keys that share partitions: User#{userId} and User#{followerId}, but not {email} and {sku}.
std::string familyOf(const Templates& templates) {
    std::string family;
    for (const Template* text : templates) {
        const bool hasLiteral = !std::ranges::all_of(text->parts(), &Template::Part::isHole);
        for (const Template::Part& part : text->parts())
            family += !part.isHole ? part.text : hasLiteral ? "{}" : "{" + part.text + "}";
        family += '\n';
    }
    return family;
}

class Loads {
public:
    Loads(const Estimates& estimates, Detail detail)
        : m_estimates(estimates), m_population(estimates.population), m_chart(estimates.chart),
          m_explains(detail == Detail::Arithmetic) {}

    std::vector<PartitionLoad> of(const Bill& bill) {
        for (const IndexCost& place : bill.indexes)
            for (std::size_t entry = 0; entry < m_chart.entries.size(); ++entry)
                if (m_chart.entries[entry].table == place.table)
                    addItems(entry, place.index);
        for (const PatternCost& pattern : bill.patterns)
            for (const Charge& charge : pattern.call.charges)
                if (pattern.peakPerSecond > 0 && charge.entry)
                    addTraffic(pattern, charge, *charge.entry);
        for (std::size_t load = 0; load < m_loads.size(); ++load)
            finish(m_loads[load], m_held[load]);
        std::ranges::stable_sort(m_loads, {},
                                 [](const PartitionLoad& load) { return std::pair(load.table, load.index); });
        return std::move(m_loads);
    }

private:
    struct Held {
        double items = 0;
        std::map<std::size_t, double> bytesByEntry;
    };

    std::size_t homeOf(std::size_t table, std::size_t index) const {
        return m_chart.tables[table].indexes[index].local ? 0 : index;
    }

    std::vector<KeyForm> partitionForms(std::size_t entry, std::size_t index) const {
        const ChartEntry& entity = m_chart.entries[entry];
        return formsOf(m_population, entry,
                       m_chart.tableOf(entity).indexes[homeOf(entity.table, index)].partitionKey);
    }

    std::size_t loadFor(std::size_t table, std::size_t anyIndex, const Templates& templates) {
        const std::size_t index = homeOf(table, anyIndex);
        const auto [found, isNew] =
            m_positions.try_emplace({table, index, familyOf(templates)}, m_loads.size());
        if (!isNew)
            return found->second;
        const TableLayout& layout = m_chart.tables[table];
        std::vector<std::string> texts;
        for (const Template* text : templates)
            texts.push_back(text->text());
        const std::string key = join(texts, ", ");
        const std::string& indexName = layout.indexes[index].name;
        const std::string place = index == 0                   ? layout.name
                                  : m_chart.tables.size() == 1 ? indexName
                                                               : layout.name + " · " + indexName;
        m_loads.push_back({.table = table,
                           .index = index,
                           .key = key,
                           .name = key + " in " + place,
                           .isCapped = index == 0 && std::ranges::any_of(layout.indexes, &IndexLayout::local),
                           .sizeWorking = {m_explains},
                           .trafficWorking = {m_explains}});
        m_held.emplace_back();
        return found->second;
    }

    void addItems(std::size_t entry, std::size_t index) {
        if (shareInIndex(m_population, entry, index) == 0)
            return;
        const ChartEntry& entity = m_chart.entries[entry];
        const IndexLayout& layout = m_chart.tableOf(entity).indexes[index];
        for (const KeyForm& form : partitionForms(entry, index)) {
            const std::size_t position = loadFor(entity.table, index, form.templates);
            PartitionLoad& load = m_loads[position];
            Working* working = &load.sizeWorking;
            const Terms terms = termsOfAll(form.templates);
            const double share = form.share * shareInIndex(m_population, entry, index, working);
            const double items = m_population.count(entry, working) * share;
            const double perKey = m_population.recordsPer(entry, terms, working);
            const double most =
                std::max(1.0, perKey <= 1 ? 1 : items * m_population.busiestShare(entry, terms, working));
            const double each = m_estimates.sizes.bytes(entry, index, working) + capacity::overheadBytes;
            load.partitions = std::max(load.partitions, std::min(items, m_population.distinct(entry, terms)));
            load.largestItems += layout.local ? 0 : most;
            load.largestBytes += most * each;
            m_held[position].items += layout.local ? 0 : items;
            m_held[position].bytesByEntry[entry] += items * each;
            note(working, [&] {
                return Step{entity.name + (layout.local ? " in " + layout.name : " in the largest"),
                            fmt::format("{} × {} with overhead = {}", figure(most, "item"), dataSize(each),
                                        dataSize(most * each))};
            });
        }
    }

    void addTraffic(const PatternCost& pattern, const Charge& charge, std::size_t entry) {
        std::vector<KeyForm> forms(1);
        for (const Template& text : charge.partition)
            forms[0].templates.push_back(&text);
        if (charge.partition.empty())
            forms = partitionForms(entry, charge.index);
        for (const KeyForm& form : forms) {
            PartitionLoad& load = m_loads[loadFor(charge.table, charge.index, form.templates)];
            Working* working = &load.trafficWorking;
            Terms terms = termsOfAll(form.templates);
            std::erase_if(terms,
                          [&](const Term& term) { return contains(charge.constants, term.attribute); });
            if (charge.isNew)
                terms = m_population.termsSpreadingPuts(entry, std::move(terms), working);
            const double share = form.share * m_population.busiestShare(entry, terms, working);
            const double units = charge.readUnits + charge.writeUnits;
            working->assumed = working->assumed || pattern.working.assumed;
            if (units * share > 0)
                (charge.readUnits > 0 ? load.reads : load.writes)
                    .contributions.push_back({pattern.name, entry, pattern.peakPerSecond, units, share,
                                              pattern.peakPerSecond * units * share});
        }
    }

    static void finish(Traffic& traffic, std::string_view kind, double limit, Working& working) {
        std::ranges::stable_sort(traffic.contributions, std::greater(), &Contribution::units);
        traffic.units = sumOf(traffic.contributions, &Contribution::units);
        if (!working.explains || traffic.contributions.empty())
            return;
        for (const Contribution& each : traffic.contributions)
            working.steps.push_back(
                {each.pattern, fmt::format("{} = {} {} units", each.arithmetic(), figure(each.units), kind),
                 Subject::ofPattern(each.pattern), "peakPerSecond"});
        working.steps.push_back({capitalised(kind) + " units a second",
                                 fmt::format("{}, which is {} of a partition's {}", figure(traffic.units),
                                             loadInWords(traffic.units / limit), figure(limit))});
    }

    static void finish(PartitionLoad& load, const Held& held) {
        for (const auto& [entry, bytes] : held.bytesByEntry) {
            load.entries.push_back(entry);
            load.meanBytes += bytes / load.partitions;
        }
        std::ranges::stable_sort(load.entries, std::greater(),
                                 [&](std::size_t entry) { return held.bytesByEntry.at(entry); });
        load.meanItems = held.items / load.partitions;
        note(&load.sizeWorking, [&] {
            return Step{"Largest partition",
                        dataSize(load.largestBytes) +
                            (load.isCapped ? ", of the 10 GB that a local index allows" : "")};
        });
        finish(load.reads, "read", capacity::partitionReadUnits, load.trafficWorking);
        finish(load.writes, "write", capacity::partitionWriteUnits, load.trafficWorking);
    }

    const Estimates& m_estimates;
    const Population& m_population;
    const Chart& m_chart;
    bool m_explains;
    std::vector<PartitionLoad> m_loads;
    /// By `m_loads`.
    std::vector<Held> m_held;
    std::map<std::tuple<std::size_t, std::size_t, std::string>, std::size_t> m_positions;
};

} // namespace

std::string Contribution::arithmetic() const {
    const std::string spread = share == 1      ? ""
                               : share >= 0.01 ? " × " + percent(share)
                                               : " ÷ " + figure(1 / share);
    return fmt::format("{} a second × {}{}", figure(peakPerSecond, "call"), figure(unitsPerCall, "unit"),
                       spread);
}

double PartitionLoad::heat() const {
    return std::max(reads.units / capacity::partitionReadUnits, writes.units / capacity::partitionWriteUnits);
}

bool PartitionLoad::isHot() const {
    // A load that just meets the limit may come out a hair over it.
    return heat() > 1 + 1e-9;
}

bool PartitionLoad::isTooLarge() const {
    return isCapped && largestBytes > capacity::collectionBytes;
}

std::vector<PartitionLoad> partitionLoadsOf(const Estimates& estimates, const Bill& bill, Detail detail) {
    return Loads(estimates, detail).of(bill);
}

} // namespace keyloom::cost
