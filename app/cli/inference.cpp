#include "app/cli/inference.h"

#include "app/cli/terminal.h"

namespace keyloom::cli {

Model inferAndReport(const Model& model, const std::string& source) {
    Inference inference = [&] {
        Progress progress("Inferring entities");
        return inferEntities(model, progress.task());
    }();
    printNote(source + ": " + inference.summary());
    for (const InferenceNote& note : inference.notes)
        (note.isWarning ? printWarning : printNote)(source + ": " + note.text);
    return std::move(inference.model);
}

} // namespace keyloom::cli
