#pragma once

#include "core/migrate/migration.h"

// The parts of planMigration, each in a file of its own.
namespace keyloom::migrate {

std::vector<Step> orderedSteps(const Versions& versions);
std::vector<PatternChange> patternChanges(const Versions& versions, const std::vector<Step>& steps,
                                          Task& task);
/// Fills in each step's estimate, and returns what they assume.
std::vector<std::string> estimateSteps(const Versions& versions, const cost::Prices& prices,
                                       std::vector<Step>& steps);
/// The changes that no step makes.
std::vector<std::string> workLeftToUser(const Versions& versions);

} // namespace keyloom::migrate
