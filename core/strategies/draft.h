#pragma once

#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/strategies/traits.h"
#include "core/support/task.h"

namespace keyloom {

/// A model that a strategy is changing, with the steps that strategies share.
class Draft {
public:
    Draft(Model& model, Task& task) : m_model(model), m_task(task) {}

    Model& model() const { return m_model; }
    Task& task() const { return m_task; }
    Entity& entity(std::string_view name) const { return named(m_model.entities, name); }
    /// As the model is now.
    ChartEntry entry(std::string_view name) const { return flatten(m_model).entry(name); }
    Table& tableOf(std::string_view name) const {
        return named(m_model.tables, tableNameOf(m_model, entity(name)));
    }

    /// The pieces with the model's delimiter between them.
    std::string joined(const std::vector<Template>& pieces) const;
    /// A hole for each name, after `prefix` if there is one.
    std::string keyOf(std::string_view prefix, const Names& names) const;

    /// Returns its name, which is that of an equal pattern if the model has one.
    std::string addPattern(Pattern pattern);
    /// The read of one record by its identity.
    std::string addGet(const ChartEntry& entry);
    /// Returns its name.
    std::string addLink(Link link);
    /// In the table of `beside`. The name must be free.
    Entity& addEntity(const std::string& name, const std::string& beside);
    /// The name must be free.
    void addAttribute(const std::string& owner, const Attribute& attribute);
    /// Declares those of `source`'s attributes that `holder` lacks.
    void declareFrom(const ChartEntry& source, const Names& names, const std::string& holder);
    /// `chosen`, or a new index if that is empty.
    std::string indexFor(const std::string& owner, const std::string& chosen);
    /// The index that swaps the table's keys, which is added if need be.
    std::string invertedIndex(const std::string& owner);
    void pinIndexKeys(const std::string& owner, const std::string& index, const std::string& partition,
                      const std::string& sort);
    /// Makes `child` a child on the table, and gives its samples and its descendants' a parent. Returns the
    /// link's name.
    std::string moveUnder(const ChartEntry& child, const std::string& parent);

private:
    Model& m_model;
    Task& m_task;
};

/// A hole whose text sorts as the attribute does.
Template sortingHole(const Attribute& attribute);
/// Gives the read its order: times come newest first, a page at a time.
Pattern orderedBy(Pattern read, const ChartEntry& entry, const std::string& attribute);

} // namespace keyloom
