#pragma once

#include "core/dynamo/json_node.h"
#include "core/model/model.h"

namespace keyloom::onetable {

/// What reading one part of a schema needs of the rest, and adds to.
struct Context {
    ValueView params;
    Table& table;
    std::vector<std::string>& warnings;
    /// By the name of a setting that a model has no place for: the fields that have it.
    std::vector<Named<std::vector<std::string>>> leftOut;

    void leaveOut(std::string_view setting, const std::string& owner);
};

/// One of `models`. A field that is a key also gives the table's key its type.
Entity readEntity(const std::string& name, const JsonNode& node, Context& context);

/// One of `queries`; none if it can't be followed. `index` is the model's name for the query's.
std::optional<Pattern> readQuery(const std::string& name, ValueView query, const std::string& index,
                                 const Model& model);

} // namespace keyloom::onetable
