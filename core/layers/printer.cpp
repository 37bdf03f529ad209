#include "core/layers/printer.h"

#include "core/support/text.h"

#include <QStringList>
#include <fmt/core.h>

#include <algorithm>

namespace keyloom::layers {
namespace {

using Kind = Expr::Kind;

bool isVisible(char32_t character) {
    return character == U' ' || (QChar::isPrint(character) && !QChar::isSpace(character));
}

bool isObject(const Expr& expr) {
    return expr.kind == Kind::Spec || expr.kind == Kind::Map;
}

/// Short things, which read well several to a line.
bool isTerse(const Expr& expr) {
    return expr.kind == Kind::Scalar ||
           (expr.kind == Kind::List &&
            std::ranges::all_of(expr.parts, [](auto& part) { return part.value.is(Type::Number); }));
}

bool holdsTable(const Expr& expr) {
    return (expr.isTable && !expr.parts.empty()) || std::ranges::any_of(expr.parts, holdsTable);
}

} // namespace

std::string inQuotes(std::string_view text, std::string_view wideEscape) {
    std::string result = "\"";
    for (const char32_t character : QString::fromUtf8(text).toStdU32String()) {
        const std::string bytes = QString::fromUcs4(&character, 1).toStdString();
        if (character == U'"' || character == U'\\')
            result += '\\' + bytes;
        else if (character == U'\n')
            result += "\\n";
        else if (isVisible(character))
            result += bytes;
        else if (character <= 0xFFFF)
            result += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character));
        else
            result += fmt::format(fmt::runtime(wideEscape), static_cast<std::uint32_t>(character));
    }
    return result + '"';
}

Names commentLines(std::string_view text, std::size_t width) {
    std::u32string characters = QString::fromUtf8(text).trimmed().toStdU32String();
    std::ranges::replace_if(characters, [](char32_t c) { return c != U'\n' && !isVisible(c); }, U' ');
    Names lines;
    if (characters.empty())
        return lines;
    for (const QString& paragraph : QString::fromStdU32String(characters).split(u'\n')) {
        lines.emplace_back();
        for (const QString& each : paragraph.split(u' ', Qt::SkipEmptyParts)) {
            const std::string word = each.toStdString();
            if (!lines.back().empty() && lines.back().size() + word.size() >= width)
                lines.emplace_back();
            lines.back() += (lines.back().empty() ? "" : " ") + word;
        }
    }
    return lines;
}

std::string bracketed(std::string_view open, const Names& pieces, std::string_view close, std::size_t column,
                      const std::string& indent, std::string_view step) {
    std::string text = fmt::format("{}{}{}", open, join(pieces, ", "), close);
    if (pieces.empty() || (column + text.size() <= lineWidth && text.find('\n') == std::string::npos))
        return text;
    text = std::string(open) + '\n';
    for (const std::string& piece : pieces)
        text += fmt::format("{}{}{},\n", indent, step, piece);
    return text + indent + std::string(close);
}

std::string Printer::operand(const Expr& part) const {
    return part.kind == Kind::Operator ? '(' + flat(part) + ')' : flat(part);
}

std::string Printer::flat(const Expr& expr) const {
    if (expr.kind == Kind::Argument)
        return flat(argument());
    if (expr.kind == Kind::Lambda)
        return word(expr) + flat(expr.parts[0]);
    if (expr.kind == Kind::Not)
        return word(expr) + operand(expr.parts[0]);
    Names pieces;
    for (std::size_t i = 0; i < expr.parts.size(); ++i) {
        const Expr& part = expr.parts[i];
        const bool isLogic = expr.kind == Kind::Operator && (part.text == "and" || part.text == "or");
        pieces.push_back((isObject(expr) ? label(expr, expr.labels[i]) + ": " : "") +
                         (isLogic ? operand(part) : flat(part)));
    }
    if (expr.kind == Kind::Operator)
        return join(pieces, ' ' + word(expr) + ' ');
    if (isObject(expr))
        return pieces.empty() ? "{}" : '{' + padding() + join(pieces, ", ") + padding() + '}';
    if (expr.kind == Kind::List)
        return '[' + join(pieces, ", ") + ']';
    return expr.kind == Kind::Call ? word(expr) + '(' + join(pieces, ", ") + ')' : word(expr);
}

std::string Printer::broken(const Expr& expr, std::size_t column, const std::string& indent) const {
    if (expr.kind == Kind::Call && isObject(expr.parts.back())) {
        // A last argument that is an object opens on the call's own line.
        Expr opening = expr;
        opening.parts.back() = Expr::name("");
        std::string text = flat(opening);
        text.pop_back();
        if (column + text.size() < lineWidth && !holdsTable(opening))
            return text + broken(expr.parts.back(), column + text.size(), indent) + ')';
    }
    const std::string inner = indent + m_step;
    const bool packs = expr.kind == Kind::List && std::ranges::all_of(expr.parts, isTerse);
    Names lines;
    for (std::size_t i = 0; i < expr.parts.size(); ++i) {
        const std::string start = isObject(expr) ? label(expr, expr.labels[i]) + ": " : "";
        const std::string piece = start + print(expr.parts[i], inner.size() + start.size(), inner);
        if (packs && !lines.empty() && inner.size() + lines.back().size() + piece.size() + 3 <= lineWidth)
            lines.back() += ", " + piece;
        else
            lines.push_back(piece);
    }
    if (expr.kind == Kind::Call)
        return bracketed(word(expr) + '(', lines, ")", lineWidth, indent, m_step);
    return bracketed(isObject(expr) ? "{" : "[", lines, isObject(expr) ? "}" : "]", lineWidth, indent,
                     m_step);
}

std::string Printer::print(const Expr& expr, std::size_t column, const std::string& indent) const {
    if (expr.kind == Kind::Argument)
        return print(argument(), column, indent);
    if (expr.kind == Kind::Lambda)
        return word(expr) + print(expr.parts[0], column + word(expr).size(), indent);
    const std::string text = flat(expr);
    const bool canBreak = !expr.parts.empty() && expr.kind != Kind::Operator && expr.kind != Kind::Not;
    return canBreak && (column + text.size() + 2 > lineWidth || holdsTable(expr))
               ? broken(expr, column, indent)
               : text;
}

std::map<std::string, std::string> Printer::printInsertions(const Layer& layer) const {
    std::map<std::string, std::string> texts;
    for (const Named<Expr>& insertion : layer.insertions)
        texts[insertion.name] = print(insertion.content, 0, "");
    return texts;
}

} // namespace keyloom::layers
