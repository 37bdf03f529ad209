#include "core/dynamo/number.h"
#include "core/layers/describe.h"
#include "core/layers/layers.h"
#include "core/layers/names.h"
#include "core/layers/printer.h"
#include "core/layers/runtime.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QStringList>
#include <fmt/core.h>

#include <array>

namespace keyloom::layers {
namespace {

const std::string step = "    ";

/// Keywords, and the names that annotations and method bodies use.
const std::set<std::string> reserved{
    "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
    "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
    "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
    "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield",    "bool",
    "bytes", "cast",     "dict",  "int",    "list", "object", "self",   "set",      "str"};

std::string literal(std::string_view text) {
    return inQuotes(text, "\\U{:08x}");
}

std::string identifier(const std::string& name) {
    const std::string snake = snakeCase(name);
    return reserved.contains(snake) ? snake + '_' : snake;
}

/// The runtime's own functions and types are private to the module.
std::string runtimeName(const std::string& name) {
    return Runtime::python().names().contains('_' + name) ? '_' + name : name;
}

std::string scalarText(ValueView value) {
    if (value.is(Type::String))
        return literal(value.bytes());
    if (value.is(Type::Binary))
        return "bytes.fromhex(\"" + QByteArrayView(value.bytes()).toByteArray().toHex().toStdString() + "\")";
    if (value.is(Type::Number))
        return isPlainInteger(value.bytes()) ? value.text() : "Decimal(" + literal(value.bytes()) + ')';
    return value.is(Type::Null) ? "None" : value.isTrue() ? "True" : "False";
}

Names choicesOf(const TypeRef& type);

std::string typeText(const TypeRef& type) {
    using Kind = TypeRef::Kind;
    constexpr std::array<std::string_view, 13> builtIn{
        "str",  "int",  "int",  "int | Decimal", "bool",    "bytes",         "Any",
        "None", "None", "None", "list[{}]",      "set[{}]", "dict[str, Any]"};
    if (type.kind == Kind::Union)
        return join(choicesOf(type), " | ");
    if (type.kind == Kind::Literal)
        return "Literal[" + literal(type.text) + ']';
    Names arguments;
    std::ranges::transform(type.arguments, std::back_inserter(arguments), typeText);
    if (type.kind == Kind::Named)
        return type.text + (arguments.empty() ? "" : '[' + join(arguments, ", ") + ']');
    return fmt::format(fmt::runtime(builtIn[static_cast<std::size_t>(type.kind)]), join(arguments, ""));
}

/// With all literals as one choice.
Names choicesOf(const TypeRef& type) {
    Names literals;
    Names choices;
    for (const TypeRef& choice : type.arguments) {
        if (choice.kind == TypeRef::Kind::Literal)
            literals.push_back(literal(choice.text));
        else
            addOnce(choices, typeText(choice));
    }
    if (!literals.empty())
        choices.insert(choices.begin(), "Literal[" + join(literals, ", ") + ']');
    return choices;
}

/// The colon makes it documentation, and keeps it from being a directive.
std::string comment(const std::string& text, const std::string& indent) {
    std::string lines;
    for (const std::string& line : commentLines(text, lineWidth - indent.size() - 3))
        lines += indent + (line.empty() ? "#:" : "#: " + line) + '\n';
    return lines;
}

std::string docstring(const std::string& text, const std::string& indent) {
    const QString safe = QString::fromStdString(text).replace("\\", "\\\\").replace("\"", "\\\"");
    Names lines = commentLines(safe.toStdString(), lineWidth - indent.size() - 6);
    if (lines.empty())
        return "";
    for (std::size_t i = 1; i < lines.size(); ++i)
        lines[i].insert(0, lines[i].empty() ? "" : indent);
    return fmt::format("{}\"\"\"{}{}\"\"\"\n", indent, join(lines, "\n"),
                       lines.size() > 1 ? '\n' + indent : "");
}

std::string memberType(const Member& member) {
    return member.mayBeLeftOut ? "NotRequired[" + typeText(member.type) + ']' : typeText(member.type);
}

/// In a class, a member may neither be mangled nor hide a name that a type uses.
bool fitsClass(const std::vector<Member>& members) {
    std::string types;
    for (const Member& member : members)
        types += memberType(member) + '\n';
    const std::set<std::string> used = Runtime::python().namesIn(types);
    return std::ranges::all_of(members, [&](const Member& member) {
        return isPlainName(member.name) && !member.name.starts_with("__") &&
               !reserved.contains(member.name) && !used.contains(member.name);
    });
}

class PythonWriter : public Printer {
public:
    PythonWriter() : Printer(step) {}

    std::string operator()(const Shape& shape) const {
        if (shape.alias && shape.alias->kind == TypeRef::Kind::Union)
            return fmt::format("{}{} = (\n    {}\n)\n", comment(shape.doc, ""), shape.name,
                               join(choicesOf(*shape.alias), "\n    | "));
        if (shape.alias)
            return fmt::format("{}{} = {}\n", comment(shape.doc, ""), shape.name, typeText(*shape.alias));
        const bool isClass = fitsClass(shape.members);
        std::string members;
        for (const Member& member : shape.members)
            members += comment(member.doc, step) + step + (isClass ? member.name : literal(member.name)) +
                       ": " + memberType(member) + (isClass ? "\n" : ",\n");
        if (!isClass)
            return fmt::format("{0}{1} = TypedDict(\"{1}\", {{\n{2}}})\n", comment(shape.doc, ""), shape.name,
                               members);
        const std::string doc = docstring(shape.doc, step);
        const std::string body = doc + (doc.empty() || members.empty() ? "" : "\n") + members;
        return fmt::format("class {}(TypedDict):\n{}", shape.name, body.empty() ? "    pass\n" : body);
    }

    std::string operator()(const Constant& constant) const {
        const std::string start = fmt::format("{}: {} = ", constant.name, runtimeName(constant.type));
        return comment(constant.doc, "") + start + print(constant.value, start.size(), "") + '\n';
    }

    std::string operator()(const Function& function) { return functionText(function, ""); }

    std::string classText(const Layer& layer) {
        std::string text = "class DataLayer:\n" + docstring(classDoc, step);
        text += "\n    def __init__(self, client: Any, table_names: TableNames | None = None) -> None:\n";
        text += "        \"\"\"`client` is a low-level one, as `boto3.client(\"dynamodb\")` gives.\"\"\"\n";
        text += fmt::format("        self._db = _connect(client, {}, table_names)\n",
                            bracketed("[", layer.tableConstants, "]", 50, step + step, step));
        for (const Function& method : layer.methods)
            text += '\n' + functionText(method, step);
        return text;
    }

private:
    /// Members become keyword arguments, which the body gathers under their own names again.
    Names parametersOf(const Function& function, std::string& doc) {
        const std::string option = function.option == Function::Option::Replace ? "replace" : "consistent";
        NameBook names;
        Names keywords;
        if (function.option != Function::Option::None)
            names.claim(option);
        m_argument = Expr::map();
        std::string notes;
        for (const Member& member : function.members) {
            const std::string name = names.claim(identifier(member.name), "_value");
            m_argument.add(member.name, Expr::name(name));
            const TypeRef type =
                member.mayBeLeftOut ? TypeRef::anyOf({member.type, {TypeRef::Kind::Null}}) : member.type;
            keywords.push_back(name + ": " + typeText(type) + (member.mayBeLeftOut ? " = None" : ""));
            notes += member.doc.empty() ? "" : fmt::format("\n:param {}: {}", name, member.doc);
        }
        doc += notes.empty() ? "" : '\n' + notes;
        if (function.option != Function::Option::None)
            keywords.push_back(option + ": bool = " + (function.optionDefault ? "True" : "False"));
        if (!keywords.empty())
            keywords.insert(keywords.begin(), "*");
        if (function.type && function.argument == "record") {
            m_argument = Expr::name(function.argument);
            keywords.insert(keywords.begin(), function.argument + ": " + typeText(*function.type));
        }
        return keywords;
    }

    std::string functionText(const Function& function, const std::string& indent) {
        std::string doc = function.doc;
        Names parameters = parametersOf(function, doc);
        if (!indent.empty())
            parameters.insert(parameters.begin(), "self");
        const std::string result = typeText(function.result);
        const std::string inner = indent + step;
        std::string body;
        if (function.result.kind == TypeRef::Kind::Nothing) {
            body = print(function.body, inner.size(), inner);
        } else if (function.sendsRequests) {
            const std::string start = "return cast(" + result + ", ";
            body = start + print(function.body, inner.size() + start.size(), inner) + ')';
        } else {
            body = "return " + print(function.body, inner.size() + 7, inner);
        }
        return bracketed(indent + "def " + identifier(function.name) + '(', parameters,
                         ") -> " + result + ':', 0, indent, step) +
               '\n' + docstring(doc, inner) + inner + body + '\n';
    }

    std::string word(const Expr& expr) const override {
        switch (expr.kind) {
        case Expr::Kind::Scalar:
            return scalarText(expr.value);
        case Expr::Kind::Call:
            return runtimeName(snakeCase(expr.text));
        case Expr::Kind::Lambda:
            return expr.text.empty() ? "lambda: " : "lambda " + expr.text + ": ";
        case Expr::Kind::Not:
            return "not ";
        case Expr::Kind::Database:
            return "self._db";
        default:
            return expr.text;
        }
    }

    std::string label(const Expr& owner, const std::string& name) const override {
        return literal(owner.kind == Expr::Kind::Spec ? snakeCase(name) : name);
    }

    std::string padding() const override { return ""; }
    Expr argument() const override { return m_argument; }

    Expr m_argument;
};

std::string heading(const std::string& title) {
    return "\n\n# ---- " + join(commentLines(title, lineWidth), " ") + " ----\n";
}

/// Leaves out of the import lines each name that `code` does not use.
std::string withUsedImports(const std::string& head, const std::string& code) {
    const std::size_t end = head.find('\n', head.rfind(" import ")) + 1;
    std::set<std::string> used = Runtime::python().namesIn(head.substr(end) + code);
    used.insert("annotations");
    std::string imports;
    for (const QString& line : QString::fromStdString(head.substr(0, end - 1)).split(u'\n')) {
        const qsizetype start = line.indexOf("import ") + 7;
        QStringList names = line.mid(start).split(", ");
        names.removeIf([&](const QString& name) { return !used.contains(name.toStdString()); });
        if (!names.empty() || line.isEmpty())
            imports += (line.left(start) + names.join(", ")).toStdString() + '\n';
    }
    return imports + head.substr(end);
}

} // namespace
} // namespace keyloom::layers

keyloom::Exported keyloom::exportPython(const Model& model, Task& task) {
    using namespace layers;
    Layer layer = describeLayer(model, task);
    PythonWriter writer;
    std::string body;
    for (const Section& section : layer.sections) {
        body += heading(section.title);
        for (const auto& declaration : section.declarations)
            if (const Shape* shape = std::get_if<Shape>(&declaration); !shape || !shape->isArguments)
                body += "\n\n" + std::visit(writer, declaration);
    }
    body += heading("Operations") + "\n\n" + writer.classText(layer);
    std::set<std::string> uses{"_connect"};
    for (const std::string& name : layer.uses)
        uses.insert({runtimeName(name), runtimeName(snakeCase(name))});
    const Runtime::Selection runtime =
        Runtime::python().select(layer.features, uses, writer.printInsertions(layer));
    body += heading(supportTitle) + "\n\n" + runtime.support;
    return {docstring(layer.doc, "") + '\n' + withUsedImports(runtime.head, body) + body,
            std::move(layer.warnings)};
}
