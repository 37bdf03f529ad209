#pragma once

#include "core/infer/infer.h"

namespace keyloom::testing {

/// A model with one table, whose literal items are these plain JSON records. `keys` are the table's fields.
Model tableWith(std::string_view records, std::string_view keys = R"("partitionKey": "PK", "sortKey": "SK")");
/// The model's tables with the items of its samples as literal ones, and nothing else.
Model dumped(const Model& model);

/// Every item of every table in DynamoDB JSON, with its fields by name, sorted.
std::vector<std::string> itemsOf(const Model& model);
/// A line for each entity: its name, its number of samples and its templates.
std::string chartOf(const Model& model);
/// The messages of the check's errors.
std::string errorsIn(const Model& model);
std::string notesOf(const Inference& inference);

} // namespace keyloom::testing
