#include "core/check/lengths.h"
#include "core/check/rules/rules.h"
#include "core/check/sample_findings.h"
#include "core/dynamo/limits.h"

namespace keyloom::check {
namespace {

constexpr std::string_view advice = "Split the item, or keep its large values elsewhere, such as in S3.";

std::string sizeInWords(std::size_t bytes) {
    return fmt::format("{}, and DynamoDB allows {}.", counted(bytes, "byte"),
                       counted(limits::itemBytes, "byte"));
}

std::size_t declaredSize(const TableLayout& table, const ChartEntry& entry) {
    std::size_t bytes = 0;
    for (const Attribute& attribute : entry.attributes)
        if (attribute.stored && !table.keyPosition(attribute.name))
            bytes += attribute.name.size() + declaredLength(entry, attribute);
    for (std::size_t key = 0; key < table.keys.size(); ++key)
        if (entry.keys[key])
            bytes += table.keys[key].name.size() + declaredLength(entry, entry.keys[key]);
    return bytes;
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (const ChartEntry* entry : soundEntities(*report.chart)) {
        const double expected = findNamed(report.model->entities, entry->name)->itemBytes.value_or(0);
        const std::size_t bytes = std::max(declaredSize(report.chart->tableOf(*entry), *entry),
                                           static_cast<std::size_t>(std::clamp(expected, 0.0, 1e15)));
        if (bytes > limits::itemBytes)
            findings.push_back({fmt::format("{}'s items can be {}", entry->name, sizeInWords(bytes)),
                                std::string(advice),
                                Subject::ofEntity(entry->name),
                                {entry->name}});
    }
    addSampleFindings(
        report,
        [](const SampleFault& fault) {
            return fault.refusal && fault.refusal->kind == Refusal::Kind::ItemTooLarge;
        },
        advice, findings);
    addLiteralItemFindings(
        report,
        [](const TableLayout&, const ItemView& item) {
            return item.size() > limits::itemBytes ? " is " + sizeInWords(item.size()) : "";
        },
        advice, findings);
}

} // namespace

const Rule itemTooLarge{
    .name = "item-too-large",
    .severity = Severity::Warning,
    .inSamples = Severity::Error,
    .summary = "The declared lengths, or `itemBytes`, allow an item that DynamoDB refuses.",
    .reason = "An item holds 400 KB, attribute names included.",
    .bad =
        R"("entities": [{"name": "Mail", "id": "{mailId}", "attributes": {"body": {"maxLength": 1000000}}}])",
    .good =
        R"("entities": [{"name": "Mail", "id": "{mailId}", "attributes": {"bodyUrl": {"maxLength": 500}}}])",
    .check = find};

} // namespace keyloom::check
