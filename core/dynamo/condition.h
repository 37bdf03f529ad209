#pragma once

#include "core/dynamo/value.h"

#include <functional>
#include <variant>

namespace keyloom {

/// `a.b[2]`: an attribute name, then field names and list positions.
struct Path {
    std::string attribute;
    std::vector<std::variant<std::string, std::size_t>> steps;
    bool operator==(const Path&) const = default;
};

struct Operand {
    enum class Kind {
        Path,
        Size,     ///< size(path)
        Constant, ///< `value`
        Template, ///< 'text with {holes}' in a model; `value` holds the template
        Parameter ///< a bare {hole} in a model, which keeps its type; `value` holds it with its braces
    };
    Kind kind = Kind::Constant;
    Path path;
    Value value;

    static Operand attribute(std::string name) { return {Kind::Path, {std::move(name)}}; }
    static Operand constant(ValueView value) { return {Kind::Constant, {}, Value(value)}; }
    bool readsItem() const { return kind == Kind::Path || kind == Kind::Size; }
    bool operator==(const Operand&) const = default;
};

/// A key condition, filter or model condition, as a tree.
struct Condition {
    enum class Kind {
        And, ///< With no parts, always true.
        Or,
        Not,
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Between,
        In,
        Exists,
        NotExists,
        HasType,
        BeginsWith,
        Contains
    };
    Kind kind = Kind::And;
    std::vector<Operand> operands;
    std::vector<Condition> parts;

    bool isEmpty() const { return kind == Kind::And && parts.empty(); }
    bool operator==(const Condition&) const = default;
};

/// The parts that must all hold, with nested ANDs opened.
std::vector<Condition> conjunctsOf(const Condition& condition);
/// Turns a comparison such as `5 < a` into `a > 5`. Any other condition comes back as it is.
Condition withAttributeFirst(Condition condition);
/// The top-level attributes that it reads, each once.
std::vector<std::string> attributesOf(const Condition& condition);
void forEachOperand(Condition& condition, const std::function<void(Operand&)>& visit);

/// Gives an item's top-level attribute, or an absent value.
using AttributeLookup = std::function<ValueView(std::string_view)>;
ValueView valueAt(const Path& path, const AttributeLookup& item);
/// By DynamoDB's rules. Templates and parameters must have been replaced by constants.
bool evaluate(const Condition& condition, const AttributeLookup& item);

} // namespace keyloom
