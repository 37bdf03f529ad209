#include "core/check/remedies/key_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"
#include "core/dynamo/json.h"

namespace keyloom::check {
namespace {

std::string keyInWords(const TableLayout& table, ValueView item) {
    Names values;
    for (const std::size_t key : table.primary().keys())
        values.push_back(shortened(toDisplayText(item[table.keys[key].name])));
    return join(values, ", ");
}

/// The identifying attributes that the table key lacks, or holds only in part.
Names missingIdentity(const Chart& chart, const ChartEntry& entry, const Witness& witness) {
    Names missing = witness.attributes;
    for (const std::size_t key : chart.tableOf(entry).primary().keys())
        for (const KeyCase& each : entry.keys[key].cases)
            for (const Template::Part& part : each.text.parts())
                if (part.isHole && part.filters.empty())
                    std::erase(missing, part.text);
    return missing;
}

void find(const Report& report, std::vector<Finding>& findings) {
    const Chart& chart = *report.chart;
    for (const Prover::KeyClash& clash : report.clashes) {
        if (!clash.proof.witness)
            continue;
        const Witness& witness = *clash.proof.witness;
        const ChartEntry& entry = chart.entries[clash.first];
        const TableLayout& table = chart.tableOf(entry);
        std::string message =
            fmt::format(" and {} can get the same primary key ({}), so one would overwrite the other.",
                        chart.entries[clash.second].name, keyInWords(table, witness.items[0]));
        std::string fix =
            "Give each entity a prefix of its own, or one namespace if they share keys on purpose.";
        if (clash.first == clash.second) {
            message =
                fmt::format(" with {} gets the same primary key as one with {}, and would overwrite it.",
                            valuesInWords(witness.records[0].record, witness.attributes),
                            valuesInWords(witness.records[1].record, witness.attributes));
            const Names missing = missingIdentity(chart, entry, witness);
            fix = missing.empty()
                      ? "Put the delimiter between the key's values, and keep it out of all but the last."
                      : fmt::format("Put the whole of {} into the table key.", listInWords(missing));
        }
        Finding finding = aboutKey(report, entry, table.primary().keys().back(), message, fix);
        for (const WitnessRecord& record : witness.records)
            addOnce(finding.entities, record.entity);
        finding.witness = witness;
        findings.push_back(std::move(finding));
    }
}

Remedies propose(const Report& report, const Finding& finding) {
    const Chart& chart = *report.chart;
    const Witness& witness = finding.witness.value();
    const ChartEntry& first = chart.entries[witness.records[0].entry];
    const ChartEntry& second = chart.entries[witness.records[1].entry];
    Remedies remedies;
    for (const ChartEntry* entry : {&second, &first})
        addDelimiterRemedies(chart, *entry, remedies);
    if (&first != &second) {
        for (const ChartEntry* entry : {&second, &first})
            remedies.push_back(addPrefix(chart, *entry, chart.tableOf(*entry).primary().keys().back()));
        remedies.push_back({"Prefix both", [one = remedies.back().apply,
                                            other = remedies[remedies.size() - 2].apply](Model& model) {
                                one(model);
                                other(model);
                            }});
        return remedies;
    }
    if (const Names missing = missingIdentity(chart, first, {.attributes = first.identity});
        !missing.empty()) {
        if (const Names fewer = missingIdentity(chart, first, witness); !fewer.empty() && fewer != missing)
            remedies.push_back(appendToTableKey(chart, first, fewer));
        remedies.push_back(appendToTableKey(chart, first, missing));
    }
    return remedies;
}

} // namespace

const Rule keyCollision{
    .name = "key-collision",
    .summary = "Two different records, of one entity or two, can get the same primary key.",
    .reason =
        "The second write replaces the first, with no error. Entities that share keys on purpose say so "
        "with one `namespace`.",
    .bad = R"("entities": [{"name": "Click", "id": "{clickId}", "attributes": {"at": "timestamp"},
              "keys": {"PK": "Visitor#{visitorId}", "SK": "{at}"}}])",
    .good = R"("entities": [{"name": "Click", "id": "{clickId}", "attributes": {"at": "timestamp"},
              "keys": {"PK": "Visitor#{visitorId}", "SK": "{at}#{clickId}"}}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
