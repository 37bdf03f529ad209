#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/exports/pattern/pattern_call.h"
#include "core/exports/pattern/pattern_commands.h"
#include "core/exports/source_text.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Kind = Condition::Kind;

std::string nameText(std::string_view name) {
    return '"' + replaced(std::string(name), "\"", "\"\"") + '"';
}

std::string stringText(std::string_view text) {
    return '\'' + replaced(std::string(text), "'", "''") + '\'';
}

/// Writes one statement from left to right, and keeps the values that PartiQL has no literal for.
class Statement {
public:
    explicit Statement(const TableLayout& table) : m_table(table) {}

    const Value& parameters() const { return m_parameters; }

    std::string select(const ReadRequest& request) {
        const IndexLayout& index = m_table.indexes[request.index];
        if (index.partitionKey.size() > 1 || index.sortKey.size() > 1)
            throw DesignFault(
                fmt::format("PartiQL can't read {}, as its key has several attributes. Export an AWS "
                            "CLI command.",
                            index.name));
        std::vector<std::string> paths;
        paths.reserve(request.projection.size());
        for (const Path& path : request.projection)
            paths.push_back(toText(path, m_spelling));
        std::string text =
            fmt::format("SELECT {}\nFROM {}{}", paths.empty() ? "*" : join(paths, ", "),
                        nameText(m_table.name), index.isTable() ? "" : '.' + nameText(index.name));
        text += where({.parts = {request.keyCondition, request.filter}});
        // Ascending is the order that a partition is read in anyway.
        if (request.descending && !index.sortKey.empty())
            text += fmt::format("\nORDER BY {} DESC", nameText(m_table.keys[index.sortKey[0]].name));
        return text;
    }

    std::string change(const ItemWrite& write) {
        if (write.kind == ItemWrite::Kind::Put)
            return insert(write);
        std::string text =
            (write.kind == ItemWrite::Kind::Update ? "UPDATE " : "DELETE FROM ") + nameText(m_table.name);
        for (const Field& field : write.values.fields())
            text += fmt::format("\nSET {} = {}", nameText(field.name), literal(field.value));
        for (const Field& field : write.adds.fields())
            text += isSet(field.value.type()) ? fmt::format("\nSET {0} = set_add({0}, {1})",
                                                            nameText(field.name), literal(field.value))
                                              : fmt::format("\nSET {0} = {0} {1}", nameText(field.name),
                                                            signedTerm(field.value.bytes()));
        for (const std::string& name : write.removes)
            text += "\nREMOVE " + nameText(name);
        Condition condition;
        for (const Field& field : write.key.fields())
            condition.parts.push_back(
                {Kind::Equal, {Operand::attribute(std::string(field.name)), Operand::constant(field.value)}});
        condition.parts.push_back(write.condition);
        return text + where(condition);
    }

private:
    static std::string signedTerm(std::string_view number) {
        return number.starts_with('-') ? fmt::format("- {}", number.substr(1)) : fmt::format("+ {}", number);
    }

    std::string insert(const ItemWrite& write) {
        // That the item is new is the one thing that INSERT does check.
        for (const Condition& clause : conjunctsOf(write.condition))
            if (clause.kind != Kind::NotExists || !write.key[clause.operands[0].path.attribute])
                throw DesignFault("PartiQL's INSERT takes no condition. Export an AWS CLI command.");
        return fmt::format("INSERT INTO {} VALUE {{\n  {}\n}}", nameText(m_table.name),
                           join(membersOf(write.values), ",\n  "));
    }

    std::vector<std::string> membersOf(ValueView container) {
        std::vector<std::string> members;
        for (const Field& field : container.fields())
            members.push_back(stringText(field.name) + ": " + literal(field.value));
        for (const ValueView element : container.elements())
            members.push_back(literal(element));
        return members;
    }

    std::string literal(ValueView value) {
        if (value.is(Type::Binary) || value.is(Type::BinarySet)) {
            m_parameters.add(toTypedJson(value));
            return "?";
        }
        if (value.is(Type::String))
            return stringText(value.bytes());
        if (!isContainer(value.type()))
            return value.is(Type::Null) ? "NULL" : value.text();
        const std::string members = join(membersOf(value), ", ");
        return isSet(value.type())   ? "<<" + members + ">>"
               : value.is(Type::Map) ? '{' + members + '}'
                                     : '[' + members + ']';
    }

    std::string where(const Condition& condition) {
        std::vector<std::string> clauses;
        for (const Condition& clause : conjunctsOf(condition))
            clauses.push_back(textOf(clause));
        return clauses.empty() ? "" : "\nWHERE " + join(clauses, "\n  AND ");
    }

    std::string operandText(const Operand& operand) {
        if (!operand.readsItem())
            return literal(operand.value);
        const std::string path = toText(operand.path, m_spelling);
        return operand.kind == Operand::Kind::Size ? "size(" + path + ')' : path;
    }

    /// Tests are as in an expression, but for existence and lists.
    std::string textOf(const Condition& condition) {
        std::vector<std::string> parts;
        parts.reserve(condition.parts.size() + condition.operands.size());
        for (const Condition& part : condition.parts)
            parts.push_back(textOf(part));
        if (condition.kind == Kind::Not)
            return "NOT " + (condition.parts[0].parts.size() > 1 ? parts[0] : '(' + parts[0] + ')');
        if (condition.operands.empty())
            return parts.size() == 1 ? parts[0]
                                     : '(' + join(parts, condition.kind == Kind::Or ? " OR " : " AND ") + ')';
        if (condition.kind == Kind::Exists || condition.kind == Kind::NotExists)
            return operandText(condition.operands[0]) +
                   (condition.kind == Kind::Exists ? " IS NOT MISSING" : " IS MISSING");
        if (condition.kind != Kind::In)
            return toText(condition, m_spelling);
        for (const Operand& operand : condition.operands)
            parts.push_back(operandText(operand));
        return fmt::format("{} IN [{}]", parts[0], join({parts.begin() + 1, parts.end()}, ", "));
    }

    const TableLayout& m_table;
    Value m_parameters = Value::list();
    Spelling m_spelling{nameText, [this](const Operand& operand) { return literal(operand.value); }};
};

void warnOfRead(const ReadRequest& request, Warnings& warnings) {
    if (request.limit)
        warnings.push_back(fmt::format("PartiQL has no LIMIT. Send ExecuteStatement with a Limit of {}, and "
                                       "follow NextToken until you have that many.",
                                       *request.limit));
    if (request.consistent)
        warnings.emplace_back(
            "PartiQL can't ask for a consistent read. Send ExecuteStatement with ConsistentRead.");
}

void warnOfWrite(const ItemWrite& write, Warnings& warnings) {
    if (write.kind == ItemWrite::Kind::Put && !write.checksExistence && write.condition.isEmpty())
        addOnce(warnings, "PartiQL's INSERT fails if the item exists, where PutItem would replace it.");
    if (write.kind == ItemWrite::Kind::Delete && write.checksExistence)
        addOnce(warnings,
                "PartiQL's DELETE succeeds if the item is already gone, and the other statements then "
                "run too. Read the item first.");
    for (const Field& field : write.adds.fields())
        if (!isSet(field.value.type()))
            addOnce(warnings,
                    fmt::format("PartiQL can add to {} only if the item already has it.", field.name));
}

} // namespace

Warnings writePartiql(const ExportInput& input, const Sink& sink, Task& task) {
    const PatternCall call = callOf(input, task);
    Warnings warnings = call.warnings;
    std::vector<std::string> statements;
    const auto add = [&](std::size_t table, const std::function<std::string(Statement&)>& write) {
        Statement statement(call.store->chart().tables[table]);
        statements.push_back(write(statement));
        if (statement.parameters().count() > 0)
            warnings.push_back(
                fmt::format("PartiQL has no binary literal. Send statement {} with the Parameters {}.",
                            statements.size(), toJson(statement.parameters())));
    };
    for (const ReadRequest& request : call.reads)
        add(request.table, [&](Statement& statement) { return statement.select(request); });
    if (!call.reads.empty())
        warnOfRead(call.reads[0], warnings);
    if (call.writes.size() > 1)
        warnings.emplace_back(
            "PartiQL has no BEGIN or COMMIT. Send these statements together, with ExecuteTransaction.");
    for (const ItemWrite& write : call.writes) {
        add(write.table, [&](Statement& statement) { return statement.change(write); });
        warnOfWrite(write, warnings);
    }
    sink(join(statements, ";\n\n") + (statements.size() > 1 ? ";\n" : "\n"));
    return warnings;
}

} // namespace keyloom
