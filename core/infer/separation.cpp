#include "core/infer/separation.h"

#include "core/dynamo/semantics.h"
#include "core/infer/words.h"
#include "core/support/lists.h"

namespace keyloom::infer {
namespace {

using Kind = Condition::Kind;
using Values = std::vector<ValueView>;

constexpr std::size_t mostListed = 4;

/// A column's values in the wanted items, and in the others.
struct Sides {
    std::string name;
    Values wanted;
    Values others;

    Condition test(Kind kind, const Values& constants = {}) const {
        Condition condition{kind, {Operand::attribute(name)}};
        for (const ValueView constant : constants)
            condition.operands.push_back(Operand::constant(constant));
        return condition;
    }
};

bool isThere(ValueView value) {
    return static_cast<bool>(value);
}

/// Stops one past the most that a condition lists.
Values distinct(const Values& values) {
    Values found;
    for (const ValueView value : values)
        if (found.size() <= mostListed)
            addOnce(found, value);
    return found;
}

std::optional<Condition> byPresence(const Sides& sides) {
    if (std::ranges::all_of(sides.wanted, isThere) && std::ranges::none_of(sides.others, isThere))
        return sides.test(Kind::Exists);
    if (std::ranges::none_of(sides.wanted, isThere) && std::ranges::all_of(sides.others, isThere))
        return sides.test(Kind::NotExists);
    return {};
}

std::optional<Condition> byValue(const Sides& sides) {
    const Values wanted = distinct(sides.wanted);
    const Values others = distinct(sides.others);
    const auto isListable = [](const Values& listed, const Values& rest) {
        return listed.size() <= mostListed && std::ranges::all_of(listed, [&](ValueView value) {
                   return value.type() > Type::Null && value.type() <= Type::String &&
                          !contains(rest, value) &&
                          value.bytes().find_first_of("{}") == std::string_view::npos;
               });
    };
    const auto isState = [](ValueView value) { return value.is(Type::Bool) || isStatus(value.bytes()); };
    const bool repeats = sides.wanted.size() >= 3 * wanted.size() && sides.others.size() >= 3;
    if (!repeats && !namesState(sides.name) && std::ranges::none_of(wanted, isState))
        return {};
    if (wanted.size() > 1 && others.size() == 1 && isListable(others, sides.wanted))
        return sides.test(Kind::NotEqual, others);
    if (isListable(wanted, sides.others))
        return sides.test(wanted.size() == 1 ? Kind::Equal : Kind::In, wanted);
    return {};
}

std::optional<Condition> byThreshold(const Sides& sides) {
    constexpr std::size_t fewestItems = 10;
    const auto areNumbers = [](const Values& values) {
        return values.size() >= fewestItems &&
               std::ranges::all_of(values, [](ValueView value) { return value.is(Type::Number); });
    };
    if (!areNumbers(sides.wanted) || !areNumbers(sides.others))
        return {};
    const auto less = [](ValueView left, ValueView right) { return compareValues(left, right) < 0; };
    const auto [lowest, highest] = std::ranges::minmax(sides.wanted, less);
    const auto [lowestOther, highestOther] = std::ranges::minmax(sides.others, less);
    if (less(highest, lowestOther))
        return sides.test(Kind::Less, {lowestOther});
    if (less(highestOther, lowest))
        return sides.test(Kind::GreaterOrEqual, {lowest});
    return {};
}

} // namespace

std::optional<Condition> separatingCondition(const Draft& draft, const Marks& wanted, const Marks& among) {
    std::vector<Sides> all;
    for (const Column& column : draft.columns) {
        const auto key = draft.survey().table.keyPosition(column.name);
        if (!draft.survey().isData(column.name) || (key && !draft.isPlain[*key]))
            continue;
        Sides& sides = all.emplace_back(Sides{column.name});
        for (std::size_t item = 0; item < draft.size(); ++item)
            if (among[item] && draft.fits[item])
                (wanted[item] ? sides.wanted : sides.others).push_back(column.values[item]);
    }
    for (const auto explain : {byValue, byPresence, byThreshold})
        for (const Sides& sides : all)
            if (std::optional<Condition> condition = explain(sides))
                return condition;
    return {};
}

} // namespace keyloom::infer
