#include "app/gui/code/syntax.h"

#include <QRegularExpression>

#include <map>

namespace keyloom::gui {
namespace {

/// A pattern without capturing groups for each kind of token, in the order in which they are tried.
QRegularExpression grammar(const QString& comment, const QString& name, const QString& string,
                           const QString& keyword, const QString& constant) {
    QStringList groups;
    for (const QString& pattern : {comment, name, string, keyword, constant})
        groups << '(' + (pattern.isEmpty() ? "(?!)" : pattern) + ')';
    return QRegularExpression(groups.join('|'), QRegularExpression::MultilineOption);
}

QString anyWord(QString words) {
    return R"((?<![\w.])(?:)" + words.replace(' ', '|') + R"()\b)";
}

std::map<Language, QRegularExpression> grammars() {
    // A string may lack its end, as the preview cuts long lines short.
    const QString doubleQuoted = R"("(?:[^"\\\n]++|\\.)*+"?)";
    const QString eitherQuoted = doubleQuoted + R"(|'(?:[^'\\\n]++|\\.)*+'?)";
    const QString number = R"((?<![\w.-])-?\d[\d._]*+(?:[eE][+-]?\d+)?(?!\w)|)";
    const QString constant = number + anyWord("true false null undefined");
    return {
        {Language::Json, grammar({}, doubleQuoted + "+(?=:)", doubleQuoted, {}, constant)},
        {Language::Yaml, grammar("#.*", R"((?<![\w:])[\w:]+(?=:(?: |$)))", doubleQuoted, {}, constant)},
        {Language::Hcl,
         grammar("#.*", R"(\b\w+(?= +=))", doubleQuoted, R"(\bresource\b|\b\w+(?= \{$))", constant)},
        {Language::TypeScript,
         grammar(
             R"(//.*|/\*[\s\S]*?\*/)", R"(\b[A-Z]\w*)", eitherQuoted + R"(|`(?:[^`\\\n]++|\\.)*+`)",
             anyWord(
                 "as async await break case catch class const constructor continue default do else export "
                 "extends finally for from function if import in instanceof interface keyof let new of "
                 "private readonly return static super switch this throw try type typeof while yield"),
             constant)},
        {Language::Python,
         grammar(
             "#.*", R"(\b(?!True\b|False\b|None\b)[A-Z]\w*)", R"("""(?:\\.|[\s\S])*?"""|)" + eitherQuoted,
             anyWord(
                 "and as assert break class continue def del elif else except finally for from if import in "
                 "is lambda not or pass raise return try while with yield"),
             number + anyWord("True False None"))},
        {Language::Markdown,
         grammar(R"(^```.*|\\.|\|(?: -+:? \|)*|<br>)", R"(\*\*.+?\*\*)", "`[^`\n]+`", "^#+ .*", {})},
        {Language::Html,
         grammar("<!.*", R"x((?<= )[\w-]+(?=="))x", R"x((?<==)"[^"\n]*")x", R"(</?\w+|/?>)", R"(&#?\w+;)")},
        {Language::Shell,
         grammar(R"(\\.?)", R"((?<= )--[\w-]+)", "'[^']*+'?", R"(^aws \w+ [\w-]+)", constant)},
        {Language::Sql,
         grammar(
             {}, R"("[^"]*+"?)", "'[^']*+'?",
             anyWord(
                 "AND BETWEEN BY DELETE DESC FROM IN INSERT INTO IS MISSING NOT OR ORDER REMOVE SELECT SET "
                 "UPDATE VALUE WHERE"),
             number + anyWord("true false NULL"))},
    };
}

} // namespace

std::vector<Token> tokensOf(const QString& text, Language language, const Task& task) {
    static const std::map<Language, QRegularExpression> all = grammars();
    std::vector<Token> tokens;
    for (const QRegularExpressionMatch& match : all.at(language).globalMatch(text)) {
        task.throwIfCancelled();
        tokens.push_back({static_cast<Token::Kind>(match.lastCapturedIndex() - 1),
                          static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())});
    }
    return tokens;
}

} // namespace keyloom::gui
