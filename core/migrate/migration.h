#pragma once

#include "core/cost/prices.h"
#include "core/migrate/rekeyer.h"
#include "core/support/task.h"

// The way from one version of a model to the next. docs/migration.md describes it.
namespace keyloom::migrate {

struct Estimate {
    double items = 0;
    double readUnits = 0;
    /// With those of indexes.
    double writeUnits = 0;
    double usd = 0;
    double seconds = 0;
};

struct Step {
    enum class Kind { CreateTable, AddIndex, Backfill, Copy, DropIndex, CleanUp, DisableTtl, EnableTtl };
    Kind kind = Kind::Backfill;
    /// A position in the new tables, and that in the old of the table that is read or changed.
    std::size_t table = 0;
    std::size_t source = 0;
    std::string index;
    /// For a drop: later steps can't be taken without it.
    bool blocks = false;
    /// By entity: the attributes that a pass writes, or that a clean-up removes.
    std::vector<Named<Names>> entities;
    std::string title;
    /// Sentences.
    std::vector<std::string> notes;
    Estimate estimate;

    /// What it does to each item, if it scans the table.
    std::optional<PassKind> pass() const;
    /// Whether it takes away an index, attributes, or items that have expired.
    bool drops() const { return kind == Kind::DropIndex || kind == Kind::CleanUp || kind == Kind::EnableTtl; }
};

/// A read whose requests differ between the versions. Steps count from 1.
struct PatternChange {
    static constexpr const char* noPlan = "No plan";

    std::string name;
    /// Such as "Query · GSI1"; empty where a version lacks the pattern.
    std::string before;
    std::string after;
    /// The step from which the old requests may give wrong answers, or 0. For a copy: on the new table.
    std::size_t breaksAt = 0;
    /// The step after which the new requests are right: 0 for at once, and none for never.
    std::optional<std::size_t> worksAfter;
};

struct TemplateChange {
    std::string entity;
    std::string attribute;
    /// Empty where a version has none.
    std::string before;
    std::string after;
};

struct Migration {
    std::shared_ptr<const Versions> versions;
    std::vector<Step> steps;
    std::vector<TemplateChange> templates;
    std::vector<PatternChange> patterns;
    /// Each of these holds sentences. The new version's faults keep the migration from running.
    std::vector<std::string> faults;
    std::vector<std::string> renames;
    std::vector<std::string> leftToYou;
    std::vector<std::string> assumptions;

    Estimate total() const;
    /// "3 steps · about 12 minutes · $4.10", or "Nothing to do".
    std::string summary() const;
};

/// `copyName` is as in Versions.
Migration planMigration(Model older, Model newer, const std::string& copyName = {},
                        const cost::Prices& prices = cost::Prices::bundled(), Task& task = Task::unwatched());

/// "40 seconds", "12 minutes", "3.5 hours".
std::string durationInWords(double seconds);

} // namespace keyloom::migrate
