#pragma once

#include <string>

namespace keyloom {

/// What the user asked for. A field left empty comes from the environment, then the profile.
struct EndpointChoice {
    std::string url;
    std::string profile;
    std::string region;
    /// Sign with made-up keys, which is all that a local test server wants.
    bool withoutCredentials = false;
    bool operator==(const EndpointChoice&) const = default;
};

/// Where requests go. It holds no secret.
struct Endpoint {
    EndpointChoice choice;
    std::string url;
    std::string region;
    /// Where to ask whose account this is: AWS's token service, or the same URL if that is explicit.
    std::string accountUrl;
    /// Certificates to trust in place of the system's; empty for those.
    std::string caBundle;
    /// The URL was given, by the user or their settings, rather than made from the region.
    bool isExplicit = false;
    bool isAws = false;
};

/// Reads the environment and the profile files, and connects to nothing. Throws an Error.
Endpoint resolveEndpoint(const EndpointChoice& choice);

} // namespace keyloom
