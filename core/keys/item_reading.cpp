#include "core/keys/item_reading.h"

#include "core/dynamo/number.h"
#include "core/dynamo/semantics.h"
#include "core/keys/attribute_values.h"
#include "core/keys/key_reading.h"
#include "core/keys/template_renderer.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Kind = HiddenValue::Kind;

/// How much of its value a hole keeps.
Kind kindOf(const Template::Part& hole) {
    Kind kind = Kind::Exact;
    for (const Filter& filter : hole.filters) {
        if (filter.kind == Filter::Kind::Shard)
            return Kind::Hashed;
        if (filter.kind >= Filter::Kind::Year)
            kind = Kind::Cut;
        else if (filter.kind <= Filter::Kind::Upper)
            kind = std::min(kind, Kind::CaseLost);
    }
    return kind;
}

bool holdsDelimiter(ValueView value, std::string_view delimiter) {
    return value.is(Type::String) && std::ranges::any_of(charactersOf(delimiter), [&](const auto& character) {
               return value.bytes().find(character) != std::string_view::npos;
           });
}

/// One way to read a key.
struct Split {
    std::vector<HiddenValue> values;
    /// A value holds the delimiter and is not free text, which only a key of one hole allows.
    bool isOdd = false;
};

/// Matches one key against one template.
struct KeyMatch {
    const Template& text;
    const std::vector<Attribute>& attributes;
    std::string_view delimiter;
    ValueView key;

    /// With the holes that `known` has filled in. None if a value does not suit its hole.
    std::optional<Template> filled(const Template& open, const AttributeLookup& known) const {
        Template result;
        for (const Template::Part& part : open.parts()) {
            const ValueView value = part.isHole ? known(part.text) : ValueView();
            if (!value) {
                result += part;
                continue;
            }
            const std::size_t slot = positionOf(attributes, part.text).value();
            const Value given = fromKeyForm(attributes[slot], value);
            Value converted;
            if (given.type() <= Type::Null || !admitValue(attributes[slot], given, converted).empty())
                return {};
            std::vector<ValueView> values(attributes.size());
            values[slot] = converted ? converted : given;
            const TemplateRenderer renderer(Template::hole(part.text, part.filters), attributes,
                                            key.is(Type::Binary) ? Type::Binary : Type::String);
            ByteBuffer bytes;
            if (renderer.render(values, bytes))
                return {};
            result += Template::literal(bytes.view());
        }
        return result;
    }

    std::vector<Value> readings(const Template& open) const {
        if (key.is(Type::Binary) && open.isBareHole() &&
            findNamed(attributes, open.parts()[0].text)->type == AttributeType::Binary)
            return {Value::map({{open.parts()[0].text, key}})};
        if (key.is(Type::Number) && open.parts().size() == 1 && !open.parts()[0].isHole &&
            Number::parse(open.parts()[0].text) == Number::parse(key.bytes()))
            return {Value::map()};
        return readKey(open, attributes, key.bytes());
    }

    /// None if the reading does not give the key back.
    std::optional<Split> confirmed(const Template& open, Value reading) const {
        Split split;
        for (const Template::Part& hole : open.parts()) {
            if (!hole.isHole)
                continue;
            const Attribute& attribute = *findNamed(attributes, hole.text);
            Kind kind = kindOf(hole);
            if (kind >= Kind::CaseLost && !reading[hole.text])
                reading.add(hole.text, ValueView::string(""));
            const ValueView value = reading[hole.text];
            if (kind >= Kind::CaseLost && !attribute.freeText && holdsDelimiter(value, delimiter)) {
                if (refusesDelimiter(text, hole, attribute))
                    return {};
                split.isOdd = true;
            }
            if (kind == Kind::CaseLost && toLower(value.bytes()) == toUpper(value.bytes()))
                kind = Kind::Exact;
            const HiddenValue found{hole.text, kind, kind >= Kind::CaseLost ? Value(value) : Value()};
            if (HiddenValue* earlier = findNamed(split.values, hole.text); !earlier)
                split.values.push_back(found);
            else if (earlier->kind < kind)
                *earlier = found;
        }
        const auto rest = filled(open, [&](std::string_view name) { return reading[name]; });
        return rest && !readings(*rest).empty() ? std::optional(std::move(split)) : std::nullopt;
    }

    std::vector<Split> splits(const AttributeLookup& known) const {
        std::vector<Split> found;
        if (text.empty() || (!text.parts()[0].isHole && !key.bytes().starts_with(text.parts()[0].text)))
            return found;
        if (const auto open = filled(text, known))
            for (Value& reading : readings(*open))
                if (auto split = confirmed(*open, std::move(reading)))
                    found.push_back(std::move(*split));
        return found;
    }
};

/// What all the splits of one key agree on.
HiddenValue agreed(const std::string& name, const std::vector<Split>& splits) {
    if (splits.empty())
        return {name, Kind::Unreadable};
    HiddenValue result{name};
    for (const Split& split : splits) {
        const HiddenValue* found = findNamed(split.values, name);
        if (!found || (&split != splits.data() && found->value != result.value))
            return {name, Kind::Ambiguous};
        result.kind = std::min(result.kind, found->kind);
        result.value = found->value;
    }
    return result;
}

bool contradict(const HiddenValue& left, const HiddenValue& right) {
    if (!left.value || !right.value)
        return false;
    return left.kind == Kind::Exact && right.kind == Kind::Exact
               ? !equalValues(left.value, right.value)
               : toLower(left.value.bytes()) != toLower(right.value.bytes());
}

} // namespace

std::string HiddenValue::doubt() const {
    const auto onlyIn = [&](std::string_view rest) {
        return fmt::format("{} is only in {}, which {}.", name, listInWords(keys), rest);
    };
    switch (kind) {
    case Kind::Hashed:
        return onlyIn("holds nothing but its shard");
    case Kind::Cut:
        return onlyIn("holds only the start of it");
    case Kind::Unreadable:
        return onlyIn("does not fit its template");
    case Kind::Ambiguous:
        return onlyIn("can be read in more than one way");
    case Kind::CaseLost:
        return onlyIn("does not keep its case");
    default:
        return {};
    }
}

Value fromKeyForm(const Attribute& attribute, ValueView value) {
    const Type wanted = storedType(attribute.type);
    const bool isEpoch =
        attribute.format == TimeFormat::EpochSeconds || attribute.format == TimeFormat::EpochMillis;
    if (value.is(Type::String) && (wanted == Type::Number || wanted == Type::Bool || isEpoch))
        return valueFromText(attribute, value.bytes());
    return value.is(Type::Number) && attribute.type == AttributeType::String ? Value::string(value.bytes())
                                                                             : Value(value);
}

ItemReader::ItemReader(const Chart& chart, const ChartEntry& entry)
    : m_entry(&entry), m_table(&chart.tableOf(entry)) {
    addForms(chart, entry, true);
}

void ItemReader::acceptKeysOf(const Chart& chart, const ChartEntry& entry) {
    addForms(chart, entry, false);
    for (Key& key : m_keys) {
        const auto isFrom = [&](const ChartEntry* version) {
            return std::ranges::find(key.forms, version, &Form::entry) != key.forms.end();
        };
        // The version that gives it no template stores the attribute as it is.
        if (key.isOwnInput && !key.ofTable && !(isFrom(m_entry) && isFrom(&entry)))
            key.forms.push_back({Template::hole(key.name), key.forms[0].entry, chart.delimiter, {key.name}});
    }
}

void ItemReader::addForms(const Chart& chart, const ChartEntry& entry, bool isOwn) {
    const TableLayout& table = chart.tableOf(entry);
    for (std::size_t position = 0; position < table.keys.size(); ++position) {
        const bool ofTable = table.primary().hasKey(position);
        if (!entry.keys[position].isTemplated() || (ofTable && !isOwn))
            continue;
        const std::string& name = table.keys[position].name;
        if (!findNamed(m_keys, name))
            m_keys.push_back({name, ofTable});
        Key& key = *findNamed(m_keys, name);
        for (const KeyCase& each : entry.keys[position].cases) {
            Form& form = key.forms.emplace_back(Form{each.text, &entry, chart.delimiter});
            for (const std::string& hole : each.text.attributes()) {
                const Attribute& attribute = *findNamed(entry.attributes, hole);
                key.isOwnInput = key.isOwnInput || hole == name;
                if (!attribute.stored || hole == name || (isOwn && (ofTable || !attribute.optional)))
                    form.sought.push_back(hole);
            }
        }
    }
}

ValueView ItemReader::storedValue(ValueView item, std::string_view name) const {
    const Key* key = findNamed(m_keys, name);
    return key && key->isOwnInput ? ValueView() : item[name];
}

bool ItemReader::fitsTableKeys(ValueView item) const {
    const AttributeLookup stored = [&](std::string_view name) { return storedValue(item, name); };
    return std::ranges::all_of(m_keys, [&](const Key& key) {
        return !key.ofTable || std::ranges::any_of(key.forms, [&](const Form& form) {
            const KeyMatch match{form.text, form.entry->attributes, form.delimiter, item[key.name]};
            return !match.splits(stored).empty();
        });
    });
}

std::vector<HiddenValue> ItemReader::read(const Key& key, ValueView item, ValueView fromTableKeys) const {
    const auto known = [&](std::string_view name) {
        const ValueView stored = storedValue(item, name);
        return stored ? stored : fromTableKeys[name];
    };
    std::vector<std::string> sought;
    for (const Form& form : key.forms)
        for (const std::string& name : form.sought)
            if (!known(name))
                addOnce(sought, name);
    if (sought.empty() || !item[key.name])
        return {};
    const auto splitsGiven = [&](const AttributeLookup& values) {
        std::vector<Split> all;
        for (const Form& form : key.forms)
            for (Split& split :
                 KeyMatch{form.text, form.entry->attributes, form.delimiter, item[key.name]}.splits(values))
                all.push_back(std::move(split));
        return all;
    };
    std::vector<Split> splits = splitsGiven(known);
    // An update may have changed one of the key's inputs and left the key as it was.
    if (splits.empty())
        splits = splitsGiven([&](std::string_view name) { return fromTableKeys[name]; });
    if (!std::ranges::all_of(splits, &Split::isOdd))
        std::erase_if(splits, [](const Split& split) { return split.isOdd; });
    std::vector<HiddenValue> values;
    for (const std::string& name : sought) {
        const auto mentions = [&](const Split& split) { return findNamed(split.values, name) != nullptr; };
        if (splits.empty() || std::ranges::any_of(splits, mentions))
            values.emplace_back(agreed(name, splits)).keys = {key.name};
    }
    return values;
}

std::vector<HiddenValue> ItemReader::hiddenValues(ValueView item) const {
    std::vector<HiddenValue> values;
    std::vector<std::string> contradicted;
    Value fromTableKeys = Value::map();
    for (const Key& key : m_keys) {
        for (HiddenValue& found : read(key, item, fromTableKeys)) {
            if (key.ofTable && found.kind == Kind::Exact)
                fromTableKeys.add(found.name, found.value);
            HiddenValue* earlier = findNamed(values, found.name);
            if (!earlier) {
                values.push_back(std::move(found));
            } else if (contradict(*earlier, found)) {
                contradicted.push_back(found.name);
                *earlier = {found.name, Kind::Ambiguous, {}, {earlier->keys[0], key.name}};
            } else if (earlier->kind < found.kind && !contains(contradicted, found.name)) {
                *earlier = std::move(found);
            }
        }
    }
    return values;
}

Value ItemReader::record(ValueView item) const {
    Value record = Value::map();
    for (const Field& field : item.fields()) {
        if (findNamed(m_keys, field.name) || field.name == m_table->typeAttribute)
            continue;
        const Attribute* plainKey =
            m_table->keyPosition(field.name) ? findNamed(m_entry->attributes, field.name) : nullptr;
        record.add(field.name, plainKey ? fromKeyForm(*plainKey, field.value) : field.value);
    }
    for (const HiddenValue& hidden : hiddenValues(item))
        record.add(hidden.name, hidden.value);
    return record;
}

EntityFinder::EntityFinder(const Chart& chart, std::size_t table)
    : m_chart(chart), m_typeAttribute(chart.tables[table].typeAttribute) {
    for (std::size_t entry = 0; entry < chart.entries.size(); ++entry)
        if (chart.entries[entry].table == table && chart.entries[entry].fault.empty())
            m_readers.emplace_back(entry, ItemReader(chart, chart.entries[entry]));
}

std::vector<std::size_t> EntityFinder::entriesOf(ValueView item) const {
    const ValueView type = item[m_typeAttribute];
    std::vector<std::size_t> found;
    for (const auto& [entry, reader] : m_readers)
        if (type ? type == ValueView::string(m_chart.entries[entry].typeValue) : reader.fitsTableKeys(item))
            found.push_back(entry);
    if (found.size() < 2)
        return found;
    std::vector<std::size_t> whole;
    for (const auto& [entry, reader] : m_readers) {
        const auto isLacking = [&](const Attribute& each) {
            return each.stored && !each.optional && !item[each.name];
        };
        if (contains(found, entry) && reader.fitsTableKeys(item) &&
            std::ranges::none_of(m_chart.entries[entry].attributes, isLacking))
            whole.push_back(entry);
    }
    return whole.empty() ? found : whole;
}

} // namespace keyloom
