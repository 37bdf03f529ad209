#include "core/samples/attribute_uses.h"

#include "core/dynamo/condition_syntax.h"
#include "core/support/lists.h"

namespace keyloom::samples {
namespace {

void limitDigits(AttributeUse& use, std::uint32_t digits) {
    use.digits = use.digits == 0 ? digits : std::min(use.digits, digits);
}

void noteFilters(const Template& text, AttributeUses& uses) {
    for (const Template::Part& part : text.parts()) {
        if (part.filters.empty())
            continue;
        const Filter& first = part.filters[0];
        if (first.kind == Filter::Kind::Pad || first.kind == Filter::Kind::Invert)
            limitDigits(uses[part.text], first.argument);
        if (first.kind >= Filter::Kind::Year && first.kind <= Filter::Kind::Hour)
            uses[part.text].isTime = true;
    }
}

void noteConstants(const Condition& condition, AttributeUses& uses) {
    for (const Condition& part : condition.parts)
        noteConstants(part, uses);
    if (condition.kind == Condition::Kind::HasType)
        return;
    for (const Operand& read : condition.operands)
        for (const Operand& other : condition.operands)
            if (read.kind == Operand::Kind::Path && read.path.steps.empty() &&
                other.kind == Operand::Kind::Constant && !other.value.is(Type::Null))
                addOnce(uses[read.path.attribute].compared, other.value);
}

void noteKeys(const ChartEntry& entry, const TableLayout& table, AttributeUses& uses) {
    for (std::size_t key = 0; key < entry.keys.size(); ++key) {
        for (const KeyCase& each : entry.keys[key].cases) {
            noteFilters(each.text, uses);
            noteConstants(each.when, uses);
            for (const Attribute& attribute : entry.attributes) {
                if (!contains(each.text.attributes(), attribute.name))
                    continue;
                const bool isText =
                    attribute.type == AttributeType::String || attribute.type == AttributeType::Any;
                if (isText && table.keys[key].type == Type::Number)
                    limitDigits(uses[attribute.name], 12);
            }
        }
    }
}

} // namespace

AttributeUses findAttributeUses(const Model& model, const Chart& chart) {
    AttributeUses uses;
    for (const Table& table : model.tables)
        uses[table.ttlAttribute].isTimeToLive = true;
    for (const ChartEntry& entry : chart.entries) {
        if (!entry.fault.empty())
            continue;
        noteKeys(entry, chart.tableOf(entry), uses);
        for (const Condition& when : entry.when)
            noteConstants(when, uses);
        for (const Attribute& attribute : entry.attributes)
            noteFilters(Template::parse(attribute.computed), uses);
    }
    for (const Pattern& pattern : model.patterns) {
        try {
            noteConstants(parseCondition(pattern.where), uses);
        } catch (const SyntaxError&) {
            continue;
        }
    }
    return uses;
}

} // namespace keyloom::samples
