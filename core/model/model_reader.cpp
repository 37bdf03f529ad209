#include "core/model/model_json.h"

#include "core/dynamo/json_node.h"
#include "core/dynamo/number.h"
#include "core/model/model_fields.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Node = JsonNode;

class Reader {
public:
    LoadedModel readModel(ValueView json) {
        checkVersion(json);
        const Node root{json, "$"};
        Model model;
        readFields(root, model, {"keyloom", "samples", "$schema"});
        if (const ValueView schema = json["$schema"])
            model.unknown.add("$schema", schema);
        if (model.tables.empty())
            model.tables.push_back(defaultTable());
        if (const ValueView samples = json["samples"]; samples && !samples.is(Type::Null))
            readSamples(root.child({"samples", samples}), model);
        return {std::move(model), std::move(m_warnings)};
    }

private:
    static void checkVersion(ValueView json) {
        const Node version{json["keyloom"], "$.keyloom"};
        if (!version.value)
            throw Error("$",
                        R"(this is not a Keyloom model: it has no "keyloom" field with the format version.)");
        const double number = toDouble(version.as(Type::Number).bytes());
        if (number > formatVersion)
            throw Error(version.path, fmt::format("format version {} is newer than this Keyloom reads ({}). "
                                                  "Update Keyloom to open it.",
                                                  version.value.bytes(), formatVersion));
        if (number != formatVersion)
            version.reject("format version 1");
    }

    void readSamples(const Node& node, Model& model) {
        std::vector<Named<RecordSet>> samples;
        read(node, samples);
        for (Named<RecordSet>& each : samples) {
            if (Entity* entity = findNamed(model.entities, each.name))
                entity->samples = std::move(each.content);
            else
                model.straySamples.push_back(std::move(each));
        }
    }

    template <class Part>
    void readFields(const Node& node, Part& part, std::vector<std::string> known = {}) {
        const ValueView object = node.as(Type::Map);
        const auto readField = [&](const char* name, auto member, Presence presence = Presence::Optional) {
            known.emplace_back(name);
            const ValueView value = object[name];
            if (value && !value.is(Type::Null))
                read(node.child({name, value}), part.*member);
            else if (presence == Presence::Required)
                throw Error(node.path, fmt::format("the field \"{}\" is missing.", name));
            else if (value && presence == Presence::Nullable)
                part.*member = {};
            else if constexpr (std::is_same_v<decltype(part.*member), Value&>)
                part.*member = Value(value);
        };
        readField("description", &Annotated::description);
        describe(part, readField);
        for (const Field& field : object.fields()) {
            if (contains(known, field.name))
                continue;
            part.unknown.add(field.name, field.value);
            m_warnings.push_back(fmt::format("{}: unknown field, kept as it is.{}", node.child(field).path,
                                             didYouMean(field.name, known)));
        }
    }

    static void read(const Node& node, std::string& text) { text = node.as(Type::String).bytes(); }
    static void read(const Node& node, bool& truth) { truth = node.as(Type::Bool).isTrue(); }
    static void read(const Node& node, double& number) { number = toDouble(node.as(Type::Number).bytes()); }
    static void read(const Node& node, Value& value) { value = Value(node.value); }

    static void read(const Node& node, std::int64_t& integer) {
        const double number = toDouble(node.as(Type::Number).bytes());
        if (!Number::parse(node.value.bytes())->isInteger() || std::abs(number) > 1e15)
            node.reject("a whole number of at most 15 digits");
        integer = static_cast<std::int64_t>(number);
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    static void read(const Node& node, Enum& choice) {
        if (std::is_same_v<Enum, Range> && node.value.is(Type::Bool)) {
            choice = static_cast<Enum>(node.value.isTrue() ? Range::Between : Range::None);
            return;
        }
        std::vector<std::string> names = spellings(choice);
        const std::string_view text = node.as(Type::String).bytes();
        if (!text.empty() && contains(names, text)) {
            choice = static_cast<Enum>(std::ranges::find(names, text) - names.begin());
            return;
        }
        std::erase(names, "");
        throw Error(node.path, fmt::format("{} is not one of {}.{}", excerpt(node.value),
                                           listInWords(names, "or"), didYouMean(text, names)));
    }

    static void read(const Node& node, RecordSet& records) {
        RecordSetBuilder builder;
        node.forEachElement([&](const Node& record) { builder.add(record.as(Type::Map)); });
        records = builder.finish();
    }

    void read(const Node& node, Projection& projection) {
        if (node.value.is(Type::List)) {
            projection.kind = Projection::Kind::Include;
            read(node, projection.attributes);
        } else if (node.value == ValueView::string("KEYS_ONLY")) {
            projection.kind = Projection::Kind::KeysOnly;
        } else if (node.value != ValueView::string("ALL")) {
            node.reject(R"("ALL", "KEYS_ONLY" or a list of attribute names)");
        }
    }

    template <std::derived_from<Annotated> Part>
    void read(const Node& node, Part& part) {
        if (!node.value.is(Type::String) || !readShorthand(node, part))
            readFields(node, part);
    }

    static bool readShorthand(const Node& /*node*/, Annotated& /*part*/) { return false; }
    static bool readShorthand(const Node& node, KeyAttribute& key) { return read(node, key.name), true; }
    static bool readShorthand(const Node& node, Attribute& attribute) {
        return read(node, attribute.type), true;
    }
    static bool readShorthand(const Node& node, PinCase& pin) { return read(node, pin.text), true; }

    template <class Content>
    void read(const Node& node, std::optional<Content>& content) {
        read(node, content.emplace());
    }

    template <class Element>
    void read(const Node& node, std::vector<Element>& list) {
        list.clear();
        constexpr bool mayStandAlone =
            std::is_same_v<Element, KeyAttribute> || std::is_same_v<Element, PinCase>;
        if (mayStandAlone && !node.value.is(Type::List))
            read(node, list.emplace_back());
        else
            node.forEachElement([&](const Node& element) { read(element, list.emplace_back()); });
    }

    template <class Content>
    void read(const Node& node, std::vector<Named<Content>>& entries) {
        for (const Field& field : node.as(Type::Map).fields())
            read(node.child(field), entries.emplace_back(Named<Content>{std::string(field.name)}).content);
    }

    void read(const Node& node, std::vector<Attribute>& attributes) {
        for (const Field& field : node.as(Type::Map).fields())
            read(node.child(field), attributes.emplace_back(Attribute{.name = std::string(field.name)}));
    }

    std::vector<std::string> m_warnings;
};

} // namespace

LoadedModel modelFromJson(ValueView json) {
    return Reader().readModel(json);
}

LoadedModel parseModel(std::string_view text) {
    return modelFromJson(parseJson(text));
}

} // namespace keyloom
