#include "core/keys/attribute_values.h"
#include "core/migrate/planning.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::migrate {
namespace {

using Lines = std::vector<std::string>;

void compareSettings(const Table& was, const Table& now, Lines& lines) {
    if (was.billing != now.billing)
        lines.push_back(fmt::format("Switch {} to {} capacity.", now.name,
                                    now.billing == Billing::OnDemand ? "on-demand" : "provisioned"));
}

void compareTables(const Versions& versions, Lines& lines) {
    const std::vector<Table>& older = versions.before.model.tables;
    for (std::size_t source = 0; source < older.size(); ++source) {
        const auto heir = std::ranges::find(versions.tables, std::optional(source), &TableChange::source);
        if (heir == versions.tables.end() || !heir->isInPlace())
            lines.push_back(
                fmt::format("Delete the table {} once nothing uses it. Keyloom never deletes a table.",
                            older[source].name));
        else
            compareSettings(older[source], *findNamed(versions.after.model.tables, older[source].name),
                            lines);
    }
}

void compareAttributes(const Versions& versions, const EntityChange& change, Lines& lines) {
    const ChartEntry& was = versions.oldEntry(change);
    const ChartEntry& now = versions.newEntry(change);
    const Names written = versions.written(change);
    Names lacking;
    Names retyped;
    for (const Attribute& attribute : now.attributes) {
        const Attribute* older = findNamed(was.attributes, attribute.name);
        if (contains(change.newCounters, attribute.name))
            lines.push_back(
                fmt::format("Set the counter {} of each existing {} to the number of its children.",
                            attribute.name, now.name));
        if (contains(written, attribute.name) || !attribute.stored ||
            contains(change.newCounters, attribute.name))
            continue;
        if (!attribute.optional && !attribute.defaultValue && !versions.oldItemsHave(change, attribute.name))
            lacking.push_back(attribute.name);
        if (older && storedType(older->type) != storedType(attribute.type) &&
            attribute.type != AttributeType::Any)
            retyped.push_back(attribute.name);
    }
    if (!lacking.empty())
        lines.push_back(
            fmt::format("Give {} to the {} items that lack it: it is now required, and has no default.",
                        listInWords(lacking), now.name));
    if (!retyped.empty())
        lines.push_back(fmt::format("Convert the stored values of {}'s {} to the new type.", now.name,
                                    listInWords(retyped)));
}

void compareEntities(const Versions& versions, Lines& lines) {
    for (std::size_t entry = 0; entry < versions.after.chart.entries.size(); ++entry) {
        const ChartEntry& now = versions.after.chart.entries[entry];
        const EntityChange* change = versions.changeTo(entry);
        if (change && !now.isMarker())
            compareAttributes(versions, *change, lines);
        if (change && versions.isCopied(*change)) {
            const std::string& from = versions.before.chart.tableOf(versions.oldEntry(*change)).name;
            if (const auto kept = positionOf(versions.after.model.tables, from);
                kept && versions.tables[*kept].isInPlace())
                lines.push_back(
                    fmt::format("Delete the {} items in {} once nothing reads them there.", now.name, from));
        }
        if (change)
            continue;
        if (now.isMarker() && versions.changeTo(*positionOf(versions.after.chart.entries, now.markerOf)))
            lines.push_back(
                fmt::format("Write a {} marker for each existing {}, and settle any that share their {}. "
                            "Until then their values can be taken again.",
                            now.name, now.markerOf, now.markerAttribute));
        else if (!now.isMarker() && !versions.after.model.entities[entry].copyOf.empty())
            lines.push_back(fmt::format("Write the {} items, which copy the existing {}.", now.name,
                                        versions.after.model.entities[entry].copyOf));
    }
    for (std::size_t entry = 0; entry < versions.before.chart.entries.size(); ++entry)
        if (!versions.changeFrom(entry))
            lines.push_back(
                fmt::format("{} is not in the new model. Its items are neither copied nor deleted.",
                            versions.before.chart.entries[entry].name));
}

} // namespace

std::vector<std::string> workLeftToUser(const Versions& versions) {
    Lines lines;
    compareEntities(versions, lines);
    compareTables(versions, lines);
    return lines;
}

} // namespace keyloom::migrate
