#pragma once

#include <set>
#include <string>
#include <string_view>

// Identifiers made from any text. Letters of every script are kept; all else only separates words.
namespace keyloom::layers {

/// Each starts with a letter, which for the lower-case forms is a lower-case one.
std::string pascalCase(std::string_view text);
std::string camelCase(std::string_view text);
std::string snakeCase(std::string_view text);
std::string upperSnakeCase(std::string_view text);

/// Made of ASCII letters, digits and underscores, with no digit first.
bool isPlainName(std::string_view text);

/// Hands out names that still differ when their case and underscores are changed.
class NameBook {
public:
    /// `reserved` are never handed out, and must outlive this.
    explicit NameBook(const std::set<std::string>* reserved = nullptr) : m_reserved(reserved) {}

    bool isFree(const std::string& name) const;
    /// `wanted`, or else that with `suffix`, or else that with a number too.
    std::string claim(const std::string& wanted, const std::string& suffix = {});

private:
    const std::set<std::string>* m_reserved;
    std::set<std::string> m_taken;
};

} // namespace keyloom::layers
