#include "core/remote/drift.h"

#include "core/formats/table_json.h"
#include "core/remote/definitions.h"
#include "core/remote/tables.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Level = Remark::Level;
using Mend = Drift::Mend;

/// Servers for testing have no account, and some can't turn on a time to live.
bool isStandIn(const LiveTable& live) {
    return live.description["TableArn"].bytes().find(":000000000000:") != std::string_view::npos;
}

class Comparison {
public:
    Comparison(const Table& wanted, const LiveTable& live) : m_wanted(wanted), m_live(live) {}

    std::vector<Drift> run() {
        const Table& live = m_live.table;
        if (!haveSamePrimaryKey(m_wanted, live)) {
            add(Mend::Rebuild, Level::Error, "key-schema", {},
                fmt::format("The live table {} is keyed by {}, but the model has {}.", live.name,
                            keysInWords(live), keysInWords(m_wanted)),
                "A table's keys can't change. Give the table a new name, and migrate to it.");
            return m_drift;
        }
        for (const Index& index : m_wanted.indexes) {
            if (const Index* found = findNamed(live.indexes, index.name))
                compareIndex(index, *found);
            else
                noteMissing(index);
        }
        for (const Index& index : live.indexes)
            if (!findNamed(m_wanted.indexes, index.name))
                add(Mend::None, Level::Warning, "extra-index", {},
                    fmt::format("The live table {} has an index {} that the model lacks.", live.name,
                                index.name),
                    "Writes pay for it. Add it to the model, or drop it once nothing reads it.");
        compareTtl();
        if (live.billing != m_wanted.billing)
            add(Mend::None, Level::Warning, "billing", {},
                fmt::format("The live table {} is {}, but the model's is not.", live.name,
                            live.billing == Billing::OnDemand ? "billed on demand" : "provisioned"),
                "Keyloom leaves a live table's billing as it is.");
        return m_drift;
    }

private:
    void add(Mend mend, Level level, std::string rule, const std::string& index, std::string message,
             std::string advice) {
        const Subject subject =
            index.empty() ? Subject::ofTable(m_wanted.name) : Subject::ofIndex(m_wanted.name, index);
        m_drift.push_back({mend, {level, std::move(rule), subject, std::move(message), std::move(advice)}});
    }

    void noteMissing(const Index& index) {
        const auto lacking = [&](Mend mend, std::string advice) {
            add(mend, Level::Error, "missing-index", index.name,
                fmt::format("The live table {} lacks the index {}.", m_wanted.name, index.name),
                std::move(advice));
        };
        if (index.local)
            return lacking(Mend::Rebuild, "A local index can only be made with its table. Make it global, or "
                                          "give the table a new name and migrate to it.");
        const std::vector<KeyAttribute> defined = keyAttributesOf(m_live.table);
        for (const auto* keys : {&index.partitionKey, &index.sortKey})
            for (const KeyAttribute& key : *keys)
                if (const KeyAttribute* other = findNamed(defined, key.name);
                    other && other->type != key.type)
                    return lacking(Mend::Rebuild,
                                   fmt::format("It can't be added while another index has {} as type {}.",
                                               key.name, tagOf(other->type)));
        lacking(Mend::AddIndex, "Deploy adds it. Migrate also gives its keys to the items already there.");
    }

    void compareIndex(const Index& wanted, const Index& live) {
        const auto compare = [&](const char* rule, const std::string& there, const std::string& here) {
            if (there != here)
                add(Mend::Rebuild, Level::Error, rule, wanted.name,
                    fmt::format("The live index {} of {} {}, but the model's {}.", wanted.name, m_wanted.name,
                                there, here),
                    "An index can't change. Give it a new name, and migrate.");
        };
        const auto keyed = [](const Index& index) {
            return fmt::format("is {}, on {}", index.local ? "local" : "global", keysInWords(index));
        };
        compare("index-keys", keyed(live), keyed(wanted));
        compare("index-projection", "projects " + projectionInWords(live),
                "projects " + projectionInWords(wanted));
    }

    void compareTtl() {
        const std::string& here = m_wanted.ttlAttribute;
        const std::string& there = m_live.table.ttlAttribute;
        const std::string& table = m_wanted.name;
        if (here == there)
            return;
        if (!m_live.knowsTtl)
            add(Mend::EnableTtl, Level::Unknown, "ttl", {},
                fmt::format("The endpoint does not say whether items of {} expire by {}.", table, here), {});
        else if (there.empty())
            add(Mend::EnableTtl, isStandIn(m_live) ? Level::Warning : Level::Error, "ttl", {},
                fmt::format("The live table {} has no time to live (TTL), but the model has it on {}.", table,
                            here),
                "Deploy turns it on for an empty table, and migrate for any, if the endpoint can.");
        else if (here.empty())
            add(Mend::None, Level::Warning, "ttl", {},
                fmt::format("The live table {} has a time to live (TTL) on {}, but the model has none.",
                            table, there),
                "Its items expire. Name the attribute in the model, or turn it off there.");
        else
            add(Mend::Rebuild, Level::Error, "ttl", {},
                fmt::format("The live table {} has its time to live (TTL) on {}, but the model has it on {}.",
                            table, there, here),
                "Turn it off there first; DynamoDB takes up to an hour over that.");
    }

    const Table& m_wanted;
    const LiveTable& m_live;
    std::vector<Drift> m_drift;
};

} // namespace

LiveTable LiveTable::of(Client& client, Value description) {
    // Every table has these, so a warning that the model leaves them out would say nothing.
    description.set("WarmThroughput", {}).set("TableThroughputModeSummary", {});
    LiveTable live;
    live.table = at("The endpoint's description", [&] { return tableFromJson(description, live.leftOut); });
    const std::optional<std::string> ttl = describeTtl(client, live.table.name);
    live.table.ttlAttribute = ttl.value_or("");
    live.knowsTtl = ttl.has_value();
    live.description = std::move(description);
    return live;
}

bool LiveTable::canRead(std::string_view index) const {
    const auto isReadable = [](ValueView status) {
        return !status || status.bytes() == "ACTIVE" || status.bytes() == "UPDATING";
    };
    return isReadable(description["TableStatus"]) &&
           (index.empty() || (findNamed(table.indexes, index) &&
                              isReadable(globalIndexIn(description, index)["IndexStatus"])));
}

std::vector<Drift> driftOf(const Table& wanted, const LiveTable& live) {
    return Comparison(wanted, live).run();
}

} // namespace keyloom
