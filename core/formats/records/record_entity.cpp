#include "core/formats/records/record_entity.h"

#include "core/edit/naming.h"
#include "core/formats/records/cell_values.h"
#include "core/infer/words.h"
#include "core/keys/attribute_values.h"
#include "core/samples/names.h"

#include <QFileInfo>

namespace keyloom {
namespace {

using Values = std::vector<ValueView>;

/// One that the table does not use itself. `respells` makes "Order ID" into "orderId".
std::string attributeNameFor(const std::string& heading, bool respells, std::vector<std::string>& taken) {
    const bool isAscii = characterCount(heading) == heading.size();
    const std::string name =
        isAscii && (respells || contains(taken, heading)) ? infer::camelCase(heading) : heading;
    return taken.emplace_back(unusedName(name.empty() ? "column" : name, taken));
}

/// Columns that `chosen` covers keep what it says.
std::vector<std::string> mappingFor(const Table& table, const RecordLayout& layout,
                                    const std::vector<std::string>& chosen) {
    std::vector<std::string> taken = namesOf(keyAttributesOf(table));
    taken.push_back(table.typeAttribute);
    taken.insert(taken.end(), chosen.begin(), chosen.end());
    const bool isCsv = layout.format == RecordFormat::Csv;
    std::vector<std::string> mapping = chosen;
    for (std::size_t position = chosen.size(); position < layout.columns.size(); ++position) {
        const RecordColumn& column = layout.columns[position];
        const bool isBlank = column.heading.empty() && column.example.empty();
        mapping.push_back(isBlank ? "" : attributeNameFor(column.heading, isCsv, taken));
    }
    return mapping;
}

/// Those that are neither absent nor null.
Values valuesOf(const RecordSet& records, const std::string& name) {
    Values values;
    values.reserve(records.size());
    for (const RecordBlockPtr& block : records.blocks())
        for (std::size_t row = 0; row < block->size(); ++row)
            if (const ValueView value = (*block)[row][name]; value && !value.is(Type::Null))
                values.push_back(value);
    return values;
}

bool admits(const Attribute& attribute, ValueView value) {
    Value converted;
    return value.is(storedType(attribute.type)) && admitValue(attribute, value, converted).empty();
}

bool admitsCell(const Attribute& attribute, std::string_view cell) {
    // As numbers, postcodes and telephone numbers would lose their first character.
    const bool isCode =
        cell.starts_with('+') || (cell.size() > 1 && cell[0] == '0' && infer::isDigit(cell[1]));
    if (isCode && storedType(attribute.type) == Type::Number)
        return false;
    if (const ValueView plain = plainCell(attribute, cell))
        return admits(attribute, plain);
    const CellReading reading = readCell(attribute, cell, {}, {});
    // A date must not lose the time of day.
    if (attribute.type == AttributeType::Date && cell.find(':') != std::string_view::npos)
        return false;
    return reading.doubt.empty() ? admits(attribute, reading.value)
                                 : attribute.type != AttributeType::Integer;
}

AttributeType typeOf(const std::string& name, const Values& values, bool areCells) {
    using enum AttributeType;
    if (values.empty() || (areCells && samples::NameWords(name).endsIn("id key code sku zip postcode phone")))
        return String;
    for (const AttributeType type : {Integer, Number, Boolean, Date, Timestamp, String, List, Map}) {
        const Attribute attribute{.name = name, .type = type};
        if (std::ranges::all_of(values, [&](ValueView value) {
                return areCells ? admitsCell(attribute, value.bytes()) : admits(attribute, value);
            }))
            return type;
    }
    return Any;
}

bool identifies(const Attribute& attribute, const Values& values) {
    if (attribute.optional || attribute.freeText || !infer::fitsInAHole(attribute.name) ||
        (attribute.type != AttributeType::String && attribute.type != AttributeType::Integer))
        return false;
    std::vector<std::string_view> texts(values.size());
    std::ranges::transform(values, texts.begin(), &ValueView::bytes);
    std::ranges::sort(texts);
    return std::ranges::adjacent_find(texts) == texts.end();
}

void addGeneratedId(Entity& entity) {
    const std::string name = unusedName(infer::camelCase(entity.name) + "Id", namesOf(entity.attributes));
    entity.attributes.push_back({.name = name, .type = AttributeType::Ulid, .generate = Generator::Ulid});
    entity.id = '{' + name + '}';
}

} // namespace

std::string entityNameFor(const Model& model, const RecordSource& source) {
    const std::string stem = QFileInfo(QString::fromStdString(source.path)).baseName().toStdString();
    const std::string name = infer::singular(infer::pascalCase(stem));
    return unusedName(name.empty() || !infer::isLetter(name[0]) ? "Record" : name, namesOf(model.entities));
}

RecordEntity entityFor(const Model& model, const RecordSource& source, ReadOptions options,
                       RecordImport::Extent extent, Task& task) {
    options.mapping =
        mappingFor(model.tables[0], previewRecords(source, {}, options, 1, task).layout, options.mapping);
    const ReadRecords read = RecordImport::read(source, {}, options, extent, task);
    Entity entity{.name = entityNameFor(model, source)};
    for (const RecordColumn& column : read.layout.columns) {
        task.throwIfCancelled();
        if (column.attribute.empty())
            continue;
        const Values values = valuesOf(read.records, column.attribute);
        Attribute& attribute = entity.attributes.emplace_back(
            Attribute{.name = column.attribute,
                      .type = typeOf(column.attribute, values, read.layout.format == RecordFormat::Csv),
                      .optional = values.size() != read.records.size()});
        attribute.freeText =
            attribute.type == AttributeType::String && std::ranges::any_of(values, [&](ValueView value) {
                return value.bytes().find_first_of(model.keyStyle.delimiter) != std::string_view::npos;
            });
        const bool mayIdentify = entity.attributes.size() == 1 || samples::NameWords(attribute.name).isId();
        if (entity.id.empty() && mayIdentify && identifies(attribute, values))
            entity.id = '{' + attribute.name + '}';
    }
    if (entity.id.empty())
        addGeneratedId(entity);
    return {std::move(entity), std::move(options.mapping)};
}

} // namespace keyloom
