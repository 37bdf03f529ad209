#pragma once

#include "core/model/model.h"

namespace keyloom {

/// A string; optional if the entity has samples that lack it, so that they stay accepted.
void addAttribute(Model& model, const std::string& entity, const std::string& name);
/// The declaration that governs the attribute: the entity's own, or that of the ancestor or original that
/// it comes from. One is added if the attribute is only implied by a template.
Attribute& declareAttribute(Model& model, const std::string& entity, const std::string& name);
/// Sample values that read as the new type take it.
void setAttributeType(Model& model, const std::string& entity, const std::string& name, AttributeType type);
/// Removes it from the samples too. Refused while a key, the id or a computed attribute uses it.
void deleteAttribute(Model& model, const std::string& entity, const std::string& name);

bool canRenameAttribute(const Model& model, const std::string& entity, const std::string& from,
                        const std::string& to);
/// In every entity that shares it by a link, a copy or a pattern: templates, conditions, samples, patterns
/// and projections follow.
void renameAttribute(Model& model, const std::string& entity, const std::string& from, const std::string& to);

} // namespace keyloom
