#include "core/check/remedies/key_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"
#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"

namespace keyloom::check {
namespace {

bool isTime(const Attribute& attribute) {
    return attribute.type == AttributeType::Timestamp ||
           (attribute.generate >= Generator::Now && attribute.generate <= Generator::NowMillis);
}

std::string idNameOf(const ChartEntry& entry) {
    return Template::parse(conventionalId(entry.name)).attributes()[0];
}

/// What tells records apart within one partition and under one parent.
Names ownPart(const Report& report, const ChartEntry& entry) {
    const IndexLayout& primary = report.chart->tableOf(entry).primary();
    const Names shared = sourcesOf(entry, entry.keys[primary.partitionKey[0]].inputs());
    Names names = sourcesOf(entry, entry.identity);
    if (names != shared)
        std::erase_if(names, [&](const std::string& name) { return contains(shared, name); });
    const Link* link = parentLink(*report.model, entry.name);
    if (const ChartEntry* parent = link ? findNamed(report.chart->entries, link->parent) : nullptr)
        std::erase_if(names, [&](const std::string& name) { return contains(parent->identity, name); });
    return names;
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (const ChartEntry* entry : soundEntities(*report.chart)) {
        if (!findNamed(report.model->entities, entry->name)->id.empty() ||
            contains(entry->identity, idNameOf(*entry)))
            continue;
        Names times;
        bool hasOther = false;
        for (const std::string& name : ownPart(report, *entry)) {
            const Attribute* attribute = findNamed(entry->attributes, name);
            if (attribute && isTime(*attribute))
                times.push_back(name);
            else if (!attribute || (attribute->values.empty() && attribute->type != AttributeType::Boolean))
                hasOther = true;
        }
        if (!times.empty() && !hasOther)
            findings.push_back(
                aboutKey(report, *entry, report.chart->tableOf(*entry).primary().keys().back(),
                         fmt::format(" has no id, so of two records with the same {}, only one is kept.",
                                     listInWords(times)),
                         "Give it an id, and end the table key with that."));
    }
}

Remedies propose(const Report& report, const Finding& finding) {
    const ChartEntry& entry = report.chart->entry(finding.cause.name);
    const std::string id = idNameOf(entry);
    Remedy remedy = appendToTableKey(*report.chart, entry, {id});
    Template identity;
    for (const std::string& name : entry.identity)
        identity = joinTemplates({identity, Template::hole(name)}, report.chart->delimiter);
    remedy.apply =
        [append = remedy.apply, name = entry.name, id, isNew = !findNamed(entry.attributes, id),
         text = joinTemplates({identity, Template::hole(id)}, report.chart->delimiter).text()](Model& model) {
            append(model);
            Entity& entity = named(model.entities, name);
            entity.id = text;
            if (isNew)
                entity.attributes.push_back(
                    {.name = id, .type = AttributeType::Ulid, .generate = Generator::Ulid});
        };
    return {remedy};
}

} // namespace

const Rule weakIdentity{
    .name = "weak-identity",
    .severity = Severity::Warning,
    .summary = "With no `id`, only a timestamp tells an entity's records apart.",
    .reason =
        "Two events in one millisecond are common under load, and the second replaces the first. If the "
        "time really is the identity, say so in `id`.",
    .bad = R"("entities": [{"name": "Click", "attributes": {"at": "timestamp"},
              "keys": {"PK": "Visitor#{visitorId}", "SK": "{at}"}}])",
    .good = R"("entities": [{"name": "Click", "attributes": {"at": "timestamp", "clickId": "ulid"},
              "keys": {"PK": "Visitor#{visitorId}", "SK": "{at}#{clickId}"}}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
