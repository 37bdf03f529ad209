#include "core/formats/nosqlist.h"

#include "core/dynamo/json.h"
#include "core/formats/nosqlist_tree.h"
#include "core/keys/chart.h"
#include "core/keys/validation.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace keyloom {
namespace {

using namespace nosqlist;

/// "GSI1" for "GSI1-PK" and "pk"; empty if the name doesn't end so.
std::string stemOf(std::string_view name, std::string_view suffix) {
    if (!toLower(name).ends_with(suffix))
        return {};
    name.remove_suffix(suffix.size());
    return std::string(name.substr(0, name.find_last_not_of("-_") + 1));
}

/// A schema may fill an index by hand, with attributes such as GSI4PK and GSI4SK that no relation names.
void addHandWrittenKeys(Tree& tree) {
    for (const Schema& schema : tree.schemas) {
        for (const Field& hash : schema.fields.fields()) {
            const std::string stem = stemOf(hash.name, "pk");
            if (stem.empty() || std::ranges::any_of(tree.keys, [&](const KeyPair& key) {
                    return key.hash == hash.name || key.range == hash.name;
                }))
                continue;
            KeyPair key{std::string(hash.name)};
            for (const Field& range : schema.fields.fields())
                if (stemOf(range.name, "sk") == stem)
                    key.range = range.name;
            if (!key.range.empty() || toLower(stem).starts_with("gsi"))
                tree.keys.push_back(key);
        }
    }
}

void warnOfLikelySlips(Tree& tree) {
    const std::string& tableHash = tree.tableKey.hash;
    for (const KeyPair& key : tree.keys)
        if (key.hash != tableHash && toLower(trimmed(key.hash)) == toLower(tableHash))
            addOnce(tree.warnings,
                    fmt::format(R"(The hash "{}" is not the table's "{}", so it makes an index. )"
                                "If the table was meant, respell it or give requiredKey.",
                                key.hash, tableHash));
}

Table tableOf(const Tree& tree) {
    Table table{.name = defaultTable().name, .partitionKey = {.name = tree.tableKey.hash}};
    if (!tree.tableKey.range.empty())
        table.sortKey = KeyAttribute{.name = tree.tableKey.range};
    for (const KeyPair& key : std::span(tree.keys).subspan(1)) {
        Index index{.local = key.hash == tree.tableKey.hash && table.sortKey && !key.range.empty()};
        index.name = index.local ? stemOf(key.range, "sk") : stemOf(key.hash, "pk");
        if (!isValidTableName(index.name))
            index.name = fmt::format("{}{}", index.local ? "LSI" : "GSI", table.indexes.size() + 1);
        index.name = unusedName(index.name, namesOf(table.indexes));
        if (!index.local)
            index.partitionKey = {{.name = key.hash}};
        if (!key.range.empty())
            index.sortKey = {{.name = key.range}};
        table.indexes.push_back(std::move(index));
    }
    // The library writes no type attribute, so the name is free for a schema's own use.
    if (std::ranges::any_of(tree.schemas,
                            [&](const Schema& each) { return bool(each.fields[table.typeAttribute]); }))
        table.typeAttribute.clear();
    return table;
}

Attribute attributeOf(const Field& field) {
    Attribute attribute{.name = std::string(field.name)};
    if (!field.value.is(Type::String)) {
        attribute.type = field.value.is(Type::Number) ? AttributeType::Number
                         : field.value.is(Type::Bool) ? AttributeType::Boolean
                                                      : AttributeType::Any;
        attribute.optional = field.value.is(Type::Null);
        attribute.defaultValue = attribute.optional ? Value() : Value(field.value);
    } else if (const Template text = templateOf(field.value.bytes());
               !contains(text.attributes(), field.name)) {
        attribute.computed = text.text();
    }
    return attribute;
}

class Importer {
public:
    explicit Importer(Tree tree) : m_tree(std::move(tree)) {}

    LoadedModel run() {
        warnOfLikelySlips(m_tree);
        addHandWrittenKeys(m_tree);
        m_model.keyStyle = m_tree.style;
        m_model.tables = {tableOf(m_tree)};
        m_layout = TableLayout::of(m_model.tables[0]);
        for (const Schema& schema : m_tree.schemas)
            addEntity(schema);
        addLinks();
        while (mendDifferences(flatten(m_model))) {
        }
        m_model.name = m_model.entities[0].name;
        return {std::move(m_model), std::move(m_tree.warnings)};
    }

private:
    /// An entity's position and a key attribute's.
    using Cell = std::pair<std::size_t, std::size_t>;

    void addEntity(const Schema& schema) {
        m_positions[schema.name] = m_model.entities.size();
        Entity& entity =
            m_model.entities.emplace_back(Entity{.name = schema.name, .id = templateOf(schema.id).text()});
        for (const Field& field : schema.fields.fields()) {
            if (m_layout.keyPosition(field.name))
                continue;
            entity.attributes.push_back(attributeOf(field));
            if (field.value.is(Type::String) && entity.attributes.back().computed.empty() &&
                !templateOf(field.value.bytes()).isBareHole())
                m_tree.warnings.push_back(
                    fmt::format("{}'s {} is a plain attribute, without its template {}.", schema.name,
                                field.name, excerpt(field.value)));
        }
    }

    void addLinks() {
        std::set<std::pair<std::string, std::string>> children;
        for (Relation& relation : m_tree.relations) {
            const auto index = std::ranges::find(m_tree.keys, relation.key) - m_tree.keys.begin();
            relation.link.index = m_layout.indexes[static_cast<std::size_t>(index)].name;
            children.emplace(relation.link.child, relation.link.index);
        }
        std::vector<std::string> names;
        for (const Relation& relation : m_tree.relations) {
            Link& link = m_model.links.emplace_back(relation.link);
            link.name = names.emplace_back(unusedName(link.name, names));
            if (relation.startsCollection && children.contains({link.parent, link.index}))
                link.layout = Layout::Own;
        }
        for (const Problem& problem : flatten(m_model).problems) {
            if (problem.subject.kind != Subject::Kind::Link)
                continue;
            m_tree.warnings.push_back(problem.message + " Its keys are pinned instead.");
            std::erase_if(m_model.links, [&](const Link& link) { return link.name == problem.subject.name; });
        }
        m_linksTo.resize(m_model.entities.size());
        for (Link& link : m_model.links)
            m_linksTo[m_positions.at(link.child)].push_back(&link);
    }

    std::string wanted(const Cell& cell) const {
        const ValueView text = m_tree.schemas[cell.first].fields[m_layout.keys[cell.second].name];
        return text.is(Type::Null) ? "" : templateOf(toDisplayText(text)).text();
    }

    std::set<Cell> differences(const Chart& chart) const {
        std::set<Cell> cells;
        for (std::size_t entity = 0; entity < m_model.entities.size(); ++entity) {
            for (std::size_t key = 0; key < m_layout.keys.size(); ++key) {
                const ChartKey& given = chart.entries[entity].keys[key];
                const std::string text = wanted({entity, key});
                if (!text.empty() && given.origin != ChartKey::Origin::Pinned &&
                    (!given.isTemplated() || given.text() != text))
                    cells.emplace(entity, key);
            }
        }
        for (const Problem& problem : chart.problems)
            if (problem.kind == Problem::Kind::KeyConflict)
                cells.emplace(m_positions.at(problem.subject.name),
                              *m_layout.keyPosition(problem.subject.part));
        return cells;
    }

    /// Children build on their parents' keys, so mending a parent first often spares them a pin.
    bool mendDifferences(const Chart& chart) {
        const std::set<Cell> cells = differences(chart);
        std::vector<Cell> first;
        for (const Cell& cell : cells)
            if (std::ranges::none_of(m_linksTo[cell.first], [&](const Link* link) {
                    return link->parent != link->child &&
                           cells.contains({m_positions.at(link->parent), cell.second});
                }))
                first.push_back(cell);
        if (first.empty())
            first.assign(cells.begin(), cells.end());
        for (const Cell& cell : first)
            if (!m_tried.insert(cell).second || !mendWithHeader(cell))
                m_model.entities[cell.first].keys.push_back(
                    {m_layout.keys[cell.second].name, {{.text = wanted(cell)}}});
        return !cells.empty();
    }

    bool mendWithHeader(const Cell& cell) {
        const std::string text = wanted(cell);
        for (Link* link : m_linksTo[cell.first]) {
            const IndexLayout& index = m_layout.indexes[*m_layout.indexPosition(link->index)];
            const std::string lead =
                m_tree.style.prefixes ? Template::literal(link->parent + m_tree.style.delimiter).text() : "";
            if (!index.local && index.partitionKey[0] == cell.second && text.starts_with(lead) &&
                text != lead) {
                link->header = text.substr(lead.size());
                return true;
            }
        }
        return false;
    }

    Tree m_tree;
    Model m_model;
    TableLayout m_layout;
    std::map<std::string, std::size_t> m_positions;
    /// By entity.
    std::vector<std::vector<Link*>> m_linksTo;
    std::set<Cell> m_tried;
};

} // namespace

bool isNosqlist(ValueView json) {
    return json["$name"] || json["$key"] || json["collection"].is(Type::Map);
}

LoadedModel importNosqlist(ValueView json) {
    return Importer(readTree(json)).run();
}

} // namespace keyloom
