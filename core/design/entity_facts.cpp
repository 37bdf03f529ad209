#include "core/design/entity_facts.h"

#include "core/dynamo/limits.h"
#include "core/dynamo/number.h"
#include "core/keys/transform.h"
#include "core/support/text.h"

namespace keyloom::design {
namespace {

using Order = KeyInput::Order;

Filter padTo(std::size_t digits) {
    return {Filter::Kind::Pad, static_cast<std::uint32_t>(digits)};
}

/// The width to which a key pads it already, so that no record is longer or negative.
std::optional<Filter> paddingInUse(const ChartEntry& entry, const TableLayout& table,
                                   const std::string& name) {
    for (const std::size_t key : table.primary().keys())
        for (const KeyCase& each : entry.keys[key].cases)
            for (const Template::Part& part : each.text.parts())
                if (part.text == name && part.filters.size() == 1 && each.when.isEmpty() &&
                    (part.filters[0].kind == Filter::Kind::Pad ||
                     part.filters[0].kind == Filter::Kind::Invert))
                    return padTo(part.filters[0].argument);
    return std::nullopt;
}

/// None for a number that may be negative or have a fraction.
std::optional<Filter> paddingOf(const Attribute& attribute) {
    constexpr std::size_t digitsOf64Bits = 20;
    const bool isTime = attribute.type == AttributeType::Timestamp;
    if (isTime ? attribute.format == TimeFormat::EpochSeconds : attribute.generate == Generator::NowSeconds)
        return padTo(10);
    if (isTime ? attribute.format == TimeFormat::EpochMillis : attribute.generate == Generator::NowMillis)
        return padTo(13);
    const std::vector<Value> bounds =
        attribute.values.empty() ? std::vector{attribute.min, attribute.max} : attribute.values;
    if (attribute.type != AttributeType::Integer || !bounds[0])
        return std::nullopt;
    std::size_t digits = 0;
    for (const Value& bound : bounds) {
        const auto number = Number::parse(bound.bytes());
        if (number && number->isNegative())
            return std::nullopt;
        digits = std::max(digits, number && number->fault().empty() ? number->text().size() : digitsOf64Bits);
    }
    return padTo(digits);
}

bool hasPrefixFreeValues(const Attribute& attribute) {
    for (const Value& value : attribute.values)
        for (const Value& other : attribute.values)
            if (&value != &other && toLower(other.bytes()).starts_with(toLower(value.bytes())))
                return false;
    return !attribute.values.empty();
}

Order orderOf(const Attribute& attribute, bool isPadded) {
    const Type type = storedType(attribute.type);
    if (type == Type::Absent || isContainer(type))
        return Order::Nowhere;
    if (type == Type::Number || type == Type::Binary)
        return isPadded ? Order::Anywhere : Order::OwnType;
    return attribute.type != AttributeType::String || hasPrefixFreeValues(attribute) ? Order::Anywhere
                                                                                     : Order::AtEnd;
}

class FactFinder {
public:
    FactFinder(const Model& model, const Chart& chart, std::size_t position)
        : m_model(model), m_chart(chart), m_entry(chart.entries[position]), m_table(chart.tableOf(m_entry)),
          m_entity(m_entry.isMarker() ? nullptr : &model.entities[position]),
          m_delimiter(charactersOf(chart.delimiter)), m_facts{&m_entry} {}

    EntityFacts run(Task& task) {
        findChanges();
        for (const Attribute& attribute : m_entry.attributes)
            m_facts.inputs.push_back(inputOf(attribute));
        if (m_entity && m_entry.fault.empty() && !m_entity->samples.empty()) {
            const Transformer transformer(m_chart, m_entry);
            for (const RecordBlockPtr& block : m_entity->samples.blocks()) {
                task.throwIfCancelled();
                learnFrom(*transformer.admit(block));
            }
        }
        return std::move(m_facts);
    }

private:
    void findChanges() {
        const ChartEntry* original = m_entity ? findNamed(m_chart.entries, m_entity->copyOf) : nullptr;
        // Copies with a longer id are found by a query, which brings all that their keys need.
        const bool isFoundByKey = original && isWithin(m_entry.identity, namesOf(original->attributes));
        for (const Pattern& pattern : m_model.patterns) {
            const bool isCopied = original && pattern.written() == original->name;
            if (!pattern.put.empty() || !pattern.isWrite() ||
                (pattern.written() != m_entry.name && !isCopied))
                continue;
            m_facts.changes.push_back(
                {pattern.name,
                 isCopied && !isFoundByKey ? namesOf(m_entry.attributes) : pattern.given.value_or(Names()),
                 pattern.sets, pattern.adds});
        }
        for (const Link& link : m_model.links)
            if (link.parent == m_entry.name && !link.counter.empty())
                m_facts.changes.push_back({link.name, m_entry.identity, {}, {link.counter}});
    }

    bool holdsDelimiter(std::string_view text) const {
        return std::ranges::any_of(m_delimiter, [&](const std::string& character) {
            return text.find(character) != std::string_view::npos;
        });
    }

    KeyInput inputOf(const Attribute& attribute) const {
        KeyInput input{attribute.name, storedType(attribute.type), attribute.optional};
        const Names sources = unionOf(sourcesOf(m_entry, {attribute.name}), {attribute.name});
        for (const std::string& name : sources) {
            const Attribute* source = findNamed(m_entry.attributes, name);
            input.changes = input.changes || (source && source->isMutable);
            input.freeText = input.freeText || (source && source->freeText);
        }
        for (const Change& change : m_facts.changes)
            input.changes =
                input.changes || sharesAny(sources, change.sets) || sharesAny(sources, change.adds);
        input.freeText = input.freeText || holdsDelimiter(attribute.computed) ||
                         holdsDelimiter(attribute.defaultValue.bytes()) ||
                         std::ranges::any_of(attribute.values, [&](const Value& value) {
                             return holdsDelimiter(value.bytes());
                         });
        input.freeText = input.freeText && attribute.type == AttributeType::String;
        input.hasFewValues = !attribute.values.empty() || attribute.type == AttributeType::Boolean;

        if (attribute.ignoreCase)
            input.filters.push_back({Filter::Kind::Lower});
        const auto inUse =
            input.type == Type::Number ? paddingInUse(m_entry, m_table, input.name) : std::nullopt;
        if (inUse)
            input.filters.push_back(*inUse);
        else if (input.type == Type::Number || attribute.type == AttributeType::Timestamp)
            input.padding = paddingOf(attribute);
        input.order = orderOf(attribute, inUse || input.padding);
        if (isContainer(input.type))
            input.fault = "is " + std::string(typeInWords(input.type));

        input.suitsTableKey = contains(m_entry.identity, input.name) ||
                              (!input.optional && !input.changes && !m_facts.strandedBy(input.name));
        const bool hasOneSpelling = !attribute.ignoreCase && attribute.type != AttributeType::Uuid;
        const bool isTime = attribute.type == AttributeType::Timestamp;
        input.suitsFilter = attribute.stored && hasOneSpelling && !isTime;
        input.suitsPlainKey =
            attribute.stored && !attribute.ignoreCase && !(isTime && input.padding) &&
            (input.type == Type::String || input.type == Type::Number || input.type == Type::Binary);
        return input;
    }

    /// New keys must accept every sample that is accepted now.
    void learnFrom(const RecordBlock& block) {
        constexpr std::size_t longestValue = limits::sortKeyBytes * 3 / 4;
        for (std::size_t position = 0; position < m_facts.inputs.size(); ++position) {
            KeyInput& input = m_facts.inputs[position];
            const std::vector attribute{m_entry.attributes[position]};
            const TemplateRenderer renderer(input.hole(true), attribute);
            ByteBuffer text;
            for (std::size_t row = 0; row < block.size() && input.fault.empty(); ++row) {
                const ValueView value = block[row][input.name];
                if (value.type() <= Type::Null)
                    continue;
                text.truncate(0);
                if (const auto refusal = renderer.render({&value, 1}, text))
                    input.fault = "has a sample that a key would refuse (" + refusal->message + ")";
                else if (text.size() > longestValue)
                    input.fault = "has a sample that is too long for a key";
                input.suitsPlainKey = input.suitsPlainKey && text.size() != 0 && input.fault.empty();
                input.freeText = input.freeText ||
                                 (attribute[0].type == AttributeType::String && holdsDelimiter(text.view()));
            }
        }
    }

    const Model& m_model;
    const Chart& m_chart;
    const ChartEntry& m_entry;
    const TableLayout& m_table;
    /// Null for a marker.
    const Entity* m_entity;
    Names m_delimiter;
    EntityFacts m_facts;
};

/// A key attribute binds every item of its table that has an attribute of that name.
void limitPlainKeys(const Model& model, std::vector<EntityFacts>& all) {
    for (std::size_t position = 0; position < model.entities.size(); ++position) {
        const EntityFacts& other = all[position];
        const Names sampled = model.entities[position].samples.names();
        for (EntityFacts& facts : all) {
            if (facts.entry->table != other.entry->table)
                continue;
            for (KeyInput& input : facts.inputs) {
                const KeyInput* namesake = findNamed(other.inputs, input.name);
                if (namesake ? !namesake->suitsPlainKey || namesake->type != input.type
                             : contains(sampled, input.name))
                    input.suitsPlainKey = false;
            }
        }
    }
}

} // namespace

Template KeyInput::hole(bool sorted) const {
    std::vector<Filter> all = filters;
    if (sorted && padding)
        all.push_back(*padding);
    return Template::hole(name, std::move(all));
}

const KeyInput& EntityFacts::operator[](std::string_view attribute) const {
    return inputs[positionOf(inputs, attribute).value()];
}

bool EntityFacts::canKey(std::string_view attribute) const {
    const KeyInput* input = findNamed(inputs, attribute);
    return input && input->fault.empty();
}

Names EntityFacts::lackedBy(const Change& change, const Names& attributes) const {
    const Names all = unionOf(sourcesOf(*entry, attributes), attributes);
    if (!sharesAny(all, change.sets) && !sharesAny(all, change.adds))
        return {};
    return unknownSources(*entry, attributes, unionOf(change.given, change.sets));
}

const Change* EntityFacts::staleAfter(const Names& attributes) const {
    const auto found = std::ranges::find_if(
        changes, [&](const Change& change) { return !lackedBy(change, attributes).empty(); });
    return found == changes.end() ? nullptr : &*found;
}

const Change* EntityFacts::strandedBy(const std::string& attribute) const {
    const auto found = std::ranges::find_if(changes, [&](const Change& change) {
        return !unknownSources(*entry, {attribute}, change.given).empty();
    });
    return found == changes.end() ? nullptr : &*found;
}

std::vector<EntityFacts> factsOf(const Model& model, const Chart& chart, Task& task) {
    std::vector<EntityFacts> all(chart.entries.size());
    parallelFor(all.size(),
                [&](std::size_t position) { all[position] = FactFinder(model, chart, position).run(task); });
    limitPlainKeys(model, all);
    return all;
}

} // namespace keyloom::design
