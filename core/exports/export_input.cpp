#include "core/exports/export_input.h"

#include "core/check/report.h"

namespace keyloom {

std::shared_ptr<const ItemStore> storeOf(const ExportInput& input, Task& task) {
    if (input.report && input.report->model == input.model && input.report->store &&
        &input.report->store->chart() == input.report->chart.get())
        return input.report->store;
    return std::make_shared<const ItemStore>(
        *input.model, std::make_shared<const Chart>(flatten(*input.model)), input.store.get(), task);
}

std::shared_ptr<const Report> reportOf(const ExportInput& input, Task& task) {
    const std::shared_ptr<const ItemStore> store = storeOf(input, task);
    if (input.report && input.report->store == store)
        return input.report;
    const std::shared_ptr<const Chart> chart(store, &store->chart());
    return std::make_shared<const Report>(checkModel(input.model, chart, store, input.report.get(), task));
}

} // namespace keyloom
