#pragma once

#include "core/exports/export_input.h"
#include "core/store/item_store.h"

namespace keyloom {

/// The values of one write or transaction. Each is typed, or else in the pattern's example, or else from a
/// sample record. Those that are missing or don't fit their attribute throw an Error.
class WriteValues {
public:
    WriteValues(const ExportInput& input, const ItemStore& store, const Task& task);

    /// Moves on to a write of `entry`. Its sample is the one that agrees best with the values so far. A
    /// second write of one entity is of another record, and its parameters are `PATTERN.NAME`.
    void turnTo(const Pattern& pattern, std::size_t entry);

    /// The record that a put writes.
    Value record(const ChartEntry& entry);
    /// The record after the write. Its copies and the later writes share its generated and computed values.
    void remember(const ChartEntry& entry, const Value& admitted);
    /// What the record holds before the write. For an attribute that it changes, the parameter is `old.NAME`.
    Value before(const ChartEntry& entry, const std::string& name);
    /// What the update sets or adds.
    Value change(const ChartEntry& entry, const std::string& name);

    /// All that were asked for, by parameter. Throws an Error if one was typed that is not among them.
    Value used() const;

private:
    bool isOwn(const ChartEntry& entry) const { return &entry == &m_store.chart().entries[m_entry]; }
    void chooseSample(const Value& wanted);
    ValueView shared(const std::string& name) const {
        return m_prefix.empty() ? m_shared[name] : ValueView();
    }
    Value stated(const Attribute& attribute, const std::string& parameter) const;
    Value take(const Attribute& attribute, const std::string& parameter, ValueView fallback);

    const ExportInput& m_input;
    const ItemStore& m_store;
    const Task& m_task;
    const Pattern* m_pattern = nullptr;
    std::size_t m_entry = 0;
    std::string m_prefix;
    /// The entries written so far, each with its sample if it has one.
    std::vector<std::pair<std::size_t, std::optional<ItemId>>> m_written;
    /// A record with the keys of its item.
    Value m_sample;
    /// Absent until it has been remembered.
    Value m_admitted;
    /// What identifies the records of the earlier writes, which the later ones share.
    Value m_shared;
    Value m_used = Value::map();
    std::vector<std::string> m_offered;
};

} // namespace keyloom
