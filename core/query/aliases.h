#pragma once

#include "core/dynamo/condition_syntax.h"

namespace keyloom {

/// Spells one request's expressions with placeholders, and collects what they stand for.
class Aliases {
public:
    std::string name(const std::string& attribute);
    std::string value(ValueView constant);
    /// For conditions that hold only constants. It is valid while this lives.
    Spelling spelling();
    /// Adds ExpressionAttributeNames and ExpressionAttributeValues, unless they would be empty.
    void addTo(Value& request) const;

private:
    Value m_names;
    Value m_values;
};

} // namespace keyloom
