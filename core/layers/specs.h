#pragma once

#include "core/layers/context.h"

// The pieces that describe attributes, templates and conditions to the runtime.
namespace keyloom::layers {

TypeRef typeOf(const Attribute& attribute);
/// As a record or an argument has it.
Member memberOf(const Attribute& attribute);

/// These note the features of the runtime that they need.
Expr ruleOf(Context& context, const Attribute& attribute);
Expr rulesOf(Context& context, const std::vector<Attribute>& attributes);
Expr templateText(Context& context, const Template& text);
/// For DynamoDB to evaluate.
Expr expressionOf(Context& context, const Condition& condition);

/// For the runtime to evaluate, as a function of a record.
Expr testOf(const Condition& condition, const std::vector<Attribute>& attributes);

/// "=", "<" and so on.
std::string comparatorOf(Condition::Kind kind);

/// Unicode's simple case mapping, as runs of a first and a last character, a step and a distance.
Expr caseRuns(std::string (*mapping)(std::string_view));

} // namespace keyloom::layers
