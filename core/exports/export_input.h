#pragma once

#include "core/cost/prices.h"
#include "core/model/model.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/task.h"

#include <map>

namespace keyloom {

class ItemStore;
struct Report;

/// What an export is made from. A format ignores the choices that are not its own.
struct ExportInput {
    std::shared_ptr<const Model> model;
    /// Empty for the first.
    std::string table;
    std::string pattern;
    /// As typed. One that is left out comes from the pattern's example or a sample.
    std::map<std::string, std::string> parameters;
    cost::Prices prices = cost::Prices::bundled();
    /// Results for this model or an earlier one, or null. What still holds in them is not worked out again.
    std::shared_ptr<const ItemStore> store;
    std::shared_ptr<const Report> report;
};

/// The items and the check of the input's model.
std::shared_ptr<const ItemStore> storeOf(const ExportInput& input, Task& task);
std::shared_ptr<const Report> reportOf(const ExportInput& input, Task& task);

/// What a format can't hold, and what the user must know before using it.
using Warnings = std::vector<std::string>;

/// The call is sound, but the design has a fault that would make the export useless.
class DesignFault : public Error {
public:
    using Error::Error;
};

} // namespace keyloom
