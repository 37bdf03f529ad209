#include "core/planner/demands.h"

#include "core/dynamo/semantics.h"
#include "core/keys/attribute_values.h"
#include "core/keys/template_renderer.h"
#include "core/plan/meaning.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom {
namespace {

using Kind = Condition::Kind;

template <class Content>
void setOnce(std::optional<Content>& slot, const Content& content) {
    if (!slot)
        slot = content;
}

void addDemand(Demands& demands, const Condition& clause) {
    const std::vector<Operand>& operands = clause.operands;
    if (operands.size() < 2 || operands[0].kind != Operand::Kind::Path || !operands[0].path.steps.empty() ||
        std::ranges::count_if(operands, &Operand::readsItem) != 1)
        return;
    const auto demand = [&]() -> Demand& { return demands[operands[0].path.attribute]; };
    if (clause.kind == Kind::Equal || (clause.kind == Kind::In && operands.size() == 2))
        setOnce(demand().equal, operands[1]);
    if (clause.kind == Kind::BeginsWith)
        setOnce(demand().prefix, operands[1]);
    if (clause.kind == Kind::Greater || clause.kind == Kind::GreaterOrEqual || clause.kind == Kind::Between)
        setOnce(demand().lower, {operands[1], clause.kind == Kind::Greater});
    if (clause.kind == Kind::Less || clause.kind == Kind::LessOrEqual || clause.kind == Kind::Between)
        setOnce(demand().upper, {operands.back(), clause.kind == Kind::Less});
}

/// Replaces each computed attribute that the meaning does not speak of by the template that computes it.
void expandInto(Template& expanded, const Template& text, const ChartEntry& entry, const Demands& demands) {
    for (const Template::Part& part : text.parts()) {
        const Attribute* attribute = part.isHole ? findNamed(entry.attributes, part.text) : nullptr;
        if (!attribute || attribute->computed.empty() || demands.contains(part.text)) {
            expanded += part;
            continue;
        }
        const Template source = Template::parse(attribute->computed);
        if (part.filters.empty()) {
            expandInto(expanded, source, entry, demands);
        } else if (source.parts().size() == 1 && source.parts()[0].isHole) {
            std::vector<Filter> filters = source.parts()[0].filters;
            filters.insert(filters.end(), part.filters.begin(), part.filters.end());
            expandInto(expanded, Template::hole(source.parts()[0].text, filters), entry, demands);
        } else {
            expanded += part;
        }
    }
}

std::optional<Template> fannedOut(const Template::Part& hole, const Meaning& meaning,
                                  std::vector<ShardFanOut>& shards) {
    const auto shard = std::ranges::find(hole.filters, Filter::Kind::Shard, &Filter::kind);
    if (shard == hole.filters.end())
        return std::nullopt;
    std::vector<std::string> taken = namesOf(meaning.parameters);
    for (const ShardFanOut& earlier : shards)
        taken.push_back(earlier.parameter);
    shards.push_back({unusedName("shard", taken), shard->argument});
    return Template::hole(shards.back().parameter, {shard + 1, hole.filters.end()});
}

std::optional<Template> renderedConstant(const Template::Part& hole, const ChartEntry& entry,
                                         ValueView value) {
    const Attribute* declared = findNamed(entry.attributes, hole.text);
    // A bound may lie outside the domain, so only the type counts.
    const std::vector<Attribute> attributes{{.name = hole.text,
                                             .type = declared ? declared->type : AttributeType::Any,
                                             .format = declared ? declared->format : TimeFormat::Millis}};
    Value converted;
    ByteBuffer text;
    if (value.is(Type::Null) || !admitValue(attributes[0], value, converted).empty() ||
        TemplateRenderer(Template::hole(hole.text, hole.filters), attributes).render({&value, 1}, text))
        return std::nullopt;
    return Template::literal(text.view());
}

} // namespace

std::vector<Condition> givenClausesOf(const Meaning& meaning) {
    std::vector<Condition> clauses;
    clauses.reserve(meaning.given.size());
    for (const std::string& name : meaning.given)
        clauses.push_back({Kind::Equal, {Operand::attribute(name), parameterOperand(name)}});
    return clauses;
}

std::vector<Condition> furtherClausesOf(const Meaning& meaning) {
    std::vector<Condition> clauses = conjunctsOf({Kind::And, {}, {rangeCondition(meaning), meaning.where}});
    for (Condition& clause : clauses)
        clause = withAttributeFirst(std::move(clause));
    return clauses;
}

Demands demandsOf(const std::vector<Condition>& clauses) {
    Demands demands;
    for (const Condition& clause : clauses)
        addDemand(demands, clause);
    // DynamoDB rejects a BETWEEN whose bounds cross, so a parameter is never paired with a constant.
    const auto isConstant = [](const Demand::Bound& bound) {
        return bound.value.kind == Operand::Kind::Constant;
    };
    for (auto& [name, demand] : demands)
        if (demand.lower && demand.upper && isConstant(*demand.lower) != isConstant(*demand.upper))
            (isConstant(*demand.lower) ? demand.lower : demand.upper).reset();
    return demands;
}

std::optional<Template> filledHole(const Template::Part& hole, const ChartEntry& entry,
                                   const Operand& value) {
    if (value.kind == Operand::Kind::Constant)
        return renderedConstant(hole, entry, value.value);
    Template text = templateOf(value);
    if (text.isBareHole())
        return Template::hole(text.parts()[0].text, hole.filters);
    return hole.filters.empty() ? std::optional(std::move(text)) : std::nullopt;
}

KeyShape shapeOf(const Template& text, const ChartEntry& entry, const Demands& demands,
                 const Meaning& meaning, std::vector<ShardFanOut>* shards) {
    Template expanded;
    expandInto(expanded, text, entry, demands);
    KeyShape shape{.entry = &entry};
    for (auto part = expanded.parts().begin(); part != expanded.parts().end(); ++part) {
        const auto demand = demands.find(part->text);
        const bool isFixed = part->isHole && demand != demands.end() && demand->second.equal;
        std::optional<Template> filled;
        if (!part->isHole)
            filled = Template::literal(part->text);
        else if (isFixed)
            filled = filledHole(*part, entry, *demand->second.equal);
        else if (shards)
            filled = fannedOut(*part, meaning, *shards);
        if (!filled) {
            shape.rest.assign(part, expanded.parts().end());
            break;
        }
        shape.known += *filled;
        if (isFixed)
            addOnce(shape.fixed, part->text);
    }
    return shape;
}

Operand keyOperand(const Template& text, Type type) {
    if (text.parts().size() > 1 || (!text.empty() && text.parts()[0].isHole)) {
        const bool isBare = type != Type::String && text.isBareHole();
        return {isBare ? Operand::Kind::Parameter : Operand::Kind::Template, {}, Value::string(text.text())};
    }
    const std::string_view literal = text.empty() ? std::string_view() : text.parts()[0].text;
    std::string_view fault;
    const Value typed = storedForm({type, literal}, fault);
    return Operand::constant(typed ? ValueView(typed) : ValueView::string(literal));
}

} // namespace keyloom
