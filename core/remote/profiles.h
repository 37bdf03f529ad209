#pragma once

#include <map>
#include <string>
#include <vector>

// The settings that AWS's own tools share: environment variables, ~/.aws/config and ~/.aws/credentials.
namespace keyloom {

/// Without surrounding spaces; empty if unset.
std::string environmentValue(const char* name);

/// One [section] of a file. A setting indented under another is named "outer.inner".
struct ProfileSection {
    std::map<std::string, std::string> settings;

    /// Empty if absent.
    std::string operator[](const std::string& name) const;
};

struct Profile {
    std::string name;
    ProfileSection config;
    ProfileSection credentials;
    /// The section that its `services` setting names.
    ProfileSection services;

    /// From the credentials file, or else the config file.
    std::string operator[](const std::string& setting) const;
};

std::vector<std::string> profileNames();
/// The empty name is AWS_PROFILE's, or else "default". Throws an Error if any other is in neither file.
Profile loadProfile(std::string name);

} // namespace keyloom
