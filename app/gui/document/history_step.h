#pragma once

#include "core/model/model.h"

#include <QUndoCommand>

namespace keyloom::gui {

/// What each command in a document's history is.
class HistoryStep : public QUndoCommand {
public:
    using QUndoCommand::QUndoCommand;
    virtual const std::shared_ptr<const Model>& modelBefore() const = 0;
};

} // namespace keyloom::gui
