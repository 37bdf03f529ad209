#include "core/check/remedies/index_remedies.h"

#include "core/check/remedies/key_remedies.h"
#include "core/check/remedies/plan_remedies.h"
#include "core/dynamo/condition_syntax.h"
#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/edit/table_edits.h"

#include <cmath>

namespace keyloom::check {
namespace {

/// One entity's keys on the index.
struct Placement {
    std::string entity;
    Template partitionKey;
    Template sortKey;
    std::string when;
};

/// A partition takes 1,000 write units a second. With nothing given, every record would share one.
std::uint32_t shardsFor(const Model& model, const Meaning& meaning, const std::string& entity) {
    double peak = 0;
    for (const Pattern& pattern : model.patterns)
        if (meaning.given.empty() && pattern.written() == entity)
            peak += pattern.peakPerSecond.value_or(0) * pattern.times.value_or(1);
    return static_cast<std::uint32_t>(std::clamp(std::ceil(peak / 500), 1.0, 100.0));
}

/// The part of `where` that has no parameters, which can make the index sparse.
std::string fixedCondition(const Meaning& meaning) {
    Condition fixed;
    for (Condition& clause : conjunctsOf(meaning.where)) {
        bool hasParameter = false;
        forEachOperand(clause, [&](const Operand& operand) {
            hasParameter = hasParameter || operand.kind >= Operand::Kind::Template;
        });
        if (!hasParameter)
            fixed.parts.push_back(std::move(clause));
    }
    return toText(fixed);
}

Template sortKeyFor(const Report& report, const Meaning& meaning, const ChartEntry& entry, Type type) {
    if (const Attribute* order = findNamed(entry.attributes, meaning.orderBy)) {
        const auto padding = type == Type::String ? paddingFor(*order) : std::nullopt;
        return padding ? Template::hole(order->name, {*padding}) : holeFor(entry, order->name);
    }
    Template text = Template::literal(entry.name);
    for (const std::string& name : entry.identity)
        if (!contains(meaning.given, name))
            text = joinTemplates({text, holeFor(entry, name)}, report.chart->delimiter);
    return text;
}

std::vector<Placement> placementsFor(const Report& report, const Meaning& meaning, Type sortType) {
    const ChartEntry& first = report.chart->entries[meaning.returns[0]];
    const std::string label =
        meaning.entries().size() > 1 || !meaning.where.isEmpty() ? capitalised(meaning.name) : first.name;
    std::vector<Placement> placements;
    for (const std::size_t position : meaning.entries()) {
        const ChartEntry& entry = report.chart->entries[position];
        std::vector<Template> pieces{Template::literal(label)};
        for (const std::string& name : meaning.given)
            pieces.push_back(holeFor(entry, name));
        if (const std::uint32_t shards = shardsFor(*report.model, meaning, first.name);
            shards > 1 && !entry.identity.empty())
            pieces.push_back(Template::hole(entry.identity.back(), {{Filter::Kind::Shard, shards}}));
        const bool isParent = position == meaning.with;
        placements.push_back({entry.name, joinTemplates(pieces, report.chart->delimiter),
                              isParent ? Template::literal(meaning.descending ? "~" : "!")
                                       : sortKeyFor(report, meaning, entry, sortType),
                              isParent ? "" : fixedCondition(meaning)});
    }
    return placements;
}

void place(Model& model, const Index& index, const std::vector<Placement>& placements) {
    for (const Placement& placement : placements) {
        pinKey(model, placement.entity, index.partitionKey[0].name, placement.partitionKey.text());
        if (!index.sortKey.empty())
            pinKey(model, placement.entity, index.sortKey[0].name, placement.sortKey.text());
        setSparseCondition(model, placement.entity, index.name, placement.when);
    }
}

bool hasRoom(const Chart& chart, const Meaning& meaning, const IndexLayout& index) {
    const TableLayout& table = chart.tables[meaning.table];
    // An index whose keys no entity has a template for may be meant for plain attributes.
    const auto isOpen = [&](std::size_t key) {
        return (chart.isManaged(meaning.table, key) || table.keys[key].name.starts_with(index.name)) &&
               std::ranges::none_of(meaning.entries(), [&](std::size_t entry) {
                   return static_cast<bool>(chart.entries[entry].keys[key]);
               });
    };
    return index.isGlobal() && index.partitionKey.size() == 1 && index.sortKey.size() <= 1 &&
           table.keys[index.partitionKey[0]].type == Type::String &&
           std::ranges::all_of(index.keys(), isOpen);
}

/// Whether the table's sort key is made of just what the read is given.
bool suitsInvertedIndex(const Chart& chart, const Meaning& meaning) {
    const IndexLayout& primary = chart.tables[meaning.table].primary();
    return !primary.sortKey.empty() && !meaning.given.empty() &&
           std::ranges::all_of(meaning.returns, [&](std::size_t entry) {
               return std::ranges::is_permutation(chart.entries[entry].keys[primary.sortKey[0]].inputs(),
                                                  meaning.given);
           });
}

} // namespace

void addIndexRemedies(const Report& report, const PlannedPattern& planned, Remedies& remedies) {
    constexpr std::size_t mostExistingIndexes = 3;
    const Chart& chart = *report.chart;
    const Meaning& meaning = planned.meaning.value();
    if (meaning.returns.empty() || meaning.consistent)
        return;
    const auto add = [&](std::string title, std::function<void(Model&, Table&)> edit) {
        remedies.push_back({std::move(title), [edit = std::move(edit), table = meaning.table,
                                               derive = derivePlanOf(planned).apply](Model& model) {
                                edit(model, model.tables[table]);
                                derive(model);
                            }});
    };
    Names entities;
    for (const std::size_t entry : meaning.entries())
        entities.push_back(chart.entries[entry].name);
    const std::string who = entities.size() > 2 ? "them" : listInWords(entities);

    const TableLayout& layout = chart.tables[meaning.table];
    const std::size_t first = remedies.size();
    for (std::size_t position = 1; position < layout.indexes.size(); ++position) {
        const IndexLayout& index = layout.indexes[position];
        if (!hasRoom(chart, meaning, index) || remedies.size() == first + mostExistingIndexes)
            continue;
        const Type sortType = index.sortKey.empty() ? Type::String : layout.keys[index.sortKey[0]].type;
        add(fmt::format("Put {} on {}", who, index.name),
            [position, placements = placementsFor(report, meaning, sortType)](Model& model, Table& table) {
                place(model, table.indexes[position - 1], placements);
            });
    }
    if (suitsInvertedIndex(chart, meaning))
        add("Add an inverted index", [](Model&, Table& table) {
            table.indexes.push_back({.name = unusedName("Inverted", namesOf(table.indexes)),
                                     .partitionKey = {table.sortKey.value()},
                                     .sortKey = {table.partitionKey}});
        });
    const Attribute* order = findNamed(chart.entries[meaning.returns[0]].attributes, meaning.orderBy);
    const bool sortsByNumber =
        order && !meaning.with &&
        (order->type == AttributeType::Number || order->type == AttributeType::Integer);
    const Type sortType = sortsByNumber ? Type::Number : Type::String;
    add("Add an index",
        [sortType, placements = placementsFor(report, meaning, sortType)](Model& model, Table& table) {
            addIndex(model, table.name);
            table.indexes.back().sortKey[0].type = sortType;
            place(model, table.indexes.back(), placements);
        });
}

} // namespace keyloom::check
