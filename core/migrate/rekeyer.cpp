#include "core/migrate/rekeyer.h"

#include "core/dynamo/json.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::migrate {

bool isInPass(const Versions& versions, const EntityChange& change, std::size_t source, std::size_t target,
              PassKind kind) {
    if (versions.oldEntry(change).table != source || versions.newEntry(change).table != target ||
        versions.isCopied(change) != (kind == PassKind::Copy))
        return false;
    return kind == PassKind::Copy ||
           (kind == PassKind::Backfill ? change.needsBackfill() : !change.surplus.empty());
}

Rekeyer::Rekeyer(const Versions& versions, std::size_t source, std::size_t target, PassKind kind)
    : m_versions(versions), m_oldTable(versions.before.chart.tables[source]),
      m_newTable(versions.after.chart.tables[target]), m_kind(kind),
      m_copiesAll(kind == PassKind::Copy && versions.tables[target].source == source &&
                  versions.tables[target].keepsKeys),
      m_listsStrangers(versions.tables[target].source == source), m_oldFinder(versions.before.chart, source),
      m_newFinder(versions.after.chart, target) {
    for (const EntityChange& change : versions.entities)
        if (isInPass(versions, change, source, target, kind) && versions.oldEntry(change).fault.empty())
            m_entities.try_emplace(&change, versions, change, kind);
}

std::vector<Rekeyer::Owner> Rekeyer::ownersOf(ValueView item) const {
    std::vector<Owner> owners;
    const auto addOld = [&] {
        for (const std::size_t entry : m_oldFinder.entriesOf(item)) {
            const EntityChange* change = m_versions.changeFrom(entry);
            addOnce(
                owners,
                Owner{change,
                      (change ? m_versions.newEntry(*change) : m_versions.before.chart.entries[entry]).name});
        }
    };
    const auto addNew = [&](bool addedOnly) {
        for (const std::size_t entry : m_newFinder.entriesOf(item))
            if (const EntityChange* change = m_versions.changeTo(entry); !addedOnly || !change)
                addOnce(owners, Owner{change, m_versions.after.chart.entries[entry].name});
    };
    // In place, an item may also have been migrated, or written by the new code. A type says more than keys.
    const bool inPlace = m_kind != PassKind::Copy;
    const bool hasOldType = static_cast<bool>(item[m_oldTable.typeAttribute]);
    const bool hasNewType = static_cast<bool>(item[m_newTable.typeAttribute]);
    if (inPlace && hasNewType)
        addNew(false);
    if (hasOldType || owners.empty())
        addOld();
    if (inPlace && !hasOldType && !hasNewType)
        addNew(true);
    if (owners.size() > 1 && hasOldType && inPlace) {
        // One entity has taken another's type value.
        std::vector<Owner> fitting = owners;
        std::erase_if(fitting, [&](const Owner& owner) {
            return owner.change && !ItemReader(m_versions.before.chart, m_versions.oldEntry(*owner.change))
                                        .fitsTableKeys(item);
        });
        return fitting.empty() ? owners : fitting;
    }
    return owners;
}

Rekeyed Rekeyer::rekey(ValueView item) const {
    const std::vector<Owner> owners = ownersOf(item);
    if (owners.empty() && (m_copiesAll || !m_listsStrangers))
        return {m_copiesAll ? Fate::Changed : Fate::Unaffected};
    if (owners.empty()) {
        const ValueView type = item[m_oldTable.typeAttribute];
        return {.fate = Fate::Stranger,
                .reason = type ? fmt::format("No entity has the type {}.", excerpt(type))
                               : "Its keys fit no entity."};
    }
    if (std::ranges::none_of(owners, [&](const Owner& owner) { return m_entities.contains(owner.change); }))
        return {Fate::Unaffected, owners[0].name};
    if (owners.size() > 1)
        return {.fate = Fate::Refused,
                .reason = fmt::format("It could be an item of {}.", listInWords(namesOf(owners), "or"))};
    try {
        ItemEdit edit = m_entities.at(owners[0].change).edit(item);
        const Fate fate = edit.isEmpty() && m_kind != PassKind::Copy ? Fate::Current : Fate::Changed;
        return {fate, owners[0].name, std::move(edit)};
    } catch (const Error& error) {
        return {.fate = Fate::Refused, .entity = owners[0].name, .reason = error.what()};
    }
}

bool Rekeyer::isCopyOf(ValueView copy, ValueView item) const {
    const std::vector<Owner> owners = ownersOf(item);
    return owners.empty() ? m_copiesAll : m_entities.at(owners[0].change).isCopyOf(copy, item);
}

bool Rekeyer::makes(ValueView copy) const {
    const std::vector<std::size_t> entries = m_newFinder.entriesOf(copy);
    if (entries.empty())
        return m_copiesAll;
    return entries.size() == 1 && m_entities.contains(m_versions.changeTo(entries[0]));
}

} // namespace keyloom::migrate
