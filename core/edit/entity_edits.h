#pragma once

#include "core/keys/chart.h"

namespace keyloom {

/// Returns the new entity's name. With no parent it is a root of `table`, or of the first table.
std::string addEntity(Model& model, const std::string& parent = {}, const std::string& table = {});
/// Links, patterns and copies follow. So do a link's name and, until there are samples, the id, where
/// they are still the ones made from the old name.
void renameEntity(Model& model, std::size_t position, const std::string& to);
/// Its children go to its parent, and patterns that were about it alone go with it.
void deleteEntity(Model& model, std::size_t position);
std::string duplicateEntity(Model& model, std::size_t position);
/// Its descendants on the table move too. Links on indexes that the new table lacks are removed.
void moveToTable(Model& model, const std::string& entity, const std::string& table);

/// The link that makes the entity a child on that index (empty for the table), or null.
const Link* parentLink(const Model& model, std::string_view child, std::string_view index = {});
/// Replaces the entity's parent on that index; an empty `parent` removes it. Refuses a cycle.
void setParent(Model& model, const std::string& child, const std::string& parent,
               const std::string& index = {});
/// A place in the entity tree. With no parent, it is the top of the table or index.
struct TreePlace {
    std::string table;
    std::string index;
    std::string parent;
};
/// At the top of an index, an entity gets a partition of its own there.
void placeEntity(Model& model, const std::string& entity, const TreePlace& place);
/// Whether it is a global index with two generic keys that the entity does not fill yet.
bool isOpenFor(const Chart& chart, const ChartEntry& entry, const IndexLayout& index);
/// Links it on the first global index where it has no keys yet, or on a new one. Returns the link's name.
std::string addSecondParent(Model& model, const std::string& child, const std::string& parent);
void renameLink(Model& model, std::size_t position, const std::string& to);
/// The pattern that refines it goes too.
void deleteLink(Model& model, std::size_t position);

/// Empty text unpins. Text that is not a template is refused.
void pinKey(Model& model, const std::string& entity, const std::string& key, const std::string& text);
void pinKey(Model& model, const std::string& entity, const std::string& key, std::vector<PinCase> cases);
/// The pin that would give the key as it is now; one blank case if it is not set.
std::vector<PinCase> pinCasesOf(const ChartKey& key);
/// Empty text makes the index hold every item that has its keys.
void setSparseCondition(Model& model, const std::string& entity, const std::string& index,
                        const std::string& text);

} // namespace keyloom
