#include "core/migrate/entity_change.h"

#include "core/dynamo/condition_syntax.h"
#include "core/keys/attribute_values.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom::migrate {
namespace {

/// Whether a key holds its value in another form than the record does.
bool hasKeyForm(const Attribute& attribute) {
    return attribute.type == AttributeType::Timestamp || attribute.type == AttributeType::Uuid;
}

class Comparison {
public:
    Comparison(const Chart& before, const Chart& after, const EntityChange& change)
        : m_before(before), m_after(after), m_was(before.entries[change.before]),
          m_now(after.entries[change.after]) {}

    Names changedKeys() const {
        Names names;
        const TableLayout& table = m_after.tableOf(m_now);
        for (std::size_t key = 0; key < table.keys.size(); ++key)
            if (table.keys[key].name != table.typeAttribute && keyChanges(key))
                names.push_back(table.keys[key].name);
        return names;
    }

    bool valueChanges(const Attribute& now) const {
        const Attribute* was = findNamed(m_was.attributes, now.name);
        if (!now.computed.empty())
            return !was || !was->stored || rendersOtherwise(now.name);
        return (was && !was->stored && isInATemplate(m_was, now.name)) ||
               (now.defaultValue && !(was && (was->defaultValue || !was->optional)));
    }

    Names surplus() const {
        const TableLayout& older = m_before.tableOf(m_was);
        const TableLayout& newer = m_after.tableOf(m_now);
        Names names;
        for (std::size_t key = 0; key < older.keys.size(); ++key)
            if (m_was.keys[key].isTemplated())
                names.push_back(older.keys[key].name);
        if (!older.typeAttribute.empty())
            addOnce(names, older.typeAttribute);
        for (const Attribute& was : m_was.attributes)
            if (findNamed(m_now.attributes, was.name) && (was.stored || older.keyPosition(was.name)))
                addOnce(names, was.name);
        std::erase_if(names, [&](const std::string& name) {
            const Attribute* now = findNamed(m_now.attributes, name);
            return (now && now->stored) || name == newer.typeAttribute || newer.keyPosition(name);
        });
        return names;
    }

private:
    /// Whether the same record gives another text for this attribute's hole.
    bool rendersOtherwise(const std::string& name, std::size_t depth = 0) const {
        const Attribute* was = findNamed(m_was.attributes, name);
        const Attribute* now = findNamed(m_now.attributes, name);
        if (!was || !now)
            return was != now;
        if ((hasKeyForm(*was) || hasKeyForm(*now)) && (was->type != now->type || was->format != now->format))
            return true;
        if (now->computed.empty() || depth > m_now.attributes.size())
            return false;
        return was->computed != now->computed ||
               std::ranges::any_of(findHoles(now->computed), [&](const HoleSpan& hole) {
                   return inputChanges(std::string(hole.name(now->computed)), depth + 1);
               });
    }

    bool inputChanges(const std::string& name, std::size_t depth = 0) const {
        const Attribute* was = findNamed(m_was.attributes, name);
        const Attribute* now = findNamed(m_now.attributes, name);
        return rendersOtherwise(name, depth) ||
               (was && now && was->optional && !was->defaultValue && now->defaultValue);
    }

    bool comparesOtherwise(const std::string& name) const {
        const Attribute* was = findNamed(m_was.attributes, name);
        const Attribute* now = findNamed(m_now.attributes, name);
        return was && now && was->ignoreCase != now->ignoreCase;
    }

    /// For an attribute that becomes a key.
    bool isStoredAsKey(const ChartKey& key, const KeyAttribute& declared) const {
        const Attribute& attribute = *findNamed(m_now.attributes, declared.name);
        const Type type = storedType(attribute.type);
        const Attribute* was = findNamed(m_was.attributes, declared.name);
        return (!was || was->stored) && key.cases[0].text.isBareHole() && !hasKeyForm(attribute) &&
               !valueChanges(attribute) && (type == declared.type || type == Type::Absent);
    }

    bool keyChanges(std::size_t position) const {
        const KeyAttribute& declared = m_after.tableOf(m_now).keys[position];
        const ChartKey& now = m_now.keys[position];
        const ChartKey* was = keyNamed(m_before, m_was, declared.name);
        if (!now)
            return was && was->isTemplated();
        if (!was)
            return now.isTemplated() || !isStoredAsKey(now, declared);
        if (findNamed(m_before.tableOf(m_was).keys, declared.name)->type != declared.type ||
            keyText(m_before, m_was, declared.name) != keyText(m_after, m_now, declared.name))
            return true;
        Names tested;
        for (const KeyCase& each : now.cases)
            std::ranges::copy(attributesOf(each.when), std::back_inserter(tested));
        for (const Condition* condition : m_after.sparseConditions(m_now, position))
            std::ranges::copy(attributesOf(*condition), std::back_inserter(tested));
        return std::ranges::any_of(inputsOfKey(m_after, m_now, position), [&](const std::string& name) {
            return inputChanges(name) || (contains(tested, name) && comparesOtherwise(name));
        });
    }

    const Chart& m_before;
    const Chart& m_after;
    const ChartEntry& m_was;
    const ChartEntry& m_now;
};

} // namespace

const ChartKey* keyNamed(const Chart& chart, const ChartEntry& entry, std::string_view name) {
    const auto position = chart.tableOf(entry).keyPosition(name);
    return position && entry.keys[*position] ? &entry.keys[*position] : nullptr;
}

std::string keyText(const Chart& chart, const ChartEntry& entry, std::string_view name) {
    const auto position = chart.tableOf(entry).keyPosition(name);
    if (!position)
        return {};
    Names conditions;
    for (const Condition* condition : chart.sparseConditions(entry, *position))
        addOnce(conditions, toText(*condition));
    std::ranges::sort(conditions);
    return entry.keys[*position].text() + (conditions.empty() ? "" : " while " + join(conditions, " or "));
}

bool isInATemplate(const ChartEntry& entry, const std::string& name) {
    return std::ranges::any_of(entry.keys, [&](const ChartKey& key) {
        return std::ranges::any_of(
            key.cases, [&](const KeyCase& each) { return contains(each.text.attributes(), name); });
    });
}

void describeChange(const Chart& before, const Chart& after, EntityChange& change) {
    const ChartEntry& was = before.entries[change.before];
    const ChartEntry& now = after.entries[change.after];
    if (!was.fault.empty() || !now.fault.empty())
        return;
    const TableLayout& table = after.tableOf(now);
    const Comparison comparison(before, after, change);
    change.keys = comparison.changedKeys();
    change.surplus = comparison.surplus();
    for (const Attribute& attribute : now.attributes) {
        const ChartKey* oldKey = keyNamed(before, was, attribute.name);
        const bool wasInsideKey = oldKey && oldKey->isTemplated();
        if (attribute.stored && !table.keyPosition(attribute.name) &&
            !contains(change.newCounters, attribute.name) &&
            (wasInsideKey || comparison.valueChanges(attribute)))
            change.attributes.push_back(attribute.name);
    }
    for (const Rename& rename : change.renamedAttributes) {
        const Attribute* attribute = findNamed(now.attributes, rename.to);
        if (table.keyPosition(rename.to))
            addOnce(change.keys, rename.to);
        else if (attribute && attribute->stored)
            addOnce(change.attributes, rename.to);
        if (findNamed(was.attributes, rename.to)->stored)
            change.surplus.push_back(rename.from);
    }
    change.retyped =
        !table.typeAttribute.empty() &&
        (table.typeAttribute != before.tableOf(was).typeAttribute || was.typeValue != now.typeValue);
}

} // namespace keyloom::migrate
