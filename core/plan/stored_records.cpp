#include "core/plan/stored_records.h"

namespace keyloom {

RecordBlockPtr admittedBlock(const ItemStore& store, std::size_t table, std::size_t block) {
    const TableItems& items = store.tables()[table];
    const PlacedBlock& placed = items.blocks[block];
    if (!placed.origin.entry)
        return placed.items->attributes;
    // An item's own attributes will do, unless admission may have changed one that the item leaves out.
    const auto mayDiffer = [&](const Attribute& attribute) {
        const Type type = storedType(attribute.type);
        return (!attribute.stored || items.layout->keyPosition(attribute.name)) &&
               (!attribute.computed.empty() || attribute.defaultValue ||
                attribute.generate != Generator::None || type == Type::Binary || isSet(type));
    };
    if (std::ranges::none_of(store.chart().entries[*placed.origin.entry].attributes, mayDiffer))
        return placed.items->attributes;
    return store.transformer(*placed.origin.entry).admit(placed.records, placed.origin.row);
}

void forEachRecord(const ItemStore& store, std::size_t entry,
                   const std::function<bool(ItemId, const RecordView&)>& visit, const Task& task) {
    const std::size_t table = store.chart().entries[entry].table;
    const TableItems& items = store.tables()[table];
    for (std::size_t block = 0; block < items.blocks.size(); ++block) {
        if (items.blocks[block].origin.entry != entry)
            continue;
        task.throwIfCancelled();
        const RecordBlockPtr records = admittedBlock(store, table, block);
        for (std::size_t row = 0; row < records->size(); ++row)
            if (items.item(itemId(block, row)).exists() && !visit(itemId(block, row), (*records)[row]))
                return;
    }
}

} // namespace keyloom
