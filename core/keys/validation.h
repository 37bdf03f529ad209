#pragma once

#include "core/keys/entity_graph.h"

namespace keyloom {

/// Repeated and stray names, and tables that DynamoDB would refuse to create.
std::vector<Problem> validate(const Model& model);
/// Faults that show once an entity's keys and attributes are known.
void validateEntry(const ChartEntry& entry, const EntityNode& node, const TableLayout& table,
                   std::vector<Problem>& problems);

/// DynamoDB's rule for table and index names.
bool isValidTableName(std::string_view name);

} // namespace keyloom
