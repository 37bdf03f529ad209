#include "core/dynamo/json.h"
#include "core/layers/describe.h"
#include "core/layers/layers.h"
#include "core/layers/names.h"
#include "core/layers/printer.h"
#include "core/layers/runtime.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QString>
#include <fmt/core.h>

#include <array>

namespace keyloom::layers {
namespace {

std::string literal(std::string_view text) {
    return inQuotes(text, "\\u{{{:x}}}");
}

std::string propertyName(const std::string& name) {
    return isPlainName(name) ? name : literal(name);
}

std::string scalarText(ValueView value) {
    if (value.is(Type::String))
        return literal(value.bytes());
    if (value.is(Type::Binary)) {
        Names bytes;
        for (const char byte : value.bytes())
            bytes.push_back(std::to_string(static_cast<unsigned char>(byte)));
        return "new Uint8Array([" + join(bytes, ", ") + "])";
    }
    // A double holds any 15 digits.
    const bool isWide =
        value.is(Type::Number) &&
        (value.bytes().size() > 15 || value.bytes().find_first_of("eE") != std::string_view::npos);
    return isWide ? "new Decimal(" + literal(value.bytes()) + ')' : toJson(value);
}

std::string typeText(const TypeRef& type) {
    using Kind = TypeRef::Kind;
    constexpr std::array<std::string_view, 13> builtIn{"string",
                                                       "number",
                                                       "Integer",
                                                       "Numeric",
                                                       "boolean",
                                                       "Uint8Array",
                                                       "unknown",
                                                       "null",
                                                       "undefined",
                                                       "void",
                                                       "{}[]",
                                                       "Set<{}>",
                                                       "Record<string, unknown>"};
    Names arguments;
    std::ranges::transform(type.arguments, std::back_inserter(arguments), typeText);
    if (type.kind == Kind::Named)
        return type.text + (arguments.empty() ? "" : '<' + join(arguments, ", ") + '>');
    if (type.kind == Kind::Literal)
        return literal(type.text);
    if (type.kind == Kind::Union)
        return join(arguments, " | ");
    return fmt::format(fmt::runtime(builtIn[static_cast<std::size_t>(type.kind)]), join(arguments, ""));
}

std::string docComment(const std::string& text, const std::string& indent) {
    // Neither may the text end the comment, nor hold a directive to the compiler.
    const QString safe = QString::fromStdString(text).replace("*/", "*\\/").replace("@ts-", "\\@ts-");
    const Names lines = commentLines(safe.toStdString(), lineWidth - indent.size() - 7);
    if (lines.size() <= 1)
        return lines.empty() ? "" : fmt::format("{}/** {} */\n", indent, lines[0]);
    std::string comment = indent + "/**\n";
    for (const std::string& line : lines)
        comment += indent + (line.empty() ? " *" : " * " + line) + '\n';
    return comment + indent + " */\n";
}

std::string memberText(const Member& member) {
    return fmt::format("{}{}: {}", propertyName(member.name), member.mayBeLeftOut ? "?" : "",
                       typeText(member.type));
}

std::string membersText(const std::vector<Member>& members, const std::string& indent) {
    std::string text = "{\n";
    for (const Member& member : members)
        text += docComment(member.doc, indent + "  ") + indent + "  " + memberText(member) + ";\n";
    return members.empty() ? "{}" : text + indent + '}';
}

class TypeScriptWriter : public Printer {
public:
    TypeScriptWriter() : Printer("  ") {}

    std::string operator()(const Shape& shape) const {
        const std::string doc = docComment(shape.doc, "");
        if (!shape.alias)
            return fmt::format("{}export interface {} {}\n", doc, shape.name, membersText(shape.members, ""));
        std::string choices;
        for (const TypeRef& choice : shape.alias->arguments)
            choices += "\n  | " + typeText(choice);
        const bool isUnion = shape.alias->kind == TypeRef::Kind::Union;
        return fmt::format("{}export type {} ={};\n", doc, shape.name,
                           isUnion ? choices : ' ' + typeText(*shape.alias));
    }

    std::string operator()(const Constant& constant) const {
        const std::string start = fmt::format("const {}: {} = ", constant.name, constant.type);
        return docComment(constant.doc, "") + start + print(constant.value, start.size(), "") + ";\n";
    }

    std::string operator()(const Function& function) {
        return functionText(function, "export function ", "");
    }

    std::string classText(const Layer& layer) {
        std::string text =
            docComment(classDoc, "") + "export class DataLayer {\n  readonly #db: Database;\n\n";
        text += "  constructor(client: DynamoDBClient, tableNames: TableNames = {}) {\n";
        text += fmt::format("    this.#db = connect(client, {}, tableNames);\n  }}\n",
                            bracketed("[", layer.tableConstants, "]", 45, "    ", "  "));
        for (const Function& method : layer.methods)
            text += '\n' + functionText(method, method.sendsRequests ? "async " : "", "  ");
        return text + "}\n";
    }

private:
    static std::string argumentType(const Function& function, const std::string& indent) {
        if (function.type)
            return typeText(*function.type);
        Names members;
        std::ranges::transform(function.members, std::back_inserter(members), memberText);
        const std::string text = "{ " + join(members, "; ") + " }";
        const bool isPlain = std::ranges::all_of(function.members, &std::string::empty, &Member::doc);
        return isPlain && text.size() <= 70 ? text : membersText(function.members, indent);
    }

    std::string functionText(const Function& function, const std::string& keywords,
                             const std::string& indent) {
        const bool takesAny = function.type || !function.members.empty();
        const bool hasOption = function.option != Function::Option::None;
        m_argument = takesAny ? Expr::name(function.argument) : Expr::map();
        Names parameters;
        if (takesAny)
            parameters.push_back(function.argument + ": " +
                                 argumentType(function, hasOption ? indent + "  " : indent));
        if (hasOption)
            parameters.push_back(fmt::format(fmt::runtime(function.option == Function::Option::Replace
                                                              ? "{{ replace = {} }}: PutOptions = {{}}"
                                                              : "{{ consistent = {} }}: GetOptions = {{}}"),
                                             function.optionDefault));
        const std::string result = typeText(function.result);
        const std::string start = indent + keywords + function.name + '(';
        const std::string end = "): " + (function.sendsRequests ? "Promise<" + result + '>' : result) + " {";
        const bool opensInPlace = !hasOption && takesAny && parameters[0].find('\n') != std::string::npos;
        const std::string header =
            opensInPlace ? start + parameters[0] + end : bracketed(start, parameters, end, 0, indent, "  ");
        return fmt::format("{0}{1}\n{2}  return {3};\n{2}}}\n", docComment(function.doc, indent), header,
                           indent, print(function.body, indent.size() + 9, indent + "  "));
    }

    std::string word(const Expr& expr) const override {
        switch (expr.kind) {
        case Expr::Kind::Scalar:
            return scalarText(expr.value);
        case Expr::Kind::Lambda:
            return '(' + expr.text + ") => ";
        case Expr::Kind::Not:
            return "!";
        case Expr::Kind::Operator:
            return expr.text == "and" ? "&&" : expr.text == "or" ? "||" : expr.text;
        case Expr::Kind::Database:
            return "this.#db";
        default:
            return expr.text;
        }
    }

    /// Only as a computed name is __proto__ a property like any other, and the compiler takes the others that
    /// every object has for those.
    std::string label(const Expr& /*owner*/, const std::string& name) const override {
        static const std::set<std::string> inherited{
            "__proto__",      "constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable",
            "toLocaleString", "toString",    "valueOf"};
        return inherited.contains(name) ? '[' + literal(name) + " as string]" : propertyName(name);
    }

    std::string padding() const override { return " "; }
    Expr argument() const override { return m_argument; }

    Expr m_argument;
};

Names warningsFor(const Model& model) {
    Names warnings;
    for (const Entity& entity : model.entities)
        if (findNamed(entity.attributes, "__proto__"))
            warnings.push_back(
                entity.name +
                "'s __proto__ is written, but the AWS SDK for JavaScript can't read it back. Rename it.");
    return warnings;
}

std::string heading(const std::string& title) {
    return "\n// ---- " + join(commentLines(title, lineWidth), " ") + " ----\n";
}

} // namespace
} // namespace keyloom::layers

keyloom::Exported keyloom::exportTypeScript(const Model& model, Task& task) {
    using namespace layers;
    Layer layer = describeLayer(model, task, warningsFor(model));
    TypeScriptWriter writer;
    layer.uses.insert({"Database", "connect", "PutOptions", "GetOptions", "Decimal"});
    std::string body;
    for (const Section& section : layer.sections) {
        body += heading(section.title);
        for (const auto& declaration : section.declarations)
            body += '\n' + std::visit(writer, declaration);
    }
    body += heading("Operations") + '\n' + writer.classText(layer);
    for (const char* name : {"Integer", "Numeric"})
        if (body.find(name) != std::string::npos)
            layer.uses.insert(name);
    const Runtime::Selection runtime =
        Runtime::typeScript().select(layer.features, layer.uses, writer.printInsertions(layer));
    return {docComment(layer.doc, "") + '\n' + runtime.head + body + heading(supportTitle) + '\n' +
                runtime.support,
            std::move(layer.warnings)};
}
