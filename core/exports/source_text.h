#pragma once

#include <string>
#include <string_view>

// Users' text inside generated files, where it must stay text.
namespace keyloom {

/// With an escape such as \n or \u202e for each character that would break the line or can't be seen.
std::string withVisibleControls(std::string_view text);
/// In double quotes, with the escapes that YAML, HCL and TypeScript share.
std::string stringLiteral(std::string_view text);
/// One line, after `mark`, such as "  #". Long text is cut short.
std::string commentLine(std::string_view mark, std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace keyloom
