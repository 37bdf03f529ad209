#pragma once

#include "core/infer/shapes.h"

namespace keyloom::infer {

/// The sampled items that are to become one entity.
struct Group {
    std::string name;
    const Survey* survey = nullptr;
    Items items;
    /// Attributes whose values set it apart from others with the same keys.
    std::vector<std::string> splitBy;
    std::string keyNamespace;

    /// The facet that all its items are in, if there is one.
    std::uint16_t facet() const;
    /// The values of the survey's type attribute, each once. An item without one gives an empty text.
    std::vector<std::string> types() const;
};

/// By type attribute, by facet and by key shape. No group gets a name among `taken`.
std::vector<Group> groupItems(const Survey& survey, std::vector<std::string> taken);
/// A group for each shape of table key. Gives only one if all are alike.
std::vector<Group> splitByShape(const Group& group, std::vector<std::string> taken);

} // namespace keyloom::infer
