#include "core/design/arrangement.h"

#include "core/design/collection_cost.h"

#include <cmath>

namespace keyloom::design {
namespace {

/// A consistent read has fewer places to go to, so it comes before any number of others.
constexpr std::size_t consistentWeight = 1000;
/// For each way of a group that has no keys. Such a group may stand for a moment, while others are moved.
constexpr std::size_t brokenWeight = 1'000'000;

} // namespace

std::size_t Catalogue::Hash::operator()(const Positions& ways) const {
    std::size_t hash = 0;
    for (const std::size_t way : ways)
        hash = hash * 1'000'003 + way + 1;
    return hash;
}

std::size_t Catalogue::kindOf(const Place& place) {
    addOnce(m_places, place);
    if (m_groups.size() < m_places.size())
        m_groups.push_back(std::make_unique<Groups>());
    return static_cast<std::size_t>(std::ranges::find(m_places, place) - m_places.begin());
}

const Group& Catalogue::group(std::size_t kind, const Positions& ways) {
    const auto [found, isNew] = m_groups[kind]->try_emplace(ways);
    Group& group = found->second;
    if (!isNew)
        return group;
    group.ways = ways;
    bool isAllowed = true;
    for (const std::size_t way : ways) {
        group.entries = unionOf(std::move(group.entries), m_brief.needOf(way).entries);
        if (const auto strikes = m_strikes.find({kind, way}); strikes != m_strikes.end())
            isAllowed = isAllowed && strikes->second == 1 && ways.size() == 1;
    }
    if (isAllowed)
        group.collection = collectionOf(m_brief, m_places[kind], ways);
    group.score = group.collection ? Score{0, group.collection->usd} : Score{brokenWeight * ways.size()};
    return group;
}

void Catalogue::distrust(const Place& place, std::size_t way) {
    const std::size_t kind = kindOf(place);
    ++m_strikes[{kind, way}];
    std::erase_if(*m_groups[kind], [&](const auto& known) { return contains(known.first, way); });
}

class Arrangement::Descent {
public:
    Descent(Arrangement& state, const Positions& needs, std::size_t steps, Score best)
        : m_state(state), m_brief(state.m_catalogue->brief()), m_needs(needs), m_steps(steps), m_best(best),
          m_floors(needs.size() + 1) {
        for (std::size_t depth = needs.size(); depth-- > 0;) {
            double least = HUGE_VAL;
            for (const std::size_t way : (*state.m_open)[needs[depth]])
                least = std::min(least, leastUsdOf(m_brief, m_brief.ways[way]));
            m_floors[depth] = m_floors[depth + 1] + least;
            m_entries = unionOf(std::move(m_entries), m_brief.needs[needs[depth]].entries);
        }
    }

    /// The best choices that beat the starting score, if any do.
    std::optional<std::vector<std::optional<Choice>>> run(Score placed) {
        descend(0, placed);
        return std::move(m_found);
    }

private:
    struct Step {
        Choice choice;
        const Group* group = nullptr;
        Score score;
    };

    /// Places that are alike, and that hold none of these entities, need only be tried once.
    bool isRepeat(std::size_t place) const {
        const auto isVacant = [&](std::size_t each) {
            return std::ranges::none_of(
                m_entries, [&](std::size_t entry) { return m_state.m_groups[each][entry] != nullptr; });
        };
        for (std::size_t earlier = 0; earlier < place; ++earlier)
            if (m_state.m_kinds[earlier] == m_state.m_kinds[place] && isVacant(earlier) && isVacant(place))
                return true;
        return false;
    }

    std::vector<Step> stepsFor(std::size_t need, const Score& score) const {
        std::vector<Step> steps;
        for (std::size_t place = 0; place < m_state.m_kinds.size(); ++place) {
            if (isRepeat(place))
                continue;
            for (const std::size_t way : (*m_state.m_open)[need]) {
                const auto [group, replaced] = m_state.groupWith({place, way});
                if (group->collection)
                    steps.push_back(
                        {{place, way},
                         group,
                         Score{score.unplaced - replaced.unplaced, score.usd - replaced.usd} + group->score});
            }
        }
        std::ranges::stable_sort(steps, [](const Step& left, const Step& right) {
            return std::pair(left.score.unplaced, left.score.usd) <
                   std::pair(right.score.unplaced, right.score.usd);
        });
        return steps;
    }

    void descend(std::size_t depth, const Score& score) {
        if (depth == m_needs.size() && score.beats(m_best)) {
            m_best = score;
            m_found = m_state.m_choices;
        }
        if (depth == m_needs.size() || m_steps == 0 ||
            !Score{score.unplaced % brokenWeight, score.usd + m_floors[depth]}.beats(m_best))
            return;
        --m_steps;
        const std::size_t need = m_needs[depth];
        for (const Step& step : stepsFor(need, score)) {
            std::vector<const Group*>& row = m_state.m_groups[step.choice.place];
            const std::vector<const Group*> before = row;
            m_state.occupy(step.choice.place, step.group);
            m_state.m_choices[need] = step.choice;
            descend(depth + 1, step.score);
            row = before;
        }
        m_state.m_choices[need].reset();
        descend(depth + 1, score + Score{m_state.weightOf(need)});
    }

    Arrangement& m_state;
    const Brief& m_brief;
    const Positions& m_needs;
    std::size_t m_steps;
    Score m_best;
    /// By depth: the least that the remaining needs can cost.
    std::vector<double> m_floors;
    Positions m_entries;
    std::optional<std::vector<std::optional<Choice>>> m_found;
};

Arrangement::Arrangement(Catalogue& catalogue, const std::vector<Positions>& open)
    : m_catalogue(&catalogue), m_open(&open), m_choices(open.size()) {}

std::size_t Arrangement::weightOf(std::size_t need) const {
    const Brief& brief = m_catalogue->brief();
    const std::size_t weight = brief.meaningOf(brief.needs[need]).consistent ? consistentWeight : 1;
    return (*m_open)[need].empty() ? 0 : brief.needs[need].isAnchor ? 2 * weight : weight;
}

std::vector<const Group*> Arrangement::groupsAt(std::size_t place) const {
    std::vector<const Group*> groups;
    for (const Group* group : m_groups[place])
        if (group)
            addOnce(groups, group);
    return groups;
}

Score Arrangement::score() const {
    Score total;
    for (std::size_t place = 0; place < m_kinds.size(); ++place)
        for (const Group* group : groupsAt(place))
            total = total + group->score;
    for (std::size_t need = 0; need < m_choices.size(); ++need)
        if (!m_choices[need])
            total.unplaced += weightOf(need);
    return total;
}

void Arrangement::addPlace(const Place& place) {
    m_kinds.push_back(m_catalogue->kindOf(place));
    m_groups.emplace_back(m_catalogue->brief().chart.entries.size());
}

Positions Arrangement::vacate(std::size_t position) {
    Positions needs;
    for (std::size_t need = 0; need < m_choices.size(); ++need) {
        if (m_choices[need] && m_choices[need]->place == position) {
            m_choices[need].reset();
            needs.push_back(need);
        }
    }
    std::ranges::fill(m_groups[position], nullptr);
    return needs;
}

Positions Arrangement::replacePlace(std::size_t position, const Place& place) {
    m_kinds[position] = m_catalogue->kindOf(place);
    return vacate(position);
}

Positions Arrangement::removePlace(std::size_t position) {
    Positions needs = vacate(position);
    m_kinds.erase(m_kinds.begin() + static_cast<std::ptrdiff_t>(position));
    m_groups.erase(m_groups.begin() + static_cast<std::ptrdiff_t>(position));
    for (std::optional<Choice>& choice : m_choices)
        if (choice && choice->place > position)
            --choice->place;
    return needs;
}

std::pair<const Group*, Score> Arrangement::groupWith(const Choice& choice) const {
    Positions& ways = m_scratch;
    ways.assign(1, choice.way);
    Score replaced;
    for (const std::size_t entry : m_catalogue->brief().needOf(choice.way).entries) {
        const Group* group = m_groups[choice.place][entry];
        if (!group || contains(ways, group->ways[0]))
            continue;
        ways.insert(ways.end(), group->ways.begin(), group->ways.end());
        replaced = replaced + group->score;
    }
    std::ranges::sort(ways);
    return {&m_catalogue->group(m_kinds[choice.place], ways), replaced};
}

void Arrangement::occupy(std::size_t place, const Group* group) {
    for (const std::size_t entry : group->entries)
        m_groups[place][entry] = group;
}

void Arrangement::regroup() {
    for (std::vector<const Group*>& row : m_groups)
        std::ranges::fill(row, nullptr);
    for (const std::optional<Choice>& choice : m_choices)
        if (choice)
            occupy(choice->place, groupWith(*choice).first);
}

bool Arrangement::improve(Positions needs, std::size_t steps, bool forRoom) {
    const Brief& brief = m_catalogue->brief();
    Score best = score();
    if (forRoom)
        best.usd = -1;
    // The hardest go first: those without a place, then those that bind the most entities.
    std::ranges::stable_sort(needs, std::greater(), [&](std::size_t need) {
        return std::tuple(weightOf(need), !m_choices[need], brief.needs[need].entries.size());
    });
    const std::vector<std::optional<Choice>> before = m_choices;
    for (const std::size_t need : needs)
        m_choices[need].reset();
    regroup();
    Score placed = score();
    for (const std::size_t need : needs)
        placed.unplaced -= weightOf(need);
    const auto found = Descent(*this, needs, steps, best).run(placed);
    m_choices = found.value_or(before);
    regroup();
    return found.has_value();
}

} // namespace keyloom::design
