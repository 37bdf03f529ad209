#include "app/gui/migrate/baselines.h"

#include "app/gui/document/history_step.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/model/sample_count.h"

#include <QFileInfo>

namespace keyloom::gui {
namespace {

constexpr int recentSteps = 20;

/// The model once so many steps had been taken.
const Document::Snapshot& versionAfter(Document& document, int steps) {
    if (steps == document.history().index())
        return document.snapshot();
    return static_cast<const HistoryStep*>(document.history().command(steps))->modelBefore();
}

/// The last step that brought in a new entity's data, other than the very last; or 0.
int dataStep(Document& document) {
    const std::size_t entitiesAtFirst = versionAfter(document, 0)->entities.size();
    for (int step = document.history().index() - 1; step > 0; --step) {
        const Model& after = *versionAfter(document, step);
        if (sampleCount(after) > sampleCount(*versionAfter(document, step - 1)) + 1 &&
            after.entities.size() > entitiesAtFirst)
            return step;
    }
    return 0;
}

/// The step after which the model most likely stands for the live table: it has its data, and not yet the
/// patterns that were added to it.
int likeliestStep(Document& document) {
    const int steps = document.history().index();
    const int data = dataStep(document);
    if (data == 0 && !versionAfter(document, 0)->entities.empty())
        return 0;
    for (int step = data; step < steps; ++step)
        if (versionAfter(document, step + 1)->patterns.size() >
                versionAfter(document, step)->patterns.size() &&
            !versionAfter(document, step)->entities.empty())
            return step;
    return data > 0 ? data : std::max(0, steps - 1);
}

} // namespace

std::vector<Baseline> baselinesOf(const MainWindow& window, Workspace& workspace) {
    Document& document = workspace.document();
    const DocumentFile& file = workspace.file();
    const auto after = [&](int step) {
        return Baseline{
            step == 0 ? MainWindow::tr("As it was opened")
                      : MainWindow::tr("After edit %1: %2").arg(step).arg(document.history().text(step - 1)),
            versionAfter(document, step)};
    };
    const int last = std::max(0, document.history().index() - 1);
    const int likeliest = likeliestStep(document);
    std::vector<Baseline> baselines{after(likeliest)};
    if (QFileInfo::exists(file.path())) {
        // Just after a save there is no difference from the file.
        const bool comesFirst = file.isModified() || document.history().index() == 0;
        baselines.insert(comesFirst ? baselines.begin() : baselines.end(),
                         {MainWindow::tr("The saved file, %1").arg(file.title()), nullptr, file.path()});
    }
    for (int step = last; step >= 0; --step)
        if (step != likeliest && (step == 0 || step > last - recentSteps))
            baselines.push_back(after(step));
    for (Workspace* other : window.workspaces())
        if (other != &workspace)
            baselines.push_back({MainWindow::tr("The open model %1").arg(other->file().title()),
                                 other->document().snapshot()});
    return baselines;
}

} // namespace keyloom::gui
