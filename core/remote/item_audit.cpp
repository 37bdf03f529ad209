#include "core/remote/item_audit.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/keys/attribute_values.h"
#include "core/keys/template_renderer.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Kind = ItemFault::Kind;

std::string shown(ValueView key) {
    return shortened(toJson(key), 200);
}

/// An entity's attributes as one item has them, by position.
struct Reading {
    std::vector<Value> values;
    /// Why a value can't go into a key; empty if it can.
    std::vector<std::string> unusable;
    /// Those that ignore case, and that the item holds only as a key does.
    std::vector<std::string> withoutCase;

    /// Whether the template's text depends on a case that is lost.
    bool lacksCaseFor(const Template& text) const {
        return std::ranges::any_of(text.parts(), [&](const Template::Part& part) {
            return keepsCase(part) && contains(withoutCase, part.text);
        });
    }
};

} // namespace

class ItemAuditor::EntryAuditor {
public:
    EntryAuditor(const Chart& chart, const ChartEntry& entry)
        : m_entry(entry), m_table(chart.tableOf(entry)), m_reader(chart, entry) {
        for (const Attribute& attribute : entry.attributes) {
            auto& renderer = m_computed.emplace_back();
            if (!attribute.stored && !attribute.computed.empty())
                renderer.emplace(Template::parse(attribute.computed), entry.attributes);
        }
        for (std::size_t key = 0; key < entry.keys.size(); ++key)
            m_keys.push_back(compile(chart, key));
    }

    void audit(ValueView item, AuditedItem& result) const {
        result.record = m_reader.record(item);
        const std::vector<HiddenValue> hidden = m_reader.hiddenValues(item);
        const Reading reading = read(item, hidden, result);
        for (std::size_t key = 0; key < m_keys.size(); ++key) {
            const std::string& name = m_table.keys[key].name;
            const bool isUnreadable = std::ranges::any_of(hidden, [&](const HiddenValue& each) {
                return contains(each.keys, name) && each.kind == HiddenValue::Kind::Unreadable;
            });
            if (isUnreadable)
                noteWrong(key, item[name], "which does not fit " + m_entry.keys[key].text(), result);
            else if (name != m_table.typeAttribute)
                checkKey(key, item[name], reading, result);
        }
        if (!m_table.typeAttribute.empty() && !item[m_table.typeAttribute])
            result.faults.push_back(
                {Kind::MissingType, m_table.typeAttribute, "has no " + m_table.typeAttribute});
    }

private:
    struct KeyRule {
        std::vector<std::pair<RecordCondition, TemplateRenderer>> cases;
        /// The key is written while any of these holds; with none, always.
        std::vector<RecordCondition> sparse;
        /// Of the templates and all conditions.
        std::vector<std::string> inputs;
        /// Every record has this key.
        bool isCertain = false;
        /// The entity has no template for it, and any item may bring its own value.
        bool isFree = false;
    };

    KeyRule compile(const Chart& chart, std::size_t key) const {
        const ChartKey& charted = m_entry.keys[key];
        KeyRule rule{.inputs = charted.inputs(), .isFree = !charted && !chart.isManaged(m_entry.table, key)};
        for (const KeyCase& each : charted.cases)
            rule.cases.emplace_back(
                RecordCondition(each.when, m_entry.attributes),
                TemplateRenderer(each.text, m_entry.attributes, m_table.keys[key].type, chart.delimiter));
        for (const Condition* condition : chart.sparseConditions(m_entry, key)) {
            rule.sparse.emplace_back(*condition, m_entry.attributes);
            std::ranges::move(attributesOf(*condition), std::back_inserter(rule.inputs));
        }
        rule.isCertain = rule.sparse.empty() && rule.cases.size() == 1 && rule.cases[0].first.isEmpty() &&
                         std::ranges::none_of(rule.inputs, [&](const std::string& name) {
                             return findNamed(m_entry.attributes, name)->optional;
                         });
        return rule;
    }

    HiddenValue::Kind certaintyOf(const Attribute& attribute, ValueView value,
                                  const std::vector<HiddenValue>& hidden) const {
        if (const HiddenValue* found = findNamed(hidden, attribute.name))
            return found->kind;
        if (!m_table.keyPosition(attribute.name) || !value)
            return attribute.stored || value ? HiddenValue::Kind::Exact : HiddenValue::Kind::Ambiguous;
        // A plain attribute that is a key is stored in its key form.
        return attribute.ignoreCase ? HiddenValue::Kind::CaseLost : HiddenValue::Kind::Exact;
    }

    Reading read(ValueView item, const std::vector<HiddenValue>& hidden, AuditedItem& result) const {
        Reading reading;
        for (std::size_t slot = 0; slot < m_entry.attributes.size(); ++slot) {
            const Attribute& attribute = m_entry.attributes[slot];
            Value value = m_computed[slot] ? computed(slot, reading, result) : Value();
            if (!value) {
                value = Value(result.record[attribute.name]);
                const HiddenValue::Kind kind = certaintyOf(attribute, value, hidden);
                if (kind == HiddenValue::Kind::CaseLost && attribute.ignoreCase)
                    reading.withoutCase.push_back(attribute.name);
                else if (kind != HiddenValue::Kind::Exact)
                    result.unknown.push_back(attribute.name);
            }
            std::string fault;
            std::string& unusable = reading.unusable.emplace_back();
            if (Value converted; value.type() > Type::Null) {
                fault = admitValue(attribute, value, converted);
                if (!fault.empty())
                    unusable =
                        admitValue({.type = attribute.type, .format = attribute.format}, value, converted);
                value = converted ? converted : value;
            }
            if (attribute.stored && !attribute.optional && item[attribute.name].type() <= Type::Null &&
                !(value && attribute.type == AttributeType::Any))
                fault = "is required, but has no value";
            if (!fault.empty() && !contains(result.unknown, attribute.name))
                result.faults.push_back(
                    {Kind::InvalidAttribute, attribute.name, attribute.name + ' ' + fault});
            if (value != result.record[attribute.name])
                result.record.set(attribute.name, value);
            reading.values.push_back(std::move(value));
        }
        return reading;
    }

    /// Absent unless the inputs, which come before it, are known.
    Value computed(std::size_t slot, const Reading& reading, const AuditedItem& result) const {
        const Attribute& attribute = m_entry.attributes[slot];
        std::vector<ValueView> values(m_entry.attributes.size());
        for (std::size_t input = 0; input < slot; ++input)
            if (reading.unusable[input].empty() && !contains(result.unknown, m_entry.attributes[input].name))
                values[input] = reading.values[input];
        ByteBuffer text;
        if ((!reading.withoutCase.empty() && reading.lacksCaseFor(Template::parse(attribute.computed))) ||
            m_computed[slot]->firstMissing(values) || m_computed[slot]->render(values, text))
            return {};
        if (const auto source = m_computed[slot]->bareSlot();
            source && attribute.type != AttributeType::String)
            return Value(values[*source]);
        return attribute.type == AttributeType::Any ? Value::string(text.view())
                                                    : valueFromText(attribute, text.view());
    }

    void noteWrong(std::size_t key, ValueView stored, const std::string& why, AuditedItem& result) const {
        const std::string& name = m_table.keys[key].name;
        result.faults.push_back({m_table.primary().hasKey(key) ? Kind::WrongTableKey : Kind::StaleIndexKey,
                                 name, fmt::format("{} is {}, {}", name, shown(stored), why)});
    }

    void checkKey(std::size_t key, ValueView stored, const Reading& reading, AuditedItem& result) const {
        const KeyRule& rule = m_keys[key];
        const KeyAttribute& declared = m_table.keys[key];
        if (rule.isFree)
            return;
        const auto isUnknown = [&](const std::string& name) { return contains(result.unknown, name); };
        const auto lacksCase = [&](const KeyCase& each) { return reading.lacksCaseFor(each.text); };
        if (std::ranges::any_of(rule.inputs, isUnknown) ||
            std::ranges::any_of(m_entry.keys[key].cases, lacksCase)) {
            if (!stored && rule.isCertain)
                result.faults.push_back({Kind::MissingIndexKey, declared.name, "has no " + declared.name});
            return;
        }
        ByteBuffer bytes;
        const std::string obstacle = render(rule, reading, result.record, bytes);
        const ValueView wanted = bytes.size() > 0 ? ValueView(declared.type, bytes.view()) : ValueView();
        if (stored && !obstacle.empty())
            noteWrong(key, stored, "but " + obstacle, result);
        else if (stored && !wanted && m_table.primary().hasKey(key))
            noteWrong(key, stored, "but its values give none", result);
        else if (stored && !wanted)
            result.faults.push_back(
                {Kind::StrayIndexKey, declared.name,
                 fmt::format("{} is {}, but should be absent", declared.name, shown(stored))});
        else if (stored && !equalValues(stored, wanted))
            noteWrong(key, stored, "but its template gives " + shown(wanted), result);
        else if (!stored && wanted && obstacle.empty())
            result.faults.push_back(
                {Kind::MissingIndexKey, declared.name,
                 fmt::format("has no {}, which should be {}", declared.name, shown(wanted))});
    }

    /// Leaves `bytes` empty if the record has no such key. Returns why it can't be made, if so.
    std::string render(const KeyRule& rule, const Reading& reading, ValueView record,
                       ByteBuffer& bytes) const {
        const auto holds = [&](const RecordCondition& condition) {
            return condition.holds([&](std::string_view name) { return record[name]; });
        };
        const auto chosen =
            std::ranges::find_if(rule.cases, [&](const auto& each) { return holds(each.first); });
        if (chosen == rule.cases.end() || (!rule.sparse.empty() && std::ranges::none_of(rule.sparse, holds)))
            return {};
        const std::vector<ValueView> values(reading.values.begin(), reading.values.end());
        if (chosen->second.firstMissing(values))
            return {};
        for (const std::string& name : rule.inputs)
            if (const auto slot = positionOf(m_entry.attributes, name);
                slot && !reading.unusable[*slot].empty())
                return name + ' ' + reading.unusable[*slot];
        const std::optional<Refusal> refusal = chosen->second.render(values, bytes);
        return refusal ? refusal->message.substr(0, refusal->message.size() - 1) : "";
    }

    const ChartEntry& m_entry;
    const TableLayout& m_table;
    ItemReader m_reader;
    /// By attribute, for those that are computed and not stored.
    std::vector<std::optional<TemplateRenderer>> m_computed;
    std::vector<KeyRule> m_keys;
};

ItemAuditor::ItemAuditor(const Chart& chart, std::size_t table)
    : m_table(chart.tables[table]), m_finder(chart, table) {
    for (const ChartEntry& entry : chart.entries)
        m_entries.push_back(entry.table == table && entry.fault.empty()
                                ? std::make_unique<EntryAuditor>(chart, entry)
                                : nullptr);
}

ItemAuditor::~ItemAuditor() = default;

AuditedItem ItemAuditor::audit(ValueView item) const {
    const std::vector<std::size_t> entries = m_finder.entriesOf(item);
    if (entries.empty()) {
        const ValueView type = item[m_table.typeAttribute];
        return {.faults = {
                    {Kind::NoEntity,
                     {},
                     type ? fmt::format("{} is {}, which no entity has", m_table.typeAttribute, shown(type))
                          : "its keys fit no entity's templates"}}};
    }
    // Of several entities, the item is taken for the one that it does least wrong by.
    AuditedItem best;
    for (const std::size_t entry : entries) {
        AuditedItem result{entry};
        m_entries[entry]->audit(item, result);
        if (!best.entry || result.faults.size() < best.faults.size())
            best = std::move(result);
        else if (result.faults.size() == best.faults.size())
            best.rivals.push_back(entry);
    }
    return best;
}

} // namespace keyloom
