#include "core/keys/table_layout.h"

#include "core/support/lists.h"

namespace keyloom {

std::vector<std::size_t> IndexLayout::keys() const {
    std::vector<std::size_t> all = partitionKey;
    all.insert(all.end(), sortKey.begin(), sortKey.end());
    return all;
}

bool IndexLayout::hasKey(std::size_t key) const {
    return contains(partitionKey, key) || contains(sortKey, key);
}

TableLayout TableLayout::of(const Table& table) {
    TableLayout layout{table.name, keyAttributesOf(table), {{.partitionKey = {0}}}, table.typeAttribute};
    if (table.sortKey)
        layout.indexes[0].sortKey = {*layout.keyPosition(table.sortKey->name)};
    const auto positions = [&](const std::vector<KeyAttribute>& attributes) {
        std::vector<std::size_t> result;
        result.reserve(attributes.size());
        for (const KeyAttribute& attribute : attributes)
            result.push_back(*layout.keyPosition(attribute.name));
        return result;
    };
    for (const Index& index : table.indexes) {
        IndexLayout resolved{index.name, index.local, positions(index.partitionKey), positions(index.sortKey),
                             index.projection};
        if (index.local)
            resolved.partitionKey = {0};
        // An index with no name or no key can't be addressed; validation reports it.
        if (!resolved.name.empty() && !resolved.partitionKey.empty())
            layout.indexes.push_back(std::move(resolved));
    }
    return layout;
}

std::optional<std::size_t> TableLayout::keyPosition(std::string_view attribute) const {
    return positionOf(keys, attribute);
}

std::optional<std::size_t> TableLayout::indexPosition(std::string_view index) const {
    return positionOf(indexes, index);
}

std::vector<std::size_t> TableLayout::entryKeys(const IndexLayout& index) const {
    std::vector<std::size_t> all = index.keys();
    for (const std::size_t key : primary().keys())
        addOnce(all, key);
    return all;
}

bool TableLayout::projects(const IndexLayout& index, std::string_view attribute) const {
    if (index.projection.kind == Projection::Kind::All)
        return true;
    const auto key = keyPosition(attribute);
    return (key && (index.hasKey(*key) || primary().hasKey(*key))) ||
           (index.projection.kind == Projection::Kind::Include &&
            contains(index.projection.attributes, attribute));
}

} // namespace keyloom
