#pragma once

#include "core/migrate/tally.h"
#include "core/remote/scan.h"

#include <QDeadlineTimer>

namespace keyloom::migrate {

/// How far one pass over a table has come.
struct PassProgress {
    /// Each unfinished segment, at the first page that has an unfinished item.
    std::vector<ScanPosition> segments;
    /// Of the pages before those.
    Tally tally;
};

/// Everything that must be the same for progress to hold.
struct Binding {
    std::string models;
    /// Each with its endpoint and region.
    std::vector<std::string> tables;
    std::string share;
};

/// Deletes the checkpoints in the cache folder that other models left for any of these tables. A migration
/// may undo what they count as done, as a rollback does.
void forgetOtherMigrations(const Binding& binding);

/// A file that lets a run go on after a kill. It holds primary keys and counts, and no credentials.
class Checkpoint {
public:
    /// With an empty `path`, the file is in the user's cache folder, under a name made from the binding. A
    /// file that is there is read, unless it is over a day old. Throws an Error if a given path holds
    /// anything else.
    Checkpoint(std::string path, const Binding& binding);

    std::optional<PassProgress> find(const std::string& pass) const;
    /// Writes the file at most five times a second, unless `now`.
    void save(const std::string& pass, const PassProgress& progress, bool now);
    void remove() const;

private:
    std::string m_path;
    /// Digests of the binding.
    Value m_header;
    Value m_passes = Value::map();
    QDeadlineTimer m_nextSave{0};
};

} // namespace keyloom::migrate
