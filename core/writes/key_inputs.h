#pragma once

#include "core/keys/chart.h"

// What an entity's keys are made from.
namespace keyloom {

using Names = std::vector<std::string>;

/// The attributes in the key's templates and in the conditions under which it is written.
Names inputsOfKey(const Chart& chart, const ChartEntry& entry, std::size_t key);
/// With each computed attribute replaced by those that it is computed from.
Names sourcesOf(const ChartEntry& entry, const Names& names);
/// The sources of `names` that are not `known`. A known attribute, even a computed one, needs no sources.
Names unknownSources(const ChartEntry& entry, const Names& names, const Names& known);
bool sharesAny(const Names& left, const Names& right);
/// Those that the model's entities have: without markers, and without those that can't make items.
std::vector<const ChartEntry*> soundEntities(const Chart& chart);

} // namespace keyloom
