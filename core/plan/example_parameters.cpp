#include "core/plan/example_parameters.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/plan/meaning.h"
#include "core/plan/stored_records.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <map>

namespace keyloom {
namespace {

/// How far an example looks, once it has a record that will do, for a better one or for neighbours.
constexpr std::size_t searchedRecords = 2000;

/// The attribute that a condition compares the bare parameter with.
const std::string* comparedWith(const Condition& condition, const Operand& parameter) {
    const auto subject = std::ranges::find(condition.operands, Operand::Kind::Path, &Operand::kind);
    if (subject != condition.operands.end() && contains(condition.operands, parameter))
        return &subject->path.attribute;
    for (const Condition& part : condition.parts)
        if (const std::string* name = comparedWith(part, parameter))
            return name;
    return nullptr;
}

/// The attribute whose values suit the parameter.
std::string sourceOf(const Meaning& meaning, std::string_view parameter) {
    if (contains(boundsOf(meaning.range), parameter))
        return meaning.orderBy;
    const std::string* compared = comparedWith(meaning.where, parameterOperand(parameter));
    return compared && !contains(meaning.given, parameter) ? *compared : std::string(parameter);
}

/// A set or a list offers its first member to a parameter that is neither.
ValueView offered(const Attribute& parameter, ValueView value) {
    if (isContainer(value.type()) && !value.is(Type::Map) && !isContainer(storedType(parameter.type)))
        return value.element(0);
    return value.is(Type::Null) ? ValueView() : value;
}

RecordCondition agreeingWith(const Meaning& meaning, const ChartEntry& entry, ValueView values) {
    Condition agreement;
    for (const Field& field : values.fields())
        if (contains(meaning.given, field.name))
            agreement.parts.push_back(
                {Condition::Kind::Equal,
                 {Operand::attribute(std::string(field.name)), Operand::constant(field.value)}});
    return {agreement, entry.attributes};
}

bool holdsFor(const RecordCondition& condition, const RecordView& record) {
    return condition.holds([&](std::string_view name) { return record[name]; });
}

/// The clauses of `where` that need no parameter.
Condition fixedPartOf(const Condition& where) {
    Condition fixed;
    for (Condition& clause : conjunctsOf(where)) {
        bool hasHole = false;
        forEachOperand(
            clause, [&](Operand& operand) { hasHole = hasHole || operand.kind >= Operand::Kind::Template; });
        if (!hasHole)
            fixed.parts.push_back(std::move(clause));
    }
    return fixed;
}

/// The first record that is in the meaning; failing that, the one that comes nearest.
Value bestRecord(const ItemStore& store, const Meaning& meaning, ValueView values, const Task& task) {
    std::vector<std::string> needed;
    for (const Attribute& parameter : meaning.parameters)
        if (!values[parameter.name])
            needed.push_back(sourceOf(meaning, parameter.name));
    const std::size_t perfect = needed.size() * 4 + 3;
    Value best;
    std::size_t bestScore = 0;
    for (const std::size_t entry : meaning.entries()) {
        const RecordCondition agrees = agreeingWith(meaning, store.chart().entries[entry], values);
        const RecordCondition where(fixedPartOf(meaning.where), store.chart().entries[entry].attributes);
        std::size_t searched = 0;
        const auto consider = [&](ItemId, const RecordView& record) {
            std::size_t score = (holdsFor(agrees, record) ? 2 : 0) + (holdsFor(where, record) ? 1 : 0);
            for (const std::string& name : needed)
                score += record[name].type() > Type::Null ? 4 : 0;
            if (score > bestScore) {
                best = record.toValue();
                bestScore = score;
            }
            return bestScore < perfect && (bestScore + 1 < perfect || ++searched < searchedRecords);
        };
        forEachRecord(store, entry, consider, task);
        if (bestScore == perfect)
            break;
    }
    return best;
}

/// Widens the bounds that were taken from a record to the records near it that share its `given`.
void widenRange(const ItemStore& store, const Meaning& meaning, ValueView stated, Value& values) {
    for (const std::string& name : boundsOf(meaning.range)) {
        if (stated[name] || !values[name] || meaning.range == Range::Prefix)
            continue;
        const Attribute& bound = *findNamed(meaning.parameters, name);
        const bool isLower = name == "from" || name == "after";
        for (const std::size_t entry : meaning.returns) {
            const RecordCondition agrees = agreeingWith(meaning, store.chart().entries[entry], values);
            std::size_t searched = 0;
            forEachRecord(store, entry, [&](ItemId, const RecordView& record) {
                if (holdsFor(agrees, record)) {
                    const auto order = compareValues(comparableForm(bound, record[meaning.orderBy]),
                                                     comparableForm(bound, values[name]));
                    if (isLower ? order < 0 : order > 0)
                        values.set(name, record[meaning.orderBy]);
                }
                return ++searched < searchedRecords;
            });
        }
    }
}

} // namespace

Value exampleParameters(const ItemStore& store, const Meaning& meaning, ValueView example, ValueView chosen,
                        const Task& task) {
    Value stated = chosen ? Value(chosen) : Value::map();
    for (const Attribute& parameter : meaning.parameters)
        if (!stated[parameter.name])
            stated.add(parameter.name, example[parameter.name]);
    if (std::ranges::all_of(meaning.parameters,
                            [&](const Attribute& each) { return bool(stated[each.name]); }))
        return stated;
    const Value record = bestRecord(store, meaning, stated, task);
    Value values = stated;
    for (const Attribute& parameter : meaning.parameters)
        if (!stated[parameter.name])
            values.add(parameter.name, offered(parameter, record[sourceOf(meaning, parameter.name)]));
    if (meaning.range == Range::Between && bool(stated["from"]) != bool(stated["to"]))
        values.set(stated["from"] ? "to" : "from", stated[stated["from"] ? "from" : "to"]);
    if (meaning.range == Range::Prefix && !stated["prefix"] && values["prefix"].is(Type::String) &&
        !values["prefix"].bytes().empty())
        values.set("prefix", Value::string(charactersOf(values["prefix"].bytes())[0]));
    widenRange(store, meaning, stated, values);
    return values;
}

std::vector<Value> parameterValues(const ItemStore& store, const Meaning& meaning, std::string_view parameter,
                                   ValueView chosen, std::string_view typed, std::size_t most,
                                   const Task& task) {
    const auto position = positionOf(meaning.parameters, parameter);
    if (!position)
        return {};
    const Attribute& attribute = meaning.parameters[*position];
    Value earlier = Value::map();
    for (const Attribute& each : std::span(meaning.parameters).first(*position))
        earlier.add(each.name, chosen[each.name]);
    const std::string source = sourceOf(meaning, parameter);
    const std::string wanted = toLower(typed);
    std::map<std::string, Value> found;
    for (const std::size_t entry : meaning.entries()) {
        const RecordCondition agrees = agreeingWith(meaning, store.chart().entries[entry], earlier);
        const auto collect = [&](ItemId, const RecordView& record) {
            const ValueView value = offered(attribute, record[source]);
            if (value && holdsFor(agrees, record) &&
                (wanted.empty() || toLower(toDisplayText(value)).find(wanted) != std::string::npos) &&
                found.size() < most)
                found.try_emplace(sortKeyOf(comparableForm(attribute, value)), value);
            return found.size() < most;
        };
        forEachRecord(store, entry, collect, task);
    }
    std::vector<Value> values;
    values.reserve(found.size());
    for (auto& [order, value] : found)
        values.push_back(std::move(value));
    return values;
}

} // namespace keyloom
