#include "app/gui/code/export_choices.h"

#include "app/gui/cost/costs.h"
#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/patterns/query_bar.h"
#include "app/gui/window/workspace.h"
#include "core/edit/naming.h"

namespace keyloom::gui {

ExportInput exportInputOf(Workspace& workspace, const ExportFormat& format) {
    const Document& document = workspace.document();
    const Model& model = document.model();
    ExportInput input{.model = document.snapshot(),
                      .prices = savedPrices(),
                      .store = document.store(),
                      .report = workspace.findings().report()};
    if (format.scope == ExportFormat::Scope::Table)
        input.table =
            model.tables[std::min(workspace.samples().items().table(), model.tables.size() - 1)].name;
    if (format.scope != ExportFormat::Scope::Pattern)
        return input;
    const PatternRun& run = workspace.patterns().queryBar().patternRun();
    const std::vector<std::string> names = patternNames(model);
    input.pattern = run.name().empty() && !names.empty() ? names[0] : run.name();
    // What was typed outlives a parameter that an edit removes.
    if (const PlannedPattern* planned = run.planned(); planned && planned->meaning)
        for (const auto& [name, text] : run.typed())
            if (findNamed(planned->meaning->parameters, name))
                input.parameters[name] = text;
    return input;
}

} // namespace keyloom::gui
