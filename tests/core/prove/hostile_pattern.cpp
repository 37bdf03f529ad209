#include "tests/core/prove/hostile_pattern.h"

#include "core/dynamo/condition_syntax.h"
#include "core/plan/written_plan.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom::testing {
namespace {

class PatternWriter {
public:
    PatternWriter(Dice& dice, const HostileDesign& design, const Chart& chart, std::size_t entry,
                  std::size_t index)
        : m_dice(dice), m_design(design), m_chart(chart), m_entry(chart.entries[entry]),
          m_table(chart.tables[0]), m_index(m_table.indexes[index]),
          m_pattern{.name = "read", .returns = {m_entry.name}, .index = m_index.name} {}

    Pattern write() {
        m_pattern.scan = m_dice.percent(6);
        if (!m_pattern.scan)
            addKeyCondition();
        addConditions();
        const std::string& other = m_dice.pick(m_design.model.entities).name;
        if (other != m_entry.name && m_dice.percent(20))
            m_pattern.returns.push_back(other);
        else if (other != m_entry.name && m_dice.percent(20))
            m_pattern.with = other;
        if (m_dice.percent(5))
            m_pattern.orderBy = m_dice.pick(m_entry.attributes).name;
        if (m_dice.percent(5))
            addOnce(m_given, m_dice.pick(m_entry.attributes).name);
        m_pattern.descending = m_dice.percent(30);
        m_pattern.given = m_given;
        return m_pattern;
    }

private:
    /// The part, with `name` in its hole. Now and then its filters are drawn anew.
    std::string written(const Template::Part& part, const std::string& name) {
        if (m_dice.percent(4))
            return randomHole(m_dice, *findNamed(m_entry.attributes, part.text), name);
        return Template::hole(name, part.filters).text();
    }

    std::string given(std::span<const Template::Part> parts) {
        std::string text;
        for (const Template::Part& part : parts) {
            if (!part.isHole) {
                text += part.text;
            } else if (!part.filters.empty() && part.filters[0].kind == Filter::Kind::Shard &&
                       m_dice.percent(70)) {
                text += Template::hole(shardParameter, {part.filters.begin() + 1, part.filters.end()}).text();
            } else {
                addOnce(m_given, part.text);
                text += written(part, part.text);
            }
        }
        return text;
    }

    const std::vector<Template::Part>& partsOf(std::size_t key) {
        const KeyCase& chosen = m_dice.pick(m_entry.keys[key].cases);
        m_conditions.push_back(&chosen.when);
        return chosen.text.parts();
    }

    std::string rangeOf(const std::string& key, const std::string& start, const Template::Part& hole) {
        const std::string past = m_dice.pick({"", "$", "$", "~", m_chart.delimiter, m_chart.delimiter + "~"});
        const auto bound = [&](const std::string& name, const std::string& suffix) {
            return "'" + start + written(hole, name) + suffix + "'";
        };
        const std::string end = "'" + start.substr(0, start.find(m_chart.delimiter)) + "$'";
        m_pattern.range = static_cast<Range>(1 + m_dice.below(6));
        const bool isClosed = !start.empty() && m_dice.percent(70);
        const bool swaps = isInverted(hole);
        switch (m_pattern.range) {
        case Range::Between:
            return key + " BETWEEN " + bound(swaps ? "to" : "from", "") + " AND " +
                   bound(swaps ? "from" : "to", past);
        case Range::From:
            return isClosed ? key + " BETWEEN " + bound("from", "") + " AND " + end
                            : key + " >= " + bound("from", "");
        case Range::After:
            return isClosed ? key + " BETWEEN " + bound("after", past) + " AND " + end
                            : key + " > " + bound("after", past);
        case Range::To:
            return isClosed ? key + " BETWEEN '" + start + "' AND " + bound("to", past)
                            : key + " <= " + bound("to", past);
        case Range::Before:
            return key + " < " + bound("before", "");
        default:
            return "begins_with(" + key + ", " + bound("prefix", "") + ")";
        }
    }

    /// Empty for no test.
    std::string sortTest(std::size_t position) {
        const std::string& key = m_table.keys[position].name;
        const std::vector<Template::Part>& parts = partsOf(position);
        const std::size_t taken = m_dice.below(parts.size() + 1);
        const std::string start = given(std::span(parts).first(taken));
        if (taken == parts.size())
            return key + " = '" + start + "'";
        const auto next = std::find_if(parts.begin() + static_cast<std::ptrdiff_t>(taken), parts.end(),
                                       std::mem_fn(&Template::Part::isHole));
        if (next != parts.end() && m_dice.percent(70))
            m_pattern.orderBy = next->text;
        if (parts[taken].isHole && !m_pattern.orderBy.empty() && m_dice.percent(50))
            return rangeOf(key, start, parts[taken]);
        if (start.empty())
            return {};
        return m_dice.percent(90) ? "begins_with(" + key + ", '" + start + "')"
                                  : key + m_dice.pick({" < '", " >= '"}) + start + "'";
    }

    void addKeyCondition() {
        std::vector<std::string> tests;
        tests.reserve(m_index.keys().size());
        for (const std::size_t key : m_index.partitionKey)
            tests.push_back(m_table.keys[key].name + " = '" + given(partsOf(key)) + "'");
        for (const std::size_t key : m_index.sortKey) {
            const std::string test = sortTest(key);
            if (!test.empty())
                tests.push_back(test);
            if (test.find(" = ") == std::string::npos)
                break;
        }
        m_pattern.keyCondition = join(tests, " AND ");
    }

    void addConditions() {
        std::vector<std::string> where;
        std::vector<std::string> filter;
        m_conditions.push_back(&m_entry.when[*m_table.indexPosition(m_index.name)]);
        for (const Condition* condition : m_conditions)
            if (!condition->isEmpty() && m_dice.percent(80))
                where.push_back("(" + toText(*condition) + ")");
        if (m_dice.percent(25)) {
            where.push_back(randomCondition(m_dice, m_design, m_entry.attributes, true));
            if (m_dice.percent(85))
                filter.push_back(m_dice.percent(80)
                                     ? where.back()
                                     : randomCondition(m_dice, m_design, m_entry.attributes, true));
        }
        if (!m_table.typeAttribute.empty() && m_dice.percent(30))
            filter.push_back("Type = '" + m_entry.name + "'");
        m_pattern.where = join(where, " AND ");
        m_pattern.filter = join(filter, " AND ");
    }

    Dice& m_dice;
    const HostileDesign& m_design;
    const Chart& m_chart;
    const ChartEntry& m_entry;
    const TableLayout& m_table;
    const IndexLayout& m_index;
    Pattern m_pattern;
    std::vector<std::string> m_given;
    /// Those under which the chosen keys are written.
    std::vector<const Condition*> m_conditions;
};

} // namespace

std::optional<Pattern> hostilePattern(Dice& dice, const HostileDesign& design, const Chart& chart) {
    const std::size_t entry = dice.below(design.model.entities.size());
    const std::size_t index = dice.below(chart.tables[0].indexes.size());
    if (!chart.entries[entry].isIn(chart.tables[0].indexes[index]))
        return std::nullopt;
    return PatternWriter(dice, design, chart, entry, index).write();
}

} // namespace keyloom::testing
