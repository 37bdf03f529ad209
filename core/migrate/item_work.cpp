#include "core/migrate/item_work.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/query/aliases.h"
#include "core/remote/live_items.h"
#include "core/remote/tables.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <utility>

namespace keyloom::migrate {
namespace {

using Failure = RemoteError::Kind;

constexpr int mostRaces = 25;

/// With an example's text for the first few changes.
ItemOutcome outcomeOf(const Rekeyed& rekeyed, ValueView item, Value key, std::size_t& examples) {
    ItemOutcome outcome{rekeyed.fate, std::string(rekeyed.entity), rekeyed.reason, std::move(key)};
    if (rekeyed.fate != Fate::Changed || examples++ >= Tally::mostExamples)
        return outcome;
    Names changes;
    for (const Field& field : rekeyed.edit.sets.fields())
        changes.push_back(fmt::format("{} {} {}", field.name,
                                      item[field.name] ? excerpt(item[field.name]) + " →" : "=",
                                      excerpt(field.value)));
    for (const std::string& name : rekeyed.edit.removals)
        changes.push_back("no " + name);
    outcome.text = changes.empty() ? "as it is" : join(changes, ", ");
    return outcome;
}

ItemOutcome turned(ItemOutcome outcome, Fate fate, std::string text = {}) {
    outcome.fate = fate;
    outcome.text = std::move(text);
    return outcome;
}

/// An item that DynamoDB refuses, as too large for one, is listed. Any other failure ends the run.
ItemOutcome afterWrite(ItemOutcome outcome, const Response& response) {
    if (response.failedWith(Failure::Invalid))
        return turned(std::move(outcome), Fate::Refused, response.error->what());
    response.throwIfFailed();
    return outcome;
}

std::size_t hashOf(ValueView key) {
    return std::hash<std::string_view>()(key.bytes());
}

} // namespace

std::string keyInWords(ValueView key) {
    Names parts;
    for (const Field& field : key.fields())
        parts.push_back(fmt::format("{} = {}", field.name, toDisplayText(field.value)));
    return join(parts, ", ");
}

Value Updater::requestFor(ValueView item, ValueView key, const ItemEdit& edit) const {
    Aliases aliases;
    Names watched;
    for (const Field& field : key.fields())
        watched.emplace_back(field.name);
    std::string condition = "attribute_exists(" + aliases.name(watched[0]) + ')';
    const auto watch = [&](const std::string& name) {
        std::string alias = aliases.name(name);
        if (!contains(watched, name)) {
            watched.push_back(name);
            const ValueView value = item[name];
            condition += value ? " AND " + alias + " = " + aliases.value(value)
                               : " AND attribute_not_exists(" + alias + ')';
        }
        return alias;
    };
    std::string sets;
    for (const Field& field : edit.sets.fields()) {
        sets += (sets.empty() ? "SET " : ", ") + watch(std::string(field.name));
        sets += " = " + aliases.value(field.value);
    }
    std::string removals;
    for (const std::string& name : edit.removals)
        removals += (removals.empty() ? " REMOVE " : ", ") + watch(name);
    for (const std::string& name : edit.readFrom)
        if (!contains(watched, name))
            watch(name);
    Value request = tableRequest(m_table.name);
    request.add("Key", toTypedItem(key))
        .add("UpdateExpression", ValueView::string(trimmed(sets + removals)))
        .add("ConditionExpression", ValueView::string(condition));
    aliases.addTo(request);
    return request;
}

void Updater::attempt(ValueView item, int failures, Finished finished) {
    const Rekeyed rekeyed = m_rekeyer.rekey(item);
    ItemOutcome outcome = outcomeOf(rekeyed, item, primaryKeyOf(m_table.layout, item), m_examples);
    // If it is in its new form now, the write that won may be this one's own first attempt.
    outcome.wasRaced = failures > 0 && rekeyed.fate != Fate::Current;
    if (rekeyed.fate != Fate::Changed || !m_apply)
        return finished(std::move(outcome));
    if (failures == mostRaces)
        return finished(
            turned(std::move(outcome), Fate::Refused, "Other writes kept changing it. Run this again."));
    const std::size_t bytes = itemSize(item) + itemSize(rekeyed.edit.sets);
    const Value request = requestFor(item, outcome.key, rekeyed.edit);
    m_client.write("UpdateItem", request, bytes,
                   [this, failures, bytes, outcome = std::move(outcome),
                    finished = std::move(finished)](const Response& response) {
                       if (!response.failedWith(Failure::ConditionFailed))
                           return finished(afterWrite(outcome, response));
                       m_client.get(m_table.name, outcome.key, bytes,
                                    [this, failures, outcome, finished](ValueView current) {
                                        if (current)
                                            attempt(current, failures + 1, finished);
                                        else
                                            finished(turned(outcome, Fate::Deleted));
                                    });
                   });
}

struct Copier::Job {
    Value original;
    Value copy;
    Value key;
    ItemOutcome outcome;
    Finished finished;

    void finish(Fate fate, std::string text = {}) const { finished(turned(outcome, fate, std::move(text))); }
    void collide() const {
        finish(Fate::Collision, fmt::format("Another item has its new key, {}.", keyInWords(key)));
    }
};

bool Copier::claim(const Job& job) {
    const auto found = m_keys.find(hashOf(job.key));
    return found == m_keys.end() || !std::exchange(found->second, true);
}

void Copier::start(ValueView item, Finished finished) {
    const Rekeyed rekeyed = m_rekeyer.rekey(item);
    ItemOutcome outcome = outcomeOf(rekeyed, item, primaryKeyOf(m_source.layout, item), m_examples);
    if (rekeyed.fate != Fate::Changed)
        return finished(std::move(outcome));
    Value copy = rekeyed.edit.appliedTo(item);
    Value key = primaryKeyOf(m_target.layout, copy);
    if (!m_manner.apply || m_manner.refresh)
        m_keys.try_emplace(hashOf(key), false);
    const auto job = std::make_shared<Job>(
        Job{Value(item), std::move(copy), std::move(key), std::move(outcome), std::move(finished)});
    if (m_manner.apply)
        put(job, false);
    else if (m_manner.targetExists)
        compare(job);
    else
        settle(job, {});
}

void Copier::put(const JobPtr& job, bool replaces) {
    Aliases aliases;
    const std::string condition =
        fmt::format("{}({})", replaces ? "attribute_exists" : "attribute_not_exists",
                    aliases.name(m_target.layout.keys[m_target.layout.primary().partitionKey[0]].name));
    Value request = tableRequest(m_target.name);
    request.add("Item", toTypedItem(job->copy)).add("ConditionExpression", ValueView::string(condition));
    aliases.addTo(request);
    m_client.write("PutItem", request, itemSize(job->copy), [this, job, replaces](const Response& response) {
        if (response.failedWith(Failure::ConditionFailed))
            compare(job);
        else if (!replaces && !response.error && !claim(*job))
            job->collide();
        else
            job->finished(afterWrite(job->outcome, response));
    });
}

void Copier::compare(const JobPtr& job) {
    m_client.get(m_target.name, job->key, itemSize(job->copy), std::bind_front(&Copier::settle, this, job));
}

void Copier::settle(const JobPtr& job, ValueView present) {
    const bool isSame = present && equalValues(present, job->copy);
    const bool isAnother = present && !isSame && !m_rekeyer.isCopyOf(present, job->original);
    if (!present && m_manner.apply)
        job->finish(Fate::Deleted);
    else if (isAnother || !claim(*job))
        job->collide();
    else if (isSame)
        job->finish(Fate::Current);
    else if (present && !m_manner.refresh)
        job->finish(Fate::Differs,
                    fmt::format("It or its earlier copy, {}, has been changed since.", keyInWords(job->key)));
    else if (m_manner.apply)
        put(job, true);
    else
        job->finished(job->outcome);
}

void Copier::sweep(ValueView copy, Finished finished) {
    ItemOutcome outcome{.fate = Fate::Removed, .key = primaryKeyOf(m_target.layout, copy)};
    if (m_keys.contains(hashOf(outcome.key)) || !m_rekeyer.makes(copy))
        return finished({});
    if (!m_manner.drop)
        return finished(
            turned(std::move(outcome), Fate::Orphan, fmt::format("It is in {} alone.", m_target.name)));
    if (!m_manner.apply)
        return finished(std::move(outcome));
    const Value request = tableRequest(m_target.name).add("Key", toTypedItem(outcome.key));
    m_client.write("DeleteItem", request, itemSize(copy),
                   [outcome, finished = std::move(finished)](const Response& response) {
                       finished(afterWrite(outcome, response));
                   });
}

} // namespace keyloom::migrate
