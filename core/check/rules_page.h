#pragma once

#include <string>

namespace keyloom {

/// Every rule with its reason and examples, in Markdown: the text of docs/rules.md.
std::string rulesPage();

} // namespace keyloom
