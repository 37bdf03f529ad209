#include "core/cost/read_volume.h"

#include "core/cost/key_match.h"
#include "core/cost/totals.h"
#include "core/plan/meaning.h"
#include "core/support/lists.h"

#include <fmt/core.h>

namespace keyloom::cost {
namespace {

using Part = ReadVolume::Part;

class Sizing {
public:
    Sizing(const Population& population, const Meaning& meaning, const Plan& plan, Working* working)
        : m_population(population), m_chart(population.chart()), m_meaning(meaning), m_plan(plan),
          m_index(m_chart.tables[plan.table].indexes[plan.index]), m_keys(m_index.keys()),
          m_matcher(m_chart, meaning, plan), m_working(working),
          m_readsOnlyMeaning(!plan.handWritten && plan.filter.isEmpty() &&
                             plan.operation != Plan::Operation::Scan) {
        m_volume.place = {plan.table, plan.index};
    }

    ReadVolume run(std::optional<double> results) {
        // With `results` stated, the counts matter only for the mix of entities and for what is dropped.
        if (results && m_readsOnlyMeaning && m_meaning.returns.size() == 1)
            m_working = nullptr;
        for (const std::size_t entry : m_meaning.returns)
            addReturned(entry);
        const std::vector<std::size_t> meant = m_meaning.entries();
        for (std::size_t entry = 0; !m_readsOnlyMeaning && entry < m_chart.entries.size(); ++entry)
            if (m_chart.entries[entry].table == m_plan.table && !contains(meant, entry))
                addOther(entry);
        // A caller asks for something that exists.
        if (const double found = m_volume.returned();
            results || (found > 0 && found < 1 && m_meaning.where.isEmpty()))
            scaleTo(bounded(results.value_or(1)));
        return std::move(m_volume);
    }

private:
    /// What the key condition takes in of the entry. The first entry that it meets names the partition.
    double byKeys(std::size_t entry, Working* working) {
        if (!m_chart.entries[entry].isIn(m_index))
            return 0;
        double items = 0;
        for (const KeyForm& form : formsOf(m_population, entry, m_keys)) {
            std::optional<KeyMatch> match = m_matcher.match(entry, form.templates);
            if (!match)
                continue;
            if (!m_volume.place.entry && m_plan.operation != Plan::Operation::Scan)
                placeAt(entry, form, *match);
            items += form.share * itemsIn(entry, *match, working);
        }
        return items > 0 ? items * shareInIndex(m_population, entry, m_plan.index, working) : 0;
    }

    void placeAt(std::size_t entry, const KeyForm& form, const KeyMatch& match) {
        m_volume.place.entry = entry;
        m_volume.place.constants = match.constants;
        for (std::size_t key = 0; key < m_index.partitionKey.size(); ++key)
            m_volume.place.partition.push_back(*form.templates[key]);
    }

    double itemsIn(std::size_t entry, KeyMatch match, Working* working) const {
        if (!m_plan.shards.empty())
            std::erase_if(match.asked, [&](const Term& term) {
                return term.cut && term.cut->kind == Filter::Kind::Shard &&
                       !contains(m_meaning.given, term.attribute);
            });
        double items = m_population.recordsPer(entry, match.asked, working);
        for (const std::string& attribute : match.constants)
            items *= shareWithValue(m_population, entry, attribute, working);
        if (match.bounds == 0 && !match.isPrefix)
            return items;
        const double share = match.isPrefix ? matchShare : match.bounds == 1 ? oneSidedShare : betweenShare;
        assume(working, [&] { return Step{"The sort key's range", percent(share) + " of those"}; });
        return items * share;
    }

    double inMeaning(std::size_t entry) const {
        const Condition range = rangeCondition(m_meaning);
        return m_population.recordsPer(entry, termsOf(m_meaning.given), m_working) *
               shareHaving(m_population, m_chart.entries[entry], m_meaning.given, m_working) *
               shareWhere(m_population, entry, m_meaning.where, m_working) *
               shareWhere(m_population, entry, range, m_working);
    }

    void addReturned(std::size_t entry) {
        Working trial;
        const double keyed = byKeys(entry, &trial);
        Part part{entry, 0, inMeaning(entry)};
        part.read = part.returned;
        const double passing = shareWhere(m_population, entry, m_plan.filter);
        const bool drops = passing < 1 || m_plan.handWritten || m_plan.operation == Plan::Operation::Scan;
        if (drops && keyed > part.returned * (1 + 1e-9)) {
            part.read = byKeys(entry, m_working);
            part.isFirm = !trial.assumed;
        }
        m_volume.parts.push_back(part);
    }

    void addOther(std::size_t entry) {
        const double read = byKeys(entry, m_working);
        if (read == 0)
            return;
        // A plan without a meaning returns whatever passes its filter.
        const double passing =
            m_meaning.returns.empty() ? shareWhere(m_population, entry, m_plan.filter, m_working) : 0;
        m_volume.parts.push_back({entry, read, read * passing});
    }

    /// A parent among the results stays one record, and what a filter drops stays in proportion unless the
    /// model says how much the keys take in.
    void scaleTo(double results) {
        std::vector<Part>& parts = m_volume.parts;
        const auto isSingle = [](const Part& part) { return part.returned == 1; };
        auto single = static_cast<double>(std::ranges::count_if(parts, isSingle));
        const bool keepsSingles = single < m_volume.returned() && single < results;
        single = keepsSingles ? single : 0;
        const double rest = m_volume.returned() - single;
        if (rest <= 0) {
            if (!parts.empty())
                parts[0] = {parts[0].entry, std::max(parts[0].read, results), results};
            return;
        }
        const double factor = (results - single) / rest;
        const bool isFixed =
            m_plan.operation == Plan::Operation::Scan || std::ranges::any_of(parts, &Part::isFirm);
        for (Part& part : parts) {
            if (keepsSingles && isSingle(part))
                continue;
            part.returned *= factor;
            part.read = std::max(part.returned, isFixed ? part.read : part.read * factor);
        }
    }

    const Population& m_population;
    const Chart& m_chart;
    const Meaning& m_meaning;
    const Plan& m_plan;
    const IndexLayout& m_index;
    std::vector<std::size_t> m_keys;
    KeyMatcher m_matcher;
    Working* m_working;
    /// The planner proves as much of a key condition that it leaves without a filter.
    bool m_readsOnlyMeaning;
    ReadVolume m_volume;
};

} // namespace

double ReadVolume::read() const {
    return sumOf(parts, &Part::read);
}

double ReadVolume::returned() const {
    return sumOf(parts, &Part::returned);
}

ReadVolume volumeOf(const Population& population, const Meaning& meaning, const Plan& plan,
                    std::optional<double> results, Working* working) {
    return Sizing(population, meaning, plan, working).run(results);
}

} // namespace keyloom::cost
