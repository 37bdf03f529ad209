#pragma once

#include "core/infer/item_cursor.h"
#include "core/infer/survey.h"
#include "core/keys/chart.h"

namespace keyloom::infer {

/// An entity that items may turn out to belong to.
struct Candidate {
    /// A position in the chart's entries.
    std::size_t entry = 0;
    /// Whether it was made from the items.
    bool isNew = false;
    /// If so, it takes no item with another attribute.
    bool declaresAll = false;
    /// If not, the items that it claims stay literal.
    bool takesItems = true;
    std::uint16_t facet = Survey::noFacet;
    /// As DraftedEntity::flags.
    std::vector<Named<std::string>> flags;
    /// Sampled rows that are its own, whatever else they may look like.
    Rows rows;
};

/// Reads an entity's record out of an item without allocating, for tables of any size. What it reads is only
/// likely: the transform must confirm it. Each thread has its own.
class RecordMatcher {
public:
    RecordMatcher(const Chart& chart, const Candidate& candidate, const Survey& survey);

    /// Whether the item has the entity's type, and table keys of its form.
    bool claims(const ItemCursor& item);
    /// After `claims`: whether its other keys and its attributes suit too.
    bool accepts(const ItemCursor& item);
    /// After `accepts` has failed: the index key that did not suit, if that was the cause.
    std::optional<std::size_t> oddKey() const { return m_oddKey; }
    /// After `accepts`: whether each value has its attribute's type.
    bool admits(const ItemCursor& item) const;
    /// After `accepts`: adds the fields to the open record.
    void write(const ItemCursor& item, RecordBlockBuilder& record) const;
    /// The more fixed text its table keys have, the fewer items it claims.
    std::size_t specificity() const { return m_specificity; }

private:
    struct Piece {
        std::string_view literal;
        /// Null for a literal.
        const Attribute* attribute = nullptr;
        const Template::Part* hole = nullptr;
        /// For a stored attribute its name's position; for another its position in `m_hidden`.
        std::size_t slot = 0;
        /// 0 if its length varies.
        std::size_t width = 0;
        bool isGuarded = false;
    };
    struct Key {
        std::size_t position = 0;
        std::size_t name = 0;
        std::vector<std::vector<Piece>> cases;
    };
    /// A value that is stored nowhere else.
    struct Hidden {
        const Attribute* attribute = nullptr;
        const Piece* piece = nullptr;
        std::string_view text;
    };

    std::vector<Piece> compile(const Template& text);
    bool reads(const Key& key, const ItemCursor& item);
    bool fits(std::span<const Piece> pieces, std::string_view rest, const ItemCursor& item);
    bool fitsHole(std::span<const Piece> pieces, std::string_view rest, std::size_t length,
                  const ItemCursor& item);
    static ValueView valueOf(const Hidden& hidden, Value& scratch);

    enum class Role : char { Unknown, Stored, Made, Forbidden };

    const ChartEntry& m_entry;
    const Survey& m_survey;
    std::string_view m_delimiter;
    bool m_declaresAll;
    std::optional<std::size_t> m_typeName;
    std::vector<std::size_t> m_tableKeyNames;
    /// Those that have templates.
    std::vector<Key> m_tableKeys;
    std::vector<Key> m_indexKeys;
    std::vector<Hidden> m_hidden;
    /// By name.
    std::vector<Role> m_roles;
    std::vector<const Attribute*> m_attributes;
    std::vector<std::size_t> m_required;
    /// The attributes whose listed values set the entity apart.
    std::vector<std::size_t> m_listed;
    std::vector<Named<std::size_t>> m_flags;
    std::size_t m_specificity = 0;
    std::size_t m_steps = 0;
    std::optional<std::size_t> m_oddKey;
};

} // namespace keyloom::infer
