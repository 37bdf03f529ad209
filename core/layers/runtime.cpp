#include "core/layers/runtime.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace keyloom::layers {
namespace {

qsizetype indentOf(const QString& line) {
    return std::ranges::find_if(line, [](QChar c) { return c != u' '; }) - line.begin();
}

/// Past the last line of the statement that starts at `first`.
qsizetype endOfStatement(const QStringList& lines, qsizetype first) {
    const qsizetype indent = indentOf(lines[first]);
    qsizetype end = first + 1;
    for (qsizetype next = end; next < lines.size(); ++next) {
        const QString& line = lines[next];
        if (line.isEmpty())
            continue;
        if (indentOf(line) < indent ||
            (indentOf(line) == indent && !QStringView(u")]}").contains(line[indent])))
            break;
        end = next + 1;
    }
    return end;
}

QStringList linesFor(const std::string& source, const std::set<std::string>& features) {
    static const QRegularExpression tag(R"( +(?://|#) needs: (.*)$)");
    static const QRegularExpression comment(R"(^ *(?:/\*\*|//|#))");
    const QStringList lines = QString::fromStdString(source).split(u'\n');
    const auto isWanted = [&](const QString& feature) { return features.contains(feature.toStdString()); };
    QStringList kept;
    for (qsizetype at = 0; at < lines.size();) {
        const QRegularExpressionMatch match = tag.match(lines[at]);
        if (!match.hasMatch() || std::ranges::any_of(match.captured(1).split(u' '), isWanted)) {
            kept << lines[at++].chopped(match.capturedLength());
            continue;
        }
        while (!kept.empty() && comment.match(kept.back()).hasMatch())
            kept.pop_back();
        if (!kept.empty() && kept.back().isEmpty())
            kept.pop_back();
        at = endOfStatement(lines, at);
    }
    return kept;
}

struct Declaration {
    /// Empty for the imports.
    std::string name;
    /// With the blank lines that follow it.
    std::string code;
    bool isInHead = false;
    bool isUsed = false;
};

void addDeclarations(const QStringList& lines, bool isHead, std::vector<Declaration>& declarations) {
    static const QRegularExpression declared(
        R"(^(?:(?:export |async )*(?:function|const|class|interface|type|def) (\w+)|(\w+)(?::.*)? = ))");
    for (qsizetype at = 0; at < lines.size(); ++at) {
        if (at == 0 || (lines[at - 1].isEmpty() && !lines[at].isEmpty() && indentOf(lines[at]) == 0))
            declarations.push_back({.isInHead = isHead});
        Declaration& last = declarations.back();
        last.code += lines[at].toStdString() + '\n';
        if (const auto match = declared.match(lines[at]); last.name.empty() && match.hasMatch())
            last.name = match.captured(match.lastCapturedIndex()).toStdString();
    }
}

std::string withInsertion(const std::string& code, const std::map<std::string, std::string>& insertions) {
    static const QRegularExpression place(R"( = .*?(;?) +(?://|#) insert: (\w+))");
    QString text = QString::fromStdString(code);
    const QRegularExpressionMatch match = place.match(text);
    if (!match.hasMatch())
        return code;
    const QString value = QString::fromStdString(insertions.at(match.captured(2).toStdString()));
    return text.replace(match.capturedStart(), match.capturedLength(), " = " + value + match.captured(1))
        .toStdString();
}

/// Python sets functions and classes apart by two blank lines.
bool wantsRoom(const std::string& code) {
    return code.starts_with("def ") || code.starts_with("class ") || code.starts_with('@');
}

} // namespace

Runtime::Runtime(const std::string& folder, const std::string& suffix, bool isPython) : m_isPython(isPython) {
    const auto read = [&](const char* name) {
        return readTextFile(":/templates/" + folder + '/' + name + suffix);
    };
    m_head = read("head");
    for (const char* name : {"values", "rules", "conditions", "templates", "items", "requests", "reads",
                             "drafts", "writes", "companions"})
        m_support += read(name) + '\n';
    m_names = namesIn(m_head + m_support);
}

const Runtime& Runtime::typeScript() {
    static const Runtime runtime("typescript", ".ts", false);
    return runtime;
}

const Runtime& Runtime::python() {
    static const Runtime runtime("python", ".py", true);
    return runtime;
}

std::set<std::string> Runtime::namesIn(const std::string& code) const {
    // Comments and strings are matched only to be passed over. The second group is the inside of an f-string.
    static const QRegularExpression inTypeScript(
        R"re(/\*\*.*\*/|// .*|"(?:[^"\\\n]|\\.)*"|(?<![\w#])(?<![^.]\.)([A-Za-z]\w*+)(?!\??:))re");
    static const QRegularExpression inPython(
        R"re(#[: ].*|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|(?<![\w.])(?!f")([A-Za-z_]\w*+)|f"([^"]*)")re");
    std::set<std::string> names;
    for (const auto& match :
         (m_isPython ? inPython : inTypeScript).globalMatch(QString::fromStdString(code))) {
        if (match.hasCaptured(1))
            names.insert(match.captured(1).toStdString());
        if (match.hasCaptured(2))
            names.merge(namesIn(match.captured(2).toStdString()));
    }
    return names;
}

Runtime::Selection Runtime::select(const std::set<std::string>& features, const std::set<std::string>& uses,
                                   const std::map<std::string, std::string>& insertions) const {
    std::vector<Declaration> declarations;
    addDeclarations(linesFor(m_head, features), true, declarations);
    addDeclarations(linesFor(m_support, features), false, declarations);
    std::set<std::string> used = uses;
    for (bool grew = true; std::exchange(grew, false);) {
        for (Declaration& declaration : declarations) {
            if (declaration.isUsed || !used.contains(declaration.name))
                continue;
            grew = declaration.isUsed = true;
            used.merge(namesIn(declaration.code));
        }
    }
    Selection selection;
    bool lastWantedRoom = false;
    for (const Declaration& declaration : declarations) {
        if (!declaration.isUsed && !declaration.name.empty())
            continue;
        std::string& code = declaration.isInHead ? selection.head : selection.support;
        const bool needsRoom = std::exchange(lastWantedRoom, wantsRoom(declaration.code)) || lastWantedRoom;
        if (!code.empty())
            code += m_isPython && needsRoom ? "\n\n" : "\n";
        code += std::string(trimmed(withInsertion(declaration.code, insertions))) + '\n';
    }
    return selection;
}

} // namespace keyloom::layers
