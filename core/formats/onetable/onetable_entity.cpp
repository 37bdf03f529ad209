#include "core/formats/onetable/onetable_parts.h"

#include "core/dynamo/limits.h"
#include "core/dynamo/number.h"
#include "core/formats/scalar_text.h"
#include "core/keys/attribute_values.h"
#include "core/model/template.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <array>
#include <utility>

namespace keyloom::onetable {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t mostTemplateParts = 1000;

constexpr auto carriedSettings =
    std::to_array<std::string_view>({"type", "value", "required", "default", "enum", "generate", "uuid",
                                     "unique", "map", "ttl", "isoDates", "encode", "description"});

AttributeType typeOf(const JsonNode& node) {
    using enum AttributeType;
    static const std::vector<Named<AttributeType>> types{
        {"string", String},      {"number", Number}, {"boolean", Boolean}, {"date", Timestamp},
        {"array", List},         {"object", Map},    {"binary", Binary},   {"buffer", Binary},
        {"arraybuffer", Binary}, {"set", StringSet}};
    const auto* found = findNamed(types, toLower(node.textOr("string")));
    if (!found)
        node.reject("one of the types " + listInWords(namesOf(types), "or"));
    return found->content;
}

class EntityReader {
public:
    EntityReader(const std::string& name, const JsonNode& node, Context& context)
        : m_node(node), m_context(context), m_table(context.table), m_entity{.name = name} {}

    Entity read() {
        const std::vector<KeyAttribute> keys = keyAttributesOf(m_table);
        for (const Field& field : m_node.as(Type::Map).fields()) {
            const JsonNode node = m_node.child(field);
            const std::string name = storedName(field.name);
            Attribute attribute = readAttribute(name, node);
            typeKey(attribute);
            if (name == m_table.typeAttribute)
                continue;
            if (findNamed(keys, name) && !attribute.computed.empty())
                m_entity.keys.push_back({name, {{.text = attribute.computed}}});
            else
                m_entity.attributes.push_back(std::move(attribute));
        }
        addTimestamps();
        for (Attribute& attribute : m_implied)
            if (!findNamed(m_entity.attributes, attribute.name))
                m_entity.attributes.push_back(std::move(attribute));
        requireKey(m_table.partitionKey.name);
        if (m_table.sortKey)
            requireKey(m_table.sortKey->name);
        return std::move(m_entity);
    }

private:
    std::string placeOf(std::string_view field) const { return fmt::format("{}.{}", m_entity.name, field); }

    /// `map` gives a field another name in the item, or packs it into a map, as in "data.email".
    std::string storedName(std::string_view field) const {
        const std::string target = scalarText(m_node.value[field]["map"]);
        return target.empty() || target.find('.') != npos ? std::string(field) : target;
    }

    TimeFormat dateFormat(ValueView field) const {
        const bool isIso = field["isoDates"].isTrue() || m_context.params["isoDates"].isTrue();
        return field["ttl"].isTrue() ? TimeFormat::EpochSeconds
               : isIso               ? TimeFormat::Millis
                                     : TimeFormat::EpochMillis;
    }

    Attribute readAttribute(const std::string& name, const JsonNode& node) {
        const ValueView field = node.as(Type::Map);
        Attribute attribute{.name = name, .type = typeOf(node["type"])};
        attribute.description = node["description"].textOr("");
        if (attribute.type == AttributeType::Timestamp)
            attribute.format = dateFormat(field);
        if (attribute.type == AttributeType::StringSet)
            m_context.warnings.push_back(placeOf(name) + " is a set. Strings were assumed as its members.");
        if (node["enum"].isGiven())
            node["enum"].forEachElement(
                [&](const JsonNode& each) { attribute.values.emplace_back(each.value); });
        if (node["default"].isGiven())
            attribute.defaultValue = Value(field["default"]);
        if (field["value"].is(Type::String))
            attribute.computed = templateOf(field["value"].bytes(), {name}).text();
        else if (field["value"].isTrue())
            m_context.leaveOut("a value that code computes", placeOf(name));
        const bool isGenerated =
            readGenerator(field["generate"] ? field["generate"] : field["uuid"], attribute);
        attribute.optional = !field["required"].isTrue() && !attribute.defaultValue && !isGenerated;
        attribute.unique = field["unique"].isTrue() && name != m_table.partitionKey.name &&
                           !(m_table.sortKey && name == m_table.sortKey->name);
        readStorage(field, attribute);
        for (const Field& setting : field.fields())
            if (!contains(carriedSettings, setting.name) && setting.value != ValueView::boolean(false))
                m_context.leaveOut(setting.name, placeOf(name));
        return attribute;
    }

    bool readGenerator(ValueView generator, Attribute& attribute) {
        if (!generator || generator == ValueView::boolean(false))
            return false;
        if (generator.bytes() == "uuid" || generator.bytes() == "ulid")
            attribute.generate = generator.bytes() == "uuid" ? Generator::Uuid : Generator::Ulid;
        else
            m_context.leaveOut("generate: " + shortened(toDisplayText(generator)), placeOf(attribute.name));
        return true;
    }

    void readStorage(ValueView field, Attribute& attribute) {
        attribute.stored = !field["encode"];
        if (const std::string target = scalarText(field["map"]); target.find('.') != npos)
            m_context.leaveOut("packing into a map",
                               fmt::format("{} in {}", placeOf(attribute.name), target));
        if (!field["ttl"].isTrue())
            return;
        if (m_table.ttlAttribute.empty())
            m_table.ttlAttribute = attribute.name;
        else if (m_table.ttlAttribute != attribute.name)
            m_context.leaveOut("a second ttl", placeOf(attribute.name));
    }

    /// `open` lists the fields whose templates are being read, as one may use another.
    Template templateOf(std::string_view source, const std::vector<std::string>& open) {
        Template result;
        for (std::size_t start = source.find("${"); start != npos && source.find('}', start) != npos;
             start = source.find("${")) {
            if (++m_templateParts > mostTemplateParts)
                throw Error(m_node.path, "its value templates have more than the limit of 1,000 parts.");
            const std::size_t end = source.find('}', start);
            result += Template::literal(source.substr(0, start));
            result += holeOf(source.substr(start + 2, end - start - 2), open);
            source.remove_prefix(end + 1);
        }
        return result += Template::literal(source);
    }

    /// `name`, `name:size` or `name:size:pad`.
    Template holeOf(std::string_view text, std::vector<std::string> open) {
        const std::string_view field = text.substr(0, text.find(':'));
        const std::string name = storedName(field);
        const ValueView value = m_node.value[field]["value"];
        if (name == m_table.typeAttribute)
            return Template::literal(m_entity.name);
        // A key is not an attribute here, so its template stands in for it.
        if (value.is(Type::String) && contains(namesOf(keyAttributesOf(m_table)), name) &&
            !contains(open, name)) {
            open.push_back(name);
            return templateOf(value.bytes(), open);
        }
        if (!m_node.value[field] && name.find_first_of(".[") != npos) {
            m_implied.push_back({.name = name, .optional = true, .stored = false});
            m_context.leaveOut("a nested value in a template, which a record must bring itself",
                               placeOf(name));
        }
        return Template::hole(name, paddingOf(text.substr(std::min(field.size() + 1, text.size())), name));
    }

    std::vector<Filter> paddingOf(std::string_view text, const std::string& name) {
        const std::string_view size = text.substr(0, text.find(':'));
        const std::string_view pad = text.substr(std::min(size.size() + 1, text.size()));
        const double digits = isPlainInteger(size) ? toDouble(size) : 0;
        if (digits >= 1 && digits <= limits::numberDigits && (pad.empty() || pad == "0"))
            return {{Filter::Kind::Pad, static_cast<std::uint32_t>(digits)}};
        if (!size.empty())
            m_context.leaveOut("padding other than with zeros, to 38 digits", placeOf(name));
        return {};
    }

    /// If it is a key.
    void typeKey(const Attribute& attribute) {
        const bool isEpoch =
            attribute.type == AttributeType::Timestamp && attribute.format != TimeFormat::Millis;
        const Type type = isEpoch ? Type::Number : storedType(attribute.type);
        const auto retype = [&](KeyAttribute& key) {
            if (key.name == attribute.name && (type == Type::Number || type == Type::Binary))
                key.type = type;
        };
        retype(m_table.partitionKey);
        if (m_table.sortKey)
            retype(*m_table.sortKey);
        for (Index& index : m_table.indexes) {
            std::ranges::for_each(index.partitionKey, retype);
            std::ranges::for_each(index.sortKey, retype);
        }
    }

    void addTimestamps() {
        const std::string_view wanted = m_context.params["timestamps"].bytes();
        for (const bool onUpdate : {false, true}) {
            if (wanted != "true" && wanted != (onUpdate ? "update" : "create"))
                continue;
            const ValueView given = m_context.params[onUpdate ? "updatedField" : "createdField"];
            const std::string name = storedName(given.is(Type::String) ? given.bytes()
                                                : onUpdate             ? "updated"
                                                                       : "created");
            if (!findNamed(m_entity.attributes, name))
                m_entity.attributes.push_back(
                    {.name = name, .type = AttributeType::Timestamp, .format = dateFormat({})});
            Attribute& attribute = *findNamed(m_entity.attributes, name);
            attribute.optional = false;
            attribute.generate =
                attribute.format == TimeFormat::Millis ? Generator::Now : Generator::NowMillis;
            attribute.isMutable = onUpdate;
            typeKey(attribute);
        }
    }

    /// No item can lack what the table's key is made of. A key with no template is the record's to give.
    void requireKey(const std::string& key) {
        if (!findNamed(m_entity.keys, key) && !findNamed(m_entity.attributes, key))
            m_entity.attributes.push_back({.name = key});
        const Pin* pin = findNamed(m_entity.keys, key);
        require(pin ? pin->content[0].text : Template::hole(key).text());
    }

    void require(const std::string& source) {
        for (const HoleSpan& hole : findHoles(source))
            if (Attribute* attribute = findNamed(m_entity.attributes, hole.name(source));
                attribute && std::exchange(attribute->optional, false))
                require(attribute->computed);
    }

    const JsonNode& m_node;
    Context& m_context;
    Table& m_table;
    Entity m_entity;
    std::vector<Attribute> m_implied;
    std::size_t m_templateParts = 0;
};

} // namespace

Entity readEntity(const std::string& name, const JsonNode& node, Context& context) {
    return EntityReader(name, node, context).read();
}

} // namespace keyloom::onetable
