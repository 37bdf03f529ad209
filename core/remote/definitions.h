#pragma once

#include "core/model/model.h"

// Tables and indexes in words, which are equal exactly when DynamoDB would make the same of them.
namespace keyloom {

/// "PK (S) and SK (S)".
std::string keysInWords(const Table& table);
/// A local index gives only its sort key.
std::string keysInWords(const Index& index);
std::string projectionInWords(const Index& index);
/// Its kind, keys and projection.
std::string definitionOf(const Index& index);

bool haveSamePrimaryKey(const Table& left, const Table& right);

} // namespace keyloom
