#pragma once

#include "core/model/model.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

// An edit changes a copy of the model in place, or throws an Error that says why it can't be done.
namespace keyloom {

/// By the regular rules of English.
std::string plural(const std::string& word);
/// "Order item" gives "{orderItemId}".
std::string conventionalId(std::string_view entity);
/// "getUsersByOrg".
std::string conventionalLinkName(std::string_view parent, std::string_view child);
/// "getUser".
std::string conventionalReadName(std::string_view entity);
/// Links and patterns share their names, as every link is a pattern too.
std::vector<std::string> patternNames(const Model& model);

/// Throws unless `name` can be given to a new part beside those `taken`.
void requireNewName(std::string_view name, const std::vector<std::string>& taken, std::string_view what);

template <class List>
auto& named(List& list, std::string_view name) {
    if (auto* found = findNamed(list, name))
        return *found;
    throw Error("There is nothing called \"" + std::string(name) + "\" here.");
}

template <class Part>
void eraseNamed(std::vector<Part>& list, std::string_view name) {
    if (const auto position = positionOf(list, name))
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(*position));
}

inline void follow(std::string& reference, const std::string& from, const std::string& to) {
    if (reference == from)
        reference = to;
}

inline void follow(std::vector<std::string>& references, const std::string& from, const std::string& to) {
    std::ranges::replace(references, from, to);
}

/// Renames the pattern, and whatever names it. It leaves links alone.
void followPattern(Model& model, const std::string& from, const std::string& to);

/// These leave text that doesn't mention `from`, or can't be read, exactly as it is.
void followInTemplate(std::string& source, const std::string& from, const std::string& to);
enum class Mentions { Attributes, Parameters, Both };
void followInCondition(std::string& source, const std::string& from, const std::string& to,
                       Mentions mentions);

} // namespace keyloom
