#pragma once

#include <QStringList>

#include <string>
#include <vector>

namespace keyloom::gui {

inline QString qs(std::string_view utf8) {
    return QString::fromUtf8(QByteArrayView(utf8));
}

inline QStringList qs(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list << qs(text);
    return list;
}

/// Qt reads a tool tip as HTML whenever it looks like HTML.
inline QString asToolTip(const QString& text) {
    return text.isEmpty() ? text
                          : "<p style='white-space: pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

/// Buttons, tabs and menus read & as a mnemonic.
inline QString asCaption(QString text) {
    return text.replace('&', "&&");
}

} // namespace keyloom::gui
