#include "core/migrate/entity_rekeyer.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/keys/key_reading.h"
#include "core/keys/timestamps.h"
#include "core/migrate/entity_change.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::migrate {
namespace {

using Certainty = HiddenValue::Kind;

bool isSame(ValueView left, ValueView right) {
    return left == right || equalValues(left, right);
}

bool isSameValue(const Attribute* attribute, ValueView left, ValueView right) {
    return attribute ? equalValues(comparableForm(*attribute, left), comparableForm(*attribute, right))
                     : equalValues(left, right);
}

bool saysAsMuch(const HiddenValue& later, const HiddenValue& earlier, const Attribute* attribute) {
    if (!later.value || !earlier.value)
        return false;
    if (earlier.kind == Certainty::CaseLost || (attribute && attribute->ignoreCase))
        return toLower(later.value.bytes()) == toLower(earlier.value.bytes());
    return later.kind == Certainty::Exact && isSameValue(attribute, later.value, earlier.value);
}

bool hasStoredSources(const ChartEntry& entry, const std::string& name) {
    return std::ranges::all_of(sourcesOf(entry, {name}), [&](const std::string& source) {
        const Attribute* attribute = findNamed(entry.attributes, source);
        return source != name && (!attribute || attribute->stored);
    });
}

/// The attribute as a migration may use it: it invents no value, and takes no lost one for an absent one.
Attribute withoutGuesses(Attribute attribute, const ChartEntry& older) {
    attribute.generate = Generator::None;
    attribute.presentWith.clear();
    const Attribute* was = findNamed(older.attributes, attribute.name);
    if (!was)
        return attribute;
    if (was->computed == attribute.computed && !hasStoredSources(older, attribute.name))
        attribute.computed.clear();
    if (!was->stored && attribute.computed.empty()) {
        attribute.defaultValue = {};
        attribute.optional = attribute.optional && isInATemplate(older, attribute.name);
    }
    return attribute;
}

void addCaseKeepers(const Template& text, Names& names) {
    for (const Template::Part& part : text.parts())
        if (keepsCase(part))
            addOnce(names, part.text);
}

Error inTheWay(const std::string& name, ValueView present) {
    return Error(fmt::format("It has its own {}, {}, which would be overwritten.", name, excerpt(present)));
}

} // namespace

bool ItemEdit::alters(const std::string& name) const {
    return sets[name] || contains(removals, name);
}

Value ItemEdit::appliedTo(ValueView item) const {
    Value result = sets;
    for (const Field& field : item.fields())
        if (!sets[field.name] && !contains(removals, field.name))
            result.add(field.name, field.value);
    return result;
}

EntityRekeyer::EntityRekeyer(const Versions& versions, const EntityChange& change, PassKind kind)
    : m_before(versions.before.chart), m_after(versions.after.chart), m_change(change),
      m_was(versions.oldEntry(change)), m_now(versions.newEntry(change)), m_kind(kind),
      m_reader(m_before, m_was), m_newReader(m_after, m_now), m_transformer(m_after, changedPart()) {
    if (kind != PassKind::Copy)
        m_reader.acceptKeysOf(m_after, m_now);
}

/// The new entry, cut down to what changes. It also lists the inputs, for the constructor.
ChartEntry EntityRekeyer::changedPart() {
    const TableLayout& table = m_after.tableOf(m_now);
    ChartEntry part = m_now;
    part.markerOf.clear();
    m_caseMatters = m_change.attributes;
    for (std::size_t key = 0; key < part.keys.size(); ++key) {
        if (!contains(m_change.keys, table.keys[key].name)) {
            if (part.keys[key])
                part.keys[key] = {ChartKey::Origin::Attribute};
            // An item is refused without its table keys.
            if (table.primary().hasKey(key))
                part.keys[key].cases = {{{}, Template::literal("1")}};
            continue;
        }
        for (const KeyCase& each : part.keys[key].cases) {
            addCaseKeepers(each.text, m_caseMatters);
            std::ranges::copy(attributesOf(each.when), std::back_inserter(m_caseMatters));
        }
        for (const Condition* condition : m_after.sparseConditions(m_now, key))
            std::ranges::copy(attributesOf(*condition), std::back_inserter(m_caseMatters));
        for (const std::string& name : inputsOfKey(m_after, m_now, key))
            addOnce(m_inputs, name);
    }
    const Names needed = sourcesOf(m_now, m_inputs);
    for (Attribute& attribute : part.attributes) {
        attribute = withoutGuesses(std::move(attribute), m_was);
        if (contains(m_change.newCounters, attribute.name))
            attribute.defaultValue = {};
        // An item that lacks what no key needs can still have its keys.
        attribute.optional =
            attribute.optional || !(attribute.defaultValue || contains(needed, attribute.name) ||
                                    contains(m_inputs, attribute.name));
    }
    for (const std::string& name : m_change.attributes)
        addOnce(m_inputs, name);
    // Backwards, as a computed attribute follows its own inputs.
    for (std::size_t slot = part.attributes.size(); slot > 0; --slot) {
        const Attribute& attribute = part.attributes[slot - 1];
        const Template computed =
            Template::parse(contains(m_inputs, attribute.name) ? attribute.computed : "");
        addCaseKeepers(computed, m_caseMatters);
        for (const std::string& name : computed.attributes())
            addOnce(m_inputs, name);
    }
    std::erase_if(part.attributes, [&](const Attribute& each) { return !contains(m_inputs, each.name); });
    return part;
}

Value EntityRekeyer::withNewNames(ValueView stored) const {
    Value item(stored);
    for (const Rename& rename : m_change.renamedAttributes)
        if (!stored[rename.to])
            item.add(rename.to, stored[rename.from]);
    return item;
}

/// A timestamp that is a number counts in the units of its format, which may have changed.
Value EntityRekeyer::inNewTimeFormat(const std::string& name, ValueView value) const {
    const Attribute* was = findNamed(m_was.attributes, name);
    const Attribute* now = findNamed(m_now.attributes, name);
    if (!was || !now || was->type != AttributeType::Timestamp || was->format == now->format)
        return Value(value);
    const Value given = fromKeyForm(*was, value);
    const std::optional<Instant> instant =
        given.is(Type::Number) ? instantOf(given, was->format) : std::nullopt;
    if (instant && instantOf(given, now->format))
        throw Error(fmt::format("{} is {}, which could be seconds or milliseconds.", name, excerpt(given)));
    return instant ? Value::string(formatTimestamp(instant->millis)) : Value(value);
}

Value EntityRekeyer::inputsOf(ValueView item, const std::vector<HiddenValue>& hidden) const {
    Value record = Value::map();
    for (const std::string& name : m_inputs) {
        const Attribute* attribute = findNamed(m_now.attributes, name);
        const HiddenValue* found = findNamed(hidden, name);
        if (!found) {
            const bool isKey =
                attribute && (keyNamed(m_before, m_was, name) || keyNamed(m_after, m_now, name));
            record.add(name, inNewTimeFormat(name, isKey ? fromKeyForm(*attribute, item[name]) : item[name]));
            continue;
        }
        const bool isComputed = attribute && !attribute->computed.empty() && hasStoredSources(m_now, name);
        const bool isCloseEnough = found->kind == Certainty::CaseLost &&
                                   ((attribute && attribute->ignoreCase) || !contains(m_caseMatters, name));
        if (found->kind != Certainty::Exact && !isCloseEnough && !isComputed)
            throw Error(found->doubt());
        record.add(name, inNewTimeFormat(name, found->value));
    }
    return record;
}

/// A value under a new key's name is either that key, out of date, or the application's own data.
void EntityRekeyer::refuseToOverwrite(const std::string& key, ValueView present) const {
    const ChartKey* was = keyNamed(m_before, m_was, key);
    const ChartKey* now = keyNamed(m_after, m_now, key);
    if (contains(m_inputs, key) || (was && was->isTemplated()))
        return;
    const auto position = m_before.tableOf(m_was).keyPosition(key);
    const bool wasReserved = position && m_before.isManaged(m_was.table, *position);
    const bool looksLikeIt = now && std::ranges::any_of(now->cases, [&](const KeyCase& each) {
                                 return !readKey(each.text, m_now.attributes, present.bytes()).empty();
                             });
    if (findNamed(m_was.attributes, key) || !(wasReserved || looksLikeIt))
        throw inTheWay(key, present);
}

void EntityRekeyer::editKeys(ValueView stored, ValueView made, ItemEdit& edit) const {
    for (const KeyAttribute& key : m_after.tableOf(m_now).keys) {
        const ValueView present = stored[key.name];
        // DynamoDB takes no null in a key, and an attribute that becomes one may have held it.
        const bool changes = contains(m_change.keys, key.name);
        const ValueView wanted = changes ? made[key.name] : present.is(Type::Null) ? ValueView() : present;
        if (isSame(present, wanted))
            continue;
        if (present.type() > Type::Null)
            refuseToOverwrite(key.name, present);
        if (wanted)
            edit.sets.add(key.name, wanted);
        else
            edit.removals.push_back(key.name);
    }
}

void EntityRekeyer::editAttributes(ValueView stored, ValueView made, const std::vector<HiddenValue>& hidden,
                                   ItemEdit& edit) const {
    for (const std::string& name : m_inputs) {
        const Attribute* attribute = findNamed(m_now.attributes, name);
        if (!attribute || !attribute->stored || m_after.tableOf(m_now).keyPosition(name))
            continue;
        const bool isDefault =
            attribute->defaultValue && stored[name].type() <= Type::Null && !findNamed(hidden, name);
        if ((!contains(m_change.attributes, name) && !isDefault) || isSame(stored[name], made[name]))
            continue;
        if (made[name])
            edit.sets.add(name, made[name]);
        else
            edit.removals.push_back(name);
    }
}

void EntityRekeyer::editType(ValueView stored, ItemEdit& edit) const {
    const std::string& name = m_after.tableOf(m_now).typeAttribute;
    const ValueView present = stored[name];
    if (name.empty() || present == ValueView::string(m_now.typeValue) ||
        (!m_change.retyped && m_kind != PassKind::Copy))
        return;
    if (present && name != m_before.tableOf(m_was).typeAttribute)
        throw inTheWay(name, present);
    edit.sets.add(name, ValueView::string(m_now.typeValue));
}

void EntityRekeyer::removeSurplus(ValueView stored, std::vector<HiddenValue>& atRisk, ItemEdit& edit) const {
    for (const std::string& name : m_change.surplus) {
        if (!stored[name])
            continue;
        edit.removals.push_back(name);
        const auto rename = std::ranges::find(m_change.renamedAttributes, name, &Rename::from);
        const bool isRenamed = rename != m_change.renamedAttributes.end();
        if (isRenamed && stored[rename->to] &&
            !isSameValue(findNamed(m_now.attributes, rename->to), stored[name], stored[rename->to]))
            throw Error(fmt::format("Its {} and {} differ, and only one is to stay.", name, rename->to));
        if (const std::string& kept = isRenamed ? rename->to : name;
            findNamed(m_now.attributes, kept) && !findNamed(atRisk, kept))
            atRisk.push_back({kept, Certainty::Exact, Value(stored[name]), {name}});
    }
}

/// A value that could no longer be read out of the keys is stored as an attribute.
void EntityRekeyer::keepValues(ValueView stored, const std::vector<HiddenValue>& atRisk,
                               ItemEdit& edit) const {
    const auto isAltered = [&](const HiddenValue& value) {
        return std::ranges::any_of(value.keys, [&](const std::string& key) { return edit.alters(key); });
    };
    if (std::ranges::none_of(atRisk, isAltered))
        return;
    const Value result = edit.appliedTo(stored);
    const std::vector<HiddenValue> readable =
        (m_kind == PassKind::Copy ? m_newReader : m_reader).hiddenValues(result);
    for (const HiddenValue& value : atRisk) {
        const Attribute* was = findNamed(m_was.attributes, value.name);
        const HiddenValue* found = findNamed(readable, value.name);
        const bool isKept = found ? saysAsMuch(*found, value, was) : static_cast<bool>(result[value.name]);
        if (isKept || !isAltered(value) || value.kind == Certainty::Hashed || value.value.is(Type::Null) ||
            (was && hasStoredSources(m_was, value.name)))
            continue;
        if (value.kind != Certainty::Exact && !(value.value && was && was->ignoreCase))
            throw Error(value.doubt() + " Changing that key would lose it.");
        if (m_after.tableOf(m_now).keyPosition(value.name))
            throw Error(fmt::format("The new form of {} would lose its value.", value.name));
        std::erase(edit.removals, value.name);
        if (!isSame(stored[value.name], value.value))
            edit.sets.set(value.name, value.value);
    }
}

ItemEdit EntityRekeyer::edit(ValueView stored) const {
    const Value item = withNewNames(stored);
    std::vector<HiddenValue> hidden = m_reader.hiddenValues(item);
    const Transformer::Outcome made = m_transformer.transformOne(inputsOf(item, hidden));
    if (made.refusal)
        throw Error(made.refusal->message);
    ItemEdit edit;
    editKeys(stored, made.item, edit);
    editAttributes(stored, made.item, hidden, edit);
    editType(stored, edit);
    if (m_kind != PassKind::Backfill)
        removeSurplus(stored, hidden, edit);
    keepValues(stored, hidden, edit);
    edit.readFrom = m_inputs;
    for (const std::string& name :
         {m_before.tableOf(m_was).typeAttribute, m_after.tableOf(m_now).typeAttribute})
        if (!name.empty())
            addOnce(edit.readFrom, name);
    for (const Rename& rename : m_change.renamedAttributes)
        edit.readFrom.insert(edit.readFrom.end(), {rename.from, rename.to});
    for (const HiddenValue& value : hidden)
        std::ranges::copy(value.keys, std::back_inserter(edit.readFrom));
    return edit;
}

bool EntityRekeyer::isCopyOf(ValueView copy, ValueView stored) const {
    const TableLayout& table = m_after.tableOf(m_now);
    if (!table.typeAttribute.empty() && copy[table.typeAttribute] != ValueView::string(m_now.typeValue))
        return false;
    const Value original = m_reader.record(withNewNames(stored));
    const Value copied = m_newReader.record(copy);
    for (const std::size_t key : m_before.tableOf(m_was).primary().keys())
        for (const std::string& name : m_was.keys[key].inputs())
            if (!isSameValue(findNamed(m_was.attributes, name), original[name], copied[name]))
                return false;
    return m_newReader.fitsTableKeys(copy);
}

} // namespace keyloom::migrate
