#include "core/check/wording.h"

#include "core/dynamo/json.h"
#include "core/edit/naming.h"

#include <fmt/core.h>

namespace keyloom::check {
namespace {

using Names = std::vector<std::string>;

/// "user" for userId or user_id; empty for an attribute that is not named as an id.
std::string ownerIn(const std::string& attribute) {
    for (const std::string_view ending : {"Id", "_id", "ID"})
        if (attribute.size() > ending.size() + 1 && attribute.ends_with(ending))
            return attribute.substr(0, attribute.find_last_not_of('_', attribute.size() - ending.size() - 1) +
                                           1);
    return {};
}

std::string valueInWords(ValueView value) {
    const std::string text = toDisplayText(value);
    const bool isPlain = !text.empty() && std::ranges::all_of(text, [](unsigned char byte) {
        return std::isalnum(byte) != 0 || contains(std::string_view("-.:@_"), static_cast<char>(byte));
    });
    return isPlain && text.size() <= 40 ? text : excerpt(value);
}

/// "orders", but "OrderItems": a name of several words keeps its capitals.
std::string pluralInWords(const std::string& entity) {
    return plural(capitalised(toLower(entity)) == entity ? toLower(entity) : entity);
}

/// The parameters that matter to the story: a range's bounds, and those that the record doesn't match.
std::string callInWords(const Meaning& meaning, const Witness& witness) {
    Names shown;
    Names bounds;
    const ValueView record = witness.records[0].record;
    for (const Field& parameter : witness.parameters.fields()) {
        const std::string name(parameter.name);
        if (contains(boundsOf(meaning.range), name))
            bounds.push_back(
                fmt::format("{} {}", name == "prefix" ? "with prefix" : name, valueInWords(parameter.value)));
        else if (contains(witness.attributes, name) || record[name] != parameter.value)
            shown.push_back(name);
    }
    const bool isOfMeantEntity = contains(meaning.entries(), witness.records[0].entry);
    if (!isOfMeantEntity || witness.fault == Witness::Fault::OutOfOrder)
        return {};
    if (shown.empty() && bounds.empty() && witness.attributes.empty() && !meaning.given.empty())
        shown.push_back(meaning.given.back());
    if (!witness.attributes.empty() && !contains(witness.attributes, meaning.orderBy))
        bounds.clear();
    if (!shown.empty())
        bounds.insert(bounds.begin(), "for " + valuesInWords(witness.parameters, shown));
    return bounds.empty() ? "" : join(bounds, " ") + ' ';
}

std::string recordInWords(const Chart& chart, const Meaning& meaning, const Witness& witness) {
    const WitnessRecord& record = witness.records[0];
    const ChartEntry& entry = chart.entries[record.entry];
    if (!contains(meaning.entries(), record.entry))
        return entry.name + " items";
    Names named = witness.attributes;
    if (named.empty() && meaning.range != Range::None)
        named.push_back(meaning.orderBy);
    for (const std::string& name : meaning.given)
        if (witness.attributes.empty() && record.record[name] != witness.parameters[name])
            named.push_back(name);
    if (named.empty() && !meaning.where.isEmpty())
        named = attributesOf(meaning.where);
    if (named.empty() && !entry.identity.empty())
        named.push_back(entry.identity.back());
    if (named.size() == 1 && contains(meaning.given, named[0]) && !ownerIn(named[0]).empty() &&
        record.record[named[0]] && toLower(ownerIn(named[0])) != toLower(entry.name))
        return fmt::format("the {} of {}", pluralInWords(entry.name), valuesInWords(record.record, named));
    return withArticle(entry.name) + (named.empty() ? "" : " with " + valuesInWords(record.record, named));
}

std::string orderInWords(const Meaning& meaning, const Witness& witness) {
    const WitnessRecord& due = witness.records[0];
    const WitnessRecord& early = witness.records[1];
    if (witness.attributes.empty())
        return fmt::format("returns {} before the {}, which should come first", withArticle(early.entity),
                           due.entity);
    return fmt::format("returns the {} with {} before the {} with {}", early.entity,
                       valuesInWords(early.record, {meaning.orderBy}),
                       due.entity == early.entity ? "one" : due.entity,
                       valueInWords(due.record[meaning.orderBy]));
}

} // namespace

Finding aboutProblem(const Problem& problem, std::string fix) {
    Finding finding{problem.message, std::move(fix), problem.subject, {}, problem.subject.part};
    if (problem.subject.kind == Subject::Kind::Entity)
        finding.entities = {problem.subject.name};
    return finding;
}

Finding aboutRead(const Report& report, const PlannedPattern& planned, std::string_view message,
                  std::string fix, const Witness* witness) {
    Finding finding{planned.name + std::string(message), std::move(fix), Subject::ofPattern(planned.name)};
    for (const std::string& entity : planned.pattern.returns)
        if (findNamed(report.chart->entries, entity))
            addOnce(finding.entities, entity);
    if (witness) {
        finding.witness = *witness;
        for (const WitnessRecord& record : witness->records)
            addOnce(finding.entities, record.entity);
    }
    return finding;
}

Finding aboutKey(const Report& report, const ChartEntry& entry, std::size_t key, std::string_view message,
                 std::string fix) {
    const std::string& entity = entry.isMarker() ? entry.markerOf : entry.name;
    const std::string& name = report.chart->tableOf(entry).keys[key].name;
    return {
        entry.name + std::string(message), std::move(fix), Subject::ofEntity(entity, name), {entity}, name};
}

Finding aboutWrite(const Report& report, const WriteImpact& write, std::string_view message,
                   std::string fix) {
    return {write.name + std::string(message),
            std::move(fix),
            Subject::ofPattern(write.name),
            {report.chart->entries[write.entry].name}};
}

const Plan* provedPlan(const PlannedPattern& planned) {
    const std::optional<Plan>& plan = planned.obstacle ? planned.obstacle->nearest : planned.plan;
    return plan ? &*plan : nullptr;
}

bool choosesItsRead(const PlannedPattern& planned) {
    return planned.plan || planned.pattern.scan || !planned.pattern.index.empty();
}

const IndexLayout& indexOf(const Chart& chart, const Plan& plan) {
    return chart.tables[plan.table].indexes[plan.index];
}

bool isInIndex(const Chart& chart, const Plan& plan, const Witness& witness) {
    return std::ranges::all_of(indexOf(chart, plan).keys(), [&](std::size_t key) {
        return static_cast<bool>(witness.items[0][chart.tables[plan.table].keys[key].name]);
    });
}

std::string storyOf(const Chart& chart, const PlannedPattern& planned, const Witness& witness) {
    const Meaning& meaning = *planned.meaning;
    if (const Plan& plan = *provedPlan(planned); !isInIndex(chart, plan, witness)) {
        const WitnessRecord& record = witness.records[0];
        const Names causes = witness.attributes.empty()
                                 ? attributesOf(chart.entries[record.entry].when[plan.index])
                                 : witness.attributes;
        return fmt::format("misses {}{}{}, as it is not in {}", withArticle(record.entity),
                           causes.empty() ? "" : " with ", valuesInWords(record.record, causes),
                           indexOf(chart, plan).name);
    }
    if (witness.fault == Witness::Fault::OutOfOrder)
        return orderInWords(meaning, witness);
    return fmt::format("{}{} {}", callInWords(meaning, witness),
                       witness.fault == Witness::Fault::Missing ? "misses" : "also returns",
                       recordInWords(chart, meaning, witness));
}

std::string withArticle(std::string_view entity) {
    const bool startsWithVowel = !entity.empty() && contains(std::string_view("AEIOaeio"), entity[0]);
    return (startsWithVowel ? "an " : "a ") + std::string(entity);
}

std::string valuesInWords(ValueView record, const Names& attributes) {
    Names parts;
    for (const std::string& name : attributes) {
        // A long id reads better after its attribute's name than as "user 1" does.
        const std::string owner = record[name].bytes().size() < 20 ? ownerIn(name) : "";
        parts.push_back(!record[name]
                            ? "no " + name
                            : fmt::format("{} {}", owner.empty() ? name : owner, valueInWords(record[name])));
    }
    return listInWords(parts);
}

std::string_view verbFor(const Names& names) {
    return names.size() == 1 ? "is" : "are";
}

} // namespace keyloom::check
