#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"
#include "core/cost/read_volume.h"

#include <cmath>

namespace keyloom::check {
namespace {

/// With a figure only where the model's counts or fan-outs give one.
std::string priceInWords(const cost::Population& population, const PlannedPattern& planned) {
    const cost::ReadVolume volume =
        cost::volumeOf(population, planned.meaning.value(), planned.plan.value(), planned.pattern.results);
    const auto isStated = [&](const cost::ReadVolume::Part& part) {
        return population.hasStatedRatio(part.entry, volume.parts[0].entry);
    };
    const double items = volume.returned() > 0 ? std::round(volume.read() / volume.returned()) : 0;
    if (items < 2 || !std::ranges::all_of(volume.parts, isStated))
        return ", and pays for them";
    return fmt::format(": about {} for each one returned", cost::figure(items, "item"));
}

void find(const Report& report, std::vector<Finding>& findings) {
    std::optional<cost::Population> population;
    for (std::size_t read = 0; read < report.plans.size(); ++read) {
        const PlannedPattern& planned = report.plans[read];
        const std::vector<Witness>& witnesses = report.proofs[read].alsoRead;
        if (witnesses.empty())
            continue;
        if (!population)
            population.emplace(*report.model, *report.chart);
        Names others;
        for (const Witness& witness : witnesses)
            others.push_back(report.chart->entries[witness.records[0].entry].name);
        Names named(others.begin(), others.begin() + (others.size() > 4 ? 3 : std::ssize(others)));
        if (named.size() < others.size())
            named.push_back(fmt::format("{} other entities'", others.size() - named.size()));
        Finding finding = aboutRead(
            report, planned,
            fmt::format(" also reads {} items{}.", listInWords(named), priceInWords(*population, planned)),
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
