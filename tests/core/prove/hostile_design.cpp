#include "tests/core/prove/hostile_design.h"

#include "core/dynamo/json.h"
#include "core/keys/transform.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

namespace keyloom::testing {
namespace {

constexpr std::size_t recordsPerEntity = 50;

const std::vector<std::string> attributeKinds{R"("type": "string")",
                                              R"("type": "string")",
                                              R"("type": "string")",
                                              R"("type": "string")",
                                              R"("type": "string", "freeText": true)",
                                              R"("type": "string", "ignoreCase": true)",
                                              R"("type": "string", "maxLength": 1)",
                                              R"("type": "string", "values": ["a", "ab", "b"])",
                                              R"("type": "string", "values": ["a", "a b", "A"])",
                                              R"("type": "string", "values": ["a", "b"], "ignoreCase": true)",
                                              R"("type": "integer")",
                                              R"("type": "integer", "min": 0, "max": 99)",
                                              R"("type": "integer", "min": 10, "max": 99)",
                                              R"("type": "integer", "min": 0, "max": 2)",
                                              R"("type": "number")",
                                              R"("type": "boolean")",
                                              R"("type": "binary")",
                                              R"("type": "date")",
                                              R"("type": "timestamp")",
                                              R"("type": "timestamp")",
                                              R"("type": "timestamp", "format": "seconds")",
                                              R"("type": "timestamp", "format": "epochSeconds")",
                                              R"("type": "uuid")",
                                              R"("type": "ulid")",
                                              R"("type": "ksuid")",
                                              R"("type": "any")",
                                              R"("type": "string", "default": "a")",
                                              R"("type": "string", "min": "a", "max": "b")",
                                              R"("type": "integer", "values": [1, 9, 10])",
                                              R"("type": "date", "min": "2026-01-01")",
                                              R"("type": "timestamp", "format": "zoneless")",
                                              R"("type": "ulid", "ignoreCase": true)"};

/// Neighbours in a list are awkward together.
std::string hostileValues(AttributeType type, const std::string& delimiter) {
    switch (type) {
    case AttributeType::Integer:
        return "[-2, -1, 0, 1, 2, 9, 10, 11, 99, 100]";
    case AttributeType::Number:
        return "[-1.5, -1, 0, 0.5, 1, 1.25, 1.5, 9, 10]";
    case AttributeType::Boolean:
        return "[true, false]";
    case AttributeType::Binary:
        return R"(["AQ==", "AQI=", "/w==", "YQ==", "ww=="])";
    case AttributeType::Date:
        return R"(["0001-01-01", "2025-12-31", "2026-01-01", "2026-01-02", "2026-02-01", "9999-12-31"])";
    case AttributeType::Timestamp:
        return R"(["1969-12-31T23:59:59Z", "2001-09-09T01:46:39Z", "2001-09-09T01:46:40Z", "2026-01-01T00:00:00Z",
            "2025-12-31T23:00:00-01:00", "2026-01-01T00:00:00.500Z", "2026-01-01 00:00:01", "2026-01-01T01:00:00Z",
            "2026-01-02T00:00:00.000Z", "2026-01-02T00:00:00.0001Z", 1767225600])";
    case AttributeType::Uuid:
        return R"(["00000000-0000-0000-0000-000000000000", "a0000000-0000-0000-0000-00000000000a",
            "A0000000-0000-0000-0000-00000000000A", "B0000000-0000-0000-0000-000000000000",
            "ffffffff-ffff-ffff-ffff-ffffffffffff"])";
    case AttributeType::Ulid:
        return R"(["00000000000000000000000000", "0A000000000000000000000000", "1000000000000000000000000B",
            "7ZZZZZZZZZZZZZZZZZZZZZZZZZ"])";
    case AttributeType::Ksuid:
        return R"(["000000000000000000000000000", "A00000000000000000000000000", "a00000000000000000000000000",
            "B00000000000000000000000000"])";
    case AttributeType::Any:
        return R"([1, "1", 10, 9, -1, true, "true", "a", "A", [1]])";
    default:
        return fmt::format(
            R"(["", "0", "1", "01", "10", "11", "9", "A", "a", "a b", "a!", "aa", "ab", "b", "a{0}", "{0}a",
            "a{0}a", "A{0}1", "A{0}", "B", "AB", "a~", "aé", "é", "É", "i", "İ", "ı", "~", "😀"])",
            delimiter);
    }
}

std::string constantText(ValueView value) {
    return value.is(Type::Number) || value.is(Type::Bool) ? value.text() : "'" + toDisplayText(value) + "'";
}

/// There is nothing to attack in an entity that refuses nearly every record.
bool acceptsRecords(const Model& model) {
    const Chart chart = flatten(model);
    return std::ranges::all_of(model.entities, [&](const Entity& entity) {
        const ItemBlock items =
            Transformer(chart, chart.entry(entity.name)).transform(entity.samples.blocks()[0]);
        return items.refused.size() < recordsPerEntity * 4 / 5;
    });
}

class DesignWriter {
public:
    DesignWriter(Dice& dice, HostileDesign& design) : m_dice(dice), m_design(design), m_model(design.model) {}

    void write() {
        m_delimiter = m_dice.percent(60) ? "#" : m_dice.pick({"|", "~", "-", "::", "_", "a", "→", " ", "/"});
        m_model = modelOf(fmt::format(
            R"("keyStyle": {{"delimiter": "{}", "prefixes": {}}},
            "tables": [{{"name": "App", "partitionKey": "PK", "sortKey": "SK", "typeAttribute": {}, "indexes": [
                {{"name": "GSI", "partitionKey": "G1", "sortKey": "G2"}}, {}]}}])",
            m_delimiter, m_dice.percent(85), m_dice.percent(80) ? R"("Type")" : "null", secondIndex()));
        for (const std::string name : {"p", "q", "r", "s", "t"})
            m_attributes.push_back(randomAttribute(name));
        if (m_dice.percent(30))
            m_attributes.push_back(computedAttribute());
        const bool isLinked = m_dice.percent(35);
        for (std::size_t position = 0, count = 1 + m_dice.below(3); position < count; ++position)
            addEntity(position, isLinked);
        addSamples();
    }

private:
    std::string secondIndex() {
        return R"({"name": "More", )" +
               m_dice.pick({R"("partitionKey": "SK", "sortKey": "PK"})", R"("local": true, "sortKey": "X"})",
                            R"("partitionKey": "G1", "sortKey": {"name": "X", "type": "N"}})",
                            R"("partitionKey": "G1", "sortKey": {"name": "X", "type": "B"}})",
                            R"("partitionKey": "s", "sortKey": "t"})",
                            R"("partitionKey": "Type", "sortKey": "SK"})",
                            R"("partitionKey": ["G1", "p"], "sortKey": ["s", "X"]})",
                            R"("partitionKey": "X", "projection": ["q", "Type"]})",
                            R"("local": true, "sortKey": "X", "projection": "KEYS_ONLY"})"});
    }

    Attribute randomAttribute(const std::string& name) {
        Attribute attribute = modelOf(R"("entities": [{"name": "E", "attributes": {")" + name + R"(": {)" +
                                      m_dice.pick(attributeKinds) + "}}}]")
                                  .entities[0]
                                  .attributes[0];
        attribute.optional = name >= "s" && m_dice.percent(35);
        attribute.stored = m_dice.percent(93);
        if (name == "t" && m_dice.percent(15))
            attribute.presentWith = "s";
        std::vector<Value> admitted;
        const Value values = parseJson(hostileValues(attribute.type, m_delimiter));
        for (const ValueView value : values.elements())
            if (Value converted; admitValue(attribute, value, converted).empty())
                admitted.emplace_back(value);
        const std::size_t start = m_dice.below(admitted.size());
        for (std::size_t step = 0; step < 3; ++step)
            addOnce(m_design.domains[name], admitted[(start + step) % admitted.size()]);
        addOnce(m_design.domains[name], m_dice.pick(admitted));
        addOnce(m_design.domains[name], m_dice.pick(admitted));
        return attribute;
    }

    Attribute computedAttribute() {
        const Attribute& source = m_dice.pick(m_attributes);
        if (m_dice.percent(60))
            return {.name = "c",
                    .freeText = m_dice.percent(30),
                    .ignoreCase = m_dice.percent(15),
                    .computed = randomTemplate(m_attributes, 2)};
        const std::vector<AttributeType> types{source.type, AttributeType::String, AttributeType::Date,
                                               AttributeType::Integer};
        return {.name = "c",
                .type = m_dice.pick(types),
                .format = source.format,
                .computed = randomHole(m_dice, source, source.name)};
    }

    std::string literal() { return m_dice.pick({"A", "A", "AB", "B", "a", "1"}); }

    std::string randomTemplate(const std::vector<Attribute>& attributes, std::size_t mostHoles) {
        std::vector<std::string> pieces;
        if (m_dice.percent(65))
            pieces.push_back(literal());
        for (std::size_t holes = m_dice.percent(10) ? 0 : 1 + m_dice.below(mostHoles); holes > 0; --holes) {
            const Attribute& attribute = m_dice.pick(attributes);
            pieces.push_back(randomHole(m_dice, attribute, attribute.name));
            if (m_dice.percent(15))
                pieces.push_back(literal());
        }
        return pieces.empty() ? literal()
                              : join(pieces, m_dice.percent(92) ? m_delimiter : m_dice.pick({"", "."}));
    }

    void pin(Entity& entity, const std::string& key, std::size_t mostHoles) {
        std::vector<PinCase> cases;
        if (m_dice.percent(10))
            cases.push_back({.when = randomCondition(m_dice, m_design, entity.attributes, false),
                             .text = randomTemplate(entity.attributes, mostHoles)});
        const Attribute& alone = m_dice.pick(entity.attributes);
        if (cases.empty() || m_dice.percent(70))
            cases.push_back({.text = key == "X" && m_dice.percent(70)
                                         ? randomHole(m_dice, alone, alone.name)
                                         : randomTemplate(entity.attributes, mostHoles)});
        // Entities that share a partition are the ones that get in each other's way.
        const Pin* earlier = m_model.entities.empty() ? nullptr : findNamed(m_model.entities[0].keys, key);
        entity.keys.push_back(
            {key, earlier && m_dice.percent(mostHoles == 1 ? 70 : 10) ? earlier->content : cases});
    }

    void addEntity(std::size_t position, bool isLinked) {
        Entity entity{.name = std::array{"A", "AB", "B"}[position], .attributes = m_attributes};
        if (position > 0 && m_dice.percent(10))
            entity.attributes[0] = randomAttribute("p");
        entity.attributes[3].unique = m_dice.percent(5);
        if (isLinked || m_dice.percent(30))
            entity.id = randomHole(m_dice, entity.attributes[position], entity.attributes[position].name);
        if (isLinked && position > 0) {
            m_model.links.push_back({.name = "to" + entity.name,
                                     .parent = m_dice.pick(m_model.entities).name,
                                     .child = entity.name,
                                     .index = m_dice.percent(25) ? "GSI" : "",
                                     .layout = static_cast<Layout>(m_dice.below(3))});
        } else if (!isLinked) {
            pin(entity, "PK", 1);
            pin(entity, "SK", 3);
        }
        if (!isLinked && m_dice.percent(70)) {
            pin(entity, "G1", 1);
            pin(entity, "G2", 2);
        }
        const std::vector<KeyAttribute> keys = keyAttributesOf(m_model.tables[0]);
        if (findNamed(keys, "X") && m_dice.percent(70))
            pin(entity, "X", 2);
        if (m_dice.percent(20))
            entity.when.push_back({"GSI", randomCondition(m_dice, m_design, entity.attributes, false)});
        m_model.entities.push_back(std::move(entity));
    }

    void addSamples() {
        for (Entity& entity : m_model.entities) {
            std::vector<Value> records(recordsPerEntity, Value::map());
            for (Value& record : records)
                for (const Attribute& attribute : entity.attributes) {
                    if (attribute.optional && m_dice.percent(25))
                        record.add(attribute.name, m_dice.percent(30) ? Value::null() : Value());
                    else if (attribute.computed.empty())
                        record.add(attribute.name, m_dice.pick(m_design.domains[attribute.name]));
                }
            entity.samples = RecordSet::of(records);
        }
    }

    Dice& m_dice;
    HostileDesign& m_design;
    Model& m_model;
    std::string m_delimiter;
    std::vector<Attribute> m_attributes;
};

} // namespace

HostileDesign::HostileDesign(Dice& dice) {
    do {
        domains.clear();
        DesignWriter(dice, *this).write();
    } while (!acceptsRecords(model));
}

std::string randomHole(Dice& dice, const Attribute& attribute, const std::string& name) {
    std::string filter;
    if (dice.percent(6))
        filter = dice.pick({"|shard:3", "|shard:3", "|lower", "|upper", "|shard:3|pad:2"});
    else if (storedType(attribute.type) == Type::Number)
        filter = dice.pick({"", "|pad:2", "|pad:3", "|invert:2"});
    else if (attribute.format == TimeFormat::EpochSeconds)
        filter = dice.pick({"", "|pad:10", "|invert:10", "|day"});
    else if (attribute.type == AttributeType::Timestamp || attribute.type == AttributeType::Date)
        filter = dice.percent(70) ? "" : dice.pick({"|year", "|month", "|day", "|hour"});
    else if (attribute.ignoreCase)
        filter = dice.percent(80) ? "|lower" : "";
    else if (dice.percent(2))
        filter = "|pad:2";
    return "{" + name + filter + "}";
}

std::string randomCondition(Dice& dice, const HostileDesign& design, const std::vector<Attribute>& attributes,
                            bool takesParameters) {
    if (dice.percent(20)) {
        const std::string left = randomCondition(dice, design, attributes, takesParameters);
        const std::string joint = dice.pick({" AND ", " OR ", " AND NOT "});
        return "(" + left + joint + randomCondition(dice, design, attributes, takesParameters) + ")";
    }
    const Attribute& attribute = dice.pick(attributes);
    const std::string& name = attribute.name;
    const auto value = [&] {
        const auto domain = design.domains.find(name);
        if (takesParameters && dice.percent(20))
            return dice.percent(70) ? "{" + name + "}" : "'{" + name + "}'";
        return domain == design.domains.end() ? "'A'" : constantText(dice.pick(domain->second));
    };
    const std::string first = value();
    const std::string second = value();
    if (attribute.optional && dice.percent(50))
        return dice.pick({"attribute_exists(" + name + ")", "attribute_not_exists(" + name + ")",
                          name + " = null", "attribute_type(" + name + ", 'S')"});
    if (dice.percent(70))
        return name + dice.pick({" = ", " = ", " = ", " <> ", " < ", " <= ", " > ", " >= "}) + first;
    return dice.pick({name + " IN (" + first + ", " + second + ")",
                      name + " BETWEEN " + first + " AND " + second,
                      "begins_with(" + name + ", " + first + ")", "contains(" + name + ", " + first + ")",
                      "size(" + name + ") > 1", name + " = " + dice.pick(attributes).name});
}

} // namespace keyloom::testing
