#include "core/prove/symbolic_record.h"

#include "core/prove/condition_claims.h"
#include "core/support/lists.h"

namespace keyloom::prove {
namespace {

using Use = Form::Use;

std::uint8_t presenceOf(const Attribute& attribute) {
    using namespace presence;
    if (!attribute.computed.empty())
        return attribute.optional ? absent | present : present;
    const bool isFilled = attribute.defaultValue || attribute.generate != Generator::None;
    if (attribute.optional)
        return isFilled ? null | present : absent | null | present;
    return attribute.type == AttributeType::Any ? null | present : present;
}

AttributeType attributeTypeOf(Type key) {
    return key == Type::Number   ? AttributeType::Number
           : key == Type::Binary ? AttributeType::Binary
                                 : AttributeType::String;
}

bool mayBeEmpty(AttributeType type) {
    return type == AttributeType::String || type == AttributeType::Binary || type == AttributeType::Any;
}

bool areAlike(const Attribute& left, const Attribute& right) {
    return left.type == right.type && left.format == right.format && left.ignoreCase == right.ignoreCase;
}

/// Whether the attribute, computed by just this hole from `source`, is written as the hole is.
bool isWrittenAs(const Attribute& attribute, const Template::Part& hole, const Attribute& source) {
    const bool isTime = source.type == AttributeType::Timestamp || source.type == AttributeType::Date;
    if (hole.filters.empty())
        return attribute.type == AttributeType::String ? !isTime : areAlike(attribute, source);
    return attribute.type == AttributeType::String ||
           (attribute.type == AttributeType::Date && isTime &&
            hole.filters.back().kind == Filter::Kind::Day) ||
           (attribute.type == AttributeType::Integer && hole.filters.back().kind == Filter::Kind::Shard);
}

} // namespace

SymbolicRecord::SymbolicRecord(Scenario& scenario, const Chart& chart, std::size_t entry,
                               std::size_t position, const Names& names)
    : m_scenario(scenario), m_chart(chart), m_entry(chart.entries[entry]), m_table(chart.tableOf(m_entry)),
      m_position(position), m_names(names) {
    // A record that gives no table key is refused.
    scenario.assume(isIn(m_table.primary()));
}

const Attribute& SymbolicRecord::attribute(std::string_view name) {
    if (const Attribute* declared = findNamed(m_entry.attributes, name))
        return *declared;
    for (const Attribute* known : m_undeclared)
        if (known->name == name)
            return *known;
    const auto key = m_table.keyPosition(name);
    const AttributeType type = key ? attributeTypeOf(m_table.keys[*key].type) : AttributeType::Any;
    return *m_undeclared.emplace_back(
        &m_scenario.keep(Attribute{.name = std::string(name), .type = type, .optional = true}));
}

std::optional<std::size_t> SymbolicRecord::knownVariable(std::string_view name) const {
    const std::vector<Variable>& all = m_scenario.variables();
    for (std::size_t position = 0; position < all.size(); ++position)
        if (all[position].role == Variable::Role::Field && all[position].record == m_position &&
            all[position].attribute->name == name)
            return position;
    return std::nullopt;
}

std::size_t SymbolicRecord::variable(std::string_view name) {
    const Attribute& wanted = attribute(name);
    // The witness search works out a computed value from the variables before it.
    if (!wanted.computed.empty() && !knownVariable(name))
        for (const std::string& input : Template::parse(wanted.computed).attributes())
            variable(input);
    if (const auto position = knownVariable(name))
        return *position;
    const bool isDropped = m_entry.isMarker() && !findNamed(m_entry.attributes, name);
    const std::size_t position = m_scenario.addVariable(wanted, Variable::Role::Field, m_position,
                                                        isDropped ? presence::absent : presenceOf(wanted));
    tiePresence(wanted, position);
    return position;
}

void SymbolicRecord::tiePresence(const Attribute& attribute, std::size_t variable) {
    const Claim isPresent = m_scenario.isPresent(variable);
    if (!attribute.computed.empty()) {
        std::vector<Claim> inputs;
        // Empty text is no value of any type but string.
        bool mayComeOutAbsent = false;
        for (const std::string& name : Template::parse(attribute.computed).attributes()) {
            inputs.push_back(m_scenario.isPresent(this->variable(name)));
            mayComeOutAbsent = mayComeOutAbsent || (mayBeEmpty(this->attribute(name).type) &&
                                                    attribute.type != AttributeType::String);
        }
        const Claim computable = m_scenario.all(std::move(inputs));
        m_scenario.assume(mayComeOutAbsent ? m_scenario.any({!isPresent, computable})
                                           : m_scenario.iff(isPresent, computable));
    }
    if (!attribute.presentWith.empty())
        m_scenario.assume(
            m_scenario.iff(isPresent, m_scenario.isPresent(this->variable(attribute.presentWith))));
    for (const Attribute& other : m_entry.attributes)
        if (other.presentWith == attribute.name)
            this->variable(other.name);
}

Claim SymbolicRecord::arePresent(const std::vector<Segment>& segments) {
    std::vector<Claim> present;
    for (const Segment& segment : segments)
        if (const Claim claim = segment.variable ? m_scenario.isPresent(*segment.variable) : always;
            claim != always)
            present.push_back(claim);
    return m_scenario.all(std::move(present));
}

Readings SymbolicRecord::readingsOf(std::size_t variable, Use use) {
    return {{{m_scenario.isPresent(variable), termOf(m_scenario, variable, use)}},
            m_scenario.isIn(variable, presence::null)};
}

/// The template that writes what the computed attribute does through `filters`, if there is one.
std::optional<Template> SymbolicRecord::expansionOf(const Attribute& attribute,
                                                    const std::vector<Filter>& filters) {
    if (attribute.computed.empty() || contains(m_names.whole, attribute.name))
        return std::nullopt;
    const Template text = Template::parse(attribute.computed);
    const std::vector<Template::Part>& parts = text.parts();
    if (!(attribute.type == AttributeType::String && onlyChangesCase(filters)) &&
        !(parts.size() == 1 && parts[0].isHole &&
          isWrittenAs(attribute, parts[0], this->attribute(parts[0].text))))
        return std::nullopt;
    return withFilters(text, filters);
}

void SymbolicRecord::append(const Template::Part& hole, bool guarded, std::vector<Segment>& segments) {
    const Attribute& source = attribute(hole.text);
    guarded = guarded || (source.type == AttributeType::String && isAlwaysGuarded(hole, source));
    const std::optional<Template> expansion = expansionOf(source, hole.filters);
    if (!expansion)
        return segments.push_back({variable(hole.text), hole.filters, {}, guarded});
    for (const Template::Part& part : expansion->parts()) {
        if (part.isHole)
            append(part, guarded, segments);
        else
            segments.push_back({.literal = m_scenario.keep(part.text)});
    }
}

/// Whether some key that is written whenever the attribute is present has this hole beside other parts.
bool SymbolicRecord::isAlwaysGuarded(const Template::Part& hole, const Attribute& source) const {
    const auto guards = [&](const KeyCase& each) {
        return contains(each.text.parts(), hole) && isGuarded(each.text, hole, source, m_chart.delimiter);
    };
    const auto isCertain = [&](const Template::Part& part) {
        return !part.isHole || part.text == hole.text ||
               presenceOf(*findNamed(m_entry.attributes, part.text)) == presence::present;
    };
    for (std::size_t key = 0; key < m_entry.keys.size(); ++key) {
        const std::vector<KeyCase>& cases = m_entry.keys[key].cases;
        if (!cases.empty() && std::ranges::all_of(cases, guards) &&
            (m_table.primary().hasKey(key) ||
             (cases[0].when.isEmpty() && std::ranges::all_of(cases[0].text.parts(), isCertain) &&
              m_chart.sparseConditions(m_entry, key).empty())))
            return true;
    }
    return false;
}

Readings SymbolicRecord::value(std::string_view name) {
    const Attribute& wanted = attribute(name);
    const std::vector<Filter> folding(wanted.ignoreCase ? 1 : 0, {Filter::Kind::Lower});
    const bool isText = wanted.type == AttributeType::String || wanted.type == AttributeType::Date;
    const std::optional<Template> expansion = expansionOf(wanted, isText ? folding : std::vector<Filter>());
    if (expansion && !isText && expansion->isBareHole())
        return {value(expansion->parts()[0].text).values};
    if (!expansion || !isText)
        return readingsOf(variable(name), Use::Compared);
    std::vector<Segment> segments;
    append({true, wanted.name, folding}, false, segments);
    return {{{arePresent(segments), termOf(m_scenario, segments, Type::String, m_chart.delimiter)}}};
}

Readings SymbolicRecord::keyFromCases(std::size_t position, const std::vector<KeyCase>& cases) {
    std::vector<Claim> reasons;
    for (const Condition* condition : m_chart.sparseConditions(m_entry, position))
        reasons.push_back(holdsOfRecord(*condition, *this));
    Claim undecided = reasons.empty() ? always : m_scenario.any(std::move(reasons));

    Readings readings;
    for (const KeyCase& each : cases) {
        const Claim holds = holdsOfRecord(each.when, *this);
        const std::vector<Template::Part>& parts = each.text.parts();
        std::vector<Segment> segments;
        segments.reserve(parts.size());
        for (const Template::Part& part : parts) {
            if (part.isHole)
                append(part, isGuarded(each.text, part, attribute(part.text), m_chart.delimiter), segments);
            else
                segments.push_back({.literal = part.text});
        }
        readings.values.push_back(
            {m_scenario.all({undecided, holds, arePresent(segments)}),
             termOf(m_scenario, segments, m_table.keys[position].type, m_chart.delimiter, true)});
        undecided = holds == always ? never : m_scenario.all({undecided, !holds});
    }
    return readings;
}

const Readings& SymbolicRecord::key(std::size_t position) {
    for (const auto& [known, readings] : m_keys)
        if (known == position)
            return readings;
    const std::string& name = m_table.keys[position].name;
    const bool isBrought = !m_entry.keys[position] && !m_entry.isMarker() &&
                           contains(m_names.brought, name) && !m_chart.isManaged(m_entry.table, position);
    Readings readings = isBrought ? keyFromCases(position, {{{}, Template::hole(name)}})
                                  : keyFromCases(position, m_entry.keys[position].cases);
    return m_keys.emplace_back(position, std::move(readings)).second;
}

Claim SymbolicRecord::isIn(const IndexLayout& index) {
    std::vector<Claim> written;
    for (const auto* side : {&index.partitionKey, &index.sortKey})
        for (const std::size_t position : *side)
            written.push_back(hasValue(m_scenario, key(position)));
    return m_scenario.all(std::move(written));
}

Readings SymbolicRecord::stored(std::string_view name, const IndexLayout& index) {
    if (!m_table.projects(index, name))
        return {};
    if (const auto position = m_table.keyPosition(name))
        return key(*position);
    if (name == m_table.typeAttribute)
        return {{{always, m_scenario.constant(ValueView::string(m_entry.typeValue))}}};
    if (!attribute(name).stored)
        return {};
    return foldingOf(attribute(name)) == Folding::None ? value(name)
                                                       : readingsOf(variable(name), Use::Stored);
}

bool SymbolicRecord::storesAsItIs(std::string_view name, const IndexLayout& index) {
    return m_table.projects(index, name) && !m_table.keyPosition(name) && name != m_table.typeAttribute &&
           attribute(name).stored && foldingOf(attribute(name)) == Folding::None;
}

Claim SymbolicRecord::flagFor(const Condition& condition, bool onItem, Flag flag) {
    for (const KnownFlag& known : m_flags)
        if (known.onItem == onItem && known.condition == condition)
            return known.claim;
    return m_flags.emplace_back(KnownFlag{condition, onItem, m_scenario.addFlag(std::move(flag))}).claim;
}

} // namespace keyloom::prove
