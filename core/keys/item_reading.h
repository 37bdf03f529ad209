#pragma once

#include "core/keys/chart.h"

// From a stored item back to its entity and its record: the transform, the other way round.
namespace keyloom {

/// What an item's keys say of an attribute that the item itself lacks.
struct HiddenValue {
    /// A later kind says more.
    enum class Kind {
        Hashed,     ///< Only its shard is there.
        Cut,        ///< Only its year, month, day or hour is there.
        Unreadable, ///< The key does not fit its template.
        Ambiguous,  ///< The key splits in more than one way, or two keys disagree.
        CaseLost,   ///< `value` is right but for its case.
        Exact
    };
    std::string name;
    Kind kind = Kind::Exact;
    /// Present for CaseLost and Exact.
    Value value;
    /// The key attribute that says so, or the two that disagree.
    std::vector<std::string> keys;

    /// Why the value is not certain, as a sentence. Empty if it is.
    std::string doubt() const;
};

/// A plain attribute that is a key has the key's type in an item. This gives it its own again.
Value fromKeyForm(const Attribute& attribute, ValueView value);

/// Whether a part of a template is a hole that passes its value's case on.
inline bool keepsCase(const Template::Part& part) {
    return part.isHole && (part.filters.empty() || part.filters[0].kind > Filter::Kind::Upper);
}

/// Reads the items of one entity. The charts must outlive it, and any thread may use it.
class ItemReader {
public:
    ItemReader(const Chart& chart, const ChartEntry& entry);
    /// Lets index keys also have the form that another version of the entity gives them.
    void acceptKeysOf(const Chart& chart, const ChartEntry& entry);

    /// Whether the entity's templates can give the item's table keys.
    bool fitsTableKeys(ValueView item) const;
    /// Nothing is guessed. An optional attribute that is stored, and absent, is not looked for.
    std::vector<HiddenValue> hiddenValues(ValueView item) const;
    /// The item without its type and templated keys, and with the hidden values that could be read.
    Value record(ValueView item) const;

private:
    struct Form {
        Template text;
        const ChartEntry* entry = nullptr;
        std::string_view delimiter;
        /// The holes whose values may be nowhere else.
        std::vector<std::string> sought;
    };
    struct Key {
        std::string name;
        bool ofTable = false;
        /// It is made from the attribute of its own name, and takes that one's place in the item.
        bool isOwnInput = false;
        std::vector<Form> forms;
    };

    void addForms(const Chart& chart, const ChartEntry& entry, bool isOwn);
    ValueView storedValue(ValueView item, std::string_view name) const;
    std::vector<HiddenValue> read(const Key& key, ValueView item, ValueView fromTableKeys) const;

    const ChartEntry* m_entry;
    const TableLayout* m_table;
    /// The table's come first.
    std::vector<Key> m_keys;
};

/// Tells which entity the items of one table belong to.
class EntityFinder {
public:
    /// The chart must outlive this.
    EntityFinder(const Chart& chart, std::size_t table);

    /// Positions in the chart's entries: by the type attribute, or for an item without one, by the table
    /// keys. Several mean that it can't be told.
    std::vector<std::size_t> entriesOf(ValueView item) const;

private:
    const Chart& m_chart;
    std::string m_typeAttribute;
    std::vector<std::pair<std::size_t, ItemReader>> m_readers;
};

} // namespace keyloom
