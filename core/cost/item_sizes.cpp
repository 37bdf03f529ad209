#include "core/cost/item_sizes.h"

#include "core/cost/totals.h"
#include "core/dynamo/limits.h"
#include "core/dynamo/semantics.h"
#include "core/keys/text_lengths.h"
#include "core/keys/transform.h"
#include "core/samples/names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cost {
namespace {

constexpr std::size_t mostMeasured = 500;
constexpr double usualText = 16;
constexpr double usualFreeText = 64;
constexpr double usualNumber = 6;
constexpr double usualContainer = 100;

/// Evenly spaced ones, where there are many.
RecordSet someOf(const RecordSet& records) {
    if (records.size() <= mostMeasured)
        return records;
    RecordSetBuilder chosen;
    for (std::size_t each = 0; each < mostMeasured; ++each)
        chosen.add(records[each * records.size() / mostMeasured].toValue());
    return chosen.finish();
}

double usualLength(const Attribute& attribute) {
    if (const std::size_t fixed = fixedLength(attribute.type))
        return static_cast<double>(fixed);
    double listed = 0;
    for (const Value& value : attribute.values)
        listed += static_cast<double>(storedSize(value)) / static_cast<double>(attribute.values.size());
    if (listed > 0)
        return listed;
    const Type type = storedType(attribute.type);
    if (type == Type::Bool || type == Type::Number)
        return type == Type::Bool ? 1 : usualNumber;
    if (isContainer(type))
        return usualContainer;
    if (const auto most = static_cast<double>(attribute.maxLength.value_or(0)); most > 0)
        return std::clamp(most / 2, std::min(most, usualText), static_cast<double>(limits::itemBytes));
    return attribute.freeText || type == Type::Binary ? usualFreeText : usualText;
}

double usualLength(const ChartEntry& entry, const Template& text) {
    double total = 0;
    for (const Template::Part& part : text.parts()) {
        const Attribute* attribute = part.isHole ? findNamed(entry.attributes, part.text) : nullptr;
        auto length = attribute ? static_cast<std::size_t>(usualLength(*attribute)) : part.text.size();
        for (const Filter& filter : part.filters)
            length = filteredLength(length, filter);
        total += static_cast<double>(length);
    }
    return total;
}

/// Whether it may hold the bulk of a large item.
bool isBulky(const ChartEntry& entry, const std::string& name) {
    const Attribute* attribute = findNamed(entry.attributes, name);
    if (!attribute || attribute->maxLength || !attribute->values.empty() ||
        std::ranges::any_of(entry.keys, [&](const ChartKey& key) { return contains(key.inputs(), name); }))
        return false;
    const Type type = storedType(attribute->type);
    return isContainer(type) || type == Type::Binary ||
           samples::NameWords(name).endsIn("body content text description payload data notes bio details");
}

} // namespace

ItemSizes::ItemSizes(const Model& model, const Chart& chart)
    : m_model(model), m_chart(chart), m_breakdowns(chart.entries.size()) {}

ItemSizes::Breakdown ItemSizes::fromSamples(std::size_t entry) const {
    const ChartEntry& entity = m_chart.entries[entry];
    const Entity* owner = findNamed(m_model.entities, entity.isMarker() ? entity.markerOf : entity.name);
    Breakdown breakdown;
    if (!owner || owner->samples.empty() || !entity.fault.empty())
        return breakdown;
    const Transformer transformer(m_chart, entity);
    const RecordSet records = someOf(owner->samples);
    for (const RecordBlockPtr& block : records.blocks()) {
        const ItemBlock items = transformer.transform(block);
        for (std::size_t row = 0; row < items.sizes.size(); ++row) {
            const ItemView item(items, row);
            if (!item.exists())
                continue;
            ++breakdown.samples;
            item.forEach([&](std::string_view name, ValueView value) {
                Field* field = findNamed(breakdown.fields, name);
                (field ? *field : breakdown.fields.emplace_back(Field{std::string(name)})).bytes +=
                    static_cast<double>(name.size() + storedSize(value));
            });
        }
    }
    for (Field& field : breakdown.fields)
        field.bytes /= static_cast<double>(breakdown.samples);
    return breakdown;
}

ItemSizes::Breakdown ItemSizes::fromTypes(std::size_t entry) const {
    const ChartEntry& entity = m_chart.entries[entry];
    const TableLayout& table = m_chart.tableOf(entity);
    Breakdown breakdown;
    const auto add = [&](const std::string& name, double bytes) {
        if (!name.empty() && !findNamed(breakdown.fields, name))
            breakdown.fields.push_back({name, static_cast<double>(name.size()) + bytes});
    };
    for (std::size_t key = 0; key < entity.keys.size(); ++key)
        if (!entity.keys[key].cases.empty())
            add(table.keys[key].name, usualLength(entity, entity.keys[key].cases[0].text));
    add(table.typeAttribute, static_cast<double>(entity.typeValue.size()));

    // A copy's attributes are as large as its original's.
    const Entity* copy = entity.isMarker() ? nullptr : &m_model.entities[entry];
    if (const auto original = copy ? positionOf(m_model.entities, copy->copyOf) : std::nullopt)
        for (const Field& field : breakdownOf(*original).fields)
            if (field.name.empty()
                    ? !copy->copies
                    : findNamed(entity.attributes, field.name) && !findNamed(breakdown.fields, field.name))
                breakdown.fields.push_back(field);
    for (const Attribute& attribute : entity.attributes)
        if (attribute.stored)
            add(attribute.name, usualLength(attribute));
    return breakdown;
}

void ItemSizes::fitTo(double total, const ChartEntry& entry, Breakdown& breakdown) {
    const double spare = total - breakdown.total;
    std::vector<Field*> growing;
    double weight = 0;
    for (Field& field : breakdown.fields) {
        if (spare < 0 || isBulky(entry, field.name)) {
            growing.push_back(&field);
            weight += field.bytes;
        }
    }
    for (Field* field : growing)
        field->bytes += spare * field->bytes / weight;
    if (growing.empty())
        breakdown.fields.push_back({"", spare});
    breakdown.total = total;
}

const ItemSizes::Breakdown& ItemSizes::breakdownOf(std::size_t entry) const {
    std::optional<Breakdown>& known = m_breakdowns[entry];
    if (known)
        return *known;
    // An entity that is, in the end, a copy of itself finds this empty one.
    known.emplace();
    Breakdown breakdown = fromSamples(entry);
    if (breakdown.samples == 0)
        breakdown = fromTypes(entry);
    for (const Field& field : breakdown.fields)
        breakdown.total += field.bytes;
    if (entry < m_model.entities.size() && m_model.entities[entry].itemBytes > 0)
        fitTo(bounded(m_model.entities[entry].itemBytes.value()), m_chart.entries[entry], breakdown);
    return known.emplace(std::move(breakdown));
}

double ItemSizes::bytes(std::size_t entry, std::size_t index, Working* working) const {
    const ChartEntry& entity = m_chart.entries[entry];
    const TableLayout& table = m_chart.tableOf(entity);
    const IndexLayout& layout = table.indexes[index];
    const Breakdown& breakdown = breakdownOf(entry);
    if (layout.projection.kind == Projection::Kind::All) {
        const bool isStated = !entity.isMarker() && m_model.entities[entry].itemBytes > 0;
        const auto step = [&] {
            const std::string basis = isStated ? ""
                                      : breakdown.samples != 0
                                          ? ", the mean of " + counted(breakdown.samples, "sample")
                                          : ", from its attributes' types";
            Step made{entity.name + " item", dataSize(breakdown.total) + basis};
            return entity.isMarker()
                       ? made
                       : Step{made.label, made.text, Subject::ofEntity(entity.name), "itemBytes"};
        };
        note(working, step, !isStated && breakdown.samples == 0);
        return breakdown.total;
    }
    double bytes = 0;
    for (const Field& field : breakdown.fields)
        bytes += !field.name.empty() && table.projects(layout, field.name) ? field.bytes : 0;
    const auto step = [&] {
        return Step{
            fmt::format("{} entry in {}", entity.name, layout.name),
            fmt::format("{} of keys{}, from {}", dataSize(bytes),
                        layout.projection.attributes.empty() ? "" : " and projected attributes",
                        breakdown.samples != 0 ? counted(breakdown.samples, "sample") : "their types")};
    };
    note(working, step, breakdown.samples == 0);
    return bytes;
}

} // namespace keyloom::cost
