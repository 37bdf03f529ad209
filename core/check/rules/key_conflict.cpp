#include "core/check/rules/rules.h"
#include "core/check/wording.h"
#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/edit/table_edits.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    for (const Problem& problem : report.chart->problems)
        if (problem.kind == Problem::Kind::KeyConflict)
            findings.push_back(aboutProblem(problem, "Give each parent an index of its own."));
}

/// The later link loses the conflict, so it is the one to move.
Remedies propose(const Report& report, const Finding& finding) {
    Remedies remedies;
    const std::vector<Link>& links = report.model->links;
    for (std::size_t link = links.size(); link-- > 0;) {
        if (links[link].child != finding.cause.name)
            continue;
        remedies.push_back({fmt::format("Move {} to an index", links[link].name), [link](Model& model) {
                                Model scratch = model;
                                addSecondParent(scratch, model.links[link].child, model.links[link].parent);
                                model.tables = scratch.tables;
                                model.links[link].index = scratch.links.back().index;
                            }});
    }
    return remedies;
}

} // namespace

const Rule keyConflict{
    .name = "key-conflict",
    .summary = "Two links give one key attribute different templates.",
    .reason =
        "An item has one value for each key attribute, so an entity has one parent on the table and one "
        "on each index.",
    .bad = R"("entities": [{"name": "Team", "id": "{teamId}"}, {"name": "Club", "id": "{clubId}"},
             {"name": "Player", "id": "{playerId}"}],
"links": [{"name": "playersOfTeam", "parent": "Team", "child": "Player"},
          {"name": "playersOfClub", "parent": "Club", "child": "Player"}])",
    .good = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "indexes": [{"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": "GSI1SK"}]}],
"entities": [{"name": "Team", "id": "{teamId}"}, {"name": "Club", "id": "{clubId}"},
             {"name": "Player", "id": "{playerId}"}],
"links": [{"name": "playersOfTeam", "parent": "Team", "child": "Player"},
          {"name": "playersOfClub", "parent": "Club", "child": "Player", "index": "GSI1"}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
