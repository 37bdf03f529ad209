#pragma once

#include "core/strategies/draft.h"
#include "core/strategies/questions.h"

namespace keyloom {

std::vector<Strategy> oneToManyStrategies();
std::vector<Strategy> manyToManyStrategies();
std::vector<Strategy> indexStrategies();
std::vector<Strategy> upkeepStrategies();
std::vector<Strategy> layoutStrategies();

} // namespace keyloom
