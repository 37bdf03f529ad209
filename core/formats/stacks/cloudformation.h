#pragma once

#include "core/model/model_json.h"

// The tables of a CloudFormation or SAM template, or of a serverless.yml.
namespace keyloom {

/// A template, or just its resources, as a serverless.yml may keep them in another file.
bool isCloudFormation(ValueView json);
bool isServerless(ValueView json);
/// `path` is the file's, which others may lie beside. Throws an Error with a JSON path.
LoadedModel importStack(ValueView json, const std::string& path);

} // namespace keyloom
