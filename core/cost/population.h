#pragma once

#include "core/cost/working.h"
#include "core/samples/expected_counts.h"

#include <map>

namespace keyloom::cost {

/// What a key or a pattern takes from one attribute.
struct Term {
    std::string attribute;
    /// A time bucket or a shard. Without one, the whole value.
    std::optional<Filter> cut;
    bool operator==(const Term&) const = default;
};
using Terms = std::vector<Term>;

Term termOf(const Template::Part& hole);
Terms termsOf(const Template& text);
Terms termsOf(const std::vector<std::string>& attributes);
/// "orgId and the day of openedAt".
std::string termsInWords(const Terms& terms);

/// How many records there are, and how their values spread. An entry is a position in the chart's entries.
/// Attributes are taken to be independent, except where one entity takes them from another.
class Population {
public:
    /// Both must outlive this.
    Population(const Model& model, const Chart& chart);

    const Model& model() const { return m_model; }
    const Chart& chart() const { return m_chart; }

    double count(std::size_t entry, Working* working = nullptr) const;
    /// Whether its count follows from some `count` in the model. If not, it serves only for ratios.
    bool isCounted(std::size_t entry) const;
    /// Whether the model gives the ratio of their counts, with no default standing in.
    bool hasStatedRatio(std::size_t entry, std::size_t other) const;
    /// The combinations of values that a caller might ask for: at least 1, and more than the count where
    /// some have no record.
    double distinct(std::size_t entry, const Terms& terms, Working* working = nullptr) const;
    /// The mean number of records that share a partition key or key prefix with these terms.
    double recordsPer(std::size_t entry, const Terms& terms, Working* working = nullptr) const;
    /// The share of the traffic that goes to the busiest combination.
    double busiestShare(std::size_t entry, const Terms& terms, Working* working = nullptr) const;
    /// The terms that spread new records: a time bucket does not, as they all fall in the current one.
    Terms termsSpreadingPuts(std::size_t entry, Terms terms, Working* working = nullptr) const;

private:
    std::size_t entityOf(std::size_t entry) const;
    const samples::ExpectedCount& originOf(std::size_t entry, bool* isGuess = nullptr) const;
    bool identifies(std::size_t entry, const Terms& terms) const;
    double throughParents(std::size_t entry, const Terms& terms, Terms& left, Working* working) const;
    double valuesOf(std::size_t entry, const Term& term, Working* working) const;
    double guessedValues(std::size_t entry, const Attribute& attribute, Working* working) const;
    double bucketsOf(std::size_t entry, const Term& term, Working* working) const;
    std::optional<double> hottestShare(std::size_t entry, const std::string& name, Working* working) const;

    const Model& m_model;
    const Chart& m_chart;
    samples::References m_references;
    std::vector<samples::ExpectedCount> m_counts;
    /// By attribute name: the first entity that gives one of that name its `distinct`.
    std::map<std::string_view, const Entity*> m_statedDistinct;
};

} // namespace keyloom::cost
