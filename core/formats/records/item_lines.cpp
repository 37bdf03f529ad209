#include "core/formats/records/item_lines.h"

#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"

namespace keyloom {
namespace {

/// Writes one block's items, with what they share spelled out once.
class LineWriter {
public:
    LineWriter(const ItemBlock& block, const IndexLayout& index, ItemFormat format)
        : m_block(block), m_isTyped(format == ItemFormat::DynamoDbJson) {
        const TableLayout& table = *block.table;
        const auto labelOf = [&](const std::string& name) {
            return table.projects(index, name) ? toJson(ValueView::string(name)) + ':' : std::string();
        };
        for (const KeyAttribute& key : table.keys)
            m_keyLabels.push_back(labelOf(key.name));
        for (std::size_t nameId = 0; nameId < block.hidden.size(); ++nameId)
            m_labels.push_back(block.hidden[nameId] ? "" : labelOf(block.attributes->names[nameId]));
        if (!block.typeValue.empty())
            appendField(m_type, labelOf(table.typeAttribute), ValueView::string(block.typeValue));
    }

    [[gnu::flatten]] void append(ByteBuffer& out, std::size_t row) const {
        const ItemView item(m_block, row);
        out += m_isTyped ? std::string_view(R"({"Item":{)") : std::string_view("{");
        for (std::size_t key = 0; key < m_keyLabels.size(); ++key)
            if (const ValueView value = item.key(key))
                appendField(out, m_keyLabels[key], value);
        (*m_block.attributes)[row].forEachField(
            [&](std::uint32_t nameId, ValueView value) { appendField(out, m_labels[nameId], value); });
        out += m_type.view();
        // An item always has a key, so there is a last comma to drop.
        out.truncate(out.size() - 1);
        out += m_isTyped ? std::string_view("}}\n") : std::string_view("}\n");
    }

private:
    void appendField(ByteBuffer& out, std::string_view label, ValueView value) const {
        if (label.empty())
            return;
        out += label;
        if (m_isTyped)
            appendTypedJson(out, value);
        else if (value.is(Type::String))
            appendJsonString(out, value.bytes());
        else
            appendJson(out, value);
        out += ',';
    }

    const ItemBlock& m_block;
    bool m_isTyped;
    /// `"name":`, or empty for an attribute that is left out.
    std::vector<std::string> m_keyLabels;
    std::vector<std::string> m_labels;
    ByteBuffer m_type;
};

void transformBatch(RecordBatch& batch, const Transformer& transformer, ItemFormat format) {
    std::size_t first = 0;
    for (const RecordBlockPtr& records : batch.blocks) {
        const ItemBlock items = transformer.transform(records, batch.firstNumber + first);
        const LineWriter writer(items, items.table->primary(), format);
        for (std::size_t row = 0; row < records->size(); ++row)
            if (ItemView(items, row).exists())
                writer.append(batch.output, row);
        for (const std::size_t row : items.refused) {
            const auto outcome =
                transformer.transformOne((*records)[row].toValue(), batch.firstNumber + first + row);
            batch.badRows.push_back({batch.places[first + row], outcome.refusal.value().message});
        }
        first += records->size();
    }
    std::ranges::stable_sort(batch.badRows, {}, &BadRow::place);
}

} // namespace

void writeItems(const TableItems& items, std::size_t index, ItemFormat format, const Sink& sink, Task& task) {
    std::vector<LineWriter> writers;
    writers.reserve(items.blocks.size());
    for (const PlacedBlock& block : items.blocks)
        writers.emplace_back(*block.items, items.layout->indexes[index], format);
    const std::vector<ItemId>& view = items.view(index);
    ByteBuffer out;
    for (std::size_t position = 0; position < view.size(); ++position) {
        writers[blockOf(view[position])].append(out, rowOf(view[position]));
        if (out.size() > (1U << 18U) || position + 1 == view.size()) {
            task.report(position + 1, view.size());
            sink(out.view());
            out.truncate(0);
        }
    }
}

TransformCounts transformRecords(RecordReader& reader, const Transformer& transformer, ItemFormat format,
                                 const Sink& sink, const std::function<void(const BadRow&)>& refuse) {
    TransformCounts counts;
    std::atomic<std::size_t> rows = 0;
    reader.read(
        [&](RecordBatch& batch) {
            rows += batch.places.size() + batch.badRows.size();
            transformBatch(batch, transformer, format);
        },
        [&](RecordBatch& batch) {
            sink(batch.output.view());
            std::ranges::for_each(batch.badRows, refuse);
            counts.refused += batch.badRows.size();
            return true;
        });
    counts.accepted = rows - counts.refused;
    return counts;
}

} // namespace keyloom
