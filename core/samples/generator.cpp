#include "core/samples/generator.h"

#include "core/keys/transform.h"
#include "core/samples/record_maker.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QSet>
#include <fmt/core.h>

namespace keyloom {
namespace {

using namespace samples;
using Kind = Ingredient::Kind;

constexpr std::size_t blockRows = 2048;
constexpr std::size_t blocksAtOnce = 32;
/// An entity is given up after this many draws in a row fail.
constexpr std::size_t mostFailures = 4000;

/// A block of draws, with what is needed to accept or reject each.
struct Candidates {
    std::uint32_t firstDraw = 0;
    RecordBlockPtr records;
    /// These are by row; `marks` and `sources` have a run of equal length for each.
    std::vector<bool> valid;
    /// Hashes of what no other record may have. 0 stands for nothing.
    std::vector<std::uint64_t> marks;
    std::vector<std::uint32_t> sources;
    std::string refusal;
};

std::uint64_t markOf(std::uint64_t hash, const std::vector<std::size_t>& group, const Recipe& recipe,
                     const RecordMaker::Draft& draft) {
    for (const std::size_t slot : group) {
        const Attribute& attribute = recipe.entry->attributes[slot];
        const ValueView value = draft.values[slot];
        if (!value)
            return 0;
        hash = attribute.ignoreCase ? hashWith(hash, toLower(value.bytes())) : hashWith(hash, value.bytes());
    }
    return hash;
}

/// Draws one entity's records until it has its count.
class Drawing {
public:
    Drawing(const Chart& chart, const Recipes& recipes, std::size_t entity, std::vector<Made>& made,
            const RecordMaker& maker, QSet<std::uint64_t>& marks)
        : m_recipes(recipes), m_recipe(recipes.of[entity]), m_made(made), m_own(made[entity]), m_maker(maker),
          m_marks(marks), m_transformer(chart, *m_recipe.entry),
          m_primary(chart.tableOf(*m_recipe.entry).primary()),
          m_salt(Dice::seedFor(0, m_recipe.entry->name)) {
        // The table key is checked as it is rendered, and an id that never repeats needs no check.
        std::ranges::copy_if(m_recipe.distinct, std::back_inserter(m_groups),
                             [&](const std::vector<std::size_t>& group) {
                                 return std::ranges::none_of(group, [&](std::size_t slot) {
                                     return m_recipe.ingredients[slot].kind == Kind::Serial &&
                                            m_recipe.ingredients[slot].maker.neverRepeats();
                                 });
                             });
    }

    /// Returns why it fell short, if it did.
    std::string run(const std::function<void(std::size_t)>& report) {
        for (std::size_t next = 0; missing() != 0 && m_failures < mostFailures;) {
            const std::size_t wanted =
                std::min(next < m_recipe.count ? m_recipe.count - next : 2 * missing() + 100,
                         blocksAtOnce * blockRows);
            std::vector<Candidates> blocks((wanted + blockRows - 1) / blockRows);
            parallelFor(blocks.size(), [&](std::size_t block) {
                blocks[block] =
                    draw(next + block * blockRows, std::min(blockRows, wanted - block * blockRows));
            });
            for (const Candidates& block : blocks)
                select(block);
            next += wanted;
            report(m_own.draws.size());
        }
        m_own.records = m_records.finish();
        for (std::size_t slot = 0; slot < m_recipe.ingredients.size(); ++slot)
            if (m_recipe.ingredients[slot].kind == Kind::Counter)
                m_own.counters[slot].resize(m_own.draws.size());
        if (missing() * 10 <= m_recipe.count)
            return {};
        return m_refusal.empty() ? "Its keys, unique values and parents allow no more." : m_refusal;
    }

private:
    std::size_t missing() const { return m_recipe.count - m_own.draws.size(); }

    Candidates draw(std::size_t first, std::size_t count) const {
        Candidates block{static_cast<std::uint32_t>(first)};
        RecordBlockBuilder builder;
        RecordMaker::Draft draft;
        for (std::size_t row = 0; row < count; ++row) {
            block.valid.push_back(m_maker.make(static_cast<std::uint32_t>(first + row), draft));
            m_maker.write(draft, builder);
            builder.endRecord();
            block.marks.push_back(0);
            for (std::size_t group = 0; group < m_groups.size(); ++group)
                block.marks.push_back(markOf(m_salt + group, m_groups[group], m_recipe, draft));
            draft.sources.resize(m_recipe.references.size());
            block.sources.insert(block.sources.end(), draft.sources.begin(), draft.sources.end());
        }
        block.records = builder.finish();
        if (m_recipe.entry->isIn(m_primary))
            checkKeys(block);
        return block;
    }

    void checkKeys(Candidates& block) const {
        const ItemBlock items = m_transformer.transform(block.records);
        const std::vector<std::size_t> keys = m_primary.keys();
        for (std::size_t row = 0; row < block.valid.size(); ++row) {
            const ItemView item(items, row);
            if (block.valid[row] && !item.exists() && block.refusal.empty())
                block.refusal =
                    m_transformer.transformOne((*block.records)[row].toValue()).refusal.value().message;
            block.valid[row] = block.valid[row] && item.exists();
            std::uint64_t& mark = block.marks[row * (m_groups.size() + 1)];
            mark = m_recipe.entry->table + 1;
            for (const std::size_t key : keys)
                mark = hashWith(mark, item.key(key).bytes());
        }
    }

    /// The counts that a record with these sources adds to; none if one of them is at its maximum.
    std::optional<std::vector<std::uint32_t*>> countersOf(std::span<const std::uint32_t> sources) const {
        std::vector<std::uint32_t*> counters;
        for (std::size_t each = 0; each < sources.size(); ++each) {
            const Reference& reference = m_recipe.references[each];
            if (!reference.link || reference.link->counter.empty() || sources[each] == RecordMaker::noRow)
                continue;
            const Recipe& parent = m_recipes.of[reference.source];
            const std::size_t slot = positionOf(parent.entry->attributes, reference.link->counter).value();
            if (parent.ingredients[slot].kind != Kind::Counter)
                continue;
            std::uint32_t& count = m_made[reference.source].counters.at(slot)[sources[each]];
            if (const auto& scale = parent.ingredients[slot].maker.scale();
                scale && std::cmp_greater_equal(count, scale->high()))
                return std::nullopt;
            counters.push_back(&count);
        }
        return counters;
    }

    bool accept(const Candidates& block, std::size_t row) {
        const auto marks = std::span(block.marks).subspan(row * (m_groups.size() + 1), m_groups.size() + 1);
        if (!block.valid[row] || std::ranges::any_of(marks, [&](std::uint64_t mark) {
                return mark != 0 && m_marks.contains(mark);
            }))
            return false;
        const auto counters = countersOf(
            std::span(block.sources).subspan(row * m_recipe.references.size(), m_recipe.references.size()));
        if (!counters)
            return false;
        for (std::uint32_t* count : *counters)
            ++*count;
        for (const std::uint64_t mark : marks)
            m_marks.insert(mark);
        return true;
    }

    void select(const Candidates& block) {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < block.valid.size() && missing() != 0; ++row) {
            ++m_failures;
            if (!accept(block, row))
                continue;
            m_failures = 0;
            rows.push_back(row);
            m_own.draws.push_back(static_cast<std::uint32_t>(block.firstDraw + row));
        }
        m_refusal = block.refusal;
        if (rows.size() == block.valid.size()) {
            m_records.add(block.records);
            return;
        }
        for (const std::size_t row : rows)
            m_records.add(*block.records, row);
    }

    const Recipes& m_recipes;
    const Recipe& m_recipe;
    std::vector<Made>& m_made;
    Made& m_own;
    const RecordMaker& m_maker;
    QSet<std::uint64_t>& m_marks;
    Transformer m_transformer;
    const IndexLayout& m_primary;
    std::uint64_t m_salt;
    std::vector<std::vector<std::size_t>> m_groups;
    RecordSetBuilder m_records;
    std::size_t m_failures = 0;
    std::string m_refusal;
};

/// The same draws again, now that their counters and those of their originals are known.
RecordSet recounted(const RecordMaker& maker, const Made& own, const Task& task) {
    std::vector<RecordBlockPtr> blocks((own.draws.size() + blockRows - 1) / blockRows);
    parallelFor(blocks.size(), [&](std::size_t block) {
        task.throwIfCancelled();
        RecordBlockBuilder builder;
        RecordMaker::Draft draft;
        for (std::size_t row = block * blockRows; row < std::min((block + 1) * blockRows, own.draws.size());
             ++row) {
            maker.make(own.draws[row], draft, &own, row);
            maker.write(draft, builder);
            builder.endRecord();
        }
        blocks[block] = builder.finish();
    });
    return RecordSet(blocks);
}

} // namespace

Model GeneratedSamples::appliedTo(Model model) const {
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity)
        model.entities[entity].samples = records.at(entity);
    return model;
}

GeneratedSamples generateSamples(const Model& model, std::size_t total, std::uint64_t seed, Task& task) {
    if (total > mostGeneratedRecords)
        throw Error(fmt::format("{} is more than the limit of {}.", counted(total, "record"),
                                counted(mostGeneratedRecords, "record")));
    const Chart chart = flatten(model);
    const Recipes recipes = planRecipes(model, chart, total, seed);
    std::vector<Made> made(recipes.of.size());
    std::vector<std::optional<RecordMaker>> makers(recipes.of.size());
    QSet<std::uint64_t> marks;
    marks.reserve(static_cast<qsizetype>(total));
    GeneratedSamples result;
    std::size_t done = 0;
    for (const std::size_t entity : recipes.order) {
        const Recipe& recipe = recipes.of[entity];
        Drawing drawing(chart, recipes, entity, made, makers[entity].emplace(recipe, recipes, made, seed),
                        marks);
        const std::string cause =
            drawing.run([&](std::size_t count) { task.report(done + count, total); }) + recipe.entry->fault;
        done += made[entity].draws.size();
        if (!cause.empty())
            result.notes.push_back(fmt::format("{} got only {}. {}", recipe.entry->name,
                                               counted(made[entity].draws.size(), "record"), cause));
    }
    if (result.notes.empty() && done * 10 < total * 9)
        result.notes.push_back(
            fmt::format("The model's entities, keys and domains allow only {}.", counted(done, "record")));

    std::vector<bool> changed(made.size());
    for (const std::size_t entity : recipes.order) {
        changed[entity] = !made[entity].counters.empty() ||
                          std::ranges::any_of(recipes.of[entity].references, [&](const Reference& each) {
                              const auto isId = [&](const Reference::Share& share) {
                                  return contains(chart.entries[each.source].identity, share.from);
                              };
                              return changed[each.source] && !std::ranges::all_of(each.taken, isId);
                          });
        if (changed[entity])
            made[entity].records = recounted(*makers[entity], made[entity], task);
    }
    for (Made& each : made)
        result.records.push_back(std::move(each.records));
    return result;
}

} // namespace keyloom
