#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/exports/pattern/pattern_call.h"
#include "core/exports/pattern/pattern_commands.h"
#include "core/exports/source_text.h"
#include "core/query/aliases.h"
#include "core/query/api_request.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace keyloom {
namespace {

using Kind = ItemWrite::Kind;

std::string_view nameOf(Kind kind) {
    return kind == Kind::Put ? "Put" : kind == Kind::Update ? "Update" : "Delete";
}

std::string updateExpression(const ItemWrite& write, Aliases& aliases) {
    std::vector<std::string> clauses;
    const auto addClause = [&](std::string_view verb, const Value& values, std::string_view between) {
        std::vector<std::string> actions;
        for (const Field& field : values.fields())
            actions.push_back(aliases.name(std::string(field.name)) + std::string(between) +
                              aliases.value(field.value));
        if (!actions.empty())
            clauses.push_back(fmt::format("{} {}", verb, join(actions, ", ")));
    };
    addClause("SET", write.values, " = ");
    addClause("ADD", write.adds, " ");
    std::vector<std::string> removed = write.removes;
    for (std::string& name : removed)
        name = aliases.name(name);
    if (!removed.empty())
        clauses.push_back("REMOVE " + join(removed, ", "));
    return join(clauses, " ");
}

/// A PutItem, UpdateItem or DeleteItem request, which is also what a transaction holds.
Value writeToApi(const TableLayout& table, const ItemWrite& write) {
    Value request = Value::map({{"TableName", ValueView::string(table.name)}});
    request.add(write.kind == Kind::Put ? "Item" : "Key",
                toTypedItem(write.kind == Kind::Put ? write.values : write.key));
    Aliases aliases;
    if (write.kind == Kind::Update)
        request.add("UpdateExpression", Value::string(updateExpression(write, aliases)));
    Condition condition = write.condition;
    const Condition existence{write.kind == Kind::Put ? Condition::Kind::NotExists : Condition::Kind::Exists,
                              {Operand::attribute(table.keys[0].name)}};
    if (write.checksExistence && std::ranges::count(condition.parts, existence) == 0)
        condition.parts.insert(condition.parts.begin(), existence);
    if (!condition.isEmpty())
        request.add("ConditionExpression", Value::string(toText(condition, aliases.spelling())));
    aliases.addTo(request);
    return request;
}

/// "TableName" gives "table-name".
std::string kebabCase(std::string_view name) {
    static const QRegularExpression wordStart("(?<=[a-z])(?=[A-Z])");
    return QString::fromUtf8(QByteArrayView(name)).replace(wordStart, "-").toLower().toStdString();
}

std::string shellWord(const std::string& text) {
    static const QRegularExpression plain(R"(\A[\w.-]+\z)");
    return plain.match(QString::fromStdString(text)).hasMatch()
               ? text
               : '\'' + replaced(text, "'", R"('\'')") + '\'';
}

std::string jsonArgument(ValueView value) {
    const auto isShort = [](const std::vector<std::string_view>&, ValueView container) {
        return container.count() + toJson(container).size() <= 70 ||
               (container.count() == 1 && container["S"]);
    };
    return shellWord(replaced(toPrettyJson(value, isShort), "\n", "\n  "));
}

std::string optionFor(const Field& field) {
    const std::string name = kebabCase(field.name);
    if (field.value.is(Type::Bool))
        return (field.value.isTrue() ? "--" : "--no-") + name;
    // `--limit` would stop after one page, which a filter can leave short.
    if (field.name == "Limit")
        return fmt::format("--page-size {0} --max-items {0}", field.value.bytes());
    if (isContainer(field.value.type()))
        return fmt::format("--{} {}", name, jsonArgument(field.value));
    return fmt::format("--{}{}{}", name, field.value.bytes().starts_with('-') ? '=' : ' ',
                       shellWord(field.value.text()));
}

std::string commandFor(std::string_view operation, const Value& request) {
    std::vector<std::string> lines{"aws dynamodb " + kebabCase(operation)};
    for (const Field& field : request.fields())
        lines.push_back(optionFor(field));
    return join(lines, " \\\n  ") + '\n';
}

std::string commandFor(const Chart& chart, const std::vector<ItemWrite>& writes) {
    if (const ItemWrite& only = writes[0]; writes.size() == 1)
        return commandFor(fmt::format("{}Item", nameOf(only.kind)),
                          writeToApi(chart.tables[only.table], only));
    Value items = Value::list();
    for (const ItemWrite& write : writes)
        items.add(Value::map({{nameOf(write.kind), writeToApi(chart.tables[write.table], write)}}));
    return commandFor("TransactWriteItems", Value::map({{"TransactItems", items}}));
}

} // namespace

Warnings writeAwsCli(const ExportInput& input, const Sink& sink, Task& task) {
    const PatternCall call = callOf(input, task);
    const Chart& chart = call.store->chart();
    std::vector<std::string> commands;
    commands.reserve(call.reads.size() + 1);
    for (const ReadRequest& request : call.reads)
        commands.push_back(commandFor(operationName(request.operation), requestToApi(chart, request)));
    if (!call.writes.empty())
        commands.push_back(commandFor(chart, call.writes));
    // No comments: an interactive zsh would run them when they are pasted.
    sink(join(commands, "\n"));
    return call.warnings;
}

} // namespace keyloom
