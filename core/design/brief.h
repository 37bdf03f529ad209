#pragma once

#include "core/design/designer.h"
#include "core/design/entity_facts.h"
#include "core/design/needs.h"
#include "core/design/slots.h"
#include "core/design/workload.h"

namespace keyloom::design {

/// "customer_id" gives "Customer", and "createdAt" gives "CreatedAt".
std::string stemOf(const std::string& attribute);

/// All that the designer knows before it chooses anything. Its parts point at each other.
struct Brief {
    /// The model must outlive this.
    Brief(const Model& given, DesignOptions chosen, Task& task);
    Brief(const Brief&) = delete;
    Brief& operator=(const Brief&) = delete;

    const Model& model;
    DesignOptions options;
    Chart chart;
    Standing standing;
    /// By the chart's entries.
    std::vector<EntityFacts> facts;
    std::vector<std::vector<Slot>> slots;
    /// By the chart's tables.
    std::vector<bool> blank;
    Workload workload;
    /// By the chart's entries: the text that stands for each in keys. No two are the same.
    Names labels;
    std::vector<Need> needs;
    std::vector<Way> ways;
    /// By the chart's entries: what one more byte in each item costs to store and to read.
    std::vector<double> usdPerByte;

    const PlannedPattern& readOf(const Need& need) const { return standing.plans[need.read]; }
    const Meaning& meaningOf(const Need& need) const { return *readOf(need).meaning; }
    const Need& needOf(std::size_t way) const { return needs[ways[way].need]; }
    /// The entries whose records these attributes, and no fewer, identify.
    Positions identifiedBy(const Names& attributes) const;
    /// The text that stands before these attributes in a key that `members` share: "Customer", "Status".
    std::string labelOf(const Names& attributes, const Positions& members) const;
    Template joined(const std::vector<Template>& pieces) const {
        return joinTemplates(pieces, chart.delimiter);
    }
};

} // namespace keyloom::design
