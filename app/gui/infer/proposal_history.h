#pragma once

#include "app/gui/document/document.h"
#include "core/infer/proposal.h"

#include <deque>

namespace keyloom::gui {

/// A document's proposal and the user's changes to it, each worked out on a worker, in turn.
class ProposalHistory : public QObject {
    Q_OBJECT

public:
    using Change = std::function<Proposal(const Proposal&, Task&)>;

    /// It starts again whenever the model changes.
    explicit ProposalHistory(Document& document);

    /// Null until the first is ready.
    const Proposal* current() const { return m_steps.empty() ? nullptr : m_steps.back().get(); }
    bool isBusy() const { return m_isBusy; }
    bool canUndo() const { return m_steps.size() > 1 && !m_isBusy; }

    void change(Change change);
    void undo();
    /// Cancels the work, and frees the proposals off the GUI thread.
    void stop();

Q_SIGNALS:
    /// The proposal, or whether one is being made.
    void changed();
    /// Changes that waited behind the refused one are dropped.
    void refused(const QString& message);

private:
    void restart();
    void run(std::function<Proposal(Task&)> work);
    void runNext();

    Document& m_document;
    LatestJob m_job;
    std::vector<std::shared_ptr<const Proposal>> m_steps;
    std::deque<Change> m_waiting;
    bool m_isBusy = false;
};

} // namespace keyloom::gui
