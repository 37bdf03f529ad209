#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"
#include "core/edit/entity_edits.h"

#include <cmath>

namespace keyloom::check {
namespace {

/// How many records of `entity` there are for each of its ancestor, if the links say.
std::optional<double> countBelow(const Model& model, const std::string& ancestor, std::string entity,
                                 const std::string& index) {
    double count = 1;
    for (std::size_t step = 0; entity != ancestor; ++step) {
        const Link* link = parentLink(model, entity, index);
        if (!link || !link->fanOut || step > model.links.size())
            return std::nullopt;
        count *= *link->fanOut;
        entity = link->parent;
    }
    return count;
}

std::string priceInWords(const Report& report, const PlannedPattern& planned, const Names& others) {
    double items = 1;
    for (const std::string& other : others) {
        const auto count = countBelow(*report.model, planned.pattern.returns[0], other,
                                      indexOf(*report.chart, *planned.plan).name);
        if (!count || planned.pattern.returns.size() > 1)
            return ", and pays for them";
        items += *count;
    }
    return fmt::format(": about {} for each one returned",
                       counted(static_cast<std::size_t>(std::round(std::clamp(items, 1.0, 1e15))), "item"));
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (std::size_t read = 0; read < report.plans.size(); ++read) {
        const PlannedPattern& planned = report.plans[read];
        const std::vector<Witness>& witnesses = report.proofs[read].alsoRead;
        if (witnesses.empty())
            continue;
        Names others;
        for (const Witness& witness : witnesses)
            others.push_back(report.chart->entries[witness.records[0].entry].name);
        Names named(others.begin(), others.begin() + (others.size() > 4 ? 3 : std::ssize(others)));
        if (named.size() < others.size())
            named.push_back(fmt::format("{} other entities'", others.size() - named.size()));
        Finding finding = aboutRead(
            report, planned,
            fmt::format(" also reads {} items{}.", listInWords(named), priceInWords(report, planned, others)),
            "Give those items sort keys outside the range that it reads, as a flat layout does.",
            witnesses.data());
        for (const Witness& witness : witnesses)
            addOnce(finding.entities, witness.records[0].entity);
        findings.push_back(std::move(finding));
    }
}

} // namespace

const Rule overRead{
    .name = "over-read",
    .severity = Severity::Warning,
    .summary = "The answer is right, but the query reads and pays for other entities' items.",
    .reason = "A filter drops items after they are read. Nested keys do this to any list of parents, whose "
              "children lie between them.",
    .bad = R"("entities": [{"name": "Org", "id": "{orgId}"}, {"name": "User", "id": "{userId}"},
             {"name": "Ticket", "id": "{ticketId}"}],
"links": [{"name": "usersOfOrg", "parent": "Org", "child": "User"},
          {"name": "ticketsOfUser", "parent": "User", "child": "Ticket"}])",
    .good = R"("entities": [{"name": "Org", "id": "{orgId}"}, {"name": "User", "id": "{userId}"},
             {"name": "Ticket", "id": "{ticketId}"}],
"links": [{"name": "usersOfOrg", "parent": "Org", "child": "User"},
          {"name": "ticketsOfUser", "parent": "User", "child": "Ticket", "layout": "flat"}])",
    .check = find,
    .remedies = readRemedies};

} // namespace keyloom::check
