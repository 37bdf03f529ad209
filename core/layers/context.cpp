#include "core/layers/context.h"

#include "core/keys/attribute_values.h"
#include "core/layers/runtime.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/writes/key_inputs.h"

#include <fmt/core.h>

namespace keyloom::layers {
namespace {

/// Both languages get the same names, so each avoids those of both.
const std::set<std::string>& runtimeNames() {
    static const std::set<std::string> names = [] {
        std::set<std::string> all{"DataLayer", "TableNames"};
        for (const Runtime* runtime : {&Runtime::typeScript(), &Runtime::python()})
            all.insert(runtime->names().begin(), runtime->names().end());
        return all;
    }();
    return names;
}

/// An object with a method `then` would be taken for a promise.
const std::set<std::string> specialMethods{"constructor", "then"};

/// As the transform does: an index may be on a plain attribute that the entity does not declare.
void addUndeclaredKeys(const Chart& chart, ChartEntry& entry) {
    const TableLayout& table = chart.tableOf(entry);
    for (std::size_t key = 0; key < table.keys.size() && !entry.isMarker(); ++key) {
        if (entry.keys[key] || chart.isManaged(entry.table, key))
            continue;
        const auto type = table.keys[key].type == Type::Binary ? AttributeType::Binary : AttributeType::Any;
        entry.attributes.push_back({.name = table.keys[key].name, .type = type, .optional = true});
        entry.keys[key] = {ChartKey::Origin::Attribute, {{{}, Template::hole(table.keys[key].name)}}};
    }
}

std::string faultOf(const ChartEntry& entry) {
    if (!entry.fault.empty())
        return entry.fault;
    for (const ChartKey& key : entry.keys)
        for (const KeyCase& each : key.cases)
            for (const std::string& name : each.text.attributes())
                if (name.find_first_of("{|}") != std::string::npos)
                    return fmt::format(
                        "The name of its key attribute \"{}\" holds a brace or a bar. Rename it.", name);
    for (const Attribute& attribute : entry.attributes)
        if (!attribute.computed.empty() && isContainer(storedType(attribute.type)) &&
            !Template::parse(attribute.computed).isBareHole())
            return fmt::format("Its {} is a collection computed from text. Make it a string.",
                               attribute.name);
    return {};
}

EntityFacts factsOf(const Chart& chart, const ChartEntry& entry) {
    EntityFacts facts{entry, entry.attributes.size(), &chart.tableOf(entry)};
    addUndeclaredKeys(chart, facts.entry);
    facts.fault = faultOf(facts.entry);
    if (!facts.fault.empty())
        return facts;
    facts.readBacks = readBacksOf(chart, facts.entry);
    for (const std::size_t key : facts.table->primary().keys())
        for (const std::string& name : sourcesOf(entry, entry.keys[key].inputs()))
            addOnce(facts.keySources, name);
    return facts;
}

} // namespace

const Attribute* EntityFacts::attribute(std::string_view name) const {
    return findNamed(entry.attributes, name);
}

bool EntityFacts::hides(std::string_view name) const {
    return attribute(name) && isHidden(entry, *table, *attribute(name));
}

bool EntityFacts::isReadable(const std::string& name) const {
    if (!hides(name) ||
        std::ranges::any_of(readBacks, [&](const ReadBack& each) { return contains(each.certain, name); }))
        return true;
    const std::string& computed = attribute(name)->computed;
    return !computed.empty() &&
           std::ranges::all_of(Template::parse(computed).attributes(),
                               [&](const std::string& input) { return isReadable(input); });
}

Context::Context(const Model& source)
    : model(source), chart(flatten(source)), prover(chart), types(&runtimeNames()),
      constants(&runtimeNames()), functions(&runtimeNames()), methods(&specialMethods) {
    for (const TableLayout& table : chart.tables)
        layer.tableConstants.push_back(constants.claim(upperSnakeCase(table.name) + "_TABLE"));
    for (const ChartEntry& entry : chart.entries) {
        EntityFacts& facts = entities.emplace_back(factsOf(chart, entry));
        for (const Link& link : model.links)
            if (link.parent == entry.name && !link.counter.empty())
                addOnce(facts.counters, link.counter);
        facts.inputType = facts.type = types.claim(pascalCase(entry.name), "Record");
        facts.constant = constants.claim(upperSnakeCase(entry.name) + "_ENTITY");
    }
    for (EntityFacts& facts : entities) {
        const auto differsOnInput = [&](const Attribute& attribute) {
            return !attribute.computed.empty() || !facts.isReadable(attribute.name) ||
                   (!attribute.optional && (attribute.defaultValue || attribute.generate != Generator::None));
        };
        if (facts.fault.empty() && !facts.entry.isMarker() &&
            std::ranges::any_of(facts.entry.attributes, differsOnInput))
            facts.inputType = types.claim("New" + facts.type);
    }
    for (const Names& names : {namesOf(model.links), namesOf(model.patterns)})
        for (const std::string& name : names)
            if (!methodNames.contains(name))
                methodNames[name] = methods.claim(camelCase(name), "Pattern");
}

const EntityFacts& Context::sound(std::size_t entry) const {
    if (!entities[entry].fault.empty())
        throw Error(fmt::format("It needs {}, which is left out.", entities[entry].entry.name));
    return entities[entry];
}

void Context::warn(const std::string& sentence) {
    addOnce(layer.warnings, sentence);
}

void Context::leaveOut(const std::string& name, const std::string& reason) {
    warn(fmt::format("{} is left out. {}", name, reason));
}

} // namespace keyloom::layers
