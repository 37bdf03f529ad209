#include "core/prove/questions.h"

#include "core/plan/meaning.h"
#include "core/prove/condition_claims.h"
#include "core/support/lists.h"

namespace keyloom::prove {
namespace {

using Fault = Witness::Fault;
using Kind = Condition::Kind;

/// Shards are tried one by one only up to this many.
constexpr std::uint32_t mostNumberedShards = 32;

Claim keysAgree(SymbolicRecord& first, SymbolicRecord& second, const IndexLayout& index) {
    std::vector<Claim> agreements;
    for (const std::size_t key : index.keys())
        agreements.push_back(relate(first.scenario(), first.key(key), second.key(key), relation::same));
    return first.scenario().all(std::move(agreements));
}

Claim identitiesAgree(SymbolicRecord& first, SymbolicRecord& second) {
    Scenario& scenario = first.scenario();
    std::vector<Claim> agreements;
    for (const std::string& name : first.entry().identity) {
        const Readings left = first.value(name);
        const Readings right = second.value(name);
        agreements.push_back(
            scenario.any({relate(scenario, left, right, relation::same),
                          scenario.all({!hasValue(scenario, left), !hasValue(scenario, right)})}));
    }
    return scenario.all(std::move(agreements));
}

void poseSharedKey(const Chart& chart, const Question& question, Computed computed, Scenario& scenario) {
    const ChartEntry& entry = chart.entries[question.entries[0]];
    const SymbolicRecord::Names names{computed == Computed::Replaced ? std::vector<std::string>()
                                                                     : entry.identity};
    SymbolicRecord first(scenario, chart, question.entries[0], 0, names);
    SymbolicRecord second(scenario, chart, question.entries[1], 1, names);
    const Claim shared = keysAgree(first, second, chart.tableOf(entry).primary());
    const bool isOneEntry = question.entries[0] == question.entries[1];
    scenario.ask(scenario.all({shared, isOneEntry ? !identitiesAgree(first, second) : always}));
}

class ReadPoser {
public:
    ReadPoser(const Read& read, Computed computed, Scenario& scenario)
        : m_read(read), m_meaning(read.meaning), m_scenario(scenario),
          m_parameters(scenario, read.meaning, read.chart.delimiter),
          m_names{computed == Computed::Replaced ? std::vector<std::string>() : read.named, read.named} {}

    void pose(const Question& question) {
        const std::size_t entry = question.entries[0];
        if (!m_read.means(entry))
            m_names.brought.clear();
        SymbolicRecord record(m_scenario, m_read.chart, entry, 0, m_names);
        const Claim indexed = enter(record);
        Claim goal = never;
        if (question.fault == Fault::Missing) {
            const Claim meant = isMeant(record, entry);
            goal = m_scenario.all(
                {meant, m_scenario.any({!indexed, noRequestReads(record), !passesFilter(record)})});
        } else if (question.fault == Fault::OutOfOrder) {
            SymbolicRecord later(m_scenario, m_read.chart, question.entries[1], 1, m_names);
            goal = m_scenario.all(
                {indexed, enter(later), isMeant(record, entry), isMeant(later, question.entries[1]),
                 belongsBefore(record, entry, later), someRequestReturns(record), someRequestReturns(later),
                 !comesBefore(record, later), !keysAgree(record, later, m_read.table.primary())});
        } else {
            const Claim read =
                question.fault == Fault::Extra ? someRequestReturns(record) : someRequestReads(record);
            goal = m_scenario.all({indexed, read, m_read.means(entry) ? !isMeant(record, entry) : always});
        }
        if (m_meaning.range == Range::Between)
            m_scenario.assume(
                !m_scenario.relate(m_parameters.value("from"), m_parameters.value("to"), relation::greater));
        m_scenario.ask(goal);
    }

private:
    /// That the record is in the index. Up to here it has variables only for what its keys depend on.
    Claim enter(SymbolicRecord& record) {
        const Claim indexed = record.isIn(m_read.index);
        leaveOutAmbiguousNulls(m_meaning.where, record);
        return indexed;
    }

    /// To a key, null is absent; to attribute_exists, it is not. Where a pattern asks both of one attribute,
    /// either answer is taken to be right for a record with null.
    void leaveOutAmbiguousNulls(const Condition& where, SymbolicRecord& record) {
        for (const Condition& part : where.parts)
            leaveOutAmbiguousNulls(part, record);
        if ((where.kind == Kind::Exists || where.kind == Kind::NotExists) &&
            where.operands[0].path.steps.empty())
            if (const auto variable = record.knownVariable(where.operands[0].path.attribute))
                m_scenario.assume(!m_scenario.isIn(*variable, presence::null));
    }

    Claim isInRange(SymbolicRecord& record) {
        if (m_meaning.range != Range::Prefix)
            return holdsOfRecord(rangeCondition(m_meaning), record, &m_parameters);
        const Readings value = record.value(m_meaning.orderBy);
        return relate(m_scenario, value, {{{always, m_parameters.value("prefix")}}},
                      relationsFor(Kind::BeginsWith));
    }

    /// As MeaningTest has it.
    Claim isMeant(SymbolicRecord& record, std::size_t entry) {
        const bool isParent = m_meaning.with == entry;
        std::vector<Claim> claims;
        for (const std::string& name : m_meaning.given)
            if (!isParent || findNamed(record.entry().attributes, name))
                claims.push_back(
                    holdsOfRecord({Kind::Equal, {Operand::attribute(name), parameterOperand(name)}}, record,
                                  &m_parameters));
        if (!isParent) {
            claims.push_back(holdsOfRecord(m_meaning.where, record, &m_parameters));
            claims.push_back(isInRange(record));
        }
        return m_scenario.all(std::move(claims));
    }

    Claim passes(SymbolicRecord& record, const KeyTest& test) {
        const Readings bound{{{always, m_parameters.inKey(test.bound, m_read.table.keys[test.key].type)}}};
        return relate(m_scenario, record.key(test.key), bound, test.relations);
    }

    Claim meetsKeyCondition(SymbolicRecord& record) {
        std::vector<Claim> claims;
        claims.reserve(m_read.keyTests.size());
        for (const KeyTest& test : m_read.keyTests)
            claims.push_back(passes(record, test));
        return m_scenario.all(std::move(claims));
    }

    void chooseAnyShards() {
        for (const ShardFanOut& shard : m_read.plan.shards)
            m_parameters.bind(shard, 0, shard.count - 1);
    }

    Claim someRequestReads(SymbolicRecord& record) {
        chooseAnyShards();
        const Claim met = meetsKeyCondition(record);
        const std::optional<Enclosure>& enclosure = m_read.enclosure;
        if (!enclosure)
            return met;
        const Claim enclosed =
            m_scenario.any({passes(record, enclosure->start),
                            enclosure->orElse ? passes(record, *enclosure->orElse) : never});
        return m_scenario.all({enclosed, met});
    }

    Claim someRequestReturns(SymbolicRecord& record) {
        const Claim read = someRequestReads(record);
        return m_scenario.all({read, holdsOfItem(m_read.plan.filter, record, m_read.filtered, m_parameters)});
    }

    /// For whichever shard: its negation says only that some shard's filter drops the item.
    Claim passesFilter(SymbolicRecord& record) {
        if (!m_read.plan.filter.isEmpty())
            chooseAnyShards();
        return holdsOfItem(m_read.plan.filter, record, m_read.filtered, m_parameters);
    }

    /// The holes of the record's keys that are sure to write a number below `count`.
    std::vector<Segment> shardsIn(SymbolicRecord& record, std::uint32_t count) const {
        std::vector<Segment> found;
        const auto look = [&](const Hole& hole) {
            const std::vector<Filter>& filters = hole.form.filters;
            const Attribute& attribute = *hole.form.attribute;
            const auto shard = std::ranges::find(filters, Filter::Kind::Shard, &Filter::kind);
            if (shard != filters.end() && shard->argument <= count)
                found.push_back({hole.variable, {filters.begin(), shard + 1}});
            else if (attribute.type == AttributeType::Integer &&
                     (relationOf(attribute.min, Value::integer(0)) & (relation::same | relation::after)) !=
                         0 &&
                     relationOf(attribute.max, Value::integer(count)) == relation::before)
                found.push_back({hole.variable});
        };
        for (const KeyTest& test : m_read.keyTests)
            for (const Reading& reading : record.key(test.key).values)
                for (const Piece& piece : reading.term.pieces)
                    if (piece.hole)
                        look(*piece.hole);
        return found;
    }

    /// If no request reads the record, then none of any chosen few does; the best to choose is the one for
    /// the record's own shard.
    Claim noRequestReads(SymbolicRecord& record, std::size_t fanOut = 0) {
        if (fanOut == m_read.plan.shards.size())
            return !meetsKeyCondition(record);
        const ShardFanOut& shard = m_read.plan.shards[fanOut];
        std::vector<Claim> misses;
        for (const Segment& own : shardsIn(record, shard.count)) {
            m_parameters.bind(shard, own);
            const Claim written = m_scenario.isPresent(*own.variable);
            misses.push_back(m_scenario.any({!written, noRequestReads(record, fanOut + 1)}));
        }
        const std::uint32_t numbered = !misses.empty()                 ? 0
                                       : m_read.plan.shards.size() > 1 ? 1
                                                                       : mostNumberedShards;
        for (std::uint32_t number = 0; number < std::min(shard.count, numbered); ++number) {
            m_parameters.bind(shard, number, number);
            misses.push_back(noRequestReads(record, fanOut + 1));
        }
        return m_scenario.all(std::move(misses));
    }

    /// False comes before true, as their texts do.
    Readings rankOf(SymbolicRecord& record) {
        if (record.attribute(m_meaning.orderBy).type != AttributeType::Boolean)
            return record.value(m_meaning.orderBy);
        const std::size_t variable = record.variable(m_meaning.orderBy);
        return {{{m_scenario.isPresent(variable), termOf(m_scenario, variable, Form::Use::Text)}}};
    }

    /// Values of different types may belong either way round.
    Claim belongsBefore(SymbolicRecord& record, std::size_t entry, SymbolicRecord& later) {
        if (m_meaning.with == entry)
            return always;
        const Readings rank = rankOf(record);
        return relate(m_scenario, rank, rankOf(later),
                      (m_meaning.descending ? relation::greater : relation::less) | relation::unrelated);
    }

    /// For certain: a Scan has no order, and neither have items whose sort keys are equal.
    Claim comesBefore(SymbolicRecord& record, SymbolicRecord& later) {
        if (m_read.plan.index != 0 || m_read.plan.operation == Plan::Operation::Scan)
            m_scenario.doubt(
                "DynamoDB promises no order for a Scan, or for items whose index keys are equal.");
        if (m_read.plan.operation != Plan::Operation::Query)
            return never;
        const Relations earlier = m_read.plan.descending ? relation::greater : relation::less;
        Claim before = never;
        for (std::size_t place = m_read.index.sortKey.size(); place > 0; --place) {
            const std::size_t key = m_read.index.sortKey[place - 1];
            const auto keysAre = [&](Relations relations) {
                return relate(m_scenario, record.key(key), later.key(key), relations);
            };
            before =
                m_scenario.any({keysAre(earlier),
                                before == never ? never : m_scenario.all({keysAre(relation::same), before})});
        }
        return before;
    }

    const Read& m_read;
    const Meaning& m_meaning;
    Scenario& m_scenario;
    SymbolicParameters m_parameters;
    SymbolicRecord::Names m_names;
};

} // namespace

void pose(const Chart& chart, const Question& question, Computed computed, Scenario& scenario) {
    if (question.read)
        ReadPoser(*question.read, computed, scenario).pose(question);
    else
        poseSharedKey(chart, question, computed, scenario);
}

} // namespace keyloom::prove
