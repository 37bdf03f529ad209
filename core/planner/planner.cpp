#include "core/planner/planner.h"

#include "core/plan/plan_requests.h"
#include "core/plan/written_plan.h"
#include "core/planner/candidates.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <tuple>

namespace keyloom {
namespace {

using Hindrance = Obstacle::Kind;

Plan withFilter(Plan plan, std::vector<Condition> clauses) {
    plan.filter = {Condition::Kind::And, {}, std::move(clauses)};
    return plan;
}

/// Rivals on one index that take in every record, in order.
struct Route {
    std::vector<Candidate> rivals;

    auto rank() const {
        const Candidate& first = rivals.front();
        return std::tuple(-std::ssize(first.attributes), !first.plan.shards.empty(), first.plan.index);
    }
};

class Search {
public:
    Search(const Chart& chart, const Prover& prover, const Meaning& meaning, const PlanningOptions& options)
        : m_chart(chart), m_prover(prover), m_meaning(meaning), m_table(chart.tables[meaning.table]),
          m_proposer(chart, meaning), m_options(options) {
        for (std::size_t index = 0; index < m_table.indexes.size(); ++index)
            if (options.index.value_or(index) == index && m_proposer.holdsAllEntities(index))
                m_indexes.push_back(index);
    }

    std::variant<Plan, Obstacle> run() {
        for (const auto operation : {Plan::Operation::Query, Plan::Operation::Scan})
            for (const bool whole : {true, false})
                if (operation == Plan::Operation::Query || m_options.allowScan)
                    if (auto plan = bestOf(operation, whole))
                        return std::move(*plan);
        if (m_obstacle.kind == Hindrance::NoKey)
            m_obstacle.reason = missingKeyReason();
        return std::move(m_obstacle);
    }

private:
    std::string entitiesInWords() const {
        std::vector<std::string> names;
        for (const std::size_t entry : m_meaning.entries())
            names.push_back(m_chart.entries[entry].name);
        return listInWords(names);
    }

    std::string place(const Plan& plan) const { return indexInWords(m_table.indexes[plan.index]); }

    std::string missingKeyReason() const {
        std::vector<std::string> needs;
        for (const std::size_t index : m_indexes)
            if (const auto lacking = m_proposer.lackingFor(index); !lacking.empty() && needs.size() < 3)
                needs.push_back(
                    fmt::format("{} needs {}", indexInWords(m_table.indexes[index]), listInWords(lacking)));
        return fmt::format("No partition key of {} can be built from {}{}. Add an index, or allow a scan.",
                           entitiesInWords(),
                           m_meaning.given.empty() ? "no parameters" : listInWords(m_meaning.given),
                           needs.empty() ? "" : ": " + join(needs, "; "));
    }

    void note(Hindrance kind, const Plan& plan, std::string reason, std::string attribute = {}) {
        if (kind > m_obstacle.kind)
            m_obstacle = {kind, std::move(reason), plan, std::move(attribute)};
    }

    bool holdsWholeRecords(std::size_t index) const {
        if (!m_meaning.select.empty() || m_table.indexes[index].projection.kind == Projection::Kind::All)
            return true;
        for (const std::size_t entry : m_meaning.entries())
            for (const Attribute& attribute : m_chart.entries[entry].attributes)
                if (attribute.stored && !m_table.projects(m_table.indexes[index], attribute.name))
                    return false;
        return true;
    }

    bool returnsAll(const Plan& plan) const {
        return m_prover.returnsAll(m_meaning, plan, Effort::ProofOnly).proved();
    }
    bool returnsOnly(const Plan& plan) const {
        return m_prover.returnsOnly(m_meaning, plan, Effort::ProofOnly).proved();
    }

    /// The prover takes only requests that are well formed. Consistency and `select` are judged last.
    bool isWellFormed(const Plan& plan) const { return !rejectionOf(m_chart, {}, plan); }

    bool isComplete(const Plan& plan) {
        if (!isWellFormed(plan))
            return false;
        if (returnsAll(plan))
            return true;
        note(Hindrance::Incomplete, plan,
             fmt::format(
                 "Reading {} may miss some {} records: they may lack its keys, or have them in another form.",
                 place(plan), entitiesInWords()));
        return false;
    }

    /// Sets the direction that gives the meaning's order, if there is one.
    bool orient(Plan& plan) {
        const bool isQuery = plan.operation == Plan::Operation::Query;
        plan.descending = isQuery && m_meaning.descending != runsAgainstKeys(m_chart, m_meaning, plan.index);
        if (m_meaning.orderBy.empty() && !m_meaning.with)
            return true;
        for (int attempt = 0; attempt < (isQuery ? 2 : 1); ++attempt) {
            if (m_prover.returnsInOrder(m_meaning, plan, Effort::ProofOnly).proved())
                return true;
            plan.descending = isQuery && !plan.descending;
        }
        std::vector<std::string> wants;
        if (m_meaning.with)
            wants.push_back(fmt::format("with {} first", m_chart.entries[*m_meaning.with].name));
        if (!m_meaning.orderBy.empty())
            wants.push_back(fmt::format("in {}order of {}", m_meaning.descending ? "descending " : "",
                                        m_meaning.orderBy));
        note(
            Hindrance::Unordered, plan,
            fmt::format("{} {} gives these records, but not always {}. Change the sort key, or add an index.",
                        isQuery ? "A Query of" : "A Scan of", place(plan), listInWords(wants)));
        return false;
    }

    /// The narrowest rivals that take in every record. A wider tier could only read more.
    std::optional<Route> routeThrough(CandidateTiers tiers) {
        for (std::vector<Candidate>& tier : tiers) {
            std::erase_if(tier, [&](const Candidate& candidate) { return !isComplete(candidate.plan); });
            if (tier.empty())
                continue;
            if (!orient(tier[0].plan))
                return std::nullopt;
            for (Candidate& candidate : tier)
                candidate.plan.descending = tier[0].plan.descending;
            return Route{std::move(tier)};
        }
        return std::nullopt;
    }

    bool isAccepted(const Plan& plan) {
        const auto rejection = rejectionOf(m_chart, m_meaning, plan);
        if (rejection && !rejection->unprojected().empty())
            note(Hindrance::Unprojected, plan, rejection->what(), rejection->unprojected());
        else if (rejection)
            note(Hindrance::Consistency, plan, rejection->what());
        return !rejection;
    }

    std::optional<Plan> unfiltered(const Route& route) {
        for (const Candidate& candidate : route.rivals) {
            if (!returnsOnly(candidate.plan) || !isAccepted(candidate.plan))
                continue;
            Plan plan = candidate.plan;
            if (plan.operation == Plan::Operation::Query && namesOneItem(m_table, plan)) {
                plan.operation = Plan::Operation::GetItem;
                plan.descending = false;
            }
            return plan;
        }
        return std::nullopt;
    }

    /// Takes out each clause, last first, that the others make needless.
    std::vector<Condition> fewest(const Plan& plan, std::vector<Condition> clauses) const {
        for (std::size_t i = clauses.size(); i-- > 0 && clauses.size() > 1;) {
            std::vector<Condition> fewer = clauses;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
            if (returnsOnly(withFilter(plan, fewer)))
                clauses = std::move(fewer);
        }
        return clauses;
    }

    std::optional<Plan> filtered(const Plan& plan) {
        std::vector<Condition> clauses = m_proposer.plainClauses(plan);
        std::erase_if(clauses,
                      [&](const Condition& clause) { return !isWellFormed(withFilter(plan, {clause})); });
        if (const Plan plain = withFilter(plan, clauses);
            clauses.empty() || !returnsOnly(plain) || !returnsAll(plain)) {
            std::ranges::move(m_proposer.keyClauses(plan), std::back_inserter(clauses));
            std::erase_if(clauses, [&](const Condition& clause) {
                const Plan tried = withFilter(plan, {clause});
                return !isWellFormed(tried) || !returnsAll(tried);
            });
            if (clauses.empty() || !returnsOnly(withFilter(plan, clauses))) {
                noteInexact(plan);
                return std::nullopt;
            }
        }
        Plan result = withFilter(plan, fewest(plan, std::move(clauses)));
        return isAccepted(result) ? std::optional(std::move(result)) : std::nullopt;
    }

    void noteInexact(const Plan& plan) {
        std::vector<std::string> tested = attributesOf(m_meaning.where);
        tested.insert(tested.end(), m_meaning.given.begin(), m_meaning.given.end());
        for (const std::string& name : tested) {
            const auto isIn = [&](std::size_t key) {
                return contains(m_chart.entries[m_meaning.returns[0]].keys[key].inputs(), name);
            };
            const IndexLayout& index = m_table.indexes[plan.index];
            if (!m_table.projects(index, name) && std::ranges::none_of(index.keys(), isIn))
                note(Hindrance::Unprojected, plan,
                     fmt::format("{} does not project {}, so it can't be filtered on.", index.name, name),
                     name);
        }
        note(Hindrance::Inexact, plan,
             fmt::format(
                 "Reading {} may also give other records, and no filter on what is stored tells them apart. "
                 "Put what is asked for into a key.",
                 place(plan)));
    }

    std::vector<CandidateTiers> proposals(Plan::Operation operation, std::size_t index) const {
        if (operation == Plan::Operation::Query)
            return m_proposer.queriesOn(index);
        return {{{{{.operation = operation, .table = m_meaning.table, .index = index}}}}};
    }

    std::optional<Plan> bestOf(Plan::Operation operation, bool whole) {
        std::vector<Route> routes;
        for (const std::size_t index : m_indexes) {
            if (holdsWholeRecords(index) != whole)
                continue;
            for (CandidateTiers& tiers : proposals(operation, index)) {
                auto route = routeThrough(std::move(tiers));
                if (route && index == 0 && namesOneItem(m_table, route->rivals[0].plan))
                    if (auto plan = unfiltered(*route))
                        return plan;
                if (route)
                    routes.push_back(std::move(*route));
            }
        }
        std::ranges::stable_sort(routes, {}, &Route::rank);
        for (const Route& route : routes)
            if (auto plan = unfiltered(route))
                return plan;
        for (Route& route : routes) {
            // Once there is a filter, the narrowest read is best.
            std::ranges::reverse(route.rivals);
            for (const Candidate& rival : route.rivals)
                if (!returnsOnly(rival.plan))
                    if (auto plan = filtered(rival.plan))
                        return plan;
        }
        return std::nullopt;
    }

    const Chart& m_chart;
    const Prover& m_prover;
    const Meaning& m_meaning;
    const TableLayout& m_table;
    Proposer m_proposer;
    PlanningOptions m_options;
    std::vector<std::size_t> m_indexes;
    Obstacle m_obstacle;
};

} // namespace

std::variant<Plan, Obstacle> derivePlan(const Chart& chart, const Prover& prover, const Meaning& meaning,
                                        const PlanningOptions& options) {
    if (meaning.returns.empty())
        return Obstacle{Hindrance::Invalid, "returns: Name at least one entity."};
    return Search(chart, prover, meaning, options).run();
}

} // namespace keyloom
