#pragma once

#include "core/prove/scenario.h"

#include <map>
#include <span>

namespace keyloom::prove {

/// Carries facts between a scenario's values and the forms that they are written in, and holds values to
/// their domains. Each function adds to `facts`, and returns false on a contradiction.
class FormTheory {
public:
    FormTheory(const Scenario& scenario, Facts& facts);

    /// What holds whatever the values are: a day is the start of its timestamp.
    bool learnTimePrefixes();
    /// Equal numbers are padded alike, smaller ones sort earlier, and so on, in both directions.
    bool followLinks();
    /// Dearer, so it is left until a case has survived all else. `slots` says which variables are present.
    bool fitDomains(std::span<const std::uint8_t> slots);

private:
    /// Like forms of two variables.
    struct Link {
        Node leftValue = 0;
        Node rightValue = 0;
        Node leftForm = 0;
        Node rightForm = 0;
        RelationMap map{};
    };

    ValueView keep(Value value) { return m_constants.emplace_back(std::move(value)); }
    bool carryToForms(std::size_t variable, ValueView constant, Relations relations);
    bool roundToIntegers(Node node);
    bool fitBounds(std::size_t variable);
    bool fitList(std::size_t variable);

    const Scenario& m_scenario;
    Facts& m_facts;
    /// One hole for each node that is not a variable's value.
    std::vector<const Hole*> m_images;
    std::vector<Link> m_links;
    std::map<const Hole*, RelationMap> m_ownMaps;
    std::list<Value> m_constants;
};

} // namespace keyloom::prove
