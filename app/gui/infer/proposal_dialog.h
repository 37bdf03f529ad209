#pragma once

#include "app/gui/infer/proposal_history.h"

#include <QDialog>

class QLabel;
class QListWidget;
class QProgressBar;
class QPushButton;

namespace keyloom::gui {

class EntityControls;
class ProposalGrid;

/// Shows the entities inferred from a document's literal items. Accepting it applies them as one edit.
class ProposalDialog : public QDialog {
public:
    ProposalDialog(Document& document, QWidget* parent);

    /// Waits for changes that are under way.
    void accept() override;
    void done(int result) override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeButtons();
    void refresh();
    void showProposal(const Proposal& proposal);
    void showSelected();
    void showRefusal(const QString& message);

    Document& m_document;
    ProposalHistory m_history;
    const Proposal* m_shown = nullptr;
    /// The selection goes by name, or where that has gone, by row.
    std::string m_selectedName;
    int m_selectedRow = 0;
    bool m_appliesWhenReady = false;
    QLabel* m_summary;
    ProposalGrid* m_entities;
    EntityControls* m_controls;
    QLabel* m_refusal;
    ProposalGrid* m_examples;
    QListWidget* m_notes;
    QProgressBar* m_progress;
    QPushButton* m_undo = nullptr;
    QPushButton* m_apply = nullptr;
};

} // namespace keyloom::gui
