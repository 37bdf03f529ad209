#include "core/layers/companions.h"

#include "core/layers/read_specs.h"
#include "core/plan/meaning.h"
#include "core/planner/planner.h"
#include "core/support/lists.h"
#include "core/writes/key_inputs.h"

#include <fmt/core.h>

namespace keyloom::layers {
namespace {

/// The attributes of `from` that make the primary key of `to`, if it has enough.
std::optional<Names> keyFrom(const EntityFacts& from, const EntityFacts& to) {
    const Names held = namesOf(from.entry.attributes);
    Names names;
    for (const std::size_t key : to.table->primary().keys())
        for (const std::string& name : to.entry.keys[key].inputs())
            addOnce(names, name);
    if (!unknownSources(to.entry, names, held).empty())
        return std::nullopt;
    for (const std::string& name : to.keySources)
        addOnce(names, name);
    std::erase_if(names, [&](const std::string& name) { return !contains(held, name); });
    return names;
}

Companion copyOf(const Context& context, const EntityFacts& original, std::size_t entry) {
    const EntityFacts& facts = context.entities[entry];
    const auto& listed = context.model.entities[entry].copies;
    Companion copy{Companion::Kind::Copy, entry};
    if (std::ranges::all_of(facts.entry.identity,
                            [&](const std::string& name) { return original.attribute(name); }))
        copy.by = keyFrom(original, facts);
    for (const Attribute& attribute : std::span(facts.entry.attributes).first(facts.declared))
        if (original.attribute(attribute.name) && attribute.computed.empty() &&
            (!listed || contains(*listed, attribute.name) ||
             contains(original.entry.identity, attribute.name) ||
             contains(copy.by.value_or(Names()), attribute.name)))
            copy.attributes.push_back(attribute.name);
    return copy;
}

} // namespace

std::vector<Companion> companionsOf(Context& context, std::size_t position) {
    const EntityFacts& facts = context.entities[position];
    std::vector<Companion> companions;
    for (std::size_t entry = 0; entry < context.entities.size(); ++entry) {
        const EntityFacts& other = context.entities[entry];
        if (other.fault.empty() && other.entry.isMarker() && other.entry.markerOf == facts.entry.name)
            companions.push_back({Companion::Kind::Marker, entry, namesOf(other.entry.attributes)});
        else if (other.fault.empty() && !other.entry.isMarker() && entry != position &&
                 !facts.entry.name.empty() && context.model.entities[entry].copyOf == facts.entry.name)
            companions.push_back(copyOf(context, facts, entry));
    }
    for (const Link& link : context.model.links) {
        const auto parent = positionOf(context.chart.entries, link.parent);
        if (link.child != facts.entry.name || link.counter.empty() || !parent)
            continue;
        const EntityFacts& other = context.entities[*parent];
        if (const auto by = keyFrom(facts, other); by && *parent != position && other.fault.empty())
            companions.push_back({Companion::Kind::Counter, *parent, {link.counter}, by});
        else
            context.warn(fmt::format(
                "{}'s {} is not kept up to date: the attributes of {} do not give the key of its parent.",
                link.parent, link.counter, link.child));
    }
    return companions;
}

std::string inWords(const Context& context, const Companion& companion) {
    const ChartEntry& other = context.entities[companion.entry].entry;
    if (companion.kind == Companion::Kind::Marker)
        return fmt::format("the marker that keeps {} unique", other.markerAttribute);
    if (companion.kind == Companion::Kind::Counter)
        return fmt::format("{}'s {}", other.name, companion.attributes[0]);
    return (companion.by ? "the copy " : "every copy in ") + other.name;
}

Expr queryForCopies(Context& context, const EntityFacts& original, const EntityFacts& copy) {
    const bool allowsScan = std::ranges::any_of(context.model.patterns, [&](const Pattern& pattern) {
        return pattern.scan && contains(pattern.returns, copy.entry.name);
    });
    const Meaning meaning = meaningOf(context.model, context.chart,
                                      {.returns = {copy.entry.name}, .given = original.entry.identity});
    const auto outcome = derivePlan(context.chart, context.prover, meaning, {.allowScan = allowsScan});
    if (const auto* obstacle = std::get_if<Obstacle>(&outcome))
        throw Error(fmt::format("It changes what {} copies, and no query finds those copies. {}",
                                copy.entry.name, obstacle->reason));
    return readSpecOf(context, meaning, std::get<Plan>(outcome));
}

} // namespace keyloom::layers
