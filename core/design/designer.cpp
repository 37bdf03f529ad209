#include "core/design/designer.h"

#include "core/cost/bill.h"
#include "core/design/compaction.h"
#include "core/design/confirmation.h"
#include "core/design/reasons.h"
#include "core/design/tree_links.h"
#include "core/design/unserved.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using namespace design;

/// Of the bill: what compact items must save to be worth the harder reading.
constexpr double leastSavingOfCompaction = 0.03;

/// Searches, and searches again without whatever the prover does not confirm.
void addKeys(Design& design, const Brief& brief, Growth growth, const Stage& stage) {
    Task& task = stage.task;
    const std::size_t tables = brief.chart.tables.size();
    constexpr int mostRounds = 40;
    Catalogue catalogue(brief);
    for (int round = 0; round < mostRounds; ++round) {
        Draft draft{brief.model};
        for (std::size_t table = 0; table < tables; ++table)
            addToDraft(draft, catalogue, searchTable(catalogue, table, growth, stage.part(table, tables)));
        if (draft.placements.empty())
            return;
        if (confirm(draft, catalogue, task)) {
            addReasonsForKeys(brief, draft);
            if (brief.options.compact)
                if (Draft smaller = compacted(brief, draft); confirm(smaller, catalogue, task))
                    draft = std::move(smaller);
            design.model = withLinks(brief, draft, task);
            design.reasons.insert(design.reasons.end(), draft.reasons.begin(), draft.reasons.end());
            return;
        }
    }
}

/// A local index shares the table's partition key, so it is chosen once that is settled.
void addLocalIndexes(Design& design, const Brief& first, const Stage& stage) {
    const auto isWaiting = [&](const Need& need) {
        return first.meaningOf(need).consistent && !first.standing.served[need.read];
    };
    if (first.options.keepTableKeys || std::ranges::none_of(first.needs, isWaiting))
        return;
    DesignOptions options = first.options;
    options.keepTableKeys = true;
    const Model settled = design.model;
    addKeys(design, Brief(settled, options, stage.task), Growth::Local, stage);
}

bool needsNewTable(const Chart& before, const Chart& after) {
    const auto localsOf = [](const TableLayout& table) {
        return std::ranges::count_if(table.indexes, &IndexLayout::local);
    };
    for (std::size_t entry = 0; entry < before.entries.size(); ++entry)
        for (const std::size_t key : before.tableOf(before.entries[entry]).primary().keys())
            if (before.entries[entry].keys[key].cases != after.entries[entry].keys[key].cases)
                return true;
    return !std::ranges::equal(before.tables, after.tables, {}, localsOf, localsOf);
}

/// An index on the table's own keys, such as an inverted one, serves reads as soon as those are chosen.
bool indexesTableKeys(const TableLayout& table) {
    return std::ranges::any_of(table.indexes, [&](const IndexLayout& index) {
        return index.isGlobal() && !commonTo(index.keys(), table.primary().keys()).empty();
    });
}

Design designWith(const Model& model, const DesignOptions& options, const Stage& stage) {
    Task& task = stage.task;
    const Brief brief(model, options, task);
    Design design{.model = model};
    if (std::ranges::any_of(brief.chart.tables, indexesTableKeys)) {
        addKeys(design, brief, Growth::None, stage.part(0, 2));
        const Model settled = design.model;
        addKeys(design, Brief(settled, options, task), Growth::Global, stage);
    } else {
        addKeys(design, brief, Growth::Global, stage);
    }
    addLocalIndexes(design, brief, stage);
    stage.report(1);

    const Chart chart = flatten(design.model);
    const Standing standing(design.model, chart, task);
    design.reads = standing.plans.size();
    design.needsNewTable = needsNewTable(brief.chart, chart);
    design.monthlyUsd = cost::billOf(design.model, chart, standing.plans, options.prices).monthlyUsd;
    for (const TableLayout& table : chart.tables)
        design.globalIndexes +=
            static_cast<std::size_t>(std::ranges::count_if(table.indexes, &IndexLayout::isGlobal));
    for (std::size_t read = 0; read < standing.plans.size(); ++read)
        if (!standing.served[read] && (options.only.empty() || options.only == standing.plans[read].name))
            design.unserved.push_back(explainUnserved(brief, standing.plans[read], chart));
    return design;
}

/// Makes designs of one model under changed options, and reports how far the whole job is.
class Designer {
public:
    using Change = std::function<void(DesignOptions&)>;

    Designer(const Model& model, DesignOptions options, std::size_t runs, Task& task)
        : m_model(model), m_options(std::move(options)), m_runs(runs), m_task(task) {}

    Design variant(std::string title, const Change& change) {

        DesignOptions options = m_options;
        options.billFirst = false;
        change(options);
        Design design = designWith(m_model, options, Stage{m_task}.part(m_done++, m_runs));
        design.title = std::move(title);
        return design;
    }

    Design fewestIndexes() {
        return variant("Fewest indexes", [](DesignOptions&) {});
    }

    /// None if nothing is cheaper than `rival`. The search only estimates, so the real bill decides.
    std::optional<Design> cheaperThan(const Design& rival) {
        std::optional<Design> best;
        const auto consider = [&](std::string title, double leastSaving, const Change& change) {
            const Design& current = best ? *best : rival;
            if (current.monthlyUsd == 0 || rival.model == m_model)
                return;
            Design design = variant(std::move(title), change);
            if (design.unserved.size() <= current.unserved.size() &&
                design.monthlyUsd < current.monthlyUsd * (1 - leastSaving))
                best = std::move(design);
        };
        consider("Lowest bill", 1e-3, [](DesignOptions& options) { options.billFirst = true; });
        if (!m_options.compact)
            consider("Lowest bill, with compact items", leastSavingOfCompaction, [&](DesignOptions& options) {
                options.billFirst = best.has_value();
                options.compact = true;
            });
        return best;
    }

private:
    const Model& m_model;
    DesignOptions m_options;
    std::size_t m_runs;
    std::size_t m_done = 0;
    Task& m_task;
};

/// Where each read goes, and whether it filters. Designs that agree in this differ only in spelling.
Names outlineOf(const Design& design) {
    const Chart chart = flatten(design.model);
    Names outline{std::to_string(design.globalIndexes)};
    for (const PlannedPattern& read : planPatterns(design.model, chart))
        if (read.plan && findNamed(design.model.patterns, read.name))
            outline.push_back(
                fmt::format("{} {} {}", read.name, read.plan->index == 0, read.plan->filter.isEmpty()));
    std::ranges::sort(outline);
    return outline;
}

} // namespace

std::string Design::summary() const {
    return fmt::format("{}, {}{} of {} proved", counted(globalIndexes, "global index", "global indexes"),
                       monthlyUsd > 0 ? cost::dollars(monthlyUsd) + " a month, " : "",
                       reads - unserved.size(), counted(reads, "read"));
}

Design designKeys(const Model& model, const DesignOptions& options, Task& task) {
    Designer designer(model, options, options.billFirst ? 3 : 1, task);
    Design design = designer.fewestIndexes();
    return options.billFirst ? designer.cheaperThan(design).value_or(design) : design;
}

std::vector<Design> alternativeDesigns(const Model& model, const DesignOptions& options, Task& task) {
    constexpr std::size_t mostDesigns = 3;
    Designer designer(model, options, 5, task);
    std::vector<Design> designs{designer.fewestIndexes()};
    if (designs[0].model == model)
        return designs;
    if (auto cheaper = designer.cheaperThan(designs[0]))
        designs.insert(options.billFirst ? designs.begin() : designs.end(), std::move(*cheaper));
    std::vector<Names> outlines;
    std::ranges::transform(designs, std::back_inserter(outlines), outlineOf);
    const auto offer = [&](std::string title, const Designer::Change& change) {
        if (designs.size() == mostDesigns)
            return;
        Design design = designer.variant(std::move(title), change);
        if (const Names outline = outlineOf(design);
            !contains(outlines, outline) && design.unserved.size() <= designs[0].unserved.size()) {
            outlines.push_back(outline);
            designs.push_back(std::move(design));
        }
    };
    offer("Fewest filters", [](DesignOptions& changed) { changed.filters = false; });
    offer("Table keys kept", [](DesignOptions& changed) { changed.keepTableKeys = true; });
    return designs;
}

} // namespace keyloom
