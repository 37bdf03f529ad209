#pragma once

#include "core/keys/transform.h"

namespace keyloom {

/// Takes the records of one block through a Transformer's rules, one at a time. It holds the scratch
/// space, so each thread has its own.
class RecordPass {
public:
    RecordPass(const Transformer& rules, const RecordBlock& records);

    /// Admits the row and appends its keys to the open row of each of `keys`.
    std::optional<Refusal> run(std::size_t row, std::size_t number, std::vector<StringColumnBuilder>& keys);

    /// These describe the last row run.
    std::size_t itemSize() const { return m_size; }
    /// Whether any stored value differs from the record's.
    bool changedValues() const { return m_changed; }
    void writeRecord(RecordBlockBuilder& out) const;

    /// Whether the item leaves out a record's field of this name, or has it as a key or as its type.
    static bool hides(const Transformer& rules, std::string_view name);

private:
    static constexpr std::size_t none = static_cast<std::size_t>(-1);

    struct Undeclared {
        std::uint32_t nameId = 0;
        ValueView given;
        Value converted;
        ValueView value() const { return converted ? converted : given; }
    };

    ValueView lookUp(std::string_view name) const;
    void supply(std::size_t slot, Value value);
    std::optional<Refusal> fill(std::size_t slot, std::size_t number);
    std::optional<Refusal> admitAttributes(std::size_t number);
    std::optional<Refusal> admitUndeclared();
    std::optional<Refusal> renderKey(std::size_t key, StringColumnBuilder& column);
    std::optional<Refusal> checkReserved(const std::vector<StringColumnBuilder>& keys) const;
    std::optional<Refusal> checkLimits(const std::vector<StringColumnBuilder>& keys) const;
    std::size_t localEntrySize(const IndexLayout& index, const std::vector<StringColumnBuilder>& keys) const;

    const Transformer& m_rules;
    const std::vector<Attribute>& m_attributes;
    const TableLayout& m_table;
    const RecordBlock& m_records;
    /// By name id.
    std::vector<std::size_t> m_slots;
    /// By attribute.
    std::vector<char> m_hidden;
    std::vector<char> m_takesAnyString;
    std::vector<ValueView> m_values;
    std::vector<Value> m_owned;
    std::vector<Undeclared> m_undeclared;
    /// The names in this block that the chart fills, and the attributes that come in pairs.
    std::vector<std::string> m_reserved;
    std::vector<std::size_t> m_paired;
    std::uint64_t m_salt = 0;
    std::size_t m_typeSize = 0;
    std::size_t m_size = 0;
    bool m_changed = false;
};

} // namespace keyloom
