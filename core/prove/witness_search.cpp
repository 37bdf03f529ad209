#include "core/prove/witness_search.h"

#include "core/keys/attribute_values.h"
#include "core/plan/parameters.h"
#include "core/prove/candidates.h"

#include <deque>
#include <utility>

namespace keyloom::prove {
namespace {

constexpr int mostCost = 12;
constexpr int mostSteps = 120'000;
/// Evaluating a flag counts as this many steps.
constexpr int flagSteps = 5;
constexpr int mostOffers = 120;
/// For a value that is tried only as a copy of another variable's.
constexpr int neverAlone = 100;

enum class Truth { No, Maybe, Yes };

Truth truthOf(bool holds) {
    return holds ? Truth::Yes : Truth::No;
}

struct Choice : Candidate {
    /// By the scenario's holes: what each of this variable's writes.
    std::vector<Value> written;
    bool isWritten = false;
    bool isRefused = false;
};

/// Tries the variables in order, within a total cost that rises by one each round, and abandons a choice
/// as soon as the goal is false whatever the later variables are.
class Search {
public:
    Search(const Scenario& scenario, std::string_view delimiter,
           const std::function<bool(const Assignment&)>& accept)
        : m_scenario(scenario), m_variables(scenario.variables()), m_accept(accept),
          m_chosen(m_variables.size()) {
        for (std::vector<Candidate>& candidates : candidatesFor(scenario, delimiter)) {
            std::deque<Choice>& pool = m_pools.emplace_back();
            for (Candidate& candidate : candidates)
                pool.push_back({std::move(candidate)});
            // The plainest value that its holes can write is free.
            const auto first = std::ranges::find_if(
                pool, [&](Choice& choice) { return isUsable(m_pools.size() - 1, choice); });
            if (first != pool.end())
                first->cost = 0;
        }
    }

    bool run() {
        for (int cost = 0; cost <= mostCost && !isSpent(); ++cost)
            if (choose(0, cost))
                return true;
        return false;
    }

private:
    bool isSpent() const { return m_steps > mostSteps || m_offers > mostOffers; }

    bool isUsable(std::size_t variable, Choice& choice) const {
        if (std::exchange(choice.isWritten, true))
            return !choice.isRefused;
        choice.written.resize(m_scenario.holes().size());
        if (choice.value.type() <= Type::Null)
            return true;
        Value converted;
        choice.isRefused = !admitValue(*m_variables[variable].attribute, choice.value, converted).empty() ||
                           (converted && converted != choice.value);
        for (const Hole& hole : m_scenario.holes()) {
            if (hole.variable != variable || choice.isRefused)
                continue;
            const Value& written = choice.written[hole.position] = hole.form.write(choice.value);
            const Shape& shape = hole.form.shape;
            choice.isRefused =
                !written || (written.is(Type::String) && (shape.holdsForbidden(written.bytes()) ||
                                                          written.bytes().size() < shape.shortest));
        }
        return !choice.isRefused;
    }

    std::size_t placeOf(std::size_t variable, const Value& value) {
        std::deque<Choice>& pool = m_pools[variable];
        const auto found = std::ranges::find(pool, value, &Choice::value);
        if (found != pool.end())
            return static_cast<std::size_t>(found - pool.begin());
        pool.push_back({{value, neverAlone, neverAlone + static_cast<int>(pool.size())}});
        return pool.size() - 1;
    }

    Value computed(std::size_t variable) const {
        const Attribute& attribute = *m_variables[variable].attribute;
        const Template source = Template::parse(attribute.computed);
        std::string text;
        for (const Template::Part& part : source.parts()) {
            const auto input = std::ranges::find_if(m_variables, [&](const Variable& each) {
                return each.role == Variable::Role::Field && each.record == m_variables[variable].record &&
                       each.attribute->name == part.text;
            });
            if (!part.isHole) {
                text += part.text;
                continue;
            }
            const Value& value = m_chosen[static_cast<std::size_t>(input - m_variables.begin())]->value;
            if (value.type() <= Type::Null)
                return {};
            if (source.isBareHole() && attribute.type != AttributeType::String)
                return value;
            text += Form(*input->attribute, Form::Use::Text, part.filters).write(value).bytes();
        }
        const bool isText = attribute.type == AttributeType::String || attribute.type == AttributeType::Any;
        return isText ? Value::string(text) : valueFromText(attribute, text);
    }

    /// By the variable's pool. What a namesake already holds is free, and so is the rest of its group.
    std::vector<int> costsFor(std::size_t variable) {
        const Variable& subject = m_variables[variable];
        std::deque<Choice>& pool = m_pools[variable];
        std::vector<std::pair<std::size_t, bool>> copies;
        for (std::size_t earlier = 0; earlier < variable; ++earlier) {
            const Attribute& other = *m_variables[earlier].attribute;
            const bool isNamesake = other.name == subject.attribute->name;
            if (m_chosen[earlier]->value.type() > Type::Null &&
                (isNamesake || other.type == subject.attribute->type))
                copies.emplace_back(placeOf(variable, m_chosen[earlier]->value), isNamesake);
        }
        std::vector<int> costs(pool.size());
        std::ranges::transform(pool, costs.begin(), &Choice::cost);
        for (const auto& [copy, isNamesake] : copies)
            for (std::size_t place = 0; place < pool.size(); ++place)
                if (pool[place].group == pool[copy].group)
                    costs[place] = std::min(costs[place], isNamesake ? 0 : 1);
        return costs;
    }

    bool tryChoice(std::size_t variable, std::size_t place, int left) {
        Choice& choice = m_pools[variable][place];
        ++m_steps;
        if (!isUsable(variable, choice))
            return false;
        m_chosen[variable] = &choice;
        const bool found = truth(m_scenario.goal()) != Truth::No && choose(variable + 1, left);
        m_chosen[variable] = nullptr;
        return found;
    }

    bool choose(std::size_t variable, int left) {
        if (variable == m_variables.size())
            // With some of the cost left, an earlier round has offered it.
            return left == 0 && offer();
        if (m_variables[variable].role == Variable::Role::Field &&
            !m_variables[variable].attribute->computed.empty())
            return tryChoice(variable, placeOf(variable, computed(variable)), left);
        const std::vector<int> costs = costsFor(variable);
        for (int cost = 0; cost <= left; ++cost)
            for (std::size_t place = 0; place < costs.size() && !isSpent(); ++place)
                if (costs[place] == cost && tryChoice(variable, place, left - cost))
                    return true;
        return false;
    }

    bool offer() {
        ++m_offers;
        Assignment assignment;
        for (const Choice* choice : m_chosen)
            assignment.push_back(choice->value);
        return m_accept(assignment);
    }

    /// As much of the term as the chosen variables give. Maybe if that is not all; No if it has no value.
    Truth write(const Term& term, std::string& text, Type& type) const {
        text.clear();
        type = term.type;
        for (const Piece& piece : term.pieces) {
            const Choice* choice = piece.hole ? m_chosen[piece.hole->variable] : nullptr;
            if (piece.hole && !choice)
                return Truth::Maybe;
            const ValueView value =
                choice ? choice->written[piece.hole->position] : ValueView::string(piece.literal);
            if (!value)
                return Truth::No;
            text += value.bytes();
            type = term.type == Type::Absent ? value.type() : type;
        }
        return Truth::Yes;
    }

    Truth compare(const Comparison& comparison, Relations wanted) {
        Type leftType = Type::Absent;
        Type rightType = Type::Absent;
        const Truth whole =
            std::min(write(comparison.left, m_left, leftType), write(comparison.right, m_right, rightType));
        if (whole == Truth::Yes)
            return truthOf((relationOf({leftType, m_left}, {rightType, m_right}) & wanted) != 0);
        if (whole == Truth::No || !comparison.left.isText || !comparison.right.isText)
            return whole;
        const Relations found = relationOf(m_left, m_right);
        return (found & relation::diverges) == 0 ? Truth::Maybe : truthOf((found & wanted) != 0);
    }

    Truth evaluateFlag(const Flag& flag, bool negated) {
        if (flag.test.isEmpty() ||
            std::ranges::any_of(flag.variables, [&](std::size_t each) { return !m_chosen[each]; }))
            return Truth::Maybe;
        m_steps += flagSteps;
        // Those of the record, then the parameters.
        std::array<std::vector<Attribute>, 2> attributes;
        std::array<Value, 2> values{Value::map(), Value::map()};
        for (const std::size_t each : flag.variables) {
            const std::size_t side = m_variables[each].role == Variable::Role::Field ? 0 : 1;
            attributes[side].push_back(*m_variables[each].attribute);
            values[side].set(m_variables[each].attribute->name, m_chosen[each]->value);
        }
        try {
            const RecordCondition test(Binder(attributes[1], values[1]).bound(flag.test), attributes[0]);
            return truthOf(test.holds([&](std::string_view name) { return values[0][name]; }) != negated);
        } catch (const Error&) {
            return Truth::No;
        }
    }

    Truth truth(Claim claim) {
        const Clause& clause = m_scenario.clause(claim);
        const auto states = static_cast<std::uint8_t>(claim.negated ? ~clause.states : clause.states);
        if (clause.kind == Clause::Kind::Compare)
            return compare(m_scenario.comparisons()[clause.subject], states);
        if (clause.kind == Clause::Kind::Flag)
            return evaluateFlag(m_scenario.flags()[clause.subject], claim.negated);
        if (clause.kind == Clause::Kind::Presence && !m_chosen[clause.subject])
            return Truth::Maybe;
        if (clause.kind == Clause::Kind::Presence) {
            const Value& value = m_chosen[clause.subject]->value;
            return truthOf((states & (!value                 ? presence::absent
                                      : value.is(Type::Null) ? presence::null
                                                             : presence::present)) != 0);
        }
        const Truth decisive = truthOf(claim.negated);
        Truth result = truthOf(!claim.negated);
        for (const Claim part : clause.parts) {
            const Truth found = truth(claim.negated ? !part : part);
            if (found == decisive)
                return found;
            result = found == Truth::Maybe ? found : result;
        }
        return result;
    }

    const Scenario& m_scenario;
    const std::vector<Variable>& m_variables;
    const std::function<bool(const Assignment&)>& m_accept;
    std::deque<std::deque<Choice>> m_pools;
    std::vector<const Choice*> m_chosen;
    std::string m_left;
    std::string m_right;
    int m_steps = 0;
    int m_offers = 0;
};

} // namespace

bool searchAssignments(const Scenario& scenario, std::string_view delimiter,
                       const std::function<bool(const Assignment&)>& accept) {
    return Search(scenario, delimiter, accept).run();
}

} // namespace keyloom::prove
