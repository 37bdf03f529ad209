#pragma once

#include <cstddef>

// How DynamoDB meters its work, and how much of it one partition does.
namespace keyloom::capacity {

constexpr std::size_t readUnitBytes = 4096;
constexpr std::size_t writeUnitBytes = 1024;
/// What storage adds to each item and index entry.
constexpr double overheadBytes = 100;
constexpr double gigabyte = 1 << 30;
constexpr double transactionItems = 100;

constexpr double partitionReadUnits = 3000;
constexpr double partitionWriteUnits = 1000;
/// Only in a table with a local index.
constexpr double collectionBytes = 10 * gigabyte;

} // namespace keyloom::capacity
