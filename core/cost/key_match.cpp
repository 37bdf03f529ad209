#include "core/cost/key_match.h"

#include "core/plan/meaning.h"
#include "core/support/lists.h"

namespace keyloom::cost {
namespace {

using Kind = Condition::Kind;
using Part = Template::Part;

/// How a key stands to a value in a condition.
enum class Order {
    Before,
    Same,
    Extends, ///< The value is the start of the key.
    After,
    Within, ///< It depends on an attribute that the value bounds.
    Unlike  ///< They are not made alike, so they are unlikely to meet.
};

/// A template as single characters and holes.
struct Symbol {
    unsigned char byte = 0;
    const Part* hole = nullptr;
};

std::vector<Symbol> symbolsOf(const Template& text) {
    std::vector<Symbol> symbols;
    for (const Part& part : text.parts()) {
        if (part.isHole)
            symbols.push_back({0, &part});
        else
            for (const char byte : part.text)
                symbols.push_back({static_cast<unsigned char>(byte)});
    }
    return symbols;
}

class Matcher {
public:
    Matcher(const Chart& chart, const Meaning& meaning, std::size_t entry)
        : m_meaning(meaning), m_entry(chart.entries[entry]),
          m_isWanted(meaning.returns.empty() || contains(meaning.entries(), entry)) {}

    bool passes(const Condition& clause, const Template& key) {
        const bool isExact = clause.kind == Kind::Equal;
        const Order first = compare(key, clause.operands[1], isExact || clause.kind == Kind::BeginsWith);
        if (isExact)
            return first == Order::Same;
        if (clause.kind == Kind::BeginsWith) {
            match.isPrefix = first == Order::Within;
            return first == Order::Same || first == Order::Extends || first == Order::Within;
        }
        if (clause.kind == Kind::Between)
            return isAbove(first, false) && isBelow(compare(key, clause.operands[2], false), false);
        return clause.kind >= Kind::Greater ? isAbove(first, clause.kind == Kind::Greater)
                                            : isBelow(first, clause.kind == Kind::Less);
    }

    KeyMatch match;

private:
    bool isAbove(Order order, bool strictly) {
        match.bounds += order == Order::Within ? 1 : 0;
        return order != Order::Before && order != Order::Unlike && (order != Order::Same || !strictly);
    }

    bool isBelow(Order order, bool strictly) {
        match.bounds += order == Order::Within ? 1 : 0;
        return order == Order::Before || order == Order::Within || (order == Order::Same && !strictly);
    }

    bool isBound(const Part& parameter, bool isLastHole, bool fixes) const {
        return contains(boundsOf(m_meaning.range), parameter.text) ||
               (!fixes && isLastHole && !contains(m_meaning.given, parameter.text));
    }

    /// Whether the hole can be meant to hold literal text of the value.
    bool takesText(const Part& hole, const std::string& text) const {
        const Attribute* attribute = findNamed(m_entry.attributes, hole.text);
        return m_isWanted || contains(attributesOf(m_meaning.where), hole.text) ||
               (attribute && contains(attribute->values, Value::string(text)));
    }

    Order compare(const Template& keyText, const Operand& operand, bool fixes) {
        const Template valueText = operand.kind == Operand::Kind::Constant
                                       ? Template::literal(operand.value.bytes())
                                       : templateOf(operand);
        const std::vector<Symbol> key = symbolsOf(keyText);
        const std::vector<Symbol> value = symbolsOf(valueText);
        auto own = key.begin();
        for (auto other = value.begin(); other != value.end(); ++own) {
            if (own == key.end())
                return Order::Before;
            if (!own->hole) {
                if (other->hole)
                    return Order::Unlike;
                if (own->byte != other->byte)
                    return own->byte < other->byte ? Order::Before : Order::After;
                ++other;
            } else if (other->hole) {
                if (own == key.begin() && !m_isWanted && own->hole->text != other->hole->text &&
                    own->hole->text != m_meaning.orderBy)
                    return Order::Unlike;
                if (isBound(*other->hole, std::none_of(other + 1, value.end(), std::mem_fn(&Symbol::hole)),
                            fixes))
                    return Order::Within;
                addOnce(match.asked, termOf(*own->hole));
                ++other;
            } else {
                const auto next = own + 1;
                std::string text;
                for (;
                     other != value.end() && !other->hole && (next == key.end() || other->byte != next->byte);
                     ++other)
                    text += static_cast<char>(other->byte);
                if (!takesText(*own->hole, text))
                    return Order::Unlike;
                if (other == value.end() && !fixes)
                    return Order::Within;
                addOnce(match.constants, own->hole->text);
            }
        }
        return own == key.end() ? Order::Same : Order::Extends;
    }

    const Meaning& m_meaning;
    const ChartEntry& m_entry;
    bool m_isWanted;
};

} // namespace

std::optional<KeyMatch> matchKeys(const Chart& chart, const Meaning& meaning, const Plan& plan,
                                  std::size_t entry, const std::vector<const Template*>& templates) {
    const TableLayout& table = chart.tables[plan.table];
    const std::vector<std::size_t> keys = table.indexes[plan.index].keys();
    Matcher matcher(chart, meaning, entry);
    for (const Condition& written : conjunctsOf(plan.keyCondition)) {
        const Condition clause = withAttributeFirst(written);
        for (std::size_t key = 0; key < keys.size(); ++key)
            if (table.keys[keys[key]].name == clause.operands[0].path.attribute &&
                !matcher.passes(clause, *templates[key]))
                return std::nullopt;
    }
    return std::move(matcher.match);
}

} // namespace keyloom::cost
