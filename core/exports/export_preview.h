#pragma once

#include "core/exports/export_formats.h"

namespace keyloom {

/// An export as the window shows it, of a size that does not grow with the samples.
struct ExportPreview {
    std::string text;
    Warnings warnings;
    /// Why there is no export, if there is none.
    std::string fault;
    /// How the text falls short of the export, or empty.
    std::string omission;
};

/// Throws nothing but Cancelled.
ExportPreview previewExport(const ExportFormat& format, ExportInput input, Task& task);

/// The whole export. Throws an Error as soon as it passes `mostBytes`.
std::string exportText(const ExportFormat& format, const ExportInput& input, std::size_t mostBytes,
                       Task& task);

} // namespace keyloom
