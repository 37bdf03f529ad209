#pragma once

#include "core/keys/chart.h"

// The bytes that declared lengths allow. A character counts as one byte, and no declared length as none.
namespace keyloom::check {

std::size_t declaredLength(const ChartEntry& entry, const Attribute& attribute);
std::size_t declaredLength(const ChartEntry& entry, const ChartKey& key);

} // namespace keyloom::check
