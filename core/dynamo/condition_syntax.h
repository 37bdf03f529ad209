#pragma once

#include "core/dynamo/condition.h"
#include "core/support/error.h"

// One grammar, two dialects: a model writes values inline, and a request uses #names and :values.
namespace keyloom {

/// A fault at a byte offset in a template or condition.
class SyntaxError : public Error {
public:
    SyntaxError(const std::string& cause, std::size_t position) : Error(cause), m_position(position) {}
    std::size_t position() const { return m_position; }

private:
    std::size_t m_position;
};

/// What a request's words stand for. Either function may throw an Error to reject the word.
struct Placeholders {
    /// Given "#name" or a bare name.
    std::function<std::string(std::string_view)> name;
    /// Given ":value".
    std::function<Value(std::string_view)> value;
};

/// The model's dialect. Blank text is the empty condition. Throws SyntaxError.
Condition parseCondition(std::string_view text);
Condition parseRequestCondition(std::string_view text, const Placeholders& placeholders);
/// A ProjectionExpression.
std::vector<Path> parseRequestPaths(std::string_view text, const Placeholders& placeholders);

/// How names and values are written out.
struct Spelling {
    std::function<std::string(const std::string&)> name;
    std::function<std::string(const Operand&)> value;
};

/// In the model's dialect.
std::string toText(const Condition& condition);
std::string toText(const Condition& whole, const Spelling& spelling);
std::string toText(const Path& path, const Spelling& spelling);

} // namespace keyloom
