#pragma once

#include <optional>
#include <string>

// What an attribute's name says about its part in a key.
namespace keyloom {

/// A name such as PK, sortKey, GSI1SK or PK2.
struct KeyName {
    bool isSort = false;
    /// What the keys of one index share, such as "GSI1" or "2". Empty for the table's.
    std::string stem;

    /// Whether the stem itself says that this is an index's key, unlike that of "task".
    bool namesIndex() const;
    bool namesLocalIndex() const;
};
std::optional<KeyName> readKeyName(const std::string& name);

/// How much an ordinary name, such as "userId" or "createdAt", suggests that side of a table's key.
int likelihoodAsKey(const std::string& name, bool isSort);

} // namespace keyloom
