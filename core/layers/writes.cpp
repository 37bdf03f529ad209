#include "core/layers/writes.h"

#include "core/dynamo/condition_syntax.h"
#include "core/layers/specs.h"
#include "core/layers/update_plans.h"
#include "core/plan/meaning.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/writes/write_impact.h"

#include <fmt/core.h>

namespace keyloom::layers {
namespace {

using Operation = WriteImpact::Operation;

Attribute attributeFor(const EntityFacts& facts, const std::string& name) {
    if (const Attribute* declared = facts.attribute(name))
        return *declared;
    const KeyAttribute* key = findNamed(facts.table->keys, name);
    const Type type = key ? key->type : Type::Absent;
    return {.name = name,
            .type = type == Type::String   ? AttributeType::String
                    : type == Type::Number ? AttributeType::Number
                    : type == Type::Binary ? AttributeType::Binary
                                           : AttributeType::Any};
}

/// One write pattern, as a method and as the spec that its body passes on.
class WriteDescriber {
public:
    WriteDescriber(Context& context, const Pattern& pattern)
        : m_context(context), m_pattern(pattern), m_impact(soundImpact(context, pattern)),
          m_facts(context.sound(m_impact.entry)), m_condition(parseCondition(pattern.condition)) {
        if (m_facts.entry.isMarker())
            throw Error(
                fmt::format("A marker is written with its {}, not by itself.", m_facts.entry.markerOf));
        m_method = {.name = context.methodNames.at(pattern.name), .sendsRequests = true};
        m_spec.addText("action", is(Operation::Put) ? "put" : is(Operation::Update) ? "update" : "delete");
        m_spec.add("entity", Expr::name(m_facts.constant));
        if (is(Operation::Put))
            describePut();
        else
            describeChange();
        if (!m_condition.isEmpty()) {
            m_spec.add("condition", expressionOf(context, m_condition));
            m_notes.push_back(
                fmt::format("Fails with a ConditionFailedError unless {}.", toText(m_condition)));
        }
        if (!pattern.transaction.empty())
            m_notes.push_back(fmt::format("This is one step of the transaction {}.", pattern.transaction));
        m_method.doc = pattern.description + "\n\n" + join(m_notes, " ");
    }

    /// Without its body.
    const Function& method() const { return m_method; }
    const Expr& spec() const { return m_spec; }

private:
    static WriteImpact soundImpact(const Context& context, const Pattern& pattern) {
        WriteImpact impact = impactOf(context.model, context.chart, pattern);
        if (!impact.fault.empty())
            throw Error(impact.fault);
        return impact;
    }

    bool is(Operation operation) const { return m_impact.operation == operation; }
    const std::string& entityName() const { return m_facts.entry.name; }

    /// The holes of the condition that are not among `supplied`.
    std::vector<Attribute> conditionParameters(const Names& supplied) const {
        for (const std::string& name : attributesOf(m_condition))
            if (m_facts.hides(name))
                throw Error(
                    fmt::format("Its condition tests {}, which the item does not hold as it is.", name));
        std::vector<Attribute> parameters =
            meaningOf(m_context.model, m_context.chart,
                      {.returns = {entityName()}, .filter = m_pattern.condition})
                .parameters;
        std::erase_if(parameters, [&](const Attribute& each) { return contains(supplied, each.name); });
        return parameters;
    }

    void note(const Names& sentences) { m_notes.insert(m_notes.end(), sentences.begin(), sentences.end()); }

    void describePut() {
        const std::vector<Attribute> parameters = conditionParameters(namesOf(m_facts.entry.attributes));
        if (findNamed(parameters, "record"))
            throw Error("Its condition has a parameter called \"record\". Rename that.");
        m_spec.addAny("parameters", rulesOf(m_context, parameters));
        if (parameters.empty()) {
            m_method.argument = "record";
            m_method.type = inputTypeOf(m_facts);
        } else {
            m_method.members.push_back({"record", inputTypeOf(m_facts)});
            std::ranges::transform(parameters, std::back_inserter(m_method.members), memberOf);
        }
        m_method.option = Function::Option::Replace;
        m_method.optionDefault = !m_condition.isEmpty();
        m_method.result = TypeRef::named(m_facts.type);
        m_notes.push_back(
            fmt::format("Stores one {}{}, and returns it as stored.", entityName(),
                        m_condition.isEmpty() ? ", which must be new unless `replace` is set" : ""));
        note(upkeepOf(m_context, m_impact.entry).notes);
    }

    /// Whether only a record with the given value of the attribute can have the key.
    bool isConfirmedByKey(const std::string& name, const Names& given) const {
        const Attribute* attribute = m_facts.attribute(name);
        const auto keepsAll = [&](const Filter& filter) {
            return filter.kind <= Filter::Kind::Upper ? attribute->ignoreCase
                                                      : filter.kind <= Filter::Kind::Invert;
        };
        const auto holdsIt = [&](const KeyCase& each) {
            return std::ranges::any_of(each.text.parts(), [&](const Template::Part& part) {
                return part.isHole && part.text == name && std::ranges::all_of(part.filters, keepsAll);
            });
        };
        return std::ranges::any_of(m_facts.table->primary().keys(), [&](std::size_t key) {
            const std::string& keyName = m_facts.table->keys[key].name;
            const bool isGiven = contains(given, keyName) && !m_facts.attribute(keyName);
            return isGiven ? name == keyName : std::ranges::all_of(m_facts.entry.keys[key].cases, holdsIt);
        });
    }

    /// Keys are built from what the caller says of the record, so that must be true.
    void checkGiven(const Names& given) {
        Names expects;
        Names verifies;
        for (const std::string& name : given) {
            const Attribute attribute = attributeFor(m_facts, name);
            if (isConfirmedByKey(name, given) || !m_facts.isReadable(name))
                continue;
            const bool hasOneForm = !attribute.optional && !attribute.ignoreCase && !m_facts.hides(name) &&
                                    attribute.type != AttributeType::Timestamp &&
                                    attribute.type != AttributeType::Uuid;
            (hasOneForm ? expects : verifies).push_back(name);
        }
        m_spec.addAny("expects", Expr::strings(expects)).addAny("verifies", Expr::strings(verifies));
        expects.insert(expects.end(), verifies.begin(), verifies.end());
        if (!expects.empty())
            m_notes.push_back(fmt::format("The stored {} must be as given.", listInWords(expects)));
    }

    void requireChangeable(const std::string& name) const {
        const Attribute* attribute = m_facts.attribute(name);
        const auto key = m_facts.table->keyPosition(name);
        if (name == m_facts.table->typeAttribute || (attribute && !attribute->computed.empty()) ||
            (key && !contains(m_facts.entry.keys[*key].inputs(), name)))
            throw Error(
                fmt::format("It changes {}, which the model derives. Change what that is made from.", name));
    }

    /// Adds an argument for each change, and returns the attributes by those arguments' names.
    Expr changesOf(const Names& names, bool areAdded) {
        Expr changes = Expr::map();
        for (const std::string& name : names) {
            Attribute attribute = attributeFor(m_facts, name);
            Member member = areAdded ? Member{name, typeOf({.type = attribute.type})} : memberOf(attribute);
            if (areAdded || findNamed(m_method.members, name))
                member.name =
                    unusedName(camelCase((areAdded ? "add to " : "new ") + name), namesOf(m_method.members));
            member.mayBeLeftOut = false;
            changes.add(member.name, Expr::string(name));
            m_method.members.push_back(std::move(member));
        }
        return changes;
    }

    Update updateOf(const Names& given) const {
        Update update{m_impact.entry, given};
        for (const std::string& name : m_pattern.sets)
            addOnce(update.sets, name);
        for (const std::string& name : m_pattern.adds)
            addOnce(update.adds, name);
        for (const std::string& name : update.sets) {
            requireChangeable(name);
            if (contains(update.adds, name))
                throw Error(fmt::format("It both sets {0} and adds to {0}. Do one or the other.", name));
        }
        std::ranges::for_each(update.adds, [&](const std::string& name) { requireChangeable(name); });
        if (update.sets.empty() && update.adds.empty())
            throw Error("It changes nothing. Say what it sets or adds.");
        return update;
    }

    void describeChange() {
        Names given;
        for (const Names& names : {m_pattern.given.value_or(Names()), m_impact.lackingForKey})
            for (const std::string& name : names)
                addOnce(given, name);
        const Update update = is(Operation::Update) ? updateOf(given) : Update();
        const UpdatePlan plan = is(Operation::Update) ? planUpdate(m_context, update) : UpdatePlan();
        const Upkeep upkeep = is(Operation::Update) ? Upkeep() : upkeepOf(m_context, m_impact.entry);
        for (const std::string& name : is(Operation::Update) ? plan.unreadable : upkeep.unreadable)
            addOnce(given, name);

        m_method.members = membersFor(m_facts, given);
        std::vector<Attribute> parameters = conditionParameters(given);
        std::ranges::transform(parameters, std::back_inserter(m_method.members), memberOf);
        for (const std::string& name : given)
            if (!m_facts.attribute(name))
                parameters.push_back(attributeFor(m_facts, name));
        m_spec.addAny("given", Expr::strings(given)).addAny("parameters", rulesOf(m_context, parameters));
        m_spec.addAny("sets", changesOf(update.sets, false));
        m_spec.addAny("adds", changesOf(update.adds, true));
        for (std::size_t field = 0; field < plan.spec.parts.size(); ++field)
            m_spec.add(plan.spec.labels[field], plan.spec.parts[field]);

        const bool mustExist = is(Operation::Update) || m_condition.isEmpty();
        m_spec.addFlag("ifExists", !mustExist);
        m_notes.push_back(fmt::format("{} one {}{}.", is(Operation::Update) ? "Updates" : "Deletes",
                                      entityName(), mustExist ? ", or fails with a NotFoundError" : ""));
        note(plan.notes);
        note(upkeep.notes);
        checkGiven(given);
    }

    Context& m_context;
    const Pattern& m_pattern;
    const WriteImpact m_impact;
    const EntityFacts& m_facts;
    const Condition m_condition;
    Function m_method;
    Expr m_spec = Expr::spec();
    Names m_notes;
};

struct Step {
    const Pattern* pattern = nullptr;
    /// Absent if it is left out.
    std::optional<Function> method;
};

Step addWrite(Context& context, const Pattern& pattern) {
    if (findNamed(context.model.patterns, pattern.name) != &pattern ||
        findNamed(context.model.links, pattern.name))
        throw Error("Another pattern has the same name.");
    const WriteDescriber write(context, pattern);
    Function method = write.method();
    Expr spec = write.spec();
    if (!pattern.transaction.empty()) {
        const std::string name = context.constants.claim(upperSnakeCase(pattern.name) + "_PATTERN");
        context.patterns.declarations.emplace_back(Constant{name, {}, "WriteSpec", spec});
        spec = Expr::name(name);
    }
    method.body = Expr::call("write", {{Expr::Kind::Database}, {Expr::Kind::Argument}, spec});
    if (method.option == Function::Option::Replace)
        method.body.parts.push_back(Expr::name("replace"));
    context.layer.methods.push_back(method);
    return {&pattern, method};
}

void addTransaction(Context& context, const std::string& name, const std::vector<Step>& steps) {
    Function method{.argument = "steps", .sendsRequests = true};
    Shape stored{.doc = fmt::format("The records that {} stores.", name)};
    Expr specs = Expr::table();
    for (const Step& step : steps)
        if (!step.method)
            throw Error(fmt::format("Its step {} is left out.", step.pattern->name));
    for (const auto& [pattern, single] : steps) {
        const auto repeated = [times = pattern->times](const TypeRef& type) {
            return times.value_or(1) > 1 ? TypeRef::listOf(type) : type;
        };
        TypeRef argument = single->type.value_or(TypeRef());
        if (!single->type) {
            argument = TypeRef::named(context.types.claim(pascalCase(pattern->name) + "Step"));
            context.patterns.declarations.emplace_back(Shape{argument.text, {}, single->members});
        }
        method.members.push_back({single->name, repeated(argument), false, pattern->description});
        specs.add(single->name, single->body.parts[2]);
        if (single->option == Function::Option::Replace)
            stored.members.push_back({single->name, repeated(single->result)});
    }
    method.name = context.methods.claim(camelCase(name), "Transaction");
    method.doc = fmt::format("Does {} in one transaction: all of them, or none.",
                             listInWords(namesOf(method.members)));
    method.body = Expr::call("transact", {{Expr::Kind::Database}, {Expr::Kind::Argument}, specs});
    if (!stored.members.empty()) {
        stored.name = context.types.claim(pascalCase(name) + "Records");
        context.patterns.declarations.emplace_back(stored);
        method.result = TypeRef::named(stored.name);
        method.option = Function::Option::Replace;
        method.body.parts.push_back(Expr::name("replace"));
    }
    context.layer.methods.push_back(std::move(method));
}

} // namespace

TypeRef inputTypeOf(const EntityFacts& facts) {
    const auto isReadable = [&](const Attribute& attribute) { return facts.isReadable(attribute.name); };
    // Python's type checkers would not take a record that was read for one to put.
    if (facts.inputType != facts.type && std::ranges::all_of(facts.entry.attributes, isReadable))
        return TypeRef::anyOf({TypeRef::named(facts.inputType), TypeRef::named(facts.type)});
    return TypeRef::named(facts.inputType);
}

std::vector<Member> membersFor(const EntityFacts& facts, const Names& names) {
    std::vector<Member> members;
    members.reserve(names.size());
    for (const std::string& name : names) {
        members.push_back(memberOf(attributeFor(facts, name)));
        // The record's type has it already.
        members.back().doc.clear();
    }
    return members;
}

void describeWrites(Context& context, Task& task) {
    std::vector<Named<std::vector<Step>>> transactions;
    for (const Pattern& pattern : context.model.patterns) {
        if (!pattern.isWrite())
            continue;
        task.throwIfCancelled();
        Step step{&pattern};
        try {
            step = addWrite(context, pattern);
        } catch (const Error& error) {
            context.leaveOut(pattern.name, error.what());
        }
        if (pattern.transaction.empty())
            continue;
        if (!findNamed(transactions, pattern.transaction))
            transactions.push_back({pattern.transaction});
        findNamed(transactions, pattern.transaction)->content.push_back(std::move(step));
    }
    for (const auto& [name, steps] : transactions) {
        try {
            addTransaction(context, name, steps);
        } catch (const Error& error) {
            context.leaveOut("The transaction " + name, error.what());
        }
    }
}

} // namespace keyloom::layers
