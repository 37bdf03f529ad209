#include "core/dynamo/condition.h"

#include "core/dynamo/semantics.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom {
namespace {

using Kind = Condition::Kind;

Value sizeOf(ValueView value) {
    if (value.is(Type::String)) {
        // DynamoDB counts UTF-16 units, so a four-byte character counts twice.
        const auto pairs = std::ranges::count_if(
            value.bytes(), [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; });
        return Value::integer(static_cast<std::int64_t>(characterCount(value.bytes())) + pairs);
    }
    if (value.is(Type::Binary))
        return Value::integer(std::ssize(value.bytes()));
    return isContainer(value.type()) ? Value::integer(static_cast<std::int64_t>(value.count())) : Value();
}

/// An operand's value, and the storage that a computed one needs.
class Resolved {
public:
    Resolved(const Operand& operand, const AttributeLookup& item)
        : m_view(operand.readsItem() ? valueAt(operand.path, item) : ValueView(operand.value)) {
        if (operand.kind == Operand::Kind::Size) {
            m_size = sizeOf(m_view);
            m_view = m_size;
        }
    }
    Resolved(const Resolved&) = delete;
    Resolved& operator=(const Resolved&) = delete;
    ValueView operator*() const { return m_view; }

private:
    ValueView m_view;
    Value m_size;
};

bool bothAreBytes(ValueView left, ValueView right) {
    return left.type() == right.type() && (left.is(Type::String) || left.is(Type::Binary));
}

bool valueContains(ValueView whole, ValueView part) {
    if (bothAreBytes(whole, part))
        return whole.bytes().find(part.bytes()) != std::string_view::npos;
    for (const ValueView member : whole.elements())
        if (equalValues(member, part))
            return true;
    return false;
}

bool relate(Kind kind, ValueView left, ValueView right) {
    switch (kind) {
    case Kind::Equal:
        return equalValues(left, right);
    case Kind::NotEqual:
        return !equalValues(left, right);
    case Kind::Less:
        return compareValues(left, right) < 0;
    case Kind::LessOrEqual:
        return compareValues(left, right) <= 0;
    case Kind::Greater:
        return compareValues(left, right) > 0;
    case Kind::GreaterOrEqual:
        return compareValues(left, right) >= 0;
    case Kind::HasType:
        return left && tagOf(left.type()) == right.bytes();
    case Kind::BeginsWith:
        return bothAreBytes(left, right) && left.bytes().starts_with(right.bytes());
    default:
        return valueContains(left, right);
    }
}

Kind mirrored(Kind kind) {
    switch (kind) {
    case Kind::Less:
        return Kind::Greater;
    case Kind::LessOrEqual:
        return Kind::GreaterOrEqual;
    case Kind::Greater:
        return Kind::Less;
    case Kind::GreaterOrEqual:
        return Kind::LessOrEqual;
    default:
        return kind;
    }
}

void collectAttributes(const Condition& condition, std::vector<std::string>& names) {
    for (const Operand& operand : condition.operands)
        if (operand.readsItem())
            addOnce(names, operand.path.attribute);
    for (const Condition& part : condition.parts)
        collectAttributes(part, names);
}

} // namespace

std::vector<Condition> conjunctsOf(const Condition& condition) {
    if (condition.kind != Kind::And)
        return {condition};
    std::vector<Condition> conjuncts;
    for (const Condition& part : condition.parts)
        std::ranges::move(conjunctsOf(part), std::back_inserter(conjuncts));
    return conjuncts;
}

Condition withAttributeFirst(Condition condition) {
    if (condition.kind >= Kind::Equal && condition.kind <= Kind::GreaterOrEqual &&
        !condition.operands[0].readsItem()) {
        std::swap(condition.operands[0], condition.operands[1]);
        condition.kind = mirrored(condition.kind);
    }
    return condition;
}

std::vector<std::string> attributesOf(const Condition& condition) {
    std::vector<std::string> names;
    collectAttributes(condition, names);
    return names;
}

void forEachOperand(Condition& condition, const std::function<void(Operand&)>& visit) {
    for (Operand& operand : condition.operands)
        visit(operand);
    for (Condition& part : condition.parts)
        forEachOperand(part, visit);
}

ValueView valueAt(const Path& path, const AttributeLookup& item) {
    ValueView value = item(path.attribute);
    for (const auto& step : path.steps) {
        if (const auto* name = std::get_if<std::string>(&step))
            value = value[*name];
        else
            value = value.is(Type::List) ? value.element(std::get<std::size_t>(step)) : ValueView();
    }
    return value;
}

bool evaluate(const Condition& condition, const AttributeLookup& item) {
    const auto holds = [&](const Condition& part) { return evaluate(part, item); };
    if (condition.kind == Kind::And)
        return std::ranges::all_of(condition.parts, holds);
    if (condition.kind == Kind::Or)
        return std::ranges::any_of(condition.parts, holds);
    if (condition.kind == Kind::Not)
        return !holds(condition.parts[0]);

    const Resolved subject(condition.operands[0], item);
    const auto relates = [&](Kind kind, const Operand& other) {
        return relate(kind, *subject, *Resolved(other, item));
    };
    switch (condition.kind) {
    case Kind::Exists:
        return static_cast<bool>(*subject);
    case Kind::NotExists:
        return !*subject;
    case Kind::Between:
        return relates(Kind::GreaterOrEqual, condition.operands[1]) &&
               relates(Kind::LessOrEqual, condition.operands[2]);
    case Kind::In:
        return std::any_of(condition.operands.begin() + 1, condition.operands.end(),
                           [&](const Operand& choice) { return relates(Kind::Equal, choice); });
    default:
        return relates(condition.kind, condition.operands[1]);
    }
}

} // namespace keyloom
