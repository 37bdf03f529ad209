#pragma once

#include "core/cost/population.h"

// What part of an entity's records something holds for.
namespace keyloom::cost {

// Where the model is silent, as relational query planners guess.
constexpr double presentShare = 1.0 / 2;
constexpr double oneSidedShare = 1.0 / 3;
constexpr double betweenShare = 1.0 / 4;
constexpr double matchShare = 1.0 / 10;

/// Of those that have all these attributes. Those that updates only set together are taken to come together.
double shareHaving(const Population& population, const ChartEntry& entry,
                   const std::vector<std::string>& attributes, Working* working = nullptr);
/// Of those that have one particular value in the attribute.
double shareWithValue(const Population& population, std::size_t entry, const std::string& attribute,
                      Working* working = nullptr);
/// The condition may hold parameters.
double shareWhere(const Population& population, std::size_t entry, const Condition& condition,
                  Working* working = nullptr);

/// What is known of the records in question.
struct Known {
    std::vector<std::string> present;
    Condition holding;
};

/// Of those that are in an index of the entry's table.
double shareInIndex(const Population& population, std::size_t entry, std::size_t index,
                    Working* working = nullptr, const Known& known = {});

/// One of the forms that an entry's keys take.
struct KeyForm {
    /// By the keys asked for. They point into the chart.
    std::vector<const Template*> templates;
    /// Of the entry's records in the index.
    double share = 1;
};

/// One form, unless a key has cases. The entry must fill the keys.
std::vector<KeyForm> formsOf(const Population& population, std::size_t entry,
                             const std::vector<std::size_t>& keys, Working* working = nullptr);

} // namespace keyloom::cost
