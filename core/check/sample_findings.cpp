#include "core/check/sample_findings.h"

#include <fmt/core.h>

namespace keyloom::check {

void addSampleFindings(const Report& report, const std::function<bool(const SampleFault&)>& wanted,
                       std::string_view fix, std::vector<Finding>& findings) {
    for (const SampleFault& fault : report.sampleFaults.listed) {
        if (!wanted(fault))
            continue;
        const Chart& chart = report.store->chart();
        Finding finding{.message = fault.message,
                        .fix = std::string(fix),
                        .cause = Subject::ofTable(chart.tables[fault.table].name),
                        .attribute = fault.refusal ? fault.refusal->attribute : "",
                        .sample = SamplePlace{fault.table, fault.origin}};
        if (fault.origin.entry) {
            const ChartEntry& entry = chart.entries[*fault.origin.entry];
            // The entity's own finding already says why it makes no items.
            if (!entry.fault.empty())
                continue;
            finding.entities = {entry.isMarker() ? entry.markerOf : entry.name};
            finding.cause = Subject::ofEntity(finding.entities[0]);
        }
        findings.push_back(std::move(finding));
    }
}

void addLiteralItemFindings(const Report& report,
                            const std::function<std::string(const TableLayout&, const ItemView&)>& faultOf,
                            std::string_view fix, std::vector<Finding>& findings) {
    for (std::size_t table = 0; report.store && table < report.store->tables().size(); ++table) {
        const TableItems& items = report.store->tables()[table];
        const std::size_t most = findings.size() + Report::listedSamples;
        for (const PlacedBlock& block : items.blocks) {
            for (std::size_t row = 0; !block.origin.entry && row < block.items->sizes.size(); ++row) {
                const std::string fault = faultOf(*items.layout, {*block.items, row});
                const std::size_t number = block.origin.row + row;
                if (!fault.empty() && findings.size() < most)
                    findings.push_back(
                        {.message = fmt::format("{} item {}{}", items.layout->name, number + 1, fault),
                         .fix = std::string(fix),
                         .cause = Subject::ofTable(items.layout->name),
                         .sample = SamplePlace{table, {std::nullopt, number}}});
            }
        }
    }
}

} // namespace keyloom::check
