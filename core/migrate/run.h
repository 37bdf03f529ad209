#pragma once

#include "core/migrate/migration.h"
#include "core/migrate/pacer.h"
#include "core/remote/client.h"
#include "core/remote/remark.h"

// Carrying a migration out, or trying it without a write.
namespace keyloom::migrate {

/// One machine's part of each scan.
struct Share {
    /// From 1.
    std::size_t machine = 1;
    std::size_t machines = 1;

    /// From "2/4"; empty text is the whole. Throws an Error.
    static Share parse(std::string_view text);
};

struct RunOptions {
    bool apply = false;
    /// Allows the steps that drop an index or remove attributes.
    bool drop = false;
    /// The old table is right wherever a copy differs from it.
    bool refresh = false;
    Share share;
    /// For this machine. A zero is replaced by its share of what is safe for the table.
    Rates rates;
    std::size_t concurrency = 64;
    /// Empty for a file in the user's cache folder.
    std::string checkpoint;

    /// For the client that the run is given.
    ClientOptions clientOptions() const;
};

struct StepResult {
    enum class State {
        Done,      ///< In a dry run: it would be.
        WasDone,   ///< By an earlier run.
        NeedsDrop, ///< It drops something, which was not allowed.
        Withheld,  ///< It drops something while a step or another machine may be unfinished.
        Ignored,   ///< The endpoint accepted the request, and did not do it.
        Refused,   ///< The endpoint would not do it.
        NotReached
    };
    State state = State::NotReached;
    /// Why it was refused, as sentences.
    std::string refusal;
    /// These are for a step that has scanned.
    std::optional<Tally> tally;
    Rates rates;
    bool wasResumed = false;
};

struct RunResult {
    RunOptions options;
    /// By the migration's steps.
    std::vector<StepResult> steps;
    std::vector<std::string> notes;
    /// Whether the new version can rely on the tables, or after a dry run, could. Drops may remain.
    bool isSound = true;
};

/// Throws an Error if it can't start or can't go on, or Cancelled. The same call then goes on from there.
RunResult runMigration(Client& client, const Migration& migration, const RunOptions& options,
                       const Narrator& say = {});

} // namespace keyloom::migrate
