#include "core/plan/naive_answer.h"

#include "core/dynamo/semantics.h"
#include "core/plan/meaning.h"
#include "core/plan/parameters.h"
#include "core/plan/stored_records.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// Whether `left` must come before `right`.
bool precedes(const Meaning& meaning, const MeantRecord& left, const MeantRecord& right) {
    if (left.isParent || right.isParent)
        return !right.isParent;
    return left.rank && right.rank &&
           (meaning.descending ? *left.rank > *right.rank : *left.rank < *right.rank);
}

void collectNullable(const Condition& where, const ChartEntry& entry, std::vector<std::string>& names) {
    for (const Condition& part : where.parts)
        collectNullable(part, entry, names);
    if (where.kind != Condition::Kind::Exists && where.kind != Condition::Kind::NotExists)
        return;
    const std::string& name = where.operands[0].path.attribute;
    if (std::ranges::any_of(entry.keys, [&](const ChartKey& key) { return contains(key.inputs(), name); }))
        addOnce(names, name);
}

} // namespace

MeaningTest::MeaningTest(const Chart& chart, const Meaning& meaning, std::size_t entry,
                         ValueView parameters) {
    const std::vector<Attribute>& attributes = chart.entries[entry].attributes;
    const bool isParent = meaning.with == entry;
    for (const std::string& name : meaning.given)
        if (!isParent || findNamed(attributes, name))
            m_clauses.emplace_back(Condition{Condition::Kind::Equal,
                                             {Operand::attribute(name), Operand::constant(parameters[name])}},
                                   attributes);
    if (isParent)
        return;
    const Attribute* declared = findNamed(attributes, meaning.orderBy);
    m_orderBy = declared ? *declared : Attribute{.name = meaning.orderBy, .type = AttributeType::Any};
    collectNullable(meaning.where, chart.entries[entry], m_nullable);
    const Binder binder(meaning.parameters, Value(parameters));
    if (!meaning.where.isEmpty())
        m_clauses.emplace_back(binder.bound(meaning.where), attributes);
    // A prefix is text, even where it spells a whole timestamp.
    if (meaning.range == Range::Prefix)
        m_prefix = comparableForm(*findNamed(meaning.parameters, "prefix"), parameters["prefix"]);
    else if (meaning.range != Range::None)
        m_clauses.emplace_back(binder.bound(rangeCondition(meaning)), attributes);
}

bool MeaningTest::holds(const AttributeLookup& record) const {
    if (!std::ranges::all_of(m_clauses, [&](const RecordCondition& clause) { return clause.holds(record); }))
        return false;
    if (!m_prefix)
        return true;
    const Value value = comparableForm(m_orderBy, record(m_orderBy.name));
    return value.is(m_prefix.type()) && value.bytes().starts_with(m_prefix.bytes());
}

bool MeaningTest::holdsWithoutNulls(const AttributeLookup& record) const {
    return m_nullable.empty() || holds([&](std::string_view name) {
               return record(name).is(Type::Null) && contains(m_nullable, name) ? ValueView() : record(name);
           });
}

std::optional<std::string> MeaningTest::rankOf(const AttributeLookup& record) const {
    const ValueView value = m_orderBy.name.empty() ? ValueView() : record(m_orderBy.name);
    if (value.type() <= Type::Null || isContainer(value.type()))
        return std::nullopt;
    return sortKeyOf(comparableForm(m_orderBy, value));
}

std::vector<MeantRecord> meantRecords(const QueryEngine& engine, const Meaning& meaning, ValueView parameters,
                                      Task& task) {
    const TableItems& items = engine.store().tables()[meaning.table];
    std::vector<std::optional<MeaningTest>> tests(engine.chart().entries.size());
    for (const std::size_t entry : meaning.entries())
        tests[entry].emplace(engine.chart(), meaning, entry, parameters);

    std::vector<std::vector<MeantRecord>> byBlock(items.blocks.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(items.blocks.size(), [&](std::size_t block) {
        task.report(done++, items.blocks.size());
        const auto entry = items.blocks[block].origin.entry;
        if (!entry || !tests[*entry])
            return;
        const RecordBlockPtr records = admittedBlock(engine.store(), meaning.table, block);
        std::size_t row = 0;
        const AttributeLookup record = [&](std::string_view name) { return (*records)[row][name]; };
        for (; row < records->size(); ++row)
            if (const ItemId id = itemId(block, row); items.item(id).exists() &&
                                                      tests[*entry]->holds(record) &&
                                                      !engine.isOverwritten(meaning.table, id))
                byBlock[block].push_back({id, entry == meaning.with, tests[*entry]->rankOf(record),
                                          !tests[*entry]->holdsWithoutNulls(record)});
    });
    std::vector<MeantRecord> meant;
    for (std::vector<MeantRecord>& found : byBlock)
        std::ranges::move(found, std::back_inserter(meant));
    return meant;
}

std::string inWords(const AnswerDifference& difference) {
    std::vector<std::string> faults;
    if (!difference.missing.empty())
        faults.push_back("misses " + counted(difference.missing.size(), "record"));
    if (!difference.extra.empty())
        faults.push_back(
            fmt::format("returns {} outside its meaning", counted(difference.extra.size(), "item")));
    if (difference.outOfOrder)
        faults.emplace_back("returns records out of order");
    return listInWords(faults);
}

AnswerDifference differenceFrom(const Meaning& meaning, const std::vector<MeantRecord>& meant,
                                const std::vector<ReadRow>& returned) {
    AnswerDifference difference;
    std::vector<bool> came(meant.size());
    std::int64_t children = 0;
    // Of those that came, the one that belongs last.
    const MeantRecord* furthest = nullptr;
    for (const ReadRow& row : returned) {
        const auto found = std::ranges::lower_bound(meant, row.id, {}, &MeantRecord::id);
        if (found == meant.end() || found->id != row.id) {
            difference.extra.push_back(row.id);
            continue;
        }
        came[static_cast<std::size_t>(found - meant.begin())] = true;
        children += found->isParent ? 0 : 1;
        if (furthest && !difference.outOfOrder && precedes(meaning, *found, *furthest))
            difference.outOfOrder = {furthest->id, found->id};
        if (!furthest || (!furthest->rank && !found->isParent) || precedes(meaning, *furthest, *found))
            furthest = &*found;
    }
    std::int64_t room = meaning.limit.value_or(std::ssize(meant)) - children;
    std::vector<const MeantRecord*> absent;
    for (std::size_t i = 0; i < meant.size(); ++i)
        if (!came[i] && !meant[i].hingesOnNull)
            absent.push_back(&meant[i]);
    if (meaning.limit) {
        // Only the foremost are missed, so order just as many as the answer could hold.
        const auto foremost = absent.begin() + (std::min(std::ssize(absent) - 1, *meaning.limit) + 1);
        std::ranges::partial_sort(absent, foremost, [&](const MeantRecord* left, const MeantRecord* right) {
            const auto group = [](const MeantRecord* each) {
                return each->isParent ? 0 : each->rank ? 1 : 2;
            };
            return group(left) != group(right) ? group(left) < group(right)
                                               : precedes(meaning, *left, *right);
        });
        absent.erase(foremost, absent.end());
    }
    for (const MeantRecord* record : absent)
        if (record->isParent || room-- > 0 || (furthest && precedes(meaning, *record, *furthest)))
            difference.missing.push_back(record->id);
    return difference;
}

} // namespace keyloom
