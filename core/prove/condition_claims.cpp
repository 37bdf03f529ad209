#include "core/prove/condition_claims.h"

#include "core/dynamo/condition_syntax.h"
#include "core/keys/attribute_values.h"

namespace keyloom::prove {
namespace {

using Kind = Condition::Kind;

bool isPlainPath(const Operand& operand) {
    return operand.kind == Operand::Kind::Path && operand.path.steps.empty();
}

/// Whether equal values of this type meet the test. DynamoDB orders only strings, numbers and binary.
bool appliesTo(Kind kind, Type type) {
    return kind == Kind::Equal || type == Type::String || type == Type::Binary ||
           (type == Type::Number && kind != Kind::BeginsWith);
}

/// Suggests values of the test's attribute that are likely to pass it.
void suggestValues(const Condition& test, Scenario& scenario, std::size_t variable) {
    const Operand& last = test.operands.back();
    const Value part = last.kind == Operand::Kind::Constant ? last.value : Value::string("north");
    const auto& steps = test.operands[0].path.steps;
    for (Value value : {part, Value::list({part})}) {
        for (std::size_t depth = steps.size(); depth > 0; --depth) {
            const auto* name = std::get_if<std::string>(&steps[depth - 1]);
            value = name ? Value::map({{*name, value}}) : Value::list({value});
        }
        if (test.operands[0].kind == Operand::Kind::Path)
            scenario.suggest(variable, std::move(value));
    }
}

class Translation {
public:
    /// With no `index`, the condition is on the record.
    Translation(SymbolicRecord& record, const IndexLayout* index, SymbolicParameters* parameters)
        : m_scenario(record.scenario()), m_record(record), m_index(index), m_parameters(parameters) {}

    Claim of(const Condition& condition) {
        std::vector<Claim> parts;
        parts.reserve(condition.parts.size());
        for (const Condition& part : condition.parts)
            parts.push_back(of(part));
        switch (condition.kind) {
        case Kind::And:
            return m_scenario.all(std::move(parts));
        case Kind::Or:
            return m_scenario.any(std::move(parts));
        case Kind::Not:
            return !parts[0];
        default:
            return test(condition);
        }
    }

private:
    Readings attributeNamed(const std::string& name) {
        return m_index ? m_record.stored(name, *m_index) : m_record.value(name);
    }

    Claim exists(const Readings& readings) {
        return m_scenario.any({hasValue(m_scenario, readings), readings.isNull});
    }

    /// On a record, constants take the comparable form of each attribute that is tested with them.
    std::vector<const Attribute*> foldingAttributes(const Condition& condition) {
        std::vector<const Attribute*> folding;
        for (const Operand& operand : condition.operands) {
            if (m_index || operand.kind != Operand::Kind::Path)
                continue;
            const Attribute& attribute = m_record.attribute(operand.path.attribute);
            // Part of a timestamp is text to match, and not an instant.
            if (foldingOf(attribute) == Folding::Case ||
                (foldingOf(attribute) == Folding::Time && condition.kind != Kind::BeginsWith))
                folding.push_back(&attribute);
        }
        return folding;
    }

    std::optional<Readings> readingsOf(const Operand& operand, const Attribute* beside) {
        if (operand.readsItem())
            return isPlainPath(operand) ? std::optional(attributeNamed(operand.path.attribute))
                                        : std::nullopt;
        if (operand.kind == Operand::Kind::Constant && operand.value.is(Type::Null))
            return Readings{.isNull = always};
        const std::optional<Term> term =
            operand.kind == Operand::Kind::Constant
                ? m_scenario.constant(beside ? comparableForm(*beside, operand.value) : operand.value)
                : m_parameters->inCondition(operand, beside);
        return term ? std::optional(Readings{{{always, *term}}}) : std::nullopt;
    }

    /// The same test of the same values has the same answer, which is all that a flag says.
    Claim flag(const Condition& test) {
        m_scenario.doubt("It does not follow the condition " + toText(test) + ".");
        Flag flag{test};
        bool onItem = false;
        bool isRepeatable = true;
        for (const Operand& operand : test.operands) {
            if (operand.readsItem()) {
                const Attribute& attribute = m_record.attribute(operand.path.attribute);
                flag.variables.push_back(m_record.variable(attribute.name));
                if (&operand == test.operands.data())
                    suggestValues(test, m_scenario, flag.variables.back());
                onItem = onItem || (m_index && !m_record.storesAsItIs(attribute.name, *m_index));
                // Whether these see the comparable form depends on the rest of the condition.
                isRepeatable =
                    isRepeatable && (foldingOf(attribute) == Folding::None ||
                                     (operand.kind == Operand::Kind::Path && test.kind != Kind::HasType));
            } else if (operand.kind != Operand::Kind::Constant) {
                const auto parameters = m_parameters->variablesIn(operand);
                isRepeatable = isRepeatable && parameters;
                if (parameters)
                    std::ranges::copy(*parameters, std::back_inserter(flag.variables));
            }
        }
        if (onItem || !isRepeatable)
            flag.test = {};
        const Claim holds = isRepeatable ? m_record.flagFor(test, onItem, std::move(flag))
                                         : m_scenario.addFlag(std::move(flag));
        const Operand& subject = test.operands[0];
        if (!subject.readsItem())
            return holds;
        const Readings readings = attributeNamed(subject.path.attribute);
        const bool passesNull = isPlainPath(subject) && test.kind != Kind::Contains;
        return m_scenario.all({passesNull ? exists(readings) : hasValue(m_scenario, readings), holds});
    }

    Claim compare(Kind kind, const Operand& leftOperand, const Operand& rightOperand,
                  const Attribute* beside) {
        const std::optional<Readings> left = readingsOf(leftOperand, beside);
        const std::optional<Readings> right = readingsOf(rightOperand, beside);
        if (!left || !right)
            return flag({kind, {leftOperand, rightOperand}});
        const Claim bothNull = kind == Kind::Equal ? m_scenario.all({left->isNull, right->isNull}) : never;
        if (left->values.empty() || right->values.empty())
            return bothNull;
        // Every reading of one operand has the same type.
        const Type leftType = left->values[0].term.type;
        const Type type = leftType == Type::Absent ? right->values[0].term.type : leftType;
        if (!appliesTo(kind, type))
            return type == Type::Absent ? flag({kind, {leftOperand, rightOperand}}) : never;
        return m_scenario.any({relate(m_scenario, *left, *right, relationsFor(kind)), bothNull});
    }

    Claim hasType(const Condition& test) {
        if (!isPlainPath(test.operands[0]) || test.operands[1].kind != Operand::Kind::Constant)
            return flag(test);
        const Readings subject = attributeNamed(test.operands[0].path.attribute);
        const Type wanted = typeOfTag(test.operands[1].value.bytes());
        if (wanted == Type::Null || subject.values.empty())
            return wanted == Type::Null ? subject.isNull : never;
        const Type type = subject.values[0].term.type;
        if (type == Type::Absent || (!m_index && m_record.attribute(test.operands[0].path.attribute).type ==
                                                     AttributeType::Timestamp))
            return flag(test);
        return type == wanted ? hasValue(m_scenario, subject) : never;
    }

    Claim test(const Condition& condition) {
        const std::vector<Operand>& operands = condition.operands;
        const std::vector<const Attribute*> folding = foldingAttributes(condition);
        // A part of such a test means something else on its own.
        if (operands.size() > 2 && !folding.empty() &&
            std::any_of(operands.begin() + 1, operands.end(), std::mem_fn(&Operand::readsItem)))
            return flag(condition);
        const auto against = [&](Kind kind, const Operand& other) {
            return compare(kind, operands[0], other, folding.empty() ? nullptr : folding[0]);
        };
        switch (condition.kind) {
        case Kind::Exists:
        case Kind::NotExists: {
            const Claim found = isPlainPath(operands[0]) ? exists(attributeNamed(operands[0].path.attribute))
                                                         : flag({Kind::Exists, operands});
            return condition.kind == Kind::Exists ? found : !found;
        }
        case Kind::HasType:
            return hasType(condition);
        case Kind::Contains:
            return flag(condition);
        case Kind::NotEqual:
            return !against(Kind::Equal, operands[1]);
        case Kind::Between:
            return m_scenario.all(
                {against(Kind::GreaterOrEqual, operands[1]), against(Kind::LessOrEqual, operands[2])});
        case Kind::In: {
            std::vector<Claim> choices;
            for (std::size_t choice = 1; choice < operands.size(); ++choice)
                choices.push_back(against(Kind::Equal, operands[choice]));
            return m_scenario.any(std::move(choices));
        }
        default:
            return against(condition.kind, operands[1]);
        }
    }

    Scenario& m_scenario;
    SymbolicRecord& m_record;
    const IndexLayout* m_index;
    SymbolicParameters* m_parameters;
};

} // namespace

Claim holdsOfRecord(const Condition& condition, SymbolicRecord& record, SymbolicParameters* parameters) {
    return Translation(record, nullptr, parameters).of(condition);
}

Claim holdsOfItem(const Condition& condition, SymbolicRecord& record, const IndexLayout& index,
                  SymbolicParameters& parameters) {
    return Translation(record, &index, &parameters).of(condition);
}

Relations relationsFor(Kind kind) {
    using namespace relation;
    switch (kind) {
    case Kind::Less:
        return less;
    case Kind::LessOrEqual:
        return less | same;
    case Kind::Greater:
        return greater;
    case Kind::GreaterOrEqual:
        return greater | same;
    case Kind::BeginsWith:
        return extends | same;
    default:
        return same;
    }
}

} // namespace keyloom::prove
