#pragma once

#include <string>
#include <string_view>
#include <vector>

// What the words in keys and attribute names usually mean.
namespace keyloom::infer {

bool isDigit(char byte);
/// Any byte outside ASCII counts.
bool isLetter(char byte);
bool isAlphanumeric(char byte);
bool isDigits(std::string_view text);
/// Letters, perhaps with dashes, underscores or quotes.
bool isWord(std::string_view text);
bool isUpperCase(std::string_view text);

/// METADATA, PROFILE: it marks the main item of a collection, and names nothing.
bool isFiller(std::string_view word);
/// PENDING, SHIPPED.
bool isStatus(std::string_view word);
/// orderStatus, Stage.
bool namesState(std::string_view name);
/// STATUS, COUNTRY: as a prefix, it is followed by a quality and not by an id.
bool namesQuality(std::string_view word);
/// PK, GSI1-SK, sortKey.
bool isGenericKeyName(std::string_view name);

/// Whether a template can name it.
bool fitsInAHole(std::string_view name);

/// "ORDER_ITEM" gives "orderItem".
std::string camelCase(std::string_view name);
std::string pascalCase(std::string_view name);
/// For a pattern's name: orgId and email give "OrgAndEmail".
std::string inWords(const std::vector<std::string>& attributes);
std::string singular(std::string word);
/// Whether `label` is `name`, or is short for it: "c" or "cust" for Customer, "shp" for shipment.
bool standsFor(std::string_view label, std::string_view name);
/// The word that a short label stands for, from `vocabulary` or common use; or else the label.
std::string spelledOut(std::string_view label, const std::vector<std::string>& vocabulary);

} // namespace keyloom::infer
