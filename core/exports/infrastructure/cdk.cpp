#include "core/exports/infrastructure/infrastructure.h"
#include "core/exports/infrastructure/table_resources.h"
#include "core/exports/source_text.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Properties = std::vector<Named<std::string>>;

constexpr std::string_view stackText = R"({origin}
import {{ RemovalPolicy, Stack, type StackProps }} from "aws-cdk-lib";
import * as dynamodb from "aws-cdk-lib/aws-dynamodb";
import type {{ Construct }} from "constructs";

export class {name} extends Stack {{
{fields}
  constructor(scope: Construct, id: string, props?: StackProps) {{
    super(scope, id, props);
{tables}  }}
}}
)";

/// The last argument of a call in the constructor, and the end of that statement.
std::string closingArgument(const Properties& properties) {
    std::string text = "{\n";
    for (const auto& [name, value] : properties)
        text += fmt::format("      {}: {},\n", name, value);
    return text + "    });\n";
}

std::string keyText(const KeyAttribute& key) {
    return fmt::format("{{ name: {}, type: dynamodb.AttributeType.{} }}", stringLiteral(key.name),
                       key.type == Type::Number   ? "NUMBER"
                       : key.type == Type::Binary ? "BINARY"
                                                  : "STRING");
}

void addKeys(Properties& properties, const std::string& role, const std::vector<KeyAttribute>& keys) {
    if (keys.size() == 1) {
        properties.push_back({role, keyText(keys[0])});
    } else if (!keys.empty()) {
        std::string list = "[\n";
        for (const KeyAttribute& key : keys)
            list += "        " + keyText(key) + ",\n";
        properties.push_back({role + 's', list + "      ]"});
    }
}

void addCapacity(Properties& properties, const Throughput& throughput) {
    properties.push_back({"readCapacity", std::to_string(throughput.readUnits)});
    properties.push_back({"writeCapacity", std::to_string(throughput.writeUnits)});
}

std::string indexText(const TableResource& resource, const Index& index) {
    Properties properties{{"indexName", stringLiteral(index.name)}};
    if (!index.local)
        addKeys(properties, "partitionKey", index.partitionKey);
    addKeys(properties, "sortKey", index.sortKey);
    properties.push_back(
        {"projectionType", fmt::format("dynamodb.ProjectionType.{}", projectionType(index.projection))});
    if (index.projection.kind == Projection::Kind::Include) {
        std::vector<std::string> names = index.projection.attributes;
        std::ranges::transform(names, names.begin(), stringLiteral);
        properties.push_back({"nonKeyAttributes", '[' + join(names, ", ") + ']'});
    }
    if (resource.isProvisioned() && !index.local)
        addCapacity(properties, resource.throughput.of(index));
    return fmt::format("{}    this.{}.add{}SecondaryIndex({}",
                       descriptionComment("    //", index.name, index), resource.id.camelCase(),
                       index.local ? "Local" : "Global", closingArgument(properties));
}

std::string tableText(const TableResource& resource) {
    const Table& table = resource.table;
    Properties properties{{"tableName", stringLiteral(table.name)},
                          {"partitionKey", keyText(table.partitionKey)}};
    if (table.sortKey)
        properties.push_back({"sortKey", keyText(*table.sortKey)});
    properties.push_back({"billingMode", resource.isProvisioned() ? "dynamodb.BillingMode.PROVISIONED"
                                                                  : "dynamodb.BillingMode.PAY_PER_REQUEST"});
    if (resource.isProvisioned())
        addCapacity(properties, resource.throughput.table);
    if (!table.ttlAttribute.empty())
        properties.push_back({"timeToLiveAttribute", stringLiteral(table.ttlAttribute)});
    properties.push_back({"removalPolicy", "RemovalPolicy.RETAIN"});
    std::string text = fmt::format("\n{}    this.{} = new dynamodb.Table(this, \"{}\", {}",
                                   descriptionComment("    //", table.name, table), resource.id.camelCase(),
                                   resource.id.pascalCase(), closingArgument(properties));
    for (const Index& index : table.indexes)
        text += indexText(resource, index);
    return text;
}

bool isResolvedByDeployment(const std::string& name) {
    return name.find("{{resolve:") != std::string::npos || name.find("{Token[") != std::string::npos;
}

} // namespace

Warnings writeCdk(const ExportInput& input, const Sink& sink, Task& task) {
    Warnings warnings;
    std::string fields;
    std::string tables;
    for (const TableResource& resource : tableResources(input, warnings, task)) {
        fields += fmt::format("  readonly {}: dynamodb.Table;\n", resource.id.camelCase());
        tables += tableText(resource);
    }
    refuseNames(*input.model, isResolvedByDeployment,
                "is a token or a dynamic reference to the CDK, which has no way to escape one");
    const std::string name = Identifier::of(input.model->name, "stack").pascalCase();
    sink(fmt::format(stackText, fmt::arg("origin", originComment("//", *input.model)),
                     fmt::arg("name", name == "Stack" ? "TablesStack" : name), fmt::arg("fields", fields),
                     fmt::arg("tables", tables)));
    return warnings;
}

} // namespace keyloom
