#include "app/gui/patterns/pattern_standings.h"

#include "app/gui/look/text.h"
#include "core/browse/pattern_outline.h"

namespace keyloom::gui {
namespace {

using Mark = ListRow::Mark;

Standing::Note verdictOf(const PlannedPattern& planned, const ReadProof& proof) {
    if (!planned.canRun())
        return {Mark::Error, qs(planned.fault())};
    if (proof.verdict == Verdict::Proved)
        return {Mark::Good, PatternStandings::tr("Proved right for all data")};
    if (proof.verdict == Verdict::Refuted)
        return {Mark::Error, PatternStandings::tr("Refuted: wrong for some data")};
    return {Mark::Unknown,
            PatternStandings::tr("Neither proved nor refuted. %1").arg(qs(proof.reason)).trimmed()};
}

Standing standingOf(const Chart& chart, const PlannedPattern& planned, const ReadProof& proof) {
    return {.summary = qs(noteOf(chart, planned)),
            .lines = planned.plan ? qs(planned.lines) : QStringList(),
            .notes = {verdictOf(planned, proof)},
            .planned = &planned};
}

Standing standingOf(const WriteImpact& write) {
    if (!write.fault.empty())
        return {.summary = PatternStandings::tr("has a fault"), .notes = {{Mark::Error, qs(write.fault)}}};
    return {.summary = qs(write.summary), .lines = qs(write.lines)};
}

void addFinding(Standing& standing, const Finding& finding, const Findings::Entry& entry) {
    // A finding may only repeat why there is no plan.
    if (standing.notes.empty() || !entry.message.contains(standing.notes[0].text, Qt::CaseInsensitive))
        standing.notes.push_back({entry.mark, finding.accepted
                                                  ? PatternStandings::tr("Accepted: %1").arg(entry.message)
                                                  : entry.message});
}

} // namespace

PatternStandings::PatternStandings(const Document& document, const Findings& findings)
    : m_document(document) {
    connect(&findings, &Findings::changed, this, [this, &findings] { adopt(findings); });
}

void PatternStandings::adopt(const Findings& findings) {
    const Report& report = *findings.report();
    m_standings.clear();
    for (std::size_t read = 0; read < report.plans.size(); ++read)
        m_standings.emplace(report.plans[read].name,
                            standingOf(*report.chart, report.plans[read], report.proofs[read]));
    for (const WriteImpact& write : report.writes)
        m_standings.emplace(write.name, standingOf(write));
    for (auto& [name, standing] : m_standings)
        standing.mark = findings.badgeOf(name);
    for (std::size_t each = 0; each < report.findings.size(); ++each)
        if (const auto found = m_standings.find(report.findings[each].pattern); found != m_standings.end())
            addFinding(found->second, report.findings[each], findings.entries()[each]);
    m_report = findings.report();
    Q_EMIT changed();
}

const Standing& PatternStandings::of(const std::string& name) const {
    static const Standing blank;
    auto found = m_standings.find(name);
    if (found == m_standings.end() && m_report && !name.empty())
        found = m_standings.find(followPatternName(m_document.model(), *m_report->model, name));
    return found == m_standings.end() ? blank : found->second;
}

} // namespace keyloom::gui
