#include "core/model/workbench_trail.h"

#include "core/dynamo/typed_json.h"
#include "core/model/workbench_marks.h"
#include "core/support/lists.h"

#include <fmt/core.h>

#include <unordered_set>

namespace keyloom::workbench {
namespace {

constexpr std::string_view trailField = "trail";
/// A step is the digest of an item's key, then the position of its attributes' order.
constexpr std::size_t digestLength = 16;

/// 64-bit FNV-1a. `valueOf` gives an attribute's DynamoDB value.
template <class Lookup>
std::string keyDigest(const Table& table, Lookup&& valueOf) {
    std::string key = valueOf(table.partitionKey.name).text();
    if (table.sortKey)
        key += '\0' + valueOf(table.sortKey->name).text();
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : key)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return fmt::format("{:016x}", hash);
}

std::string digestOfItem(const Table& table, ValueView item) {
    return keyDigest(table, [&](std::string_view name) { return item[name]; });
}

std::string digestOfLiteral(const Table& table, ValueView json) {
    return keyDigest(table, [&](std::string_view name) { return fromLooseTypedJson(json[name]); });
}

Value listOrEmpty(ValueView list) {
    return list.is(Type::List) ? Value(list) : Value::list();
}

/// The attributes that would not be written the same again, such as {"N": "1.50"}.
Value oddSpellings(ValueView json) {
    Value odd = Value::map();
    for (const Field& field : json.fields())
        if (!(field.value["S"].is(Type::String) && field.value.count() == 1) &&
            ValueView(toTypedJson(fromLooseTypedJson(field.value))) != field.value)
            odd.add(field.name, field.value);
    return odd;
}

} // namespace

void leaveTrail(Table& table, const std::vector<std::string>& entities) {
    Value notes(table.workbench[notesField]);
    if (!notes.is(Type::Map))
        return;
    const ValueView earlier = notes[trailField];
    Value names = listOrEmpty(earlier["entities"]);
    Value orders = listOrEmpty(earlier["orders"]);
    Value steps = listOrEmpty(earlier["items"]);
    Value spellings = earlier["spellings"].is(Type::Map) ? Value(earlier["spellings"]) : Value::map();
    std::unordered_set<std::string_view> known;
    for (const ValueView step : earlier["items"].elements())
        known.insert(step.bytes().substr(0, digestLength));
    for (const std::string& entity : entities)
        names.add(ValueView::string(entity));
    std::unordered_map<std::string, std::size_t> orderPositions;
    std::unordered_set<std::string> spelled;
    const std::size_t earlierOrders = orders.count();
    for (std::size_t row = 0; row < table.items.size(); ++row) {
        const Value json = table.items[row].toValue();
        const std::string digest = digestOfLiteral(table, json);
        if (known.contains(digest))
            continue;
        Value order = Value::list();
        for (const Field& field : json.fields())
            order.add(ValueView::string(field.name));
        const auto [position, isNew] =
            orderPositions.try_emplace(order.text(), earlierOrders + orderPositions.size());
        if (isNew)
            orders.add(order);
        steps.add(Value::string(fmt::format("{}:{}", digest, position->second)));
        if (const Value odd = oddSpellings(json); !odd.bytes().empty() && spelled.insert(digest).second)
            spellings.add(digest, odd);
    }
    notes.set(
        trailField,
        Value::map({{"entities", names}, {"orders", orders}, {"items", steps}, {"spellings", spellings}}));
    table.workbench.set(notesField, notes);
}

Trail::Trail(const Table& table) : m_table(table), m_notes(table.workbench[notesField][trailField]) {
    for (const ValueView order : m_notes["orders"].elements())
        m_orders.push_back(order);
    std::size_t position = 0;
    for (const ValueView step : m_notes["items"].elements()) {
        const std::string text = step.text();
        const std::size_t order =
            text.size() > digestLength ? std::strtoul(&text[digestLength + 1], nullptr, 10) : m_orders.size();
        m_steps[step.bytes().substr(0, digestLength)].push_back(
            {position++, order < m_orders.size() ? m_orders[order] : ValueView()});
    }
    for (const Field& odd : m_notes["spellings"].fields())
        if (const auto steps = m_steps.find(odd.name); steps != m_steps.end())
            steps->second[0].spellings = odd.value;
}

bool Trail::hasEntity(std::string_view name) const {
    for (const ValueView entity : m_notes["entities"].elements())
        if (entity.bytes() == name)
            return true;
    return false;
}

bool Trail::hasItem(ValueView item) const {
    return m_steps.contains(digestOfItem(m_table, item));
}

Value Trail::spelled(ValueView item) const {
    const auto steps = m_steps.find(digestOfItem(m_table, item));
    Step step = steps == m_steps.end() ? Step() : steps->second[0];
    // An item whose key has changed is known again by its attributes, in their old order.
    for (auto order = m_orders.begin(); !step.order && order != m_orders.end(); ++order) {
        std::size_t shared = 0;
        for (const ValueView name : order->elements())
            shared += item[name.bytes()] ? 1 : 0;
        if (shared == order->count() && shared == item.count())
            step.order = *order;
    }
    Value json = Value::map();
    const auto add = [&](std::string_view name) {
        const ValueView odd = step.spellings[name];
        if (const ValueView value = item[name]; value && !json[name])
            json.add(name,
                     odd && ValueView(fromLooseTypedJson(odd)) == value ? Value(odd) : toTypedJson(value));
    };
    for (const ValueView name : step.order.elements())
        add(name.bytes());
    for (const Field& field : item.fields())
        add(field.name);
    return json;
}

RecordSet Trail::listed(const std::vector<Value>& items) const {
    std::vector<std::pair<std::size_t, Value>> placed;
    std::unordered_map<std::string, std::size_t> uses;
    const auto place = [&](Value json) {
        const std::string digest = digestOfLiteral(m_table, json);
        const auto steps = m_steps.find(digest);
        const bool isKnown = steps != m_steps.end() && uses[digest] < steps->second.size();
        placed.emplace_back(isKnown ? steps->second[uses[digest]++].position : std::string::npos,
                            std::move(json));
    };
    for (const Value& item : items)
        place(spelled(item));
    for (std::size_t row = 0; row < m_table.items.size(); ++row)
        place(m_table.items[row].toValue());
    std::ranges::stable_sort(placed, {}, [](const auto& each) { return each.first; });
    RecordSetBuilder list;
    for (const auto& [position, json] : placed)
        list.add(json);
    return list.finish();
}

} // namespace keyloom::workbench
