#include "core/planner/sort_tests.h"

#include "core/plan/written_plan.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QList>
#include <QString>

namespace keyloom {
namespace {

using Kind = Condition::Kind;
using Part = Template::Part;
constexpr char32_t lastCharacter = 0x10FFFF;

std::string utf8Of(char32_t character) {
    return QString::fromUcs4(&character, 1).toStdString();
}

Template followedBy(Template text, std::string_view literal) {
    return text += Template::literal(literal);
}

/// Sorts after everything that begins with `prefix`: 'User#' gives 'User$'.
Template pastPrefix(const Template& prefix) {
    if (prefix.empty() || prefix.parts().back().isHole)
        return followedBy(prefix, utf8Of(lastCharacter));
    Template past;
    for (const Part& part : std::span(prefix.parts()).first(prefix.parts().size() - 1))
        past += part;
    std::vector<std::string> characters = charactersOf(prefix.parts().back().text);
    const char32_t last = QString::fromStdString(characters.back()).toUcs4().front();
    characters.back() =
        utf8Of(QChar::isSurrogate(last + 1) ? 0xE000 : std::min<char32_t>(last + 1, lastCharacter));
    return followedBy(past, join(characters, ""));
}

Template commonPrefix(const Template& left, const Template& right) {
    const auto [one, other] = std::ranges::mismatch(left.parts(), right.parts());
    Template common;
    std::for_each(left.parts().begin(), one, [&](const Part& part) { common += part; });
    if (one == left.parts().end() || other == right.parts().end() || one->isHole || other->isHole)
        return common;
    const std::vector<std::string> first = charactersOf(one->text);
    const std::vector<std::string> second = charactersOf(other->text);
    return followedBy(common, join({first.begin(), std::ranges::mismatch(first, second).in1}, ""));
}

/// One end of a run of keys. With no text, the run is open there.
struct End {
    Template text;
    bool isStrict = false;
};

struct Span {
    End low;
    End high;
};

class SortTester {
public:
    SortTester(const KeyAttribute& key, const std::vector<KeyShape>& shapes,
               const std::vector<KeyShape>& parent, const Demands& demands)
        : m_key(key), m_shapes(shapes), m_parent(parent), m_demands(demands), m_all(shapes),
          m_common(shapes[0].known), m_fixed(shapes[0].fixed) {
        m_all.insert(m_all.end(), parent.begin(), parent.end());
        for (const KeyShape& shape : m_all) {
            m_common = commonPrefix(m_common, shape.known);
            std::erase_if(m_fixed, [&](const std::string& name) { return !contains(shape.fixed, name); });
        }
    }

    std::vector<SortRivals> tests() const {
        std::vector<SortRivals> tiers;
        if (std::ranges::all_of(
                m_all, [&](const KeyShape& shape) { return shape.isWhole() && shape.known == m_common; }))
            tiers.push_back({test(Kind::Equal, {m_common}, m_fixed)});
        else if (SortRivals ranged = rangeTests(); !ranged.empty())
            tiers.push_back(std::move(ranged));
        if (isText() && !m_common.empty())
            tiers.push_back({test(Kind::BeginsWith, {m_common}, m_fixed)});
        else
            tiers.push_back({{}});
        if (isText() &&
            std::ranges::any_of(m_all, [&](const KeyShape& shape) { return shape.known != m_common; }))
            addTest(tiers.back(), hullOf(m_all), m_fixed);
        return tiers;
    }

private:
    bool isText() const { return m_key.type != Type::Number; }

    SortTest test(Kind kind, const std::vector<Template>& values, std::vector<std::string> attributes) const {
        Condition condition{kind, {Operand::attribute(m_key.name)}};
        for (const Template& value : values)
            condition.operands.push_back(keyOperand(value, m_key.type));
        return {std::move(condition), std::move(attributes)};
    }

    /// BETWEEN includes both ends, so a strict one leaves work for a filter.
    void addTest(SortRivals& rivals, const Span& span, const std::vector<std::string>& attributes) const {
        const auto& [low, high] = span;
        if (!low.text.empty() && !high.text.empty())
            rivals.push_back(test(Kind::Between, {low.text, high.text}, attributes));
        else if (!low.text.empty())
            rivals.push_back(
                test(low.isStrict ? Kind::Greater : Kind::GreaterOrEqual, {low.text}, attributes));
        else if (!high.text.empty())
            rivals.push_back(test(high.isStrict ? Kind::Less : Kind::LessOrEqual, {high.text}, attributes));
    }

    static Span spanOf(const KeyShape& shape) {
        return {{shape.known},
                {shape.isWhole() || shape.known.empty() ? shape.known : pastPrefix(shape.known)}};
    }

    /// From the first of the shapes' keys to the last, judging by their literal text.
    static Span hullOf(const std::vector<KeyShape>& shapes) {
        Span hull = spanOf(shapes[0]);
        for (const KeyShape& shape : shapes) {
            const Span span = spanOf(shape);
            if (span.low.text.text() < hull.low.text.text())
                hull.low = span.low;
            if (span.high.text.empty() ||
                (!hull.high.text.empty() && span.high.text.text() > hull.high.text.text()))
                hull.high = span.high;
        }
        return hull;
    }

    /// How many parts of the rest go up to the last hole of its first attribute, as in {at|year}#{at}.
    static std::size_t boundedParts(const KeyShape& shape) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < shape.rest.size(); ++i) {
            if (shape.rest[i].isHole && shape.rest[i].text != shape.rest[0].text)
                break;
            count = shape.rest[i].isHole ? i + 1 : count;
        }
        return count;
    }

    /// The key up to the end of the bounded attribute, when that has the value.
    static std::optional<Template> keyAt(const KeyShape& shape, const Operand& value) {
        Template text = shape.known;
        for (const Part& part : std::span(shape.rest).first(boundedParts(shape))) {
            const auto filled =
                part.isHole ? filledHole(part, *shape.entry, value) : Template::literal(part.text);
            if (!filled)
                return std::nullopt;
            text += *filled;
        }
        return text;
    }

    /// Sorts after every key in which the bounded attribute has the value at which `text` ends.
    static Template pastValue(const KeyShape& shape, const Template& text) {
        const Part& next = shape.rest[boundedParts(shape)];
        return pastPrefix(next.isHole ? text : followedBy(text, charactersOf(next.text)[0]));
    }

    std::optional<End> endAt(const KeyShape& shape, const std::optional<Demand::Bound>& bound,
                             bool isLow) const {
        const auto text = bound ? keyAt(shape, bound->value) : std::nullopt;
        if (!text)
            return std::nullopt;
        // A key that holds only the day of a timestamp can't leave out the bound's own day.
        const bool isCoarse =
            std::ranges::any_of(shape.rest[boundedParts(shape) - 1].filters, [](const Filter& each) {
                return each.kind >= Filter::Kind::Year && each.kind <= Filter::Kind::Hour;
            });
        const bool isStrict = bound->isStrict && !isCoarse;
        if (boundedParts(shape) == shape.rest.size() || !isText())
            return End{*text, isStrict};
        return End{isLow == isStrict ? pastValue(shape, *text) : *text, isStrict && !isLow};
    }

    /// A prefix is plain text whatever the attribute's type, so only a change of case applies to it.
    SortRivals prefixTests(const KeyShape& shape, const Operand& prefix,
                           const std::vector<std::string>& used) const {
        const bool isConstant = prefix.kind == Operand::Kind::Constant;
        const ChartEntry untyped;
        Part hole = shape.rest[0];
        const Attribute* attribute = findNamed(shape.entry->attributes, hole.text);
        if (attribute && attribute->type == AttributeType::Uuid)
            hole.filters.insert(hole.filters.begin(), {Filter::Kind::Lower});
        const auto filled = filledHole(hole, isConstant ? untyped : *shape.entry, prefix);
        if (!filled || !isText() || !m_parent.empty())
            return {};
        return {test(Kind::BeginsWith, {Template(shape.known) += *filled}, used)};
    }

    SortRivals boundTests(const KeyShape& shape, const Demand& demand,
                          const std::vector<std::string>& used) const {
        const bool inverted = isInverted(shape.rest[0]);
        const auto low = endAt(shape, inverted ? demand.upper : demand.lower, true);
        const auto high = endAt(shape, inverted ? demand.lower : demand.upper, false);
        SortRivals rivals;
        if (!low && !high)
            return rivals;
        const Span whole = spanOf(shape);
        Span span{low.value_or(whole.low), high.value_or(whole.high)};
        if (!m_parent.empty()) {
            // The parent takes the place of the end that faces it.
            const Span parent = hullOf(m_parent);
            const bool parentIsLow = parent.low.text.text() <= whole.low.text.text();
            span = parentIsLow ? Span{parent.low, span.high} : Span{span.low, parent.high};
        }
        const bool isClosed = !span.low.text.empty() && !span.high.text.empty();
        if (isClosed && span.low.isStrict && (!high || !m_parent.empty()))
            addTest(rivals, {span.low, {}}, used);
        if (isClosed && span.high.isStrict && (!low || !m_parent.empty()))
            addTest(rivals, {{}, span.high}, used);
        addTest(rivals, span, used);
        // The first key after a whole key is that key with a zero byte.
        if (isClosed && span.low.isStrict && isText())
            addTest(rivals, {{followedBy(span.low.text, std::string(1, '\0'))}, span.high}, used);
        return rivals;
    }

    SortRivals rangeTests() const {
        // A shape with a suffix needs the wider bounds.
        const KeyShape& shape =
            *std::ranges::max_element(m_shapes, {}, [](const KeyShape& each) { return each.rest.size(); });
        const auto isAlike = [&](const KeyShape& other) {
            return !other.isWhole() && other.known == shape.known && other.rest[0] == shape.rest[0];
        };
        if (!std::ranges::all_of(m_shapes, isAlike))
            return {};
        const auto demand = m_demands.find(shape.rest[0].text);
        if (demand == m_demands.end())
            return {};
        std::vector<std::string> used = shape.fixed;
        used.push_back(demand->first);
        return demand->second.prefix ? prefixTests(shape, *demand->second.prefix, used)
                                     : boundTests(shape, demand->second, used);
    }

    const KeyAttribute& m_key;
    const std::vector<KeyShape>& m_shapes;
    const std::vector<KeyShape>& m_parent;
    const Demands& m_demands;
    std::vector<KeyShape> m_all;
    Template m_common;
    std::vector<std::string> m_fixed;
};

} // namespace

std::vector<SortRivals> sortTestsFor(const KeyAttribute& key, const std::vector<KeyShape>& shapes,
                                     const std::vector<KeyShape>& parent, const Demands& demands) {
    return SortTester(key, shapes, parent, demands).tests();
}

} // namespace keyloom
