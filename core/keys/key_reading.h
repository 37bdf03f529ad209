#pragma once

#include "core/model/model.h"
#include "core/model/template.h"

namespace keyloom {

/// The value that a hole's text stands for. Absent if the hole is sharded or cut.
Value readHole(const Template::Part& hole, const Attribute& attribute, std::string text);

/// The ways to split a key over its template, each as a map of the attributes that can be read back; a
/// hole that is sharded or cut gives none. They are candidates: render one to see whether it holds.
std::vector<Value> readKey(const Template& text, const std::vector<Attribute>& attributes,
                           std::string_view key);

} // namespace keyloom
