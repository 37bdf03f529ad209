#include "core/exports/export_formats.h"

#include "core/exports/document/design_document.h"
#include "core/exports/infrastructure/infrastructure.h"
#include "core/exports/pattern/pattern_commands.h"
#include "core/exports/sample_data.h"
#include "core/formats/workbench.h"
#include "core/layers/layers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Group = ExportFormat::Group;
using Scope = ExportFormat::Scope;

/// For a format that needs only the model, and makes its text in one piece.
template <Exported (*Make)(const Model&, Task&)>
Warnings whole(const ExportInput& input, const Sink& sink, Task& task) {
    Exported exported = Make(*input.model, task);
    task.throwIfCancelled();
    sink(exported.text);
    return std::move(exported.warnings);
}

Exported workbench(const Model& model, Task& /*task*/) {
    return exportWorkbench(model);
}

} // namespace

const std::vector<ExportFormat>& exportFormats() {
    static const std::vector<ExportFormat> formats{
        // Infrastructure
        {"cloudformation", "CloudFormation", ".yaml", Group::Infrastructure, Language::Yaml,
         writeCloudFormation},
        {"terraform", "Terraform", ".tf", Group::Infrastructure, Language::Hcl, writeTerraform},
        {"cdk", "CDK Stack", ".stack.ts", Group::Infrastructure, Language::TypeScript, writeCdk},
        {"create-table", "CreateTable Requests", ".tables.json", Group::Infrastructure, Language::Json,
         writeCreateTable},

        // Data layers
        {"typescript", "TypeScript Data Layer", ".ts", Group::DataLayer, Language::TypeScript,
         whole<exportTypeScript>},
        {"python", "Python Data Layer", ".py", Group::DataLayer, Language::Python, whole<exportPython>},

        // One pattern
        {"aws-cli", "Pattern as AWS CLI Command", ".sh", Group::Pattern, Language::Shell, writeAwsCli,
         Scope::Pattern},
        {"partiql", "Pattern as PartiQL", ".sql", Group::Pattern, Language::Sql, writePartiql,
         Scope::Pattern},

        // Samples
        {"batch-write", "Samples for BatchWriteItem", ".batches.jsonl", Group::Samples, Language::Json,
         writeBatchWrites, Scope::Model, true},
        {"s3-import", "Samples for S3 Import", ".items.json", Group::Samples, Language::Json, writeS3Import,
         Scope::Table, true},

        // Documents
        {"html", "Design Document as HTML", ".html", Group::Document, Language::Html, writeHtml},
        {"markdown", "Design Document as Markdown", ".md", Group::Document, Language::Markdown,
         writeMarkdown},
        {"workbench", "NoSQL Workbench", ".json", Group::Document, Language::Json, whole<workbench>,
         Scope::Model, true},
    };
    return formats;
}

bool startsGroup(const ExportFormat& format) {
    return &format != exportFormats().data() && std::prev(&format)->group != format.group;
}

const ExportFormat& exportFormat(std::string_view id) {
    const auto found = std::ranges::find(exportFormats(), id, &ExportFormat::id);
    if (found == exportFormats().end())
        throw Error(
            fmt::format("there is no format \"{}\". Choose {}.", id, listInWords(exportFormatIds(), "or")));
    return *found;
}

std::vector<std::string> exportFormatIds() {
    std::vector<std::string> ids;
    for (const ExportFormat& format : exportFormats())
        ids.push_back(format.id);
    return ids;
}

} // namespace keyloom
