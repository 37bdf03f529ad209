#include "core/plan/parameters.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/keys/attribute_values.h"
#include "core/keys/template_renderer.h"
#include "core/plan/meaning.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

const Attribute& parameterNamed(const Meaning& meaning, std::string_view name) {
    if (const Attribute* parameter = findNamed(meaning.parameters, name))
        return *parameter;
    const std::vector<std::string> names = namesOf(meaning.parameters);
    throw Error(fmt::format("There is no parameter \"{}\". {} takes {}.", name, meaning.name,
                            names.empty() ? "none" : listInWords(names)));
}

std::string faultOf(const Chart& chart, const Meaning& meaning, const Attribute& parameter, ValueView value,
                    Value& converted) {
    if (value.type() <= Type::Null)
        return "needs a value";
    if (value.is(Type::String) && contains(meaning.delimiterFree, parameter.name))
        for (const std::string& character : charactersOf(chart.delimiter))
            if (value.bytes().find(character) != std::string_view::npos)
                return delimiterFault(value, character);
    return admitValue(parameter, value, converted);
}

} // namespace

Value admitParameter(const Chart& chart, const Meaning& meaning, const Attribute& parameter,
                     ValueView value) {
    Value converted;
    if (const std::string fault = faultOf(chart, meaning, parameter, value, converted); !fault.empty())
        throw Error(fmt::format("The parameter {} {}.", parameter.name, fault));
    return converted ? converted : Value(value);
}

Value admitParameters(const Chart& chart, const Meaning& meaning, ValueView given) {
    for (const Field& field : given.fields())
        parameterNamed(meaning, field.name);
    Value admitted = Value::map();
    for (const Attribute& parameter : meaning.parameters)
        admitted.add(parameter.name, admitParameter(chart, meaning, parameter, given[parameter.name]));
    if (meaning.range == Range::Between) {
        const Attribute& bound = parameterNamed(meaning, "from");
        if (compareValues(comparableForm(bound, admitted["from"]), comparableForm(bound, admitted["to"])) > 0)
            throw Error(fmt::format("The parameter from is {}, which is after to, {}. Swap them.",
                                    excerpt(admitted["from"]), excerpt(admitted["to"])));
    }
    return admitted;
}

Value parameterFromText(const Meaning& meaning, std::string_view name, std::string_view text) {
    const Value value = valueFromText(parameterNamed(meaning, name), text);
    return value ? value : Value::string(text);
}

Binder::Binder(std::vector<Attribute> parameters, Value values)
    : m_parameters(std::move(parameters)), m_values(std::move(values)) {}

Value Binder::rendered(const Template& text, Type type, std::string_view delimiter) const {
    std::vector<ValueView> values;
    values.reserve(m_parameters.size());
    for (const Attribute& parameter : m_parameters)
        values.push_back(m_values[parameter.name]);
    const TemplateRenderer renderer(text, m_parameters, type, delimiter);
    if (const Attribute* missing = renderer.firstMissing(values))
        throw Error(fmt::format("The parameter {} needs a value.", missing->name));
    ByteBuffer out;
    if (const auto refusal = renderer.render(values, out))
        throw Error(refusal->message.starts_with('"') ? refusal->message
                                                      : "The parameter " + refusal->message);
    return {type, out.str()};
}

Condition Binder::bound(Condition condition) const {
    forEachOperand(condition, [&](Operand& operand) {
        if (operand.kind < Operand::Kind::Template)
            return;
        const Template text = templateOf(operand);
        if (operand.kind == Operand::Kind::Parameter && text.isBareHole())
            operand = Operand::constant(m_values[text.parts()[0].text]);
        else
            operand = Operand::constant(rendered(text));
    });
    return condition;
}

Condition Binder::boundKeys(Condition keyCondition, const TableLayout& table,
                            std::string_view delimiter) const {
    for (Condition& part : keyCondition.parts)
        part = boundKeys(std::move(part), table, delimiter);
    const auto subject = std::ranges::find_if(keyCondition.operands, &Operand::readsItem);
    const KeyAttribute* key =
        subject == keyCondition.operands.end() ? nullptr : findNamed(table.keys, subject->path.attribute);
    for (Operand& operand : keyCondition.operands)
        if (operand.kind >= Operand::Kind::Template)
            operand =
                Operand::constant(rendered(templateOf(operand), key ? key->type : Type::String, delimiter));
    return keyCondition;
}

} // namespace keyloom
