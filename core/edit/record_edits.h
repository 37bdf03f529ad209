#pragma once

#include "core/store/item_store.h"

namespace keyloom {

/// An entity's samples, or a table's literal items.
struct RecordOwner {
    bool literal = false;
    /// A position in the model's entities, or in its tables.
    std::size_t position = 0;
    bool operator==(const RecordOwner&) const = default;
};

const RecordSet& recordsOf(const Model& model, RecordOwner owner);
RecordSet& recordsOf(Model& model, RecordOwner owner);
/// Whose record an item was made from.
RecordOwner ownerOf(const Chart& chart, std::size_t table, const ItemOrigin& origin);
Subject subjectOf(const Chart& chart, RecordOwner owner);
/// What a user can type for each record: the attributes that are not computed, then other fields in use.
std::vector<Attribute> recordColumns(const Model& model, const Chart& chart, RecordOwner owner);
/// A field as the user sees it: a literal item's without its type tags.
Value shownValue(const RecordView& record, RecordOwner owner, std::string_view name);

/// For an edit that was aimed at rows of `seen`: throws if the owner no longer has just those records.
void requireUnchanged(const Model& model, const Subject& subject, RecordOwner owner, const RecordSet& seen);
/// Types `cells` over the given columns from `firstRow` down, adding records past the end. Empty text
/// removes a field. Text that doesn't fit its attribute is kept, and the record is then refused.
void setCells(Model& model, RecordOwner owner, std::size_t firstRow, const std::vector<Attribute>& columns,
              const std::vector<std::vector<std::string>>& cells);
/// Types one text into the given columns of each of the rows.
void fillCells(Model& model, RecordOwner owner, RowRange rows, const std::vector<Attribute>& columns,
               const std::string& text);

/// Changes the one record behind an item so that the item's attribute reads `text`. A key is taken apart
/// by its template. Refused if the item would be refused, or if the record is no longer the store's.
void editItem(Model& model, const ItemStore& store, std::size_t table, ItemId id,
              const std::string& attribute, const std::string& text);

} // namespace keyloom
