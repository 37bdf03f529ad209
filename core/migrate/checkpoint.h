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

/// A file that lets a run go on after a kill. It holds primary keys and counts, and no credentials.
class Checkpoint {
public:
    /// `binding` is everything that must be the same for the progress to hold. With an empty `path`, the
    /// file is in the user's cache folder, under a name made from the binding. A file that is there is
    /// read, unless it is over a day old. Throws an Error if a given path holds anything else.
    Checkpoint(std::string path, std::string_view binding);

    const std::string& path() const { return m_path; }
    std::optional<PassProgress> find(const std::string& pass) const;
    /// Writes the file at most five times a second, unless `now`.
    void save(const std::string& pass, const PassProgress& progress, bool now);
    void remove() const;

private:
    std::string m_path;
    std::string m_digest;
    Value m_passes = Value::map();
    QDeadlineTimer m_nextSave{0};
};

} // namespace keyloom::migrate
