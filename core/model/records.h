#pragma once

#include "core/dynamo/value.h"

#include <memory>
#include <span>
#include <unordered_map>

namespace keyloom {

/// Strings end to end in one allocation.
class StringColumn {
public:
    StringColumn() = default;
    StringColumn(std::string_view bytes, std::vector<std::uint32_t> offsets)
        : m_bytes(bytes), m_offsets(std::move(offsets)) {}

    std::size_t size() const { return m_offsets.size() - 1; }
    std::string_view operator[](std::size_t row) const {
        return {m_bytes.data() + m_offsets[row], m_offsets[row + 1] - m_offsets[row]};
    }
    bool operator==(const StringColumn&) const = default;

private:
    std::string m_bytes;
    std::vector<std::uint32_t> m_offsets{0};
};

class StringColumnBuilder {
public:
    /// Append the next row's bytes here, then call endRow.
    ByteBuffer& bytes() { return m_bytes; }
    std::string_view openRow() const { return m_bytes.view(m_offsets.back()); }
    void clearRow() { m_bytes.truncate(m_offsets.back()); }
    void endRow() { m_offsets.push_back(static_cast<std::uint32_t>(m_bytes.size())); }
    std::size_t size() const { return m_offsets.size() - 1; }
    /// Leaves the builder empty.
    StringColumn finish();

private:
    ByteBuffer m_bytes;
    std::vector<std::uint32_t> m_offsets{0};
};

/// One record of a block, valid while the block lives.
class RecordView {
public:
    RecordView(const std::vector<std::string>& names, std::string_view bytes)
        : m_names(&names), m_bytes(bytes) {}

    /// Calls `visit(nameId, value)`; the id is a position in the block's names.
    template <class Visit>
    void forEachField(Visit&& visit) const {
        const char* const end = m_bytes.data() + m_bytes.size();
        for (const char* next = m_bytes.data(); next != end;) {
            const std::uint32_t nameId = packed::readCount(next);
            ValueView value;
            packed::read(next, value);
            visit(nameId, value);
        }
    }

    ValueView operator[](std::string_view name) const;
    Value toValue() const;

private:
    const std::vector<std::string>* m_names;
    std::string_view m_bytes;
};

/// A run of records that store each field name once. It is the unit of sharing between snapshots, and
/// of work that an edit repeats.
struct RecordBlock {
    static constexpr unsigned rowBits = 12;
    static constexpr std::size_t mostRows = 1U << rowBits;

    std::vector<std::string> names;
    std::shared_ptr<const StringColumn> rows;

    std::size_t size() const { return rows->size(); }
    RecordView operator[](std::size_t row) const { return {names, (*rows)[row]}; }
};
using RecordBlockPtr = std::shared_ptr<const RecordBlock>;

class RecordBlockBuilder {
public:
    /// Adds a field to the open record. False if it already has that name.
    bool add(std::string_view name, ValueView value);
    void endRecord();
    void abandonRecord();
    void addRecord(ValueView map);

    std::size_t size() const { return m_rows.size(); }
    bool isFull() { return size() == RecordBlock::mostRows || m_rows.bytes().size() > (4U << 20); }
    /// Leaves the builder empty.
    RecordBlockPtr finish();

private:
    std::uint32_t idOf(std::string_view name);

    StringColumnBuilder m_rows;
    std::vector<std::string> m_names;
    std::unordered_map<std::string, std::uint32_t> m_ids;
    std::vector<std::size_t> m_lastUse;
    /// The name ids of the last record, by position: nearly always those of the next one too.
    std::vector<std::uint32_t> m_expected;
    std::size_t m_position = 0;
    std::size_t m_attempt = 1;
};

/// An immutable list of records. Copies and edits share the blocks that they don't change.
class RecordSet {
public:
    RecordSet() = default;
    explicit RecordSet(const std::vector<RecordBlockPtr>& blocks);
    /// From maps.
    static RecordSet of(std::span<const Value> records);

    std::size_t size() const { return m_ends.empty() ? 0 : m_ends.back(); }
    bool empty() const { return m_ends.empty(); }
    RecordView operator[](std::size_t row) const;
    const std::vector<RecordBlockPtr>& blocks() const { return m_blocks; }
    /// Every field name in use, in order of first appearance.
    std::vector<std::string> names() const;

    /// With `count` records from `first` on replaced by `inserted`.
    RecordSet spliced(std::size_t first, std::size_t count, const RecordSet& inserted) const;
    RecordSet withRecord(std::size_t row, const Value& record) const;
    RecordSet appended(const RecordSet& more) const { return spliced(size(), 0, more); }
    /// `rows` is in ascending order.
    RecordSet withoutRows(std::span<const std::size_t> rows) const;
    /// No record may have `to` already.
    RecordSet withFieldRenamed(std::string_view from, std::string_view to) const;
    RecordSet withoutField(std::string_view name) const;

    bool operator==(const RecordSet& other) const;

private:
    std::size_t blockOf(std::size_t row) const;
    std::size_t startOf(std::size_t block) const { return block == 0 ? 0 : m_ends[block - 1]; }

    std::vector<RecordBlockPtr> m_blocks;
    std::vector<std::size_t> m_ends;
};

/// Collects any number of records into blocks.
class RecordSetBuilder {
public:
    void add(ValueView map);
    void add(const RecordBlock& block, std::size_t row);
    /// Shares the block.
    void add(const RecordBlockPtr& block);
    RecordSet finish();

private:
    void closeBlock();

    RecordBlockBuilder m_open;
    std::vector<RecordBlockPtr> m_blocks;
};

} // namespace keyloom
