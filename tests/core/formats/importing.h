#pragma once

#include "core/formats/formats.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QTemporaryDir>

namespace keyloom::testing {

/// A folder to write files in and open them from.
class Inbox {
public:
    std::string path(const std::string& name = {}) const {
        return m_folder.path().toStdString() + '/' + name;
    }
    std::string write(const std::string& name, std::string_view bytes) const {
        QDir().mkpath(QFileInfo(QString::fromStdString(path(name))).path());
        writeFile(path(name), bytes);
        return path(name);
    }

private:
    QTemporaryDir m_folder;
};

inline OpenedFile opened(std::string_view bytes, const std::string& name = "file.txt") {
    return openFile(Inbox().write(name, bytes));
}

inline std::string refusalOf(std::string_view bytes, const std::string& name = "file.txt") {
    return errorOf([&] { opened(bytes, name); });
}

inline std::string warningsOf(const OpenedFile& file) {
    return join(file.warnings, "\n");
}

/// "a,b/c:N": the partition keys, then the sort keys.
inline std::string keyOutline(const std::vector<KeyAttribute>& partition,
                              const std::vector<KeyAttribute>& sort) {
    std::string text;
    for (const auto* side : {&partition, &sort})
        for (const KeyAttribute& key : *side)
            text += (&key != side->data() ? ","
                     : side == &sort      ? "/"
                                          : "") +
                    key.name + (key.type == Type::String ? "" : ':' + std::string(tagOf(key.type)));
    return text;
}

/// A line a table, with all that DynamoDB knows of it.
inline std::string outlineOf(const Model& model) {
    std::vector<std::string> lines;
    for (const Table& table : model.tables) {
        std::string line = table.name + ' ' +
                           keyOutline({table.partitionKey}, table.sortKey ? std::vector{*table.sortKey}
                                                                          : std::vector<KeyAttribute>());
        line += table.billing == Billing::Provisioned ? " provisioned" : "";
        line += table.ttlAttribute.empty() ? "" : " ttl=" + table.ttlAttribute;
        for (const Index& index : table.indexes) {
            line += (index.local ? "; local " : "; ") + index.name + ' ' +
                    keyOutline(index.partitionKey, index.sortKey);
            if (index.projection.kind != Projection::Kind::All)
                line += " [" + join(index.projection.attributes, ",") + ']';
        }
        lines.push_back(line);
    }
    return join(lines, "\n");
}

} // namespace keyloom::testing
