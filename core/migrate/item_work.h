#pragma once

#include "core/migrate/paced_client.h"
#include "core/migrate/rekeyer.h"
#include "core/migrate/tally.h"

#include <unordered_map>

// The requests that bring one scanned item to its new form.
namespace keyloom::migrate {

/// Called once for each item, at once or from a handler.
using Finished = std::function<void(ItemOutcome)>;

struct KeyedTable {
    /// At the endpoint, where a copy may have another name than in its model.
    std::string name;
    const TableLayout& layout;
};

/// "PK = Org#acme, SK = User#ada".
std::string keyInWords(ValueView key);

/// Updates items in place, each on condition that it exists and that nothing which the update was worked
/// out from, or which it writes, has changed. If something has, the item is read and worked out again.
class Updater {
public:
    Updater(PacedClient& client, const Rekeyer& rekeyer, KeyedTable table, bool apply)
        : m_client(client), m_rekeyer(rekeyer), m_table(std::move(table)), m_apply(apply) {}

    void start(ValueView item, Finished finished) { attempt(item, 0, std::move(finished)); }

private:
    void attempt(ValueView item, int failures, Finished finished);
    Value requestFor(ValueView item, ValueView key, const ItemEdit& edit) const;

    PacedClient& m_client;
    const Rekeyer& m_rekeyer;
    KeyedTable m_table;
    bool m_apply;
    std::size_t m_examples = 0;
};

/// Puts items into another table, each on condition that its key is free.
class Copier {
public:
    struct Manner {
        bool apply = false;
        bool targetExists = true;
        /// An earlier copy that is no longer like its original is replaced.
        bool refresh = false;
        /// A copy whose original is gone is deleted.
        bool drop = false;
    };

    Copier(PacedClient& client, const Rekeyer& rekeyer, KeyedTable source, KeyedTable target, Manner manner)
        : m_client(client), m_rekeyer(rekeyer), m_source(std::move(source)), m_target(std::move(target)),
          m_manner(manner) {}

    void start(ValueView item, Finished finished);
    /// For an item of the target, once every item of the source has been through `start` with `refresh`.
    void sweep(ValueView copy, Finished finished);

private:
    struct Job;
    using JobPtr = std::shared_ptr<Job>;

    /// Whether no other item of this run has been counted as the one at the job's new key.
    bool claim(const Job& job);
    void put(const JobPtr& job, bool replaces);
    void compare(const JobPtr& job);
    /// `present` is what the target holds at the new key.
    void settle(const JobPtr& job, ValueView present);

    PacedClient& m_client;
    const Rekeyer& m_rekeyer;
    KeyedTable m_source;
    KeyedTable m_target;
    Manner m_manner;
    /// Hashes of the new keys, and whether each is claimed. Kept only for a dry run or a refresh.
    std::unordered_map<std::size_t, bool> m_keys;
    std::size_t m_examples = 0;
};

} // namespace keyloom::migrate
