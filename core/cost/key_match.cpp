#include "core/cost/key_match.h"

#include "core/plan/meaning.h"
#include "core/support/lists.h"

#include <span>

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

/// Goes through a template a byte or a hole at a time.
class Cursor {
public:
    explicit Cursor(const Template& text) : m_parts(text.parts()) {}

    bool atEnd() const { return m_parts.empty(); }
    const Part* hole() const { return !atEnd() && m_parts[0].isHole ? m_parts.data() : nullptr; }
    /// Nothing at a hole or the end.
    std::optional<unsigned char> byte() const {
        return atEnd() || hole() ? std::nullopt : std::optional<unsigned char>(m_parts[0].text[m_offset]);
    }
    bool hasHoleAhead() const { return std::ranges::any_of(m_parts, &Part::isHole); }
    void advance() {
        if (hole() || ++m_offset == m_parts[0].text.size()) {
            m_parts = m_parts.subspan(1);
            m_offset = 0;
        }
    }

private:
    std::span<const Part> m_parts;
    std::size_t m_offset = 0;
};

class Matching {
public:
    Matching(const Chart& chart, const Meaning& meaning, std::size_t entry)
        : m_meaning(meaning), m_entry(chart.entries[entry]),
          m_isWanted(meaning.returns.empty() || contains(meaning.returns, entry) || meaning.with == entry) {}

    bool passes(const KeyMatcher::Clause& clause, const Template& key) {
        const bool isExact = clause.kind == Kind::Equal;
        const Order first = compare(key, clause.values[0], isExact || clause.kind == Kind::BeginsWith);
        if (isExact)
            return first == Order::Same;
        if (clause.kind == Kind::BeginsWith) {
            match.isPrefix = first == Order::Within;
            return first == Order::Same || first == Order::Extends || first == Order::Within;
        }
        if (clause.kind == Kind::Between)
            return isAbove(first, false) && isBelow(compare(key, clause.values[1], false), false);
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

    /// Moves past the part of the value that fills the key's hole. Returns the order, if that settles it.
    std::optional<Order> fill(const Part& hole, bool startsKey, const Cursor& next, Cursor& value,
                              bool fixes) {
        if (const Part* parameter = value.hole()) {
            if (startsKey && !m_isWanted && hole.text != parameter->text && hole.text != m_meaning.orderBy)
                return Order::Unlike;
            value.advance();
            if (isBound(*parameter, !value.hasHoleAhead(), fixes))
                return Order::Within;
            addOnce(match.asked, termOf(hole));
            return std::nullopt;
        }
        std::string text;
        for (; value.byte() && value.byte() != next.byte(); value.advance())
            text += static_cast<char>(value.byte().value());
        if (!takesText(hole, text))
            return Order::Unlike;
        if (value.atEnd() && !fixes)
            return Order::Within;
        addOnce(match.constants, hole.text);
        return std::nullopt;
    }

    Order compare(const Template& keyText, const Template& valueText, bool fixes) {
        Cursor key(keyText);
        for (Cursor value(valueText); !value.atEnd();) {
            if (key.atEnd())
                return Order::Before;
            if (const Part* hole = key.hole()) {
                key.advance();
                if (const auto order = fill(*hole, hole == keyText.parts().data(), key, value, fixes))
                    return *order;
            } else if (key.byte() != value.byte()) {
                return value.hole()                ? Order::Unlike
                       : key.byte() < value.byte() ? Order::Before
                                                   : Order::After;
            } else {
                key.advance();
                value.advance();
            }
        }
        return key.atEnd() ? Order::Same : Order::Extends;
    }

    const Meaning& m_meaning;
    const ChartEntry& m_entry;
    bool m_isWanted;
};

} // namespace

KeyMatcher::KeyMatcher(const Chart& chart, const Meaning& meaning, const Plan& plan)
    : m_chart(chart), m_meaning(meaning) {
    const TableLayout& table = chart.tables[plan.table];
    const std::vector<std::size_t> keys = table.indexes[plan.index].keys();
    for (Condition& written : conjunctsOf(plan.keyCondition)) {
        const Condition condition = withAttributeFirst(std::move(written));
        const auto key =
            std::ranges::find(keys, table.keyPosition(condition.operands[0].path.attribute).value());
        Clause& clause =
            m_clauses.emplace_back(Clause{condition.kind, static_cast<std::size_t>(key - keys.begin())});
        for (const Operand& operand : std::span(condition.operands).subspan(1))
            clause.values.push_back(operand.kind == Operand::Kind::Constant
                                        ? Template::literal(operand.value.bytes())
                                        : templateOf(operand));
    }
}

std::optional<KeyMatch> KeyMatcher::match(std::size_t entry,
                                          const std::vector<const Template*>& templates) const {
    Matching matching(m_chart, m_meaning, entry);
    for (const Clause& clause : m_clauses)
        if (!matching.passes(clause, *templates[clause.key]))
            return std::nullopt;
    return std::move(matching.match);
}

} // namespace keyloom::cost
