#pragma once

#include "core/dynamo/condition.h"
#include "core/keys/table_layout.h"
#include "core/model/problem.h"
#include "core/model/template.h"

namespace keyloom {

struct KeyCase {
    Condition when;
    Template text;
    bool operator==(const KeyCase&) const = default;
};

/// How one entity fills one key attribute.
struct ChartKey {
    enum class Origin {
        None,    ///< It doesn't. If no entity does, a record may bring the attribute undeclared.
        Derived, ///< From the entity's id and links.
        Pinned,
        Attribute ///< The key is the type attribute, or a plain attribute in its key form.
    };
    Origin origin = Origin::None;
    /// The first that holds is used. If none does, the key is left out.
    std::vector<KeyCase> cases;

    explicit operator bool() const { return origin != Origin::None; }
    /// Derived or pinned.
    bool isTemplated() const { return origin == Origin::Derived || origin == Origin::Pinned; }
    /// Those in the templates, then those in the conditions.
    std::vector<std::string> inputs() const;
    /// The template; several cases read "A when condition; B".
    std::string text() const;
    bool operator==(const ChartKey&) const = default;
};

/// Everything that turns one entity's records into items.
struct ChartEntry {
    std::string name;
    /// A position in the chart's tables.
    std::size_t table = 0;
    std::string typeValue;
    /// Inherited, declared and implied by templates. A computed one follows its inputs.
    std::vector<Attribute> attributes;
    /// The attributes that identify a record, ancestors' first.
    std::vector<std::string> identity;
    /// By the table's key attributes.
    std::vector<ChartKey> keys;
    /// By the table's indexes: the condition that makes each sparse, or an empty one.
    std::vector<Condition> when;
    /// For a uniqueness marker: the entity whose records it is made from, and the unique attribute.
    std::string markerOf;
    std::string markerAttribute;
    /// Why no item can be made, if the entity's own templates or conditions are unreadable.
    std::string fault;
    /// Entries with the same one, if not empty, share primary keys on purpose.
    std::string keyNamespace;

    bool isMarker() const { return !markerOf.empty(); }
    /// Whether it fills every key attribute of the index, for some records at least.
    bool isIn(const IndexLayout& index) const;
    bool operator==(const ChartEntry&) const = default;
};

/// The flattened model.
struct Chart {
    std::string delimiter;
    std::vector<TableLayout> tables;
    /// The model's entities, in its order and at its positions, then the markers.
    std::vector<ChartEntry> entries;
    std::vector<Problem> problems;

    const TableLayout& tableOf(const ChartEntry& entry) const { return tables[entry.table]; }
    /// Throw an Error that suggests the nearest name.
    const ChartEntry& entry(std::string_view name) const;
    /// The empty name is the first table's.
    std::size_t tablePosition(std::string_view name) const;
    /// Whether some entity gives this key a template, so that records can't bring their own value.
    bool isManaged(std::size_t table, std::size_t key) const;
    /// The entry's key is written only while one of these holds; with none, always.
    std::vector<const Condition*> sparseConditions(const ChartEntry& entry, std::size_t key) const;
    bool operator==(const Chart&) const = default;
};

/// Never fails: what can't be derived is left out and listed in `problems`.
Chart flatten(const Model& model);
/// The partition key that the entity's children get on an index: its ancestors' segments, then its own.
Template pathOf(const Model& model, std::string_view entity);

} // namespace keyloom
