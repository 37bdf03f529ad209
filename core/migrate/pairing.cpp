#include "core/migrate/pairing.h"

#include "core/edit/attribute_edits.h"
#include "core/support/lists.h"

#include <utility>

namespace keyloom::migrate {
namespace {

constexpr std::size_t samplesCompared = 20;

using Likeness = std::function<bool(std::size_t, std::size_t)>;

/// Pairs the entries that are still single and are like exactly one of each other.
void pairAlike(std::vector<std::optional<std::size_t>>& earlier, std::size_t oldCount,
               const Likeness& alike) {
    std::vector<char> taken(oldCount);
    for (const auto& position : earlier)
        if (position)
            taken[*position] = 1;
    std::vector<std::vector<std::size_t>> candidates(earlier.size());
    std::vector<std::size_t> claims(oldCount);
    for (std::size_t now = 0; now < earlier.size(); ++now) {
        for (std::size_t was = 0; was < oldCount && !earlier[now]; ++was) {
            if (taken[was] || !alike(was, now))
                continue;
            candidates[now].push_back(was);
            ++claims[was];
        }
    }
    for (std::size_t now = 0; now < earlier.size(); ++now)
        if (candidates[now].size() == 1 && claims[candidates[now][0]] == 1)
            earlier[now] = candidates[now][0];
}

Names tableKeyTemplates(const Chart& chart, const ChartEntry& entry) {
    Names texts;
    for (const std::size_t key : chart.tableOf(entry).primary().keys())
        texts.push_back(entry.keys[key].text());
    return texts;
}

/// Whether the samples of one field moved to the other.
bool hasMoved(const RecordSet& older, const std::string& from, const RecordSet& newer,
              const std::string& to) {
    bool seen = false;
    for (std::size_t row = 0; row < std::min({older.size(), newer.size(), samplesCompared}); ++row) {
        if (older[row][from] != newer[row][to] || older[row][to] || newer[row][from])
            return false;
        seen = seen || older[row][from];
    }
    return seen;
}

std::optional<Rename> findRename(const Version& before, const Version& after, const EntityChange& change) {
    const ChartEntry& was = before.chart.entries[change.before];
    const ChartEntry& now = after.chart.entries[change.after];
    if (was.isMarker())
        return {};
    for (const Attribute& gone : was.attributes) {
        if (findNamed(now.attributes, gone.name) || before.chart.tableOf(was).keyPosition(gone.name))
            continue;
        for (const Attribute& added : now.attributes)
            if (!findNamed(was.attributes, added.name) && added.type == gone.type &&
                hasMoved(before.model.entities[change.before].samples, gone.name,
                         after.model.entities[change.after].samples, added.name) &&
                canRenameAttribute(before.model, was.name, gone.name, added.name))
                return Rename{gone.name, added.name};
    }
    return {};
}

} // namespace

std::vector<EntityChange> pairEntities(const Version& before, const Version& after) {
    const std::vector<ChartEntry>& older = before.chart.entries;
    const std::vector<ChartEntry>& newer = after.chart.entries;
    std::vector<std::optional<std::size_t>> earlier(newer.size());
    const auto pairBy = [&](const Likeness& alike) {
        pairAlike(earlier, older.size(), [&](std::size_t was, std::size_t now) {
            return !older[was].isMarker() && !newer[now].isMarker() && alike(was, now);
        });
    };
    pairBy([&](std::size_t was, std::size_t now) { return older[was].name == newer[now].name; });
    pairBy([&](std::size_t was, std::size_t now) { return older[was].typeValue == newer[now].typeValue; });
    pairBy([&](std::size_t was, std::size_t now) {
        return tableKeyTemplates(before.chart, older[was]) == tableKeyTemplates(after.chart, newer[now]);
    });
    pairBy([&](std::size_t was, std::size_t now) {
        const RecordSet& oldSamples = before.model.entities[was].samples;
        const RecordSet& newSamples = after.model.entities[now].samples;
        if (older[was].identity != newer[now].identity ||
            namesOf(older[was].attributes) != namesOf(newer[now].attributes))
            return false;
        if (oldSamples.empty() || newSamples.empty())
            return newer[now].attributes.size() > newer[now].identity.size();
        return oldSamples[0].toValue() == newSamples[0].toValue();
    });
    pairAlike(earlier, older.size(), [&](std::size_t was, std::size_t now) {
        return older[was].isMarker() && older[was].markerAttribute == newer[now].markerAttribute &&
               earlier[positionOf(newer, newer[now].markerOf).value()] ==
                   positionOf(older, older[was].markerOf);
    });
    std::vector<EntityChange> pairs;
    for (std::size_t now = 0; now < newer.size(); ++now)
        if (earlier[now])
            pairs.push_back({*earlier[now], now});
    return pairs;
}

void followAttributeRenames(Version& before, const Version& after, std::vector<EntityChange>& entities) {
    std::vector<std::vector<Rename>> renames(before.chart.entries.size());
    const std::vector<Table> deployed = before.model.tables;
    for (const EntityChange& change : entities) {
        while (const auto rename = findRename(before, after, change)) {
            renameAttribute(before.model, before.chart.entries[change.before].name, rename->from, rename->to);
            const Chart earlier = std::exchange(before.chart, flatten(before.model));
            // Children, copies and markers follow.
            for (std::size_t entry = 0; entry < renames.size(); ++entry)
                if (findNamed(earlier.entries[entry].attributes, rename->from) &&
                    !findNamed(before.chart.entries[entry].attributes, rename->from))
                    renames[entry].push_back(*rename);
        }
    }
    // A live table does not follow a rename: it takes steps to change these.
    for (std::size_t table = 0; table < deployed.size(); ++table) {
        before.model.tables[table].ttlAttribute = deployed[table].ttlAttribute;
        before.model.tables[table].indexes = deployed[table].indexes;
    }
    entities = pairEntities(before, after);
    for (EntityChange& change : entities)
        change.renamedAttributes = renames[change.before];
}

} // namespace keyloom::migrate
