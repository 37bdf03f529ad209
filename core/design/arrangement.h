#pragma once

#include "core/design/collection.h"

#include <map>
#include <unordered_map>

namespace keyloom::design {

/// Lower is better, field by field.
struct Score {
    /// The weight of the needs that have no place.
    std::size_t unplaced = 0;
    double usd = 0;

    Score operator+(const Score& other) const { return {unplaced + other.unplaced, usd + other.usd}; }
    /// By more than rounding could account for.
    bool beats(const Score& other) const {
        return unplaced != other.unplaced ? unplaced < other.unplaced : usd < other.usd * (1 - 1e-12) - 1e-12;
    }
};

/// The ways on one place that share entities, and so must share a partition key.
struct Group {
    Positions ways;
    Positions entries;
    /// None if no keys serve them all.
    std::optional<Collection> collection;
    Score score;
};

/// Remembers each group that has been shaped, and what the prover has ruled out.
class Catalogue {
public:
    /// The brief must outlive this.
    explicit Catalogue(const Brief& brief) : m_brief(brief) {}

    const Brief& brief() const { return m_brief; }
    /// Equal places get one number.
    std::size_t kindOf(const Place& place);
    const Place& place(std::size_t kind) const { return m_places[kind]; }
    /// `ways` is rising. The group stays valid until the next `distrust`.
    const Group& group(std::size_t kind, const Positions& ways);
    /// After the first time, the way may only be alone in such a place; after the second, not there at all.
    void distrust(const Place& place, std::size_t way);
    bool isTrusted(const Place& place, std::size_t way) { return !m_strikes.contains({kindOf(place), way}); }

private:
    struct Hash {
        std::size_t operator()(const Positions& ways) const;
    };
    using Groups = std::unordered_map<Positions, Group, Hash>;

    const Brief& m_brief;
    std::vector<Place> m_places;
    /// By kind.
    std::vector<std::unique_ptr<Groups>> m_groups;
    std::map<std::pair<std::size_t, std::size_t>, int> m_strikes;
};

/// Which way each need of one table takes, and on which place. It is a value: copy it to try a change.
class Arrangement {
public:
    struct Choice {
        /// Positions in `kinds()` and in the brief's ways.
        std::size_t place = 0;
        std::size_t way = 0;
    };

    /// `open` has, by need, the ways that it may take.
    Arrangement(Catalogue& catalogue, const std::vector<Positions>& open);

    /// The catalogue's numbers for its places.
    const Positions& kinds() const { return m_kinds; }
    const std::optional<Choice>& choiceOf(std::size_t need) const { return m_choices[need]; }
    std::vector<const Group*> groupsAt(std::size_t place) const;
    Score score() const;

    void addPlace(const Place& place);
    /// Each returns the needs that were there, and now have no place.
    Positions replacePlace(std::size_t position, const Place& place);
    Positions removePlace(std::size_t position);
    /// Looks for better choices for these needs, with the rest as they are, by branch and bound. It stops
    /// after `steps`. With `forRoom`, only placing more counts as better.
    bool improve(Positions needs, std::size_t steps, bool forRoom);

private:
    class Descent;
    std::size_t weightOf(std::size_t need) const;
    /// The group that the choice would make, with the score of those that it would replace.
    std::pair<const Group*, Score> groupWith(const Choice& choice) const;
    void occupy(std::size_t place, const Group* group);
    void regroup();
    Positions vacate(std::size_t position);

    Catalogue* m_catalogue;
    const std::vector<Positions>* m_open;
    Positions m_kinds;
    /// By need.
    std::vector<std::optional<Choice>> m_choices;
    /// By place, then by entry.
    std::vector<std::vector<const Group*>> m_groups;
    /// Kept between calls of groupWith, which is the search's inner loop.
    mutable Positions m_scratch;
};

} // namespace keyloom::design
