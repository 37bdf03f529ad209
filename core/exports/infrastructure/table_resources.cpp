#include "core/exports/infrastructure/table_resources.h"

#include "core/cost/bill.h"
#include "core/exports/source_text.h"
#include "core/keys/validation.h"
#include "core/planner/planned_patterns.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <fmt/core.h>

#include <cmath>

namespace keyloom {
namespace {

/// CloudFormation allows 255, and the CDK and the outputs add to it.
constexpr int longestIdentifier = 100;

Identifier unusedIdentifier(const std::string& name, std::vector<std::string>& taken) {
    Identifier id = Identifier::of(name, "table");
    const std::string wanted = join(id.words, "");
    taken.push_back(unusedName(wanted, taken));
    if (taken.back() != wanted)
        id.words.push_back(taken.back().substr(wanted.size()));
    return id;
}

std::vector<std::string> attributeNamesIn(const Table& table) {
    std::vector<std::string> names = namesOf(keyAttributesOf(table));
    names.push_back(table.ttlAttribute);
    for (const Index& index : table.indexes)
        names.insert(names.end(), index.projection.attributes.begin(), index.projection.attributes.end());
    return names;
}

/// DynamoDB's default quota for a table or an index.
constexpr double mostUnits = 40'000;

/// Enough for the busiest second of a table with its local indexes, or of a global index.
Throughput throughputOf(const cost::Bill& bill, const Chart& chart, const cost::IndexCost& owner,
                        Warnings& warnings) {
    double reads = 0;
    double writes = 0;
    for (const cost::IndexCost& cost : bill.indexes) {
        if (cost.table == owner.table &&
            (chart.tables[cost.table].indexes[cost.index].local ? 0 : cost.index) == owner.index) {
            reads += cost.peakReadUnits;
            writes += cost.peakWriteUnits;
        }
    }
    if (std::max(reads, writes) > mostUnits)
        warnings.push_back(
            fmt::format("{} needs more than the 40,000 units a second that DynamoDB allows until you "
                        "ask for a higher quota.",
                        owner.name));
    const auto whole = [](double units) {
        return std::llround(std::clamp(std::ceil(units - 1e-9), 1.0, 1e15));
    };
    return {whole(reads), whole(writes)};
}

void provision(std::vector<TableResource>& resources, const Model& model, Warnings& warnings, Task& task) {
    const Chart chart = flatten(model);
    const cost::Bill bill = cost::billOf(model, chart, planPatterns(model, chart, task));
    for (const cost::IndexCost& cost : bill.indexes) {
        TableResource& resource = resources[cost.table];
        const IndexLayout& index = chart.tables[cost.table].indexes[cost.index];
        if (!resource.isProvisioned() || index.local)
            continue;
        const bool hasTraffic = std::ranges::any_of(bill.indexes, [&](const cost::IndexCost& each) {
            return each.table == cost.table && each.peakReadUnits + each.peakWriteUnits > 0;
        });
        if (hasTraffic && index.isTable())
            resource.throughput.table = throughputOf(bill, chart, cost, warnings);
        else if (hasTraffic)
            resource.throughput.indexes.push_back({index.name, throughputOf(bill, chart, cost, warnings)});
        else if (index.isTable())
            warnings.push_back(
                fmt::format("{} is provisioned, but no pattern gives it a rate. It gets {} read units "
                            "and {} write units a second.",
                            cost.name, Throughput().readUnits, Throughput().writeUnits));
    }
}

} // namespace

Identifier Identifier::of(std::string_view name, const std::string& noun) {
    static const QRegularExpression word("[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+");
    const QString letters = QString::fromUtf8(QByteArrayView(name))
                                .normalized(QString::NormalizationForm_KD)
                                .remove(QRegularExpression("\\p{M}"))
                                .left(longestIdentifier);
    Identifier id;
    for (const QRegularExpressionMatch& match : word.globalMatch(letters))
        id.words.push_back(match.captured().toLower().toStdString());
    if (id.words.empty() || id.words[0][0] <= '9')
        id.words.insert(id.words.begin(), noun);
    else if (id.words.back() != noun)
        id.words.push_back(noun);
    return id;
}

std::string Identifier::pascalCase() const {
    return capitalised(camelCase());
}

std::string Identifier::camelCase() const {
    std::string text;
    for (const std::string& word : words)
        text += text.empty() ? word : capitalised(word);
    return text;
}

std::string Identifier::snakeCase() const {
    return join(words, "_");
}

void requireSoundTables(const Model& model) {
    std::vector<std::string> faults;
    for (const Problem& problem : validate(model))
        if (problem.subject.kind == Subject::Kind::Table || problem.subject.kind == Subject::Kind::Index)
            faults.push_back(problem.message);
    if (!faults.empty())
        throw DesignFault("DynamoDB would refuse this design. " + join(faults, " "));
}

std::vector<TableResource> tableResources(const ExportInput& input, Warnings& warnings, Task& task) {
    requireSoundTables(*input.model);
    std::vector<TableResource> resources;
    std::vector<std::string> taken;
    resources.reserve(input.model->tables.size());
    for (const Table& table : input.model->tables)
        resources.push_back({table, unusedIdentifier(table.name, taken)});
    if (std::ranges::any_of(resources, &TableResource::isProvisioned))
        provision(resources, *input.model, warnings, task);
    return resources;
}

void refuseNames(const Model& model, const std::function<bool(const std::string&)>& isChanged,
                 std::string_view cause) {
    for (const Table& table : model.tables)
        for (const std::string& name : attributeNamesIn(table))
            if (isChanged(name))
                throw DesignFault(table.name, fmt::format("The attribute name {} {}. Rename it.",
                                                          stringLiteral(name), cause));
}

std::string originComment(std::string_view mark, const Model& model) {
    return commentLine(mark, fmt::format("The DynamoDB {}{}, generated by Keyloom.",
                                         model.tables.size() == 1 ? "table" : "tables",
                                         model.name.empty() ? "" : " of " + shortened(model.name)));
}

std::string descriptionComment(std::string_view mark, const std::string& name, const Annotated& part) {
    // The name comes first, so that a description is never a directive to a compiler or a linter.
    return trimmed(part.description).empty() ? "" : commentLine(mark, name + ": " + part.description);
}

std::string_view projectionType(const Projection& projection) {
    return projection.kind == Projection::Kind::All        ? "ALL"
           : projection.kind == Projection::Kind::KeysOnly ? "KEYS_ONLY"
                                                           : "INCLUDE";
}

bool hasMultiAttributeKey(const Index& index) {
    return index.partitionKey.size() > 1 || index.sortKey.size() > 1;
}

} // namespace keyloom
