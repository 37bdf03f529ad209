#pragma once

#include "core/exports/pattern/pattern_call.h"
#include "core/exports/pattern/write_values.h"
#include "core/writes/write_impact.h"

namespace keyloom {

/// What a write pattern does to its own item, and what it knows of the record.
struct EntityWrite {
    ItemWrite write;
    /// Maps, absent where there is no such record. Only a put knows the whole of one.
    Value before;
    Value after;
};

EntityWrite entityWrite(const Chart& chart, const Pattern& pattern, const WriteImpact& impact,
                        WriteValues& values);

/// As much of the entry's item as the known attributes give. Throws an Error if that is not even its key.
Transformer::Outcome partialItem(const Chart& chart, ChartEntry entry, ValueView known);
Value keyOf(const TableLayout& table, ValueView item);

} // namespace keyloom
