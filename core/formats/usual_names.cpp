#include "core/formats/usual_names.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace keyloom {

std::string asTableName(std::string_view text) {
    static const QRegularExpression refused(QStringLiteral("[^A-Za-z0-9_.-]+"));
    const QStringList parts = QString::fromUtf8(text).split(refused, Qt::SkipEmptyParts);
    const std::string name = parts.join(u'-').left(255).toStdString();
    return name.empty() ? defaultTable().name : name.size() < 3 ? name + "Table" : name;
}

std::string stemOfPath(const std::string& path) {
    const QFileInfo file(QString::fromStdString(path));
    return path == "-" ? "" : QFileInfo(QDir::cleanPath(file.absoluteFilePath())).baseName().toStdString();
}

std::string typeAttributeOf(const Table& table) {
    const std::vector<std::string> usual{"entitytype", "entity_type", "entity-type", "entity", "__typename",
                                         "_type",      "_et",         "itemtype",    "type"};
    const std::vector<std::string> names = table.items.names();
    for (const std::string& candidate : usual) {
        for (const std::string& name : names) {
            if (toLower(name) != candidate)
                continue;
            std::size_t holders = 0;
            for (std::size_t row = 0; row < table.items.size(); ++row)
                holders += table.items[row][name]["S"] ? 1 : 0;
            if (holders * 2 >= table.items.size())
                return name;
        }
    }
    const bool taken = contains(names, table.typeAttribute) ||
                       contains(namesOf(keyAttributesOf(table)), table.typeAttribute);
    return taken ? "" : table.typeAttribute;
}

} // namespace keyloom
