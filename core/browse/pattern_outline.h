#pragma once

#include "core/browse/item_listing.h"
#include "core/edit/pattern_edits.h"

// What the window says of patterns, and the names that it offers for their fields.
namespace keyloom {

/// "Query · GSI1", "GetItem", "needs a Scan".
std::string noteOf(const Chart& chart, const PlannedPattern& planned);
/// The attributes of the pattern's entities, each once.
std::vector<std::string> attributeNamesOf(const Chart& chart, const Pattern& pattern);
/// The table's keys, its type attribute, and the attributes of its entities and literal items.
std::vector<std::string> attributeNamesOf(const Model& model, const Chart& chart, std::size_t table);
/// The reads that `then` may name.
std::vector<std::string> followersFor(const Model& model, std::string_view pattern);
std::vector<std::string> transactionNames(const Model& model);
/// A query for the listing's first partition, or with no items, the start of one.
std::string exampleQuery(const ItemListing& listing);
/// The table of the pattern's first entity, or else the first.
std::size_t tableOf(const Chart& chart, const Pattern& pattern);

} // namespace keyloom
