#include "core/prove/candidates.h"

#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/keys/attribute_values.h"
#include "core/support/text.h"

namespace keyloom::prove {
namespace {

constexpr int plain = 1;
constexpr int odd = 2;
constexpr int bizarre = 3;
constexpr std::size_t mostListed = 24;

class Pool {
public:
    Pool(const Attribute& attribute, std::vector<Candidate>& candidates)
        : m_attribute(attribute), m_candidates(candidates) {}

    void addValues(int cost, const std::vector<Value>& values) {
        const int group = static_cast<int>(m_candidates.size());
        for (const Value& value : values) {
            Value converted;
            if (!value || !admitValue(m_attribute, value, converted).empty())
                continue;
            const Value& admitted = converted ? converted : value;
            const auto known = std::ranges::find(m_candidates, admitted, &Candidate::value);
            if (known == m_candidates.end())
                m_candidates.push_back({admitted, m_candidates.empty() ? 0 : cost, group});
            else
                known->cost = std::min(known->cost, cost);
        }
    }

    /// One group.
    void add(int cost, const std::vector<std::string>& texts) {
        const bool isText =
            m_attribute.type == AttributeType::String || m_attribute.type == AttributeType::Any;
        std::vector<Value> values;
        values.reserve(texts.size());
        for (const std::string& text : texts)
            values.push_back(isText ? Value::string(text) : valueFromText(m_attribute, text));
        addValues(cost, values);
    }

    /// A group each.
    void addEach(int cost, const std::vector<std::string>& texts) {
        for (const std::string& text : texts)
            add(cost, {text});
    }

    /// The value, and its neighbours on both sides.
    void addAround(int cost, ValueView value) {
        addValues(cost, {Value(value)});
        if (!value.is(Type::Number) || value.bytes().size() > 15)
            return;
        const auto whole = static_cast<std::int64_t>(toDouble(value.bytes()));
        for (const std::int64_t step : {1, -1})
            addValues(cost, {Value::integer(whole + step)});
    }

private:
    const Attribute& m_attribute;
    std::vector<Candidate>& m_candidates;
};

bool looksLikeId(const Attribute& attribute) {
    const std::string name = toLower(attribute.name);
    return std::ranges::any_of(std::array{"id", "key", "number", "code", "sku"},
                               [&](std::string_view ending) { return name.ends_with(ending); });
}

void addStrings(const Attribute& attribute, const std::string& delimiter, Pool& pool) {
    const std::string first = looksLikeId(attribute) ? "1" : "north";
    if (toLower(attribute.name).find("email") != std::string::npos)
        pool.addEach(plain,
                     {"info@example.com", "sales@example.com", "info@example.com.au", "Info@example.com"});
    if (looksLikeId(attribute)) {
        pool.addEach(plain, {first, "2"});
        pool.add(plain, {"9", "10"});
        pool.add(odd, {"a1", "A1"});
        pool.add(odd, {"1 2"});
    } else {
        pool.addEach(plain, {first, "south", "northeast", "north east", "North", "east"});
        pool.addEach(odd, {"1", "2"});
        pool.add(odd, {"9", "10"});
    }
    pool.addEach(odd, {first + delimiter + first, first + first, "01", "0", "a", "z", "é"});
    pool.add(odd, {"2026-03-09T09:15:00Z", "2026-03-09T09:16:00Z"});
    pool.addEach(bizarre, {"", " ", "~1", "😀", "\U0010FFFF1", first + "!", first + "~", first + "é", "A",
                           first + delimiter, first + delimiter + "2", delimiter + first});
    pool.add(bizarre, {"i", "ı", "İ"});
}

void addNumbers(const Attribute& attribute, Pool& pool) {
    pool.addEach(plain, {"1", "2"});
    pool.add(plain, {"9", "10"});
    // Where the least value has more digits, the step in width comes later.
    const std::size_t width = attribute.min ? attribute.min.bytes().size() : 2;
    pool.add(odd, {std::string(width, '9'), "1" + std::string(width, '0')});
    pool.addEach(odd, {"0", "11"});
    pool.add(odd, {"-1", "-2"});
    pool.add(odd, {"1.5", "1.25", "0.5"});
}

void addTimestamps(Pool& pool) {
    pool.addEach(plain, {"2026-03-09T09:15:00Z", "2026-03-09T09:30:00Z", "2026-03-10T14:00:00Z",
                         "2026-03-08T18:45:00Z"});
    pool.addEach(odd, {"2026-03-09T10:15:00+01:00", "2026-03-09T10:00:00+02:00", "2026-03-09T09:15:00.500Z",
                       "2026-03-09T09:15:00.000Z", "2026-04-01T08:00:00Z", "2025-12-31T23:59:59Z"});
    // Counted from the epoch, the second has one more digit.
    pool.add(odd, {"2001-09-09T01:46:39Z", "2001-09-09T01:46:40Z"});
    pool.addEach(bizarre, {"1969-07-20T20:17:00Z", "9999-12-31T23:59:59Z", "0001-01-01T00:00:00Z"});
}

void addIds(Pool& pool, const std::vector<std::string>& texts) {
    pool.addEach(plain, {texts[0], texts[1], texts[2]});
    pool.addEach(odd, {toUpper(texts[0]), toLower(texts[0])});
    for (const char digit : {'0', '7', 'f'}) {
        std::string extreme = texts[0];
        std::ranges::replace_if(extreme, [](char byte) { return byte != '-'; }, digit);
        pool.add(bizarre, {extreme});
    }
}

void addOfType(const Attribute& attribute, const std::string& delimiter, Pool& pool) {
    switch (attribute.type) {
    case AttributeType::Any:
        addStrings(attribute, delimiter, pool);
        return pool.addValues(odd, {Value::integer(1), Value::integer(2), Value::boolean(true)});
    case AttributeType::String:
        return addStrings(attribute, delimiter, pool);
    case AttributeType::Integer:
    case AttributeType::Number:
        return addNumbers(attribute, pool);
    case AttributeType::Boolean:
        return pool.addEach(plain, {"true", "false"});
    case AttributeType::Binary:
        return pool.addEach(plain, {"AQ==", "Ag==", "AQI=", "/w=="});
    case AttributeType::Date:
        pool.addEach(plain, {"2026-03-09", "2026-03-10", "2026-03-08", "2026-04-01", "2025-12-31"});
        return pool.addEach(bizarre, {"9999-12-31", "0001-01-01"});
    case AttributeType::Timestamp:
        return addTimestamps(pool);
    case AttributeType::Uuid:
        return addIds(pool, {"3f2b8c1e-5a47-4d90-b6e2-7c81d04a9f35", "e9d40a72-1c6b-4f83-a5d7-20be6f3c8914",
                             "07c5e6b9-82fd-41a3-9e08-d5134b7a62cf"});
    case AttributeType::Ulid:
        return addIds(
            pool, {"01KK8Y3M2QF7T5W9ZB4XD6HRNC", "01KKBJ7V5S8G2P6A3YE9TM4WQD", "01KK6C1H9XN3R7B5VJ2FZ8KGTA"});
    case AttributeType::Ksuid:
        return addIds(pool, {"3AhQ7mZk2Xc9TfB4nLw8RdV5yGs", "3AkT2bWn6Jp1HsC8xMe4QvF7zDr",
                             "3AHq7MzK2xC9tFb4NlW8rDv5YgS"});
    case AttributeType::Map:
        return pool.add(plain, {"{}"});
    default:
        return pool.addEach(plain, {R"(["north"])", R"(["south"])", R"(["1"])", "[1]", "[2]", R"(["AQ=="])",
                                    "[]", R"(["north", "south"])", "[1, 2]"});
    }
}

/// Suggests for each hole of one term the text that the other has at that place, when every variable has
/// its plainest value. This finds the user whose id is "metadata".
class LiteralHarvest {
public:
    LiteralHarvest(const Scenario& scenario, std::vector<std::vector<Candidate>>& pools,
                   std::string_view delimiter)
        : m_scenario(scenario), m_pools(pools), m_delimiter(delimiter) {}

    void match(const Term& term, const Term& other) {
        std::string whole;
        for (const Piece& piece : other.pieces)
            whole += plainText(piece);
        std::string_view rest = whole;
        for (std::size_t position = 0; position < term.pieces.size(); ++position) {
            const Piece& piece = term.pieces[position];
            const std::string text = plainText(piece);
            const bool isLast = position + 1 == term.pieces.size();
            if (piece.hole)
                offer(*piece.hole, rest, isLast ? "" : term.pieces[position + 1].literal, text);
            if (!rest.starts_with(text))
                return;
            rest.remove_prefix(text.size());
        }
    }

private:
    std::string plainText(const Piece& piece) const {
        if (!piece.hole)
            return std::string(piece.literal);
        for (const Candidate& candidate : m_pools[piece.hole->variable])
            if (const Value written = piece.hole->form.write(candidate.value))
                return written.text();
        return {};
    }

    void offer(const Hole& hole, std::string_view rest, std::string_view next, const std::string& usual) {
        const Attribute& attribute = *m_scenario.variables()[hole.variable].attribute;
        Pool pool(attribute, m_pools[hole.variable]);
        for (const std::size_t end :
             {rest.size(), rest.find(m_delimiter), next.empty() ? rest.size() : rest.find(next)}) {
            std::string text(rest.substr(0, end));
            if (text.empty() || text == usual)
                continue;
            if (!hole.form.filters.empty() && hole.form.filters.back().kind == Filter::Kind::Invert)
                std::ranges::transform(text, text.begin(),
                                       [](char digit) { return static_cast<char>('9' - digit + '0'); });
            pool.add(plain, {text});
            pool.addAround(plain, valueFromText(attribute, text));
            if (attribute.type == AttributeType::Timestamp)
                for (const char* zone : {"Z", "+01:00", "-01:00"})
                    pool.add(odd, {text.substr(0, text.find_first_of(".Z")) + zone});
            // The text as the start of a value: of any length, or of the usual one.
            const std::string sample =
                m_pools[hole.variable].empty() ? "" : m_pools[hole.variable][0].value.text();
            pool.addEach(odd, {text + sample, text + sample.substr(std::min(text.size(), sample.size())),
                               toLower(text), toUpper(text)});
        }
    }

    const Scenario& m_scenario;
    std::vector<std::vector<Candidate>>& m_pools;
    std::string_view m_delimiter;
};

} // namespace

std::vector<Candidate> candidatesFor(const Attribute& attribute, std::string_view delimiter) {
    std::vector<Candidate> candidates;
    Pool pool(attribute, candidates);
    for (std::size_t position = 0; position < std::min(attribute.values.size(), mostListed); ++position) {
        const Value& value = attribute.values[position];
        pool.addValues(plain, {value});
        if (foldingOf(attribute) == Folding::Case)
            pool.addEach(odd, {toUpper(value.bytes()), toLower(value.bytes())});
    }
    addOfType(attribute, std::string(delimiter), pool);
    pool.addAround(candidates.size() < 3 ? plain : odd, attribute.min);
    pool.addAround(odd, attribute.max);
    return candidates;
}

std::vector<std::vector<Candidate>> candidatesFor(const Scenario& scenario, std::string_view delimiter) {
    const std::vector<Variable>& variables = scenario.variables();
    std::vector<std::vector<Candidate>> pools(variables.size());
    for (std::size_t variable = 0; variable < variables.size(); ++variable)
        pools[variable] = candidatesFor(*variables[variable].attribute, delimiter);
    for (const auto& [variable, value] : scenario.suggestions())
        Pool(*variables[variable].attribute, pools[variable]).addValues(plain, {value});
    LiteralHarvest harvest(scenario, pools, delimiter);
    for (const Comparison& comparison : scenario.comparisons()) {
        harvest.match(comparison.left, comparison.right);
        harvest.match(comparison.right, comparison.left);
    }
    for (std::size_t variable = 0; variable < variables.size(); ++variable) {
        std::vector<Candidate>& pool = pools[variable];
        // A parameter may need the value that a literal suggests for its field, and the reverse.
        for (std::size_t later = variable + 1; later < variables.size(); ++later)
            if (variables[later].attribute->name == variables[variable].attribute->name)
                for (const Candidate& candidate : pools[later])
                    Pool(*variables[variable].attribute, pool)
                        .addValues(std::max(candidate.cost, plain), {candidate.value});
        const std::uint8_t states = scenario.slots()[variables[variable].slot];
        if ((states & presence::present) == 0)
            pool.clear();
        if ((states & presence::absent) != 0)
            pool.push_back({{}, pool.empty() ? 0 : plain, -1});
        if ((states & presence::null) != 0)
            pool.push_back({Value::null(), odd, -2});
    }
    return pools;
}

} // namespace keyloom::prove
