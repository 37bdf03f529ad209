#pragma once

#include "core/model/model.h"
#include "core/model/template.h"

namespace keyloom {

/// The ways to split a key over its template, each as a map of the attributes that can be read back; a
/// hole that is sharded or cut gives none. They are candidates: render one to see whether it holds.
std::vector<Value> readKey(const Template& text, const std::vector<Attribute>& attributes,
                           std::string_view key);

} // namespace keyloom
