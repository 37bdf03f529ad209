#include "core/layers/entities.h"

#include "core/layers/specs.h"
#include "core/layers/update_plans.h"
#include "core/layers/writes.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::layers {
namespace {

const Expr database{Expr::Kind::Database};
const Expr argument{Expr::Kind::Argument};

Expr& addSchema(Expr& spec, const TableLayout& table, const IndexLayout& index) {
    const auto namesAt = [&](const std::vector<std::size_t>& keys) {
        Expr names = Expr::list();
        for (const std::size_t key : keys)
            names.parts.push_back(Expr::string(table.keys[key].name));
        return names;
    };
    return spec.add("partitionKey", namesAt(index.partitionKey)).addAny("sortKey", namesAt(index.sortKey));
}

Expr tableSpecOf(Context& context, const TableLayout& table) {
    Expr keys = Expr::map();
    for (const KeyAttribute& key : table.keys) {
        keys.addText(key.name, std::string(tagOf(key.type)));
        if (key.type != Type::String)
            context.layer.features.insert(key.type == Type::Number ? "numberKey" : "binaryKey");
    }
    Expr indexes = Expr::table();
    for (const IndexLayout& index : std::span(table.indexes).subspan(1)) {
        Expr schema = Expr::spec();
        indexes.add(index.name, addSchema(schema, table, index));
    }
    Expr spec = Expr::spec().add("name", Expr::string(table.name)).add("keys", keys);
    return addSchema(spec, table, table.primary())
        .addAny("indexes", indexes)
        .addText("typeAttribute", table.typeAttribute);
}

class EntityDescriber {
public:
    EntityDescriber(Context& context, std::size_t position)
        : m_context(context), m_facts(context.entities[position]), m_entry(m_facts.entry),
          m_table(*m_facts.table), m_upkeep(m_entry.isMarker() ? Upkeep() : upkeepOf(context, position)),
          m_doc(m_entry.isMarker()
                    ? fmt::format("Holds one value of {}'s {}, so that no other record can take it.",
                                  m_entry.markerOf, m_entry.markerAttribute)
                    : context.model.entities[position].description) {}

    Section run() {
        Section section{m_entry.name};
        section.declarations.emplace_back(recordShape());
        if (m_facts.inputType != m_facts.type)
            section.declarations.emplace_back(inputShape());
        const Shape key{m_context.types.claim(m_facts.type + "Key"),
                        "What the primary key is built from.",
                        membersFor(m_facts, m_facts.keySources),
                        {},
                        true};
        if (!key.members.empty())
            section.declarations.emplace_back(key);
        section.declarations.emplace_back(
            Constant{m_facts.constant, "The templates of its keys, and the rules of its attributes.",
                     "EntitySpec", spec()});

        const Function takesKey{.argument = "key",
                                .members = key.members,
                                .type = key.members.empty() ? std::nullopt
                                                            : std::optional(TypeRef::named(key.name))};
        section.declarations.emplace_back(keyBuilderFrom(takesKey));
        addGet(takesKey);
        if (!m_entry.isMarker()) {
            section.declarations.emplace_back(itemBuilder());
            addPut();
            addDelete(takesKey);
        }
        return section;
    }

private:
    std::span<const Attribute> declared() const {
        return std::span(m_entry.attributes).first(m_facts.declared);
    }
    Expr constant() const { return Expr::name(m_facts.constant); }

    Member memberFor(const Attribute& attribute) const {
        Member member = memberOf(attribute);
        if (contains(m_facts.counters, attribute.name) && member.type.kind == TypeRef::Kind::Integer)
            member.type = {TypeRef::Kind::SafeInteger};
        return member;
    }

    Shape recordShape() const {
        Shape shape{m_facts.type, m_doc};
        for (const Attribute& attribute : declared()) {
            Member& member = shape.members.emplace_back(memberFor(attribute));
            if (m_facts.isReadable(attribute.name))
                continue;
            member.mayBeLeftOut = true;
            member.doc += "\nIt is not stored, and the keys do not always give it back.";
        }
        return shape;
    }

    Shape inputShape() const {
        Shape shape{m_facts.inputType, "A record to store, without what is filled in for it."};
        for (const Attribute& attribute : declared()) {
            if (!attribute.computed.empty())
                continue;
            Member& member = shape.members.emplace_back(memberFor(attribute));
            member.mayBeLeftOut =
                attribute.optional || attribute.defaultValue || attribute.generate != Generator::None;
            member.doc.clear();
        }
        return shape;
    }

    /// The template, or its cases. A sparse index's condition becomes part of each case's.
    Expr keyOf(std::size_t key) const {
        Condition sparse{Condition::Kind::Or};
        for (const Condition* condition : m_context.chart.sparseConditions(m_entry, key))
            sparse.parts.push_back(*condition);
        Expr cases = Expr::list();
        for (const KeyCase& each : m_entry.keys[key].cases) {
            Condition when;
            if (!sparse.parts.empty())
                when.parts.push_back(sparse);
            if (!each.when.isEmpty())
                when.parts.push_back(each.when);
            if (when.isEmpty() && cases.parts.empty())
                return templateText(m_context, each.text);
            Expr& spec = cases.parts.emplace_back(Expr::spec());
            if (!when.isEmpty())
                spec.add("when", testOf(when, m_entry.attributes));
            spec.add("template", templateText(m_context, each.text));
        }
        return cases;
    }

    Expr rules() const {
        Expr rules = Expr::table();
        for (const Attribute& attribute : m_entry.attributes) {
            Expr rule = ruleOf(m_context, attribute);
            if (m_facts.hides(attribute.name))
                rule.add("stored", Expr::of(ValueView::boolean(false)));
            if (m_facts.hides(attribute.name) && !attribute.computed.empty())
                m_context.layer.features.insert("unstoredComputed");
            const auto key = m_table.keyPosition(attribute.name);
            rule.addFlag("reserved", key ? m_entry.keys[*key].isTemplated() &&
                                               !contains(m_entry.keys[*key].inputs(), attribute.name)
                                         : attribute.name == m_table.typeAttribute);
            rules.add(attribute.name, rule);
        }
        return rules;
    }

    Expr readBacks() const {
        Expr places = Expr::list();
        for (const ReadBack& place : m_facts.readBacks) {
            Expr inverted = Expr::map();
            for (const auto& [name, digits] : place.inverted)
                inverted.add(name, Expr::number(digits));
            Expr& spec = places.parts.emplace_back(Expr::spec().add("source", Expr::string(place.source)));
            spec.addText("pattern", place.pattern)
                .add("into", Expr::strings(place.into))
                .addAny("inverted", inverted);
        }
        return places;
    }

    Expr spec() const {
        Expr keys = Expr::table();
        Expr shapes = Expr::map();
        for (std::size_t key = 0; key < m_table.keys.size(); ++key) {
            if (m_entry.keys[key])
                keys.add(m_table.keys[key].name, keyOf(key));
            if (m_facts.needsKeyShapes && m_table.primary().hasKey(key) &&
                m_table.keys[key].type == Type::String)
                shapes.addText(m_table.keys[key].name, shapeOf(m_context.chart, m_entry, key));
        }
        Expr spec = Expr::spec().add("name", Expr::string(m_entry.name));
        spec.add("table", Expr::name(m_context.layer.tableConstants[m_entry.table]));
        spec.addText("typeValue", m_entry.typeValue == m_entry.name ? "" : m_entry.typeValue);
        spec.add("keys", keys).add("foundBy", Expr::strings(m_facts.keySources));
        spec.add("attributes", rules()).addAny("readBack", readBacks()).addAny("keyShapes", shapes);
        spec.addText("unique", m_entry.markerAttribute);
        for (std::size_t field = 0; field < m_upkeep.spec.parts.size(); ++field)
            spec.add(m_upkeep.spec.labels[field], m_upkeep.spec.parts[field]);
        return spec;
    }

    Function keyBuilderFrom(Function function) const {
        Names templates;
        for (const std::size_t key : m_table.primary().keys())
            templates.push_back(fmt::format("{} `{}`", m_table.keys[key].name, m_entry.keys[key].text()));
        function.name = m_context.functions.claim("keyOf" + m_facts.type);
        function.doc = fmt::format("The primary key: {}.", listInWords(templates));
        function.result = TypeRef::named("DynamoItem");
        function.body = Expr::call("keyFrom", {constant(), argument});
        return function;
    }

    Function itemBuilder() const {
        return {.name = m_context.functions.claim("itemOf" + m_facts.type),
                .doc = "The item that stores the record, with all of its keys.",
                .argument = "record",
                .type = inputTypeOf(m_facts),
                .result = TypeRef::named("DynamoItem"),
                .body = Expr::call("itemFrom", {constant(), argument})};
    }

    std::string others() const { return ' ' + join(m_upkeep.notes, " "); }

    void addMethod(const std::string& verb, Function method) {
        method.name = m_context.methods.claim(verb + pascalCase(m_entry.name), "Record");
        method.sendsRequests = true;
        m_context.layer.methods.push_back(std::move(method));
    }

    void addGet(Function method) {
        method.doc = fmt::format("The {} with that key, if there is one.", m_entry.name);
        method.option = Function::Option::Consistent;
        method.result = TypeRef::anyOf({TypeRef::named(m_facts.type), {TypeRef::Kind::Missing}});
        method.body = Expr::call("getRecord", {database, constant(), argument, Expr::name("consistent")});
        const auto doesTheSame = [&](const Function& other) {
            const TypeRef& result = other.result;
            return other.name == "get" + pascalCase(m_entry.name) && other.body.text == "getOne" &&
                   result.arguments[0].text == m_facts.type &&
                   std::ranges::is_permutation(namesOf(other.members), m_facts.keySources);
        };
        if (std::ranges::none_of(m_context.layer.methods, doesTheSame))
            addMethod("get", std::move(method));
    }

    Expr writeSpec(const std::string& action) const {
        return Expr::spec().addText("action", action).add("entity", constant());
    }

    void addPut() {
        addMethod(
            "put",
            {.doc =
                 fmt::format("Stores one {} in place of any with the same key, and returns it as stored.{}",
                             m_entry.name, others()),
             .argument = "record",
             .type = inputTypeOf(m_facts),
             .option = Function::Option::Replace,
             .optionDefault = true,
             .result = TypeRef::named(m_facts.type),
             .body = Expr::call("write", {database, argument, writeSpec("put"), Expr::name("replace")})});
    }

    void addDelete(Function method) {
        Names given = m_facts.keySources;
        for (const std::string& name : m_upkeep.unreadable)
            addOnce(given, name);
        if (given != m_facts.keySources)
            method = {.members = membersFor(m_facts, given)};
        method.doc = fmt::format("Deletes the {} with that key, if there is one.{}", m_entry.name, others());
        method.body = Expr::call(
            "write", {database, argument,
                      writeSpec("delete").addAny("given", Expr::strings(given)).addFlag("ifExists", true)});
        addMethod("delete", std::move(method));
    }

    Context& m_context;
    const EntityFacts& m_facts;
    const ChartEntry& m_entry;
    const TableLayout& m_table;
    const Upkeep m_upkeep;
    const std::string m_doc;
};

} // namespace

Section describeTables(Context& context) {
    Section section{"Tables"};
    Shape names{"TableNames", "The deployed name of each table that does not have the model's."};
    for (std::size_t position = 0; position < context.chart.tables.size(); ++position) {
        const TableLayout& table = context.chart.tables[position];
        if (!findNamed(names.members, table.name))
            names.members.push_back({table.name, {TypeRef::Kind::String}, true});
        section.declarations.emplace_back(Constant{context.layer.tableConstants[position],
                                                   context.model.tables[position].description, "TableSpec",
                                                   tableSpecOf(context, table)});
    }
    section.declarations.emplace_back(names);
    return section;
}

Section describeEntity(Context& context, std::size_t entry) {
    return EntityDescriber(context, entry).run();
}

} // namespace keyloom::layers
