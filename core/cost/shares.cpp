#include "core/cost/shares.h"

#include "core/cost/totals.h"
#include "core/dynamo/condition_syntax.h"
#include "core/support/lists.h"

#include <fmt/core.h>

namespace keyloom::cost {
namespace {

using Kind = Condition::Kind;

constexpr std::size_t mostForms = 64;

bool holdsParameters(const Condition& condition) {
    return std::ranges::any_of(condition.parts, holdsParameters) ||
           std::ranges::any_of(condition.operands, [](const Operand& operand) {
               return operand.kind == Operand::Kind::Template || operand.kind == Operand::Kind::Parameter;
           });
}

/// Whether some update sets both, and none sets only one.
bool areSetTogether(const Model& model, const std::string& entity, const std::string& one,
                    const std::string& other) {
    bool together = false;
    for (const Pattern& pattern : model.patterns) {
        if (pattern.update != entity)
            continue;
        if (contains(pattern.sets, one) != contains(pattern.sets, other))
            return false;
        together = together || contains(pattern.sets, one);
    }
    return together;
}

/// By trying each value, where the condition reads one attribute and that has a list of them.
std::optional<double> shareOfValues(const Population& population, const ChartEntry& entry,
                                    const Condition& condition) {
    const std::vector<std::string> names = attributesOf(condition);
    if (names.size() != 1 || holdsParameters(condition))
        return std::nullopt;
    const Attribute* attribute = findNamed(entry.attributes, names[0]);
    std::vector<Value> values = attribute ? attribute->values : std::vector<Value>();
    if (names[0] == population.chart().tableOf(entry).typeAttribute)
        values = {Value::string(entry.typeValue)};
    else if (attribute && values.empty() && attribute->type == AttributeType::Boolean)
        values = {Value::boolean(true), Value::boolean(false)};
    if (values.empty())
        return std::nullopt;
    const auto holds = [&](ValueView value) {
        return evaluate(condition, [&](std::string_view) { return value; });
    };
    const double present = shareHaving(population, entry, names);
    return present * static_cast<double>(std::ranges::count_if(values, holds)) /
               static_cast<double>(values.size()) +
           (holds({}) ? 1 - present : 0);
}

double shareOfTest(const Population& population, std::size_t entry, const Condition& test, Working* working) {
    const std::vector<std::string> names = attributesOf(test);
    const double present = shareHaving(population, population.chart().entries[entry], names);
    const auto equalShare = [&] {
        if (names.size() != 1)
            return present * matchShare;
        return present * (holdsParameters(test) ? 1 / population.distinct(entry, termsOf(names), working)
                                                : shareWithValue(population, entry, names[0], working));
    };
    switch (test.kind) {
    case Kind::Equal:
        return equalShare();
    case Kind::NotEqual:
        return 1 - equalShare();
    case Kind::In:
        return std::min(present, equalShare() * static_cast<double>(test.operands.size() - 1));
    case Kind::Exists:
    case Kind::HasType:
        return present;
    case Kind::NotExists:
        return 1 - present;
    case Kind::Between:
        return present * betweenShare;
    case Kind::BeginsWith:
    case Kind::Contains:
        return present * matchShare;
    default:
        return present * oneSidedShare;
    }
}

double shareOf(const Population& population, std::size_t entry, const Condition& condition,
               Working* working) {
    const ChartEntry& entity = population.chart().entries[entry];
    if (const auto share = shareOfValues(population, entity, condition))
        return *share;
    if (condition.kind > Kind::Not)
        return shareOfTest(population, entry, condition, working);
    double all = 1;
    double none = 1;
    std::vector<std::string> needed;
    for (const Condition& part : condition.parts) {
        if (condition.kind == Kind::And && part.kind == Kind::Exists) {
            needed.push_back(part.operands[0].path.attribute);
            continue;
        }
        const double share = shareOf(population, entry, part, working);
        all *= share;
        none *= 1 - share;
    }
    all *= shareHaving(population, entity, needed);
    return condition.kind == Kind::And ? all : condition.kind == Kind::Or ? 1 - none : none;
}

/// The share for which each case is the first that holds.
std::vector<double> sharesOfCases(const Population& population, std::size_t entry, const ChartKey& key,
                                  Working* working) {
    std::vector<double> shares;
    double left = 1;
    for (const KeyCase& each : key.cases) {
        // Cases mostly exclude each other, so their shares add up.
        shares.push_back(std::min(left, shareWhere(population, entry, each.when, working)));
        left -= shares.back();
    }
    return shares;
}

} // namespace

double shareHaving(const Population& population, const ChartEntry& entry,
                   const std::vector<std::string>& attributes, Working* working) {
    std::vector<std::string> leaders;
    for (const std::string& name : attributes)
        if (const Attribute* attribute = findNamed(entry.attributes, name);
            attribute && attribute->optional && !attribute->defaultValue &&
            attribute->generate == Generator::None &&
            std::ranges::none_of(leaders, [&](const std::string& leader) {
                return areSetTogether(population.model(), entry.name, leader, name);
            }))
            addOnce(leaders, attribute->presentWith.empty() ? name : attribute->presentWith);
    double share = 1;
    for (const std::string& name : leaders) {
        share *= presentShare;
        assume(working, [&] {
            return Step{fmt::format("{} with {}", entry.name, name),
                        percent(presentShare) + ", as it is optional"};
        });
    }
    return share;
}

double shareWithValue(const Population& population, std::size_t entry, const std::string& attribute,
                      Working* working) {
    Working trial;
    const double share = 1 / population.distinct(entry, {{attribute}}, &trial);
    // A design names a value only if it is a common one.
    return trial.assumed ? std::max(share, matchShare)
                         : 1 / population.distinct(entry, {{attribute}}, working);
}

double shareWhere(const Population& population, std::size_t entry, const Condition& condition,
                  Working* working) {
    if (condition.isEmpty())
        return 1;
    const double share = shareOf(population, entry, condition, working);
    if (share < 1)
        assume(working, [&] {
            return Step{fmt::format("{} where {}", population.chart().entries[entry].name, toText(condition)),
                        percent(share)};
        });
    return share;
}

double shareInIndex(const Population& population, std::size_t entry, std::size_t index, Working* working,
                    const Known& known) {
    const Chart& chart = population.chart();
    const ChartEntry& entity = chart.entries[entry];
    const TableLayout& table = chart.tableOf(entity);
    if (!entity.fault.empty() || !entity.isIn(table.indexes[index]))
        return 0;
    double share = entity.isMarker() ? shareHaving(population, chart.entry(entity.markerOf),
                                                   {entity.markerAttribute}, working)
                                     : 1;
    std::vector<std::string> needed;
    std::vector<Condition> tests;
    double withCase = 1;
    for (const std::size_t key : table.indexes[index].keys()) {
        if (table.primary().hasKey(key))
            continue;
        withCase = std::min(
            withCase, sumOf(sharesOfCases(population, entry, entity.keys[key], working), std::identity()));
        for (const std::string& name : entity.keys[key].cases[0].text.attributes())
            addOnce(needed, name);
        Condition any{Kind::Or};
        for (const Condition* condition : chart.sparseConditions(entity, key))
            any.parts.push_back(*condition);
        if (!any.parts.empty())
            for (const Condition& test : conjunctsOf(any.parts.size() == 1 ? any.parts[0] : any))
                addOnce(tests, test);
    }
    const std::vector<Condition> holding = conjunctsOf(known.holding);
    for (const Condition& test : tests) {
        const std::vector<std::string> read = attributesOf(test);
        const bool isCertain =
            contains(holding, test) || (test.kind == Kind::Exists && contains(known.present, read[0]));
        share *= isCertain ? 1 : shareWhere(population, entry, test, working);
        std::erase_if(needed, [&](const std::string& name) { return contains(read, name); });
    }
    std::erase_if(needed, [&](const std::string& name) { return contains(known.present, name); });
    return share * withCase * shareHaving(population, entity, needed, working);
}

std::vector<KeyForm> formsOf(const Population& population, std::size_t entry,
                             const std::vector<std::size_t>& keys, Working* working) {
    std::vector<KeyForm> forms(1);
    forms[0].templates.reserve(keys.size());
    for (const std::size_t position : keys) {
        const ChartKey& key = population.chart().entries[entry].keys[position];
        if (key.cases.size() == 1) {
            for (KeyForm& form : forms)
                form.templates.push_back(&key.cases[0].text);
            continue;
        }
        const std::vector<double> shares = sharesOfCases(population, entry, key, working);
        const double total = sumOf(shares, std::identity());
        std::vector<KeyForm> longer;
        for (const KeyForm& form : forms) {
            for (std::size_t each = 0; each < shares.size() && longer.size() < mostForms; ++each) {
                longer.push_back({form.templates, total > 0 ? form.share * shares[each] / total : 0});
                longer.back().templates.push_back(&key.cases[each].text);
            }
        }
        forms = std::move(longer);
    }
    return forms;
}

} // namespace keyloom::cost
