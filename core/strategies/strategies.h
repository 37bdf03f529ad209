#pragma once

#include "core/keys/chart.h"
#include "core/support/task.h"

#include <map>

// Guided actions that each apply one modelling strategy. docs/strategies.md walks through them.
namespace keyloom {

struct StrategyInput {
    enum class Kind { One, Several, Text, Condition };
    Kind kind = Kind::One;
    /// Unique in its strategy.
    std::string label;
    /// For a condition, the attributes that it may name.
    std::vector<std::string> choices;
    /// What the empty choice stands for, where there is one.
    std::string noneTitle;
    /// Exactly one entry, except for Several.
    std::vector<std::string> answer;
    bool operator==(const StrategyInput&) const = default;
};

/// By input label. An input that is left out takes its default.
using Answers = std::map<std::string, std::vector<std::string>>;

class Draft;
class Questions;
/// Returns the part to select afterwards.
using StrategyEdit = std::function<Subject(Draft&)>;

struct Strategy {
    std::string id;
    std::string group;
    std::string title;
    /// When to use it, and its price.
    std::string advice;
    /// Asks for the inputs in order, since each may depend on those before it. It reads no samples.
    StrategyEdit (*ask)(Questions&) = nullptr;
};

/// In the order of their groups.
const std::vector<Strategy>& strategies();
/// Throws an Error if there is none.
const Strategy& strategyWithId(std::string_view id);

struct StrategyForm {
    std::vector<StrategyInput> inputs;
    /// Why the inputs stop short, if they do.
    std::string refusal;

    Answers answers() const;
};

/// Quick enough for each keystroke. An answer that is no longer a choice gives way to the default, which
/// follows `selected` where it can.
StrategyForm formOf(const Strategy& strategy, const Model& model, const Chart& chart,
                    const Answers& answers = {}, const Subject& selected = {});

struct Report;
struct StrategyOutcome {
    /// The part to select.
    Subject result;
    /// Each holds its model.
    std::shared_ptr<const Report> before;
    std::shared_ptr<const Report> after;
};

/// Throws an Error if an answer is not a choice, or the result would have an error or a refused sample that
/// the model does not have now.
StrategyOutcome tryStrategy(const Strategy& strategy, const Model& model, const Answers& answers = {},
                            Task& task = Task::unwatched());
/// The same as an edit. Returns the part to select.
Subject applyStrategy(const Strategy& strategy, Model& model, const Answers& answers = {},
                      Task& task = Task::unwatched());

} // namespace keyloom
