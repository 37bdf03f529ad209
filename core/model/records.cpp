#include "core/model/records.h"

#include "core/support/lists.h"
#include "core/support/task.h"

#include <unordered_set>
#include <utility>

namespace keyloom {

StringColumn StringColumnBuilder::finish() {
    StringColumn column(m_bytes.view(), m_offsets);
    m_bytes.truncate(0);
    m_offsets.resize(1);
    return column;
}

ValueView RecordView::operator[](std::string_view name) const {
    ValueView found;
    forEachField([&](std::uint32_t nameId, ValueView value) {
        if ((*m_names)[nameId] == name)
            found = value;
    });
    return found;
}

Value RecordView::toValue() const {
    Value record = Value::map();
    forEachField([&](std::uint32_t nameId, ValueView value) { record.add((*m_names)[nameId], value); });
    return record;
}

std::uint32_t RecordBlockBuilder::idOf(std::string_view name) {
    const std::size_t position = m_position++;
    if (position < m_expected.size() && m_names[m_expected[position]] == name) [[likely]]
        return m_expected[position];
    const auto [entry, isNew] =
        m_ids.try_emplace(std::string(name), static_cast<std::uint32_t>(m_names.size()));
    if (isNew) {
        m_names.emplace_back(name);
        m_lastUse.push_back(0);
    }
    m_expected.resize(std::max(m_expected.size(), position + 1));
    return m_expected[position] = entry->second;
}

[[gnu::flatten]] bool RecordBlockBuilder::add(std::string_view name, ValueView value) {
    const std::uint32_t id = idOf(name);
    if (std::exchange(m_lastUse[id], m_attempt) == m_attempt)
        return false;
    packed::writeCount(m_rows.bytes(), id);
    packed::write(m_rows.bytes(), value);
    return true;
}

void RecordBlockBuilder::endRecord() {
    m_rows.endRow();
    abandonRecord();
}

void RecordBlockBuilder::abandonRecord() {
    m_rows.clearRow();
    m_position = 0;
    ++m_attempt;
}

void RecordBlockBuilder::addRecord(ValueView map) {
    for (const Field& field : map.fields())
        add(field.name, field.value);
    endRecord();
}

RecordBlockPtr RecordBlockBuilder::finish() {
    m_ids.clear();
    m_lastUse.clear();
    m_expected.clear();
    return std::make_shared<RecordBlock>(
        RecordBlock{std::exchange(m_names, {}), std::make_shared<StringColumn>(m_rows.finish())});
}

RecordSet::RecordSet(const std::vector<RecordBlockPtr>& blocks) {
    for (const RecordBlockPtr& block : blocks) {
        if (block->size() == 0)
            continue;
        m_ends.push_back(size() + block->size());
        m_blocks.push_back(block);
    }
}

RecordSet RecordSet::of(std::span<const Value> records) {
    RecordSetBuilder builder;
    for (const Value& record : records)
        builder.add(record);
    return builder.finish();
}

std::size_t RecordSet::blockOf(std::size_t row) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(m_ends, row) - m_ends.begin());
}

RecordView RecordSet::operator[](std::size_t row) const {
    const std::size_t block = blockOf(row);
    return (*m_blocks[block])[row - startOf(block)];
}

std::vector<std::string> RecordSet::names() const {
    std::vector<std::string> all;
    std::unordered_set<std::string_view> seen;
    for (const RecordBlockPtr& block : m_blocks)
        for (const std::string& name : block->names)
            if (seen.insert(name).second)
                all.push_back(name);
    return all;
}

RecordSet RecordSet::spliced(std::size_t first, std::size_t count, const RecordSet& inserted) const {
    if (empty())
        return inserted;
    const std::size_t firstBlock = blockOf(std::min(first, size() - 1));
    const std::size_t lastBlock = count == 0 ? firstBlock : blockOf(first + count - 1);
    RecordSetBuilder builder;
    const auto copyRows = [&](const RecordBlock& block, std::size_t from, std::size_t to) {
        for (std::size_t row = from; row < to; ++row)
            builder.add(block, row);
    };
    for (std::size_t block = 0; block < firstBlock; ++block)
        builder.add(m_blocks[block]);
    copyRows(*m_blocks[firstBlock], 0, first - startOf(firstBlock));
    // A few records join their neighbours, so that typing does not make a block a record.
    for (const RecordBlockPtr& block : inserted.m_blocks) {
        if (inserted.m_blocks.size() == 1)
            copyRows(*block, 0, block->size());
        else
            builder.add(block);
    }
    copyRows(*m_blocks[lastBlock], first + count - startOf(lastBlock), m_blocks[lastBlock]->size());
    for (std::size_t block = lastBlock + 1; block < m_blocks.size(); ++block)
        builder.add(m_blocks[block]);
    return builder.finish();
}

RecordSet RecordSet::withRecord(std::size_t row, const Value& record) const {
    return spliced(row, 1, of({&record, 1}));
}

RecordSet RecordSet::withoutRows(std::span<const std::size_t> rows) const {
    RecordSetBuilder builder;
    auto next = rows.begin();
    for (std::size_t block = 0; block < m_blocks.size(); ++block) {
        if (next == rows.end() || *next >= m_ends[block]) {
            builder.add(m_blocks[block]);
            continue;
        }
        for (std::size_t row = startOf(block); row < m_ends[block]; ++row) {
            if (next != rows.end() && *next == row)
                ++next;
            else
                builder.add(*m_blocks[block], row - startOf(block));
        }
    }
    return builder.finish();
}

RecordSet RecordSet::withFieldRenamed(std::string_view from, std::string_view to) const {
    RecordSet renamed = *this;
    for (RecordBlockPtr& block : renamed.m_blocks) {
        if (!contains(block->names, from))
            continue;
        auto copy = std::make_shared<RecordBlock>(*block);
        *std::ranges::find(copy->names, from) = to;
        block = copy;
    }
    return renamed;
}

RecordSet RecordSet::withoutField(std::string_view name) const {
    RecordSet result = *this;
    parallelFor(m_blocks.size(), [&](std::size_t index) {
        const RecordBlock& block = *m_blocks[index];
        if (!contains(block.names, name))
            return;
        RecordBlockBuilder builder;
        for (std::size_t row = 0; row < block.size(); ++row) {
            block[row].forEachField([&](std::uint32_t nameId, ValueView value) {
                if (block.names[nameId] != name)
                    builder.add(block.names[nameId], value);
            });
            builder.endRecord();
        }
        result.m_blocks[index] = builder.finish();
    });
    return result;
}

bool RecordSet::operator==(const RecordSet& other) const {
    if (size() != other.size())
        return false;
    for (std::size_t block = 0; block < m_blocks.size(); ++block) {
        if (block < other.m_blocks.size() && m_blocks[block] == other.m_blocks[block] &&
            m_ends[block] == other.m_ends[block])
            continue;
        for (std::size_t row = startOf(block); row < m_ends[block]; ++row)
            if ((*this)[row].toValue() != other[row].toValue())
                return false;
    }
    return true;
}

void RecordSetBuilder::add(ValueView map) {
    m_open.addRecord(map);
    if (m_open.isFull())
        closeBlock();
}

void RecordSetBuilder::add(const RecordBlock& block, std::size_t row) {
    block[row].forEachField(
        [&](std::uint32_t nameId, ValueView value) { m_open.add(block.names[nameId], value); });
    m_open.endRecord();
    if (m_open.isFull())
        closeBlock();
}

void RecordSetBuilder::add(const RecordBlockPtr& block) {
    closeBlock();
    m_blocks.push_back(block);
}

RecordSet RecordSetBuilder::finish() {
    closeBlock();
    return RecordSet(std::exchange(m_blocks, {}));
}

void RecordSetBuilder::closeBlock() {
    if (m_open.size() > 0)
        m_blocks.push_back(m_open.finish());
}

} // namespace keyloom
