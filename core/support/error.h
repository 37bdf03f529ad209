#pragma once

#include <stdexcept>
#include <string>

namespace keyloom {

/// A file, call or edit that can't be used. The message is written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    Error(const std::string& place, const std::string& cause)
        : std::runtime_error(place.empty() ? cause : place + ": " + cause) {}
};

/// Runs `work`, putting `place` before the message of any Error from it.
template <class Work>
decltype(auto) at(const std::string& place, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(place, error.what());
    }
}

} // namespace keyloom
