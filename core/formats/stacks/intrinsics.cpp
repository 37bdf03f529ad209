#include "core/formats/stacks/intrinsics.h"

#include "core/dynamo/number.h"
#include "core/formats/scalar_text.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr auto npos = std::string_view::npos;

Field onlyField(ValueView value) {
    return value.is(Type::Map) && value.count() == 1 ? *value.fields().begin() : Field();
}

/// "Region" for AWS::Region, "STAGE" for env:STAGE, "name" for {{resolve:ssm:/app/name:1}}.
std::string lastWordOf(std::string_view text) {
    static const QRegularExpression word(QStringLiteral(R"([A-Za-z][\w-]*)"));
    std::string last = "Unknown";
    for (const QRegularExpressionMatch& found : word.globalMatch(QString::fromUtf8(text.substr(0, 500))))
        last = found.captured().toStdString();
    return last;
}

Value split(std::string_view text, std::string_view separator, bool trims) {
    Value parts = Value::list();
    for (const QString& part : QString::fromUtf8(text).split(QString::fromUtf8(separator)))
        parts.add(ValueView::string((trims ? part.trimmed() : part).toStdString()));
    return parts;
}

/// Of one index or a list of them.
std::vector<std::string> indexNamesIn(ValueView branch) {
    std::vector<std::string> names;
    const Value indexes = branch.is(Type::List) ? Value(branch) : Value::list({branch});
    for (const ValueView index : indexes.elements())
        if (index["IndexName"].is(Type::String))
            names.push_back(index["IndexName"].text());
    return names;
}

} // namespace

Value Intrinsics::standIn(std::string_view name) {
    addOnce(assumptions.standIns, shortened(name));
    return {Type::Binary, lastWordOf(name)};
}

Value Intrinsics::evaluate(ValueView value) {
    return m_expansion.step([&] {
        if (const Field call = onlyField(value); call.name == "Ref" || call.name.starts_with("Fn::"))
            return this->call(call.name, call.value);
        if (isContainer(value.type()))
            return withEachMember(value, [&](ValueView member) { return evaluate(member); });
        return !value || value.is(Type::Null) ? Value() : substitute(value.bytes(), {}, false);
    });
}

Value Intrinsics::reference(const std::string& name) {
    if (name == "AWS::NoValue")
        return {};
    const ValueView parameter = m_stack["Parameters"][name];
    const std::string_view type = parameter["Type"].bytes();
    // The default of such a parameter is only where its value is stored.
    if (type.starts_with("AWS::SSM::Parameter::Value"))
        return standIn(name);
    Value value = evaluate(parameter["Default"]);
    if (!value) {
        value = evaluate(parameter["AllowedValues"].element(0));
        if (!value)
            return standIn(name);
        addOnce(assumptions.choices,
                fmt::format("{} is {}, the first value allowed", name, scalarText(value)));
    }
    const bool isList = type == "CommaDelimitedList" || type.starts_with("List<");
    return isList && value.is(Type::String) ? split(value.bytes(), ",", true) : value;
}

/// Outside Fn::Sub, all that is left to replace is a variable or a dynamic reference that has no value here.
Value Intrinsics::substitute(std::string_view text, ValueView bindings, bool hasReferences) {
    std::string result;
    std::size_t at = 0;
    for (std::size_t brace = text.find('{'); brace != npos; brace = text.find('{', std::max(at, brace + 1))) {
        const bool isDynamic = text.substr(brace).starts_with("{{resolve:");
        if (!isDynamic && (brace == 0 || (text[brace - 1] != '$' && text[brace - 1] != '#')))
            continue;
        const std::size_t end = endOfVariable(text, brace);
        if (end == npos)
            break;
        const std::size_t start = isDynamic ? brace : brace - 1;
        const std::string name(trimmed(text.substr(brace + 1, end - brace - 1)));
        Value value;
        if (name.starts_with('!') && hasReferences)
            value = Value::string("${" + name.substr(1) + '}');
        else if (text[start] == '$' && hasReferences)
            value = bindings[name] ? Value(bindings[name]) : reference(name);
        else if (isDynamic || name.find_first_of(":(") != npos)
            value = standIn(isDynamic ? text.substr(start, end + 1 - start) : name);
        else
            continue;
        if (start == 0 && end + 1 == text.size() && isStandIn(value))
            return value;
        m_expansion.spend(value.bytes().size());
        result.append(text.substr(at, start - at)).append(isContainer(value.type()) ? name : value.bytes());
        at = end + 1;
    }
    return Value::string(result.append(text.substr(at)));
}

Value Intrinsics::findInMap(ValueView arguments) {
    const ValueView map = m_stack["Mappings"][arguments.element(0).bytes()];
    const ValueView fallback = arguments.element(3)["DefaultValue"];
    ValueView row = map[arguments.element(1).bytes()];
    if (!row && !fallback && isStandIn(arguments.element(1)) && map.is(Type::Map) && map.count() > 0) {
        const Field first = *map.fields().begin();
        addOnce(assumptions.choices,
                fmt::format("{} has its first entry, {}", scalarText(arguments.element(0)), first.name));
        row = first.value;
    }
    if (const ValueView found = row[arguments.element(2).bytes()])
        return evaluate(found);
    return fallback ? Value(fallback)
                    : standIn(fmt::format("{}.{}", scalarText(arguments.element(0)),
                                          scalarText(arguments.element(2))));
}

Value Intrinsics::callOnValues(std::string_view function, ValueView arguments) {
    const ValueView first = arguments.element(0);
    const ValueView second = arguments.element(1);
    if (function == "Fn::FindInMap")
        return findInMap(arguments);
    if (function == "Fn::Join" && second.is(Type::List)) {
        std::vector<std::string> parts;
        for (const ValueView part : second.elements())
            parts.push_back(isContainer(part.type()) ? standIn(function).text() : part.text());
        m_expansion.spend(parts.size() * first.bytes().size());
        return Value::string(join(parts, scalarText(first)));
    }
    if (function == "Fn::Split" && second.is(Type::String))
        return split(second.bytes(), first.bytes(), false);
    if (function == "Fn::Select" && isPlainInteger(first.bytes()) && first.bytes().size() < 9)
        if (const ValueView chosen = second.element(std::stoul(first.text())))
            return Value(chosen);
    if (isStandIn(second))
        return Value(second);
    if (function == "Fn::GetAtt" && first.is(Type::String))
        return standIn(first.text() + '.' + scalarText(second));
    return standIn(arguments.is(Type::String) ? arguments.bytes() : function);
}

Value Intrinsics::call(std::string_view function, ValueView argument) {
    if (function == "Ref")
        return reference(scalarText(evaluate(argument)));
    if (function == "Fn::If") {
        const std::string condition = scalarText(argument.element(0));
        const bool isMet = holds(condition);
        addOnce(assumptions.choices, fmt::format("{} is {}", condition, isMet));
        const ValueView taken = argument.element(isMet ? 1 : 2);
        const std::vector<std::string> kept = indexNamesIn(taken);
        for (const std::string& index : indexNamesIn(argument.element(isMet ? 2 : 1)))
            if (!contains(kept, index))
                addOnce(assumptions.choices,
                        fmt::format("the index {} is left out unless {} is {}", index, condition, !isMet));
        return evaluate(taken);
    }
    if (function == "Fn::Sub" && argument.is(Type::List))
        return substitute(scalarText(argument.element(0)), evaluate(argument.element(1)), true);
    if (function == "Fn::Sub")
        return argument.is(Type::String) ? substitute(argument.bytes(), {}, true) : evaluate(argument);
    return callOnValues(function, evaluate(argument));
}

bool Intrinsics::isTrue(ValueView condition) {
    const auto [function, argument] = onlyField(condition);
    const auto truth = [&](ValueView part) {
        return m_expansion.step([&] { return Value::boolean(isTrue(part)); }).isTrue();
    };
    if (function == "Condition")
        return holds(argument.text());
    if (function == "Fn::Not")
        return !truth(argument.element(0));
    if (function == "Fn::Equals")
        return evaluate(argument.element(0)) == evaluate(argument.element(1));
    if (function != "Fn::And" && function != "Fn::Or")
        return evaluate(condition).bytes() == "true";
    std::size_t met = 0;
    for (const ValueView part : argument.elements())
        met += truth(part) ? 1 : 0;
    return function == "Fn::Or" ? met > 0 : met == argument.count();
}

bool Intrinsics::holds(const std::string& condition) {
    if (!m_conditions.contains(condition)) {
        const ValueView definition = m_stack["Conditions"][condition];
        m_conditions[condition] =
            m_expansion.step([&] { return Value::boolean(isTrue(definition)); }).isTrue();
    }
    return m_conditions[condition];
}

Value Intrinsics::withBinding(ValueView value, const std::string& name, std::string_view text) {
    const auto bound = [&](std::string_view source) {
        static const QRegularExpression punctuation(QStringLiteral("[^A-Za-z0-9]"));
        m_expansion.spend(static_cast<std::size_t>(std::ranges::count(source, '{')) * text.size());
        QString result = QString::fromUtf8(source);
        result.replace(QString::fromStdString("${" + name + '}'), QString::fromUtf8(text));
        result.replace(QString::fromStdString("&{" + name + '}'),
                       QString::fromUtf8(text).remove(punctuation));
        return result.toStdString();
    };
    return m_expansion.step([&] {
        if (onlyField(value).name == "Ref" && value["Ref"].bytes() == name)
            return Value::string(text);
        if (value.is(Type::List))
            return withEachMember(value, [&](ValueView member) { return withBinding(member, name, text); });
        if (!value.is(Type::Map))
            return Value(value.type(), bound(value.bytes()));
        Value map = Value::map();
        for (const Field& field : value.fields())
            map.add(bound(field.name), withBinding(field.value, name, text));
        return map;
    });
}

Value Intrinsics::unrolled(ValueView map) {
    Value result = Value::map();
    for (const Field& field : map.fields()) {
        if (!field.name.starts_with("Fn::ForEach")) {
            result.add(field.name, field.value);
            continue;
        }
        const Value collection = evaluate(field.value.element(1));
        const Value values = collection.is(Type::List) ? collection : Value::list({collection});
        for (const ValueView value : values.elements()) {
            const Value copies = m_expansion.step([&] {
                return unrolled(withBinding(field.value.element(2), scalarText(field.value.element(0)),
                                            scalarText(value)));
            });
            for (const Field& copy : copies.fields())
                result.add(copy.name, copy.value);
        }
    }
    return result;
}

} // namespace keyloom
