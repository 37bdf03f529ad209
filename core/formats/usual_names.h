#pragma once

#include "core/model/model.h"

// What importers go by where a file leaves a name unsaid.
namespace keyloom {

/// A name that DynamoDB takes for a table or an index, as close to `text` as can be.
std::string asTableName(std::string_view text);
/// "orders", for "dumps/orders.json.gz". Empty for standard input.
std::string stemOfPath(const std::string& path);

/// The attribute that names the entity of the table's literal items. A well-known name is not enough: it must
/// hold text on at least half of them. Without one, the table's own, unless that name has another use.
std::string typeAttributeOf(const Table& table);

} // namespace keyloom
