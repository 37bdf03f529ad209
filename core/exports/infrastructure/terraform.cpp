#include "core/exports/infrastructure/infrastructure.h"
#include "core/exports/infrastructure/table_resources.h"
#include "core/exports/source_text.h"
#include "core/support/text.h"

#include <QString>
#include <fmt/core.h>

namespace keyloom {
namespace {

struct Block {
    std::string header;
    std::vector<Named<std::string>> arguments;
    std::vector<Block> blocks;
    /// A whole line, or empty.
    std::string comment;
};

std::string hclString(std::string_view text) {
    return replaced(replaced(stringLiteral(text), "${", "$${"), "%{", "%%{");
}

/// As `terraform fmt` lays it out.
std::string textOf(const Block& block, const std::string& indent = {}) {
    std::size_t width = 0;
    for (const auto& argument : block.arguments)
        width = std::max(width, argument.name.size());
    std::string text = (block.comment.empty() ? "" : indent + block.comment) + indent + block.header + " {\n";
    for (const auto& [name, value] : block.arguments)
        text += fmt::format("{}  {:<{}} = {}\n", indent, name, width, value);
    for (const Block& inner : block.blocks)
        text += '\n' + textOf(inner, indent + "  ");
    return text + indent + "}\n";
}

void addCapacity(Block& block, const Throughput& throughput) {
    block.arguments.push_back({"read_capacity", std::to_string(throughput.readUnits)});
    block.arguments.push_back({"write_capacity", std::to_string(throughput.writeUnits)});
}

/// Only multi-attribute keys need `key_schema`. The older arguments work in every version of the provider.
bool needsKeySchemas(const Table& table) {
    return std::ranges::any_of(table.indexes, hasMultiAttributeKey);
}

void addKeys(Block& block, const std::vector<KeyAttribute>& keys, std::string_view role, bool asSchema) {
    for (const KeyAttribute& key : keys) {
        if (asSchema)
            block.blocks.push_back(
                {"key_schema", {{"attribute_name", hclString(key.name)}, {"key_type", hclString(role)}}});
        else
            block.arguments.push_back({toLower(role) + "_key", hclString(key.name)});
    }
}

Block indexBlock(const TableResource& resource, const Index& index) {
    Block block{.header = index.local ? "local_secondary_index" : "global_secondary_index",
                .arguments = {{"name", hclString(index.name)}},
                .comment = descriptionComment("#", index.name, index)};
    const bool asSchema = !index.local && needsKeySchemas(resource.table);
    if (!index.local)
        addKeys(block, index.partitionKey, "HASH", asSchema);
    addKeys(block, index.sortKey, "RANGE", asSchema);
    block.arguments.push_back({"projection_type", hclString(projectionType(index.projection))});
    if (index.projection.kind == Projection::Kind::Include) {
        std::vector<std::string> names = index.projection.attributes;
        std::ranges::transform(names, names.begin(), hclString);
        block.arguments.push_back({"non_key_attributes", '[' + join(names, ", ") + ']'});
    }
    if (resource.isProvisioned() && !index.local)
        addCapacity(block, resource.throughput.of(index));
    return block;
}

Block tableBlock(const TableResource& resource) {
    const Table& table = resource.table;
    Block block{.header = R"(resource "aws_dynamodb_table" )" + hclString(resource.id.snakeCase()),
                .arguments = {{"name", hclString(table.name)},
                              {"billing_mode",
                               hclString(resource.isProvisioned() ? "PROVISIONED" : "PAY_PER_REQUEST")}},
                .comment = descriptionComment("#", table.name, table)};
    if (resource.isProvisioned())
        addCapacity(block, resource.throughput.table);
    addKeys(block, {table.partitionKey}, "HASH", false);
    if (table.sortKey)
        addKeys(block, {*table.sortKey}, "RANGE", false);
    // `prevent_destroy` stops a plan that replaces the table, but goes when the block is removed.
    block.arguments.push_back({"deletion_protection_enabled", "true"});
    for (const KeyAttribute& key : keyAttributesOf(table))
        block.blocks.push_back(
            {"attribute", {{"name", hclString(key.name)}, {"type", hclString(tagOf(key.type))}}});
    for (const Index& index : table.indexes)
        block.blocks.push_back(indexBlock(resource, index));
    if (!table.ttlAttribute.empty())
        block.blocks.push_back(
            {"ttl", {{"attribute_name", hclString(table.ttlAttribute)}, {"enabled", "true"}}});
    block.blocks.push_back({"lifecycle", {{"prevent_destroy", "true"}}});
    return block;
}

bool isChangedByNormalising(const std::string& name) {
    return QString::fromStdString(name).normalized(QString::NormalizationForm_C).toStdString() != name;
}

} // namespace

Warnings writeTerraform(const ExportInput& input, const Sink& sink, Task& task) {
    Warnings warnings;
    const std::vector<TableResource> resources = tableResources(input, warnings, task);
    refuseNames(*input.model, isChangedByNormalising,
                "is not in Unicode's composed form, to which Terraform changes every string");
    std::string text = originComment("#", *input.model);
    if (std::ranges::any_of(input.model->tables, needsKeySchemas))
        text += "# Multi-attribute keys need version 6.29 or later of the AWS provider.\n";
    for (const TableResource& resource : resources)
        text += '\n' + textOf(tableBlock(resource));
    sink(text);
    return warnings;
}

} // namespace keyloom
