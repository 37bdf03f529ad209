#pragma once

#include <memory>

namespace keyloom::migrate {
struct Migration;
}

namespace keyloom::gui {

class Workspace;

/// Tries the migration on an endpoint, and then applies it. Later edits of the model do not reach it.
void showRunDialog(Workspace& workspace, std::shared_ptr<const migrate::Migration> migration);

} // namespace keyloom::gui
