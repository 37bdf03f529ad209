#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"
#include "core/edit/naming.h"

namespace keyloom::check {
namespace {

/// The attribute that stopped the plan, and then the others that the pattern would also miss.
Names unprojected(const Chart& chart, const PlannedPattern& planned) {
    const std::string first = planned.rejection  ? planned.rejection->unprojected()
                              : planned.obstacle ? planned.obstacle->attribute
                                                 : "";
    if (first.empty())
        return {};
    const Plan& plan = *provedPlan(planned);
    Names names{first};
    for (const Names& needed : {planned.meaning->select, attributesOf(plan.filter)}) {
        for (const std::string& name : needed) {
            const auto isUnstored = [&](std::size_t entry) {
                const Attribute* attribute = findNamed(chart.entries[entry].attributes, name);
                return attribute && !attribute->stored;
            };
            if (!chart.tables[plan.table].projects(indexOf(chart, plan), name) &&
                std::ranges::none_of(planned.meaning->returns, isUnstored))
                addOnce(names, name);
        }
    }
    return names;
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (const PlannedPattern& planned : report.plans) {
        const Names names = unprojected(*report.chart, planned);
        if (names.empty())
            continue;
        const std::string& index = indexOf(*report.chart, *provedPlan(planned)).name;
        findings.push_back(aboutRead(
            report, planned, fmt::format(" needs {}, which {} does not project.", listInWords(names), index),
            fmt::format("Add {} to the projection of {}.", listInWords(names), index)));
    }
}

Remedy project(std::string title, const Plan& plan, Names names) {
    return {std::move(title),
            [table = plan.table, index = plan.index, names = std::move(names)](Model& model) {
                Projection& projection = model.tables[table].indexes[index - 1].projection;
                projection.kind = Projection::Kind::Include;
                for (const std::string& name : names)
                    addOnce(projection.attributes, name);
                if (names.empty())
                    projection = {};
            }};
}

Remedies propose(const Report& report, const Finding& finding) {
    const PlannedPattern& planned = *findNamed(report.plans, finding.pattern);
    const Plan& plan = *provedPlan(planned);
    Names names = unprojected(*report.chart, planned);
    Remedies remedies{project("Project " + listInWords(names), plan, names)};
    // A derived plan's filter may need more than the attribute that stopped it.
    const std::string& type = report.chart->tables[plan.table].typeAttribute;
    for (const Names& more : {attributesOf(planned.meaning->where), type.empty() ? Names() : Names{type}}) {
        for (const std::string& name : more)
            addOnce(names, name);
        remedies.push_back(project("Project " + listInWords(names), plan, names));
    }
    remedies.push_back(project("Project everything", plan, {}));
    return remedies;
}

} // namespace

const Rule missingProjection{
    .name = "missing-projection",
    .summary = "The index lacks an attribute that the pattern selects or filters on.",
    .reason =
        "A global index holds only what it projects. Changing a projection leaves the items as they are, "
        "but a deployed index must be built again.",
    .bad = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "indexes": [{"name": "ByPayer", "partitionKey": "payerId", "projection": "KEYS_ONLY"}]}],
"entities": [{"name": "Bill", "id": "{billId}", "attributes": {"payerId": "string", "total": "number"}}],
"patterns": [{"name": "totals", "returns": ["Bill"], "given": ["payerId"], "select": ["total"]}])",
    .good = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "indexes": [{"name": "ByPayer", "partitionKey": "payerId", "projection": ["total"]}]}],
"entities": [{"name": "Bill", "id": "{billId}", "attributes": {"payerId": "string", "total": "number"}}],
"patterns": [{"name": "totals", "returns": ["Bill"], "given": ["payerId"], "select": ["total"]}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
