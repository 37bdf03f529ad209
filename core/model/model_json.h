#pragma once

#include "core/model/model.h"

namespace keyloom {

/// A model from a file, and what the user should know about reading it.
struct LoadedModel {
    Model model;
    std::vector<std::string> warnings;
};

/// Throws an Error with a JSON path if `json` is not a model. A design's faults are not errors here.
LoadedModel modelFromJson(ValueView json);
LoadedModel parseModel(std::string_view text);

Value modelToJson(const Model& model);
/// The text of a model file: defaults left out, and a line for each record, link and pattern.
std::string modelToText(const Model& model);
/// The same layout, for the JSON of a model.
std::string modelJsonToText(ValueView json);

} // namespace keyloom
