#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    for (const ChartEntry* entry : soundEntities(*report.chart)) {
        const auto isUnique = [&](const std::string& name) {
            return findNamed(entry->attributes, name)->unique;
        };
        if (std::ranges::any_of(entry->identity, isUnique))
            continue;
        Names extra;
        std::size_t cell = 0;
        for (const std::size_t key : report.chart->tableOf(*entry).primary().keys()) {
            for (const std::string& name :
                 unknownSources(*entry, entry->keys[key].inputs(), entry->identity)) {
                const Attribute* attribute = findNamed(entry->attributes, name);
                if (contains(sourcesOf(*entry, entry->identity), name) ||
                    (attribute && attribute->values.size() == 1 && !attribute->optional))
                    continue;
                addOnce(extra, name);
                cell = key;
            }
        }
        if (!extra.empty())
            findings.push_back(aboutKey(
                report, *entry, cell,
                fmt::format("'s table key also holds {}, so a record can be stored twice with the same {}.",
                            listInWords(extra),
                            entry->identity.empty() ? "id" : listInWords(entry->identity)),
                fmt::format(
                    "Make sure that a record is always written with the same {}, or add that to its id.",
                    listInWords(extra))));
    }
}

} // namespace

const Rule identityNotEnforced{
    .name = "identity-not-enforced",
    .severity = Severity::Note,
    .summary = "The table key holds more than the identity, so one record can be stored twice.",
    .reason =
        "A conditional put guards one key. A retry that comes with another timestamp gets another key, and "
        "succeeds.",
    .bad = R"("entities": [{"name": "Order", "id": "{orderId}", "attributes": {"at": "timestamp"},
              "keys": {"PK": "Order#{orderId}", "SK": "{at}"}}])",
    .good = R"("entities": [{"name": "Order", "id": "{orderId}", "attributes": {"at": "timestamp"},
              "keys": {"PK": "Order#{orderId}", "SK": "Order"}}])",
    .check = find};

} // namespace keyloom::check
