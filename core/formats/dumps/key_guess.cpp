#include "core/formats/dumps/key_guess.h"

#include "core/dynamo/limits.h"
#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/dumps/item_columns.h"
#include "core/formats/dumps/key_names.h"
#include "core/formats/usual_names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>
#include <unordered_set>

namespace keyloom {
namespace {

using Key = std::vector<KeyAttribute>;

/// Every pair of this many attributes is scored on the first items, and the best few are tried on all.
constexpr std::size_t mostCandidates = 16;
constexpr std::size_t sampleItems = 2000;
constexpr std::size_t mostFullTrials = 12;
/// What a second attribute must earn, by its name or by the items' order.
constexpr int sortKeyPrice = 4;

/// DynamoDB returns a partition's items together, in the order of their sort keys. The more neighbours show
/// that, the higher the score.
int orderScore(const std::vector<Value>& partitions, const std::vector<Value>& sorts) {
    std::unordered_set<std::string_view> seen;
    int rising = 0;
    int falling = 0;
    for (std::size_t row = 0; row < partitions.size(); ++row) {
        if (row > 0 && partitions[row] == partitions[row - 1])
            ++(compareValues(sorts[row - 1], sorts[row]) < 0 ? rising : falling);
        else if (!seen.insert(partitions[row].bytes()).second)
            return 0;
    }
    return (rising == 0) == (falling == 0) ? 0 : std::min(sortKeyPrice + rising + falling, 10);
}

/// Each candidate alone and each pair of them, the likeliest first.
std::vector<Key> rankedKeys(const RecordSet& sample, std::vector<KeyLike> candidates, bool trustsOrder) {
    std::ranges::stable_sort(candidates, std::greater(), [](const KeyLike& each) {
        return std::max(likelihoodAsKey(each.name, false), likelihoodAsKey(each.name, true));
    });
    candidates.resize(std::min(candidates.size(), mostCandidates));
    std::vector<std::vector<Value>> columns(candidates.size());
    for (std::size_t column = 0; column < columns.size(); ++column)
        for (std::size_t row = 0; row < sample.size(); ++row)
            columns[column].push_back(fromLooseTypedJson(sample[row][candidates[column].name]));
    std::multimap<int, Key, std::greater<>> ranked;
    for (std::size_t first = 0; first < candidates.size(); ++first) {
        const int alone = likelihoodAsKey(candidates[first].name, false);
        ranked.emplace(alone, Key{candidates[first].key()});
        for (std::size_t second = 0; second < candidates.size(); ++second)
            if (second != first)
                ranked.emplace(alone + likelihoodAsKey(candidates[second].name, true) - sortKeyPrice +
                                   (trustsOrder ? orderScore(columns[first], columns[second]) : 0),
                               Key{candidates[first].key(), candidates[second].key()});
    }
    std::vector<Key> keys;
    for (auto& [score, key] : ranked)
        keys.push_back(std::move(key));
    return keys;
}

Key likeliestPair(const std::vector<Key>& ranked) {
    return *std::ranges::max_element(ranked, {}, &Key::size);
}

std::string keyInWords(const Key& key) {
    return listInWords(namesOf(key));
}

class KeyGuesser {
public:
    KeyGuesser(Table& table, const std::vector<std::string>& keyNames, Task& task)
        : m_table(table), m_items(table.items), m_task(task), m_attributes(keyLikeAttributes(m_items)),
          m_sample(m_items.size() <= sampleItems
                       ? m_items
                       : m_items.spliced(sampleItems, m_items.size() - sampleItems, {})) {
        std::ranges::copy_if(m_attributes, std::back_inserter(m_spelledOut), [&](const KeyLike& each) {
            return contains(keyNames, each.name) && !readKeyName(each.name).value_or(KeyName()).namesIndex();
        });
    }

    std::string chooseKey() {
        const auto [key, reason] = likeliestKey();
        if (key.empty())
            return "no attribute of the items can be a key, so they have none. Set the table's keys.";
        m_table.partitionKey = key[0];
        m_table.sortKey = key.size() > 1 ? std::optional(key[1]) : std::nullopt;
        return fmt::format("guessed the partition key {} and {}, {}.", key[0].name,
                           key.size() > 1 ? "the sort key " + key[1].name : "no sort key", reason);
    }

    void addIndexes() {
        const Key primary = tableKeyAttributes(m_table);
        std::vector<Named<Index>> byStem;
        for (const KeyLike& attribute : m_attributes) {
            const std::optional<KeyName> name = readKeyName(attribute.name);
            if (!name || name->stem.empty() || attribute.misfits > 0 || findNamed(primary, attribute.name))
                continue;
            if (!findNamed(byStem, toLower(name->stem)))
                byStem.push_back(
                    {toLower(name->stem), {.name = name->stem, .local = name->namesLocalIndex()}});
            Index& index = findNamed(byStem, toLower(name->stem))->content;
            if (Key& side = name->isSort ? index.sortKey : index.partitionKey; side.empty())
                side.push_back(attribute.key());
        }
        for (auto& [stem, index] : byStem)
            addIfWhole(std::move(index));
        addQueriedIndex();
    }

private:
    std::pair<Key, std::string_view> likeliestKey() const {
        if (!m_spelledOut.empty() && m_spelledOut.size() <= 2)
            return {likeliestPair(rankedKeys(m_sample, m_spelledOut, true)),
                    "from a key that the file spells out"};
        const KeyLike* partition = usualKey(false);
        const KeyLike* sort = usualKey(true);
        if (partition && sort)
            return {{partition->key(), sort->key()}, "from their names"};
        // More than two names are those of an index too, whose order the items then have.
        std::vector<KeyLike> candidates = m_spelledOut.empty() ? m_attributes : m_spelledOut;
        std::erase_if(candidates, [&](const KeyLike& each) {
            return each.holders - each.misfits < m_items.size() &&
                   !(partition && each.name == partition->name);
        });
        std::vector<Key> ranked = rankedKeys(m_sample, candidates, m_spelledOut.empty());
        // An index seldom has more than two keys of its own.
        std::erase_if(ranked, [&](const Key& key) { return m_spelledOut.size() == 4 && key.size() == 1; });
        std::size_t trials = 0;
        for (const Key& key : ranked) {
            m_task.throwIfCancelled();
            if (countRepeats(keyHashes(m_sample, key)) == 0 && ++trials <= mostFullTrials &&
                countRepeats(keyHashes(m_items, key)) == 0)
                return {key, "as that tells all the items apart"};
        }
        return {ranked.empty() ? Key() : ranked[0], "though no key tells all the items apart"};
    }

    /// One called PK, SK or the like, which most items have.
    const KeyLike* usualKey(bool isSort) const {
        const auto found = std::ranges::find_if(m_attributes, [&](const KeyLike& each) {
            const std::optional<KeyName> name = readKeyName(each.name);
            return name && name->stem.empty() && name->isSort == isSort &&
                   (each.holders - each.misfits) * 2 > m_items.size();
        });
        return found == m_attributes.end() ? nullptr : &*found;
    }

    void addIfWhole(Index index) {
        const bool namesIndex = KeyName{.stem = index.name}.namesIndex();
        index.local = index.local && index.partitionKey.empty() && m_table.sortKey;
        if (index.local)
            index.partitionKey = {m_table.partitionKey};
        if (index.partitionKey.empty() || (index.sortKey.empty() && !namesIndex))
            return;
        const bool isNumber = index.name.find_first_not_of("0123456789") == std::string::npos;
        index.name = isNumber || index.name.size() < 3 ? "GSI" + index.name : asTableName(index.name);
        add(std::move(index));
    }

    /// A Query of an index ends with that index's key beside the table's.
    void addQueriedIndex() {
        const Key known = keyAttributesOf(m_table);
        std::vector<KeyLike> others = m_spelledOut;
        std::erase_if(others, [&](const KeyLike& each) { return findNamed(known, each.name); });
        if (others.empty() || others.size() > 2)
            return;
        const Key key = likeliestPair(rankedKeys(m_sample, others, true));
        Index index{.name = asTableName(join(namesOf(key), "-") + "-index"),
                    .partitionKey = {key[0]},
                    .sortKey = {key.begin() + 1, key.end()}};
        // One value in the table's partition key and many in the other is what a local index returns.
        const auto isConstant = [&](const KeyAttribute& each) {
            return countRepeats(keyHashes(m_sample, {each})) + 1 == m_sample.size();
        };
        if (key.size() == 1 && m_table.sortKey && isConstant(m_table.partitionKey) && !isConstant(key[0]))
            index = {
                .name = index.name, .local = true, .partitionKey = {m_table.partitionKey}, .sortKey = key};
        add(std::move(index));
    }

    void add(Index index) {
        index.name = unusedName(index.name, namesOf(m_table.indexes));
        if (m_table.indexes.size() < limits::globalIndexes + limits::localIndexes)
            m_table.indexes.push_back(std::move(index));
    }

    Table& m_table;
    const RecordSet& m_items;
    Task& m_task;
    std::vector<KeyLike> m_attributes;
    RecordSet m_sample;
    /// Those of the key in the file, but for any that is named as an index's.
    std::vector<KeyLike> m_spelledOut;
};

} // namespace

std::vector<KeyAttribute> tableKeyAttributes(const Table& table) {
    return table.sortKey ? Key{table.partitionKey, *table.sortKey} : Key{table.partitionKey};
}

void guessKeys(Table& table, const std::vector<std::string>& keyNames, std::vector<std::string>& warnings,
               Task& task) {
    KeyGuesser guesser(table, keyNames, task);
    warnings.push_back(table.name + ": " + guesser.chooseKey());
    guesser.addIndexes();
    std::vector<std::string> indexes;
    for (const Index& index : table.indexes) {
        Key key = index.partitionKey;
        key.insert(key.end(), index.sortKey.begin(), index.sortKey.end());
        indexes.push_back(fmt::format("{} ({})", index.name, keyInWords(key)));
    }
    if (!indexes.empty())
        warnings.push_back(fmt::format("{}: guessed {}, projecting all attributes: {}.", table.name,
                                       counted(indexes.size(), "index", "indexes"), join(indexes, ", ")));
}

} // namespace keyloom
