#include "core/design/search.h"

#include "core/dynamo/limits.h"

#include <utility>

// Indexes are added one at a time, until every need has a place. After each, the needs around one entity
// or one read are taken out and placed again as well as they can be, until no such move helps. Steps are
// counted, never timed, so the result is always the same.
namespace keyloom::design {
namespace {

constexpr std::size_t stepsPerNeed = 60;
/// Up to this many needs that hang together are also searched as a whole.
constexpr std::size_t mostSearchedWhole = 24;
/// Of the bill: what an index must save to be worth having, when the bill comes first.
constexpr double leastSaving = 0.01;
constexpr double leastSavingOfPlainKeys = 0.05;

class Search {
public:
    Search(Catalogue& catalogue, std::size_t table, Growth growth, const Stage& stage)
        : m_catalogue(catalogue), m_brief(catalogue.brief()), m_local(growth == Growth::Local),
          m_stage(stage), m_existing(existingPlaces(m_brief, table)), m_open(m_brief.needs.size()),
          m_state(catalogue, m_open) {
        for (const Place& place : m_existing)
            m_state.addPlace(place);
        for (std::size_t need = 0; need < m_brief.needs.size(); ++need)
            if (const Meaning& meaning = m_brief.meaningOf(m_brief.needs[need]);
                meaning.table == table && (meaning.consistent || !m_local))
                openWays(need);
        findNeighbourhoods();
        const auto& indexes = m_brief.chart.tables[table].indexes;
        const auto used = static_cast<std::size_t>(std::ranges::count_if(
            indexes, [&](const IndexLayout& index) { return m_local ? index.local : index.isGlobal(); }));
        const std::size_t most = growth == Growth::None ? 0
                                 : m_local              ? limits::localIndexes
                                                        : limits::globalIndexes;
        m_mostPlaces = m_existing.size() + most - std::min(most, used);
    }

    std::vector<Filling> run() {
        settle(m_state, m_needs, true);
        while (m_state.kinds().size() < m_mostPlaces && grow()) {
        }
        shrink();
        settle(m_state, m_needs, false);
        m_stage.report(0.7);
        for (std::size_t place = m_existing.size(); place < m_state.kinds().size(); ++place)
            specialise(place);
        if (m_brief.options.billFirst)
            growForBill();
        std::vector<Filling> fillings;
        for (std::size_t place = 0; place < m_state.kinds().size(); ++place) {
            Filling filling{m_catalogue.place(m_state.kinds()[place])};
            for (const Group* group : m_state.groupsAt(place))
                if (group->collection)
                    filling.collections.push_back(*group->collection);
            if (place == 0 || !filling.collections.empty())
                fillings.push_back(std::move(filling));
        }
        return fillings;
    }

private:
    bool fitsAlone(std::size_t way, const Place& place) const {
        return m_catalogue.group(m_catalogue.kindOf(place), {way}).collection.has_value();
    }

    /// The kinds of new index on which the need could be served.
    std::vector<Place> newPlaces(std::size_t need) const {
        return those(newPlacesFor(m_brief, m_brief.needs[need], m_local), [&](const Place& place) {
            return std::ranges::any_of(m_open[need], [&](std::size_t way) { return fitsAlone(way, place); });
        });
    }

    void openWays(std::size_t need) {
        const std::vector<Place> places =
            unionOf(m_existing, newPlacesFor(m_brief, m_brief.needs[need], m_local));
        const bool mayGoLocal =
            !m_local && m_brief.meaningOf(m_brief.needs[need]).consistent && !m_brief.options.keepTableKeys;
        for (const std::size_t way : m_brief.needs[need].ways) {
            const auto fits = [&](const Place& place) { return fitsAlone(way, place); };
            if ((!m_brief.ways[way].isLastResort || (m_open[need].empty() && !mayGoLocal)) &&
                std::ranges::any_of(places, fits))
                m_open[need].push_back(way);
        }
        if (!m_open[need].empty())
            m_needs.push_back(need);
    }

    Positions needsOf(const Positions& entries) const {
        return those(m_needs, [&](std::size_t need) {
            return !commonTo(m_brief.needs[need].entries, entries).empty();
        });
    }

    void findNeighbourhoods() {
        std::vector<Positions> clusters;
        for (const std::size_t need : m_needs) {
            joinGroups(clusters, m_brief.needs[need].entries);
            for (const std::size_t entry : m_brief.needs[need].entries)
                addOnce(m_neighbourhoods, needsOf({entry}));
        }
        for (const std::size_t need : m_needs)
            addOnce(m_neighbourhoods, needsOf(m_brief.needs[need].entries));
        for (const Positions& cluster : clusters)
            if (const Positions needs = needsOf(cluster); needs.size() <= mostSearchedWhole)
                addOnce(m_neighbourhoods, needs);
    }

    /// Improves the neighbourhoods of the `moved` needs, and then of those that this moves.
    void settle(Arrangement& state, Positions moved, bool forRoom) const {
        for (const std::size_t need : moved)
            if (!state.choiceOf(need))
                state.improve({need}, 1, true);
        while (!moved.empty()) {
            const Positions waiting = std::exchange(moved, {});
            for (const Positions& needs : m_neighbourhoods) {
                const auto lacksPlace = [&](std::size_t need) { return !state.choiceOf(need); };
                if (commonTo(needs, waiting).empty() || (forRoom && std::ranges::none_of(needs, lacksPlace)))
                    continue;
                m_stage.task.throwIfCancelled();
                if (state.improve(needs, stepsPerNeed * needs.size(), forRoom))
                    moved = unionOf(std::move(moved), needs);
            }
        }
    }

    /// Adds the index that places the most. A need that no ordinary index serves chooses first.
    bool grow() {
        const Positions waiting = those(m_needs, [&](std::size_t need) { return !m_state.choiceOf(need); });
        m_stage.report(0.5 *
                       (1 - static_cast<double>(waiting.size()) / static_cast<double>(m_needs.size() + 1)));
        std::vector<Place> candidates;
        for (const std::size_t need : waiting) {
            std::vector<Place> own = those(newPlaces(need), [](const Place& place) { return !place.lean; });
            if (!own.empty() &&
                (candidates.empty() || (candidates[0].sortsByTemplate() && !own[0].sortsByTemplate())))
                candidates = std::move(own);
        }
        const Arrangement before = m_state;
        for (const Place& place : candidates) {
            if (place != candidates[0] && candidates[0].sortsByTemplate() &&
                !m_brief.options.multiAttributeKeys)
                break;
            Arrangement tried = before;
            tried.addPlace(place);
            settle(tried, waiting, true);
            if (tried.score().unplaced < m_state.score().unplaced)
                m_state = std::move(tried);
        }
        return m_state.kinds().size() > before.kinds().size();
    }

    /// An index that was added early may not be needed beside the later ones.
    void shrink() {
        for (std::size_t place = m_state.kinds().size() - 1; place-- > m_existing.size();) {
            Arrangement tried = m_state;
            settle(tried, tried.removePlace(place), true);
            if (tried.score().unplaced <= m_state.score().unplaced)
                m_state = std::move(tried);
        }
    }

    /// An index keyed by attributes has less room for later reads, so it must earn its place. A design that
    /// grows a read at a time needs that room most.
    bool isWorthIt(const Arrangement& tried, std::size_t position) const {
        Place place = m_catalogue.place(tried.kinds()[position]);
        const Place& present = m_catalogue.place(m_state.kinds()[position]);
        place.lean = present.lean;
        Score wanted = m_state.score();
        if (place != present && present.sortsByTemplate() && !m_brief.options.billFirst)
            wanted.usd *= m_brief.blank[place.table] ? 1 - leastSavingOfPlainKeys : 0;
        return tried.score().beats(wanted);
    }

    /// An index costs less if it projects less, or is keyed by attributes that the items have anyway.
    void specialise(std::size_t position) {
        constexpr std::size_t mostMoved = 4;
        std::vector<Place> candidates;
        Positions residents;
        for (const std::size_t need : m_needs) {
            if (m_state.choiceOf(need) && m_state.choiceOf(need)->place == position) {
                residents.push_back(need);
                candidates = unionOf(std::move(candidates), newPlaces(need));
            }
        }
        for (const Place& place : candidates) {
            const auto mustMove = [&](std::size_t need) { return !contains(newPlaces(need), place); };
            if (m_catalogue.kindOf(place) == m_state.kinds()[position] ||
                those(residents, mustMove).size() > mostMoved)
                continue;
            Arrangement tried = m_state;
            const Positions moved = tried.replacePlace(position, place);
            settle(tried, moved, true);
            if (tried.score().unplaced > m_state.score().unplaced)
                continue;
            settle(tried, moved, false);
            if (isWorthIt(tried, position))
                m_state = std::move(tried);
        }
    }

    void growForBill() {
        for (const std::size_t need : m_needs) {
            const Arrangement before = m_state;
            Score wanted = before.score();
            wanted.usd *= 1 - leastSaving;
            for (const Place& place :
                 before.kinds().size() < m_mostPlaces ? newPlaces(need) : std::vector<Place>()) {
                m_stage.task.throwIfCancelled();
                Arrangement tried = before;
                tried.addPlace(place);
                const Positions needs = needsOf(m_brief.needs[need].entries);
                tried.improve(needs, stepsPerNeed * needs.size(), false);
                if (tried.score().beats(wanted) && !tried.groupsAt(before.kinds().size()).empty()) {
                    wanted = tried.score();
                    m_state = std::move(tried);
                }
            }
            if (m_state.kinds().size() > before.kinds().size())
                settle(m_state, {need}, false);
        }
    }

    Catalogue& m_catalogue;
    const Brief& m_brief;
    bool m_local;
    Stage m_stage;
    std::vector<Place> m_existing;
    std::size_t m_mostPlaces = 0;
    /// By need: the ways that it may take. Those with any are `m_needs`.
    std::vector<Positions> m_open;
    Positions m_needs;
    std::vector<Positions> m_neighbourhoods;
    Arrangement m_state;
};

} // namespace

std::vector<Filling> searchTable(Catalogue& catalogue, std::size_t table, Growth growth, const Stage& stage) {
    return Search(catalogue, table, growth, stage).run();
}

} // namespace keyloom::design
