#include "core/design/reasons.h"

#include "core/cost/working.h"

#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace keyloom::design {
namespace {

Names readNames(const Brief& brief, const Positions& ways) {
    Names names;
    for (const std::size_t way : ways)
        if (!brief.needOf(way).isAnchor)
            addOnce(names, brief.readOf(brief.needOf(way)).name);
    return names;
}

/// The sentences about one entity's keys on one index.
class KeyReason {
public:
    KeyReason(const Brief& brief, const Draft& draft, const Draft::Placement& placement, const Member& member)
        : m_brief(brief), m_place(placement.place), m_collection(placement.collection), m_member(member),
          m_facts(brief.facts[member.entry]),
          m_where(placement.index == 0 ? "the table"
                                       : draft.model.tables[m_place.table].indexes[placement.index - 1].name),
          m_ways(those(m_collection.ways,
                       [&](std::size_t way) { return contains(brief.needOf(way).entries, member.entry); })) {}

    std::string text() {
        sayKeys();
        sayCompany();
        sayWhyNotTable();
        sayForms();
        for (const std::size_t way : m_ways)
            if (m_brief.meaningOf(m_brief.needOf(way)).returns[0] == m_member.entry)
                sayFilter(m_brief.ways[way]);
        return join(m_sentences, " ");
    }

private:
    template <class... Arguments>
    void say(fmt::format_string<Arguments...> sentence, Arguments&&... arguments) {
        m_sentences.push_back(fmt::format(sentence, std::forward<Arguments>(arguments)...));
    }

    void sayKeys() {
        const Names reads = readNames(m_brief, m_ways);
        const std::string purpose = reads.empty() ? "so that a local index can serve its consistent reads"
                                                  : "for " + listInWords(reads);
        if (m_place.isTable() && m_collection.isPlain(m_facts.entry->identity))
            return say("On the table it is keyed by its id, {}.", purpose);
        say("On {} it is {}{}, {}.", m_where,
            m_collection.partition.empty() ? "under one constant key"
                                           : "partitioned by " + listInWords(m_collection.partition),
            m_member.sortedBy.empty() ? "" : " and sorted by " + join(m_member.sortedBy, ", then "), purpose);
    }

    void sayCompany() {
        Names others;
        for (const std::size_t way : m_ways)
            for (const std::size_t entry : without(m_brief.needOf(way).entries, {m_member.entry}))
                addOnce(others, m_brief.chart.entries[entry].name);
        if (!others.empty())
            say("It lies beside {}, so one Query reads them together.", listInWords(others));
        const std::string start = m_member.sort.text();
        if (m_collection.marks > 0 && (start.starts_with('#') || start.starts_with('~')))
            say("The {} sorts it {}, where those reads need it.", start[0],
                start[0] == '#' ? "first" : "last");
    }

    void sayWhyNotTable() {
        if (m_place.isTable())
            return;
        for (const std::string& name : unionOf(m_collection.partition, m_member.sortedBy))
            if (const std::string why = whyNotInTableKey(m_facts, name); !why.empty())
                return say("A table key can't do this, as {}.", why);
    }

    void sayForms() {
        if (!m_member.when.empty())
            say("Only records where {} are in {}.", m_member.when, m_where);
        if (!m_member.mayLack.empty())
            say("A record without {} gets a key too, so that it is not missed.",
                listInWords(m_member.mayLack, "or"));
        for (const Template::Part& part : m_member.sort.parts()) {
            if (!part.isHole)
                continue;
            if (const auto& padding = m_facts[part.text].padding; padding && contains(part.filters, *padding))
                say("{} is padded to {}, so that it sorts as text.", part.text,
                    counted(padding->argument, "digit"));
            if (m_facts[part.text].freeText)
                say("{} ends the key, as it may hold the delimiter.", part.text);
        }
        if (m_collection.shards > 1)
            say("{} shards by {} keep its busiest partition within DynamoDB's limits.", m_collection.shards,
                m_member.shardedBy);
    }

    void sayFilter(const Way& way) {
        const Need& need = m_brief.needs[way.need];
        if (way.filtered.empty())
            return;
        const bool isForced = way.isLastResort || &way == &m_brief.ways[need.ways[0]];
        say("{} filters about {} on {}, {}.", m_brief.readOf(need).name,
            cost::figure(std::round(way.examined), "item"), listInWords(way.filtered),
            isForced ? "which this key can't hold as well" : "which spares it a key of its own");
    }

    const Brief& m_brief;
    const Place& m_place;
    const Collection& m_collection;
    const Member& m_member;
    const EntityFacts& m_facts;
    std::string m_where;
    Positions m_ways;
    Names m_sentences;
};

} // namespace

std::string reasonForIndex(const Brief& brief, const Filling& filling, const Index& index) {
    Names reads;
    for (const Collection& collection : filling.collections)
        reads = unionOf(std::move(reads), readNames(brief, collection.ways));
    std::string text = fmt::format("Serves {}.", listInWords(reads));
    if (index.local)
        text +=
            " It is local, as only a local index can be read consistently. It must be made with its table.";
    if (filling.place.owner)
        text +=
            " Its keys are the attributes themselves, so items carry no extra keys and none can go stale.";
    else if (!filling.place.sortAttribute.empty())
        text += fmt::format(" Its sort key is {} itself, which DynamoDB keeps up to date.",
                            filling.place.sortAttribute);
    else if (filling.place.sortType != Type::String)
        text += fmt::format(" Its sort key is {}, as these values would not sort as text.",
                            typeInWords(filling.place.sortType));
    if (index.projection.kind != Projection::Kind::All)
        text += " It projects only what is selected.";
    return text;
}

void addReasonsForKeys(const Brief& brief, Draft& draft) {
    const auto others = std::ssize(draft.reasons);
    for (std::size_t entry = 0; entry < draft.model.entities.size(); ++entry) {
        Entity& entity = draft.model.entities[entry];
        const std::size_t first = draft.reasons.size();
        for (const Draft::Placement& placement : draft.placements) {
            const auto member = std::ranges::find(placement.collection.members, entry, &Member::entry);
            const bool isKept = placement.place.isTable() && !brief.blank[placement.place.table] &&
                                placement.collection.isPlain(brief.chart.entries[entry].identity);
            if (member != placement.collection.members.end() && !isKept &&
                slotAt(brief, placement.place, entry) != Slot::Taken)
                addReason(draft, entity, entity.name, KeyReason(brief, draft, placement, *member).text());
        }
        if (entity.keys != brief.model.entities[entry].keys && draft.reasons.size() == first)
            addReason(draft, entity, entity.name,
                      "On the table it is keyed by its id, as no read asks for more.");
    }
    std::ranges::rotate(draft.reasons, draft.reasons.begin() + others);
}

std::string whyNotInTableKey(const EntityFacts& facts, const std::string& attribute) {
    const KeyInput* input = findNamed(facts.inputs, attribute);
    if (!input || input->suitsTableKey)
        return {};
    if (input->changes || input->optional)
        return attribute + (input->changes ? " can change" : " is optional");
    return fmt::format("{} is not given {}", facts.strandedBy(attribute)->name, attribute);
}

} // namespace keyloom::design
