#include "core/exports/export_formats.h"

#include "core/formats/workbench.h"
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

        // Data layers

        // Documents
        {"workbench", "NoSQL Workbench", ".json", Group::Document, Language::Json, whole<workbench>,
         Scope::Model, true},
    };
    return formats;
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
