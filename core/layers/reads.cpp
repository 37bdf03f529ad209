#include "core/layers/reads.h"

#include "core/dynamo/condition_syntax.h"
#include "core/layers/read_specs.h"
#include "core/layers/specs.h"
#include "core/planner/planned_patterns.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom::layers {
namespace {

using Operation = Plan::Operation;

/// What one plan's items give back of one entity's records.
class ItemContents {
public:
    ItemContents(const EntityFacts& facts, const Meaning& meaning, const Plan& plan)
        : m_facts(facts), m_index(facts.table->indexes[plan.index]),
          m_fetchesAll(m_index.local && !meaning.select.empty()) {}

    /// The attributes of the item that hold it. Empty if none surely does.
    Names carriersOf(const std::string& name) const {
        if (!m_facts.hides(name))
            return has(name) ? Names{name} : Names();
        for (const ReadBack& place : m_facts.readBacks) {
            const auto key = m_facts.table->keyPosition(place.source);
            const bool isThere = key && m_index.hasKey(*key) && m_facts.entry.keys[*key].cases.size() == 1;
            if (has(place.source) && contains(isThere ? place.into : place.certain, name))
                return {place.source};
        }
        Names carriers;
        for (const std::string& input : Template::parse(m_facts.attribute(name)->computed).attributes()) {
            const Names more = carriersOf(input);
            if (more.empty())
                return {};
            carriers.insert(carriers.end(), more.begin(), more.end());
        }
        return carriers;
    }

    bool isWhole() const {
        return std::ranges::all_of(
            std::span(m_facts.entry.attributes).first(m_facts.declared), [&](const Attribute& each) {
                return !m_facts.isReadable(each.name) || !carriersOf(each.name).empty();
            });
    }

private:
    bool has(const std::string& name) const { return m_fetchesAll || m_facts.table->projects(m_index, name); }

    const EntityFacts& m_facts;
    const IndexLayout& m_index;
    /// A local index fetches what it lacks from the table, if asked.
    bool m_fetchesAll;
};

std::string sentenceFor(const Context& context, const Meaning& meaning, bool isSingle) {
    Names entities;
    for (const std::size_t entry : meaning.returns)
        entities.push_back(context.chart.entries[entry].name);
    constexpr std::array<std::string_view, 7> ranges{"",
                                                     " from `from` to `to`",
                                                     " from `from` on",
                                                     " after `after`",
                                                     " up to `to`",
                                                     " before `before`",
                                                     " starting with `prefix`"};
    std::string text = entities.empty() ? "The items that its plan reads"
                                        : "The " + listInWords(entities, isSingle ? "or" : "and") +
                                              (isSingle ? "" : " records");
    if (!meaning.given.empty())
        text += " with the given " + listInWords(meaning.given);
    if (!meaning.where.isEmpty())
        text += " where " + toText(meaning.where);
    if (!meaning.orderBy.empty())
        text += fmt::format(", by {}{}{}", meaning.descending ? "descending " : "", meaning.orderBy,
                            ranges[static_cast<std::size_t>(meaning.range)]);
    if (meaning.limit && !isSingle)
        text += fmt::format(", at most {}", *meaning.limit);
    if (meaning.with)
        text += fmt::format(", after their {}", context.chart.entries[*meaning.with].name);
    return text + '.';
}

class ReadDescriber {
public:
    ReadDescriber(Context& context, Task& task)
        : m_context(context), m_planned(planPatterns(context.model, context.chart, task)), m_task(task) {}

    void run() {
        Names done;
        for (const PlannedPattern& planned : m_planned) {
            m_task.throwIfCancelled();
            try {
                if (contains(done, planned.name))
                    throw Error("Another pattern has the same name.");
                done.push_back(planned.name);
                m_context.layer.methods.push_back(methodOf(planned));
            } catch (const Error& error) {
                m_context.leaveOut(planned.name, error.what());
            }
        }
    }

private:
    struct Read {
        /// The spec, or the name of its constant if another pattern runs it.
        Expr spec;
        TypeRef result;
        bool isSingle = false;
    };

    bool isAccepted(const std::string& pattern) const {
        return std::ranges::any_of(m_context.model.accepted, [&](const Acceptance& each) {
            return (each.rule == "wrong-result" || each.rule == "wrong-order") &&
                   (each.pattern.empty() || each.pattern == pattern);
        });
    }

    void requireRightPlan(const PlannedPattern& planned) {
        if (!planned.canRun())
            throw Error(planned.fault());
        if (!planned.plan->handWritten || planned.meaning->returns.empty() || isAccepted(planned.name))
            return;
        const Proof proof = m_context.prover.isExact(*planned.meaning, *planned.plan);
        if (proof.refuted())
            throw Error(
                "Its hand-written plan can give a wrong answer. Mend the plan, or accept the finding.");
        if (!proof.proved())
            m_context.warn(fmt::format("{}'s hand-written plan is used as written, but is not proved right.",
                                       planned.name));
    }

    TypeRef recordType(const PlannedPattern& planned, std::size_t entry) {
        const EntityFacts& facts = m_context.entities[entry];
        const Meaning& meaning = *planned.meaning;
        const ItemContents contents(facts, meaning, *planned.plan);
        if (meaning.select.empty() && contents.isWhole())
            return TypeRef::named(facts.type);
        Shape shape{m_context.types.claim(pascalCase(planned.name) + facts.type),
                    fmt::format("What {} reads of each {}.", planned.name, facts.entry.name)};
        for (const Attribute& attribute : std::span(facts.entry.attributes).first(facts.declared))
            if ((meaning.select.empty() || contains(meaning.select, attribute.name)) &&
                !contents.carriersOf(attribute.name).empty())
                shape.members.push_back(memberOf(attribute));
        for (const std::string& name : meaning.select)
            if (!findNamed(shape.members, name))
                shape.members.push_back(
                    {name, facts.attribute(name) ? typeOf(*facts.attribute(name)) : TypeRef(), true});
        m_context.patterns.declarations.emplace_back(shape);
        return TypeRef::named(shape.name);
    }

    TypeRef resultType(const PlannedPattern& planned, const Read* next) {
        const std::vector<std::size_t> entries = planned.meaning->entries();
        const auto wrapped = [&](const TypeRef& entity, const TypeRef& record) {
            if (!next)
                return entries.size() > 1 ? TypeRef::named("Tagged", {entity, record}) : record;
            const TypeRef related = next->isSingle ? TypeRef::anyOf({next->result, {TypeRef::Kind::Missing}})
                                                   : TypeRef::listOf(next->result);
            return TypeRef::named("Followed", {entity, record, related});
        };
        std::vector<TypeRef> choices;
        if (entries.empty())
            choices.push_back(wrapped({TypeRef::Kind::String}, {TypeRef::Kind::Map}));
        for (const std::size_t entry : entries)
            choices.push_back(
                wrapped(TypeRef::literal(m_context.chart.entries[entry].name), recordType(planned, entry)));
        if (!next && entries.size() <= 1)
            return choices[0];
        const Shape alias{.name = m_context.types.claim(pascalCase(planned.name) + "Result"),
                          .alias = TypeRef::anyOf(choices)};
        m_context.patterns.declarations.emplace_back(alias);
        return TypeRef::named(alias.name);
    }

    /// What to fetch for `names`, for telling entities apart and for paging.
    Names projectionOf(const PlannedPattern& planned, const Names& names) const {
        const TableLayout& table = m_context.chart.tables[planned.plan->table];
        const IndexLayout& index = table.indexes[planned.plan->index];
        Names projection;
        for (const std::string& name : planned.meaning->returns.empty() ? names : Names())
            addOnce(projection, name);
        for (const std::size_t entry : planned.meaning->entries()) {
            const ItemContents contents(m_context.entities[entry], *planned.meaning, *planned.plan);
            for (const std::string& name : names)
                for (const std::string& carrier : contents.carriersOf(name))
                    addOnce(projection, carrier);
        }
        for (const std::size_t key : table.entryKeys(index))
            addOnce(projection, table.keys[key].name);
        if (planned.meaning->entries().size() > 1 && !table.typeAttribute.empty() &&
            table.projects(index, table.typeAttribute))
            addOnce(projection, table.typeAttribute);
        return projection;
    }

    void requireParameters(const PlannedPattern& planned, const PlannedPattern& follower) const {
        for (const std::size_t entry : planned.meaning->entries()) {
            const EntityFacts& facts = m_context.entities[entry];
            for (const std::string& name : namesOf(follower.meaning->parameters))
                if (facts.attribute(name) && !contains(planned.meaning->given, name) &&
                    ItemContents(facts, *planned.meaning, *planned.plan).carriersOf(name).empty())
                    throw Error(fmt::format("{} needs {}, which can't be read from these items.",
                                            follower.name, name));
        }
    }

    const Read& readOf(const PlannedPattern& planned) {
        if (const auto found = m_reads.find(planned.name); found != m_reads.end())
            return found->second;
        requireRightPlan(planned);
        Read read{readSpecOf(m_context, *planned.meaning, *planned.plan),
                  {},
                  planned.plan->operation == Operation::GetItem};
        Names needed = planned.meaning->select;
        const Read* next = nullptr;
        if (const PlannedPattern* follower =
                planned.pattern.then.empty() ? nullptr : findNamed(m_planned, planned.pattern.then)) {
            next = &at(follower->name, [&]() -> const Read& { return readOf(*follower); });
            requireParameters(planned, *follower);
            for (const std::string& name : namesOf(follower->meaning->parameters))
                addOnce(needed, name);
            read.spec.add("follow", Expr::lambda(next->spec));
        }
        if (!planned.meaning->select.empty() && !read.isSingle)
            read.spec.add("projection", Expr::strings(projectionOf(planned, needed)));
        read.spec.addAny("select", Expr::strings(planned.meaning->select));
        read.result = resultType(planned, next);
        const auto runsIt = [&](const PlannedPattern& other) { return other.pattern.then == planned.name; };
        if (std::ranges::any_of(m_planned, runsIt)) {
            const std::string name = m_context.constants.claim(upperSnakeCase(planned.name) + "_PATTERN");
            read.spec.addFlag("single", read.isSingle);
            m_context.patterns.declarations.emplace_back(Constant{name, {}, "ReadSpec", read.spec});
            read.spec = Expr::name(name);
        }
        return m_reads[planned.name] = std::move(read);
    }

    Function methodOf(const PlannedPattern& planned) {
        const Read& read = readOf(planned);
        const Link* link = findNamed(m_context.model.links, planned.name);
        const std::string& description =
            planned.pattern.description.empty() && link ? link->description : planned.pattern.description;
        Function method{.name = m_context.methodNames.at(planned.name), .sendsRequests = read.isSingle};
        method.doc = description + "\n\n" + sentenceFor(m_context, *planned.meaning, read.isSingle);
        if (!planned.pattern.then.empty())
            method.doc += fmt::format(" Each comes with what {} finds for it.", planned.pattern.then);
        if (planned.plan->operation == Operation::Scan)
            method.doc += " This is a Scan, which reads and pays for every item.";
        for (const Attribute& parameter : planned.meaning->parameters)
            method.members.push_back(memberOf(parameter));
        method.result = read.isSingle ? TypeRef::anyOf({read.result, {TypeRef::Kind::Missing}})
                                      : TypeRef::named("Results", {read.result});
        method.body = Expr::call(read.isSingle ? "getOne" : "query",
                                 {{Expr::Kind::Database}, {Expr::Kind::Argument}, read.spec});
        return method;
    }

    Context& m_context;
    const std::vector<PlannedPattern> m_planned;
    Task& m_task;
    std::map<std::string, Read> m_reads;
};

} // namespace

void describeReads(Context& context, Task& task) {
    ReadDescriber(context, task).run();
}

} // namespace keyloom::layers
