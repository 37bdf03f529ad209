#include "core/samples/record_maker.h"

#include "core/keys/attribute_values.h"
#include "core/support/lists.h"

#include <cmath>
#include <numeric>

namespace keyloom::samples {
namespace {

using Kind = Ingredient::Kind;

/// The transform computes such an attribute anew, so a record holds it only for others to take.
bool isTakenFrom(const Recipe& source, const std::string& name, const Recipes& recipes) {
    for (const Recipe& recipe : recipes.of)
        for (const Reference& reference : recipe.references)
            for (const auto* shares : {&reference.matched, &reference.taken})
                if (&recipes.of[reference.source] == &source &&
                    std::ranges::count(*shares, name, &Reference::Share::from) != 0)
                    return true;
    return false;
}

std::uint64_t poolSize(const Recipe& recipe, const Attribute& attribute) {
    const auto count = static_cast<double>(recipe.count);
    const auto pools =
        static_cast<double>(std::ranges::count(recipe.ingredients, Kind::Pooled, &Ingredient::kind));
    const double wanted = attribute.distinct ? std::min(*attribute.distinct, std::max(count / 2, 3.0))
                                             : std::max(std::pow(count, 1 / std::min(pools + 1, 3.0)), 3.0);
    return static_cast<std::uint64_t>(std::max(wanted, 1.0));
}

} // namespace

RecordMaker::RecordMaker(const Recipe& recipe, const Recipes& recipes, const std::vector<Made>& made,
                         std::uint64_t seed)
    : m_recipe(recipe), m_attributes(recipe.entry->attributes), m_made(made),
      m_seed(Dice::seedFor(seed, recipe.entry->name)) {
    for (std::size_t slot = 0; slot < m_attributes.size(); ++slot) {
        const Attribute& attribute = m_attributes[slot];
        const bool isComputed = recipe.ingredients[slot].kind == Kind::Computed;
        m_seeds.push_back(Dice::seedFor(m_seed, attribute.name));
        m_poolSizes.push_back(poolSize(recipe, attribute));
        m_isWritten.push_back(!isComputed || isTakenFrom(recipe, attribute.name, recipes));
        auto& renderer = m_computed.emplace_back();
        if (isComputed)
            renderer.emplace(Template::parse(attribute.computed), m_attributes);
    }
    for (const Reference& reference : recipe.references) {
        const RecordSet& records = made[reference.source].records;
        Join& join = m_joins.emplace_back(reference.matched.empty() ? 0 : records.size());
        for (std::size_t row = 0; row < join.size(); ++row) {
            join[row].second = static_cast<std::uint32_t>(row);
            for (const Reference::Share& share : reference.matched)
                join[row].first = hashWith(join[row].first, records[row][share.from].bytes());
        }
        std::ranges::sort(join);
    }
    if (!recipe.references.empty())
        spreadOverParents(recipes.of[recipe.references[0].source],
                          made[recipe.references[0].source].records.size());
}

/// Siblings are drawn one after another, so that the awkward first values meet in one partition.
void RecordMaker::spreadOverParents(const Recipe& parent, std::size_t parents) {
    const Link* link = m_recipe.references[0].link;
    const Attribute* counter = link ? findNamed(parent.entry->attributes, link->counter) : nullptr;
    const bool isEven = m_recipe.count < 2 * parents || (counter && (counter->min || counter->max));
    std::vector<std::uint64_t> shares(parents);
    for (std::size_t row = 0; row < parents; ++row)
        shares[row] = isEven ? 1 : row == 0 ? 6 : 2 + Dice(m_seed, row).below(5);
    std::partial_sum(shares.begin(), shares.end(), shares.begin());
    for (const std::uint64_t share : shares)
        m_childrenEnd.push_back(
            static_cast<std::uint32_t>((share * m_recipe.count + shares.back() - 1) / shares.back()));
}

std::uint32_t RecordMaker::chooseRow(std::size_t reference, std::uint32_t draw, const Draft& draft,
                                     Dice& dice) const {
    const Reference& wanted = m_recipe.references[reference];
    const std::size_t rows = m_made[wanted.source].records.size();
    if (rows == 0 || (wanted.isOptional && dice.oneIn(4)))
        return noRow;
    if (reference == 0 && draw < m_recipe.count)
        return static_cast<std::uint32_t>(std::ranges::upper_bound(m_childrenEnd, draw) -
                                          m_childrenEnd.begin());
    if (wanted.matched.empty())
        return static_cast<std::uint32_t>(dice.below(rows));
    std::uint64_t hash = 0;
    for (const Reference::Share& share : wanted.matched)
        hash = hashWith(hash, draft.values[share.slot].bytes());
    const Join& join = m_joins[reference];
    const auto first = std::ranges::lower_bound(join, Join::value_type(hash, 0));
    const std::span suitable(first, std::ranges::upper_bound(join, Join::value_type(hash, noRow)));
    return suitable.empty() ? noRow : dice.pick(suitable).second;
}

bool RecordMaker::isPresent(std::size_t slot, std::uint32_t draw, const Draft& draft) const {
    const std::size_t leader = m_recipe.ingredients[slot].leader;
    if (!m_attributes[leader].optional || m_recipe.ingredients[leader].isNeeded ||
        m_attributes[leader].defaultValue || m_attributes[leader].generate != Generator::None)
        return true;
    if (m_recipe.ingredients[leader].kind == Kind::Taken)
        return static_cast<bool>(draft.values[leader]);
    return draw < 2 ? draw == 0 : !Dice(~m_seeds[leader], draw).oneIn(3);
}

ValueView RecordMaker::compute(std::size_t slot, Draft& draft) const {
    const TemplateRenderer& renderer = *m_computed[slot];
    ByteBuffer& out = draft.buffers[slot];
    if (renderer.firstMissing(draft.values) || renderer.render(draft.values, out))
        return {};
    if (const auto source = renderer.bareSlot(); source && m_attributes[slot].type != AttributeType::String)
        return draft.values[*source];
    const Type type = storedType(m_attributes[slot].type);
    return {type == Type::Number || type == Type::Bool ? type : Type::String, out.view()};
}

ValueView RecordMaker::makeValue(std::size_t slot, std::uint32_t draw, std::uint64_t moment,
                                 Draft& draft) const {
    const Ingredient& ingredient = m_recipe.ingredients[slot];
    ByteBuffer& out = draft.buffers[slot];
    Dice dice(m_seeds[slot], draw);
    if (ingredient.kind == Kind::Serial)
        return ingredient.maker.nth(draw, out);
    if (ingredient.kind == Kind::Pooled)
        return ingredient.maker.nth(dice.below(m_poolSizes[slot]), out);
    if (ingredient.kind == Kind::Any)
        return ingredient.maker.any(draw, moment, dice, out);
    const std::uint32_t parent = draft.sources[0];
    if (draw < m_recipe.count && parent != noRow)
        return ingredient.maker.nth(draw - (parent == 0 ? 0 : m_childrenEnd[parent - 1]), out);
    return ingredient.maker.nth(
        dice.below(4 + 4 * m_recipe.count / std::max<std::size_t>(m_childrenEnd.size(), 1)), out);
}

bool RecordMaker::make(std::uint32_t draw, Draft& draft, const Made* own, std::size_t row) const {
    draft.values.assign(m_attributes.size(), {});
    draft.buffers.resize(m_attributes.size());
    draft.sources.clear();
    Dice dice(~m_seed, draw);
    for (const Reference& reference : m_recipe.references) {
        const std::uint32_t chosen =
            draft.sources.emplace_back(chooseRow(draft.sources.size(), draw, draft, dice));
        if (chosen == noRow) {
            const auto isAbsent = [&](const Reference::Share& share) { return !draft.values[share.slot]; };
            if (reference.isOptional || std::ranges::any_of(reference.matched, isAbsent))
                continue;
            return false;
        }
        const RecordView source = m_made[reference.source].records[chosen];
        for (const Reference::Share& share : reference.taken)
            draft.values[share.slot] = source[share.from];
    }
    // The second record of every twenty ties with the first.
    const std::uint64_t moment = Dice(m_seed + 1, draw % 20 == 1 ? draw - 1 : draw).bits();
    for (std::size_t slot = 0; slot < m_attributes.size(); ++slot) {
        const Ingredient& ingredient = m_recipe.ingredients[slot];
        ByteBuffer& out = draft.buffers[slot];
        out.truncate(0);
        if (ingredient.kind == Kind::Computed) {
            draft.values[slot] = compute(slot, draft);
        } else if (ingredient.kind == Kind::Counter) {
            const std::int64_t fewest =
                ingredient.maker.scale() ? std::max<std::int64_t>(ingredient.maker.scale()->low(), 0) : 0;
            out += std::to_string(own ? own->counters.at(slot)[row] : fewest);
            draft.values[slot] = {Type::Number, out.view()};
        } else if (ingredient.kind != Kind::Taken && isPresent(slot, draw, draft)) {
            draft.values[slot] = makeValue(slot, draw, moment, draft);
        }
    }
    return true;
}

void RecordMaker::write(const Draft& draft, RecordBlockBuilder& out) const {
    for (std::size_t slot = 0; slot < m_attributes.size(); ++slot)
        if (draft.values[slot] && m_isWritten[slot])
            out.add(m_attributes[slot].name, draft.values[slot]);
}

} // namespace keyloom::samples
