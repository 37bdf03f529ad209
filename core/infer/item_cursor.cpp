#include "core/infer/item_cursor.h"

#include "core/dynamo/number.h"
#include "core/dynamo/typed_json.h"

namespace keyloom::infer {

ItemCursor::ItemCursor(const RecordSet& items, const std::vector<std::string>& names)
    : m_items(items), m_values(names.size()) {
    for (std::uint32_t name = 0; name < names.size(); ++name)
        m_positions.emplace(names[name], name);
}

ValueView ItemCursor::decoded(ValueView json) {
    if (json.is(Type::Map) && !json.bytes().empty()) [[likely]] {
        const char* next = json.bytes().data();
        Field only;
        packed::read(next, only);
        if (next == json.bytes().data() + json.bytes().size()) [[likely]] {
            if (only.name == "S" && only.value.is(Type::String))
                return ValueView::string(only.value.bytes());
            if (only.name == "N" && only.value.is(Type::String) && isPlainInteger(only.value.bytes()))
                return {Type::Number, only.value.bytes()};
            if (only.name == "BOOL" && only.value.is(Type::Bool))
                return only.value;
        }
    }
    return m_decoded.emplace_back(fromLooseTypedJson(json));
}

void ItemCursor::moveTo(std::size_t row) {
    const std::vector<RecordBlockPtr>& blocks = m_items.blocks();
    while (row >= m_firstRow + blocks[m_block]->size()) {
        m_firstRow += blocks[m_block++]->size();
        m_nameOfId.clear();
    }
    if (m_nameOfId.empty())
        for (const std::string& name : blocks[m_block]->names)
            m_nameOfId.push_back(m_positions.at(name));
    for (const Entry& entry : m_entries)
        m_values[entry.name] = {};
    m_entries.clear();
    (*blocks[m_block])[row - m_firstRow].forEachField([&](std::uint32_t id, ValueView json) {
        const ValueView value = decoded(json);
        m_entries.push_back({m_nameOfId[id], value});
        m_values[m_nameOfId[id]] = value;
    });
}

} // namespace keyloom::infer
