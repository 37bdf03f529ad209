#include "core/remote/live_items.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/remote/page.h"
#include "core/remote/tables.h"
#include "core/support/text.h"

namespace keyloom {

Value primaryKeyOf(const TableLayout& table, ValueView item) {
    Value key = Value::map();
    for (const std::size_t position : table.primary().keys())
        key.add(table.keys[position].name, item[table.keys[position].name]);
    return key;
}

std::string primaryKeyBytes(const TableLayout& table, ValueView item) {
    std::string bytes;
    for (const std::size_t position : table.primary().keys()) {
        // A zero byte within a key is escaped, so that two of them can end it.
        for (const char byte : sortKeyOf(item[table.keys[position].name]))
            bytes.append(1, byte).append(byte == 0 ? 1 : 0, '\1');
        bytes.append(2, '\0');
    }
    return bytes;
}

std::string primaryKeyInWords(const TableLayout& table, ValueView item) {
    std::vector<std::string> parts;
    for (const std::size_t position : table.primary().keys())
        parts.push_back(table.keys[position].name + ' ' + toJson(item[table.keys[position].name]));
    return join(parts, ", ");
}

ItemId LiveItems::idOf(ValueView item) {
    const auto [found, isNew] =
        m_ids.try_emplace(primaryKeyBytes(m_table, item), static_cast<ItemId>(m_items.size()));
    if (isNew)
        m_items.emplace_back().key = primaryKeyOf(m_table, item);
    return found->second;
}

void LiveItems::put(ValueView item, AuditedItem audited) {
    const ItemId id = idOf(item);
    static_cast<AuditedItem&>(m_items[id]) = std::move(audited);
}

void LiveItems::refresh(Client& client, const std::vector<ItemId>& ids) {
    for (const ItemId id : ids) {
        client.send("GetItem", toJson(itemRequest(m_table.name, m_items[id].key)),
                    [this, id](const Response& response) {
                        const Page page = readPage(response);
                        put(m_items[id].key,
                            page.count == 0 ? AuditedItem() : m_auditor.audit(page.items.element(0)));
                    });
    }
    client.finish();
}

} // namespace keyloom
