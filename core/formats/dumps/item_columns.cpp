#include "core/formats/dumps/item_columns.h"

#include "core/dynamo/limits.h"
#include "core/dynamo/semantics.h"
#include "core/formats/dumps/dump_shape.h"
#include "core/support/lists.h"
#include "core/support/task.h"

#include <pdqsort.h>

namespace keyloom {
namespace {

/// Absent if it could not be a key.
Type keyTypeOf(ValueView json) {
    const Field tagged = taggedValue(json);
    const Type type = typeOfTag(tagged.name);
    const std::size_t size = tagged.value.bytes().size();
    const bool isScalar = type == Type::String || type == Type::Number || type == Type::Binary;
    return isScalar && size != 0 && size <= 2 * limits::partitionKeyBytes ? type : Type::Absent;
}

std::uint64_t hashOf(std::string_view bytes) {
    return std::hash<std::string_view>()(bytes);
}

/// Sums of these don't depend on the attributes' order, but do on which has which value.
std::uint64_t fieldHash(std::uint64_t nameHash, ValueView value) {
    return (hashOf(value.bytes()) ^ nameHash) * (nameHash | 1U);
}

/// Calls `hash(block, hashes)` to fill in each block's part of the result.
template <class Hash>
std::vector<std::uint64_t> hashRows(const RecordSet& items, Hash&& hash) {
    std::vector<std::uint64_t> hashes(items.size());
    std::vector<std::size_t> starts{0};
    for (const RecordBlockPtr& block : items.blocks())
        starts.push_back(starts.back() + block->size());
    parallelFor(items.blocks().size(), [&](std::size_t position) {
        const RecordBlock& block = *items.blocks()[position];
        std::vector<std::uint64_t> nameHashes(block.names.size());
        std::ranges::transform(block.names, nameHashes.begin(), hashOf);
        hash(block, nameHashes, std::span(hashes).subspan(starts[position], block.size()));
    });
    return hashes;
}

void count(KeyLike& use, Type type, std::size_t holders, std::size_t misfits) {
    if (use.type == Type::Absent)
        use.type = type;
    use.holders += holders;
    use.misfits += type != Type::Absent && type == use.type ? misfits : holders;
}

} // namespace

std::vector<KeyLike> keyLikeAttributes(const RecordSet& items) {
    std::vector<std::vector<KeyLike>> byBlock(items.blocks().size());
    parallelFor(byBlock.size(), [&](std::size_t position) {
        const RecordBlock& block = *items.blocks()[position];
        byBlock[position].resize(block.names.size());
        for (std::size_t row = 0; row < block.size(); ++row)
            block[row].forEachField([&](std::uint32_t nameId, ValueView json) {
                count(byBlock[position][nameId], keyTypeOf(json), 1, 0);
            });
    });
    std::vector<KeyLike> uses;
    std::unordered_map<std::string_view, std::size_t> positions;
    for (std::size_t block = 0; block < byBlock.size(); ++block) {
        for (std::size_t nameId = 0; nameId < byBlock[block].size(); ++nameId) {
            const std::string& name = items.blocks()[block]->names[nameId];
            const auto [position, isNew] = positions.try_emplace(name, uses.size());
            if (isNew)
                uses.push_back({name});
            const KeyLike& part = byBlock[block][nameId];
            count(uses[position->second], part.type, part.holders, part.misfits);
        }
    }
    std::erase_if(uses, [](const KeyLike& use) { return use.type == Type::Absent; });
    return uses;
}

std::vector<std::uint64_t> keyHashes(const RecordSet& items, const std::vector<KeyAttribute>& keys) {
    return hashRows(
        items, [&](const RecordBlock& block, const auto& nameHashes, std::span<std::uint64_t> hashes) {
            std::vector<const KeyAttribute*> keyOfName(block.names.size());
            std::ranges::transform(block.names, keyOfName.begin(),
                                   [&](const std::string& name) { return findNamed(keys, name); });
            for (std::size_t row = 0; row < block.size(); ++row) {
                std::uint64_t sum = 0;
                std::size_t found = 0;
                block[row].forEachField([&](std::uint32_t nameId, ValueView json) {
                    if (keyOfName[nameId] && keyTypeOf(json) == keyOfName[nameId]->type) {
                        sum += fieldHash(nameHashes[nameId], json);
                        ++found;
                    }
                });
                hashes[row] = found == keys.size() ? sum : 0;
            }
        });
}

std::size_t countRepeats(std::vector<std::uint64_t> hashes) {
    std::erase(hashes, 0);
    pdqsort(hashes.begin(), hashes.end());
    return static_cast<std::size_t>(hashes.end() - std::unique(hashes.begin(), hashes.end()));
}

std::vector<std::size_t> repeatedItems(const RecordSet& items) {
    const std::vector<std::uint64_t> hashes =
        hashRows(items, [](const RecordBlock& block, const auto& nameHashes, std::span<std::uint64_t> sums) {
            for (std::size_t row = 0; row < block.size(); ++row)
                block[row].forEachField([&](std::uint32_t nameId, ValueView json) {
                    sums[row] += fieldHash(nameHashes[nameId], json);
                });
        });
    std::vector<std::size_t> repeats;
    if (countRepeats(hashes) == 0)
        return repeats;
    std::unordered_map<std::uint64_t, std::size_t> firstRows;
    for (std::size_t row = 0; row < hashes.size(); ++row)
        if (const auto [first, isNew] = firstRows.try_emplace(hashes[row], row);
            !isNew && equalValues(items[first->second].toValue(), items[row].toValue()))
            repeats.push_back(row);
    return repeats;
}

} // namespace keyloom
