#include "core/samples/references.h"

#include "core/keys/attribute_values.h"
#include "core/keys/entity_graph.h"
#include "core/samples/names.h"
#include "core/support/lists.h"

#include <map>

namespace keyloom::samples {
namespace {

using Names = std::vector<std::string>;

/// Whether every value of `source` is sure to suit `taker`.
bool canHold(const Attribute& taker, const Attribute& source) {
    const bool isNarrower = (!taker.values.empty() && taker.values != source.values) ||
                            !taker.computed.empty() || (taker.maxLength && !source.maxLength);
    return !isNarrower && (taker.type == source.type || taker.type == AttributeType::Any ||
                           (taker.type == AttributeType::String && storedType(source.type) == Type::String));
}

class ReferenceFinder {
public:
    ReferenceFinder(const Model& model, const Chart& chart)
        : m_model(model), m_entries(chart.entries), m_graph(model), m_needs(model.entities.size()),
          m_named(model.entities.size()) {
        m_found.of.resize(model.entities.size());
    }

    References find() {
        for (std::size_t entity = 0; entity < count(); ++entity) {
            for (const Edge& edge : m_graph.nodes[entity].parents)
                depend(entity, edge.parent);
            if (const auto original = m_graph.nodes[entity].original)
                depend(entity, *original);
            claimNames(entity);
        }
        // Where two entities name each other, the later one refers to the earlier.
        for (const bool backwards : {true, false})
            for (std::size_t entity = 0; entity < count(); ++entity)
                for (std::size_t source = 0; source < count(); ++source)
                    if ((source < entity) == backwards && names(entity, source) && depend(entity, source))
                        m_named[entity].push_back(source);
        for (std::size_t entity = 0; entity < count(); ++entity)
            findRoles(entity);
        for (std::size_t entity = 0; entity < count(); ++entity)
            resolve(entity);
        return std::move(m_found);
    }

private:
    struct Role {
        std::size_t entity = 0;
        std::size_t slot = 0;
        std::size_t source = 0;
    };

    std::size_t count() const { return m_model.entities.size(); }

    /// False if that would make a cycle.
    bool depend(std::size_t entity, std::size_t source) {
        std::vector<bool> seen(count());
        for (std::vector<std::size_t> waiting{source}; !waiting.empty();) {
            const std::size_t next = waiting.back();
            waiting.pop_back();
            if (next == entity)
                return false;
            if (!seen[next])
                waiting.insert(waiting.end(), m_needs[next].begin(), m_needs[next].end());
            seen[next] = true;
        }
        addOnce(m_needs[entity], source);
        return true;
    }

    /// An id belongs to the entity that it is named after, or else to the one with the shortest identity.
    void claimNames(std::size_t entity) {
        const auto claim = [&](std::size_t claimant, const NameWords& name) {
            return std::pair(name.startsWith(NameWords(m_entries[claimant].name)),
                             -std::ssize(m_entries[claimant].identity));
        };
        const ChartEntry& entry = m_entries[entity];
        for (const std::string& attribute : entry.identity) {
            const NameWords name(attribute);
            const bool isVague = name.words().size() == 1 &&
                                 name.has("id key name title type code slug number date day status pk sk");
            const bool isSpecific = entry.identity.size() == 1 || name.isId() || claim(entity, name).first;
            if (isVague || !isSpecific || m_graph.nodes[entity].original)
                continue;
            if (const auto [owner, isNew] = m_owners.emplace(attribute, entity);
                !isNew && claim(entity, name) > claim(owner->second, name))
                owner->second = entity;
        }
    }

    bool owns(std::size_t entity, const std::string& attribute) const {
        const auto owner = m_owners.find(attribute);
        return owner != m_owners.end() && owner->second == entity;
    }

    /// Whether the entity has all that identifies a record of `source`.
    bool names(std::size_t entity, std::size_t source) const {
        const Names& identity = m_entries[source].identity;
        const auto isHeld = [&](const std::string& name) {
            const Attribute* own = findNamed(m_entries[entity].attributes, name);
            const Attribute* theirs = findNamed(m_entries[source].attributes, name);
            return own && theirs && canHold(*own, *theirs);
        };
        const std::string& space = m_model.entities[entity].keyNamespace;
        return (space.empty() || space != m_model.entities[source].keyNamespace) &&
               std::ranges::all_of(identity, isHeld) &&
               std::ranges::any_of(identity, [&](const std::string& name) { return owns(source, name); });
    }

    /// toAccountId names an Account, and authorId a User.
    void findRoles(std::size_t entity) {
        const std::vector<Attribute>& attributes = m_entries[entity].attributes;
        for (std::size_t slot = 0; slot < attributes.size(); ++slot) {
            const NameWords name(attributes[slot].name);
            const auto owner = m_owners.find(attributes[slot].name);
            const bool isOwnId = owner != m_owners.end() && m_entries[owner->second].identity.size() == 1;
            if (isOwnId || !name.isId())
                continue;
            for (std::size_t source = 0; source < count(); ++source) {
                const ChartEntry& entry = m_entries[source];
                const Attribute* id =
                    entry.identity.size() == 1 ? findNamed(entry.attributes, entry.identity[0]) : nullptr;
                if (!id || m_graph.nodes[source].original || !canHold(attributes[slot], *id))
                    continue;
                const bool isPerson =
                    name.has(
                        "author owner creator sender recipient assignee follower followed followee friend") &&
                    NameWords(entry.name).has("user person member customer");
                const bool isNamed = name.endsWith(NameWords(entry.name + " id")) ||
                                     (owns(source, id->name) && name.endsWith(NameWords(id->name)));
                if ((isPerson || isNamed) && depend(entity, source)) {
                    m_roles.push_back({entity, slot, source});
                    break;
                }
            }
        }
    }

    bool isCopied(std::size_t entity, const std::string& name) const {
        const auto original = m_graph.nodes[entity].original;
        const auto& copies = m_model.entities[entity].copies;
        return original && findNamed(m_entries[*original].attributes, name) &&
               (!copies || contains(*copies, name) || contains(m_entries[*original].identity, name));
    }

    Names sharedByLink(const Edge& edge) const {
        const ChartEntry& parent = m_entries[edge.parent];
        const ChartEntry& child = m_entries[edge.child];
        Names shared = edge.header.attributes();
        const Names ownId = m_graph.nodes[edge.child].id.attributes();
        const TableLayout& table = m_graph.tables[child.table];
        Names inParentKeys;
        for (const std::size_t key :
             parent.table == child.table ? table.indexes[edge.index].keys() : std::vector<std::size_t>())
            for (const KeyCase& each : parent.keys[key].cases)
                std::ranges::copy(each.text.attributes(), std::back_inserter(inParentKeys));
        for (const std::size_t key : table.indexes[edge.index].keys())
            for (const std::string& name : child.keys[key].inputs())
                if (contains(inParentKeys, name) && !contains(ownId, name) &&
                    (child.keys[key].origin == ChartKey::Origin::Derived ||
                     contains(table.indexes[edge.index].partitionKey, key)))
                    addOnce(shared, name);
        for (const Attribute& attribute : child.attributes)
            if (!findNamed(m_model.entities[edge.child].attributes, attribute.name) &&
                !contains(child.identity, attribute.name) && !isCopied(edge.child, attribute.name))
                addOnce(shared, attribute.name);
        return shared;
    }

    /// What follows from the source's own references: an order line's customer is its order's.
    Names sharedInTurn(std::size_t entity, std::size_t source) const {
        Names shared;
        for (const Attribute& theirs : m_entries[source].attributes) {
            const Attribute* own = findNamed(m_entries[entity].attributes, theirs.name);
            if (!own || !m_owners.contains(theirs.name) || !canHold(*own, theirs) || theirs.optional ||
                contains(m_entries[source].identity, theirs.name))
                continue;
            const bool isFree = !contains(m_entries[entity].identity, theirs.name) ||
                                owns(entity, theirs.name) || isCopied(entity, theirs.name);
            if (isFree)
                shared.push_back(theirs.name);
        }
        return shared;
    }

    void add(std::size_t entity, Reference reference, const Names& more, std::vector<bool>& filled) {
        const std::vector<Attribute>& attributes = m_entries[entity].attributes;
        const ChartEntry& source = m_entries[reference.source];
        for (std::size_t slot = 0; slot < attributes.size(); ++slot) {
            const std::string& name = attributes[slot].name;
            if (filled[slot] && contains(source.identity, name))
                reference.matched.push_back({slot, name});
            else if (!filled[slot] && (contains(source.identity, name) || contains(more, name)) &&
                     findNamed(source.attributes, name))
                reference.taken.push_back({slot, name});
        }
        keep(entity, std::move(reference), filled);
    }

    void keep(std::size_t entity, Reference reference, std::vector<bool>& filled) {
        if (!contains(m_needs[entity], reference.source) || (reference.taken.empty() && !reference.link))
            return;
        reference.isOptional = !reference.taken.empty() && !reference.isCopy;
        for (const Reference::Share& share : reference.taken) {
            filled[share.slot] = true;
            reference.isOptional = reference.isOptional && m_entries[entity].attributes[share.slot].optional;
        }
        m_found.of[entity].push_back(std::move(reference));
    }

    void resolve(std::size_t entity) {
        if (contains(m_found.order, entity))
            return;
        for (const std::size_t source : m_needs[entity])
            resolve(source);
        m_found.order.push_back(entity);

        const EntityNode& node = m_graph.nodes[entity];
        std::vector<bool> filled(m_entries[entity].attributes.size());
        std::vector<Edge> edges = node.parents;
        std::ranges::stable_sort(edges, {}, &Edge::index);
        for (const Edge& edge : edges) {
            Names shared = sharedByLink(edge);
            std::ranges::copy(sharedInTurn(entity, edge.parent), std::back_inserter(shared));
            add(entity, {edge.parent, edge.link}, shared, filled);
        }
        // The one that settles most goes first.
        std::ranges::stable_sort(m_named[entity], std::greater(), [&](std::size_t source) {
            return sharedInTurn(entity, source).size() + m_entries[source].identity.size();
        });
        const auto copies = [&](const std::string& name) { return isCopied(entity, name); };
        for (const std::size_t source : m_named[entity])
            if (!std::ranges::all_of(m_entries[source].identity, copies))
                add(entity, {source}, sharedInTurn(entity, source), filled);
        if (node.original) {
            Names copied = namesOf(m_entries[entity].attributes);
            std::erase_if(copied, std::not_fn(copies));
            add(entity, {.source = *node.original, .isCopy = true}, copied, filled);
        }
        for (const Role& role : m_roles)
            if (role.entity == entity && !filled[role.slot])
                keep(entity,
                     {.source = role.source, .taken = {{role.slot, m_entries[role.source].identity[0]}}},
                     filled);
    }

    const Model& m_model;
    const std::vector<ChartEntry>& m_entries;
    EntityGraph m_graph;
    /// By entity: all that it depends on, and those whose identity it holds.
    std::vector<std::vector<std::size_t>> m_needs;
    std::vector<std::vector<std::size_t>> m_named;
    std::vector<Role> m_roles;
    std::map<std::string, std::size_t> m_owners;
    References m_found;
};

} // namespace

References findReferences(const Model& model, const Chart& chart) {
    return ReferenceFinder(model, chart).find();
}

} // namespace keyloom::samples
