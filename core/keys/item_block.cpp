#include "core/keys/item_block.h"

#include "core/dynamo/semantics.h"

namespace keyloom {

std::shared_ptr<const KeyColumn> KeyColumn::of(StringColumnBuilder& rows, Type type) {
    const bool unused = rows.bytes().size() == 0;
    auto column = std::make_shared<KeyColumn>(KeyColumn{rows.finish()});
    if (unused)
        return nullptr;
    if (type == Type::Number) {
        for (std::size_t row = 0; row < column->values.size(); ++row) {
            if (const std::string_view text = column->values[row]; !text.empty())
                rows.bytes() += sortKeyOf({type, text});
            rows.endRow();
        }
        column->order = rows.finish();
    }
    return column;
}

std::size_t ItemView::sizeIn(const IndexLayout& index) const {
    if (index.projection.kind == Projection::Kind::All)
        return size();
    std::size_t bytes = 0;
    forEach([&](std::string_view name, ValueView value) {
        if (m_block->table->projects(index, name))
            bytes += name.size() + storedSize(value);
    });
    return bytes;
}

bool ItemView::isIn(const IndexLayout& index) const {
    const auto has = [&](std::size_t position) { return static_cast<bool>(key(position)); };
    return exists() && std::ranges::all_of(index.partitionKey, has) &&
           std::ranges::all_of(index.sortKey, has);
}

ValueView ItemView::operator[](std::string_view name) const {
    const ItemBlock& block = *m_block;
    if (const auto position = block.table->keyPosition(name); position && key(*position))
        return key(*position);
    if (!block.typeValue.empty() && name == block.table->typeAttribute)
        return ValueView::string(block.typeValue);
    ValueView found;
    (*block.attributes)[m_row].forEachField([&](std::uint32_t nameId, ValueView value) {
        if (!block.hidden[nameId] && block.attributes->names[nameId] == name)
            found = value;
    });
    return found;
}

Value ItemView::toValue() const {
    return toValue(m_block->table->primary());
}

Value ItemView::toValue(const IndexLayout& index) const {
    Value item = Value::map();
    forEach([&](std::string_view name, ValueView value) {
        if (m_block->table->projects(index, name))
            item.add(name, value);
    });
    return item;
}

} // namespace keyloom
