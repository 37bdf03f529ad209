#pragma once

#include "core/formats/records/reading.h"

namespace keyloom {

struct CsvLayout {
    RecordLayout shown;
    /// Records start after this line.
    std::size_t headerLine = 0;
};

/// Finds the separator and the header row in the start of a text, and proposes an attribute for each column.
/// Pasted text may lack a header, and then fills the attributes in order.
CsvLayout findCsvLayout(std::string_view head, bool isPasted, const std::vector<Attribute>& attributes,
                        const ReadOptions& options);

/// Replaces the proposals that `mapping` covers. Throws an Error if two columns would fill one attribute.
void applyMapping(std::vector<RecordColumn>& columns, const std::vector<std::string>& mapping);

} // namespace keyloom
