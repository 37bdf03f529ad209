#pragma once

#include "core/strategies/strategies.h"

namespace keyloom {

using Names = std::vector<std::string>;

/// What a strategy asks through. Each call adds an input to the form and returns its answer, or throws an
/// Error if nothing could answer it.
class Questions {
public:
    /// Zero keeps an entity out of the choices. The highest is the default, unless one is selected.
    using Rank = std::function<std::size_t(const ChartEntry&)>;
    enum class StaleAnswers { Replace, Refuse };

    Questions(const Model& model, const Chart& chart, const Answers& answers, Subject selected,
              StaleAnswers stale);

    const Model& model() const { return m_model; }
    const Chart& chart() const { return m_chart; }
    const Subject& selected() const { return m_selected; }
    const std::vector<StrategyInput>& inputs() const { return m_inputs; }
    /// Those with a rank, in the model's order.
    Names entitiesWhere(const Rank& rank) const;

    /// The default is `preset` if that is a choice, or else the first.
    std::string one(const std::string& label, Names choices, const std::string& preset = {},
                    const std::string& whyNone = {});
    /// Also offers the empty answer, which is the default unless `preset` is a choice.
    std::string optional(const std::string& label, Names choices, const std::string& noneTitle,
                         const std::string& preset = {});
    Names several(const std::string& label, Names choices, const Names& preset);
    /// Refuses blank text.
    std::string text(const std::string& label, const std::string& preset);
    std::string condition(const std::string& label, const ChartEntry& entry, const std::string& preset);
    int number(const std::string& label, int preset, int least, int most);
    ChartEntry entity(const std::string& label, const Rank& rank, const std::string& whyNone);

private:
    Names ask(StrategyInput input);
    std::string typed(StrategyInput input);

    const Model& m_model;
    const Chart& m_chart;
    const Answers& m_answers;
    Subject m_selected;
    StaleAnswers m_stale;
    std::vector<StrategyInput> m_inputs;
};

struct Relatives {
    ChartEntry parent;
    ChartEntry child;
};
using PairTest = std::function<bool(const ChartEntry& parent, const ChartEntry& child)>;
/// Asks for a child, then for a parent that it could have and that `fits`.
Relatives askRelatives(Questions& ask, const PairTest& fits, const std::string& whyNone,
                       const std::string& childLabel = "Child (the many)",
                       const std::string& parentLabel = "Parent (the one)");
/// Asks which attributes of `original` another entity is to hold too. It has those in `taken` already.
Names askCopied(Questions& ask, const ChartEntry& original, const Names& taken = {});
/// Asks for an attribute that a sort key can order by; empty for none.
std::string askOrder(Questions& ask, const ChartEntry& entry, const Names& taken);
/// Asks for a global index on which the entity has no keys yet; empty for a new one.
std::string askIndex(Questions& ask, const ChartEntry& entry);

} // namespace keyloom
