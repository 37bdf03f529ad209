#pragma once

#include "core/exports/export_input.h"

namespace keyloom {

enum class Language { Json, Yaml, Hcl, TypeScript, Python, Markdown, Html, Shell, Sql };

struct ExportFormat {
    /// Formats are listed in this order.
    enum class Group { Infrastructure, DataLayer, Pattern, Samples, Document };
    /// What one export covers. `Table` and `Pattern` are chosen in the input.
    enum class Scope { Model, Table, Pattern };

    /// As `export --to` takes it.
    std::string id;
    std::string title;
    /// Of a file's name, with the dot.
    std::string suffix;
    Group group = Group::Infrastructure;
    Language language = Language::Json;
    /// Throws an Error, or a DesignFault, before it writes anything.
    Warnings (*write)(const ExportInput&, const Sink&, Task&) = nullptr;
    Scope scope = Scope::Model;
    /// It writes every sample, so a preview takes only the first.
    bool holdsSamples = false;
};

const std::vector<ExportFormat>& exportFormats();
/// Whether one of exportFormats follows one of another group.
bool startsGroup(const ExportFormat& format);
/// Throws an Error that lists the ids.
const ExportFormat& exportFormat(std::string_view id);
std::vector<std::string> exportFormatIds();

} // namespace keyloom
