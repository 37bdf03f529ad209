#include "core/formats/dumps/key_names.h"

#include "core/support/text.h"

#include <QRegularExpression>

namespace keyloom {
namespace {

QRegularExpression anyCase(const char* pattern) {
    return QRegularExpression(QString::fromLatin1(pattern), QRegularExpression::CaseInsensitiveOption);
}

bool matches(const QRegularExpression& pattern, const std::string& text) {
    return pattern.match(QString::fromStdString(text)).hasMatch();
}

} // namespace

bool KeyName::namesIndex() const {
    static const QRegularExpression index = anyCase(R"(^([gl]si|[gl]s[-_]?\d))");
    return matches(index, stem);
}

bool KeyName::namesLocalIndex() const {
    return namesIndex() && toLower(stem).starts_with('l');
}

std::optional<KeyName> readKeyName(const std::string& name) {
    static const QRegularExpression sided =
        anyCase(R"(^[_$]*(.*?)[-_ .]?(?:[ph]k|(?:partition|hash)[-_ ]?key|([sr]k|(?:sort|range)[-_ ]?key)))"
                R"([-_]?(\d*|[gl]si\w*)$)");
    static const QRegularExpression ofIndex =
        anyCase(R"(^([gl]si?[-_]?\d+)[-_]?(?:h|hash|p|(r|range|s|sort))?$)");
    const QString text = QString::fromStdString(name);
    for (const QRegularExpression* pattern : {&sided, &ofIndex}) {
        if (const QRegularExpressionMatch found = pattern->match(text); found.hasMatch()) {
            KeyName key{found.hasCaptured(2), (found.captured(1) + found.captured(3)).toStdString()};
            key.isSort = key.isSort || (pattern == &ofIndex && key.namesLocalIndex());
            return key;
        }
    }
    return std::nullopt;
}

int likelihoodAsKey(const std::string& name, bool isSort) {
    static const QRegularExpression id = anyCase("^_?(id|key)$");
    static const QRegularExpression endsInId(
        QStringLiteral(R"(([a-z\d]I[dD]|Key|(\b|_)(?i:id|key)|(?i:[gu]uid))$)"));
    static const QRegularExpression label = anyCase("(name|email|code|number|sku|slug|title)$");
    static const QRegularExpression moment(
        QStringLiteral("(?i:date|time|created|version|^ts$|^seq)|(At|_at)$"));
    const std::optional<KeyName> usual = readKeyName(name);
    if (usual && usual->stem.empty())
        return usual->isSort == isSort ? 100 : -100;
    if (usual && usual->namesIndex())
        return -20;
    if (matches(id, name))
        return isSort ? 2 : 12;
    if (matches(endsInId, name))
        return isSort ? 2 : 5;
    if (matches(moment, name))
        return isSort ? 3 : -3;
    return matches(label, name) ? 1 : 0;
}

} // namespace keyloom
