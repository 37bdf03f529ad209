#pragma once

#include "core/support/error.h"

namespace keyloom {

struct Credentials;
struct HttpAnswer;

/// A request that failed. The message is for the user, and holds no credentials.
class RemoteError : public Error {
public:
    enum class Kind {
        Unreachable, ///< No usable answer came.
        Credentials, ///< They are wrong.
        Expired,
        Denied,
        NotFound,
        InUse,
        ConditionFailed,
        Invalid,     ///< DynamoDB's ValidationException.
        Unsupported, ///< The server does not know the operation.
        Throttled,
        Server, ///< A passing fault of the server's.
        Other
    };

    RemoteError(Kind kind, const std::string& message, std::string type = {})
        : Error(message), m_kind(kind), m_type(std::move(type)) {}

    Kind kind() const { return m_kind; }
    /// DynamoDB's name for it, such as "ValidationException"; empty if it gave none.
    const std::string& type() const { return m_type; }

private:
    Kind m_kind;
    std::string m_type;
};

/// Explains an answer that is not a success.
RemoteError errorFrom(const HttpAnswer& answer, std::string_view operation, const std::string& url,
                      const Credentials& credentials);

/// The text of the first <name> element in XML; empty if there is none.
std::string_view xmlElement(std::string_view xml, std::string_view name);

} // namespace keyloom
