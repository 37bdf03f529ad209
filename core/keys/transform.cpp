#include "core/keys/transform.h"

#include "core/keys/record_pass.h"
#include "core/support/lists.h"

namespace keyloom {
namespace {

RecordBlockPtr blockOf(ValueView record) {
    RecordBlockBuilder builder;
    builder.addRecord(record);
    return builder.finish();
}

/// Runs the first `count` rows again to write the admitted records out; a refused one comes out empty.
void writeAdmitted(RecordPass& pass, std::size_t count, std::size_t firstRow, std::size_t keyCount,
                   RecordBlockBuilder& admitted) {
    std::vector<StringColumnBuilder> unused(keyCount);
    for (std::size_t row = 0; row < count; ++row) {
        if (!pass.run(row, firstRow + row, unused))
            pass.writeRecord(admitted);
        admitted.endRecord();
        std::ranges::for_each(unused, &StringColumnBuilder::clearRow);
    }
}

} // namespace

Transformer::Transformer(const Chart& chart, const ChartEntry& entry, ValueSource source)
    : m_table(std::make_shared<TableLayout>(chart.tableOf(entry))), m_entry(entry),
      m_delimiter(chart.delimiter), m_source(source) {
    if (entry.isMarker())
        m_owner = std::make_unique<Transformer>(chart, chart.entry(entry.markerOf), source);
    else
        addUndeclaredKeys(chart);
    for (const Attribute& attribute : m_entry.attributes) {
        auto& renderer = m_computed.emplace_back();
        if (!attribute.computed.empty() && m_entry.fault.empty())
            renderer.emplace(Template::parse(attribute.computed), m_entry.attributes);
    }
    for (std::size_t key = 0; key < m_entry.keys.size(); ++key)
        m_keys.push_back(compileKey(chart, key));
}

/// An index may be on a plain attribute that the entity does not declare.
void Transformer::addUndeclaredKeys(const Chart& chart) {
    for (std::size_t key = 0; key < m_entry.keys.size(); ++key) {
        const KeyAttribute& declared = m_table->keys[key];
        if (m_entry.keys[key] || chart.isManaged(m_entry.table, key))
            continue;
        const bool isBinary = declared.type == Type::Binary;
        m_entry.attributes.push_back({.name = declared.name,
                                      .type = isBinary ? AttributeType::Binary : AttributeType::Any,
                                      .optional = true});
        m_entry.keys[key] = {ChartKey::Origin::Attribute, {{{}, Template::hole(declared.name)}}};
    }
}

Transformer::KeyRule Transformer::compileKey(const Chart& chart, std::size_t key) const {
    const KeyAttribute& declared = m_table->keys[key];
    KeyRule rule;
    rule.required = m_table->primary().hasKey(key);
    rule.reserved = !findNamed(m_entry.attributes, declared.name) ||
                    (m_entry.keys[key].isTemplated() && !contains(m_entry.keys[key].inputs(), declared.name));
    for (const KeyCase& each : m_entry.keys[key].cases)
        rule.cases.push_back({RecordCondition(each.when, m_entry.attributes),
                              TemplateRenderer(each.text, m_entry.attributes, declared.type, m_delimiter)});
    for (const Condition* condition : chart.sparseConditions(m_entry, key))
        rule.sparse.emplace_back(*condition, m_entry.attributes);
    return rule;
}

/// What a marker holds of each record of its owner. A row is empty where there is to be no marker.
RecordBlockPtr Transformer::markerRecords(const RecordBlock& owners, std::size_t firstRow) const {
    RecordPass pass(*m_owner, owners);
    RecordBlockBuilder builder;
    writeAdmitted(pass, owners.size(), firstRow, m_keys.size(), builder);
    const RecordBlockPtr admitted = builder.finish();
    RecordBlockBuilder markers;
    for (std::size_t row = 0; row < admitted->size(); ++row) {
        const RecordView owner = (*admitted)[row];
        if (owner[m_entry.markerAttribute].type() > Type::Null)
            for (const Attribute& attribute : m_entry.attributes)
                if (const ValueView value = owner[attribute.name])
                    markers.add(attribute.name, value);
        markers.endRecord();
    }
    return markers.finish();
}

ItemBlock Transformer::transform(const RecordBlockPtr& given, std::size_t firstRow) const {
    const RecordBlockPtr records = m_owner ? markerRecords(*given, firstRow) : given;
    ItemBlock items{
        .table = m_table, .attributes = records, .sizes = std::vector<std::uint32_t>(records->size())};
    RecordPass pass(*this, *records);
    // Kept between blocks, as growing them anew costs more than filling them.
    thread_local std::vector<StringColumnBuilder> keys;
    keys.resize(m_keys.size());
    // The records themselves serve as the attributes, unless a row turns out to store other values.
    std::optional<RecordBlockBuilder> admitted;
    for (std::size_t row = 0; row < records->size(); ++row) {
        if (const auto refusal = pass.run(row, firstRow + row, keys)) [[unlikely]] {
            if (refusal->isOversized())
                items.oversized.push_back(static_cast<std::uint16_t>(row));
            std::ranges::for_each(keys, &StringColumnBuilder::clearRow);
            if (!m_owner || !(*records->rows)[row].empty())
                items.refused.push_back(static_cast<std::uint16_t>(row));
            if (admitted)
                admitted->endRecord();
        } else {
            items.sizes[row] = static_cast<std::uint32_t>(pass.itemSize());
            if (admitted) {
                pass.writeRecord(*admitted);
                admitted->endRecord();
            } else if (pass.changedValues()) {
                writeAdmitted(pass, row + 1, firstRow, m_keys.size(), admitted.emplace());
            }
        }
        for (StringColumnBuilder& column : keys)
            column.endRow();
    }
    for (std::size_t key = 0; key < keys.size(); ++key)
        items.keys.push_back(KeyColumn::of(keys[key], m_table->keys[key].type));
    if (admitted)
        items.attributes = admitted->finish();
    for (const std::string& name : items.attributes->names)
        items.hidden.push_back(static_cast<char>(RecordPass::hides(*this, name)));
    if (!m_table->typeAttribute.empty() && !m_table->keyPosition(m_table->typeAttribute))
        items.typeValue = m_entry.typeValue;
    return items;
}

RecordBlockPtr Transformer::admit(const RecordBlockPtr& given, std::size_t firstRow) const {
    const RecordBlockPtr records = m_owner ? markerRecords(*given, firstRow) : given;
    RecordPass pass(*this, *records);
    RecordBlockBuilder admitted;
    writeAdmitted(pass, records->size(), firstRow, m_keys.size(), admitted);
    return admitted.finish();
}

Transformer::Outcome Transformer::transformOne(ValueView record, std::size_t row) const {
    const RecordBlockPtr given = blockOf(record);
    const RecordBlockPtr records = m_owner ? markerRecords(*given, row) : given;
    if (m_owner && (*records->rows)[0].empty())
        return {};
    RecordPass pass(*this, *records);
    std::vector<StringColumnBuilder> keys(m_keys.size());
    if (auto refusal = pass.run(0, row, keys))
        return {.refusal = std::move(refusal)};
    RecordBlockBuilder admitted;
    pass.writeRecord(admitted);
    admitted.endRecord();
    const ItemBlock items = transform(given, row);
    return {ItemView(items, 0).toValue(), (*admitted.finish())[0].toValue()};
}

bool Transformer::isEquivalentTo(const Transformer& other) const {
    return m_entry == other.m_entry && m_delimiter == other.m_delimiter && *m_table == *other.m_table &&
           (!m_owner || m_owner->isEquivalentTo(*other.m_owner));
}

bool Transformer::generatesValues() const {
    return m_owner ? m_owner->generatesValues()
                   : std::ranges::any_of(m_entry.attributes, [](const Attribute& each) {
                         return each.generate != Generator::None;
                     });
}

} // namespace keyloom
