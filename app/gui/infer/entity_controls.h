#pragma once

#include "app/gui/infer/proposal_history.h"

#include <QWidget>

class QHBoxLayout;
class QLineEdit;
class QMenu;
class QPushButton;

namespace keyloom::gui {

/// The names of one proposed entity and of its key parts, and its Merge and Split buttons.
class EntityControls : public QWidget {
public:
    explicit EntityControls(ProposalHistory& history);

    /// Null disables the controls.
    void showEntity(const Proposal::NewEntity* entity);
    /// Asks for the rename that has been typed, if one has.
    void commit();

private:
    QLineEdit* makeField(const QString& name);
    void showParts();
    void fillMergeMenu(QMenu& menu);
    void fillSplitMenu(QMenu& menu);

    ProposalHistory& m_history;
    /// Without its examples.
    Proposal::NewEntity m_entity;
    QLineEdit* m_name;
    QWidget* m_partsField;
    QHBoxLayout* m_partsRow;
    std::vector<QLineEdit*> m_parts;
    QPushButton* m_merge;
    QPushButton* m_split;
};

} // namespace keyloom::gui
