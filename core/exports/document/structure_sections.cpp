#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/edit/field_text.h"
#include "core/exports/document/sections.h"
#include "core/model/model_fields.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::document {
namespace {

/// Past this many attributes in all, entities are no longer described one by one.
constexpr std::size_t mostAttributes = 5000;

Grid::Cell keysCell(const TableLayout& table, const std::vector<std::size_t>& keys) {
    Grid::Cell cell;
    for (const std::size_t key : keys)
        cell.push_back(Text(table.keys[key].name, Style::Code)
                           .add(fmt::format(" ({})", tagOf(table.keys[key].type)), Style::Muted));
    return cell;
}

Text projectionText(const Projection& projection) {
    if (projection.kind == Projection::Kind::Include)
        return Text("keys, ").addList(projection.attributes, Style::Code);
    return projection.kind == Projection::Kind::All ? "all attributes" : "keys only";
}

Text settingsOf(const Table& table) {
    Text text(table.billing == Billing::OnDemand ? "Billed on demand." : "Billed by provisioned capacity.");
    if (!table.typeAttribute.empty())
        text.add(" ").add(table.typeAttribute, Style::Code).add(" names each item's entity.");
    if (!table.ttlAttribute.empty())
        text.add(" Items expire at ").add(table.ttlAttribute, Style::Code).add(".");
    return text;
}

Grid::Cell chartCell(const Chart& chart, const ChartEntry& entry, std::size_t key) {
    const TableLayout& table = chart.tableOf(entry);
    const auto isUsed = [&](const IndexLayout& index) { return index.hasKey(key) && entry.isIn(index); };
    Grid::Cell cell;
    if (!entry.keys[key].isTemplated() && std::ranges::none_of(table.indexes, isUsed))
        return cell;
    for (const KeyCase& each : entry.keys[key].cases) {
        cell.emplace_back(each.text.text(), Style::Template);
        if (!each.when.isEmpty())
            cell.back().add(" when ", Style::Muted).add(toText(each.when), Style::Code);
    }
    for (const Condition* condition : chart.sparseConditions(entry, key))
        cell.push_back(Text("while ", Style::Muted).add(toText(*condition), Style::Code));
    return cell;
}

Text rulesOf(const Attribute& attribute, const ChartEntry& entry) {
    std::vector<std::string> rules;
    const auto add = [&](bool holds, const std::string& rule) {
        if (holds)
            rules.push_back(rule);
    };
    add(contains(entry.identity, attribute.name), "identifies the record");
    add(attribute.optional,
        attribute.presentWith.empty() ? "optional" : "present with " + attribute.presentWith);
    add(attribute.unique, "unique");
    add(attribute.isMutable, "mutable");
    add(attribute.ignoreCase, "ignores case");
    add(!attribute.stored, "only in keys");
    add(!attribute.values.empty(), "one of " + shortened(valuesToText(attribute.values), 200));
    add(bool(attribute.min), "from " + toDisplayText(attribute.min));
    add(bool(attribute.max), "up to " + toDisplayText(attribute.max));
    add(attribute.maxLength.has_value(), fmt::format("length up to {}", attribute.maxLength.value_or(0)));
    add(bool(attribute.defaultValue), "by default " + excerpt(attribute.defaultValue));
    add(attribute.generate != Generator::None, "generated");
    add(!attribute.computed.empty(), "computed as ");
    return Text(join(rules, "; ")).add(attribute.computed, Style::Template);
}

void addEntity(Blocks& blocks, const Entity& entity, const ChartEntry& entry) {
    blocks.emplace_back(Heading{3, entity.name});
    addDescription(blocks, entity.description);
    if (!entity.copyOf.empty())
        blocks.emplace_back(Paragraph{fmt::format("A copy of {}.", entity.copyOf)});
    Grid grid{{"Attribute", "Type", "Rules", "Description"}};
    for (const Attribute& attribute : entry.attributes)
        grid.rows.push_back({{{Text(attribute.name, Style::Code)},
                              {std::string(spellingOf(attribute.type))},
                              {rulesOf(attribute, entry)},
                              {noteOf(attribute.description)}}});
    addGrid(blocks, std::move(grid));
}

} // namespace

void addTables(Blocks& blocks, const Report& report) {
    blocks.emplace_back(Heading{2, "Tables and indexes"});
    for (std::size_t position = 0; position < report.model->tables.size(); ++position) {
        const Table& table = report.model->tables[position];
        const TableLayout& layout = report.chart->tables[position];
        blocks.emplace_back(Heading{3, table.name});
        addDescription(blocks, table.description);
        blocks.emplace_back(Paragraph{settingsOf(table)});
        Grid grid{{"Name", "Kind", "Partition key", "Sort key", "Holds", "Description"}};
        for (const IndexLayout& index : layout.indexes) {
            const Index* declared = findNamed(table.indexes, index.name);
            grid.rows.push_back({{{Text(index.isTable() ? table.name : index.name, Style::Strong)},
                                  {index.isTable() ? "table"
                                   : index.local   ? "local index"
                                                   : "global index"},
                                  keysCell(layout, index.partitionKey),
                                  keysCell(layout, index.sortKey),
                                  {projectionText(index.projection)},
                                  {noteOf(declared ? declared->description : "")}}});
        }
        addGrid(blocks, std::move(grid));
    }
}

void addChart(Blocks& blocks, const Report& report) {
    const Chart& chart = *report.chart;
    if (chart.entries.empty())
        return;
    blocks.emplace_back(Heading{2, "Entity chart"});
    for (std::size_t table = 0; table < chart.tables.size(); ++table) {
        Grid grid{namesOf(chart.tables[table].keys)};
        grid.headings.insert(grid.headings.begin(), "Entity");
        for (const ChartEntry& entry : chart.entries) {
            if (entry.table != table)
                continue;
            Grid::Row& row = grid.rows.emplace_back();
            row.cells.push_back({Text(entry.name, Style::Strong)});
            for (std::size_t key = 0; key < entry.keys.size(); ++key)
                row.cells.push_back(chartCell(chart, entry, key));
        }
        if (chart.tables.size() > 1 && !grid.rows.empty())
            blocks.emplace_back(Heading{3, chart.tables[table].name});
        addGrid(blocks, std::move(grid));
    }
}

void addEntities(Blocks& blocks, const Report& report) {
    const std::vector<Entity>& entities = report.model->entities;
    if (!entities.empty())
        blocks.emplace_back(Heading{2, "Entities"});
    std::size_t attributes = 0;
    for (std::size_t entity = 0; entity < entities.size(); ++entity) {
        if (attributes > mostAttributes) {
            const std::string more = counted(entities.size() - entity, "more entity is", "more entities are");
            blocks.emplace_back(Paragraph{{more + " left out.", Style::Muted}});
            return;
        }
        addEntity(blocks, entities[entity], report.chart->entries[entity]);
        attributes += report.chart->entries[entity].attributes.size();
    }
}

} // namespace keyloom::document
