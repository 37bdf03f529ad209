#pragma once

#include "core/model/model.h"
#include "core/model/template.h"

namespace keyloom::nosqlist {

/// `{hash, range}`; the range may be empty.
struct KeyPair {
    std::string hash;
    std::string range;
    bool operator==(const KeyPair&) const = default;
};

/// All that the tree says under one `$name`.
struct Schema {
    std::string name;
    std::string id;
    /// Keys and plain attributes, as the library's `flatten` gives them.
    Value fields = Value::map();
};

struct Relation {
    /// Without an index; `id` and `header` are in Keyloom's syntax.
    Link link;
    KeyPair key;
    /// Whether the library starts the child's sort key afresh.
    bool startsCollection = false;
};

struct Tree {
    KeyStyle style;
    KeyPair tableKey;
    /// Parents first.
    std::vector<Schema> schemas;
    /// One for each child and key: the one whose keys the library ends up with.
    std::vector<Relation> relations;
    /// Each once, the table's first.
    std::vector<KeyPair> keys;
    std::vector<std::string> warnings;
};

Tree readTree(ValueView json);

/// The library's templates have no filters and no escapes: a brace that is not a hole's is text.
Template templateOf(std::string_view text);

} // namespace keyloom::nosqlist
