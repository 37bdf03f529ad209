#pragma once

#include "core/formats/exported.h"
#include "core/model/model.h"

namespace keyloom {

struct ExportFormat {
    /// As `export --to` takes it.
    std::string id;
    std::string title;
    /// Of a file's name, with the dot.
    std::string suffix;
    Exported (*write)(const Model&);
};

const std::vector<ExportFormat>& exportFormats();

} // namespace keyloom
