#include "core/formats/workbench_contents.h"

#include "core/dynamo/typed_json.h"
#include "core/formats/workbench_items.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <unordered_set>

namespace keyloom::workbench {
namespace {

using NameSet = std::set<std::string, std::less<>>;

NameSet textsOf(ValueView list) {
    NameSet texts;
    for (const ValueView text : list.elements())
        texts.emplace(text.bytes());
    return texts;
}

/// Where there was no list and there is nothing to list, there is still none.
void setList(Value& owner, std::string_view name, const Value& list) {
    if (!list.bytes().empty() || owner[name].is(Type::List))
        owner.set(name, list);
}

Value declarationOf(std::string_view name, Type type) {
    const bool known = type != Type::Absent && type != Type::Null;
    return Value::map({{"AttributeName", ValueView::string(name)},
                       {"AttributeType", ValueView::string(known ? tagOf(type) : "S")}});
}

class ContentsWriter {
public:
    ContentsWriter(const Table& table, std::vector<std::string>& warnings)
        : m_table(table), m_notes(table.workbench[notesField]), m_keys(keyAttributesOf(table)),
          m_warnings(warnings) {
        for (const ValueView facet : table.workbench["TableFacets"].elements())
            if (facet.is(Type::Map))
                m_facets.push_back({Value(facet)});
        for (const KeyAttribute& key : m_keys)
            use(key.name, key.type, nullptr);
    }

    void addLiteralItems() {
        std::vector<ValueView> lists;
        lists.reserve(m_facets.size() + 1);
        for (const Facet& facet : m_facets)
            lists.push_back(facet.json["TableData"]);
        lists.push_back(m_table.workbench["TableData"]);
        const std::vector<Recognised> origins = recogniseItems(m_table, lists);
        for (std::size_t row = 0; row < origins.size(); ++row) {
            const std::size_t list = origins[row].list.value_or(m_facets.size());
            Facet* facet = list < m_facets.size() ? &m_facets[list] : nullptr;
            const Value item = m_table.items[row].toValue();
            if (!isFirstWithItsKey(item))
                continue;
            (facet ? facet->items : m_items).add(item);
            for (const Field& field : item.fields())
                use(field.name, fromLooseTypedJson(field.value).type(),
                    origins[row].sameNames ? nullptr : facet);
        }
    }

    void addEntity(const ChartEntry& entry, std::size_t position, const TableItems& items,
                   const std::string& name) {
        const IndexLayout& primary = items.layout->primary();
        Value aliases = Value::map();
        aliases.add("PartitionKeyAlias", Value::string(entry.keys[primary.partitionKey[0]].text()));
        if (!primary.sortKey.empty())
            aliases.add("SortKeyAlias", Value::string(entry.keys[primary.sortKey[0]].text()));
        Facet& facet = m_facets.emplace_back(Facet{Value::map({{"FacetName", Value::string(name)},
                                                               {"KeyAttributeAlias", aliases},
                                                               {"TableData", Value::list()},
                                                               {"NonKeyAttributes", Value::list()},
                                                               {"DataAccess", noDataAccess()}})});
        for (std::size_t key = 0; key < entry.keys.size(); ++key)
            if (entry.keys[key])
                use(items.layout->keys[key].name, Type::Absent, &facet);
        for (const Attribute& attribute : entry.attributes)
            if (attribute.stored)
                use(attribute.name,
                    findNamed(m_keys, attribute.name) ? Type::Absent : storedType(attribute.type), &facet);
        if (!m_table.typeAttribute.empty())
            use(m_table.typeAttribute, Type::String, &facet);

        for (const PlacedBlock& block : items.blocks)
            for (std::size_t row = 0; block.origin.entry == position && row < block.records->size(); ++row)
                addEntityItem(ItemView(*block.items, row), facet);
    }

    void warnOfRefused(const ChartEntry& entry, std::size_t position, const TableItems& items) {
        std::size_t refused = 0;
        for (const PlacedBlock& block : items.blocks)
            refused += block.origin.entry == position ? block.items->refused.size() : 0;
        if (refused > 0 && !entry.isMarker())
            m_warnings.push_back(fmt::format("Left out: {} of {} that gave no item. The check says why.",
                                             counted(refused, "sample"), entry.name));
    }

    void finish(Value& json) {
        setList(json, "NonKeyAttributes", declarations());
        Value facets = Value::list();
        for (Facet& facet : m_facets)
            facets.add(finished(facet));
        setList(json, "TableFacets", facets);
        setList(json, "TableData", m_items);
        if (m_duplicates > 0)
            m_warnings.push_back(fmt::format("Left out: {} of {} with an earlier item's primary key, which "
                                             "Workbench would refuse.",
                                             counted(m_duplicates, "item"), m_table.name));
        if (m_keyless > 0)
            m_warnings.push_back(fmt::format("{} has {} without the table's key, which Workbench may refuse.",
                                             m_table.name, counted(m_keyless, "item")));
        if (!m_mixed.empty())
            m_warnings.push_back(fmt::format("Workbench gives an attribute one type, but in {} there are "
                                             "several for {}. The first is declared.",
                                             m_table.name, listInWords({m_mixed.begin(), m_mixed.end()})));
    }

private:
    struct Facet {
        Value json;
        Value items = Value::list();
        /// Those that it must list, besides the ones that it came with.
        std::vector<std::string> names;
        NameSet seen;
    };

    bool isTableKey(std::string_view name) const {
        return name == m_table.partitionKey.name || (m_table.sortKey && name == m_table.sortKey->name);
    }

    bool wasTableKey(std::string_view name) const {
        return m_notes["partitionKey"] == ValueView::string(name) ||
               m_notes["sortKey"] == ValueView::string(name);
    }

    /// A key that was renamed or removed, or an attribute that has become a table key.
    bool isStale(std::string_view name) const {
        return isTableKey(name) ? !wasTableKey(name) : m_notes["keys"][name] && !m_types.contains(name);
    }

    void use(std::string_view name, Type type, Facet* facet) {
        auto known = m_types.find(name);
        if (known == m_types.end()) {
            known = m_types.emplace(name, Type::Absent).first;
            m_names.emplace_back(name);
        }
        if (type != Type::Absent && type != Type::Null) {
            if (known->second == Type::Absent)
                known->second = type;
            else if (known->second != type && !m_notes)
                m_mixed.emplace(name);
        }
        if (facet && !isTableKey(name) && !facet->seen.contains(name))
            facet->names.push_back(*facet->seen.emplace(name).first);
    }

    bool isFirstWithItsKey(ValueView item) {
        std::string key = primaryKeyOf(m_table, item);
        m_keyless += key.empty() && item.count() > 0 ? 1 : 0;
        const bool first = key.empty() || m_primaryKeys.insert(std::move(key)).second;
        m_duplicates += first ? 0 : 1;
        return first;
    }

    void addEntityItem(const ItemView& item, Facet& facet) {
        if (!item.exists())
            return;
        const Value typed = toTypedItem(item.toValue());
        if (!isFirstWithItsKey(typed))
            return;
        facet.items.add(typed);
        item.forEach([&](std::string_view name, ValueView value) { use(name, value.type(), &facet); });
    }

    Value declarations() const {
        NameSet settled = textsOf(m_notes["undeclared"]);
        Value list = Value::list();
        for (const ValueView kept : m_table.workbench["NonKeyAttributes"].elements()) {
            const std::string_view name = kept["AttributeName"].bytes();
            if (isStale(name))
                continue;
            Value declaration(kept);
            const KeyAttribute* key = findNamed(m_keys, name);
            if (key && kept.is(Type::Map) && m_notes["keys"][name].bytes() != tagOf(key->type))
                declaration.set("AttributeType", ValueView::string(tagOf(key->type)));
            list.add(declaration);
            settled.emplace(name);
        }
        for (const std::string& name : m_names)
            if (!settled.contains(name) && !isTableKey(name))
                list.add(declarationOf(name, m_types.at(name)));
        return list;
    }

    Value finished(Facet& facet) const {
        setList(facet.json, "TableData", facet.items);
        if (facet.json["NonKeyAttributes"].is(Type::List)) {
            Value names = Value::list();
            for (const ValueView name : facet.json["NonKeyAttributes"].elements())
                if (!isStale(name.bytes()))
                    names.add(name);
            const NameSet listed = textsOf(names);
            for (const std::string& name : facet.names)
                if (!listed.contains(name))
                    names.add(ValueView::string(name));
            facet.json.set("NonKeyAttributes", names);
        }
        // An alias that was only the key's name follows a rename.
        Value aliases(facet.json["KeyAttributeAlias"]);
        if (aliases["PartitionKeyAlias"] && aliases["PartitionKeyAlias"] == m_notes["partitionKey"])
            aliases.set("PartitionKeyAlias", ValueView::string(m_table.partitionKey.name));
        if (aliases["SortKeyAlias"] && aliases["SortKeyAlias"] == m_notes["sortKey"])
            aliases.set("SortKeyAlias", m_table.sortKey ? Value::string(m_table.sortKey->name) : Value());
        return facet.json.set("KeyAttributeAlias", aliases);
    }

    const Table& m_table;
    ValueView m_notes;
    std::vector<KeyAttribute> m_keys;
    std::vector<std::string>& m_warnings;
    std::vector<Facet> m_facets;
    Value m_items = Value::list();
    /// Every attribute in use, in order of first use, and its type where one is known.
    std::vector<std::string> m_names;
    std::map<std::string, Type, std::less<>> m_types;
    NameSet m_mixed;
    std::unordered_set<std::string> m_primaryKeys;
    std::size_t m_duplicates = 0;
    std::size_t m_keyless = 0;
};

} // namespace

Value noDataAccess() {
    return Value::map({{"MySql", Value::map()}});
}

void writeContents(const Table& table, const ItemStore& store, std::size_t position, Value& json,
                   std::vector<std::string>& facetNames, std::vector<std::string>& warnings) {
    const Relisted relisted = relistItems(table, store, position);
    Table asListed = table;
    asListed.items = relisted.items;
    ContentsWriter writer(asListed, warnings);
    writer.addLiteralItems();
    const std::vector<ChartEntry>& entries = store.chart().entries;
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        if (entries[entry].table != position)
            continue;
        writer.warnOfRefused(entries[entry], entry, store.tables()[position]);
        if (contains(relisted.entries, entry))
            continue;
        facetNames.push_back(unusedName(entries[entry].name, facetNames));
        writer.addEntity(entries[entry], entry, store.tables()[position], facetNames.back());
    }
    writer.finish(json);
}

} // namespace keyloom::workbench
