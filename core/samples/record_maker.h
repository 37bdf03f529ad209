#pragma once

#include "core/samples/recipe.h"

namespace keyloom::samples {

/// An entity's records so far.
struct Made {
    RecordSet records;
    /// By record.
    std::vector<std::uint32_t> draws;
    /// By attribute, for counters: each record's children.
    std::map<std::size_t, std::vector<std::uint32_t>> counters;
};

/// Candidate records. Each follows from its draw's number alone, so any thread may make any of them, and make
/// it again. Not every candidate is valid and new: the generator draws until it has enough that are.
class RecordMaker {
public:
    static constexpr std::uint32_t noRow = 0xFFFF'FFFF;

    /// `made` is by entity, and complete for those that the recipe refers to.
    RecordMaker(const Recipe& recipe, const Recipes& recipes, const std::vector<Made>& made,
                std::uint64_t seed);

    /// One record while it is made.
    struct Draft {
        /// By attribute.
        std::vector<ValueView> values;
        std::vector<ByteBuffer> buffers;
        /// By reference: the row chosen, or noRow.
        std::vector<std::uint32_t> sources;
    };

    /// False if no records of other entities suit it. `row` is its place in `own`, once it has one.
    bool make(std::uint32_t draw, Draft& draft, const Made* own = nullptr, std::size_t row = 0) const;
    void write(const Draft& draft, RecordBlockBuilder& out) const;

private:
    using Join = std::vector<std::pair<std::uint64_t, std::uint32_t>>;

    void spreadOverParents(const Recipe& parent, std::size_t parents);
    std::uint32_t chooseRow(std::size_t reference, std::uint32_t draw, const Draft& draft, Dice& dice) const;
    bool isPresent(std::size_t slot, std::uint32_t draw, const Draft& draft) const;
    ValueView makeValue(std::size_t slot, std::uint32_t draw, std::uint64_t moment, Draft& draft) const;
    ValueView compute(std::size_t slot, Draft& draft) const;

    const Recipe& m_recipe;
    const std::vector<Attribute>& m_attributes;
    const std::vector<Made>& m_made;
    std::uint64_t m_seed;
    /// By row of the first reference's source: the draw after its last child.
    std::vector<std::uint32_t> m_childrenEnd;
    /// By reference: its source's rows, sorted by a hash of the values that must match.
    std::vector<Join> m_joins;
    /// By attribute.
    std::vector<std::uint64_t> m_seeds;
    std::vector<std::uint64_t> m_poolSizes;
    std::vector<std::optional<TemplateRenderer>> m_computed;
    std::vector<bool> m_isWritten;
};

inline std::uint64_t hashWith(std::uint64_t hash, std::string_view bytes) {
    return scrambled(hash + std::hash<std::string_view>()(bytes));
}

} // namespace keyloom::samples
