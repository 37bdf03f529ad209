#include "core/exports/infrastructure/infrastructure.h"
#include "core/exports/infrastructure/table_resources.h"
#include "core/exports/source_text.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace keyloom {
namespace {

/// Bare only where every version of YAML reads a string.
std::string scalar(ValueView value) {
    static const QRegularExpression bare(R"(\A(?!(y|n|yes|no|on|off|true|false|null)\z)[a-z][\w.-]*\z)",
                                         QRegularExpression::CaseInsensitiveOption);
    const bool isBare =
        !value.is(Type::String) || bare.match(QString::fromStdString(value.text())).hasMatch();
    return isBare ? value.text() : stringLiteral(value.bytes());
}

/// In block style. `lead` starts the first line, and as many spaces start the others.
void appendYaml(std::string& out, ValueView value, std::string lead) {
    const std::string indent(lead.size(), ' ');
    if (!isContainer(value.type()))
        out += lead + scalar(value) + '\n';
    for (const ValueView element : value.elements())
        appendYaml(out, element, std::exchange(lead, indent) + "- ");
    for (const Field& field : value.fields()) {
        const std::string label = std::exchange(lead, indent) + std::string(field.name) + ':';
        if (isContainer(field.value.type())) {
            out += label + '\n';
            appendYaml(out, field.value, indent + "  ");
        } else {
            appendYaml(out, field.value, label + ' ');
        }
    }
}

std::string resourceText(const TableResource& resource) {
    const Table& table = resource.table;
    Value properties = createTableRequest(table, resource.throughput);
    if (!table.ttlAttribute.empty())
        properties.add("TimeToLiveSpecification",
                       Value::map({{"AttributeName", ValueView::string(table.ttlAttribute)},
                                   {"Enabled", ValueView::boolean(true)}}));
    std::string text = descriptionComment("  #", table.name, table);
    text += fmt::format("  {}:\n"
                        "    Type: AWS::DynamoDB::Table\n"
                        "    DeletionPolicy: Retain\n"
                        "    UpdateReplacePolicy: Retain\n",
                        resource.id.pascalCase());
    appendYaml(text, Value::map({{"Properties", properties}}), "    ");
    return text;
}

} // namespace

Warnings writeCloudFormation(const ExportInput& input, const Sink& sink, Task& task) {
    Warnings warnings;
    const std::vector<TableResource> resources = tableResources(input, warnings, task);
    refuseNames(
        *input.model, [](const std::string& name) { return name.find("{{resolve:") != std::string::npos; },
        "is a dynamic reference to CloudFormation, which has no way to escape one");
    std::string text =
        originComment("#", *input.model) + "AWSTemplateFormatVersion: \"2010-09-09\"\n\nResources:\n";
    for (const TableResource& resource : resources)
        text += resourceText(resource) + '\n';
    text += "Outputs:\n";
    for (const TableResource& resource : resources)
        text +=
            fmt::format("  {0}Arn:\n    Value:\n      Fn::GetAtt: [{0}, Arn]\n", resource.id.pascalCase());
    sink(text);
    return warnings;
}

} // namespace keyloom
