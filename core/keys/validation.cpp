#include "core/keys/validation.h"

#include "core/dynamo/limits.h"
#include "core/keys/attribute_values.h"
#include "core/model/model_fields.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <unordered_set>

namespace keyloom {
namespace {

using Kind = Subject::Kind;

class Reporter {
public:
    Reporter(std::vector<Problem>& problems, Subject subject)
        : m_problems(problems), m_subject(std::move(subject)) {}

    /// The message follows the subject's name.
    template <class... Arguments>
    void operator()(fmt::format_string<Arguments...> message, Arguments&&... arguments) const {
        m_problems.push_back(
            {m_subject, m_subject.name + fmt::format(message, std::forward<Arguments>(arguments)...)});
    }

private:
    std::vector<Problem>& m_problems;
    Subject m_subject;
};

template <class List>
void checkNames(const List& list, Subject subject, std::string_view what, std::vector<Problem>& problems) {
    std::unordered_set<std::string_view> seen;
    for (const auto& item : list) {
        subject.name = item.name;
        if (item.name.empty())
            problems.push_back({subject, fmt::format("One {} has no name.", what)});
        else if (!seen.insert(item.name).second)
            Reporter(problems, subject)(" is the name of more than one {}.", what);
    }
}

void checkName(std::string_view name, const Reporter& report) {
    if (!name.empty() && !isValidTableName(name))
        report(" is not a name that DynamoDB takes: use 3 to 255 letters, digits, _ . and -.");
}

/// The rule holds for projected attributes and the time to live too.
bool isKeyName(const std::string& name) {
    return !name.empty() && name.size() <= limits::keyNameBytes;
}

void checkKeys(const std::vector<KeyAttribute>& keys, const Table& table, const Reporter& report) {
    const std::vector<KeyAttribute> declared = keyAttributesOf(table);
    std::vector<std::string> seen;
    for (const KeyAttribute& key : keys) {
        if (!isKeyName(key.name))
            report(" has a key attribute whose name is not 1 to 255 bytes long.");
        if (contains(seen, key.name))
            report(" uses {} twice in its key.", key.name);
        if (const Type first = findNamed(declared, key.name)->type; first != key.type)
            report(" has {} as type {}, but elsewhere in the table it is {}.", key.name, tagOf(key.type),
                   tagOf(first));
        seen.push_back(key.name);
    }
}

void checkIndex(const Index& index, const Table& table, const Reporter& report) {
    checkName(index.name, report);
    std::vector<KeyAttribute> keys = index.partitionKey;
    if (index.local && keys.empty())
        keys.push_back(table.partitionKey);
    if (keys.empty())
        report(" has no partition key.");
    if (index.local && !table.sortKey)
        report(" is local, so its table needs a sort key.");
    if (index.local &&
        (keys.size() != 1 || keys[0].name != table.partitionKey.name || index.sortKey.size() != 1))
        report(" is local, so it needs the table's partition key and one sort key.");
    if (std::max(keys.size(), index.sortKey.size()) > limits::keyAttributes)
        report(" has more than four attributes in its partition key or its sort key.");
    keys.insert(keys.end(), index.sortKey.begin(), index.sortKey.end());
    checkKeys(keys, table, report);

    const std::vector<std::string>& projected = index.projection.attributes;
    if (index.projection.kind != Projection::Kind::Include)
        return;
    if (projected.empty() || projected.size() > limits::projectedPerIndex)
        report(" must project from 1 to 20 named attributes, all of them, or keys only.");
    if (std::unordered_set(projected.begin(), projected.end()).size() != projected.size())
        report(" projects an attribute twice.");
    if (!std::ranges::all_of(projected, isKeyName))
        report(" projects an attribute whose name is not 1 to 255 bytes long.");
}

void checkTable(const Table& table, std::vector<Problem>& problems) {
    const Reporter report(problems, Subject::ofTable(table.name));
    checkName(table.name, report);
    std::vector<KeyAttribute> keys{table.partitionKey};
    if (table.sortKey)
        keys.push_back(*table.sortKey);
    checkKeys(keys, table, report);
    if (!table.ttlAttribute.empty() && !isKeyName(table.ttlAttribute))
        report(" has a time to live attribute whose name is longer than 255 bytes.");
    checkNames(table.indexes, Subject::ofIndex(table.name, {}), "index", problems);

    std::size_t locals = 0;
    std::size_t projected = 0;
    for (const Index& index : table.indexes) {
        checkIndex(index, table, Reporter(problems, Subject::ofIndex(table.name, index.name)));
        locals += index.local ? 1 : 0;
        projected += index.projection.attributes.size();
    }
    if (locals > limits::localIndexes)
        report(" has {} local indexes; DynamoDB allows 5.", locals);
    if (table.indexes.size() - locals > limits::globalIndexes)
        report(" has {} global indexes; DynamoDB's default quota is 20.", table.indexes.size() - locals);
    if (projected > limits::projectedPerTable)
        report("'s indexes project {} named attributes in all; DynamoDB allows 100.", projected);
}

void checkAttribute(const Attribute& attribute, const Reporter& report) {
    const Attribute unbounded{.type = attribute.type, .format = attribute.format};
    const auto checkValue = [&](const Attribute& rule, std::string_view role, ValueView value) {
        Value converted;
        if (const std::string fault =
                value && !value.is(Type::Null) ? admitValue(rule, value, converted) : "";
            !fault.empty())
            report("'s {}: {} {}.", attribute.name, role, fault);
    };
    if (attribute.name.empty())
        report(" has an attribute with no name.");
    checkValue(attribute, "the default", attribute.defaultValue);
    checkValue(unbounded, "the minimum", attribute.min);
    checkValue(unbounded, "the maximum", attribute.max);
    for (const Value& value : attribute.values)
        checkValue(unbounded, "a listed value", value);
}

void checkKey(const ChartKey& key, const KeyAttribute& declared, const ChartEntry& entry,
              const Reporter& report) {
    for (const KeyCase& each : key.cases) {
        for (const Template::Part& part : each.text.parts()) {
            if (!part.isHole) {
                if (declared.type == Type::Number &&
                    part.text.find_first_not_of("0123456789.-") != std::string::npos)
                    report("'s {} is a number key, so it can't hold the text \"{}\".", declared.name,
                           part.text);
                continue;
            }
            const AttributeType type = findNamed(entry.attributes, part.text)->type;
            if (isContainer(storedType(type)))
                report("'s {} can't hold {}, which is a {}.", declared.name, part.text, spellingOf(type));
        }
    }
}

} // namespace

bool isValidTableName(std::string_view name) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    return name.size() >= 3 && name.size() <= 255 &&
           name.find_first_not_of(allowed) == std::string_view::npos;
}

std::vector<Problem> validate(const Model& model) {
    std::vector<Problem> problems;
    checkNames(model.tables, {Kind::Table}, "table", problems);
    checkNames(model.entities, {Kind::Entity}, "entity", problems);
    checkNames(model.links, {Kind::Link}, "link", problems);
    checkNames(model.patterns, {Kind::Pattern}, "pattern", problems);
    for (const Table& table : model.tables)
        checkTable(table, problems);
    for (const Named<RecordSet>& stray : model.straySamples)
        problems.push_back({{},
                            fmt::format("There are samples for \"{}\", but no such entity.{}", stray.name,
                                        didYouMean(stray.name, namesOf(model.entities)))});
    return problems;
}

void validateEntry(const ChartEntry& entry, const EntityNode& node, const TableLayout& table,
                   std::vector<Problem>& problems) {
    const auto about = [&](const std::string& part) {
        return Reporter(problems, Subject::ofEntity(entry.name, part));
    };
    for (const Attribute& attribute : node.entity->attributes)
        if (attribute.name.empty() || attribute.defaultValue || attribute.min || attribute.max ||
            !attribute.values.empty())
            checkAttribute(attribute, about(attribute.name));
    for (const std::string& copied : node.entity->copies.value_or(std::vector<std::string>()))
        if (node.original && !findNamed(entry.attributes, copied))
            about({})(" copies \"{}\", which {} doesn't have.", copied, node.entity->copyOf);
    for (std::size_t key = 0; key < table.keys.size(); ++key)
        if (entry.keys[key])
            checkKey(entry.keys[key], table.keys[key], entry, about(table.keys[key].name));
    for (const Edge& edge : node.parents)
        for (const std::size_t key : table.indexes[edge.index].keys())
            if (!entry.keys[key])
                about(table.keys[key].name)(" needs {} to be on {}: declare it as an attribute, or pin it.",
                                            table.keys[key].name, edge.link->index);
    for (std::size_t index = 1; index < table.indexes.size(); ++index) {
        const auto isOwn = [&](std::size_t key) {
            return entry.keys[key].isTemplated() && !table.primary().hasKey(key);
        };
        if (!entry.when[index].isEmpty() && std::ranges::none_of(table.indexes[index].keys(), isOwn))
            about({})("'s condition for {} has no effect: that index has no key of its own to leave out.",
                      table.indexes[index].name);
    }
}

} // namespace keyloom
