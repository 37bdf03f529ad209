#include "core/dynamo/condition_syntax.h"

#include "core/dynamo/condition_words.h"
#include "core/dynamo/semantics.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <charconv>

namespace keyloom {
namespace {

using Kind = Condition::Kind;
constexpr int deepestCondition = 300;

class Parser {
public:
    Parser(std::string_view text, const Placeholders* placeholders)
        : m_text(text), m_placeholders(placeholders) {}

    Condition wholeCondition() {
        Condition condition = disjunction();
        expectEnd("AND, OR or the end");
        return condition;
    }

    std::vector<Path> wholePathList() {
        std::vector<Path> paths{path()};
        while (take(","))
            paths.push_back(path());
        expectEnd("a comma or the end");
        return paths;
    }

private:
    std::string_view rest() {
        m_position = std::min(m_text.find_first_not_of(" \t\r\n", m_position), m_text.size());
        return m_text.substr(m_position);
    }

    std::string_view nextWord(std::size_t skip = 0) {
        const std::string_view text = rest();
        return {text.begin(), std::find_if_not(text.begin() + skip, text.end(), words::isNameCharacter)};
    }

    std::string_view consume(std::string_view token) {
        m_position += token.size();
        return token;
    }

    bool take(std::string_view symbol) { return rest().starts_with(symbol) && !consume(symbol).empty(); }
    bool takeKeyword(std::string_view keyword) {
        return toLower(nextWord()) == keyword && !consume(keyword).empty();
    }

    [[noreturn]] void fail(const std::string& cause) const { throw SyntaxError(cause, m_position); }
    [[noreturn]] void expected(std::string_view what) {
        fail(rest().empty() ? fmt::format("Expected {} at the end.", what)
                            : fmt::format("Expected {} at \"{}\".", what, shortened(rest(), 20)));
    }

    void expect(std::string_view symbol) {
        if (!take(symbol))
            expected(fmt::format("\"{}\"", symbol));
    }

    void expectEnd(std::string_view what) {
        if (!rest().empty())
            expected(what);
    }

    Condition chain(Kind kind, std::string_view keyword, Condition (Parser::*part)()) {
        Condition all{kind};
        do
            all.parts.push_back((this->*part)());
        while (takeKeyword(keyword));
        if (all.parts.size() == 1)
            return std::move(all.parts[0]);
        return all;
    }

    Condition disjunction() { return chain(Kind::Or, "or", &Parser::conjunction); }
    Condition conjunction() { return chain(Kind::And, "and", &Parser::term); }

    Condition term() {
        if (++m_depth > deepestCondition)
            fail("The condition is nested too deeply.");
        Condition condition;
        if (takeKeyword("not"))
            condition = {Kind::Not, {}, {term()}};
        else if (take("("))
            condition = group();
        else
            condition = test();
        --m_depth;
        return condition;
    }

    Condition group() {
        rest();
        const std::size_t start = m_position;
        Condition condition = disjunction();
        rest();
        if (m_placeholders && m_lastGroup == std::pair(start, m_position))
            fail("The expression has redundant parentheses.");
        expect(")");
        rest();
        m_lastGroup = {m_text.rfind('(', start - 1), m_position};
        return condition;
    }

    bool callFollows() {
        const std::size_t length = nextWord().size();
        return length > 0 && trimmed(rest().substr(length)).starts_with('(');
    }

    std::vector<Operand> arguments() {
        expect("(");
        std::vector<Operand> operands{operand()};
        while (take(","))
            operands.push_back(operand());
        expect(")");
        return operands;
    }

    Condition call() {
        const std::string_view name = nextWord();
        const auto* function = std::ranges::find(words::functions, name, &words::Operation::spelling);
        if (function == words::functions.end()) {
            std::vector<std::string> known{"size"};
            for (const words::Operation& each : words::functions)
                known.emplace_back(each.spelling);
            fail(fmt::format("There is no function {}.{}", name, didYouMean(name, known)));
        }
        consume(name);
        Condition condition{function->kind, arguments()};
        if (condition.operands.size() != function->operands)
            fail(fmt::format("{} takes {}.", name, counted(function->operands, "argument")));
        if (function->operands == 1 && condition.operands[0].kind != Operand::Kind::Path)
            fail(fmt::format("{} takes an attribute.", name));
        return condition;
    }

    Condition test() {
        if (callFollows() && nextWord() != "size")
            return call();
        const Operand subject = operand();
        if (takeKeyword("between")) {
            const Operand low = operand();
            if (!takeKeyword("and"))
                expected("AND");
            return {Kind::Between, {subject, low, operand()}};
        }
        if (takeKeyword("in")) {
            Condition condition{Kind::In, arguments()};
            condition.operands.insert(condition.operands.begin(), subject);
            return condition;
        }
        for (const words::Operation& comparator : words::comparators)
            if (take(comparator.spelling))
                return {comparator.kind, {subject, operand()}};
        expected("=, <>, <, <=, >, >=, BETWEEN or IN");
    }

    Operand operand() {
        if (nextWord() == "size" && callFollows()) {
            consume("size");
            expect("(");
            Operand size{Operand::Kind::Size, path()};
            expect(")");
            return size;
        }
        if (m_placeholders && rest().starts_with(':'))
            return Operand::constant(m_placeholders->value(consume(nextWord(1))));
        if (!m_placeholders)
            if (auto value = inlineValue())
                return *value;
        return {Operand::Kind::Path, path()};
    }

    std::optional<Operand> inlineValue() {
        const std::string_view text = rest();
        if (text.starts_with('\'')) {
            const Value content = Value::string(quotedText('\''));
            const bool hasBraces = content.bytes().find_first_of("{}") != std::string_view::npos;
            return Operand{hasBraces ? Operand::Kind::Template : Operand::Kind::Constant, {}, content};
        }
        if (text.starts_with('{')) {
            if (text.find('}') == std::string_view::npos)
                fail("This { is never closed.");
            return Operand{
                Operand::Kind::Parameter, {}, Value::string(consume(text.substr(0, text.find('}') + 1)))};
        }
        if (!text.empty() && (words::isDigit(text[0]) || text[0] == '-' || text[0] == '.'))
            return number(text.substr(0, text.find_first_not_of("0123456789+-.eE")));
        if (takeKeyword("null"))
            return Operand::constant(Value::null());
        for (const bool truth : {true, false})
            if (takeKeyword(ValueView::boolean(truth).bytes()))
                return Operand::constant(ValueView::boolean(truth));
        return std::nullopt;
    }

    Operand number(std::string_view spelling) {
        std::string_view fault;
        const Value value = storedForm({Type::Number, spelling}, fault);
        if (!value)
            fail(fmt::format("{} {}. Text goes in 'single quotes'.", spelling, fault));
        consume(spelling);
        return Operand::constant(value);
    }

    /// A doubled quote stands for itself.
    std::string quotedText(char quote) {
        std::string content;
        for (std::size_t i = m_position + 1; i < m_text.size(); ++i) {
            if (m_text[i] == quote) {
                ++i;
                if (!m_text.substr(i).starts_with(quote)) {
                    m_position = i;
                    return content;
                }
            }
            content += m_text[i];
        }
        fail(fmt::format("This {} is never closed.", quote));
    }

    std::string name() {
        if (!m_placeholders && rest().starts_with('"'))
            return quotedText('"');
        const std::string_view word = nextWord(m_placeholders && rest().starts_with('#') ? 1 : 0);
        if (word.empty() || words::isDigit(word[0]) || contains(words::keywords, toLower(word)))
            expected("an attribute or a value");
        consume(word);
        return m_placeholders ? m_placeholders->name(word) : std::string(word);
    }

    Path path() {
        Path result{name()};
        while (true) {
            if (take(".")) {
                result.steps.emplace_back(name());
            } else if (take("[")) {
                const std::string_view digits = nextWord();
                std::size_t position = 0;
                const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), position);
                if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size())
                    expected("a list position");
                consume(digits);
                expect("]");
                result.steps.emplace_back(position);
            } else {
                return result;
            }
        }
    }

    std::string_view m_text;
    const Placeholders* m_placeholders;
    std::size_t m_position = 0;
    int m_depth = 0;
    /// From the opening parenthesis of the group closed last, to the token after it.
    std::pair<std::size_t, std::size_t> m_lastGroup;
};

} // namespace

Condition parseCondition(std::string_view text) {
    return trimmed(text).empty() ? Condition() : Parser(text, nullptr).wholeCondition();
}

Condition parseRequestCondition(std::string_view text, const Placeholders& placeholders) {
    return Parser(text, &placeholders).wholeCondition();
}

std::vector<Path> parseRequestPaths(std::string_view text, const Placeholders& placeholders) {
    return Parser(text, &placeholders).wholePathList();
}

} // namespace keyloom
