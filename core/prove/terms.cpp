#include "core/prove/terms.h"

#include "core/keys/template_renderer.h"
#include "core/support/text.h"

namespace keyloom::prove {
namespace {

using Use = Form::Use;

/// In a binary key, binary goes in as it is, and need not be UTF-8.
bool staysRaw(const Attribute& attribute, const Segment& segment, Type type) {
    return type == Type::Binary && segment.filters.empty() &&
           (attribute.type == AttributeType::Binary || attribute.type == AttributeType::Any);
}

} // namespace

bool onlyChangesCase(const std::vector<Filter>& filters) {
    return std::ranges::all_of(filters, [](const Filter& filter) {
        return filter.kind == Filter::Kind::Lower || filter.kind == Filter::Kind::Upper;
    });
}

bool isGuarded(const Template& text, const Template::Part& hole, const Attribute& attribute,
               std::string_view delimiter) {
    // The rule looks only at strings, and `any` may hold a number, a truth value or binary.
    static const ByteSet unchecked =
        ByteSet::range('0', '9') | ByteSet::range('A', 'Z') | ByteSet::range('a', 'z') | ByteSet::of("+/=.-");
    return refusesDelimiter(text, hole, attribute) &&
           (attribute.type == AttributeType::String || (unchecked & ByteSet::of(delimiter)).empty());
}

Template withFilters(const Template& text, const std::vector<Filter>& filters) {
    Template result;
    for (Template::Part part : text.parts()) {
        for (const Filter& filter : filters) {
            if (part.isHole)
                part.filters.push_back(filter);
            else
                part.text = filter.kind == Filter::Kind::Lower ? toLower(part.text) : toUpper(part.text);
        }
        result += part;
    }
    return result;
}

Term termOf(Scenario& scenario, const std::vector<Segment>& segments, Type type, std::string_view delimiter,
            bool isKey) {
    Term term{type, {}, type != Type::Number};
    const bool isAlone = segments.size() == 1;
    term.pieces.reserve(segments.size());
    for (const Segment& segment : segments) {
        if (!segment.variable) {
            term.pieces.push_back({nullptr, segment.literal});
            continue;
        }
        const Attribute& attribute = *scenario.variables()[*segment.variable].attribute;
        const bool isRaw = staysRaw(attribute, segment, type);
        term.isText = term.isText && !isRaw;
        Form form(attribute,
                  isRaw                             ? Use::Stored
                  : type == Type::Number && isAlone ? Use::Number
                                                    : Use::Text,
                  segment.filters);
        if (segment.guarded)
            form.shape.forbid(delimiter);
        if (isKey && isAlone && form.shape.longest > 0)
            form.shape.shortest = std::max<std::size_t>(form.shape.shortest, 1);
        term.pieces.push_back({scenario.addHole(*segment.variable, std::move(form))});
    }
    if (term.pieces.empty())
        term.pieces.emplace_back();
    if (!term.isText && term.pieces.size() > 1)
        scenario.doubt("It does not follow a number or binary key that is made of several parts.");
    return term;
}

Term termOf(Scenario& scenario, std::size_t variable, Form::Use use) {
    const Hole* hole = scenario.addHole(variable, Form(*scenario.variables()[variable].attribute, use));
    return {hole->form.type, {{hole}}, hole->form.type == Type::String};
}

Claim hasValue(Scenario& scenario, const Readings& readings) {
    if (readings.values.size() == 1)
        return readings.values[0].when;
    std::vector<Claim> ways;
    ways.reserve(readings.values.size());
    for (const Reading& reading : readings.values)
        ways.push_back(reading.when);
    return scenario.any(std::move(ways));
}

Claim relate(Scenario& scenario, const Readings& left, const Readings& right, Relations relations) {
    std::vector<Claim> ways;
    for (const Reading& first : left.values)
        for (const Reading& second : right.values)
            ways.push_back(
                scenario.all({first.when, second.when, scenario.relate(first.term, second.term, relations)}));
    return scenario.any(std::move(ways));
}

} // namespace keyloom::prove
