#pragma once

#include "core/infer/grouping.h"
#include "core/keys/chart.h"

#include <map>

namespace keyloom::infer {

/// For each of a group's items: yes or no.
using Marks = std::vector<char>;

/// An attribute's value in each of a group's items.
struct Column {
    std::string name;
    std::vector<ValueView> values;
};

/// A value that an entity's keys hold.
struct KeyPart {
    /// A placeholder, for one that is stored nowhere else and has no name yet.
    std::string name;
    bool stored = false;
    /// The key in which it was first seen, and the fixed word before it there.
    std::size_t key = 0;
    std::string label;
    /// Whether no delimiter comes between the label and it.
    bool followsStem = false;
    /// What the keys hold of it, by item; absent where they hold nothing.
    std::vector<ValueView> values;
    /// The name that it would have if the user had not changed it.
    std::string proposedName;
    /// What a renaming knows it by. Unlike its name, a label outlives the renaming of its entity.
    std::string handle;
    /// For one that is not stored, once it is named.
    Attribute attribute;
};

/// An entity under construction.
struct Draft {
    explicit Draft(const Group& source);

    const Group* group;
    /// Every attribute of its items, keys too, in order of first appearance. Where there are so many that the
    /// names must be data, only the common ones.
    std::vector<Column> columns;
    bool hasAllColumns = true;
    /// Cleared for an item that turns out not to fit.
    Marks fits;
    /// By the table's key attributes. Empty for one that the items lack, or have as a plain attribute.
    std::vector<std::vector<KeyCase>> keys;
    /// By the table's key attributes: whether it is an attribute like any other.
    Marks isPlain;
    std::vector<KeyPart> parts;
    /// Stored timestamps that keys hold in another form.
    std::map<std::string, TimeFormat> formats;
    /// Things that look like faults in the items, as sentences.
    std::vector<std::string> doubts;

    const Survey& survey() const { return *group->survey; }
    std::size_t size() const { return fits.size(); }
    double weightOf(const Marks& marks) const;
    /// The items that fit and have a value there which is not null.
    Marks holders(const std::vector<ValueView>& values) const;
    /// Every hole of every key.
    std::vector<Template::Part> holes() const;
};

} // namespace keyloom::infer
