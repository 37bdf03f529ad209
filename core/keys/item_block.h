#pragma once

#include "core/keys/table_layout.h"

namespace keyloom {

/// One key attribute of a block's items. A key is never empty, so an empty row means that it is absent.
struct KeyColumn {
    StringColumn values;
    /// For a number key: bytes that sort as the numbers do.
    std::optional<StringColumn> order;

    const StringColumn& sortable() const { return order ? *order : values; }
    /// Null if no row has the key.
    static std::shared_ptr<const KeyColumn> of(StringColumnBuilder& rows, Type type);
    bool operator==(const KeyColumn&) const = default;
};

/// The items made from one block of records, row for row.
struct ItemBlock {
    std::shared_ptr<const TableLayout> table;
    /// By the table's key attributes.
    std::vector<std::shared_ptr<const KeyColumn>> keys;
    /// The other attributes. Usually this is the block of records itself, shared and not copied.
    RecordBlockPtr attributes;
    /// By name id in `attributes`: fields that the item lacks, or has as a key or as its type.
    std::vector<char> hidden;
    /// What the type attribute holds, unless `attributes` has it or the table has none.
    std::string typeValue;
    /// Item sizes in bytes; 0 where the record gave no item.
    std::vector<std::uint32_t> sizes;
    /// The rows whose records were refused.
    std::vector<std::uint16_t> refused;
    /// Those of them whose key would be too long, or whose item too large.
    std::vector<std::uint16_t> oversized;
};

/// One item, valid while its block lives.
class ItemView {
public:
    ItemView(const ItemBlock& block, std::size_t row) : m_block(&block), m_row(row) {}

    bool exists() const { return size() != 0; }
    std::size_t size() const { return m_block->sizes[m_row]; }
    /// Of its entry in an index: the keys and the projected attributes.
    std::size_t sizeIn(const IndexLayout& index) const;
    bool isIn(const IndexLayout& index) const;

    ValueView key(std::size_t position) const {
        const KeyColumn* column = m_block->keys[position].get();
        const std::string_view bytes = column ? column->values[m_row] : std::string_view();
        return bytes.empty() ? ValueView() : ValueView(m_block->table->keys[position].type, bytes);
    }
    /// Bytes that order as the key does. The item must have the key.
    std::string_view sortableKey(std::size_t position) const {
        return m_block->keys[position]->sortable()[m_row];
    }
    ValueView operator[](std::string_view name) const;

    /// Calls `visit(name, value)` for the keys, the other attributes, and then the type.
    template <class Visit>
    void forEach(Visit&& visit) const {
        const ItemBlock& block = *m_block;
        for (std::size_t position = 0; position < block.keys.size(); ++position)
            if (const ValueView value = key(position))
                visit(std::string_view(block.table->keys[position].name), value);
        (*block.attributes)[m_row].forEachField([&](std::uint32_t nameId, ValueView value) {
            if (!block.hidden[nameId])
                visit(std::string_view(block.attributes->names[nameId]), value);
        });
        if (!block.typeValue.empty())
            visit(std::string_view(block.table->typeAttribute), ValueView::string(block.typeValue));
    }

    Value toValue() const;
    /// Only what the index projects.
    Value toValue(const IndexLayout& index) const;

private:
    const ItemBlock* m_block;
    std::size_t m_row;
};

} // namespace keyloom
