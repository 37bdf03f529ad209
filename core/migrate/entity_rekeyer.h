#pragma once

#include "core/keys/item_reading.h"
#include "core/keys/transform.h"
#include "core/migrate/versions.h"

namespace keyloom::migrate {

enum class PassKind {
    Backfill, ///< In place, leaving the surplus attributes.
    CleanUp,  ///< In place, removing them.
    Copy      ///< Into another table, without them.
};

/// What to do to one item.
struct ItemEdit {
    Value sets = Value::map();
    Names removals;
    /// The attributes that it was worked out from: it holds only while they stay as they were.
    Names readFrom;

    bool isEmpty() const { return sets.bytes().empty() && removals.empty(); }
    bool alters(const std::string& name) const;
    Value appliedTo(ValueView item) const;
};

/// Turns one entity's old items into new ones. It looks only at what the changed keys are made from, so a
/// flaw elsewhere in an item is no obstacle. `versions` must outlive it.
class EntityRekeyer {
public:
    EntityRekeyer(const Versions& versions, const EntityChange& change, PassKind kind);

    /// Empty for an item that is in its new form. Throws an Error that says why it can't be re-keyed.
    ItemEdit edit(ValueView stored) const;
    /// Whether `copy`, an item in its new form, is of the same record as the old item.
    bool isCopyOf(ValueView copy, ValueView stored) const;

private:
    ChartEntry changedPart();
    Value withNewNames(ValueView stored) const;
    Value inNewTimeFormat(const std::string& name, ValueView value) const;
    Value inputsOf(ValueView item, const std::vector<HiddenValue>& hidden) const;
    void refuseToOverwrite(const std::string& key, ValueView present) const;
    void editKeys(ValueView stored, ValueView made, ItemEdit& edit) const;
    void editAttributes(ValueView stored, ValueView made, const std::vector<HiddenValue>& hidden,
                        ItemEdit& edit) const;
    void editType(ValueView stored, ItemEdit& edit) const;
    void removeSurplus(ValueView stored, std::vector<HiddenValue>& atRisk, ItemEdit& edit) const;
    void keepValues(ValueView stored, const std::vector<HiddenValue>& atRisk, ItemEdit& edit) const;

    const Chart& m_before;
    const Chart& m_after;
    const EntityChange& m_change;
    const ChartEntry& m_was;
    const ChartEntry& m_now;
    PassKind m_kind;
    ItemReader m_reader;
    ItemReader m_newReader;
    /// The attributes that the changed keys and attributes are made from, and those attributes themselves.
    Names m_inputs;
    /// The inputs whose case shows in what is written.
    Names m_caseMatters;
    Transformer m_transformer;
};

} // namespace keyloom::migrate
