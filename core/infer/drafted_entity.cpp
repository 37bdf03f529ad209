#include "core/infer/drafted_entity.h"

#include "core/dynamo/condition_syntax.h"
#include "core/infer/attribute_types.h"
#include "core/infer/separation.h"
#include "core/infer/words.h"
#include "core/keys/template_renderer.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom::infer {
namespace {

const std::vector<ValueView>& valuesOf(const Draft& draft, const std::string& name) {
    const Column* column = findNamed(draft.columns, name);
    return column ? column->values : findNamed(draft.parts, name)->values;
}

/// The items that have everything that one of the key's templates needs.
Marks suppliersOf(const Draft& draft, std::size_t key) {
    Marks any(draft.size());
    for (const KeyCase& each : draft.keys[key]) {
        Marks all = draft.fits;
        for (const std::string& name : each.text.attributes())
            std::ranges::transform(all, draft.holders(valuesOf(draft, name)), all.begin(),
                                   std::logical_and());
        std::ranges::transform(any, all, any.begin(), std::logical_or());
    }
    return any;
}

/// Finds out why only some items have an index key.
class Sparseness {
public:
    Sparseness(Draft& draft, DraftedEntity& result)
        : m_draft(draft), m_table(draft.survey().table), m_result(result) {}

    /// By key attribute; empty where none is needed.
    std::vector<Condition> conditions() {
        std::vector<Condition> found(m_table.keys.size());
        for (std::size_t key = 0; key < found.size(); ++key)
            if (!m_draft.keys[key].empty() && holdersOf(key) != suppliersOf(m_draft, key))
                found[key] = conditionFor(key);
        return found;
    }

    Marks holdersOf(std::size_t key) const {
        return m_draft.holders(valuesOf(m_draft, m_table.keys[key].name));
    }

private:
    Condition conditionFor(std::size_t key) {
        const Marks holders = holdersOf(key);
        if (const auto known = m_known.find(holders); known != m_known.end())
            return known->second;
        const auto goesAlong = [&](const KeyPart& part) {
            return !part.stored && m_draft.holders(part.values) == holders;
        };
        const auto part = std::ranges::find_if(m_draft.parts, goesAlong);
        // Among a few items some attribute always differs, so a value that only the key has explains more.
        constexpr std::size_t few = 5;
        if (const auto condition = separatingCondition(m_draft, holders, m_draft.fits);
            condition && (part == m_draft.parts.end() || m_draft.size() > few))
            return m_known[holders] = *condition;
        if (part != m_draft.parts.end())
            return {Condition::Kind::Exists, {Operand::attribute(part->name)}};
        const double all = m_draft.weightOf(m_draft.fits);
        const double lacking = all - m_draft.weightOf(holders);
        // One item in several that lacks the key is more likely a slip than a design, so it stays literal.
        if (isNegligible(lacking, all) || (lacking < 1.5 && all > 2.5)) {
            m_draft.fits = holders;
            return {};
        }
        const auto index =
            std::ranges::find_if(m_table.indexes, [&](const IndexLayout& each) { return each.hasKey(key); });
        std::vector<std::string> taken = namesOf(m_draft.columns);
        std::ranges::copy(namesOf(m_result.flags), std::back_inserter(taken));
        const std::string flag = unusedName("in" + capitalised(index->name), taken);
        m_result.flags.push_back({flag, m_table.keys[key].name});
        return m_known[holders] = {Condition::Kind::Equal,
                                   {Operand::attribute(flag), Operand::constant(ValueView::boolean(true))}};
    }

    Draft& m_draft;
    const TableLayout& m_table;
    DraftedEntity& m_result;
    std::map<Marks, Condition> m_known;
};

/// Moves a condition from keys to their index, where that comes to the same.
void addSparseIndexes(const Draft& draft, const Sparseness& sparseness, std::vector<Condition>& conditions,
                      Entity& entity) {
    const TableLayout& table = draft.survey().table;
    for (const IndexLayout& index : table.indexes) {
        std::vector<std::size_t> own = index.keys();
        const bool isComplete = std::ranges::all_of(
            own, [&](std::size_t key) { return draft.isPlain[key] || !draft.keys[key].empty(); });
        std::erase_if(
            own, [&](std::size_t key) { return table.primary().hasKey(key) || draft.keys[key].empty(); });
        const auto sparse =
            std::ranges::find_if(own, [&](std::size_t key) { return !conditions[key].isEmpty(); });
        const auto goesAlong = [&](std::size_t key) {
            return sparseness.holdersOf(key) == sparseness.holdersOf(*sparse) &&
                   std::ranges::count_if(table.indexes,
                                         [&](const IndexLayout& each) { return each.hasKey(key); }) == 1;
        };
        if (!isComplete || sparse == own.end() || !std::ranges::all_of(own, goesAlong))
            continue;
        entity.when.push_back({index.name, toText(conditions[*sparse])});
        for (const std::size_t key : own)
            conditions[key] = {};
    }
}

std::vector<PinCase> pinOf(const std::vector<KeyCase>& cases, const Condition& sparse) {
    std::vector<PinCase> pin;
    for (const KeyCase& each : cases) {
        const Condition when = sparse.isEmpty()      ? each.when
                               : each.when.isEmpty() ? sparse
                                                     : Condition{.parts = {sparse, each.when}};
        pin.push_back({.when = when.isEmpty() ? "" : toText(when), .text = each.text.text()});
    }
    return pin;
}

void markFreeText(const Draft& draft, std::string_view delimiter, Entity& entity) {
    const auto holdsDelimiter = [&](ValueView value) {
        return value.is(Type::String) && value.bytes().find_first_of(delimiter) != std::string_view::npos;
    };
    for (const std::vector<KeyCase>& cases : draft.keys)
        for (const KeyCase& each : cases)
            for (const Template::Part& hole : each.text.parts())
                if (Attribute* attribute = hole.isHole ? findNamed(entity.attributes, hole.text) : nullptr;
                    attribute && refusesDelimiter(each.text, hole, *attribute))
                    attribute->freeText = std::ranges::any_of(valuesOf(draft, hole.text), holdsDelimiter);
}

} // namespace

DraftedEntity entityOf(Draft& draft, const std::string& typeAttribute, std::string_view delimiter) {
    const Survey& survey = draft.survey();
    DraftedEntity result;
    Entity& entity = result.entity;
    entity.name = draft.group->name;
    entity.table = survey.position == 0 ? "" : survey.table.name;
    entity.keyNamespace = draft.group->keyNamespace;
    if (const std::string type = draft.group->types()[0]; !typeAttribute.empty() && type != entity.name)
        entity.typeValue = type;

    Sparseness sparseness(draft, result);
    std::vector<Condition> conditions = sparseness.conditions();
    addSparseIndexes(draft, sparseness, conditions, entity);
    for (std::size_t key = 0; key < draft.keys.size(); ++key)
        if (!draft.keys[key].empty())
            entity.keys.push_back({survey.table.keys[key].name, pinOf(draft.keys[key], conditions[key])});

    for (const KeyPart& part : draft.parts) {
        if (!part.stored)
            entity.attributes.emplace_back(part.attribute).optional =
                draft.holders(part.values) != draft.fits;
    }
    std::ranges::move(storedAttributes(draft, typeAttribute.empty()), std::back_inserter(entity.attributes));
    for (const Named<std::string>& flag : result.flags)
        entity.attributes.push_back({.name = flag.name, .type = AttributeType::Boolean, .stored = false});
    markFreeText(draft, delimiter, entity);
    return result;
}

} // namespace keyloom::infer
