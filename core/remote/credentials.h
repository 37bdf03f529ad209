#pragma once

#include "core/remote/endpoint.h"
#include "core/support/task.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace keyloom {

struct Credentials {
    std::string accessKey;
    std::string secretKey;
    std::string sessionToken;
    /// For messages: "the environment", or a profile.
    std::string source;
    /// Empty unless the source names it.
    std::string account;
    /// When to fetch them again, in milliseconds since 1970; absent if they last.
    std::optional<std::int64_t> renewAt;

    /// `text` without the keys and the token, which a server may quote.
    std::string hiddenIn(std::string_view text) const;
};

/// In the AWS CLI's order, but never from a container's or an instance's metadata address. It may run the
/// profile's `credential_process`, or `aws`. Throws an Error that holds nothing of their output.
Credentials findCredentials(const Endpoint& endpoint, const Task& task);

/// A command line's words, by a shell's rules for quotes. Nothing is expanded.
std::vector<std::string> commandWords(std::string_view line);

} // namespace keyloom
