#pragma once

#include "app/gui/widgets/grid.h"
#include "core/infer/proposal.h"

class QStandardItemModel;

namespace keyloom::gui {

/// A read-only grid of a proposal's entities, or of some items.
class ProposalGrid : public Grid {
public:
    explicit ProposalGrid(const QString& name);

    /// A row for each entity with its templates, and a last one for the literal items if there are any.
    void showEntities(const Proposal& proposal);
    void showExamples(const Proposal& proposal, const Proposal::NewEntity& entity);
    void showLiteralItems(const Proposal& proposal);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitColumns();

    QStandardItemModel* m_cells;
};

} // namespace keyloom::gui
