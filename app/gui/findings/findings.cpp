#include "app/gui/findings/findings.h"

#include "app/gui/look/text.h"
#include "core/support/lists.h"

namespace keyloom::gui {
namespace {

using Mark = ListRow::Mark;

Mark markOf(const Finding& finding) {
    if (finding.accepted)
        return Mark::Good;
    return finding.severity == Severity::Error     ? Mark::Error
           : finding.severity == Severity::Warning ? Mark::Warning
                                                   : Mark::Note;
}

} // namespace

Findings::Findings(Document& document) : m_document(document), m_job(document.jobs(), this) {
    // The design's findings don't wait for a large store. When that comes, every proof is reused.
    connect(&document, &Document::modelChanged, this, &Findings::update);
    connect(&document, &Document::storeChanged, this, &Findings::update);
    update();
}

Findings::Key Findings::keyOf(const Subject& subject) {
    return {subject.kind == Subject::Kind::Link ? Subject::Kind::Pattern : subject.kind, subject.name,
            subject.table, subject.part};
}

std::shared_ptr<const Findings::Checked> Findings::listed(Report report) {
    auto checked = std::make_shared<Checked>();
    for (const Finding& finding : report.findings) {
        if (!finding.accepted) {
            Subject whole = finding.cause;
            whole.part.clear();
            for (const Subject& subject : {finding.cause, whole})
                checked->gravest.emplace(keyOf(subject), checked->entries.size());
        }
        Selection cause{finding.cause};
        if (finding.sample)
            cause.item = ItemRef{finding.sample->table, finding.sample->origin};
        checked->entries.push_back({markOf(finding), qs(finding.message), std::move(cause)});
    }
    checked->report = std::make_shared<const Report>(std::move(report));
    return checked;
}

void Findings::update() {
    m_job.start({},
                [this, model = m_document.snapshot(), chart = m_document.sharedChart(),
                 store = m_document.store(), previous = report()](Task& task) -> Jobs::Finish {
                    return [this, checked = listed(checkModel(model, chart, store, previous.get(), task))] {
                        auto earlier = std::exchange(m_checked, checked);
                        Q_EMIT changed();
                        m_document.jobs().discard(std::move(earlier));
                    };
                });
}

const Findings::Entry* Findings::gravest(const Subject& subject) const {
    const auto found = m_checked->gravest.find(keyOf(subject));
    return found == m_checked->gravest.end() ? nullptr : &entries()[found->second];
}

Mark Findings::badgeOf(const std::string& pattern) const {
    if (const Entry* entry = gravest(Subject::ofPattern(pattern)); entry && entry->mark != Mark::Note)
        return entry->mark;
    if (!report())
        return Mark::None;
    if (const ReadProof* proof = report()->proofOf(pattern))
        return proof->verdict == Verdict::Proved ? Mark::Good : Mark::Unknown;
    return findNamed(report()->writes, pattern) ? Mark::Good : Mark::None;
}

QString Findings::summary() const {
    return report() ? qs(report()->summary()) : QString();
}

} // namespace keyloom::gui
