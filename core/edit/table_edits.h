#pragma once

#include "core/model/model.h"

namespace keyloom {

std::string addTable(Model& model);
void renameTable(Model& model, std::size_t table, const std::string& to);
/// Refused for the last table, and for one that has entities.
void deleteTable(Model& model, std::size_t table);

/// A global index with keys of its own: GSI1 on GSI1PK and GSI1SK, and so on. Returns its name.
std::string addIndex(Model& model, const std::string& table);
void renameIndex(Model& model, std::size_t table, std::size_t index, const std::string& to);
/// The links on it, and the pins and conditions that only it used, go with it.
void deleteIndex(Model& model, std::size_t table, std::size_t index);
void setIndexLocal(Model& model, std::size_t table, std::size_t index, bool local);

/// One side of the key of a table or an index.
struct KeySide {
    std::size_t table = 0;
    /// None for the table's own key.
    std::optional<std::size_t> index;
    bool sort = false;
};

std::vector<KeyAttribute> keysOf(const Model& model, const KeySide& side);
/// A name that nothing has yet renames the attribute in its place, and pins, patterns and literal items
/// follow. A name in use points the key at that attribute.
void setKeyNames(Model& model, const KeySide& side, const std::vector<std::string>& names);
/// Wherever the table or an index uses that attribute.
void setKeyType(Model& model, std::size_t table, const std::string& key, Type type);

} // namespace keyloom
