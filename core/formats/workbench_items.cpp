#include "core/formats/workbench_items.h"

#include "core/dynamo/typed_json.h"
#include "core/model/workbench_trail.h"

namespace keyloom::workbench {

std::string primaryKeyOf(const Table& table, ValueView item) {
    const Value partition = fromLooseTypedJson(item[table.partitionKey.name]);
    const Value sort = table.sortKey ? fromLooseTypedJson(item[table.sortKey->name]) : Value::null();
    return partition && sort ? std::string(Value::list({partition, sort}).bytes()) : std::string();
}

Relisted relistItems(const Table& table, const ItemStore& store, std::size_t position) {
    const Trail trail(table);
    if (trail.empty())
        return {table.items};
    Relisted relisted;
    std::vector<Value> all;
    for (std::size_t entry = 0; entry < store.chart().entries.size(); ++entry) {
        std::vector<Value> items;
        for (const PlacedBlock& block : store.tables()[position].blocks)
            for (std::size_t row = 0; block.origin.entry == entry && row < block.records->size(); ++row)
                if (const ItemView item(*block.items, row); item.exists())
                    items.push_back(item.toValue());
        // Either the entity's name or its keys may have been changed since.
        if (!trail.hasEntity(store.chart().entries[entry].name) &&
            std::ranges::none_of(items, [&](const Value& item) { return trail.hasItem(item); }))
            continue;
        relisted.entries.push_back(entry);
        std::ranges::move(items, std::back_inserter(all));
    }
    relisted.items = trail.listed(all);
    return relisted;
}

} // namespace keyloom::workbench
