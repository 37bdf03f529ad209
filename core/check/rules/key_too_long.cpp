#include "core/check/lengths.h"
#include "core/check/rules/rules.h"
#include "core/check/sample_findings.h"
#include "core/check/wording.h"
#include "core/dynamo/limits.h"

namespace keyloom::check {
namespace {

/// The first attribute of a partition or sort key, and how far all of its attributes go past the limit.
struct Excess {
    std::size_t key = 0;
    std::string words;
};

template <class Length>
std::vector<Excess> excessesOf(const TableLayout& table, const IndexLayout& index, const Length& lengthOf) {
    std::vector<Excess> excesses;
    for (const auto& [side, limit] : {std::pair(&index.partitionKey, limits::partitionKeyBytes),
                                      std::pair(&index.sortKey, limits::sortKeyBytes)}) {
        std::size_t bytes = 0;
        for (const std::size_t key : *side)
            bytes += table.keys[key].type == Type::Number ? 0 : lengthOf(key);
        if (bytes > limit)
            excesses.push_back({side->front(), fmt::format("{} long, and DynamoDB allows {}.",
                                                           counted(bytes, "byte"), counted(limit, "byte"))});
    }
    return excesses;
}

void findDeclared(const Report& report, const ChartEntry& entry, std::vector<Finding>& findings) {
    const TableLayout& table = report.chart->tableOf(entry);
    const auto lengthOf = [&](std::size_t key) { return declaredLength(entry, entry.keys[key]); };
    std::vector<std::size_t> reported;
    for (const IndexLayout& index : table.indexes) {
        for (const Excess& excess : excessesOf(table, index, lengthOf)) {
            if (!entry.isIn(index) || contains(reported, excess.key))
                continue;
            reported.push_back(excess.key);
            findings.push_back(
                aboutKey(report, entry, excess.key,
                         fmt::format("'s {} can be {}", table.keys[excess.key].name, excess.words),
                         "Lower the maxLength of its attributes, or key on something shorter."));
        }
    }
}

std::string literalFault(const TableLayout& table, const ItemView& item) {
    for (const IndexLayout& index : table.indexes)
        for (const Excess& excess :
             excessesOf(table, index, [&](std::size_t key) { return item.key(key).bytes().size(); }))
            return fmt::format(": {} is {}", table.keys[excess.key].name, excess.words);
    return {};
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (const ChartEntry& entry : report.chart->entries)
        if (entry.fault.empty())
            findDeclared(report, entry, findings);
    constexpr std::string_view advice = "Shorten the value, or key on something shorter.";
    addSampleFindings(
        report,
        [](const SampleFault& fault) {
            return fault.refusal && fault.refusal->kind == Refusal::Kind::KeyTooLong;
        },
        advice, findings);
    addLiteralItemFindings(report, literalFault, advice, findings);
}

} // namespace

const Rule keyTooLong{
    .name = "key-too-long",
    .severity = Severity::Warning,
    .inSamples = Severity::Error,
    .summary = "The declared lengths allow a key that DynamoDB refuses.",
    .reason =
        "A partition key holds 2,048 bytes and a sort key 1,024. The rule counts a character as one byte, "
        "and an attribute with no `maxLength` as none.",
    .bad = R"("entities": [{"name": "Page", "id": "{url}", "attributes": {"url": {"maxLength": 2000}}}])",
    .good = R"("entities": [{"name": "Page", "id": "{pageId}", "attributes": {"url": {"maxLength": 2000}}}])",
    .check = find};

} // namespace keyloom::check
