#include "app/gui/patterns/pattern_run.h"

#include "core/edit/pattern_edits.h"

namespace keyloom::gui {
namespace {

/// Up to here the comparison with the meaning is too quick to be worth showing the answer without it.
constexpr std::size_t fewItems = 50'000;

} // namespace

std::shared_ptr<const Preview> cancelledPreview() {
    return std::make_shared<Preview>(
        Preview{.fault = PatternRun::tr("The run was cancelled.").toStdString()});
}

PatternRun::PatternRun(Document& document, const PatternStandings& standings)
    : m_document(document), m_standings(standings), m_job(document.jobs(), this),
      m_model(document.snapshot()) {
    connect(&document, &Document::selectionChanged, this, &PatternRun::followSelection);
    connect(&document, &Document::modelChanged, this, &PatternRun::followModel);
    connect(&document, &Document::storeChanged, this, &PatternRun::followItems);
    connect(&standings, &PatternStandings::changed, this, [this] {
        followItems();
        Q_EMIT changed();
    });
}

void PatternRun::choose(const std::string& name) {
    if (m_document.subject() == Subject::ofPattern(name))
        followSelection();
    else
        m_document.select(Subject::ofPattern(name));
}

void PatternRun::stop() {
    m_name.clear();
    if (m_document.subject().kind == Subject::Kind::Pattern)
        m_document.select({});
    run();
}

void PatternRun::followSelection() {
    if (m_document.subject().kind != Subject::Kind::Pattern)
        return;
    if (std::exchange(m_name, m_document.subject().name) != m_name)
        m_preview.reset();
    ask();
}

void PatternRun::followModel() {
    const Document::Snapshot before = std::exchange(m_model, m_document.snapshot());
    if (m_name.empty())
        return;
    const std::string name = followPatternName(*before, *m_model, m_name);
    if (name == m_name)
        return;
    const auto typed = m_typed.extract(std::exchange(m_name, name));
    if (name.empty()) {
        run();
        followSelection();
    } else if (typed) {
        m_typed[name] = typed.mapped();
    }
}

void PatternRun::followItems() {
    // The store and its report come in either order, and a second report may follow.
    if (const auto items = store(); items && items != m_ranOn.lock())
        run();
}

const TypedParameters& PatternRun::typed() const {
    static const TypedParameters none;
    const auto found = m_typed.find(m_name);
    return found == m_typed.end() ? none : found->second;
}

void PatternRun::setValue(const std::string& parameter, const std::string& text) {
    if (text.empty())
        m_typed[m_name].erase(parameter);
    else
        m_typed[m_name][parameter] = text;
    ask();
}

void PatternRun::forgetValues() {
    m_typed.erase(m_name);
    ask();
}

void PatternRun::ask() {
    run();
    Q_EMIT asked();
    Q_EMIT changed();
}

std::shared_ptr<const ItemStore> PatternRun::store() const {
    const std::shared_ptr<const ItemStore>& items = m_document.store();
    const std::shared_ptr<const Report>& report = m_standings.report();
    return items && report && &items->chart() == report->chart.get() ? items : nullptr;
}

void PatternRun::run() {
    const PlannedPattern* pattern = planned();
    const std::shared_ptr<const ItemStore> items = store();
    m_job.cancel();
    m_ranOn = items;
    if (!pattern)
        deliver(nullptr);
    if (!pattern || !items)
        return;
    // The report keeps `pattern` alive.
    const auto compare = [this, pattern, items, report = m_standings.report()](const Preview& answer,
                                                                               Task& task) -> Jobs::Finish {
        const auto compared = std::make_shared<Preview>(answer);
        addDifference(*compared, *items, *pattern, task);
        return [this, compared] { deliver(compared); };
    };
    const auto answer = [this, pattern, items, compare, report = m_standings.report(),
                         values = typed()](Task& task) -> Jobs::Finish {
        const auto preview =
            std::make_shared<Preview>(previewPattern(*items, *pattern, report->plans, values, task));
        if (items->itemCount() <= fewItems)
            return compare(*preview, task);
        return [this, preview, compare] {
            m_job.start(tr("Comparing with the meaning"),
                        [preview, compare](Task& next) { return compare(*preview, next); });
            deliver(preview);
        };
    };
    m_job.start(tr("Running the pattern"), answer, [this] { deliver(cancelledPreview()); });
}

void PatternRun::deliver(std::shared_ptr<const Preview> preview) {
    auto earlier = std::exchange(m_preview, std::move(preview));
    Q_EMIT changed();
    m_document.jobs().discard(std::move(earlier));
}

} // namespace keyloom::gui
