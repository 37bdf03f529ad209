#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

class QFile;

// The path "-" is standard input or output. Failures throw an Error that names the file.
namespace keyloom {

/// Takes output a piece at a time.
using Sink = std::function<void(std::string_view)>;

/// The path as messages show it.
std::string displayName(const std::string& path);

std::unique_ptr<QFile> openForReading(const std::string& path);
/// Text as UTF-8 without a byte order mark. UTF-16 and UTF-32 need their mark.
std::string decodeText(std::string_view bytes);
std::string readTextFile(const std::string& path);

/// Replaces the file only once `produce` has returned and every byte is on disk.
void writeFile(const std::string& path, const std::function<void(const Sink&)>& produce);
void writeFile(const std::string& path, std::string_view bytes);

} // namespace keyloom
