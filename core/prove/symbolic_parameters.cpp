#include "core/prove/symbolic_parameters.h"

#include "core/keys/attribute_values.h"
#include "core/plan/meaning.h"
#include "core/support/lists.h"

namespace keyloom::prove {

void SymbolicParameters::bind(const ShardFanOut& shard, Segment hole) {
    m_bindings.push_back({shard.parameter, std::move(hole)});
}

void SymbolicParameters::bind(const ShardFanOut& shard, std::uint32_t first, std::uint32_t last) {
    const Attribute& number = m_scenario.keep(Attribute{.name = shard.parameter,
                                                        .type = AttributeType::Integer,
                                                        .min = Value::integer(first),
                                                        .max = Value::integer(last)});
    bind(shard, {m_scenario.addVariable(number, Variable::Role::Shard)});
}

const Segment* SymbolicParameters::bindingOf(std::string_view name) const {
    const auto found = std::find_if(m_bindings.rbegin(), m_bindings.rend(),
                                    [&](const auto& each) { return each.name == name; });
    return found == m_bindings.rend() ? nullptr : &found->content;
}

std::size_t SymbolicParameters::variable(std::string_view name) {
    const Attribute* attribute = findNamed(m_meaning.parameters, name);
    if (!attribute)
        throw Error("The plan has a hole for \"" + std::string(name) + "\", which is not a parameter.");
    const std::vector<Variable>& known = m_scenario.variables();
    const auto found = std::ranges::find(known, attribute, &Variable::attribute);
    return found != known.end() ? static_cast<std::size_t>(found - known.begin())
                                : m_scenario.addVariable(*attribute, Variable::Role::Parameter);
}

/// The rule is on the value as given. A change of case can't bring in ASCII punctuation.
bool SymbolicParameters::isKeptFromDelimiter(const Template::Part& hole, const Attribute& attribute) const {
    const auto isCaseless = [](char byte) {
        return static_cast<unsigned char>(byte) < 0x80 && std::isalpha(byte) == 0;
    };
    return attribute.type == AttributeType::String && contains(m_meaning.delimiterFree, hole.text) &&
           (hole.filters.empty() ||
            (onlyChangesCase(hole.filters) && std::ranges::all_of(m_delimiter, isCaseless)));
}

std::vector<Segment> SymbolicParameters::segmentsOf(const Template& text, bool isKey) {
    std::vector<Segment> segments;
    segments.reserve(text.parts().size());
    for (const Template::Part& part : text.parts()) {
        if (!part.isHole) {
            segments.push_back({.literal = m_scenario.keep(part.text)});
        } else if (const Segment* bound = bindingOf(part.text)) {
            std::ranges::copy(part.filters, std::back_inserter(segments.emplace_back(*bound).filters));
        } else {
            const std::size_t position = variable(part.text);
            const Attribute& attribute = *m_scenario.variables()[position].attribute;
            const bool guarded = (isKey && isGuarded(text, part, attribute, m_delimiter)) ||
                                 isKeptFromDelimiter(part, attribute);
            segments.push_back({position, part.filters, {}, guarded});
        }
    }
    return segments;
}

std::optional<std::vector<std::size_t>> SymbolicParameters::variablesIn(const Operand& operand) {
    std::vector<std::size_t> variables;
    for (const std::string& name : templateOf(operand).attributes()) {
        if (bindingOf(name))
            return std::nullopt;
        variables.push_back(variable(name));
    }
    return variables;
}

Term SymbolicParameters::value(std::string_view name) {
    return termOf(m_scenario, variable(name), Form::Use::Compared);
}

Term SymbolicParameters::inKey(const Template& text, Type type) {
    return termOf(m_scenario, segmentsOf(text, true), type, m_delimiter, true);
}

std::optional<Term> SymbolicParameters::inCondition(const Operand& operand, const Attribute* beside) {
    const Template text = templateOf(operand);
    const Folding folding = beside ? foldingOf(*beside) : Folding::None;
    const bool keepsType = operand.kind == Operand::Kind::Parameter && text.isBareHole();
    if (keepsType && bindingOf(text.parts()[0].text))
        return std::nullopt;
    const Attribute* alone =
        text.isBareHole() ? findNamed(m_meaning.parameters, text.parts()[0].text) : nullptr;
    if (folding == Folding::Time) {
        // A count from the epoch, once it is text, is no longer read as a timestamp.
        const bool isSameInstant = alone && foldingOf(*alone) == Folding::Time &&
                                   alone->format == beside->format &&
                                   (keepsType || alone->format < TimeFormat::EpochSeconds);
        return isSameInstant ? std::optional(value(alone->name)) : std::nullopt;
    }
    if (keepsType && alone) {
        if (folding == Folding::None)
            return termOf(m_scenario, variable(alone->name), Form::Use::Stored);
        if (foldingOf(*alone) == Folding::Case)
            return value(alone->name);
        if (foldingOf(*alone) == Folding::Time || storedType(alone->type) != Type::String)
            return std::nullopt;
    }
    const std::vector<Filter> lower(folding == Folding::Case ? 1 : 0, {Filter::Kind::Lower});
    return termOf(m_scenario, segmentsOf(withFilters(text, lower), false), Type::String, m_delimiter);
}

} // namespace keyloom::prove
