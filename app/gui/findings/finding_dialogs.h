#pragma once

#include "core/check/fixes.h"

class QString;
class QWidget;

// Each opens a modal dialog and returns. The callback runs only if the user agrees.
namespace keyloom::gui {

/// A table with a line for what each change removes, and one for what it adds.
QString changesHtml(const std::vector<FieldChange>& changes);

void previewFixes(QWidget* parent, const Finding& finding, const std::vector<Fix>& fixes,
                  const std::function<void(const Fix&)>& apply);
void askForReason(QWidget* parent, const Finding& finding,
                  const std::function<void(const std::string&)>& accept);

} // namespace keyloom::gui
