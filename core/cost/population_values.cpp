// How many values one attribute has, where no parent says.
#include "core/cost/population.h"

#include "core/cost/prices.h"
#include "core/cost/totals.h"
#include "core/dynamo/number.h"
#include "core/samples/names.h"
#include "core/support/lists.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace keyloom::cost {
namespace {

constexpr double usualCategories = 10;
constexpr double usualMonthsOfData = 12;

Step valuesStep(const ChartEntry& entry, const std::string& attribute, std::string text) {
    return {fmt::format("Values of {}.{}", entry.name, attribute), std::move(text),
            Subject::ofEntity(entry.name, attribute), "distinct"};
}

std::optional<double> declaredValues(const Attribute& attribute) {
    if (attribute.distinct)
        return bounded(*attribute.distinct);
    if (!attribute.values.empty())
        return attribute.values.size();
    if (attribute.type == AttributeType::Boolean)
        return 2;
    if (attribute.type == AttributeType::Integer && attribute.min && attribute.max)
        return toDouble(attribute.max.bytes()) - toDouble(attribute.min.bytes()) + 1;
    return std::nullopt;
}

bool isTimeBucket(const Term& term, const Attribute& attribute) {
    return term.cut ? term.cut->kind != Filter::Kind::Shard
                    : attribute.type == AttributeType::Date && !declaredValues(attribute);
}

} // namespace

double Population::valuesOf(std::size_t entry, const Term& term, Working* working) const {
    const ChartEntry& entity = m_chart.entries[entry];
    const Attribute* found = findNamed(entity.attributes, term.attribute);
    const Attribute undeclared{.name = term.attribute};
    const Attribute& attribute = found ? *found : undeclared;
    if (isTimeBucket(term, attribute))
        return bucketsOf(entry, term, working);
    const auto declared = declaredValues(attribute);
    if (term.cut)
        return std::max(1.0, std::min<double>(term.cut->argument, declared.value_or(HUGE_VAL)));
    if (!declared)
        return std::max(1.0, guessedValues(entry, attribute, working));
    // A wide range of integers bounds the values, but only as many as there are records are in use.
    const bool isBound = !attribute.distinct && attribute.values.empty();
    const double values = std::max(1.0, isBound ? std::min(*declared, count(entry)) : *declared);
    note(working, [&] { return valuesStep(entity, attribute.name, figure(values)); });
    return values;
}

double Population::guessedValues(std::size_t entry, const Attribute& attribute, Working* working) const {
    const ChartEntry& entity = m_chart.entries[entry];
    const auto guess = [&](double values, std::string_view reason) {
        assume(working, [&] {
            return valuesStep(entity, attribute.name, fmt::format("{}, {}", figure(values), reason));
        });
        return values;
    };
    if (const auto other = m_statedDistinct.find(attribute.name); other != m_statedDistinct.end())
        return guess(bounded(findNamed(other->second->attributes, attribute.name)->distinct.value_or(1)),
                     "as in " + other->second->name);
    const double records = count(entry, working);
    const samples::NameWords name(attribute.name);
    if (name.endsIn("status state type kind category tier level role priority stage plan region"))
        return guess(usualCategories, "as it names a category");
    const bool isOwnId = !entity.identity.empty() && attribute.name == entity.identity.back();
    if (isOwnId || attribute.type == AttributeType::Timestamp || attribute.generate != Generator::None ||
        (name.has("email username phone token slug") && !contains(entity.identity, attribute.name)))
        return guess(records, "one for each record");
    return guess(records / samples::usualFanOut,
                 fmt::format("one for every {} records", samples::usualFanOut));
}

double Population::bucketsOf(std::size_t entry, const Term& term, Working* working) const {
    const std::string& name = m_chart.entries[entityOf(entry)].name;
    double puts = 0;
    for (const Pattern& pattern : m_model.patterns)
        puts += pattern.put == name ? bounded(pattern.perMonth.value_or(0) * pattern.times.value_or(1)) : 0;
    const bool isMeasured = puts > 0 && isCounted(entry);
    const double months = isMeasured ? bounded(count(entry, working) / puts) : usualMonthsOfData;
    constexpr std::array perMonth{1.0 / 12, 1.0, hoursPerMonth / 24, hoursPerMonth};
    const Filter::Kind kind = term.cut ? term.cut->kind : Filter::Kind::Day;
    const double buckets = std::max(
        1.0,
        months * perMonth[static_cast<std::size_t>(kind) - static_cast<std::size_t>(Filter::Kind::Year)]);
    assume(working, [&] {
        return Step{fmt::format("Values of {}'s {}", name, termsInWords({term})),
                    fmt::format("{} in {} of data{}", figure(buckets), figure(months, "month"),
                                isMeasured ? fmt::format(", at {} a month", figure(puts, "put")) : "")};
    });
    return buckets;
}

Terms Population::termsSpreadingPuts(std::size_t entry, Terms terms, Working* working) const {
    const ChartEntry& entity = m_chart.entries[entry];
    std::erase_if(terms, [&](const Term& term) {
        const Attribute* attribute = findNamed(entity.attributes, term.attribute);
        if (!attribute || attribute->hottestShare || !isTimeBucket(term, *attribute) ||
            samples::NameWords(term.attribute).has("birth born birthday due expires expiry start end check"))
            return false;
        assume(working, [&] {
            return Step{fmt::format("New {} records", entity.name),
                        fmt::format("all have the current {}", termsInWords({term})),
                        Subject::ofEntity(entity.name, term.attribute), "hottestShare"};
        });
        return true;
    });
    return terms;
}

} // namespace keyloom::cost
