#include "app/gui/infer/proposal_history.h"

#include "core/support/error.h"

namespace keyloom::gui {
namespace {

/// Each proposal holds its own copy of all the records.
constexpr std::size_t mostRecordsKept = 3'000'000;

} // namespace

ProposalHistory::ProposalHistory(Document& document) : m_document(document), m_job(document.jobs(), this) {
    connect(&document, &Document::modelChanged, this, &ProposalHistory::restart);
    restart();
}

void ProposalHistory::restart() {
    m_waiting.clear();
    m_document.jobs().discard(std::make_shared<decltype(m_steps)>(std::exchange(m_steps, {})));
    run([model = m_document.snapshot()](Task& task) { return Proposal(*model, task); });
}

void ProposalHistory::run(std::function<Proposal(Task&)> work) {
    const auto fail = [this](const QString& message) {
        m_waiting.clear();
        m_isBusy = false;
        Q_EMIT refused(message);
        Q_EMIT changed();
    };
    const auto propose = [this, fail, work = std::move(work)](Task& task) -> Jobs::Finish {
        try {
            return [this, proposal = std::make_shared<const Proposal>(work(task))] {
                m_steps.push_back(proposal);
                if (m_steps.size() > 2 &&
                    m_steps.size() * proposal->inference().recovered > mostRecordsKept) {
                    m_document.jobs().discard(std::move(m_steps.front()));
                    m_steps.erase(m_steps.begin());
                }
                runNext();
            };
        } catch (const Error& error) {
            return [fail, message = QString::fromUtf8(error.what())] { fail(message); };
        }
    };
    m_isBusy = true;
    m_job.start(tr("Inferring entities"), propose, [fail] { fail(tr("Cancelled.")); });
    Q_EMIT changed();
}

void ProposalHistory::runNext() {
    if (m_waiting.empty()) {
        m_isBusy = false;
        Q_EMIT changed();
        return;
    }
    Change next = std::move(m_waiting.front());
    m_waiting.pop_front();
    run([next = std::move(next), base = m_steps.back()](Task& task) { return next(*base, task); });
}

void ProposalHistory::change(Change change) {
    if (!current())
        return;
    m_waiting.push_back(std::move(change));
    if (!m_isBusy)
        runNext();
}

void ProposalHistory::undo() {
    if (!canUndo())
        return;
    m_document.jobs().discard(std::move(m_steps.back()));
    m_steps.pop_back();
    Q_EMIT changed();
}

void ProposalHistory::stop() {
    m_document.disconnect(this);
    m_job.cancel();
    m_document.jobs().discard(std::make_shared<decltype(m_steps)>(std::exchange(m_steps, {})));
}

} // namespace keyloom::gui
