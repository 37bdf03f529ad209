#include "core/remote/definitions.h"

#include "core/support/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace keyloom {
namespace {

std::string typedNames(const std::vector<KeyAttribute>& keys) {
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const KeyAttribute& key : keys)
        names.push_back(fmt::format("{} ({})", key.name, tagOf(key.type)));
    return join(names, " + ");
}

} // namespace

std::string keysInWords(const Table& table) {
    return typedNames({table.partitionKey}) + (table.sortKey ? " and " + typedNames({*table.sortKey}) : "");
}

std::string keysInWords(const Index& index) {
    if (index.local)
        return typedNames(index.sortKey);
    return typedNames(index.partitionKey) +
           (index.sortKey.empty() ? "" : " and " + typedNames(index.sortKey));
}

std::string projectionInWords(const Index& index) {
    if (index.projection.kind == Projection::Kind::All)
        return "all attributes";
    std::vector<std::string> names = index.projection.attributes;
    std::ranges::sort(names);
    return names.empty() ? "keys only" : listInWords(names);
}

std::string definitionOf(const Index& index) {
    return fmt::format("{} {}, projecting {}", index.local ? "local, sorted by" : "keyed by",
                       keysInWords(index), projectionInWords(index));
}

bool haveSamePrimaryKey(const Table& left, const Table& right) {
    return keysInWords(left) == keysInWords(right);
}

} // namespace keyloom
