#include "core/formats/nosqlist_tree.h"

#include "core/dynamo/json_node.h"
#include "core/support/lists.h"

#include <map>

namespace keyloom::nosqlist {
namespace {

KeyPair readKeyPair(const JsonNode& node) {
    if (!node.value.is(Type::Map))
        node.reject(R"(a key such as {"hash": "PK", "range": "SK"})");
    return {node["hash"].text(), node["range"].textOr("")};
}

class TreeReader {
public:
    Tree read(const JsonNode& root) {
        const bool wrapped = root.value["collection"].is(Type::Map) && !root.value["$name"];
        if (wrapped && root["config"].isGiven())
            readConfig(root["config"]);
        m_tree.tableKey =
            wrapped && root["requiredKey"].isGiven() ? readKeyPair(root["requiredKey"]) : KeyPair{"PK", "SK"};
        m_tree.keys.push_back(m_tree.tableKey);
        const std::string rootName = visit(wrapped ? root["collection"] : root, {m_tree.tableKey});
        settle(rootName, m_tree.tableKey, std::nullopt);
        for (Schema& schema : m_tree.schemas) {
            if (!schema.fields[m_tree.tableKey.hash].bytes().empty())
                continue;
            const std::string segment = segmentOf(schema.name, schema.id);
            setKeys(schema, m_tree.tableKey, segment, segment);
        }
        for (std::optional<Relation>& relation : m_relations)
            if (relation)
                m_tree.relations.push_back(std::move(*relation));
        return std::move(m_tree);
    }

private:
    /// What a schema is handed by the relation that leads to it.
    struct Arrival {
        KeyPair key;
        std::string partition;
        std::string above;
        std::optional<std::string> prefix;
        std::optional<std::string> id;
    };

    /// A schema where it stands in the tree.
    struct Placed {
        std::string name;
        std::string prefix;
        std::string segment;
        KeyPair key;
        std::string partition;
        std::string sort;
    };

    void readConfig(const JsonNode& config) {
        config.as(Type::Map);
        m_nameField = config["nameKey"].textOr(m_nameField);
        m_idField = config["schemaKeyAttr"].textOr(m_idField);
        m_headerField = config["headerKey"].textOr(m_headerField);
        m_tree.style.delimiter = config["delimiter"].textOr("#");
        if (config["includeDef"].isGiven())
            m_tree.style.prefixes = config["includeDef"].as(Type::Bool).isTrue();
    }

    std::string segmentOf(const std::string& prefix, const std::string& id) const {
        if (id.empty())
            return prefix;
        return m_tree.style.prefixes ? prefix + m_tree.style.delimiter + id : id;
    }

    static void setKeys(Schema& schema, const KeyPair& key, std::string_view partition,
                        std::string_view sort) {
        schema.fields.set(key.hash, ValueView::string(partition));
        if (!key.range.empty())
            schema.fields.set(key.range, ValueView::string(sort));
    }

    /// Returns the schema's name. Its fields are written after its children's, so the last to finish wins.
    std::string visit(const JsonNode& node, const Arrival& arrival) {
        node.as(Type::Map);
        Placed placed{.name = node[m_nameField].text(), .key = arrival.key};
        const std::string id = node[m_idField].textOr("");
        const auto [known, isNew] = m_positions.try_emplace(placed.name, m_tree.schemas.size());
        if (isNew)
            m_tree.schemas.push_back({placed.name});
        placed.prefix = arrival.prefix.value_or(placed.name);
        placed.segment = segmentOf(placed.prefix, arrival.id.value_or(id));
        placed.partition = arrival.partition.empty() ? placed.segment : arrival.partition;
        placed.sort =
            arrival.above.empty() ? placed.segment : arrival.above + m_tree.style.delimiter + placed.segment;
        for (const Field& field : node.value.fields())
            if (field.value.is(Type::Map))
                follow(placed, field.name, node.child(field));

        Schema& schema = m_tree.schemas[known->second];
        if (!id.empty())
            schema.id = id;
        setKeys(schema, arrival.key, placed.partition, placed.sort);
        for (const Field& field : node.value.fields())
            if (!field.value.is(Type::Map) && field.name != m_nameField && field.name != m_idField)
                schema.fields.set(field.name, field.value);
        return placed.name;
    }

    void follow(const Placed& parent, std::string_view name, const JsonNode& edge) {
        if (!edge.value["schema"])
            throw Error(edge.path, R"(an object in a schema is a relation, so it needs "schema" and "key".)");
        Arrival arrival{readKeyPair(edge["key"])};
        addOnce(m_tree.keys, arrival.key);
        const std::string header = edge[m_headerField].textOr("");
        // A header keeps its prefix even where other keys have none.
        arrival.partition = !header.empty() ? parent.prefix + m_tree.style.delimiter + header
                            : arrival.key.hash == parent.key.hash ? parent.partition
                                                                  : parent.segment;
        if (arrival.key == parent.key && parent.sort != parent.partition)
            arrival.above = parent.sort;
        if (edge[m_nameField].isGiven())
            arrival.prefix = edge[m_nameField].text();
        if (edge[m_idField].isGiven())
            arrival.id = edge[m_idField].text();

        const std::size_t slot = m_relations.size();
        m_relations.emplace_back();
        const std::string child = visit(edge["schema"], arrival);
        m_relations[slot] = Relation{{.name = std::string(name),
                                      .parent = parent.name,
                                      .child = child,
                                      .prefix = arrival.prefix,
                                      .id = templateOf(arrival.id.value_or("")).text(),
                                      .header = templateOf(header).text()},
                                     arrival.key,
                                     arrival.above.empty()};
        settle(child, arrival.key, slot);
    }

    /// Drops the relation whose keys have just been overwritten.
    void settle(const std::string& child, const KeyPair& key, std::optional<std::size_t> slot) {
        std::optional<std::size_t>& winner = m_winners[{child, key.hash, key.range}];
        if (winner) {
            const Link& lost = m_relations[*winner]->link;
            if (!slot || m_relations[*slot]->link.name != lost.name ||
                m_relations[*slot]->link.parent != lost.parent)
                addOnce(
                    m_tree.warnings,
                    fmt::format("{} is not a link: nosqlist overwrites the {} that it gives {}. Put it on "
                                "an index of its own.",
                                lost.name, key.hash, child));
            m_relations[*winner].reset();
        }
        winner = slot;
    }

    Tree m_tree;
    std::string m_nameField = "$name";
    std::string m_idField = "$key";
    std::string m_headerField = "$header";
    std::map<std::string, std::size_t> m_positions;
    std::vector<std::optional<Relation>> m_relations;
    std::map<std::tuple<std::string, std::string, std::string>, std::optional<std::size_t>> m_winners;
};

} // namespace

Tree readTree(ValueView json) {
    return TreeReader().read({json});
}

Template templateOf(std::string_view text) {
    Template result;
    while (!text.empty()) {
        const std::size_t close = text.find('}');
        const std::size_t open = text.rfind('{', close);
        if (close == std::string_view::npos) {
            result += Template::literal(text);
            break;
        }
        const std::string_view name = open < close ? text.substr(open + 1, close - open - 1) : "";
        const bool isHole = !name.empty() && name.find('|') == std::string_view::npos;
        result += Template::literal(text.substr(0, isHole ? open : close + 1));
        if (isHole)
            result += Template::hole(name);
        text.remove_prefix(close + 1);
    }
    return result;
}

} // namespace keyloom::nosqlist
