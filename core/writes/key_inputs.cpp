#include "core/writes/key_inputs.h"

#include "core/support/lists.h"

namespace keyloom {

Names inputsOfKey(const Chart& chart, const ChartEntry& entry, std::size_t key) {
    Names names = entry.keys[key].inputs();
    for (const Condition* condition : chart.sparseConditions(entry, key))
        for (const std::string& name : attributesOf(*condition))
            addOnce(names, name);
    return names;
}

Names sourcesOf(const ChartEntry& entry, const Names& names) {
    return unknownSources(entry, names, {});
}

Names unknownSources(const ChartEntry& entry, const Names& names, const Names& known) {
    Names sources;
    Names reached = names;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Attribute* attribute = findNamed(entry.attributes, reached[next]);
        if (contains(known, reached[next]))
            continue;
        if (!attribute || attribute->computed.empty())
            addOnce(sources, reached[next]);
        else
            for (const HoleSpan& hole : findHoles(attribute->computed))
                addOnce(reached, hole.name(attribute->computed));
    }
    return sources;
}

bool sharesAny(const Names& left, const Names& right) {
    return std::ranges::find_first_of(left, right) != left.end();
}

std::vector<const ChartEntry*> soundEntities(const Chart& chart) {
    std::vector<const ChartEntry*> entries;
    for (const ChartEntry& entry : chart.entries)
        if (!entry.isMarker() && entry.fault.empty())
            entries.push_back(&entry);
    return entries;
}

} // namespace keyloom
