#include "core/check/remedies/key_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

/// Whether the condition can come out as `wanted` for a record that lacks the `absent` attributes.
bool mayBe(bool wanted, const Condition& condition, const Names& absent) {
    const auto partMay = [&](const Condition& part) { return mayBe(wanted, part, absent); };
    if (condition.kind == Condition::Kind::Not)
        return mayBe(!wanted, condition.parts[0], absent);
    if (condition.kind == Condition::Kind::And || condition.kind == Condition::Kind::Or)
        return wanted == (condition.kind == Condition::Kind::And)
                   ? std::ranges::all_of(condition.parts, partMay)
                   : std::ranges::any_of(condition.parts, partMay);
    const auto isAbsent = [&](const std::string& name) { return contains(absent, name); };
    return !std::ranges::all_of(attributesOf(condition), isAbsent) ||
           evaluate(condition, [](std::string_view) { return ValueView(); }) == wanted;
}

/// Whether a record without the attribute can come to a case that needs it.
bool isNeeded(const ChartEntry& entry, const ChartKey& key, const Attribute& attribute) {
    Names absent{attribute.name, attribute.presentWith};
    for (const Attribute& other : entry.attributes)
        if (other.presentWith == attribute.name || contains(sourcesOf(entry, {other.name}), attribute.name))
            absent.push_back(other.name);
    for (const KeyCase& each : key.cases) {
        if (contains(sourcesOf(entry, each.text.attributes()), attribute.name) &&
            mayBe(true, each.when, absent))
            return true;
        if (!mayBe(false, each.when, absent))
            break;
    }
    return false;
}

Names optionalInputs(const ChartEntry& entry, const ChartKey& key) {
    Names names;
    for (const Attribute& attribute : entry.attributes)
        if (attribute.optional && !attribute.defaultValue && attribute.generate == Generator::None &&
            isNeeded(entry, key, attribute))
            names.push_back(attribute.name);
    return names;
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (const ChartEntry* entry : soundEntities(*report.chart)) {
        const TableLayout& table = report.chart->tableOf(*entry);
        for (const std::size_t key : table.primary().keys())
            if (const Names names = optionalInputs(*entry, entry->keys[key]); !names.empty())
                findings.push_back(aboutKey(
                    report, *entry, key,
                    fmt::format("'s {} needs {}, which {} optional, so some records can't be stored.",
                                table.keys[key].name, listInWords(names), verbFor(names)),
                    fmt::format("Make {} required, or take it out of the table key.", listInWords(names))));
    }
}

Remedies propose(const Report& report, const Finding& finding) {
    const ChartEntry& entry = report.chart->entry(finding.cause.name);
    const std::size_t key = report.chart->tableOf(entry).keyPosition(finding.attribute).value();
    return {makeRequired(entry, optionalInputs(entry, entry.keys[key]))};
}

} // namespace

const Rule optionalKey{
    .name = "optional-key",
    .summary = "A table key needs an optional attribute.",
    .reason =
        "An index can leave a record out, but the table can't. A record without the attribute is refused.",
    .bad = R"("entities": [{"name": "Visit", "keys": {"PK": "Site#{siteId}", "SK": "{campaign}#{visitId}"},
              "attributes": {"campaign": {"optional": true}}}])",
    .good = R"("entities": [{"name": "Visit", "keys": {"PK": "Site#{siteId}", "SK": "{campaign}#{visitId}"},
              "attributes": {"campaign": {"default": "none"}}}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
