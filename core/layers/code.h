#pragma once

#include "core/model/model.h"

#include <set>
#include <variant>

// A data layer as both languages have it. Names of functions and of a spec's fields are in camelCase.
namespace keyloom::layers {

using Names = std::vector<std::string>;

struct Expr {
    enum class Kind {
        Scalar,   ///< `value`
        List,     ///< `parts`
        Spec,     ///< `parts` as the fields in `labels`, which the runtime declares
        Map,      ///< `parts` under the model's names in `labels`
        Name,     ///< `text`
        Call,     ///< The function `text` of `parts`
        Lambda,   ///< The one part, as a function of the argument `text` if there is one
        Operator, ///< `parts` joined by `text`: "and", "or" or a comparison
        Not,
        Database, ///< The layer's connection
        Argument  ///< What the enclosing function is given, as one object
    };
    Kind kind = Kind::Scalar;
    std::string text;
    Value value;
    std::vector<Expr> parts;
    Names labels;
    /// It reads best with a line for each part.
    bool isTable = false;

    /// A plain JSON value.
    static Expr of(ValueView value);
    static Expr string(std::string_view text) { return of(ValueView::string(text)); }
    static Expr number(std::int64_t number) { return of(Value::integer(number)); }
    static Expr strings(const Names& texts) { return of(Value::strings(texts)); }
    static Expr list(std::vector<Expr> elements = {}) { return {Kind::List, {}, {}, std::move(elements)}; }
    static Expr spec() { return {Kind::Spec}; }
    static Expr map() { return {Kind::Map}; }
    static Expr table() { return {.kind = Kind::Map, .isTable = true}; }
    static Expr name(std::string name) { return {Kind::Name, std::move(name)}; }
    static Expr call(std::string function, std::vector<Expr> arguments = {});
    static Expr lambda(Expr body, std::string argument = {});

    /// For a spec or a map. A label that it has already keeps its first value.
    Expr& add(const std::string& label, Expr part);
    /// These leave out what is empty or false.
    Expr& addAny(const std::string& label, Expr collection);
    Expr& addText(const std::string& label, const std::string& content);
    Expr& addFlag(const std::string& label, bool isSet);
};

struct TypeRef {
    enum class Kind {
        String,
        SafeInteger, ///< One that a double holds.
        Integer,
        Number,
        Boolean,
        Binary,
        Any,
        Null,
        Missing, ///< No record was found.
        Nothing, ///< A function returns no value.
        List,
        Set,
        Map,
        Named,   ///< `text`, perhaps generic
        Literal, ///< The string `text`
        Union
    };
    Kind kind = Kind::Any;
    std::string text;
    std::vector<TypeRef> arguments;

    static TypeRef named(std::string name, std::vector<TypeRef> arguments = {});
    static TypeRef literal(std::string text) { return {Kind::Literal, std::move(text)}; }
    static TypeRef listOf(TypeRef element) { return {Kind::List, {}, {std::move(element)}}; }
    /// Flattens unions among them. One choice stands for itself.
    static TypeRef anyOf(const std::vector<TypeRef>& choices);
};

struct Member {
    /// Any text.
    std::string name;
    TypeRef type;
    bool mayBeLeftOut = false;
    std::string doc;
};

/// A type with named members, or another name for a type.
struct Shape {
    std::string name;
    std::string doc;
    std::vector<Member> members;
    std::optional<TypeRef> alias;
    /// Only functions take it, so a language with keyword arguments has no use for it.
    bool isArguments = false;
};

struct Constant {
    std::string name;
    std::string doc;
    /// One of the runtime's.
    std::string type;
    Expr value;
};

struct Function {
    enum class Option { None, Replace, Consistent };

    std::string name;
    std::string doc;
    /// It takes `members`, or else one value of `type`. With both, the type has exactly those members.
    std::string argument = "parameters";
    std::vector<Member> members;
    std::optional<TypeRef> type;
    /// A flag that the body knows by its name in lower case.
    Option option = Option::None;
    bool optionDefault = false;
    TypeRef result{TypeRef::Kind::Nothing};
    bool sendsRequests = false;
    Expr body;
};

struct Section {
    std::string title;
    /// Each uses only those before it, except within a lambda or a function.
    std::vector<std::variant<Shape, Constant, Function>> declarations;
};

struct Layer {
    /// The model's name and description.
    std::string doc;
    std::vector<Section> sections;
    /// The class DataLayer has these, and is given a client and the type TableNames.
    std::vector<Function> methods;
    Names tableConstants;
    /// Values that the runtime has a place for.
    std::vector<Named<Expr>> insertions;
    /// The optional parts of the runtime that it needs, and the runtime's names that it uses.
    std::set<std::string> features;
    std::set<std::string> uses;
    Names warnings;
};

} // namespace keyloom::layers
