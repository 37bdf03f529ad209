#include "core/browse/outline.h"

#include "core/keys/entity_graph.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom {
namespace {

class Outliner {
public:
    Outliner(const Model& model, const Chart& chart) : m_model(model), m_chart(chart), m_graph(model) {}

    std::vector<OutlineRow> run() {
        for (m_table = 0; m_table < m_model.tables.size(); ++m_table) {
            const Table& table = m_model.tables[m_table];
            m_rows.push_back(
                {.subject = Subject::ofTable(table.name),
                 .title = table.name,
                 .note = table.items.empty() ? "table" : "table · " + counted(table.items.size(), "item"),
                 .table = table.name});
            addMembers(0, 1);
            for (const Index& index : table.indexes) {
                const std::size_t row = m_rows.size();
                m_rows.push_back({1, Subject::ofIndex(table.name, index.name), index.name,
                                  index.local ? "local index" : "index", std::nullopt, table.name,
                                  index.name});
                if (const auto position = m_chart.tables[m_table].indexPosition(index.name); position > 0U)
                    if (const auto members = addMembers(*position, 2); !members.empty())
                        m_rows[row].note = members.size() > 2 ? counted(members.size(), "entity", "entities")
                                                              : join(members, ", ");
            }
        }
        return std::move(m_rows);
    }

private:
    /// Returns the names of the entities that have items there.
    std::vector<std::string> addMembers(std::size_t index, std::size_t depth) {
        m_children.assign(m_graph.nodes.size(), {});
        m_placed.assign(m_graph.nodes.size(), false);
        std::vector<bool> isChild(m_graph.nodes.size());
        std::vector<bool> isMember(m_graph.nodes.size());
        std::vector<std::string> members;
        for (std::size_t entity = 0; entity < m_graph.nodes.size(); ++entity) {
            if (m_graph.nodes[entity].table != m_table)
                continue;
            isMember[entity] = m_chart.entries[entity].isIn(m_chart.tables[m_table].indexes[index]);
            if (isMember[entity])
                members.push_back(m_model.entities[entity].name);
            const Edge* edge = m_graph.nodes[entity].parentOn(index);
            if (edge && (index > 0 || m_graph.nodes[edge->parent].table == m_table)) {
                m_children[edge->parent].push_back(edge);
                isChild[entity] = true;
            }
        }
        // The second round takes in entities that are their own ancestors on an index.
        for (const bool inCycle : {false, true})
            for (std::size_t entity = 0; entity < m_graph.nodes.size(); ++entity)
                if (isChild[entity] == inCycle && !m_placed[entity] &&
                    (!m_children[entity].empty() || (isMember[entity] && !inCycle)))
                    addEntity(entity, nullptr, index, depth);
        return members;
    }

    void addEntity(std::size_t position, const Edge* edge, std::size_t index, std::size_t depth) {
        const Entity& entity = m_model.entities[position];
        const TableLayout& table = m_chart.tables[m_table];
        std::vector<std::string> notes;
        if (edge)
            notes.push_back(edge->link->name);
        if (index == 0 && !entity.samples.empty())
            notes.emplace_back(trimmed(counted(entity.samples.size(), "", " ")));
        m_rows.push_back(
            {depth, edge && index > 0 ? Subject::ofLink(edge->link->name) : Subject::ofEntity(entity.name),
             entity.name, join(notes, " · "), position, table.name, table.indexes[index].name});
        if (m_placed[position])
            return;
        m_placed[position] = true;
        for (const Edge* child : m_children[position])
            addEntity(child->child, child, index, depth + 1);
    }

    const Model& m_model;
    const Chart& m_chart;
    EntityGraph m_graph;
    std::size_t m_table = 0;
    std::vector<std::vector<const Edge*>> m_children;
    std::vector<bool> m_placed;
    std::vector<OutlineRow> m_rows;
};

} // namespace

std::vector<OutlineRow> outlineOf(const Model& model, const Chart& chart) {
    return Outliner(model, chart).run();
}

} // namespace keyloom
