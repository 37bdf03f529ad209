#include "core/prove/form_theory.h"

#include "core/dynamo/number.h"
#include "core/keys/attribute_values.h"

namespace keyloom::prove {

using namespace relation;

FormTheory::FormTheory(const Scenario& scenario, Facts& facts) : m_scenario(scenario), m_facts(facts) {
    const auto valueOf = [&](const Hole& hole) { return scenario.variables()[hole.variable].node; };
    for (const Hole& hole : scenario.holes()) {
        if (hole.form.isValue ||
            std::ranges::any_of(m_images, [&](const Hole* image) { return image->node == hole.node; }))
            continue;
        for (const Hole* image : m_images)
            if (image->form.isLike(hole.form))
                m_links.push_back({valueOf(*image), valueOf(hole), image->node, hole.node,
                                   relationMapOf(image->form, hole.form)});
        m_images.push_back(&hole);
    }
}

bool FormTheory::learnTimePrefixes() {
    for (const Hole* start : m_images)
        for (const Hole& whole : m_scenario.holes())
            if (whole.variable == start->variable && start->form.timeWidth != 0 &&
                start->form.timeWidth < whole.form.timeWidth &&
                !m_facts.learn(start->node, whole.node, prefix))
                return false;
    return true;
}

bool FormTheory::followLinks() {
    for (bool changed = !m_links.empty(); changed;) {
        const Facts::Mark start = m_facts.mark();
        for (const Link& link : m_links) {
            const Relations forms = formRelations(link.map, m_facts.between(link.leftValue, link.rightValue));
            if (!m_facts.learn(link.leftForm, link.rightForm, forms))
                return false;
            const Relations values = valueRelations(link.map, m_facts.between(link.leftForm, link.rightForm));
            if (!m_facts.learn(link.leftValue, link.rightValue, values))
                return false;
        }
        changed = m_facts.mark() != start;
    }
    return true;
}

/// An admitted constant is a value like any other, so a link's map holds between it and the variable.
bool FormTheory::carryToForms(std::size_t variable, ValueView constant, Relations relations) {
    for (const Hole* image : m_images) {
        const Attribute& attribute = *image->form.attribute;
        Value converted;
        if (image->variable != variable || !admitValue(attribute, constant, converted).empty() || converted ||
            comparableForm(attribute, constant) != constant)
            continue;
        const auto [map, isNew] = m_ownMaps.try_emplace(image);
        if (isNew)
            map->second = relationMapOf(image->form, image->form);
        const Relations forms = formRelations(map->second, relations);
        if (Value written = image->form.write(constant);
            written && !m_facts.learn(image->node, keep(std::move(written)), forms))
            return false;
    }
    return true;
}

/// An integer above 4 is 5 at least.
bool FormTheory::roundToIntegers(Node node) {
    for (Node other = m_scenario.nodeCount(), end = m_facts.size(); other < end; ++other) {
        const ValueView bound = m_facts.constantAt(other);
        const Relations known = m_facts.between(node, other);
        if ((known != before && known != after) || !bound.is(Type::Number) ||
            !isPlainInteger(bound.bytes()) || bound.bytes().size() > 18)
            continue;
        const Value next = Value::integer(std::stoll(bound.text()) + (known == after ? 1 : -1));
        if (!m_facts.learn(node, keep(next), known | same))
            return false;
    }
    return true;
}

bool FormTheory::fitBounds(std::size_t variable) {
    const Attribute& attribute = *m_scenario.variables()[variable].attribute;
    const Node node = m_scenario.variables()[variable].node;
    // Only a value that is ordered against a bound is refused by it.
    for (const auto& [bound, refused] :
         {std::pair(&attribute.min, less), std::pair(&attribute.max, greater)}) {
        if (!*bound)
            continue;
        const ValueView constant = keep(comparableForm(attribute, *bound));
        if (!m_facts.learn(node, constant,
                           relationsOfTypes(storedType(attribute.type), constant.type()) & ~refused))
            return false;
    }
    if (attribute.type == AttributeType::Integer && !roundToIntegers(node))
        return false;
    for (Node other = m_scenario.nodeCount(), end = m_facts.size(); other < end; ++other)
        if (const Relations known = m_facts.between(node, other);
            (known & unrelated) == 0 && !carryToForms(variable, m_facts.constantAt(other), known))
            return false;
    return true;
}

/// Each variable is tried on its own, which lets more through than trying them together would.
bool FormTheory::fitList(std::size_t variable) {
    const Variable& subject = m_scenario.variables()[variable];
    const std::vector<Value> values = listedValues(*subject.attribute);
    return values.empty() || std::ranges::any_of(values, [&](const Value& value) {
               const Facts::Mark start = m_facts.mark();
               const bool fits = m_facts.learn(subject.node, value, same) &&
                                 carryToForms(variable, value, same) && followLinks();
               m_facts.undoTo(start);
               return fits;
           });
}

bool FormTheory::fitDomains(std::span<const std::uint8_t> slots) {
    const auto allPresentOnes = [&](bool (FormTheory::*fit)(std::size_t)) {
        for (std::size_t variable = 0; variable < m_scenario.variables().size(); ++variable)
            if (slots[m_scenario.variables()[variable].slot] == presence::present && !(this->*fit)(variable))
                return false;
        return true;
    };
    return allPresentOnes(&FormTheory::fitBounds) && followLinks() && allPresentOnes(&FormTheory::fitList);
}

} // namespace keyloom::prove
