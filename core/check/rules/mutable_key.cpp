#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

/// Those declared mutable, and those that an update changes whatever they declare.
Names changingInputs(const Report& report, const ChartEntry& entry, std::size_t key) {
    Names names;
    const Names inputs = entry.keys[key].inputs();
    const Names sources = sourcesOf(entry, inputs);
    for (const Attribute& attribute : entry.attributes)
        if (attribute.isMutable && (contains(inputs, attribute.name) || contains(sources, attribute.name)))
            names.push_back(attribute.name);
    for (const WriteImpact& write : report.writes)
        for (const WriteImpact::RebuiltKey& rebuilt : write.rebuiltKeys)
            if (&report.chart->entries[write.entry] == &entry && rebuilt.key == key)
                for (const std::string& name : rebuilt.changed)
                    addOnce(names, name);
    return names;
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (const ChartEntry* entry : soundEntities(*report.chart)) {
        const TableLayout& table = report.chart->tableOf(*entry);
        for (const std::size_t key : table.primary().keys())
            if (const Names names = changingInputs(report, *entry, key); !names.empty())
                findings.push_back(aboutKey(
                    report, *entry, key,
                    fmt::format("'s {} holds {}, which can change, but a table key can't be updated.",
                                table.keys[key].name, listInWords(names)),
                    fmt::format("Move {} to an index key, or delete and put the item in one transaction.",
                                listInWords(names))));
    }
}

} // namespace

const Rule mutableKey{
    .name = "mutable-key",
    .severity = Severity::Warning,
    .summary = "A table key holds an attribute that is `mutable`, or that an update changes.",
    .reason = "Each change must delete the item and put a new one, along with any children under its key. An "
              "index key has no such trouble.",
    .bad = R"("entities": [{"name": "Task", "attributes": {"status": {"mutable": true}},
              "keys": {"PK": "List#{listId}", "SK": "{status}#{taskId}"}}])",
    .good = R"("entities": [{"name": "Task", "attributes": {"status": {"mutable": true}},
              "keys": {"PK": "List#{listId}", "SK": "{taskId}"}}])",
    .check = find};

} // namespace keyloom::check
