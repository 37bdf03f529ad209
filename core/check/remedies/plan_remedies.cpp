#include "core/check/remedies/plan_remedies.h"

#include "core/check/remedies/index_remedies.h"
#include "core/check/remedies/key_remedies.h"
#include "core/dynamo/condition_syntax.h"
#include "core/edit/naming.h"

namespace keyloom::check {
namespace {

using Kind = Condition::Kind;
/// Gets a clause whose key is on the left.
using ClauseEdit = std::function<void(Condition&)>;

void append(Operand& operand, std::string_view text) {
    if (operand.kind == Operand::Kind::Constant && operand.value.is(Type::String)) {
        operand.value = Value::string(operand.value.text() + std::string(text));
    } else if (operand.kind >= Operand::Kind::Template) {
        Template longer = templateOf(operand);
        longer += Template::literal(text);
        operand = {Operand::Kind::Template, {}, Value::string(longer.text())};
    }
}

void addEditOfClauses(std::string title, const PlannedPattern& planned, const ClauseEdit& edit,
                      Remedies& remedies) {
    Condition edited;
    bool changed = false;
    for (const Condition& written : conjunctsOf(parseCondition(planned.pattern.keyCondition))) {
        const Condition before = withAttributeFirst(written);
        Condition after = before;
        if (after.operands.size() > 1)
            edit(after);
        changed = changed || after != before;
        edited.parts.push_back(after == before ? written : after);
    }
    if (changed)
        remedies.push_back(editPattern(std::move(title), planned, [text = toText(edited)](Pattern& pattern) {
            pattern.keyCondition = text;
        }));
}

/// The filters through which the chart puts a parameter's attribute into a key.
std::optional<std::vector<Filter>> filtersInKey(const Chart& chart, const Meaning& meaning,
                                                const std::string& key, const std::string& parameter) {
    const auto position = chart.tables[meaning.table].keyPosition(key);
    if (!position || meaning.returns.empty())
        return std::nullopt;
    const std::string& attribute = contains(boundsOf(meaning.range), parameter) ? meaning.orderBy : parameter;
    for (const KeyCase& each : chart.entries[meaning.returns[0]].keys[*position].cases)
        for (const Template::Part& part : each.text.parts())
            if (part.isHole && part.text == attribute)
                return part.filters;
    return std::nullopt;
}

void addMatchedFilters(const Chart& chart, const PlannedPattern& planned, Remedies& remedies) {
    std::string title;
    const auto match = [&](Condition& clause) {
        for (Operand& operand : clause.operands) {
            if (operand.kind < Operand::Kind::Template)
                continue;
            const Template written = templateOf(operand);
            Template matched;
            for (Template::Part part : written.parts()) {
                const auto filters =
                    filtersInKey(chart, *planned.meaning, clause.operands[0].path.attribute, part.text);
                if (part.isHole && filters && *filters != part.filters) {
                    part.filters = *filters;
                    title = *filters == std::vector<Filter>{{Filter::Kind::Lower}}
                                ? "Lower " + part.text
                                : fmt::format("Write {} as the key does", part.text);
                }
                matched += part;
            }
            if (matched != written)
                operand = {Operand::Kind::Template, {}, Value::string(matched.text())};
        }
    };
    addEditOfClauses({}, planned, match, remedies);
    if (!title.empty())
        remedies.back().title = title;
}

} // namespace

Remedy editPattern(std::string title, const PlannedPattern& planned, std::function<void(Pattern&)> edit,
                   bool isTradeOff) {
    return {std::move(title),
            [name = planned.name, edit = std::move(edit)](Model& model) {
                Pattern* pattern = findNamed(model.patterns, name);
                edit(pattern ? *pattern : model.patterns.emplace_back(Pattern{.name = name}));
            },
            isTradeOff};
}

Remedy derivePlanOf(const PlannedPattern& planned) {
    return {"Derive the plan", [name = planned.name](Model& model) {
                if (Pattern* pattern = findNamed(model.patterns, name))
                    pattern->index = pattern->keyCondition = pattern->filter = {};
            }};
}

Remedy giveToWrite(const std::string& write, const Names& attributes) {
    return {"Give it " + listInWords(attributes), [write, attributes](Model& model) {
                std::optional<Names>& given = named(model.patterns, write).given;
                given = given.value_or(Names());
                for (const std::string& attribute : attributes)
                    addOnce(*given, attribute);
            }};
}

Remedies planRemedies(const Report& report, const PlannedPattern& planned) {
    Remedies remedies;
    const std::string& delimiter = report.chart->delimiter;
    addMatchedFilters(*report.chart, planned, remedies);
    addEditOfClauses(
        "Close the prefix", planned,
        [&](Condition& clause) {
            if (clause.kind == Kind::BeginsWith)
                append(clause.operands[1], delimiter);
        },
        remedies);
    // The character after the delimiter lies past every key that goes on from the bound.
    if (!delimiter.empty() && delimiter[0] >= ' ' && delimiter[0] < '~') {
        const std::string beyond(1, static_cast<char>(delimiter[0] + 1));
        addEditOfClauses(
            planned.pattern.range == Range::After ? "Raise the lower bound" : "Extend the upper bound",
            planned,
            [&](Condition& clause) {
                if (clause.kind == Kind::Between || clause.kind == Kind::LessOrEqual ||
                    clause.kind == Kind::Greater)
                    append(clause.operands.back(), beyond);
            },
            remedies);
    }
    if (!planned.pattern.index.empty() || (planned.plan && planned.plan->handWritten))
        remedies.push_back(derivePlanOf(planned));
    return remedies;
}

Remedies readRemedies(const Report& report, const Finding& finding) {
    const PlannedPattern& planned = *findNamed(report.plans, finding.pattern);
    Remedies remedies = planRemedies(report, planned);
    addKeyRemedies(report, planned, finding, remedies);
    addIndexRemedies(planned, remedies);
    return remedies;
}

} // namespace keyloom::check
