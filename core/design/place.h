#pragma once

#include "core/design/brief.h"

namespace keyloom::design {

/// Somewhere that keys can go: the table, one of its indexes, or an index that may be added.
struct Place {
    std::size_t table = 0;
    /// A position in the table's indexes, with 0 for the table itself. None for a new index.
    std::optional<std::size_t> index;
    bool local = false;
    /// Absent where there is no sort key.
    Type sortType = Type::String;
    /// The attribute that is itself the sort key, if one is.
    std::string sortAttribute;
    /// For a new index that is all one entity's, keyed by its attributes themselves.
    std::optional<std::size_t> owner;
    /// For a new index that projects only what its reads select.
    bool lean = false;

    bool isTable() const { return index == 0U; }
    /// Whether the sort key is a template, which can hold labels and several attributes.
    bool sortsByTemplate() const { return sortType == Type::String && sortAttribute.empty() && !owner; }
    bool operator==(const Place&) const = default;
};

/// The table, then those of its indexes whose keys are there to be given templates.
std::vector<Place> existingPlaces(const Brief& brief, std::size_t table);
/// The kinds of new index that might serve the need, most widely useful first.
std::vector<Place> newPlacesFor(const Brief& brief, const Need& need, bool local);

Slot slotAt(const Brief& brief, const Place& place, std::size_t entry);
/// The partition key that the entry has there already, if it has one that others could share.
const Template* heldPartition(const Brief& brief, const Place& place, std::size_t entry);
/// The partition key that the entry's children have on an index. They would follow a new key that holds its
/// id.
const Template* childrensPartition(const Brief& brief, const Place& place, std::size_t entry);
/// Whether the read may use the place, as far as its consistency, `index` and `select` go.
bool admits(const Brief& brief, const Place& place, const Way& way);

} // namespace keyloom::design
