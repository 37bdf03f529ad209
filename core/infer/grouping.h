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
    /// What it was called before the user changed it, which its labels may still stand for.
    std::string firstName;
    /// Whether words that are the same in all its table keys are what sets it apart.
    bool hasFixedWords = false;

    /// The facet that all its items are in, if there is one.
    std::uint16_t facet() const;
    /// The values of the survey's type attribute, each once. An item without one gives an empty text.
    std::vector<std::string> types() const;
};

/// By type attribute, by facet and by key shape. No group gets a name among `taken`.
std::vector<Group> groupItems(const Survey& survey, std::vector<std::string> taken);

constexpr std::size_t mostParts = 12;
/// The entity's attributes that have more than one value, and no more than an entity is split into.
std::vector<std::string> splittersOf(const Group& group, const Entity& entity);
/// A group for each value. They share a namespace, as they share their keys.
std::vector<Group> splitByValue(const Group& whole, const std::string& attribute,
                                std::vector<std::string> taken);
/// A group for each shape of table key. Gives only one if all are alike.
std::vector<Group> splitByShape(const Group& group, std::vector<std::string> taken);

} // namespace keyloom::infer
