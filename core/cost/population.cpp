#include "core/cost/population.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cost {
namespace {

using From = samples::ExpectedCount::From;
using samples::Reference;

constexpr double usualCount = 1000;

/// Those of the terms that the entry has from the reference, under the source's names.
Terms inSource(const ChartEntry& entry, const Reference& reference, const Terms& terms,
               Terms* own = nullptr) {
    Terms theirs;
    for (const auto* shares : {&reference.matched, &reference.taken}) {
        for (const Reference::Share& share : *shares) {
            for (const Term& term : terms) {
                if (term.attribute != entry.attributes[share.slot].name)
                    continue;
                theirs.push_back({share.from, term.cut});
                if (own)
                    own->push_back(term);
            }
        }
    }
    return theirs;
}

/// A cut adds nothing beside the whole value, nor a time bucket beside a finer one.
Terms withoutImplied(const Terms& terms) {
    Terms kept;
    for (const Term& term : terms) {
        const auto implies = [&](const Term& other) {
            return term.cut && other.attribute == term.attribute &&
                   (!other.cut ||
                    (other.cut->kind > term.cut->kind && other.cut->kind != Filter::Kind::Shard));
        };
        if (std::ranges::none_of(terms, implies))
            addOnce(kept, term);
    }
    return kept;
}

} // namespace

Term termOf(const Template::Part& hole) {
    Term term{hole.text};
    for (const Filter& filter : hole.filters)
        if (filter.kind >= Filter::Kind::Year)
            term.cut = filter;
    return term;
}

Terms termsOf(const Template& text) {
    Terms terms;
    for (const Template::Part& part : text.parts())
        if (part.isHole)
            addOnce(terms, termOf(part));
    return terms;
}

Terms termsOf(const std::vector<std::string>& attributes) {
    Terms terms;
    for (const std::string& name : attributes)
        terms.push_back({name});
    return terms;
}

std::string termsInWords(const Terms& terms) {
    std::vector<std::string> words;
    for (const Term& term : terms)
        words.push_back(term.cut
                            ? fmt::format("{} of {}", filterNames()[static_cast<std::size_t>(term.cut->kind)],
                                          term.attribute)
                            : term.attribute);
    return listInWords(words);
}

Population::Population(const Model& model, const Chart& chart)
    : m_model(model), m_chart(chart), m_references(samples::findReferences(model, chart)),
      m_counts(samples::expectedCounts(model, chart, m_references, usualCount)) {
    m_references.of.resize(chart.entries.size());
    for (const Entity& entity : model.entities)
        for (const Attribute& attribute : entity.attributes)
            if (attribute.distinct)
                m_statedDistinct.emplace(attribute.name, &entity);
}

std::size_t Population::entityOf(std::size_t entry) const {
    return entry < m_counts.size() ? entry
                                   : positionOf(m_chart.entries, m_chart.entries[entry].markerOf).value();
}

double Population::count(std::size_t entry, Working* working) const {
    const std::size_t entity = entityOf(entry);
    const samples::ExpectedCount& expected = m_counts[entity];
    const bool isDerived = expected.from == From::Parent || expected.from == From::Child;
    if (working && isDerived)
        count(expected.other, working);
    const auto step = [&] {
        const std::string& name = m_chart.entries[entity].name;
        Step made{name + " records", figure(expected.count), Subject::ofEntity(name), "count"};
        if (!isDerived)
            return made;
        made.text =
            fmt::format("{} {} {} {} each = {}", figure(m_counts[expected.other].count),
                        m_chart.entries[expected.other].name, expected.from == From::Parent ? "×" : "÷",
                        figure(expected.fanOut), made.text);
        return expected.link ? Step{made.label, made.text, Subject::ofLink(expected.link->name), "fanOut"}
                             : made;
    };
    note(working, step, expected.isGuess || expected.from == From::Nothing);
    return expected.count;
}

/// The count that the entry's follows from in the end.
const samples::ExpectedCount& Population::originOf(std::size_t entry, bool* isGuess) const {
    const samples::ExpectedCount& expected = m_counts[entityOf(entry)];
    if (isGuess && expected.isGuess)
        *isGuess = true;
    return expected.from == From::Model || expected.from == From::Nothing ? expected
                                                                          : originOf(expected.other, isGuess);
}

bool Population::isCounted(std::size_t entry) const {
    return originOf(entry).from == From::Model;
}

bool Population::hasStatedRatio(std::size_t entry, std::size_t other) const {
    bool isGuess = false;
    const bool shareOrigin = &originOf(entry, &isGuess) == &originOf(other, &isGuess);
    return !isGuess && (shareOrigin || (isCounted(entry) && isCounted(other)));
}

bool Population::identifies(std::size_t entry, const Terms& terms) const {
    const ChartEntry& entity = m_chart.entries[entry];
    const auto isWhole = [&](const std::string& name) { return contains(terms, Term{name}); };
    return (!entity.identity.empty() && std::ranges::all_of(entity.identity, isWhole)) ||
           std::ranges::any_of(entity.attributes,
                               [&](const Attribute& each) { return each.unique && isWhole(each.name); });
}

/// Takes out of `left` the terms that come from parents, and returns their combinations.
double Population::throughParents(std::size_t entry, const Terms& terms, Terms& left,
                                  Working* working) const {
    const ChartEntry& entity = m_chart.entries[entry];
    const std::vector<Reference>& references = m_references.of[entry];
    const auto best = std::ranges::max_element(
        references, {}, [&](const Reference& each) { return inSource(entity, each, left).size(); });
    Terms covered;
    const Terms fresh = best == references.end() ? Terms() : inSource(entity, *best, left, &covered);
    if (fresh.empty())
        return 1;
    std::erase_if(left, [&](const Term& term) { return contains(covered, term); });

    const auto amongParents = [&](const Terms& theirs) {
        return std::max(1.0, std::min(distinct(best->source, theirs, working), count(best->source)));
    };
    Terms theirs = inSource(entity, *best, terms);
    double combinations = amongParents(theirs);
    // A stated fan-out outranks counts that disagree with it.
    if (const Link* link = best->link; link && link->fanOut > 0 && identifies(best->source, theirs)) {
        combinations = count(entry) / *link->fanOut;
        note(working, [&] {
            return Step{fmt::format("{} per {}", link->child, link->parent), figure(*link->fanOut),
                        Subject::ofLink(link->name), "fanOut"};
        });
    }
    std::erase_if(theirs, [&](const Term& term) { return contains(fresh, term); });
    return combinations / amongParents(theirs) * throughParents(entry, terms, left, working);
}

double Population::distinct(std::size_t entry, const Terms& terms, Working* working) const {
    if (identifies(entry, terms))
        return std::max(1.0, count(entry, working));
    const Terms all = withoutImplied(terms);
    Terms left;
    Terms stated;
    for (const Term& term : all) {
        const Attribute* own = findNamed(m_model.entities[entityOf(entry)].attributes, term.attribute);
        (own && own->distinct ? stated : left).push_back(term);
    }
    double combinations = throughParents(entry, all, left, working);
    for (const Terms* some : {&stated, &left})
        for (const Term& term : *some)
            combinations *= valuesOf(entry, term, working);
    return std::clamp(combinations, 1.0, 1e60);
}

double Population::recordsPer(std::size_t entry, const Terms& terms, Working* working) const {
    if (identifies(entry, terms))
        return 1;
    const double records = count(entry, working);
    const double groups = distinct(entry, terms, working);
    if (!terms.empty())
        note(working, [&] {
            return Step{
                fmt::format("{} per {}", m_chart.entries[entry].name, termsInWords(terms)),
                fmt::format("{} ÷ {} = {}", figure(records), figure(groups), figure(records / groups))};
        });
    return records / groups;
}

std::optional<double> Population::hottestShare(std::size_t entry, const std::string& name,
                                               Working* working) const {
    const ChartEntry& entity = m_chart.entries[entry];
    if (const Attribute* attribute = findNamed(entity.attributes, name);
        attribute && attribute->hottestShare) {
        note(working, [&] {
            return Step{fmt::format("Busiest {}", name),
                        percent(*attribute->hottestShare) + " of the traffic",
                        Subject::ofEntity(entity.name, name), "hottestShare"};
        });
        return std::clamp(*attribute->hottestShare, 0.0, 1.0);
    }
    for (const Reference& reference : m_references.of[entry])
        if (const Terms theirs = inSource(entity, reference, {{name}}); !theirs.empty())
            return hottestShare(reference.source, theirs[0].attribute, working);
    return std::nullopt;
}

double Population::busiestShare(std::size_t entry, const Terms& terms, Working* working) const {
    const auto inUse = [&](const Terms& some) {
        return std::max(1.0, std::min(distinct(entry, some, working), count(entry)));
    };
    double share = 1 / inUse(terms);
    double most = 1;
    for (const Term& term : withoutImplied(terms)) {
        const auto hottest = hottestShare(entry, term.attribute, working);
        if (!hottest)
            continue;
        share *= std::max(1.0, *hottest * inUse({term}));
        most = term.cut ? most : std::min(most, *hottest);
    }
    return std::min(share, most);
}

} // namespace keyloom::cost
