#include "core/layers/update_plans.h"

#include "core/layers/companions.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/writes/key_inputs.h"

#include <fmt/core.h>

namespace keyloom::layers {
namespace {

constexpr int deepestUpdate = 4;

void addAll(Names& list, const Names& more) {
    for (const std::string& name : more)
        addOnce(list, name);
}

Names inputsOf(const Attribute& attribute) {
    return Template::parse(attribute.computed).attributes();
}

/// The update of a companion, which is supplied only with `held`.
Expr nestedPlan(Context& context, const Update& update, const Names& held) {
    const std::string& name = context.entities[update.entry].entry.name;
    if (update.depth > deepestUpdate)
        throw Error(fmt::format("The counts and copies that it changes lead back to {}.", name));
    const UpdatePlan plan = planUpdate(context, update);
    for (const std::string& lacking : plan.unreadable)
        if (!contains(held, lacking))
            throw Error(fmt::format("Updating {} needs its {}, which is not stored.", name, lacking));
    return plan.spec;
}

Expr markerCall(const Context& context, const Companion& marker) {
    return Expr::call("uniqueMarker", {Expr::name(context.entities[marker.entry].constant)});
}

Expr counterCall(Context& context, const Companion& counter, int depth) {
    const Expr plan = nestedPlan(
        context, {.entry = counter.entry, .adds = counter.attributes, .depth = depth + 1}, *counter.by);
    return Expr::call("countIn", {Expr::string(counter.attributes[0]), Expr::strings(*counter.by), plan});
}

/// The attribute and, where the item lacks it, what it is computed from.
void addRead(const EntityFacts& facts, const std::string& name, Names& reads) {
    addOnce(reads, name);
    if (facts.hides(name))
        for (const std::string& input : inputsOf(*facts.attribute(name)))
            addRead(facts, input, reads);
}

Names unreadableAmong(const EntityFacts& facts, Names names) {
    std::erase_if(names, [&](const std::string& name) {
        return facts.isReadable(name) || !facts.attribute(name)->computed.empty();
    });
    return names;
}

class UpdatePlanner {
public:
    UpdatePlanner(Context& context, const Update& update)
        : m_context(context), m_update(update), m_facts(context.sound(update.entry)), m_entry(m_facts.entry),
          m_touched(update.sets) {
        addAll(m_touched, update.adds);
        std::ranges::copy_if(update.known, std::back_inserter(m_known),
                             [&](const std::string& name) { return isSpelledRight(name); });
    }

    UpdatePlan run() {
        findComputed();
        findKeys();
        findChecks();
        findCompanions();
        UpdatePlan plan{Expr::spec().add("entity", Expr::name(m_facts.constant)),
                        unreadableAmong(m_facts, m_reads)};
        std::erase_if(m_reads, [&](const std::string& name) { return contains(plan.unreadable, name); });
        plan.spec.addAny("rebuilds", Expr::strings(m_rebuilds));
        if (m_moves || !m_reads.empty())
            plan.spec.add("reads", Expr::strings(m_reads));
        plan.spec.addFlag("moves", m_moves);
        if (!m_companions.empty())
            plan.spec.add("companions", Expr::lambda(Expr::list(m_companions)));
        if (m_moves || !m_reads.empty())
            plan.notes.emplace_back("Reads the item first.");
        if (!m_rebuilds.empty())
            plan.notes.push_back(fmt::format("Rebuilds {}{}.", listInWords(m_rebuilds),
                                             m_moves ? ", so the item is deleted and put again" : ""));
        if (!m_others.empty())
            plan.notes.push_back(fmt::format("Also changes {}.", listInWords(m_others)));
        return plan;
    }

private:
    /// A caller's spelling of a name that ignores case may not be the stored one. It does if all uses lower
    /// it.
    bool isSpelledRight(const std::string& name) const {
        const Attribute* attribute = m_facts.attribute(name);
        const auto keepsCase = [&](const Template& text) {
            return std::ranges::any_of(text.parts(), [&](const Template::Part& part) {
                return part.isHole && part.text == name &&
                       (part.filters.empty() || part.filters[0].kind != Filter::Kind::Lower);
            });
        };
        const auto isInKey = [&](const ChartKey& key) {
            return std::ranges::any_of(key.cases, keepsCase, &KeyCase::text);
        };
        const auto isInComputed = [&](const Attribute& each) {
            return keepsCase(Template::parse(each.computed));
        };
        return !attribute || !attribute->ignoreCase ||
               (std::ranges::none_of(m_entry.keys, isInKey) &&
                std::ranges::none_of(m_entry.attributes, isInComputed));
    }

    /// The record's value after the update.
    void needAfter(const std::string& name) {
        const Attribute* attribute = m_facts.attribute(name);
        if (contains(m_update.sets, name) || (contains(m_known, name) && !contains(m_touched, name)))
            return;
        if (attribute && !attribute->computed.empty() &&
            (contains(m_touched, name) || m_facts.hides(name) ||
             unknownSources(m_entry, {name}, m_known).empty()))
            std::ranges::for_each(inputsOf(*attribute), [&](const std::string& input) { needAfter(input); });
        else
            addOnce(m_reads, name);
    }

    void needBefore(const Names& names) {
        for (const std::string& name : names)
            if (!contains(m_known, name) || contains(m_update.adds, name))
                addRead(m_facts, name, m_reads);
    }

    void findComputed() {
        for (const Attribute& attribute : m_entry.attributes) {
            if (!sharesAny(inputsOf(attribute), m_touched))
                continue;
            addOnce(m_touched, attribute.name);
            addOnce(m_rebuilds, attribute.name);
            needAfter(attribute.name);
        }
    }

    void findKeys() {
        const TableLayout& table = *m_facts.table;
        for (std::size_t key = 0; key < table.keys.size(); ++key) {
            const Names inputs = inputsOfKey(m_context.chart, m_entry, key);
            const std::string& name = table.keys[key].name;
            const bool isPrimary = table.primary().hasKey(key);
            // DynamoDB itself keeps up a plain number that is added to.
            const bool isAdded = contains(m_update.adds, name) && table.keys[key].type == Type::Number &&
                                 !m_entry.keys[key].isTemplated() && !isPrimary;
            if (!m_entry.keys[key] || isAdded || !sharesAny(inputs, m_touched))
                continue;
            addOnce(m_rebuilds, name);
            m_moves = m_moves || isPrimary;
            std::ranges::for_each(inputs, [&](const std::string& input) { needAfter(input); });
        }
    }

    void findChecks() {
        for (const Attribute& each : m_entry.attributes) {
            if (!each.presentWith.empty() && sharesAny({each.name, each.presentWith}, m_update.sets)) {
                needAfter(each.name);
                needAfter(each.presentWith);
            }
            if (!contains(m_update.adds, each.name))
                continue;
            // DynamoDB can check the bounds of a number that is surely there. All else takes a read.
            const bool isBounded = each.min || each.max;
            if (each.maxLength || !each.values.empty() || (isBounded && each.optional))
                needAfter(each.name);
            else if (isBounded)
                m_context.layer.features.insert("boundedAdds");
        }
    }

    Expr copyCall(const Companion& copy) {
        Names changed = copy.attributes;
        std::erase_if(changed, [&](const std::string& name) { return !contains(m_touched, name); });
        std::ranges::for_each(changed, [&](const std::string& name) { needAfter(name); });
        const Names by = copy.by.value_or(m_entry.identity);
        needBefore(by);
        const Expr plan =
            nestedPlan(m_context, {.entry = copy.entry, .sets = changed, .depth = m_update.depth + 1}, by);
        if (copy.by)
            return Expr::call("updateCopy", {Expr::strings(changed), Expr::strings(by), plan});
        return Expr::call("updateCopies",
                          {Expr::strings(changed),
                           queryForCopies(m_context, m_facts, m_context.entities[copy.entry]), plan});
    }

    void findCompanions() {
        for (const Companion& companion : companionsOf(m_context, m_update.entry)) {
            if (!sharesAny(companion.kind == Companion::Kind::Counter ? *companion.by : companion.attributes,
                           m_touched))
                continue;
            m_others.push_back(inWords(m_context, companion));
            if (companion.kind == Companion::Kind::Marker) {
                // Whatever the caller knows, the marker holds the stored spellings.
                for (const std::string& name : companion.attributes)
                    addRead(m_facts, name, m_reads);
                m_companions.push_back(markerCall(m_context, companion));
            } else if (companion.kind == Companion::Kind::Counter) {
                needBefore(*companion.by);
                m_companions.push_back(counterCall(m_context, companion, m_update.depth));
            } else {
                m_companions.push_back(copyCall(companion));
            }
        }
    }

    Context& m_context;
    const Update& m_update;
    const EntityFacts& m_facts;
    const ChartEntry& m_entry;
    Names m_known;
    /// What the update changes, computed attributes too.
    Names m_touched;
    Names m_rebuilds;
    Names m_reads;
    bool m_moves = false;
    std::vector<Expr> m_companions;
    Names m_others;
};

/// Absent for a copy that needs more than its original has, and so comes and goes with writes of its own.
std::optional<Expr> keptCopyCall(const Context& context, const Companion& copy) {
    const EntityFacts& facts = context.entities[copy.entry];
    Names own;
    for (const Attribute& attribute : std::span(facts.entry.attributes).first(facts.declared)) {
        if (contains(copy.attributes, attribute.name) || !attribute.computed.empty())
            continue;
        if (!attribute.optional && !attribute.defaultValue && attribute.generate == Generator::None)
            return std::nullopt;
        own.push_back(attribute.name);
    }
    Expr call = Expr::call("keepCopy", {Expr::name(facts.constant), Expr::strings(copy.attributes)});
    if (!own.empty())
        call.parts.push_back(Expr::strings(own));
    return copy.by ? std::optional(call) : std::nullopt;
}

} // namespace

UpdatePlan planUpdate(Context& context, const Update& update) {
    return UpdatePlanner(context, update).run();
}

Upkeep upkeepOf(Context& context, std::size_t entry) {
    const EntityFacts& facts = context.entities[entry];
    Upkeep upkeep;
    Names reads;
    std::vector<Expr> calls;
    Names others;
    Names unreached;
    for (const Companion& companion : companionsOf(context, entry)) {
        try {
            const std::optional<Expr> call =
                companion.kind == Companion::Kind::Copy     ? keptCopyCall(context, companion)
                : companion.kind == Companion::Kind::Marker ? markerCall(context, companion)
                                                            : counterCall(context, companion, 0);
            if (!call) {
                unreached.push_back(inWords(context, companion));
                continue;
            }
            calls.push_back(*call);
            others.push_back(inWords(context, companion));
            for (const std::string& name : companion.by.value_or(companion.attributes))
                addRead(facts, name, reads);
        } catch (const Error& error) {
            context.warn(
                fmt::format("{} is not kept up to date. {}", inWords(context, companion), error.what()));
        }
    }

    if (!others.empty())
        upkeep.notes.push_back(fmt::format("Also changes {}.", listInWords(others)));
    if (!unreached.empty())
        upkeep.notes.push_back(fmt::format("Leaves {} unchanged.", listInWords(unreached)));
    upkeep.unreadable = unreadableAmong(facts, reads);
    upkeep.spec.addFlag("sharesKeys", !facts.entry.keyNamespace.empty());
    if (!calls.empty() || !facts.entry.keyNamespace.empty())
        upkeep.spec.add("readsFirst", Expr::strings(reads));
    upkeep.spec.addAny("keeps", Expr::strings(facts.counters));
    if (!calls.empty()) {
        context.layer.features.insert("upkeep");
        upkeep.spec.add("companions", Expr::lambda(Expr::list(calls)));
    }
    return upkeep;
}

} // namespace keyloom::layers
