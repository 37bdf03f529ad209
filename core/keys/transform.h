#pragma once

#include "core/keys/attribute_values.h"
#include "core/keys/chart.h"
#include "core/keys/ids.h"
#include "core/keys/item_block.h"
#include "core/keys/template_renderer.h"

namespace keyloom {

/// Turns one entity's records into items. It keeps nothing of the chart, and any thread may use it.
class Transformer {
public:
    Transformer(const Chart& chart, const ChartEntry& entry, ValueSource source = ValueSource::preview());
    Transformer(const Transformer&) = delete;
    Transformer& operator=(const Transformer&) = delete;

    /// `firstRow` numbers the block's records, so that each generates its own values. A marker takes the
    /// records of its owner.
    ItemBlock transform(const RecordBlockPtr& given, std::size_t firstRow = 0) const;

    /// The block's records as admitted, row for row, unstored values included. A refused one is empty.
    RecordBlockPtr admit(const RecordBlockPtr& given, std::size_t firstRow = 0) const;

    struct Outcome {
        /// Absent if refused, or if a marker's attribute is absent.
        Value item;
        /// The record as admitted: with defaults, generated and computed values, stored or not.
        Value record;
        std::optional<Refusal> refusal;
    };
    /// For one record, given as a map. It also says why `transform` refused a row.
    Outcome transformOne(ValueView record, std::size_t row = 0) const;

    /// Whether both make the same items from the same records.
    bool isEquivalentTo(const Transformer& other) const;
    /// Whether a record's item depends on its row number.
    bool generatesValues() const;

private:
    friend class RecordPass;

    struct Case {
        RecordCondition when;
        TemplateRenderer renderer;
    };
    struct KeyRule {
        std::vector<Case> cases;
        /// The key is written while any of these holds; with none, always.
        std::vector<RecordCondition> sparse;
        bool required = false;
        /// A record may bring this attribute only with the value that the chart gives.
        bool reserved = false;
    };

    void addUndeclaredKeys(const Chart& chart);
    KeyRule compileKey(const Chart& chart, std::size_t key) const;
    RecordBlockPtr markerRecords(const RecordBlock& owners, std::size_t firstRow) const;

    std::shared_ptr<const TableLayout> m_table;
    ChartEntry m_entry;
    std::string m_delimiter;
    ValueSource m_source;
    /// By attribute.
    std::vector<std::optional<TemplateRenderer>> m_computed;
    std::vector<KeyRule> m_keys;
    std::unique_ptr<Transformer> m_owner;
};

} // namespace keyloom
