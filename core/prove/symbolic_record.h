#pragma once

#include "core/keys/chart.h"
#include "core/prove/terms.h"

namespace keyloom::prove {

/// Any accepted record of one chart entry, as variables of a scenario. It mirrors what RecordPass does to a
/// real one. The entry must have no fault.
class SymbolicRecord {
public:
    /// What a question knows about the record's attributes by name.
    struct Names {
        /// Computed attributes to take as unknowns of their own. Others are replaced by their templates.
        std::vector<std::string> whole;
        /// Index keys that the record may bring although its entity does not declare them.
        std::vector<std::string> brought;
    };

    /// `position` tells it from the scenario's other records. All arguments must outlive it.
    SymbolicRecord(Scenario& scenario, const Chart& chart, std::size_t entry, std::size_t position,
                   const Names& names);

    Scenario& scenario() const { return m_scenario; }
    const ChartEntry& entry() const { return m_entry; }
    /// An undeclared one is optional, and of any type.
    const Attribute& attribute(std::string_view name);
    std::size_t variable(std::string_view name);
    /// None if nothing so far has needed the attribute.
    std::optional<std::size_t> knownVariable(std::string_view name) const;

    /// The record's attribute, in comparable form.
    Readings value(std::string_view name);
    /// The item's key attribute, by its position in the table's keys.
    const Readings& key(std::size_t position);
    Claim isIn(const IndexLayout& index);
    /// The item's attribute, as a filter on that index sees it.
    Readings stored(std::string_view name, const IndexLayout& index);
    /// Whether `value` and `stored` are the same thing.
    bool storesAsItIs(std::string_view name, const IndexLayout& index);

    /// The same flag for the same condition on the same side.
    Claim flagFor(const Condition& condition, bool onItem, Flag flag);

private:
    struct KnownFlag {
        Condition condition;
        bool onItem = false;
        Claim claim;
    };

    Claim arePresent(const std::vector<Segment>& segments);
    void tiePresence(const Attribute& attribute, std::size_t variable);
    Readings readingsOf(std::size_t variable, Form::Use use);
    bool isAlwaysGuarded(const Template::Part& hole, const Attribute& source) const;
    std::optional<Template> expansionOf(const Attribute& attribute, const std::vector<Filter>& filters);
    void append(const Template::Part& hole, bool guarded, std::vector<Segment>& segments);
    Readings keyFromCases(std::size_t position, const std::vector<KeyCase>& cases);

    Scenario& m_scenario;
    const Chart& m_chart;
    const ChartEntry& m_entry;
    const TableLayout& m_table;
    std::size_t m_position;
    const Names& m_names;
    std::vector<const Attribute*> m_undeclared;
    std::list<std::pair<std::size_t, Readings>> m_keys;
    std::vector<KnownFlag> m_flags;
};

} // namespace keyloom::prove
