#include "core/infer/first_patterns.h"

#include "core/dynamo/condition_syntax.h"
#include "core/edit/naming.h"
#include "core/infer/places.h"
#include "core/infer/words.h"
#include "core/planner/planned_patterns.h"

namespace keyloom::infer {
namespace {

using Names = std::vector<std::string>;
/// Ways to state one read, the best first.
using Attempts = std::vector<Pattern>;

/// The entities that have one partition key on one index.
struct Collection {
    const IndexLayout* index = nullptr;
    std::vector<const ChartEntry*> members;
};

std::vector<Collection> collectionsOf(const Chart& chart, std::span<const ChartEntry> entries) {
    std::vector<Collection> all;
    for (const TableLayout& table : chart.tables) {
        for (const IndexLayout& index : table.indexes) {
            for (const ChartEntry& entry : entries) {
                if (&chart.tableOf(entry) != &table || !entry.isIn(index) || index.partitionKey.empty())
                    continue;
                const auto joins = [&](const Collection& each) {
                    return each.index == &index &&
                           std::ranges::all_of(index.partitionKey, [&](std::size_t key) {
                               return each.members[0]->keys[key].cases == entry.keys[key].cases;
                           });
                };
                const auto found = std::ranges::find_if(all, joins);
                (found == all.end() ? all.emplace_back(Collection{&index}) : *found)
                    .members.push_back(&entry);
            }
        }
    }
    return all;
}

/// The time by which the entity's items sort within the partition, if they do.
std::string timeOrderOf(const ChartEntry& entry, const IndexLayout& index, const Names& given) {
    for (const std::string& name : wholeAttributes(entry, index.sortKey)) {
        const AttributeType type = findNamed(entry.attributes, name)->type;
        if (!contains(given, name))
            return type == AttributeType::Timestamp || type == AttributeType::Date ? name : "";
    }
    return {};
}

/// The partition as it is keyed, with no claim about what it holds.
Pattern writtenRead(const Chart& chart, const Collection& collection, std::string name) {
    const ChartEntry& entry = *collection.members[0];
    Condition all;
    for (const std::size_t key : collection.index->partitionKey) {
        const Template& text = entry.keys[key].cases[0].text;
        all.parts.push_back({Condition::Kind::Equal,
                             {Operand::attribute(chart.tableOf(entry).keys[key].name),
                              {text.isBareHole() ? Operand::Kind::Parameter : Operand::Kind::Template,
                               {},
                               Value::string(text.text())}}});
    }
    return {.name = std::move(name),
            .index = collection.index->name,
            .keyCondition = toText(all.parts.size() == 1 ? all.parts[0] : all)};
}

Attempts readOf(const Chart& chart, const Collection& collection, const ChartEntry& entry) {
    const IndexLayout& index = *collection.index;
    const Names given = wholeAttributes(entry, index.partitionKey);
    const bool isOne =
        std::ranges::all_of(entry.identity, [&](const std::string& name) { return contains(given, name); });
    const std::string name = singular(pascalCase(entry.name));
    Pattern pattern{.returns = {entry.name}, .given = given};
    pattern.name = isOne && index.isTable() ? conventionalReadName(entry.name)
                   : given.empty()          ? "list" + plural(name)
                   : inWords(given) == name ? "get" + name + "ById"
                                            : "get" + (isOne ? name : plural(name)) + "By" + inWords(given);
    if (const Condition& when = entry.when[*chart.tableOf(entry).indexPosition(index.name)]; !when.isEmpty())
        pattern.where = toText(when);
    Attempts attempts{pattern};
    if (const std::string time = isOne ? "" : timeOrderOf(entry, index, given); !time.empty()) {
        attempts.insert(attempts.begin(), pattern)->orderBy = time;
    }
    // A key that only some records fill serves only those.
    Condition filled;
    for (const std::string& input : wholeAttributes(entry, index.sortKey))
        if (findNamed(entry.attributes, input)->optional && !contains(given, input))
            filled.parts.push_back({Condition::Kind::Exists, {Operand::attribute(input)}});
    if (!filled.isEmpty() && pattern.where.empty())
        attempts.emplace_back(pattern).where = toText(filled);
    if (collection.members.size() == 1)
        attempts.push_back(writtenRead(chart, collection, pattern.name));
    return attempts;
}

Attempts readOfAll(const Chart& chart, const Collection& collection) {
    const Names given = wholeAttributes(*collection.members[0], collection.index->partitionKey);
    Pattern pattern{.name = "get" + inWords(given) + "Collection", .given = given};
    if (!collection.index->isTable())
        pattern.name += "On" + capitalised(collection.index->name);
    for (const ChartEntry* member : collection.members)
        pattern.returns.push_back(member->name);
    return {pattern, writtenRead(chart, collection, pattern.name)};
}

bool isLinked(const Model& model, const ChartEntry& entry, const IndexLayout& index) {
    return std::ranges::any_of(
        model.links, [&](const Link& link) { return link.child == entry.name && link.index == index.name; });
}

} // namespace

void addFirstPatterns(Model& model, std::size_t first, Task& task) {
    const Chart chart = flatten(model);
    std::vector<Attempts> wanted;
    std::vector<const IndexLayout*> indexes;
    for (const Collection& collection :
         collectionsOf(chart, std::span(chart.entries).subspan(first, model.entities.size() - first))) {
        for (const ChartEntry* member : collection.members)
            if (!isLinked(model, *member, *collection.index))
                wanted.push_back(readOf(chart, collection, *member));
        if (collection.members.size() > 1)
            wanted.push_back(readOfAll(chart, collection));
        indexes.resize(wanted.size(), collection.index);
    }
    const Prover prover(chart);
    std::vector<std::optional<Pattern>> chosen(wanted.size());
    parallelFor(wanted.size(), [&](std::size_t read) {
        task.throwIfCancelled();
        for (Pattern& attempt : wanted[read]) {
            PlannedPattern planned = planPattern(model, chart, prover, {}, {attempt});
            if (planned.canRun() &&
                &chart.tables[planned.plan->table].indexes[planned.plan->index] != indexes[read]) {
                attempt.index = indexes[read]->name;
                attempt.name += attempt.index.empty() || attempt.returns.size() > 1
                                    ? ""
                                    : "On" + capitalised(attempt.index);
                planned = planPattern(model, chart, prover, {}, {attempt});
            }
            if (planned.canRun()) {
                chosen[read] = std::move(attempt);
                return;
            }
        }
    });
    Names taken = patternNames(model);
    for (std::optional<Pattern>& pattern : chosen) {
        const auto isRepeat = [&](Pattern other) {
            other.name = pattern->name;
            return other == *pattern;
        };
        if (!pattern || std::ranges::any_of(model.patterns, isRepeat))
            continue;
        pattern->name = taken.emplace_back(unusedName(pattern->name, taken));
        model.patterns.push_back(std::move(*pattern));
    }
}

} // namespace keyloom::infer
