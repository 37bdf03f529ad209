#include "core/formats/stacks/cloudformation.h"

#include "core/dynamo/json_node.h"
#include "core/formats/scalar_text.h"
#include "core/formats/stacks/intrinsics.h"
#include "core/formats/stacks/serverless_variables.h"
#include "core/formats/table_json.h"
#include "core/formats/usual_names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <array>

namespace keyloom {
namespace {

constexpr std::string_view simpleTable = "AWS::Serverless::SimpleTable";
/// CloudFormation itself takes 500 resources.
constexpr std::size_t mostTables = 2500;

bool isTable(ValueView resource) {
    const std::string_view type = resource["Type"].bytes();
    return type == "AWS::DynamoDB::Table" || type == "AWS::DynamoDB::GlobalTable" || type == simpleTable;
}

bool holdsTables(ValueView resources) {
    for (const Field& field : resources.fields())
        if (isTable(field.value))
            return true;
    return false;
}

/// The sections of a template, from a whole one, from parts to be merged, or from resources alone.
Value sectionsOf(ValueView json, const std::string& name) {
    if (isTable(json))
        return Value::map({{"Resources", Value::map({{name, json}})}});
    if (holdsTables(json))
        return Value::map({{"Resources", json}});
    if (!json.is(Type::List))
        return json.is(Type::Map) ? Value(json) : Value::map();
    Value merged = Value::map();
    for (const ValueView part : json.elements()) {
        const Value sections = sectionsOf(part, name);
        for (const Field& section : sections.fields()) {
            Value entries(merged[section.name].is(Type::Map) ? merged[section.name] : section.value);
            if (merged[section.name].is(Type::Map))
                for (const Field& entry : section.value.fields())
                    entries.set(entry.name, entry.value);
            merged.set(section.name, entries);
        }
    }
    return merged;
}

/// SAM's shorthand, as the properties that it stands for.
Value fromSimpleTable(const JsonNode& properties) {
    const JsonNode key = properties["PrimaryKey"];
    const Value name = Value::string(key["Name"].textOr("id"));
    const std::string type = key["Type"].textOr("String");
    if (type != "String" && type != "Number" && type != "Binary")
        key["Type"].reject(R"("String", "Number" or "Binary")");
    const Value definition =
        Value::map({{"AttributeName", name}, {"AttributeType", Value::string(type.substr(0, 1))}});
    const Value role = Value::map({{"AttributeName", name}, {"KeyType", ValueView::string("HASH")}});
    return Value(properties.value)
        .set("PrimaryKey", {})
        .set("AttributeDefinitions", Value::list({definition}))
        .set("KeySchema", Value::list({role}));
}

/// Stand-ins become text where they are names. Anywhere else no text would do, so they take the usual value.
Value settled(std::string_view field, ValueView value) {
    if (value.is(Type::List))
        return withEachMember(value, [&](ValueView element) { return settled(field, element); });
    if (value.is(Type::Map)) {
        Value map = Value::map();
        for (const Field& inner : value.fields())
            map.add(inner.name, settled(inner.name, inner.value));
        return map;
    }
    if (!Intrinsics::isStandIn(value))
        return Value(value);
    if (field == "AttributeType")
        return Value::string("S");
    constexpr auto optional =
        std::to_array<std::string_view>({"TableName", "BillingMode", "ProjectionType", "Type",
                                         "GlobalSecondaryIndexes", "LocalSecondaryIndexes"});
    return contains(optional, field) ? Value() : Value::string(value.bytes());
}

class StackReader {
public:
    StackReader(ValueView stack, std::string path, LoadedModel& loaded)
        : m_stack(stack), m_path(std::move(path)), m_intrinsics(stack), m_warnings(loaded.warnings),
          m_tables(loaded.model.tables) {}

    void read() {
        const Value resources = m_intrinsics.unrolled(m_stack["Resources"]);
        std::vector<Field> switchedOff;
        m_tables.clear();
        for (const Field& resource : resources.fields()) {
            const ValueView condition = resource.value["Condition"];
            if (!isTable(resource.value))
                noteOther(resource);
            else if (condition.is(Type::String) && !m_intrinsics.holds(condition.text()))
                switchedOff.push_back(resource);
            else
                addTable(resource, true);
        }
        for (const Field& resource : switchedOff)
            addTable(resource, false);
        warn();
    }

private:
    Value propertiesOf(const JsonNode& resource) {
        constexpr auto carried = std::to_array<std::string_view>(
            {"TableName", "AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes",
             "LocalSecondaryIndexes", "BillingMode", "TimeToLiveSpecification", "PrimaryKey"});
        Value properties = Value::map();
        const JsonNode given = resource["Properties"];
        for (const Field& field : (given.isGiven() ? given.as(Type::Map) : ValueView()).fields()) {
            const Intrinsics::Assumptions before = m_intrinsics.assumptions;
            const Value value =
                at(given.child(field).path, [&] { return m_intrinsics.evaluate(field.value); });
            properties.add(field.name, settled(field.name, value));
            if (!contains(carried, field.name))
                m_intrinsics.assumptions = before;
        }
        for (const std::string_view policy : {"DeletionPolicy", "UpdateReplacePolicy"})
            properties.set(policy, resource.value[policy]);
        return resource.value["Type"].bytes() == simpleTable ? fromSimpleTable({properties, given.path})
                                                             : properties;
    }

    void addTable(const Field& resource, bool isCreated) {
        if (m_tables.size() == mostTables)
            throw Error("there are more than the limit of 2,500 tables here. Split the file.");
        const JsonNode node = JsonNode{m_stack, m_path}["Resources"].child(resource);
        Value properties = propertiesOf(node);
        const std::string given = JsonNode{properties, node.path + ".Properties"}["TableName"].textOr("");
        const std::string wanted = asTableName(given.empty() ? resource.name : given);
        const std::string name = unusedName(wanted, namesOf(m_tables));
        if (!isCreated)
            m_warnings.push_back(fmt::format("{} is created only if {}, which is false by default. {}",
                                             resource.name, resource.value["Condition"].bytes(),
                                             name == wanted
                                                 ? "It is imported all the same."
                                                 : "It is left out, as another table has its name."));
        if (!isCreated && name != wanted)
            return;
        if (name != given && !given.empty())
            m_warnings.push_back(fmt::format("The table {} is called {}, as its name is {}.",
                                             shortened(given), name,
                                             name == wanted ? "not one that DynamoDB takes" : "taken"));
        properties.set("TableName", ValueView::string(name));
        m_tables.push_back(tableFromJson(JsonNode{properties, node.path + ".Properties"}, m_warnings));
    }

    void noteOther(const Field& resource) {
        const std::string type = scalarText(resource.value["Type"]);
        if (type == "AWS::CloudFormation::Stack" || type == "AWS::Serverless::Application")
            m_warnings.push_back(
                fmt::format("{} is a nested stack. Open its template for its tables.", resource.name));
        ++m_others;
        if (m_otherTypes.size() < 20)
            addOnce(m_otherTypes, type.empty() ? std::string(resource.name)
                                               : type.substr(type.starts_with("AWS::") ? 5 : 0));
    }

    void warn() {
        const auto& [standIns, choices] = m_intrinsics.assumptions;
        if (!standIns.empty())
            m_warnings.push_back(fmt::format("No value until deployment: {}. Names have a word in its place, "
                                             "and other settings their default.",
                                             listInWords(standIns)));
        if (!choices.empty())
            m_warnings.push_back(
                fmt::format("With the parameters at their defaults: {}.", join(choices, "; ")));
        if (m_others > 0)
            m_warnings.push_back(fmt::format("Left out: {} ({}).", counted(m_others, "other resource"),
                                             shortened(join(m_otherTypes, ", "), 150)));
    }

    ValueView m_stack;
    std::string m_path;
    Intrinsics m_intrinsics;
    std::vector<std::string>& m_warnings;
    std::vector<Table>& m_tables;
    std::size_t m_others = 0;
    std::vector<std::string> m_otherTypes;
};

} // namespace

bool isCloudFormation(ValueView json) {
    return json["AWSTemplateFormatVersion"] || json["Resources"].is(Type::Map) || isTable(json) ||
           holdsTables(json);
}

bool isServerless(ValueView json) {
    return (json["service"] && json["provider"]) || json["resources"]["Resources"];
}

LoadedModel importStack(ValueView json, const std::string& path) {
    LoadedModel loaded;
    ServerlessVariables variables(json, path, loaded.warnings);
    const bool isService = isServerless(json);
    const Value stack = sectionsOf(variables.expand(isService ? json["resources"] : json), stemOfPath(path));
    StackReader(stack, isService ? "$.resources" : "$", loaded).read();
    if (loaded.model.tables.empty())
        throw Error(fmt::format(
            "there is no DynamoDB table among the resources. Choose the file that defines one.{}{}",
            loaded.warnings.empty() ? "" : " ", join(loaded.warnings, " ")));
    if (json["functions"])
        loaded.warnings.emplace_back("Left out: the service's functions.");
    loaded.model.name = json["service"] ? scalarText(variables.expand(ValueView::string("${self:service}")))
                        : loaded.model.tables.size() == 1 ? loaded.model.tables[0].name
                                                          : stemOfPath(path);
    if (stack["Description"].is(Type::String))
        loaded.model.description = trimmed(stack["Description"].bytes());
    return loaded;
}

} // namespace keyloom
