#pragma once

#include "core/layers/code.h"

#include <map>

namespace keyloom::layers {

constexpr std::size_t lineWidth = 120;

/// A string literal with nothing invisible in it. `wideEscape` formats a character past U+FFFF.
std::string inQuotes(std::string_view text, std::string_view wideEscape);
/// The text as lines of about `width` characters, without control characters.
Names commentLines(std::string_view text, std::size_t width);
/// The pieces between brackets: on one line if that fits after `column`, or else a line each.
std::string bracketed(std::string_view open, const Names& pieces, std::string_view close, std::size_t column,
                      const std::string& indent, std::string_view step);

/// Lays expressions out within the line width. A language says how each part is spelled.
class Printer {
public:
    explicit Printer(std::string step) : m_step(std::move(step)) {}
    virtual ~Printer() = default;

    /// For an expression that starts at `column`, on a line that starts with `indent`.
    std::string print(const Expr& expr, std::size_t column, const std::string& indent) const;
    std::map<std::string, std::string> printInsertions(const Layer& layer) const;

protected:
    /// A scalar, a name, the database or the argument; a call's function; what starts a lambda or a negation;
    /// or an operator.
    virtual std::string word(const Expr& expr) const = 0;
    /// Of a field of a spec or a map.
    virtual std::string label(const Expr& owner, const std::string& name) const = 0;
    /// What goes inside the braces of an object on one line.
    virtual std::string padding() const = 0;
    /// What to print for the function's argument.
    virtual Expr argument() const = 0;

private:
    std::string flat(const Expr& expr) const;
    std::string operand(const Expr& part) const;
    std::string broken(const Expr& expr, std::size_t column, const std::string& indent) const;

    std::string m_step;
};

} // namespace keyloom::layers
