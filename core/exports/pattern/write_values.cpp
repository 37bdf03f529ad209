#include "core/exports/pattern/write_values.h"

#include "core/dynamo/semantics.h"
#include "core/plan/stored_records.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// How many samples are tried for a value that differs.
constexpr std::size_t searchedRecords = 2000;

/// The declared attribute, or else one of the key's type, or of any.
Attribute attributeOf(const Chart& chart, const ChartEntry& entry, const std::string& name) {
    if (const Attribute* declared = findNamed(entry.attributes, name))
        return *declared;
    const KeyAttribute* key = findNamed(chart.tableOf(entry).keys, name);
    return {.name = name,
            .type = !key                        ? AttributeType::Any
                    : key->type == Type::String ? AttributeType::String
                    : key->type == Type::Number ? AttributeType::Number
                                                : AttributeType::Binary};
}

} // namespace

WriteValues::WriteValues(const ExportInput& input, const ItemStore& store, const Task& task)
    : m_input(input), m_store(store), m_task(task) {}

void WriteValues::turnTo(const Pattern& pattern, std::size_t entry) {
    const Chart& chart = m_store.chart();
    for (const std::string& name : chart.entries[m_entry].identity)
        if (!m_shared[name])
            m_shared.add(name, m_admitted[name] ? m_admitted[name] : m_used[name]);
    m_admitted = {};
    m_pattern = &pattern;
    m_entry = entry;
    const bool isRepeated =
        std::ranges::any_of(m_written, [&](const auto& each) { return each.first == entry; });
    m_prefix = isRepeated ? pattern.name + '.' : "";
    Value wanted;
    for (const std::string& name : chart.entries[entry].identity) {
        const Value value = stated(attributeOf(chart, chart.entries[entry], name), name);
        wanted.add(name, value ? ValueView(value) : m_shared[name]);
    }
    chooseSample(wanted);
}

void WriteValues::chooseSample(const Value& wanted) {
    const TableItems& items = m_store.tables()[m_store.chart().entries[m_entry].table];
    m_sample = {};
    std::optional<ItemId> chosen;
    std::size_t best = 0;
    const auto consider = [&](ItemId id, const RecordView& record) {
        std::size_t score = 1;
        for (const Field& field : wanted.fields())
            score += equalValues(field.value, record[field.name]) ? 1 : 0;
        if (score > best && !contains(m_written, std::pair(m_entry, std::optional(id)))) {
            best = score;
            chosen = id;
            m_sample = record.toValue();
        }
        return best <= wanted.count();
    };
    forEachRecord(m_store, m_entry, consider, m_task);
    m_written.emplace_back(m_entry, chosen);
    if (!chosen || !m_pattern->put.empty())
        return;
    for (const std::size_t key : items.layout->primary().keys())
        if (const std::string& name = items.layout->keys[key].name; !m_sample[name])
            m_sample.add(name, items.item(*chosen).key(key));
}

Value WriteValues::stated(const Attribute& attribute, const std::string& parameter) const {
    const auto typed = m_input.parameters.find(m_prefix + parameter);
    if (typed == m_input.parameters.end())
        return Value(m_pattern->example[parameter]);
    const Value value = valueFromText(attribute, typed->second);
    return value ? value : attribute.optional ? Value::null() : Value::string(typed->second);
}

Value WriteValues::take(const Attribute& attribute, const std::string& parameter, ValueView fallback) {
    const std::string name = m_prefix + parameter;
    addOnce(m_offered, name);
    Value value = stated(attribute, parameter);
    if (!value)
        value = Value(fallback);
    if (value.type() <= Type::Null) {
        if (!attribute.optional)
            throw Error(
                fmt::format("The parameter {} needs a value. Give it one, or add a sample record.", name));
        return {};
    }
    Value converted;
    if (const std::string fault = admitValue(attribute, value, converted); !fault.empty())
        throw Error(fmt::format("The parameter {} {}.", name, fault));
    m_used.set(name, value);
    return converted ? converted : value;
}

Value WriteValues::record(const ChartEntry& entry) {
    // Values that describe a new record get nothing from the sample that the record can do without.
    const bool isNew = !m_input.parameters.empty() || m_pattern->example;
    Value record = Value::map();
    for (Attribute attribute : entry.attributes) {
        if (!attribute.computed.empty())
            continue;
        attribute.optional =
            attribute.optional || attribute.defaultValue || attribute.generate != Generator::None;
        const ValueView earlier =
            m_admitted[attribute.name] ? m_admitted[attribute.name] : shared(attribute.name);
        const ValueView sampled = isNew && attribute.optional ? ValueView() : m_sample[attribute.name];
        record.add(attribute.name, take(attribute, attribute.name, earlier ? earlier : sampled));
    }
    if (!isOwn(entry))
        return record;
    for (const Field& field : m_sample.fields())
        if (const std::string name(field.name); !findNamed(entry.attributes, name))
            record.add(name, take({.type = AttributeType::Any, .optional = true}, name,
                                  isNew ? ValueView() : field.value));
    return record;
}

void WriteValues::remember(const ChartEntry& entry, const Value& admitted) {
    if (isOwn(entry))
        m_admitted = admitted;
}

Value WriteValues::before(const ChartEntry& entry, const std::string& name) {
    const bool changes = contains(m_pattern->sets, name) || contains(m_pattern->adds, name);
    return take(attributeOf(m_store.chart(), entry, name), changes ? "old." + name : name,
                shared(name) ? shared(name) : m_sample[name]);
}

Value WriteValues::change(const ChartEntry& entry, const std::string& name) {
    Attribute attribute = attributeOf(m_store.chart(), entry, name);
    if (contains(m_pattern->adds, name)) {
        // The domain is that of the sum, and not of what is added.
        const bool addsMembers = isSet(storedType(attribute.type));
        attribute = {.type = attribute.type == AttributeType::Any ? AttributeType::Number : attribute.type};
        if (!addsMembers)
            return take(attribute, name, Value::integer(1));
    }
    if (!isOwn(entry) && !contains(m_pattern->adds, name))
        return Value(m_admitted[name]);
    // An example should change something.
    Value other(m_sample[name]);
    std::size_t searched = 0;
    const auto consider = [&](ItemId, const RecordView& record) {
        if (record[name].type() <= Type::Null || equalValues(record[name], other))
            return ++searched < searchedRecords;
        other = Value(record[name]);
        return false;
    };
    // Another record's unique value is taken.
    if (!attribute.unique)
        forEachRecord(m_store, m_entry, consider, m_task);
    return take(attribute, name, other);
}

Value WriteValues::used() const {
    for (const auto& [name, text] : m_input.parameters)
        if (!contains(m_offered, name))
            throw Error(fmt::format("There is no parameter \"{}\". It takes {}.", name,
                                    m_offered.empty() ? "none" : listInWords(m_offered)));
    return m_used;
}

} // namespace keyloom
