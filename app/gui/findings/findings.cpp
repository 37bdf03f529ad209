#include "app/gui/findings/findings.h"

#include "app/gui/look/text.h"
#include "core/store/sample_faults.h"
#include "core/support/text.h"

namespace keyloom::gui {

Findings::Findings(Document& document) : m_document(document), m_job(document.jobs(), this) {
    connect(&document, &Document::storeChanged, this, &Findings::update);
}

void Findings::update() {
    m_job.start({}, [this, store = m_document.store()](Task&) -> Jobs::Finish {
        std::vector<Entry> found;
        for (const Problem& problem : store->chart().problems)
            found.push_back({ListRow::Mark::Error, qs(problem.message), {problem.subject}});
        for (const SampleFault& fault : findSampleFaults(*store, 5).listed) {
            const Subject owner = fault.origin.entry
                                      ? Subject::ofEntity(store->chart().entries[*fault.origin.entry].name)
                                      : Subject::ofTable(store->chart().tables[fault.table].name);
            found.push_back(
                {ListRow::Mark::Warning, qs(fault.message), {owner, ItemRef{fault.table, fault.origin}}});
        }
        return [this, found] {
            m_entries = found;
            Q_EMIT changed();
        };
    });
}

const Findings::Entry* Findings::gravest(const Subject& subject) const {
    for (const Entry& entry : m_entries) {
        const Subject& cause = entry.cause.subject;
        if (cause.kind == subject.kind && cause.name == subject.name && cause.table == subject.table &&
            (subject.part.empty() || cause.part == subject.part))
            return &entry;
    }
    return nullptr;
}

QString Findings::summary() const {
    return m_entries.empty() ? tr("No findings") : qs(counted(m_entries.size(), "finding"));
}

} // namespace keyloom::gui
