#pragma once

#include "core/model/model_json.h"

// A hierarchy for the nosqlist library, as JSON: the root schema, or {collection, config, requiredKey}.
namespace keyloom {

bool isNosqlist(ValueView json);
/// Entities and links that give the library's own chart. Throws an Error with a JSON path.
LoadedModel importNosqlist(ValueView json);

} // namespace keyloom
