#include "core/formats/records/record_import.h"

#include "core/edit/naming.h"
#include "core/formats/records/record_entity.h"
#include "core/formats/records/text_input.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

constexpr std::size_t previewRows = 100;

bool isFilled(const std::vector<RecordColumn>& columns, const Attribute& attribute) {
    return std::ranges::find(columns, attribute.name, &RecordColumn::attribute) != columns.end();
}

std::vector<std::string> notesOn(const RecordLayout& layout, const ChartEntry& entry) {
    std::vector<std::string> notes = layout.notes;
    std::vector<std::string> unfilled;
    for (const Attribute& attribute : entry.attributes)
        if (needsValue(attribute) && !isFilled(layout.columns, attribute))
            unfilled.push_back(attribute.name);
    if (!unfilled.empty() && !layout.columns.empty())
        notes.push_back(fmt::format("No column fills {}, which every {} needs.",
                                    shortened(listInWords(unfilled, "or"), 160), entry.name));
    std::vector<std::string> undeclared;
    for (const RecordColumn& column : layout.columns)
        if (!column.attribute.empty() && !findNamed(entry.attributes, column.attribute))
            undeclared.push_back(column.attribute);
    if (!undeclared.empty())
        notes.push_back(fmt::format("{} does not declare {}, so those values are stored as they are.",
                                    entry.name, shortened(listInWords(undeclared, "or"), 160)));
    return notes;
}

} // namespace

RecordImport::RecordImport(const Chart& chart, std::size_t entity, const RecordSource& source,
                           ReadOptions options, Extent extent, Task& task)
    : m_entity(chart.entries[entity].name), m_transformer(chart, chart.entries[entity]) {
    const ChartEntry& entry = chart.entries[entity];
    m_read = read(source, entry.attributes, std::move(options), extent, task);
    m_notes = notesOn(m_read.layout, entry);
    findFaults(task);
}

std::shared_ptr<const RecordImport> RecordImport::ofNewEntity(Model model, const RecordSource& source,
                                                              ReadOptions options, Extent extent,
                                                              Task& task) {
    RecordEntity made = entityFor(model, source, options, extent, task);
    model.entities.push_back(made.entity);
    options.mapping = std::move(made.mapping);
    auto import = std::make_shared<RecordImport>(flatten(model), model.entities.size() - 1, source,
                                                 std::move(options), extent, task);
    import->m_newEntity = std::move(made.entity);
    return import;
}

ReadRecords RecordImport::read(const RecordSource& source, const std::vector<Attribute>& attributes,
                               ReadOptions options, Extent extent, Task& task) {
    // What is imported must be what the preview showed.
    options.leavesOutRepeats = true;
    return extent == Extent::Whole ? readRecords(source, attributes, options, task)
                                   : previewRecords(source, attributes, options, previewRows, task);
}

void RecordImport::findFaults(Task& task) {
    const std::vector<RecordBlockPtr>& blocks = records().blocks();
    std::vector<std::vector<std::uint16_t>> refused(blocks.size());
    parallelFor(blocks.size(), [&](std::size_t block) {
        task.throwIfCancelled();
        refused[block] = m_transformer.transform(blocks[block]).refused;
    });
    for (std::size_t row = 0; row < m_read.badRows.size(); ++row)
        m_faults.push_back({false, row});
    for (std::size_t block = 0, first = 0; block < blocks.size(); first += blocks[block++]->size())
        for (const std::size_t row : refused[block])
            m_faults.push_back({true, first + row});
    std::ranges::inplace_merge(
        m_faults, m_faults.begin() + std::ssize(m_read.badRows), {}, [this](const FaultRef& each) {
            return each.isKept ? placeOf(each.position) : m_read.badRows[each.position].place;
        });
}

std::optional<Refusal> RecordImport::refusalOf(std::size_t record) const {
    return m_transformer.transformOne(records()[record].toValue()).refusal;
}

RecordImport::Fault RecordImport::fault(std::size_t position) const {
    const auto [isKept, row] = m_faults[position];
    if (isKept)
        return {placeOf(row), true, refusalOf(row).value_or(Refusal()).message};
    return {m_read.badRows[row].place, false, m_read.badRows[row].message};
}

std::string RecordImport::faultSummary() const {
    std::vector<std::string> sentences;
    if (!m_read.badRows.empty())
        sentences.push_back(
            counted(m_read.badRows.size(), "row can't be read and is", "rows can't be read and are") +
            " left out.");
    if (const std::size_t kept = m_faults.size() - m_read.badRows.size(); kept != 0)
        sentences.push_back(counted(kept, "record is kept but gives", "records are kept but give") +
                            " no item until mended.");
    return join(sentences, " ");
}

void RecordImport::applyTo(Model& model, bool replaces) const {
    if (m_newEntity) {
        requireNewName(m_entity, namesOf(model.entities), "entity");
        model.entities.push_back(*m_newEntity);
    }
    RecordSet& samples = named(model.entities, m_entity).samples;
    samples = replaces ? records() : samples.appended(records());
}

std::vector<std::string> remapped(const std::vector<RecordColumn>& columns, std::size_t column,
                                  const std::string& attribute) {
    std::vector<std::string> mapping;
    mapping.reserve(columns.size());
    for (const RecordColumn& each : columns)
        mapping.push_back(each.attribute == attribute ? "" : each.attribute);
    mapping[column] = attribute;
    return mapping;
}

std::size_t likeliestEntity(const Chart& chart, const RecordSource& source, std::size_t usual, Task& task) {
    std::vector<Attribute> all;
    for (const ChartEntry& entry : chart.entries)
        for (const Attribute& attribute : entry.attributes)
            if (!findNamed(all, attribute.name))
                all.push_back({.name = attribute.name, .type = AttributeType::String, .optional = true});
    RecordLayout layout;
    try {
        layout = previewRecords(source, all, {}, 1, task).layout;
    } catch (const Error&) {
        // Reading it as any entity's records says what is wrong.
        return usual;
    }
    if (layout.format == RecordFormat::Csv && !layout.hasHeader)
        return usual;
    const auto fitOf = [&](const ChartEntry& entry) {
        const auto fills = [&](const Attribute& each) { return isFilled(layout.columns, each); };
        const auto lacks = [&](const Attribute& each) { return needsValue(each) && !fills(each); };
        const auto filled = std::ranges::count_if(entry.attributes, fills);
        return std::pair(filled, filled == 0 ? 0 : -std::ranges::count_if(entry.attributes, lacks));
    };
    std::size_t best = usual;
    for (std::size_t entity = 0; entity < chart.entries.size(); ++entity)
        if (!chart.entries[entity].isMarker() && fitOf(chart.entries[entity]) > fitOf(chart.entries[best]))
            best = entity;
    return best;
}

bool holdsRecords(const std::string& path) {
    constexpr std::array extensions{".csv", ".tsv", ".jsonl", ".ndjson"};
    if (std::ranges::any_of(extensions, [&](const char* each) { return toLower(path).ends_with(each); }))
        return true;
    TextInput input(RecordSource::file(path), "");
    return trimmed(input.peek(4096)).starts_with('[');
}

} // namespace keyloom
