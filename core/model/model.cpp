#include "core/model/model.h"

#include "core/support/lists.h"

namespace keyloom {

Table defaultTable() {
    return {.name = "App", .sortKey = KeyAttribute{.name = "SK"}};
}

const std::string& tableNameOf(const Model& model, const Entity& entity) {
    return entity.table.empty() ? model.tables.front().name : entity.table;
}

std::vector<KeyAttribute> keyAttributesOf(const Table& table) {
    std::vector<KeyAttribute> keys{table.partitionKey};
    const auto add = [&](const KeyAttribute& key) {
        if (!findNamed(keys, key.name))
            keys.push_back(key);
    };
    if (table.sortKey)
        add(*table.sortKey);
    for (const Index& index : table.indexes) {
        std::ranges::for_each(index.partitionKey, add);
        std::ranges::for_each(index.sortKey, add);
    }
    return keys;
}

} // namespace keyloom
