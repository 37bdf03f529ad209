#include "core/exports/export_formats.h"

#include "core/formats/workbench.h"

namespace keyloom {

const std::vector<ExportFormat>& exportFormats() {
    static const std::vector<ExportFormat> formats{
        {"workbench", "NoSQL Workbench", ".json", exportWorkbench},
    };
    return formats;
}

} // namespace keyloom
