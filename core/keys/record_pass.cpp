#include "core/keys/record_pass.h"

#include "core/dynamo/json.h"
#include "core/dynamo/limits.h"
#include "core/dynamo/semantics.h"
#include "core/support/lists.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Kind = Refusal::Kind;

bool isPresent(ValueView value) {
    return value.type() > Type::Null;
}

Refusal invalid(const std::string& attribute, std::string_view fault) {
    return {Kind::Invalid, attribute, fmt::format("{} {}.", attribute, fault)};
}

bool takesAnyString(const Attribute& attribute) {
    return attribute.type == AttributeType::String && attribute.values.empty() && !attribute.min &&
           !attribute.max && !attribute.maxLength;
}

/// Generators give the time in one form; the attribute may hold it in another.
Generator generatorFor(const Attribute& attribute) {
    if (attribute.generate == Generator::NowSeconds && attribute.format == TimeFormat::EpochSeconds)
        return Generator::NowSeconds;
    if (attribute.generate == Generator::NowMillis && attribute.format == TimeFormat::EpochMillis)
        return Generator::NowMillis;
    const bool isClock =
        attribute.generate == Generator::NowSeconds || attribute.generate == Generator::NowMillis;
    return isClock && attribute.type == AttributeType::Timestamp ? Generator::Now : attribute.generate;
}

Value generated(const Attribute& attribute, const ValueSource& source, std::uint64_t draw) {
    const Value value = source.generate(generatorFor(attribute), draw);
    if (generatorFor(attribute) != Generator::Now)
        return attribute.type == AttributeType::String ? Value::string(value.bytes()) : value;
    if (attribute.type == AttributeType::Date)
        return Value::string(value.bytes().substr(0, 10));
    const bool hasMillis =
        attribute.format == TimeFormat::Millis || attribute.format == TimeFormat::EpochMillis;
    return hasMillis ? value : Value::string(value.text().substr(0, 19) + 'Z');
}

} // namespace

RecordPass::RecordPass(const Transformer& rules, const RecordBlock& records)
    : m_rules(rules), m_attributes(rules.m_entry.attributes), m_table(*rules.m_table), m_records(records),
      m_values(m_attributes.size()), m_owned(m_attributes.size()),
      m_salt(std::uint64_t{shardOf(rules.m_entry.name, 1U << 20U)} << 44U) {
    for (const std::string& name : records.names) {
        m_slots.push_back(positionOf(m_attributes, name).value_or(none));
        const auto key = m_table.keyPosition(name);
        if (name == m_table.typeAttribute || (key && rules.m_keys[*key].reserved))
            m_reserved.push_back(name);
    }
    for (std::size_t slot = 0; slot < m_attributes.size(); ++slot) {
        m_hidden.push_back(static_cast<char>(hides(rules, m_attributes[slot].name)));
        m_takesAnyString.push_back(static_cast<char>(takesAnyString(m_attributes[slot])));
        if (!m_attributes[slot].presentWith.empty())
            m_paired.push_back(slot);
    }
    if (!m_table.typeAttribute.empty() && !m_table.keyPosition(m_table.typeAttribute))
        m_typeSize = m_table.typeAttribute.size() + rules.m_entry.typeValue.size();
}

bool RecordPass::hides(const Transformer& rules, std::string_view name) {
    const Attribute* attribute = findNamed(rules.m_entry.attributes, name);
    return (attribute && !attribute->stored) || name == rules.m_table->typeAttribute ||
           rules.m_table->keyPosition(name);
}

ValueView RecordPass::lookUp(std::string_view name) const {
    if (const auto slot = positionOf(m_attributes, name))
        return m_values[*slot];
    for (const Undeclared& field : m_undeclared)
        if (m_records.names[field.nameId] == name)
            return field.value();
    return {};
}

void RecordPass::supply(std::size_t slot, Value value) {
    m_changed = m_changed || (!m_hidden[slot] && value != m_values[slot]);
    m_values[slot] = m_owned[slot] = std::move(value);
}

std::optional<Refusal> RecordPass::fill(std::size_t slot, std::size_t number) {
    const Attribute& attribute = m_attributes[slot];
    if (const auto& renderer = m_rules.m_computed[slot]) {
        ByteBuffer text;
        if (renderer->firstMissing(m_values)) {
            supply(slot, {});
        } else if (const auto source = renderer->bareSlot();
                   source && attribute.type != AttributeType::String) {
            supply(slot, Value(m_values[*source]));
        } else if (auto refusal = renderer->render(m_values, text)) {
            return refusal;
        } else {
            const bool isText =
                attribute.type == AttributeType::String || attribute.type == AttributeType::Any;
            supply(slot, isText ? Value::string(text.view()) : valueFromText(attribute, text.view()));
        }
    } else if (attribute.defaultValue) {
        supply(slot, attribute.defaultValue);
    } else if (attribute.generate != Generator::None) {
        supply(slot, generated(attribute, m_rules.m_source, m_salt + (number << 8U) + slot));
    }
    return std::nullopt;
}

std::optional<Refusal> RecordPass::admitAttributes(std::size_t number) {
    for (std::size_t slot = 0; slot < m_attributes.size(); ++slot) {
        const Attribute& attribute = m_attributes[slot];
        const bool keepsNull = attribute.optional && m_values[slot].is(Type::Null);
        if (m_rules.m_computed[slot] || (!isPresent(m_values[slot]) && !keepsNull)) [[unlikely]]
            if (auto refusal = fill(slot, number))
                return refusal;
        if (m_values[slot].is(Type::String) && m_takesAnyString[slot]) {
            m_size += m_hidden[slot] ? 0 : attribute.name.size() + m_values[slot].bytes().size();
            continue;
        }
        if (isPresent(m_values[slot])) [[likely]] {
            Value converted;
            if (const std::string fault = admitValue(attribute, m_values[slot], converted); !fault.empty())
                [[unlikely]]
                return invalid(attribute.name, fault);
            if (converted) [[unlikely]]
                supply(slot, std::move(converted));
        } else if (!attribute.optional && !(m_values[slot] && attribute.type == AttributeType::Any)) {
            return Refusal{Kind::Missing, attribute.name, attribute.name + " is required, but has no value."};
        }
        if (m_values[slot] && !m_hidden[slot])
            m_size += attribute.name.size() + storedSize(m_values[slot]);
    }
    for (const std::size_t slot : m_paired)
        if (isPresent(m_values[slot]) != isPresent(lookUp(m_attributes[slot].presentWith)))
            return invalid(m_attributes[slot].name,
                           "must be present exactly when " + m_attributes[slot].presentWith + " is");
    return std::nullopt;
}

std::optional<Refusal> RecordPass::admitUndeclared() {
    static const Attribute anything{.type = AttributeType::Any};
    for (Undeclared& field : m_undeclared) {
        const std::string& name = m_records.names[field.nameId];
        if (name.empty())
            return Refusal{.message = "An attribute has no name, which DynamoDB refuses."};
        if (const std::string fault = admitValue(anything, field.given, field.converted); !fault.empty())
            return invalid(name, fault);
        m_changed = m_changed || field.converted;
        if (!contains(m_reserved, name))
            m_size += name.size() + storedSize(field.value());
    }
    return std::nullopt;
}

std::optional<Refusal> RecordPass::renderKey(std::size_t key, StringColumnBuilder& column) {
    const Transformer::KeyRule& rule = m_rules.m_keys[key];
    const KeyAttribute& declared = m_table.keys[key];
    const auto holds = [&](const RecordCondition& condition) {
        return condition.isEmpty() || condition.holds([&](std::string_view name) { return lookUp(name); });
    };
    if (!rule.sparse.empty() && std::ranges::none_of(rule.sparse, holds))
        return std::nullopt;
    const auto chosen = std::ranges::find_if(rule.cases, holds, &Transformer::Case::when);
    if (chosen == rule.cases.end())
        return rule.required ? std::optional(invalid(declared.name, "has no case that holds")) : std::nullopt;
    if (const Attribute* missing = chosen->renderer.firstMissing(m_values)) {
        if (!rule.required)
            return std::nullopt;
        return Refusal{
            Kind::Missing, missing->name,
            fmt::format("{} has no value, but the table key {} needs it.", missing->name, declared.name)};
    }
    if (auto refusal = chosen->renderer.render(m_values, column.bytes())) [[unlikely]]
        return refusal;
    if (column.openRow().empty()) [[unlikely]] {
        const std::vector<std::string> inputs = m_rules.m_entry.keys[key].inputs();
        return Refusal{.attribute = inputs.empty() ? "" : inputs[0],
                       .message = declared.name + " would be empty, and a key can't be."};
    }
    m_size += declared.name.size() + storedSize({declared.type, column.openRow()});
    return std::nullopt;
}

std::optional<Refusal> RecordPass::checkReserved(const std::vector<StringColumnBuilder>& keys) const {
    for (const std::string& name : m_reserved) {
        const ValueView given = lookUp(name);
        const auto key = m_table.keyPosition(name);
        const ValueView wanted = key ? ValueView(m_table.keys[*key].type, keys[*key].openRow())
                                     : ValueView::string(m_rules.m_entry.typeValue);
        if (!isPresent(given) || (key && !m_rules.m_keys[*key].reserved) || toJson(given) == toJson(wanted))
            continue;
        return invalid(name,
                       fmt::format("is {}, but the chart gives {}. Leave it out of the record{}",
                                   excerpt(given), wanted.bytes().empty() ? "no value" : excerpt(wanted),
                                   key ? "" : ", or choose another type attribute for the table"));
    }
    return std::nullopt;
}

std::size_t RecordPass::localEntrySize(const IndexLayout& index,
                                       const std::vector<StringColumnBuilder>& keys) const {
    if (keys[index.sortKey.empty() ? 0 : index.sortKey[0]].openRow().empty())
        return 0;
    if (index.projection.kind == Projection::Kind::All)
        return m_size;
    std::size_t size = 0;
    for (const std::size_t key : m_table.entryKeys(index))
        size += m_table.keys[key].name.size() + storedSize({m_table.keys[key].type, keys[key].openRow()});
    for (const std::string& name : index.projection.attributes)
        if (const ValueView value = lookUp(name); value && !hides(m_rules, name))
            size += name.size() + storedSize(value);
    return size;
}

std::optional<Refusal> RecordPass::checkLimits(const std::vector<StringColumnBuilder>& keys) const {
    if (m_size <= limits::sortKeyBytes) [[likely]]
        return std::nullopt;
    std::size_t withLocalEntries = m_size;
    for (const IndexLayout& index : m_table.indexes) {
        for (const auto& [side, limit] : {std::pair(&index.partitionKey, limits::partitionKeyBytes),
                                          std::pair(&index.sortKey, limits::sortKeyBytes)}) {
            std::size_t bytes = 0;
            for (const std::size_t key : *side)
                bytes += keys[key].openRow().size();
            if (const std::string name = side->empty() ? "" : m_table.keys[side->front()].name; bytes > limit)
                return Refusal{
                    Kind::KeyTooLong, name,
                    fmt::format("{} would be {} bytes long; DynamoDB allows {}.", name, bytes, limit)};
        }
        withLocalEntries += index.local ? localEntrySize(index, keys) : 0;
    }
    if (withLocalEntries <= limits::itemBytes)
        return std::nullopt;
    return Refusal{Kind::ItemTooLarge,
                   {},
                   fmt::format("The item would be {} bytes{}; DynamoDB allows {}.", withLocalEntries,
                               withLocalEntries > m_size ? " with its local index entries" : "",
                               limits::itemBytes)};
}

std::optional<Refusal> RecordPass::run(std::size_t row, std::size_t number,
                                       std::vector<StringColumnBuilder>& keys) {
    if (!m_rules.m_entry.fault.empty()) [[unlikely]]
        return Refusal{.message = m_rules.m_entry.fault};
    std::ranges::fill(m_values, ValueView());
    m_undeclared.clear();
    m_changed = false;
    m_size = m_typeSize;
    m_records[row].forEachField([&](std::uint32_t nameId, ValueView value) {
        // Built anew, as copying it whole would wait for the narrower stores that have just filled it.
        if (m_slots[nameId] != none)
            m_values[m_slots[nameId]] = ValueView(value.type(), value.bytes());
        else
            m_undeclared.push_back({nameId, {value.type(), value.bytes()}});
    });
    if (auto refusal = admitAttributes(number))
        return refusal;
    if (auto refusal = admitUndeclared())
        return refusal;
    for (std::size_t key = 0; key < keys.size(); ++key)
        if (auto refusal = renderKey(key, keys[key]))
            return refusal;
    if (auto refusal = checkReserved(keys))
        return refusal;
    return checkLimits(keys);
}

void RecordPass::writeRecord(RecordBlockBuilder& out) const {
    for (std::size_t slot = 0; slot < m_attributes.size(); ++slot)
        if (m_values[slot])
            out.add(m_attributes[slot].name, m_values[slot]);
    for (const Undeclared& field : m_undeclared)
        out.add(m_records.names[field.nameId], field.value());
}

} // namespace keyloom
