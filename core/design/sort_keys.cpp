#include "core/design/sort_keys.h"

#include "core/support/text.h"

// The sort keys of a partition form a tree: a node goes on with an attribute that all its reads fix, or
// splits into labelled blocks of entities. Each read must end at a node, or at a run of neighbouring blocks.
namespace keyloom::design {
namespace {

using Order = KeyInput::Order;

/// What a way still asks of the sort key.
struct Ask {
    /// Rising, without the parent.
    Positions returns;
    std::optional<std::size_t> parent;
    bool descending = false;
    Names fixed;
    std::string order;
    bool sorted = false;

    Positions entries() const { return parent ? unionOf(returns, {*parent}) : returns; }
};

struct Node {
    /// Rising.
    Positions entries;
    std::vector<Ask> asks;
    Template text;
    /// Each attribute in `text`, with the text before it.
    std::vector<Named<Template>> attributes;
    /// The last attribute must end the key; and some read orders by it.
    bool isClosed = false;
    bool isOrdered = false;
};

struct Block {
    Node node;
    std::string label;
    bool isHeld = false;
};

/// The attribute that must come next; empty if nothing is asked, and none if the asks disagree.
std::optional<std::string> nextAttribute(const Node& node,
                                         const std::function<bool(const std::string&)>& goesLast) {
    std::optional<Names> choices;
    for (const Ask& ask : node.asks) {
        const Names own = !ask.fixed.empty() ? ask.fixed : Names{ask.order};
        if (!own[0].empty())
            choices = commonTo(choices.value_or(own), own);
    }
    if (!choices)
        return "";
    std::ranges::stable_partition(*choices, std::not_fn(goesLast));
    return choices->empty() ? std::nullopt : std::optional(choices->front());
}

/// The entities that must share the next part of their keys.
std::vector<Positions> groupsOf(const Node& node) {
    std::vector<Positions> groups;
    for (const std::size_t entry : node.entries)
        groups.push_back({entry});
    for (const Ask& ask : node.asks)
        if (!ask.fixed.empty() || !ask.order.empty())
            joinGroups(groups, ask.fixed.empty() ? ask.returns : ask.entries());
    return groups;
}

/// Whether a read that ends at this node finds its blocks in one run, with its parent at the right end.
bool liesTogether(const Ask& ask, const std::vector<const Block*>& blocks) {
    const Positions wanted = ask.entries();
    const auto isWanted = [&](const Block* block) { return isWithin(block->node.entries, wanted); };
    const auto first = std::ranges::find_if(blocks, isWanted);
    const auto past = std::find_if_not(first, blocks.end(), isWanted);
    std::size_t found = 0;
    std::for_each(first, past, [&](const Block* block) { found += block->node.entries.size(); });
    if (found != wanted.size() || !ask.parent)
        return found == wanted.size();
    const bool leads = (*first)->node.entries == Positions{*ask.parent};
    const bool trails = (*(past - 1))->node.entries == Positions{*ask.parent};
    return ask.order.empty() ? leads || trails : ask.descending ? trails : leads;
}

bool isArranged(const std::vector<Block>& blocks, const std::vector<Ask>& asks) {
    std::vector<const Block*> sorted;
    sorted.reserve(blocks.size());
    for (const Block& block : blocks)
        sorted.push_back(&block);
    std::ranges::sort(sorted, {}, &Block::label);
    return std::ranges::all_of(
        asks, [&](const Ask& ask) { return !ask.fixed.empty() || liesTogether(ask, sorted); });
}

/// Moves `marks` of the first `count` blocks to the front with # or to the back with ~. Children come
/// after their parents in most models, so the last blocks are tried first.
bool arrange(std::vector<Block>& blocks, const std::vector<Ask>& asks, std::size_t marks, std::size_t count) {
    if (marks == 0)
        return isArranged(blocks, asks);
    for (std::size_t position = count; position-- > 0;) {
        for (const char* mark : {"#", "~"}) {
            if (blocks[position].isHeld)
                continue;
            blocks[position].label.insert(0, mark);
            if (arrange(blocks, asks, marks - 1, position))
                return true;
            blocks[position].label.erase(0, 1);
        }
    }
    return false;
}

class Layer {
public:
    Layer(const Brief& brief, const Place& place, Collection& collection)
        : m_brief(brief), m_place(place), m_collection(collection) {}

    bool run() {
        Node root{m_collection.entries()};
        for (const std::size_t position : m_collection.ways) {
            const Way& way = m_brief.ways[position];
            const Need& need = m_brief.needs[way.need];
            const Meaning& meaning = m_brief.meaningOf(need);
            Ask ask{need.entries,       need.isAnchor ? std::nullopt : meaning.with,
                    meaning.descending, without(way.fixed, m_collection.partition),
                    way.order,          way.sorted};
            if (ask.parent)
                std::erase(ask.returns, *ask.parent);
            root.asks.push_back(std::move(ask));
        }
        return m_place.sortsByTemplate() ? split(root, bystanders()) : extend(std::move(root));
    }

private:
    const KeyInput& inputOf(const Node& node, const std::string& name) const {
        return m_brief.facts[node.entries[0]][name];
    }

    std::optional<std::string> next(const Node& node) const {
        return nextAttribute(node, [&](const std::string& name) {
            return m_brief.facts[node.entries[0]].canKey(name) && inputOf(node, name).freeText;
        });
    }

    /// The other entities in a partition that exists already.
    std::vector<Block> bystanders() const {
        std::vector<Block> blocks;
        for (std::size_t entry = 0;
             m_collection.held && m_place.index && entry < m_brief.chart.entries.size(); ++entry) {
            const ChartEntry& other = m_brief.chart.entries[entry];
            if (other.table != m_place.table || contains(m_collection.entries(), entry) ||
                m_brief.slots[entry][*m_place.index] != Slot::Taken ||
                !other.isIn(m_brief.chart.tableOf(other).indexes[*m_place.index]))
                continue;
            if (const Template* held = heldPartition(m_brief, m_place, entry);
                held && *held == *m_collection.held)
                blocks.push_back({{{entry}}, heldLabel(m_brief.chart, *m_place.index, entry), true});
        }
        return blocks;
    }

    std::optional<Block> blockOf(const Node& whole, const Positions& entries) const {
        Block block{{entries, {}, whole.text, whole.attributes, false, whole.isOrdered}};
        for (Ask ask : whole.asks) {
            if ((ask.fixed.empty() && ask.order.empty()) || !contains(entries, ask.returns[0]))
                continue;
            if (ask.fixed.empty())
                ask.parent.reset();
            block.node.asks.push_back(std::move(ask));
        }
        block.isHeld = std::ranges::any_of(
            entries, [&](std::size_t entry) { return slotAt(m_brief, m_place, entry) == Slot::Taken; });
        const auto attribute = next(block.node);
        if (!attribute || (block.isHeld && !block.node.asks.empty()))
            return std::nullopt;
        block.label = block.isHeld          ? heldLabel(m_brief.chart, m_place.index.value(), entries[0])
                      : entries.size() == 1 ? m_brief.labels[entries[0]]
                                            : m_brief.labelOf({*attribute}, entries);
        return block;
    }

    bool split(const Node& node, std::vector<Block> blocks = {}) {
        constexpr std::size_t mostMarks = 3;
        for (const Positions& entries : groupsOf(node)) {
            auto block = blockOf(node, entries);
            if (!block)
                return false;
            blocks.push_back(std::move(*block));
        }
        Names taken;
        for (Block& block : blocks) {
            if (block.label.empty())
                return false;
            block.label = taken.emplace_back(block.isHeld ? block.label : unusedName(block.label, taken));
        }
        std::size_t marks = 0;
        while (!arrange(blocks, node.asks, marks, blocks.size()))
            if (++marks > std::min(mostMarks, blocks.size() - 1))
                return false;
        m_collection.marks += marks;
        return std::ranges::all_of(blocks, [&](Block& block) {
            block.node.text = m_brief.joined({block.node.text, Template::literal(block.label)});
            return block.isHeld || extend(std::move(block.node));
        });
    }

    bool extend(Node node) {
        const bool hasLabels = m_place.sortsByTemplate();
        if (hasLabels && !node.isClosed && groupsOf(node).size() > 1)
            return split(node);
        for (const Ask& ask : node.asks)
            if (ask.fixed.empty() && (ask.parent || ask.returns != node.entries))
                return false;
        const auto attribute = next(node);
        if (attribute && attribute->empty())
            return std::ranges::all_of(node.entries, [&](std::size_t entry) { return finish(node, entry); });
        const auto lacks = [&](std::size_t entry) { return !m_brief.facts[entry].canKey(*attribute); };
        return attribute && !node.isClosed && std::ranges::none_of(node.entries, lacks) &&
               append(node, *attribute) && extend(std::move(node));
    }

    bool append(Node& node, const std::string& name) const {
        const KeyInput& input = inputOf(node, name);
        bool sorted = false;
        for (Ask& ask : node.asks) {
            node.isOrdered = node.isOrdered || (ask.fixed.empty() && ask.order == name);
            sorted = sorted || (ask.fixed.empty() && ask.sorted);
        }
        std::erase_if(node.asks, [](const Ask& ask) { return ask.fixed.empty(); });
        for (Ask& ask : node.asks)
            std::erase(ask.fixed, name);
        const bool isText = m_place.sortsByTemplate();
        node.attributes.push_back({name, node.text});
        node.text = m_brief.joined({node.text, input.hole(sorted && isText)});
        node.isClosed = isText ? input.freeText || (sorted && input.order == Order::AtEnd) : !m_place.owner;
        if (m_place.owner)
            return true;
        if (!isText)
            return input.type == m_place.sortType &&
                   (m_place.sortAttribute.empty() || m_place.sortAttribute == name);
        return !sorted || input.order == Order::AtEnd || input.order == Order::Anywhere;
    }

    /// A table key must tell records apart. An index key need not, so there the id only gives an order.
    bool finish(const Node& node, std::size_t entry) {
        const EntityFacts& facts = m_brief.facts[entry];
        Member& member = *std::ranges::find(m_collection.members, entry, &Member::entry);
        member.sort = node.text;
        member.sortedBy = namesOf(node.attributes);
        Names rest = without(without(facts.entry->identity, m_collection.partition), member.sortedBy);
        std::ranges::stable_partition(rest, [&](const std::string& name) { return !facts[name].freeText; });
        if (m_place.isTable()) {
            const bool splitsOneWay = rest.size() < 2 || !facts[rest[rest.size() - 2]].freeText;
            const bool isOpen = !node.isClosed && m_place.sortsByTemplate();
            if (isOpen ? !splitsOneWay : !rest.empty() || node.entries.size() > 1)
                return false;
        } else if (node.isClosed || node.isOrdered || !m_place.sortsByTemplate() || m_brief.options.compact ||
                   std::ranges::any_of(rest, [&](const std::string& name) { return facts[name].freeText; }) ||
                   facts.staleAfter(unionOf(rest, member.sortedBy))) {
            rest.clear();
        }
        for (const std::string& name : rest)
            member.sort = m_brief.joined({member.sort, facts[name].hole()});
        return allowAbsence(node, member);
    }

    /// A record that lacks an attribute of its key is not in the index, which some reads may not accept.
    bool allowAbsence(const Node& node, Member& member) const {
        std::vector<const Way*> lenient;
        for (const std::size_t way : m_collection.ways) {
            const Need& need = m_brief.needOf(way);
            const Names lacking = those(without(member.sortedBy, need.present), [&](const std::string& name) {
                return m_brief.facts[member.entry][name].optional && contains(need.entries, member.entry);
            });
            member.mayLack = unionOf(member.mayLack, lacking);
            if (!lacking.empty())
                lenient.push_back(&m_brief.ways[way]);
        }
        if (lenient.empty())
            return true;
        for (const Way* way : lenient) {
            const bool keepsOrder = !way->order.empty() && member.mayLack != Names{way->order};
            member.keptWithout =
                std::max(member.keptWithout,
                         without(way->fixed, m_collection.partition).size() + (keepsOrder ? 1 : 0));
        }
        if (sharesAny(member.alwaysSortedBy(), member.mayLack) || m_place.owner ||
            !m_place.sortAttribute.empty() || m_place.sortType == Type::Binary)
            return false;
        // A label alone is like no key that goes on. After a value, the key must close that value.
        member.sortWithout = node.attributes[member.keptWithout].content;
        if (member.sortWithout.empty() || member.sortWithout.parts().back().isHole)
            member.sortWithout = m_brief.joined(
                {member.sortWithout, Template::literal(m_place.sortsByTemplate() ? "None" : "0")});
        return true;
    }

    const Brief& m_brief;
    const Place& m_place;
    Collection& m_collection;
};

} // namespace

bool laySortKeys(const Brief& brief, const Place& place, Collection& collection) {
    return Layer(brief, place, collection).run();
}

std::string heldLabel(const Chart& chart, std::size_t index, std::size_t entry) {
    const IndexLayout& layout = chart.tableOf(chart.entries[entry]).indexes[index];
    if (layout.sortKey.size() != 1)
        return {};
    const std::vector<KeyCase>& cases = chart.entries[entry].keys[layout.sortKey[0]].cases;
    if (cases.empty() || cases[0].text.empty() || cases[0].text.parts()[0].isHole)
        return {};
    std::string label = cases[0].text.parts()[0].text;
    if (label.size() > chart.delimiter.size() && label.ends_with(chart.delimiter))
        label.resize(label.size() - chart.delimiter.size());
    return label;
}

} // namespace keyloom::design
