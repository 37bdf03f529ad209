#include "core/keys/literal_items.h"

#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

bool fitsKey(const KeyAttribute& key, ValueView value) {
    return value.is(key.type) && !value.bytes().empty();
}

} // namespace

ItemBlock literalItems(const std::shared_ptr<const TableLayout>& table, const RecordBlock& items) {
    ItemBlock block{.table = table};
    std::vector<std::optional<std::size_t>> keyOfName;
    keyOfName.reserve(items.names.size());
    for (const std::string& name : items.names)
        keyOfName.push_back(table->keyPosition(name));
    const std::vector<std::size_t> tableKeys = table->primary().keys();
    std::vector<StringColumnBuilder> keys(table->keys.size());
    RecordBlockBuilder attributes;
    for (std::size_t row = 0; row < items.size(); ++row) {
        std::size_t size = 0;
        items[row].forEachField([&](std::uint32_t nameId, ValueView json) {
            const Value value = fromLooseTypedJson(json);
            size += items.names[nameId].size() + storedSize(value);
            if (const auto key = keyOfName[nameId]; key && fitsKey(table->keys[*key], value))
                keys[*key].bytes() += value.bytes();
            else
                attributes.add(items.names[nameId], value);
        });
        if (std::ranges::any_of(tableKeys, [&](std::size_t key) { return keys[key].openRow().empty(); })) {
            std::ranges::for_each(keys, &StringColumnBuilder::clearRow);
            block.refused.push_back(static_cast<std::uint16_t>(row));
            size = 0;
        }
        block.sizes.push_back(static_cast<std::uint32_t>(size));
        std::ranges::for_each(keys, &StringColumnBuilder::endRow);
        attributes.endRecord();
    }
    for (std::size_t key = 0; key < keys.size(); ++key)
        block.keys.push_back(KeyColumn::of(keys[key], table->keys[key].type));
    block.attributes = attributes.finish();
    block.hidden.resize(block.attributes->names.size());
    return block;
}

std::optional<Refusal> explainLiteralItem(const TableLayout& table, const RecordView& item) {
    for (const std::size_t position : table.primary().keys()) {
        const KeyAttribute& key = table.keys[position];
        const Value value = fromLooseTypedJson(item[key.name]);
        if (value.bytes().empty())
            return Refusal{Refusal::Kind::Missing, key.name,
                           fmt::format("The table key {} has no value.", key.name)};
        if (!fitsKey(key, value))
            return Refusal{Refusal::Kind::Invalid, key.name,
                           fmt::format("The table key {} is {}, but must be {}.", key.name,
                                       typeInWords(value.type()), typeInWords(key.type))};
    }
    return std::nullopt;
}

} // namespace keyloom
