#include "core/migrate/checkpoint.h"

#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/dynamo/typed_json.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace keyloom::migrate {
namespace {

constexpr const char* digestField = "keyloomMigration";
constexpr int millisBetweenSaves = 200;

std::string digestOf(std::string_view text) {
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256)
        .toHex()
        .left(32)
        .toStdString();
}

QDir cacheFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/keyloom/migrations"};
}

Value headerOf(const Binding& binding) {
    const std::string whole = join({binding.models, join(binding.tables, "\n"), binding.share}, "\n");
    Value tables = Value::map();
    for (const std::string& table : binding.tables)
        tables.set(digestOf(table), ValueView::string(digestOf(binding.models)));
    return Value::map({{digestField, ValueView::string(digestOf(whole))}, {"modelsByTable", tables}});
}

/// Absent for a file that can't be read, which lets no run go on.
Value modelsByTableIn(const QFileInfo& file) {
    try {
        return Value(parseJson(readTextFile(file.filePath().toStdString()))["modelsByTable"]);
    } catch (const Error&) {
        return {};
    }
}

std::size_t numberIn(ValueView json, std::string_view field) {
    if (!json[field].is(Type::Number))
        throw Error("It is damaged. Delete it to start again from the beginning.");
    return static_cast<std::size_t>(std::clamp(toDouble(json[field].bytes()), 0.0, 1e9));
}

} // namespace

void forgetOtherMigrations(const Binding& binding) {
    const Value header = headerOf(binding);
    for (const QFileInfo& file : cacheFolder().entryInfoList({"*.json"}, QDir::Files)) {
        const Value theirs = modelsByTableIn(file);
        for (const Field& table : header["modelsByTable"].fields())
            if (theirs[table.name] && theirs[table.name] != table.value)
                QFile::remove(file.filePath());
    }
}

Checkpoint::Checkpoint(std::string path, const Binding& binding)
    : m_path(std::move(path)), m_header(headerOf(binding)) {
    if (m_path.empty()) {
        const QDir folder = cacheFolder();
        folder.mkpath(".");
        // Primary keys are the user's data.
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        m_path =
            folder.filePath(QString::fromStdString(m_header[digestField].text() + ".json")).toStdString();
    }
    const QFileInfo file(QString::fromStdString(m_path));
    if (!file.exists() || file.size() == 0)
        return;
    const std::string text = readTextFile(m_path);
    const Value json = at("The checkpoint " + m_path, [&] { return parseJson(text); });
    if (json[digestField] != m_header[digestField])
        throw Error(m_path,
                    "This is not a checkpoint of these models, this endpoint and these segments. Delete it, "
                    "or name another file.");
    // By then the old code may have written again to much of what was done.
    if (file.lastModified().addDays(1) > QDateTime::currentDateTime() && json["passes"].is(Type::Map))
        m_passes = Value(json["passes"]);
}

std::optional<PassProgress> Checkpoint::find(const std::string& pass) const {
    const ValueView json = m_passes[pass];
    if (!json)
        return {};
    return at("The checkpoint " + m_path, [&] {
        PassProgress progress{.tally = Tally::fromJson(json["tally"])};
        for (const ValueView segment : json["segments"].elements())
            progress.segments.push_back({numberIn(segment, "segment"), numberIn(segment, "of"),
                                         segment["after"] ? fromTypedJson(segment["after"]) : Value()});
        return progress;
    });
}

void Checkpoint::save(const std::string& pass, const PassProgress& progress, bool now) {
    if (!now && !m_nextSave.hasExpired())
        return;
    Value segments = Value::list();
    for (const ScanPosition& position : progress.segments)
        segments.add(Value::map({{"segment", Value::integer(static_cast<std::int64_t>(position.segment))},
                                 {"of", Value::integer(static_cast<std::int64_t>(position.totalSegments))},
                                 {"after", position.startKey ? toTypedJson(position.startKey) : Value()}}));
    m_passes.set(pass, Value::map({{"segments", segments}, {"tally", progress.tally.toJson()}}));
    writeFile(m_path, toJson(Value(m_header).add("passes", m_passes)) + '\n');
    m_nextSave.setRemainingTime(millisBetweenSaves);
}

void Checkpoint::remove() const {
    QFile::remove(QString::fromStdString(m_path));
}

} // namespace keyloom::migrate
