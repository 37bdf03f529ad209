#pragma once

#include "core/formats/records/reading.h"

namespace keyloom::gui {

class Workspace;

/// Opens the dialog that maps a source's columns to an entity and previews the records. It also offers a new
/// entity. Text with no header fills the entity's attributes as `unheaded` says, if that is given.
void importRecords(Workspace& workspace, RecordSource source, const std::vector<std::string>& unheaded = {});

} // namespace keyloom::gui
