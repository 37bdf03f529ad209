#include "core/prove/trial.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/plan/naive_answer.h"
#include "core/plan/parameters.h"
#include "core/plan/plan_run.h"
#include "core/prove/candidates.h"
#include "core/support/lists.h"

#include <map>

namespace keyloom::prove {
namespace {

using Fault = Witness::Fault;

/// How many values are tried for attributes that the question says nothing of.
constexpr int mostFillings = 40;

Value asPlainJson(ValueView value) {
    return parseJson(toJson(value));
}

bool isMeant(const Chart& chart, const Meaning& meaning, std::size_t entry, ValueView parameters,
             ValueView record) {
    return contains(meaning.entries(), entry) &&
           MeaningTest(chart, meaning, entry, parameters).holds([&](std::string_view name) {
               return record[name];
           });
}

std::vector<std::string> differingIdentity(const ChartEntry& entry, ValueView first, ValueView second) {
    std::vector<std::string> names;
    for (const std::string& name : entry.identity) {
        const Attribute& attribute = *findNamed(entry.attributes, name);
        if (std::max(first[name].type(), second[name].type()) > Type::Null &&
            !equalValues(comparableForm(attribute, first[name]), comparableForm(attribute, second[name])))
            names.push_back(name);
    }
    return names;
}

std::vector<std::string> absentKeyInputs(const ChartEntry& entry, const IndexLayout& index,
                                         ValueView record) {
    std::vector<std::string> names;
    for (const std::size_t key : index.keys())
        for (const KeyCase& each : entry.keys[key].cases)
            for (const std::string& name : each.text.attributes())
                if (record[name].type() <= Type::Null)
                    addOnce(names, name);
    return names;
}

/// The attributes in each part of the meaning that the record fails.
std::vector<std::string> failedAttributes(const Chart& chart, const Meaning& meaning, std::size_t entry,
                                          ValueView parameters, ValueView record) {
    std::vector<std::string> names;
    if (!contains(meaning.entries(), entry))
        return names;
    const auto check = [&](Meaning part, const std::vector<std::string>& attributes) {
        part.returns = meaning.returns;
        part.with = meaning.with;
        part.parameters = meaning.parameters;
        if (!isMeant(chart, part, entry, parameters, record))
            for (const std::string& name : attributes)
                addOnce(names, name);
    };
    for (const std::string& name : meaning.given)
        check({.given = {name}}, {name});
    for (const Condition& clause : conjunctsOf(meaning.where))
        check({.where = clause}, attributesOf(clause));
    check({.orderBy = meaning.orderBy, .range = meaning.range}, {meaning.orderBy});
    return names;
}

bool hasCrossedBounds(const Read& read, Value parameters) {
    std::vector<Attribute> attributes = read.meaning.parameters;
    for (const ShardFanOut& shard : read.plan.shards) {
        attributes.push_back({.name = shard.parameter, .type = AttributeType::Integer});
        parameters.add(shard.parameter, Value::integer(0));
    }
    const Condition bound =
        Binder(attributes, parameters).boundKeys(read.plan.keyCondition, read.table, read.chart.delimiter);
    return std::ranges::any_of(conjunctsOf(bound), [](const Condition& clause) {
        return clause.kind == Condition::Kind::Between && !clause.operands[2].value.bytes().empty() &&
               compareValues(clause.operands[1].value, clause.operands[2].value) > 0;
    });
}

/// The witness's records as they lie in a store.
struct Placed {
    const ItemStore& store;
    std::vector<std::size_t> entries;
    std::vector<ItemId> ids;
    std::vector<Value> admitted;
};

bool showsSharedKey(const Placed& placed, Witness& witness) {
    const ChartEntry& entry = placed.store.chart().entries[placed.entries[0]];
    const TableItems& items = placed.store.tables()[entry.table];
    if (placed.entries[0] == placed.entries[1]) {
        witness.attributes = differingIdentity(entry, placed.admitted[0], placed.admitted[1]);
        if (witness.attributes.empty())
            return false;
    }
    return items.compare(placed.ids[0], placed.ids[1], items.layout->primary().keys()) == 0;
}

/// Throws an Error if the parameters are refused.
Trial::Result showRead(const Placed& placed, const Read& read, const Meaning& meaning, Witness witness) {
    const Chart& chart = placed.store.chart();
    const QueryEngine engine(placed.store);
    const Value parameters = admitParameters(chart, meaning, witness.parameters);
    const std::vector<MeantRecord> meant = meantRecords(engine, meaning, parameters);
    const bool isRejected = hasCrossedBounds(read, parameters);
    Plan plan = read.plan;
    if (witness.fault == Fault::AlsoRead)
        plan.filter = {};
    const AnswerDifference difference = differenceFrom(
        meaning, meant,
        isRejected ? std::vector<ReadRow>() : runPlan(engine, meaning, plan, parameters).result.returned);

    bool shows = false;
    if (witness.fault == Fault::Missing) {
        shows = contains(difference.missing, placed.ids[0]);
        witness.attributes =
            absentKeyInputs(chart.entries[placed.entries[0]], read.index, placed.admitted[0]);
    } else if (witness.fault == Fault::OutOfOrder) {
        shows = difference.outOfOrder == std::pair(placed.ids[1], placed.ids[0]);
        if (meaning.with != placed.entries[0])
            witness.attributes = {meaning.orderBy};
    } else {
        shows = contains(difference.extra, placed.ids[0]);
        witness.attributes =
            failedAttributes(chart, meaning, placed.entries[0], parameters, placed.admitted[0]);
    }
    return shows ? Trial::Result{std::move(witness), isRejected} : Trial::Result{};
}

} // namespace

Trial::Trial(const Chart& chart, const Question& question, const Scenario& scenario)
    : m_chart(chart), m_question(question), m_scenario(scenario) {
    std::vector<std::size_t> involved =
        question.read ? question.read->meaning.entries() : std::vector<std::size_t>();
    for (const std::size_t entry : question.entries) {
        involved.push_back(entry);
        m_transformers.push_back(std::make_unique<Transformer>(chart, chart.entries[ownerOf(entry)]));
    }
    for (const std::size_t entry : involved) {
        addOnce(m_kept, entry);
        addOnce(m_kept, ownerOf(entry));
    }
    std::ranges::sort(m_kept);
    Chart small{chart.delimiter, chart.tables};
    for (const std::size_t entry : m_kept)
        small.entries.push_back(chart.entries[entry]);
    m_small = std::make_shared<Chart>(std::move(small));
}

std::size_t Trial::ownerOf(std::size_t entry) const {
    const ChartEntry& subject = m_chart.entries[entry];
    return subject.isMarker() ? *positionOf(m_chart.entries, subject.markerOf) : entry;
}

std::size_t Trial::placeOf(std::size_t entry) const {
    return static_cast<std::size_t>(std::ranges::find(m_kept, entry) - m_kept.begin());
}

std::optional<Trial::Filled> Trial::recordFor(std::size_t position, const Assignment& assignment) const {
    const std::vector<Attribute>& attributes =
        m_chart.entries[ownerOf(m_question.entries[position])].attributes;
    std::map<std::string_view, ValueView> assigned;
    for (std::size_t variable = 0; variable < assignment.size(); ++variable)
        if (const Variable& each = m_scenario.variables()[variable];
            each.role == Variable::Role::Field && each.record == position)
            assigned[each.attribute->name] = assignment[variable];

    // Whatever else the record needs takes its plainest value, or the next each time that one is refused.
    std::map<std::string, std::size_t> refusals;
    for (int filling = 0; filling < mostFillings; ++filling) {
        Value record = Value::map();
        for (const Attribute& attribute : attributes) {
            if (!attribute.computed.empty())
                continue;
            const std::size_t refused = refusals[attribute.name];
            if (const auto found = assigned.find(attribute.name); found != assigned.end()) {
                record.add(attribute.name, found->second);
            } else if (!attribute.optional || refused > 0) {
                const std::vector<Candidate> candidates = candidatesFor(attribute, m_chart.delimiter);
                record.add(attribute.name, refused < candidates.size() ? candidates[refused].value : Value());
            }
        }
        for (const auto& [name, value] : assigned)
            if (!findNamed(attributes, name))
                record.add(name, value);
        record = asPlainJson(record);
        Transformer::Outcome outcome = m_transformers[position]->transformOne(record);
        if (!outcome.refusal)
            return Filled{std::move(record), std::move(outcome)};
        if (assigned.contains(outcome.refusal->attribute) ||
            !findNamed(attributes, outcome.refusal->attribute))
            break;
        ++refusals[outcome.refusal->attribute];
    }
    return std::nullopt;
}

Value Trial::parametersFor(const Assignment& assignment) const {
    Value parameters = Value::map();
    const std::vector<Variable>& variables = m_scenario.variables();
    for (const Attribute& parameter : m_question.read->meaning.parameters) {
        if (const auto found = std::ranges::find(variables, &parameter, &Variable::attribute);
            found != variables.end())
            parameters.add(parameter.name, assignment[static_cast<std::size_t>(found - variables.begin())]);
        else if (const std::vector<Candidate> candidates = candidatesFor(parameter, m_chart.delimiter);
                 !candidates.empty())
            parameters.add(parameter.name, candidates[0].value);
    }
    return asPlainJson(parameters);
}

/// Over the small chart, and without what could hide a record or have the request rejected.
Meaning Trial::smallMeaning() const {
    Meaning meaning = m_question.read->meaning;
    for (std::size_t& entry : meaning.returns)
        entry = placeOf(entry);
    if (meaning.with)
        meaning.with = placeOf(*meaning.with);
    meaning.table = m_question.read->plan.table;
    meaning.limit.reset();
    // On a local index, it decides what the filter sees.
    if (!m_question.read->index.local)
        meaning.select.clear();
    meaning.consistent = false;
    return meaning;
}

Trial::Result Trial::run(const Assignment& assignment) const {
    Model model;
    model.tables.resize(m_chart.tables.size());
    for (const ChartEntry& entry : m_small->entries)
        if (!entry.isMarker())
            model.entities.push_back({.name = entry.name});

    Witness witness{m_question.fault};
    std::vector<ItemOrigin> origins;
    std::vector<Value> admitted;
    for (std::size_t position = 0; position < m_question.entries.size(); ++position) {
        std::optional<Filled> filled = recordFor(position, assignment);
        if (!filled)
            return {};
        const std::size_t entry = m_question.entries[position];
        Entity& owner = model.entities[placeOf(ownerOf(entry))];
        origins.push_back({placeOf(entry), owner.samples.size()});
        owner.samples = owner.samples.appended(RecordSet::of({&filled->given, 1}));
        witness.records.push_back({owner.name, std::move(filled->given), entry});
        admitted.push_back(std::move(filled->outcome.record));
    }

    const ItemStore store(model, m_small);
    const TableItems& items = store.tables()[m_chart.entries[m_question.entries[0]].table];
    Placed placed{store, {}, {}, std::move(admitted)};
    for (const ItemOrigin& origin : origins) {
        const std::optional<ItemId> id = items.find(origin);
        if (!id || !items.item(*id).exists())
            return {};
        placed.entries.push_back(*origin.entry);
        placed.ids.push_back(*id);
        witness.items.push_back(items.item(*id).toValue());
    }
    if (!m_question.read)
        return showsSharedKey(placed, witness) ? Result{std::move(witness)} : Result{};
    witness.parameters = parametersFor(assignment);
    try {
        return showRead(placed, *m_question.read, smallMeaning(), std::move(witness));
    } catch (const Error&) {
        return {};
    }
}

} // namespace keyloom::prove
