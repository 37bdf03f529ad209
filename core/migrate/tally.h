#pragma once

#include "core/dynamo/value.h"

#include <array>

namespace keyloom::migrate {

/// What became of an item. In a dry run: what would.
enum class Fate {
    Changed,    ///< Updated, or copied.
    Current,    ///< It was in its new form, or had been copied.
    Unaffected, ///< The step is not about it.
    Deleted,    ///< Someone deleted it after it was scanned.
    Removed,    ///< A copy whose original is gone.
    // The rest are listed, and left as they are.
    Stranger,  ///< It belongs to no entity.
    Refused,   ///< It can't be re-keyed.
    Collision, ///< Another record has its new primary key.
    Differs,   ///< Its earlier copy is no longer like it.
    Orphan     ///< A copy whose original is gone, and which may not be removed.
};
constexpr std::size_t fateCount = static_cast<std::size_t>(Fate::Orphan) + 1;
/// As in JSON.
std::string_view fateName(Fate fate);

struct ItemOutcome {
    Fate fate = Fate::Unaffected;
    std::string entity;
    /// Why it was left, as a sentence; or for an example, what changes.
    std::string text;
    /// Its primary key in the table that is scanned.
    Value key;
    /// Someone wrote to it between the scan and the update.
    bool wasRaced = false;
};

/// The sum of some items' outcomes.
struct Tally {
    static constexpr std::size_t mostListed = 10'000;
    static constexpr std::size_t mostExamples = 3;

    std::array<std::size_t, fateCount> counts{};
    std::size_t raced = 0;
    /// The first of the items that were left, and of those that were changed.
    std::vector<ItemOutcome> listed;
    std::vector<ItemOutcome> examples;

    std::size_t operator[](Fate fate) const { return counts[static_cast<std::size_t>(fate)]; }
    std::size_t scanned() const;
    /// How many were left as they are, with those of no entity.
    std::size_t left() const;
    void add(ItemOutcome outcome);
    void add(const Tally& more);

    /// Without the examples.
    Value toJson() const;
    static Tally fromJson(ValueView json);
};

} // namespace keyloom::migrate
