#pragma once

#include "core/exports/export_input.h"

// The whole design, for people to read. A faulty design gets one too, with its findings.
namespace keyloom {

Warnings writeMarkdown(const ExportInput& input, const Sink& sink, Task& task);
Warnings writeHtml(const ExportInput& input, const Sink& sink, Task& task);

} // namespace keyloom
