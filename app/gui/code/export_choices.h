#pragma once

#include "core/exports/export_formats.h"

namespace keyloom::gui {

class Workspace;

/// The model as it is now, with the table on show or the pattern last selected, if the format takes one.
ExportInput exportInputOf(Workspace& workspace, const ExportFormat& format);

} // namespace keyloom::gui
