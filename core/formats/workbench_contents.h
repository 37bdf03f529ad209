#pragma once

#include "core/store/item_store.h"

namespace keyloom::workbench {

/// The `DataAccess` that Workbench gives every table and facet.
Value noDataAccess();

/// Writes a table's items, facets and attribute declarations into `json`, which starts as what the import
/// kept. `facetNames` holds those in use in the whole model.
void writeContents(const Table& table, const ItemStore& store, std::size_t position, Value& json,
                   std::vector<std::string>& facetNames, std::vector<std::string>& warnings);

} // namespace keyloom::workbench
