#include "core/formats/onetable/onetable.h"

#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/onetable/onetable_parts.h"
#include "core/formats/usual_names.h"
#include "core/keys/transform.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <deque>

namespace keyloom {
namespace onetable {

void Context::leaveOut(std::string_view setting, const std::string& owner) {
    if (!findNamed(leftOut, setting))
        leftOut.push_back({std::string(setting)});
    addOnce(findNamed(leftOut, setting)->content, owner);
}

} // namespace onetable

namespace {

using namespace onetable;

void leaveOutOthers(ValueView object, std::initializer_list<std::string_view> carried,
                    const std::string& owner, Context& context) {
    for (const Field& field : object.fields())
        if (!contains(carried, field.name) && !field.value.bytes().empty() &&
            field.value != ValueView::boolean(false))
            context.leaveOut(field.name, owner);
}

/// The library calls an index by its field in `indexes`; some tools let `name` say otherwise.
std::string indexName(std::string_view field, ValueView index) {
    return index["name"].is(Type::String) ? index["name"].text() : std::string(field);
}

Projection projectionOf(const JsonNode& node, const Table& table) {
    Projection projection;
    if (node.value.is(Type::List)) {
        node.forEachElement([&](const JsonNode& each) {
            if (each.text() != table.partitionKey.name &&
                !(table.sortKey && each.text() == table.sortKey->name))
                addOnce(projection.attributes, each.text());
        });
        projection.kind =
            projection.attributes.empty() ? Projection::Kind::KeysOnly : Projection::Kind::Include;
    } else if (const std::string kind = toLower(node.textOr("all")); kind == "keys" || kind == "keys_only") {
        projection.kind = Projection::Kind::KeysOnly;
    } else if (kind != "all") {
        node.reject(R"("all", "keys" or a list of attributes)");
    }
    return projection;
}

void readIndexes(const JsonNode& indexes, Context& context) {
    Table& table = context.table;
    indexes["primary"].as(Type::Map);
    table.partitionKey = {.name = indexes["primary"]["hash"].text()};
    if (const std::string sort = indexes["primary"]["sort"].textOr(""); !sort.empty())
        table.sortKey = {.name = sort};
    for (const Field& field : indexes.value.fields()) {
        const JsonNode node = indexes.child(field);
        leaveOutOthers(node.as(Type::Map),
                       {"hash", "sort", "project", "projection", "type", "name", "description"},
                       "the index " + std::string(field.name), context);
        if (field.name == "primary") {
            table.description = node["description"].textOr("");
            continue;
        }
        Index index{.name = indexName(field.name, field.value),
                    .local = node["type"].textOr("") == "local" || !node["hash"].isGiven(),
                    .partitionKey = {{.name = node["hash"].textOr(table.partitionKey.name)}}};
        if (const std::string sort = node["sort"].textOr(""); !sort.empty())
            index.sortKey = {{.name = sort}};
        index.projection =
            projectionOf(node["project"].isGiven() ? node["project"] : node["projection"], table);
        index.description = node["description"].textOr("");
        table.indexes.push_back(std::move(index));
    }
}

/// The DynamoDB Data Modeler's files have no `params`, and their items say `type`.
std::string typeFieldOf(const JsonNode& root, ValueView items) {
    const ValueView first = items.element(0);
    const bool saysType = !first["_type"] && root.value["models"][first["type"].bytes()];
    return root["params"]["typeField"].textOr(saysType ? "type" : "_type");
}

/// Of the two marks that OneTable's own examples use, the one that the keys have more of.
std::string delimiterOf(const Model& model) {
    std::string templates;
    for (const Entity& entity : model.entities)
        for (const Pin& pin : entity.keys)
            templates += pin.content[0].text;
    // The colon of a filter such as {n|pad:6} is none of them.
    const auto uses = [&](char mark) { return std::ranges::count(templates, mark); };
    return uses(':') - uses('|') > uses('#') ? ":" : "#";
}

/// The record that gives this item. An item with no keys is a record already, and may be filled in.
Value recordOf(ValueView item, const Entity& entity, const Table& table, const Transformer& transformer) {
    Value record(item);
    record.set(table.typeAttribute, {});
    for (const Pin& pin : entity.keys)
        record.set(pin.name, {});
    const Value made = transformer.transformOne(record).item;
    if (!made || !item[table.partitionKey.name])
        return made ? record : Value();
    return equalValues(parseJson(toJson(made)), item) ? record : Value();
}

void readItems(const JsonNode& items, LoadedModel& loaded) {
    Model& model = loaded.model;
    Table& table = model.tables[0];
    const Chart chart = flatten(model);
    std::deque<Transformer> transformers;
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity)
        transformers.emplace_back(chart, chart.entries[entity]);
    std::vector<RecordSetBuilder> samples(model.entities.size());
    RecordSetBuilder literal;
    items.forEachElement([&](const JsonNode& node) {
        const ValueView item = node.as(Type::Map);
        const auto entity = positionOf(model.entities, item[table.typeAttribute].bytes());
        if (const Value record =
                entity ? recordOf(item, model.entities[*entity], table, transformers[*entity]) : Value())
            samples[*entity].add(record);
        else
            literal.add(toTypedItem(item));
    });
    for (std::size_t entity = 0; entity < samples.size(); ++entity)
        model.entities[entity].samples = samples[entity].finish();
    table.items = literal.finish();
    if (!table.items.empty())
        loaded.warnings.push_back(
            fmt::format("Kept as written, as the schema's models would not give them: {}.",
                        counted(table.items.size(), "item")));
}

void readQueries(const JsonNode& root, Model& model, Context& context) {
    for (const Field& field : root.value["queries"].fields()) {
        const std::string_view index = field.value["index"].bytes();
        const std::string name(field.name);
        if (auto pattern =
                readQuery(name, field.value,
                          index == "primary" ? "" : indexName(index, root.value["indexes"][index]), model))
            model.patterns.push_back(std::move(*pattern));
        else
            context.leaveOut("a query with an unknown model, index or operation, or a missing value", name);
    }
}

void warn(const Model& model, Context& context) {
    for (const auto& [setting, owners] : context.leftOut)
        context.warnings.push_back(
            fmt::format("Left out: {} ({}).", setting, shortened(join(owners, ", "), 120)));
    const auto hasUnique = [](const Entity& entity) {
        return std::ranges::any_of(entity.attributes, &Attribute::unique);
    };
    if (std::ranges::any_of(model.entities, hasUnique))
        context.warnings.emplace_back(
            "Unique fields get marker items with Keyloom's keys, which differ from OneTable's.");
}

} // namespace

bool isOneTable(ValueView json) {
    return json["format"].bytes().starts_with("onetable") || json["indexes"]["primary"];
}

LoadedModel importOneTable(ValueView json, const std::string& path) {
    const JsonNode root{json};
    const JsonNode items = root["items"].isGiven() ? root["items"] : root["data"];
    LoadedModel loaded;
    Model& model = loaded.model;
    model.name = root["name"].textOr(stemOfPath(path));
    model.description = root["description"].textOr("");
    model.tables = {{.name = asTableName(model.name), .typeAttribute = typeFieldOf(root, items.value)}};
    Context context{json["params"], model.tables[0], loaded.warnings};
    readIndexes(root["indexes"], context);
    if (root["models"].isGiven())
        for (const Field& field : root["models"].as(Type::Map).fields())
            model.entities.push_back(
                readEntity(std::string(field.name), root["models"].child(field), context));
    model.keyStyle.delimiter = root["params"]["separator"].textOr(delimiterOf(model));
    if (items.isGiven())
        readItems(items, loaded);
    readQueries(root, model, context);
    leaveOutOthers(context.params,
                   {"typeField", "isoDates", "timestamps", "createdField", "updatedField", "separator"},
                   "params", context);
    leaveOutOthers(
        json,
        {"format", "name", "description", "indexes", "models", "params", "queries", items.path.substr(2)},
        "the schema", context);
    warn(model, context);
    return loaded;
}

} // namespace keyloom
