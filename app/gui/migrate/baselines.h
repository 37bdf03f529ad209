#pragma once

#include "app/gui/document/document.h"

namespace keyloom::gui {

class MainWindow;
class Workspace;

/// A version that the open model can be compared with.
struct Baseline {
    QString title;
    /// Null for a file, which has yet to be read.
    Document::Snapshot model;
    QString path;
};

/// The saved file, versions from the undo history and the other open models, the likeliest first.
std::vector<Baseline> baselinesOf(const MainWindow& window, Workspace& workspace);

} // namespace keyloom::gui
