#pragma once

#include "core/dynamo/value.h"

namespace keyloom {

/// YAML as the JSON that it stands for, with aliases and merge keys expanded and CloudFormation's short tags
/// spelled out: `!Ref a` is {"Ref": "a"}. Only true, false, null and JSON's numbers are not strings, so the
/// key type N stays N. Throws an Error with the line.
Value parseYaml(const std::string& text, std::vector<std::string>& warnings);

} // namespace keyloom
