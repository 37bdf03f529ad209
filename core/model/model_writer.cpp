#include "core/model/model_json.h"

#include "core/dynamo/json.h"
#include "core/model/model_fields.h"
#include "core/support/lists.h"

#include <utility>

namespace keyloom {
namespace {

struct Writer {
    template <class Part>
    static Value writeFields(const Part& part, Value object = Value::map()) {
        static const Part defaults;
        bool described = part.description.empty();
        const auto writeDescription = [&] {
            if (!std::exchange(described, true))
                object.add("description", write(part.description));
        };
        describe(part, [&](std::string_view name, auto member, Presence presence = Presence::Optional) {
            if (name != "name" && name != "type")
                writeDescription();
            if (presence != Presence::Required && presence != Presence::Always &&
                part.*member == defaults.*member)
                return;
            const Value value = write(part.*member);
            object.add(name, presence == Presence::Nullable && value.bytes().empty() ? Value::null() : value);
        });
        writeDescription();
        for (const Field& field : part.unknown.fields())
            object.add(field.name, field.value);
        return object;
    }

    static Value write(const std::string& text) { return Value::string(text); }
    static Value write(bool truth) { return Value::boolean(truth); }
    static Value write(double number) { return Value::real(number); }
    static Value write(std::int64_t integer) { return Value::integer(integer); }
    static Value write(const Value& value) { return value; }

    template <class Enum>
        requires std::is_enum_v<Enum>
    static Value write(Enum choice) {
        const std::string spelling = spellingOf(choice);
        return spelling.empty() ? Value::boolean(true) : Value::string(spelling);
    }

    static Value write(const RecordSet& records) {
        Value list = Value::list();
        for (const RecordBlockPtr& block : records.blocks())
            for (std::size_t row = 0; row < block->size(); ++row)
                list.add((*block)[row].toValue());
        return list;
    }

    static Value write(const Projection& projection) {
        if (projection.kind == Projection::Kind::Include)
            return Value::strings(projection.attributes);
        return Value::string(projection.kind == Projection::Kind::All ? "ALL" : "KEYS_ONLY");
    }

    template <std::derived_from<Annotated> Part>
    static Value write(const Part& part) {
        const Value object = writeFields(part);
        constexpr bool hasShorthand = std::is_same_v<Part, KeyAttribute> || std::is_same_v<Part, Attribute>;
        return hasShorthand && object.count() == 1 ? Value(object.fields().begin()->value) : object;
    }

    template <class Content>
    static Value write(const std::optional<Content>& content) {
        return write(*content);
    }

    template <class Element>
    static Value write(const std::vector<Element>& elements) {
        Value list = Value::list();
        for (const Element& element : elements)
            list.add(write(element));
        if (elements.size() == 1 && std::is_same_v<Element, KeyAttribute>)
            return Value(list.element(0));
        if (elements.size() == 1 && std::is_same_v<Element, PinCase> && list.element(0).count() == 1)
            return Value(list.element(0)["template"]);
        return list;
    }

    template <class Content>
    static Value write(const std::vector<Named<Content>>& entries) {
        Value object = Value::map();
        for (const Named<Content>& entry : entries)
            object.add(entry.name, write(entry.content));
        return object;
    }

    static Value write(const std::vector<Attribute>& attributes) {
        Value object = Value::map();
        for (const Attribute& attribute : attributes)
            object.add(attribute.name, write(attribute));
        return object;
    }
};

bool goesOnOneLine(const std::vector<std::string_view>& path, ValueView /*container*/) {
    if (path.empty())
        return false;
    if (path[0] == "samples")
        return path.size() == 3;
    if (path[0] != "tables" && path[0] != "entities")
        return path[0] == "keyStyle" || path.size() == 2;
    if (path.size() == 3)
        return path[2] != "attributes" && path[2] != "keys" && path[2] != "indexes" && path[2] != "items" &&
               path[2] != "workbench";
    return path.size() == 4;
}

} // namespace

Value modelToJson(const Model& model) {
    Value json = Writer::writeFields(model, Value::map({{"keyloom", Value::integer(formatVersion)}}));
    std::vector<Named<RecordSet>> samples;
    // A half-finished design may use one name twice, which a JSON object can't.
    const auto add = [&](const std::string& name, const RecordSet& records) {
        if (Named<RecordSet>* earlier = findNamed(samples, name))
            earlier->content = earlier->content.appended(records);
        else
            samples.push_back({name, records});
    };
    for (const Entity& entity : model.entities)
        if (!entity.samples.empty())
            add(entity.name, entity.samples);
    for (const Named<RecordSet>& stray : model.straySamples)
        add(stray.name, stray.content);
    if (!samples.empty())
        json.add("samples", Writer::write(samples));
    return json;
}

std::string modelToText(const Model& model) {
    return modelJsonToText(modelToJson(model));
}

std::string modelJsonToText(ValueView json) {
    return toPrettyJson(json, goesOnOneLine) + '\n';
}

} // namespace keyloom
