#include "core/strategies/catalogue.h"

#include "core/dynamo/condition_syntax.h"
#include "core/keys/attribute_values.h"
#include "core/keys/ids.h"
#include "core/keys/timestamps.h"
#include "core/plan/meaning.h"
#include "core/strategies/sample_filling.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// Asks for the attribute that says when a record began; empty for none.
std::string askStart(Questions& ask, const ChartEntry& entry, const std::string& label,
                     const std::string& noneTitle) {
    const Names times =
        attributesWhere(entry, [](const Attribute& each) { return isTime(each) && !each.optional; });
    return ask.optional(label, times, noneTitle, firstOf(times));
}

std::optional<std::int64_t> millisOf(const ChartEntry& entry, const std::string& time, ValueView record) {
    const Attribute* attribute = findNamed(entry.attributes, time);
    if (!attribute || !record[time])
        return std::nullopt;
    const auto instant = attribute->type == AttributeType::Date
                             ? parseTimestamp(record[time].text() + "T00:00:00Z")
                             : instantOf(record[time], attribute->format);
    return instant ? std::optional(instant->millis) : std::nullopt;
}

/// Gives each id a new value, in every sample and example that holds it.
void reissueIds(Draft& draft, const ChartEntry& entry, bool isUlid, const std::string& time) {
    constexpr std::int64_t firstKsuidMillis = 1'400'000'000'000;
    constexpr std::int64_t startOf2026 = 1'767'225'600'000;
    const std::string& id = entry.identity.back();
    std::unordered_map<std::string, Value> issued;
    const auto reissued = [&](ValueView record) -> const Value& {
        const std::uint64_t number = issued.size();
        Value& value = issued[matchKey(entry, {id}, record)];
        if (!value) {
            const std::int64_t millis =
                std::max(isUlid ? 0 : firstKsuidMillis,
                         millisOf(entry, time, record)
                             .value_or(startOf2026 + static_cast<std::int64_t>(number) * 1000));
            const RandomBits bits{scrambled(2 * number + 1), scrambled(2 * number + 2)};
            value = Value::string(isUlid ? makeUlid(millis, bits) : makeKsuid(millis, bits));
        }
        return value;
    };
    for (const std::string& holder : together({entry.name}, namesOf(draft.model().entities))) {
        if (!contains(draft.entity(holder).samples.names(), id))
            continue;
        changeSamples(draft, holder, [&](Value& sample, ValueView admitted) {
            if (sample[id] && !sample[id].is(Type::Null))
                sample.set(id, reissued(admitted ? admitted : ValueView(sample)));
        });
    }
    for (Pattern& pattern : draft.model().patterns)
        if (pattern.example[id])
            pattern.example.set(id, reissued(pattern.example));
}

StrategyEdit sortableId(Questions& ask) {
    const auto rank = [&](const ChartEntry& entry) -> std::size_t {
        const Names above = parentIdentity(ask.model(), ask.chart(), entry);
        const Attribute& id = named(entry.attributes, entry.identity.back());
        if (entry.identity.size() != above.size() + 1 || !id.computed.empty() ||
            id.type == AttributeType::Ulid || id.type == AttributeType::Ksuid ||
            !named(ask.model().entities, entry.name).copyOf.empty())
            return 0;
        return 1 + (toLower(id.name).ends_with("id") ? 2 : 0) + (above.empty() ? 0 : 1);
    };
    const ChartEntry entry =
        ask.entity("Entity", rank, "It needs an entity whose id is one attribute, and no ULID or KSUID yet.");
    const bool isUlid = ask.one("Kind of id", {"ULID", "KSUID"}) == "ULID";
    const std::string time = askStart(ask, entry, "Samples take their time from", "Their order");
    const std::string id = entry.identity.back();
    for (const ChartEntry& other : ask.chart().entries)
        if (isUsable(other) && other.name != entry.name && other.identity.back() == id && toLower(id) == "id")
            throw Error(
                fmt::format("{} calls its own id \"{}\" too. Rename one of them first.", other.name, id));
    return [=, above = parentIdentity(ask.model(), ask.chart(), entry)](Draft& draft) {
        reissueIds(draft, entry, isUlid, time);
        if (!findNamed(draft.entity(entry.name).attributes, id))
            draft.entity(entry.name).attributes.push_back({.name = id});
        for (Entity& holder : draft.model().entities) {
            if (Attribute* declared = findNamed(holder.attributes, id)) {
                declared->type = isUlid ? AttributeType::Ulid : AttributeType::Ksuid;
                declared->values.clear();
                declared->min = declared->max = declared->defaultValue = {};
                declared->maxLength.reset();
                declared->ignoreCase = declared->freeText = false;
            }
        }
        named(draft.entity(entry.name).attributes, id).generate = isUlid ? Generator::Ulid : Generator::Ksuid;
        if (!above.empty())
            draft.addPattern({.name = camelCase("get latest " + plural(entry.name)),
                              .returns = {entry.name},
                              .given = above,
                              .orderBy = id,
                              .descending = true,
                              .limit = 25});
        draft.addPattern({.name = camelCase("add " + entry.name), .put = entry.name});
        return Subject::ofEntity(entry.name, id);
    };
}

StrategyEdit uniquenessMarker(Questions& ask) {
    const auto candidates = [](const ChartEntry& entry) {
        return attributesWhere(entry, [&](const Attribute& each) {
            return storedType(each.type) == Type::String && !each.unique && each.values.empty() &&
                   !isTime(each) && !contains(entry.identity, each.name);
        });
    };
    const auto likeliest = [&](const ChartEntry& entry) {
        Names names = candidates(entry);
        std::erase_if(
            names, [](const std::string& name) { return toLower(name).find("email") == std::string::npos; });
        return firstOf(names);
    };
    const auto rank = [&](const ChartEntry& entry) -> std::size_t {
        return candidates(entry).empty() ? 0 : likeliest(entry).empty() ? 1 : 2;
    };
    const ChartEntry entry =
        ask.entity("Entity", rank, "It needs an entity with a text attribute beside its id.");
    const Names choices = candidates(entry);
    const std::string name =
        ask.one("Unique attribute", choices,
                contains(choices, ask.selected().part) ? ask.selected().part : likeliest(entry));
    const bool folds = named(entry.attributes, name).ignoreCase || name == likeliest(entry);
    const bool ignoreCase =
        ask.one("Values compare", {"Exactly", "Ignoring case"}, folds ? "Ignoring case" : "") != "Exactly";
    return [=](Draft& draft) {
        Entity& entity = draft.entity(entry.name);
        if (!findNamed(entity.attributes, name))
            entity.attributes.push_back(named(entry.attributes, name));
        named(entity.attributes, name).unique = true;
        named(entity.attributes, name).ignoreCase = ignoreCase;
        for (const ChartEntry& marker : flatten(draft.model()).entries)
            if (marker.markerOf == entry.name && marker.markerAttribute == name)
                draft.addPattern({.name = camelCase("find " + entry.name + " by " + name),
                                  .returns = {marker.name},
                                  .given = Names{name},
                                  .then = draft.addGet(entry)});
        draft.addPattern({.name = camelCase("add " + entry.name), .put = entry.name});
        return Subject::ofEntity(entry.name, name);
    };
}

StrategyEdit parentCounter(Questions& ask) {
    Names choices;
    std::string preset;
    for (const Link& link : ask.model().links) {
        const ChartEntry* parent = findNamed(ask.chart().entries, link.parent);
        const ChartEntry* child = findNamed(ask.chart().entries, link.child);
        if (!parent || !child || parent == child || !isUsable(*parent) || !link.counter.empty() ||
            !refersTo(*child, *parent))
            continue;
        choices.push_back(link.name);
        const std::string& selected = ask.selected().name;
        if (link.name == selected || link.child == selected || (preset.empty() && link.parent == selected))
            preset = link.name;
    }
    Link link = named(ask.model().links,
                      ask.one("Link", choices, preset,
                              "It needs a link that has no counter. Apply \"Shared partition\" first."));
    const ChartEntry parent = ask.chart().entry(link.parent);
    link.counter =
        ask.text("Counter", unusedName(camelCase(link.child + " count"), namesOf(parent.attributes)));
    return [=](Draft& draft) {
        draft.addAttribute(link.parent, {.name = link.counter,
                                         .type = AttributeType::Integer,
                                         .min = Value::integer(0),
                                         .defaultValue = Value::integer(0),
                                         .isMutable = true});
        named(draft.model().links, link.name).counter = link.counter;
        countChildren(draft, link);
        const ChartEntry child = draft.entry(link.child);
        draft.addGet(parent);
        draft.addPattern({.name = camelCase("add " + child.name), .put = child.name});
        draft.addPattern({.name = camelCase("remove " + child.name),
                          .given = together(child.identity, parent.identity),
                          .remove = child.name});
        return Subject::ofEntity(link.parent, link.counter);
    };
}

StrategyEdit timeToLive(Questions& ask) {
    const auto tableAttribute = [&](const ChartEntry& entry) {
        return ask.model().tables[entry.table].ttlAttribute;
    };
    const auto rank = [&](const ChartEntry& entry) -> std::size_t {
        return findNamed(entry.attributes, tableAttribute(entry)) ? 0
               : attributesWhere(entry, isTime).empty()           ? 1
                                                                  : 2;
    };
    const ChartEntry entry = ask.entity("Entity", rank, "It needs an entity that does not expire yet.");
    const std::string name =
        tableAttribute(entry).empty() ? ask.text("Attribute", "expiresAt") : tableAttribute(entry);
    const int days = ask.number("Days to live", 30, 1, 36500);
    const std::string start = askStart(ask, entry, "Counted from", "The time of writing");
    for (const ChartEntry& other : ask.chart().entries)
        if (tableAttribute(entry).empty() && other.table == entry.table && other.name != entry.name &&
            findNamed(other.attributes, name))
            throw Error(fmt::format("{} has {} too, and would expire with it. Choose another name.",
                                    other.name, name));
    return [=, above = parentIdentity(ask.model(), ask.chart(), entry)](Draft& draft) {
        constexpr std::int64_t secondsInDay = 86'400;
        // Optional until the samples have it.
        Attribute expiry{.name = name, .type = AttributeType::Integer, .optional = true};
        expiry.description =
            fmt::format("Epoch seconds, {} after {}.", counted(static_cast<std::size_t>(days), "day"),
                        start.empty() ? "the write" : start);
        draft.addAttribute(entry.name, expiry);
        const std::int64_t now = currentMillis();
        std::int64_t earliest = now / 1000;
        changeSamples(draft, entry.name, [&](Value& sample, ValueView admitted) {
            const std::int64_t began = millisOf(entry, start, admitted).value_or(now) / 1000;
            earliest = std::min(earliest, began);
            sample.set(name, Value::integer(began + days * secondsInDay));
        });
        named(draft.entity(entry.name).attributes, name).optional = false;
        draft.tableOf(entry.name).ttlAttribute = name;
        const std::string clock = unusedName("now", together(namesOf(entry.attributes), {name}));
        Pattern live{
            .name = camelCase("get live " + (above.empty() ? entry.name : plural(entry.name))),
            .returns = {entry.name},
            .given = above.empty() ? entry.identity : above,
            .where = toText({Condition::Kind::Greater, {Operand::attribute(name), parameterOperand(clock)}}),
            .example = Value::map({{clock, Value::integer(earliest)}})};
        live.description =
            "An expired item can still be read until DynamoDB deletes it, so the read leaves it out.";
        draft.addPattern(live);
        return Subject::ofEntity(entry.name, name);
    };
}

} // namespace

std::vector<Strategy> upkeepStrategies() {
    const std::string group = "Ids and upkeep";
    return {
        {"sortable-id", group, "Time-sortable id (ULID, KSUID)",
         "For children that you list newest first. An id that begins with its time of creation is unique and "
         "orders the partition, with no timestamp in the key. The samples get new ids.",
         sortableId},
        {"unique", group, "Uniqueness marker",
         "For a value beside the id that no two records may share, such as an email address. A second item "
         "claims "
         "the value in the same transaction, and also finds its owner.",
         uniquenessMarker},
        {"counter", group, "Parent counter",
         "For a number of children that is shown often. The parent holds it, so nothing is counted on "
         "reading, "
         "but adding or removing a child becomes a transaction.",
         parentCounter},
        {"ttl", group, "Time to live (TTL)",
         "For records that are useless after a while, such as sessions. DynamoDB deletes them at no charge, "
         "but "
         "up to a few days late, so reads filter on the expiry.",
         timeToLive}};
}

} // namespace keyloom
