#pragma once

#include <cstddef>

namespace keyloom::limits {

constexpr std::size_t itemBytes = 409'600;
constexpr std::size_t partitionKeyBytes = 2048;
constexpr std::size_t sortKeyBytes = 1024;
constexpr std::size_t keyNameBytes = 255;
constexpr std::size_t numberDigits = 38;
/// Lists and maps around a scalar.
constexpr int nesting = 31;
constexpr std::size_t globalIndexes = 20;
constexpr std::size_t localIndexes = 5;
/// On each side of a global index's key.
constexpr std::size_t keyAttributes = 4;
constexpr std::size_t projectedPerIndex = 20;
constexpr std::size_t projectedPerTable = 100;
constexpr std::size_t pageBytes = 1 << 20;
constexpr std::size_t expressionBytes = 4096;
constexpr std::size_t inOperands = 100;

} // namespace keyloom::limits
