#pragma once

#include "core/planner/planned_patterns.h"
#include "core/store/item_store.h"

// `chart` is the model's. A name is any of patternNames.
namespace keyloom {

/// For a link, with `returns` and `given` filled in. Throws an Error if there is no such pattern.
Pattern patternNamed(const Model& model, const Chart& chart, std::string_view name);
/// Changes what patternNamed gives. A link's refinement holds only what differs from the link, and goes when
/// nothing does.
void editPattern(Model& model, const Chart& chart, std::string_view name,
                 const std::function<void(Pattern&)>& change);

/// A read of the entity (or of the first) that no pattern does yet: by its identity, or else by another
/// attribute. Returns its name.
std::string addPattern(Model& model, const Chart& chart, std::optional<std::size_t> entity = {});
/// `position` is in patternNames. `then` follows, and a link's own pattern renames the link.
void renamePattern(Model& model, std::size_t position, const std::string& to);
/// What `name`, a pattern of `from`, is called in `to`, which is an edit earlier or later; empty if it isn't
/// there.
std::string followPatternName(const Model& from, const Model& to, const std::string& name);
/// The copy of a link's pattern stands alone.
std::string duplicatePattern(Model& model, const Chart& chart, std::string_view name);
/// A typed query as a pattern with that plan; see patternFromAdHocQuery. Returns its name.
std::string addQueryAsPattern(Model& model, const ItemStore& store, std::size_t table, std::size_t index,
                              std::string_view text, Task& task = Task::unwatched());

enum class PatternKind { Read, Put, Update, Delete };
PatternKind kindOf(const Pattern& pattern);
/// Keeps its entity, and clears the fields that the new kind has no use for.
void setKind(Pattern& pattern, PatternKind kind);
void setWrittenEntity(Pattern& pattern, const std::string& entity);
/// Those that it returns, with the parent, or the one that it writes.
std::vector<std::string> entitiesOf(const Pattern& pattern);
/// The position of the first of them that the model has.
std::optional<std::size_t> firstEntityOf(const Model& model, const Pattern& pattern);
/// With no attribute there is no direction or range either.
void setOrder(Pattern& pattern, const std::string& attribute);

/// Spells out the plan; where there is none, the nearest one, or the entity's partition of the table.
void writePlanByHand(Pattern& pattern, const Chart& chart, const PlannedPattern& planned);
void leavePlanToPlanner(Pattern& pattern);

} // namespace keyloom
