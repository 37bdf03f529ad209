#include "core/strategies/questions.h"

#include "core/dynamo/condition_syntax.h"
#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/strategies/traits.h"

#include <fmt/core.h>

#include <charconv>

namespace keyloom {

using Kind = StrategyInput::Kind;

Questions::Questions(const Model& model, const Chart& chart, const Answers& answers, Subject selected,
                     StaleAnswers stale)
    : m_model(model), m_chart(chart), m_answers(answers), m_selected(std::move(selected)), m_stale(stale) {}

Names Questions::ask(StrategyInput input) {
    if (const auto given = m_answers.find(input.label); given != m_answers.end()) {
        const Names& answer = given->second;
        const bool isTyped = input.kind == Kind::Text || input.kind == Kind::Condition;
        const auto stray = std::ranges::find_if(
            answer, [&](const std::string& each) { return !isTyped && !contains(input.choices, each); });
        if (input.kind != Kind::Several && answer.size() != 1)
            throw Error(input.label, "Give one answer.");
        if (stray == answer.end())
            input.answer = answer;
        else if (m_stale == StaleAnswers::Refuse)
            throw Error(input.label, fmt::format("\"{}\" is not one of the choices.{}", *stray,
                                                 didYouMean(*stray, input.choices)));
    }
    return m_inputs.emplace_back(std::move(input)).answer;
}

std::string Questions::typed(StrategyInput input) {
    const std::string answer(trimmed(ask(std::move(input))[0]));
    if (answer.empty())
        throw Error(m_inputs.back().label, "Fill this in.");
    return answer;
}

std::string Questions::one(const std::string& label, Names choices, const std::string& preset,
                           const std::string& whyNone) {
    if (choices.empty())
        throw Error(whyNone);
    const std::string chosen = contains(choices, preset) ? preset : choices[0];
    return ask({Kind::One, label, std::move(choices), {}, {chosen}})[0];
}

std::string Questions::optional(const std::string& label, Names choices, const std::string& noneTitle,
                                const std::string& preset) {
    const std::string chosen = contains(choices, preset) ? preset : "";
    choices.emplace_back();
    return ask({Kind::One, label, std::move(choices), noneTitle, {chosen}})[0];
}

Names Questions::several(const std::string& label, Names choices, const Names& preset) {
    Names chosen = among(preset, choices);
    return ask({Kind::Several, label, std::move(choices), {}, std::move(chosen)});
}

std::string Questions::text(const std::string& label, const std::string& preset) {
    return typed({Kind::Text, label, {}, {}, {preset}});
}

std::string Questions::condition(const std::string& label, const ChartEntry& entry,
                                 const std::string& preset) {
    const Names known = namesOf(entry.attributes);
    std::string answer = typed({Kind::Condition, label, known, {}, {preset}});
    for (const std::string& name : attributesOf(at(label, [&] { return parseCondition(answer); })))
        if (!contains(known, name))
            throw Error(label, fmt::format("{} has no attribute \"{}\".{}", entry.name, name,
                                           didYouMean(name, known)));
    return answer;
}

int Questions::number(const std::string& label, int preset, int least, int most) {
    const std::string digits = text(label, std::to_string(preset));
    const char* const end = digits.data() + digits.size();
    int value = 0;
    const auto read = std::from_chars(digits.data(), end, value);
    if (read.ec != std::errc() || read.ptr != end || value < least || value > most)
        throw Error(label, fmt::format("Give a whole number from {} to {}.", least, most));
    return value;
}

Names Questions::entitiesWhere(const Rank& rank) const {
    Names names;
    for (const ChartEntry& entry : m_chart.entries)
        if (isUsable(entry) && rank(entry) > 0)
            names.push_back(entry.name);
    return names;
}

ChartEntry Questions::entity(const std::string& label, const Rank& rank, const std::string& whyNone) {
    const Link* link =
        m_selected.kind == Subject::Kind::Link ? findNamed(m_model.links, m_selected.name) : nullptr;
    const std::string selected = link                                       ? link->child
                                 : m_selected.kind == Subject::Kind::Entity ? m_selected.name
                                                                            : "";
    Names choices;
    std::string preset;
    std::size_t best = 0;
    for (const ChartEntry& entry : m_chart.entries) {
        std::size_t merit = isUsable(entry) ? rank(entry) : 0;
        if (merit == 0)
            continue;
        choices.push_back(entry.name);
        if (m_inputs.empty() && entry.name == selected)
            merit = SIZE_MAX;
        if (merit > best) {
            best = merit;
            preset = entry.name;
        }
    }
    return m_chart.entry(one(label, std::move(choices), preset, whyNone));
}

Relatives askRelatives(Questions& ask, const PairTest& fits, const std::string& whyNone,
                       const std::string& childLabel, const std::string& parentLabel) {
    const auto rankOfPair = [&](const ChartEntry& parent, const ChartEntry& child) -> std::size_t {
        if (!isUsable(parent) || !canBeParent(parent, child) || !fits(parent, child))
            return 0;
        return refersTo(child, parent) ? 1 + parent.identity.size() : 1;
    };
    const auto rankOfChild = [&](const ChartEntry& child) {
        std::size_t best = 0;
        // The first parent that it already refers to is evidence enough.
        for (auto parent = ask.chart().entries.rbegin(); parent != ask.chart().entries.rend() && best < 2;
             ++parent)
            if (best == 0 || refersTo(child, *parent))
                best = std::max(best, rankOfPair(*parent, child));
        return best;
    };
    const ChartEntry child = ask.entity(childLabel, rankOfChild, whyNone);
    return {ask.entity(
                parentLabel, [&](const ChartEntry& parent) { return rankOfPair(parent, child); }, whyNone),
            child};
}

Names askCopied(Questions& ask, const ChartEntry& original, const Names& taken) {
    const Names choices = without(copyableAttributes(ask.model(), original), taken);
    Names steady = attributesWhere(
        original, [&](const Attribute& each) { return !each.isMutable && contains(choices, each.name); });
    steady.resize(std::min<std::size_t>(steady.size(), 2));
    return ask.several("Attributes to copy", choices, steady);
}

std::string askOrder(Questions& ask, const ChartEntry& entry, const Names& taken) {
    const Names choices = without(attributesWhere(entry, isOrderable), taken);
    return ask.optional("Ordered by", choices, "No order",
                        firstOf(among(attributesWhere(entry, isTime), choices)));
}

std::string askIndex(Questions& ask, const ChartEntry& entry) {
    Names open;
    for (const IndexLayout& index : ask.chart().tableOf(entry).indexes)
        if (isOpenFor(ask.chart(), entry, index))
            open.push_back(index.name);
    return ask.optional("Index", open, "A new index", firstOf(open));
}

} // namespace keyloom
