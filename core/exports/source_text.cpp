#include "core/exports/source_text.h"

#include "core/support/text.h"

#include <QString>
#include <fmt/core.h>

namespace keyloom {
namespace {

bool isInvisible(QChar unit) {
    const QChar::Category kind = unit.category();
    return kind == QChar::Other_Control || kind == QChar::Other_Format || kind == QChar::Separator_Line ||
           kind == QChar::Separator_Paragraph || unit.isNonCharacter();
}

} // namespace

std::string withVisibleControls(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
        return std::string(text);
    QString shown;
    for (const QChar unit : QString::fromUtf8(QByteArrayView(text))) {
        if (const auto common = QStringView(u"\n\r\t").indexOf(unit); common >= 0)
            shown.append('\\').append("nrt"[common]);
        else if (isInvisible(unit))
            shown += QString::asprintf("\\u%04x", unit.unicode());
        else
            shown += unit;
    }
    return shown.toStdString();
}

std::string stringLiteral(std::string_view text) {
    return '"' + withVisibleControls(replaced(replaced(std::string(text), "\\", "\\\\"), "\"", "\\\"")) + '"';
}

std::string commentLine(std::string_view mark, std::string_view text) {
    const std::string line = QString::fromUtf8(QByteArrayView(text)).simplified().toStdString();
    return fmt::format("{} {}\n", mark, withVisibleControls(shortened(line, 200)));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string::npos)
        return text;
    return QByteArray::fromStdString(text).replace(QByteArrayView(from), QByteArrayView(to)).toStdString();
}

} // namespace keyloom
