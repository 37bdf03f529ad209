#include "core/edit/record_edits.h"

#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/edit/naming.h"
#include "core/edit/subjects.h"
#include "core/keys/key_reading.h"
#include "core/keys/literal_items.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

AttributeType attributeTypeOf(Type type) {
    for (const AttributeType each :
         {AttributeType::Number, AttributeType::Boolean, AttributeType::Binary, AttributeType::List,
          AttributeType::Map, AttributeType::StringSet, AttributeType::NumberSet, AttributeType::BinarySet})
        if (storedType(each) == type)
            return each;
    return AttributeType::String;
}

/// A column that nobody declared has the type of its first value.
Attribute undeclaredColumn(const RecordSet& records, RecordOwner owner, const std::string& name) {
    const RecordBlock& block = **std::ranges::find_if(
        records.blocks(), [&](const auto& each) { return contains(each->names, name); });
    Value first;
    for (std::size_t row = 0; row < block.size() && first.type() <= Type::Null; ++row)
        first = shownValue(block[row], owner, name);
    return {.name = name, .type = attributeTypeOf(first.type()), .optional = true};
}

/// Text that is unchanged leaves the field exactly as it was.
void typeInto(Value& record, RecordOwner owner, Attribute column, const std::string& text) {
    const Value current =
        owner.literal ? fromLooseTypedJson(record[column.name]) : Value(record[column.name]);
    if (toDisplayText(current) == text)
        return;
    if (owner.literal && column.optional && current.type() > Type::Null)
        column.type = attributeTypeOf(current.type());
    Value value = valueFromText(column, text);
    if (owner.literal && value) {
        Value converted;
        admitValue(column, value, converted);
        value = toTypedJson(converted ? converted : value);
    }
    record.set(column.name, value);
}

template <class Change>
void changeRows(RecordSet& records, RowRange rows, Change change) {
    RecordSetBuilder changed;
    for (std::size_t row = rows.first; row < rows.last; ++row) {
        Value record = row < records.size() ? records[row].toValue() : Value::map();
        change(record, row - rows.first);
        if (row < records.size() || record.count() > 0)
            changed.add(record);
    }
    const std::size_t first = std::min(rows.first, records.size());
    records = records.spliced(first, std::min(rows.last, records.size()) - first, changed.finish());
}

Value withKeyText(const ItemStore& store, const ItemOrigin& origin, const Value& record, std::size_t key,
                  const std::string& text) {
    const ChartEntry& entry = store.chart().entries[*origin.entry];
    const std::string& name = store.chart().tableOf(entry).keys[key].name;
    const Transformer& transformer = store.transformer(*origin.entry);
    const Value admitted = transformer.transformOne(record, origin.row).record;
    std::optional<Value> best;
    std::size_t fewest = 0;
    for (const KeyCase& each : entry.keys[key].cases) {
        for (const Value& reading : readKey(each.text, entry.attributes, text)) {
            Value candidate = record;
            std::size_t changes = 0;
            for (const Field& field : reading.fields()) {
                const Attribute& attribute = named(entry.attributes, field.name);
                if (comparableForm(attribute, field.value) !=
                    comparableForm(attribute, admitted[field.name])) {
                    candidate.set(field.name, field.value);
                    ++changes;
                }
            }
            if ((!best || changes < fewest) &&
                toDisplayText(transformer.transformOne(candidate, origin.row).item[name]) == text) {
                best = candidate;
                fewest = changes;
            }
        }
    }
    if (!best)
        throw Error(fmt::format("No {} has that {}: it must fit {}. To change its shape, edit the chart.",
                                entry.name, name, entry.keys[key].text()));
    return *best;
}

} // namespace

const RecordSet& recordsOf(const Model& model, RecordOwner owner) {
    return owner.literal ? model.tables[owner.position].items : model.entities[owner.position].samples;
}

RecordSet& recordsOf(Model& model, RecordOwner owner) {
    return owner.literal ? model.tables[owner.position].items : model.entities[owner.position].samples;
}

RecordOwner ownerOf(const Chart& chart, std::size_t table, const ItemOrigin& origin) {
    if (!origin.entry)
        return {true, table};
    const ChartEntry& entry = chart.entries[*origin.entry];
    return {false, entry.isMarker() ? *positionOf(chart.entries, entry.markerOf) : *origin.entry};
}

Subject subjectOf(const Chart& chart, RecordOwner owner) {
    return owner.literal ? Subject::ofTable(chart.tables[owner.position].name)
                         : Subject::ofEntity(chart.entries[owner.position].name);
}

std::vector<Attribute> recordColumns(const Model& model, const Chart& chart, RecordOwner owner) {
    std::vector<Attribute> columns;
    if (owner.literal) {
        for (const KeyAttribute& key : chart.tables[owner.position].keys)
            columns.push_back({.name = key.name, .type = attributeTypeOf(key.type)});
    } else {
        std::ranges::copy_if(chart.entries[owner.position].attributes, std::back_inserter(columns),
                             [](const Attribute& attribute) { return attribute.computed.empty(); });
    }
    const RecordSet& records = recordsOf(model, owner);
    for (const std::string& name : records.names())
        if (!findNamed(columns, name))
            columns.push_back(undeclaredColumn(records, owner, name));
    return columns;
}

Value shownValue(const RecordView& record, RecordOwner owner, std::string_view name) {
    return owner.literal ? fromLooseTypedJson(record[name]) : Value(record[name]);
}

void requireUnchanged(const Model& model, const Subject& subject, RecordOwner owner, const RecordSet& seen) {
    if (positionOf(model, subject) != owner.position || recordsOf(model, owner) != seen)
        throw Error("The records changed meanwhile, so nothing was done. Try again.");
}

void setCells(Model& model, RecordOwner owner, std::size_t firstRow, const std::vector<Attribute>& columns,
              const std::vector<std::vector<std::string>>& cells) {
    for (const std::vector<std::string>& row : cells)
        for (std::size_t column = columns.size(); column < row.size(); ++column)
            if (!row[column].empty())
                throw Error(fmt::format(
                    "The text has {}, but there is room for {} from here. Add the missing attributes, "
                    "or paste with a header row.",
                    counted(row.size(), "column"), columns.size()));
    changeRows(
        recordsOf(model, owner), {firstRow, firstRow + cells.size()}, [&](Value& record, std::size_t row) {
            for (std::size_t column = 0; column < std::min(columns.size(), cells[row].size()); ++column)
                typeInto(record, owner, columns[column], cells[row][column]);
        });
}

void fillCells(Model& model, RecordOwner owner, RowRange rows, const std::vector<Attribute>& columns,
               const std::string& text) {
    changeRows(recordsOf(model, owner), rows, [&](Value& record, std::size_t /*row*/) {
        for (const Attribute& column : columns)
            typeInto(record, owner, column, text);
    });
}

void editItem(Model& model, const ItemStore& store, std::size_t table, ItemId id,
              const std::string& attribute, const std::string& text) {
    const TableItems& items = store.tables()[table];
    const ItemOrigin origin = items.origin(id);
    const ChartEntry* entry = origin.entry ? &store.chart().entries[*origin.entry] : nullptr;
    if (toDisplayText(items.item(id)[attribute]) == text)
        return;
    if (entry && entry->isMarker())
        throw Error(fmt::format("This marker follows a {}. Edit that record instead.", entry->markerOf));
    const RecordOwner owner = ownerOf(store.chart(), table, origin);
    RecordSet& records =
        entry ? named(model.entities, entry->name).samples : named(model.tables, items.layout->name).items;
    Value record = items.record(id).toValue();
    if (origin.row >= records.size() || records[origin.row].toValue() != record)
        throw Error("This row is still being updated. Try again in a moment.");

    const auto key = items.layout->keyPosition(attribute);
    const Attribute* declared = entry ? findNamed(entry->attributes, attribute) : nullptr;
    if (entry && key && entry->keys[*key].isTemplated())
        record = withKeyText(store, origin, record, *key, text);
    else if (declared && !declared->computed.empty())
        throw Error(fmt::format("{} is computed from {}. Edit those attributes instead.", attribute,
                                declared->computed));
    else if (entry && attribute == items.layout->typeAttribute)
        throw Error(fmt::format("{} names the entity, so it can't be changed for one item.", attribute));
    else
        typeInto(record, owner,
                 declared ? *declared
                          : Attribute{.name = attribute,
                                      .type = attributeTypeOf(items.item(id)[attribute].type())},
                 text);

    const RecordSet edited = RecordSet::of({&record, 1});
    if (const auto refusal = entry ? store.transformer(*origin.entry).transformOne(record, origin.row).refusal
                                   : explainLiteralItem(*items.layout, edited[0]))
        throw Error(refusal->message);
    records = records.spliced(origin.row, 1, edited);
}

} // namespace keyloom
