#include "core/plan/meaning.h"

#include "core/dynamo/condition_syntax.h"
#include "core/keys/attribute_values.h"
#include "core/keys/template_renderer.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

using Kind = Condition::Kind;

AttributeType attributeTypeFor(Type type) {
    if (type == Type::Number || type == Type::NumberSet)
        return AttributeType::Number;
    return type == Type::Binary || type == Type::BinarySet ? AttributeType::Binary : AttributeType::String;
}

/// Only what says which values the attribute takes, and how they compare and go into keys.
Attribute asParameter(const Attribute& attribute, const std::string& name) {
    return {.name = name,
            .type = attribute.type,
            .values = attribute.values,
            .min = attribute.min,
            .max = attribute.max,
            .maxLength = attribute.maxLength,
            .distinct = attribute.distinct,
            .hottestShare = attribute.hottestShare,
            .format = attribute.format,
            .freeText = attribute.freeText,
            .ignoreCase = attribute.ignoreCase};
}

/// A piece of a value is outside the value's type and domain.
Attribute asPieceOf(const Attribute& attribute, const std::string& name) {
    return {.name = name,
            .type = attributeTypeFor(storedType(attribute.type)),
            .freeText = attribute.freeText,
            .ignoreCase = attribute.ignoreCase || attribute.type == AttributeType::Uuid};
}

bool isKeptFromDelimiter(const ChartEntry& entry, const std::string& name) {
    const Attribute* attribute = findNamed(entry.attributes, name);
    for (const ChartKey& key : entry.keys)
        for (const KeyCase& each : key.cases)
            for (const Template::Part& part : each.text.parts())
                if (attribute && part.isHole && part.text == name &&
                    refusesDelimiter(each.text, part, *attribute))
                    return true;
    return false;
}

class MeaningReader {
public:
    MeaningReader(const Model& model, const Chart& chart, const Pattern& pattern)
        : m_model(model), m_chart(chart), m_pattern(pattern), m_meaning{.name = pattern.name,
                                                                        .orderBy = pattern.orderBy,
                                                                        .descending = pattern.descending,
                                                                        .range = pattern.range,
                                                                        .select = pattern.select,
                                                                        .limit = pattern.limit,
                                                                        .consistent = pattern.consistent} {}

    Meaning read() {
        if (m_pattern.limit && *m_pattern.limit < 1)
            throw Error("limit", "It must be at least 1.");
        const Condition keyCondition =
            at("keyCondition", [&] { return parseCondition(m_pattern.keyCondition); });
        const Condition filter = at("filter", [&] { return parseCondition(m_pattern.filter); });
        m_meaning.where = at("where", [&] { return parseCondition(m_pattern.where); });
        at("returns", [&] { readReturns(keyCondition); });
        at("with", [&] { readParent(); });
        at("given", [&] { readGiven(); });
        at("orderBy", [&] { readOrder(); });
        at("select", [&] { requireAll(m_meaning.select); });
        at("where", [&] {
            requireAll(attributesOf(m_meaning.where));
            addHoles(m_meaning.where);
        });
        at("keyCondition", [&] { addHoles(keyCondition); });
        at("filter", [&] { addHoles(filter); });
        return std::move(m_meaning);
    }

private:
    std::size_t entryNamed(const std::string& name) const {
        const ChartEntry& entry = m_chart.entry(name);
        if (!entry.fault.empty())
            throw Error(entry.fault);
        if (!m_meaning.returns.empty() && entry.table != m_meaning.table)
            throw Error(fmt::format("{} is in another table than {}, and a request reads one table. Read it "
                                    "with a second pattern, named in \"then\".",
                                    name, m_chart.entries[m_meaning.returns[0]].name));
        return static_cast<std::size_t>(&entry - m_chart.entries.data());
    }

    /// With no entity to tell, the first table that has the plan's index and keys.
    std::size_t tableOfPlan(const Condition& keyCondition) const {
        const auto found = std::ranges::find_if(m_chart.tables, [&](const TableLayout& table) {
            return table.indexPosition(m_pattern.index) &&
                   std::ranges::all_of(attributesOf(keyCondition), [&](const std::string& name) {
                       return table.keyPosition(name).has_value();
                   });
        });
        return found == m_chart.tables.end() ? 0 : static_cast<std::size_t>(found - m_chart.tables.begin());
    }

    void readReturns(const Condition& keyCondition) {
        if (m_pattern.returns.empty() && keyCondition.isEmpty() && !m_pattern.scan)
            throw Error("Name at least one entity.");
        if (m_pattern.returns.empty())
            m_meaning.table = tableOfPlan(keyCondition);
        for (const std::string& name : m_pattern.returns) {
            addOnce(m_meaning.returns, entryNamed(name));
            m_meaning.table = m_chart.entries[m_meaning.returns[0]].table;
        }
    }

    void readParent() {
        if (m_pattern.with.empty())
            return;
        m_meaning.with = entryNamed(m_pattern.with);
        if (contains(m_meaning.returns, *m_meaning.with))
            throw Error(fmt::format("{} is in \"returns\" too. Keep it in one of them.", m_pattern.with));
    }

    /// Declared, or else a key attribute, the type attribute, or one that samples bring.
    std::optional<Attribute> attributeNamed(const std::string& name) const {
        const std::vector<std::size_t> entries = m_meaning.entries();
        for (const std::size_t entry : entries)
            if (const Attribute* declared = findNamed(m_chart.entries[entry].attributes, name))
                return *declared;
        const TableLayout& table = m_chart.tables[m_meaning.table];
        if (const KeyAttribute* key = findNamed(table.keys, name))
            return Attribute{.name = name, .type = attributeTypeFor(key->type)};
        for (const std::size_t entry : entries)
            if (entry < m_model.entities.size() && contains(m_model.entities[entry].samples.names(), name))
                return Attribute{.name = name, .type = AttributeType::Any};
        return entries.empty() ? std::optional(Attribute{.name = name}) : std::nullopt;
    }

    Attribute required(const std::string& name) const {
        if (auto attribute = attributeNamed(name))
            return *attribute;
        std::vector<std::string> known;
        for (const std::size_t entry : m_meaning.entries())
            std::ranges::move(namesOf(m_chart.entries[entry].attributes), std::back_inserter(known));
        const std::string hint = didYouMean(name, known);
        throw Error(fmt::format("\"{}\" is not an attribute of {}.{}", name,
                                listInWords(m_pattern.returns, "or"),
                                hint.empty() ? " Declare it there." : hint));
    }

    void requireAll(const std::vector<std::string>& names) const {
        for (const std::string& name : names)
            required(name);
    }

    void addParameter(Attribute parameter, const std::string& source) {
        const auto keeps = [&](std::size_t entry) {
            return isKeptFromDelimiter(m_chart.entries[entry], source);
        };
        if (!m_meaning.returns.empty() && std::ranges::all_of(m_meaning.returns, keeps))
            m_meaning.delimiterFree.push_back(parameter.name);
        m_meaning.parameters.push_back(std::move(parameter));
    }

    void readGiven() {
        for (const std::string& name : m_pattern.given.value_or(std::vector<std::string>()))
            addOnce(m_meaning.given, name);
        for (const std::string& name : m_meaning.given)
            addParameter(asParameter(required(name), name), name);
    }

    void readOrder() {
        if (m_meaning.orderBy.empty()) {
            if (m_meaning.range != Range::None)
                throw Error("A range needs an attribute to order by.");
            return;
        }
        const Attribute attribute = required(m_meaning.orderBy);
        const Type type = storedType(attribute.type);
        if (isContainer(type) || (type == Type::Bool && m_meaning.range != Range::None))
            throw Error(fmt::format("{} is {}, which has no order.", attribute.name, typeInWords(type)));
        if (m_meaning.range == Range::Prefix && type == Type::Number)
            throw Error(fmt::format("{} is a number, which has no prefix.", attribute.name));
        for (const std::string& bound : boundsOf(m_meaning.range)) {
            if (findNamed(m_meaning.parameters, bound))
                throw Error(fmt::format(
                    "The range's parameter \"{}\" is also in \"given\". Rename that attribute.", bound));
            addParameter(m_meaning.range == Range::Prefix ? asPieceOf(attribute, bound)
                                                          : asParameter(attribute, bound),
                         attribute.name);
        }
    }

    /// A hole that stands alone takes its type from what it is compared with; any other, from its name.
    void addHole(const Condition& clause, const Template& text, const std::string& name) {
        const auto subject = std::ranges::find_if(clause.operands, &Operand::readsItem);
        const bool standsAlone = text.isBareHole() && subject != clause.operands.end();
        if (standsAlone && subject->kind == Operand::Kind::Size) {
            m_meaning.parameters.push_back({.name = name, .type = AttributeType::Integer});
            return;
        }
        std::optional<Attribute> source = attributeNamed(name);
        if (standsAlone && subject->path.steps.empty() && (!source || m_meaning.returns.empty()))
            source = attributeNamed(subject->path.attribute);
        if (!source) {
            const bool isNested = standsAlone && !subject->path.steps.empty();
            m_meaning.parameters.push_back(
                {.name = name, .type = isNested ? AttributeType::Any : AttributeType::String});
        } else if (standsAlone && clause.kind >= Kind::HasType && source->name == subject->path.attribute) {
            addParameter(asPieceOf(*source, name), source->name);
        } else {
            addParameter(asParameter(*source, name), source->name);
        }
    }

    void addHoles(const Condition& clause) {
        for (const Condition& part : clause.parts)
            addHoles(part);
        for (const Operand& operand : clause.operands) {
            if (operand.kind < Operand::Kind::Template)
                continue;
            const Template text = templateOf(operand);
            for (const std::string& name : text.attributes())
                if (!findNamed(m_meaning.parameters, name))
                    addHole(clause, text, name);
        }
    }

    const Model& m_model;
    const Chart& m_chart;
    const Pattern& m_pattern;
    Meaning m_meaning;
};

} // namespace

Meaning meaningOf(const Model& model, const Chart& chart, const Pattern& pattern) {
    return MeaningReader(model, chart, pattern).read();
}

std::vector<std::string> boundsOf(Range range) {
    static const std::array<std::vector<std::string>, 7> bounds{
        {{}, {"from", "to"}, {"from"}, {"after"}, {"to"}, {"before"}, {"prefix"}}};
    return bounds[static_cast<std::size_t>(range)];
}

Condition rangeCondition(const Meaning& meaning) {
    constexpr std::array<Kind, 7> kinds{Kind::And,         Kind::Between, Kind::GreaterOrEqual, Kind::Greater,
                                        Kind::LessOrEqual, Kind::Less,    Kind::BeginsWith};
    Condition condition{kinds[static_cast<std::size_t>(meaning.range)]};
    if (meaning.range != Range::None)
        condition.operands.push_back(Operand::attribute(meaning.orderBy));
    for (const std::string& bound : boundsOf(meaning.range))
        condition.operands.push_back(parameterOperand(bound));
    return condition;
}

Operand parameterOperand(std::string_view name) {
    return {Operand::Kind::Parameter, {}, Value::string(Template::hole(name).text())};
}

Template templateOf(const Operand& operand) {
    return Template::parse(operand.value.bytes());
}

} // namespace keyloom
