#include "core/formats/dumps/dump_reader.h"

#include "core/dynamo/json_node.h"
#include "core/dynamo/lenient_json.h"
#include "core/dynamo/number.h"
#include "core/formats/records/record_reader.h"
#include "core/formats/table_json.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>

namespace keyloom {
namespace {

constexpr auto summaryName = "manifest-summary.json";
constexpr auto listName = "manifest-files.json";
/// As dynamodump writes it.
constexpr auto definitionName = "schema.json";

/// The files to read, and what a manifest says of them.
struct DumpFiles {
    QFileInfoList files;
    std::string table;
    std::optional<Table> definition;
    std::optional<double> itemCount;
    std::vector<std::string> warnings;
    /// Whether they were only found lying in a folder, where some may be other things.
    bool areUnlisted = false;
};

std::string pathOf(const QFileInfo& file) {
    return file.filePath().toStdString();
}

/// One plain object is a schema or a setting, not a file of items.
bool isOtherJson(const JsonStart& start) {
    const DumpShape shape = dumpShapeOf(start.value);
    if (shape == DumpShape::Objects)
        return !start.isRepeated && !start.value.is(Type::List);
    return start.value && (shape == DumpShape::None || shape == DumpShape::Manifest);
}

/// Only the last part of a key counts, so a manifest can't lead to files elsewhere. An incremental export
/// keeps its data beside the folder.
QFileInfo dataFile(const QDir& folder, const std::string& key) {
    const QString name = QFileInfo(QString::fromStdString(key)).fileName();
    const QString unpacked = name.endsWith(u".gz") ? name.chopped(3) : name;
    for (const char* place : {"data/", "../data/", ""})
        for (const QString& each : {name, unpacked})
            if (const QFileInfo file(folder, place + each); file.isFile())
                return file;
    throw Error(fmt::format("the data file {} is missing. Download the export's whole folder, with data/.",
                            name.toStdString()));
}

void readSummary(const std::string& path, DumpFiles& found) {
    const std::string text = readTextFile(path);
    at(path, [&] {
        const Value summary = parseJson(text);
        const std::string arn = summary["tableArn"].text();
        found.table = arn.substr(arn.rfind('/') + 1);
        if (summary["exportType"].bytes() == "INCREMENTAL_EXPORT")
            found.warnings.emplace_back("This export is incremental: it has only the items that changed.");
        else if (summary["itemCount"].is(Type::Number))
            found.itemCount = toDouble(summary["itemCount"].bytes());
    });
}

void readDefinition(const std::string& path, DumpFiles& found) {
    const std::string text = readTextFile(path);
    at(path, [&] {
        std::vector<std::string> repeats;
        if (const Value json = parseLenientJson(text, repeats); isTableJson(json))
            found.definition = tablesFromJson(json, found.warnings)[0];
    });
}

QFileInfoList listedFiles(const QDir& folder, const std::string& list) {
    const ReadRecords lines = readRecords(RecordSource::file(list), {}, {.format = RecordFormat::Json});
    if (!lines.badRows.empty())
        throw Error(list, lines.badRows[0].text());
    QFileInfoList files;
    for (std::size_t row = 0; row < lines.records.size(); ++row)
        files.push_back(at(list + ": " + lines.places[row].text(), [&] {
            return dataFile(folder, JsonNode{lines.records[row]["dataFileS3Key"], "dataFileS3Key"}.text());
        }));
    return files;
}

QFileInfoList filesLyingIn(const QDir& folder) {
    const QDir data(folder.exists("data") ? folder.filePath("data") : folder.path());
    QFileInfoList files = data.entryInfoList({"*.json", "*.jsonl", "*.ndjson", "*.gz"}, QDir::Files);
    files.removeIf([](const QFileInfo& file) { return file.fileName() == definitionName; });
    // Shorter names first, so that page2 comes before page10.
    std::ranges::stable_sort(files, {}, [](const QFileInfo& file) { return file.fileName().size(); });
    return files;
}

/// The export at or under the folder, as in PREFIX/AWSDynamoDB/ID; otherwise the folder itself.
QDir exportFolder(QDir folder) {
    if (folder.exists("AWSDynamoDB"))
        folder.cd("AWSDynamoDB");
    QStringList exports = folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    exports.removeIf([&](const QString& name) { return !folder.exists(name + '/' + listName); });
    if (folder.exists(listName) || exports.empty())
        return folder;
    if (exports.size() > 1)
        throw Error(folder.path().toStdString(),
                    fmt::format("holds {} exports. Choose the folder of one, such as {}.", exports.size(),
                                exports[0].toStdString()));
    return {folder.filePath(exports[0])};
}

DumpFiles filesOfExport(const QDir& folder, const QString& list) {
    DumpFiles found{.areUnlisted = !QFileInfo::exists(list)};
    if (folder.exists(summaryName))
        readSummary(folder.filePath(summaryName).toStdString(), found);
    if (folder.exists(definitionName))
        readDefinition(folder.filePath(definitionName).toStdString(), found);
    found.files = found.areUnlisted ? filesLyingIn(folder) : listedFiles(folder, list.toStdString());
    return found;
}

ItemDump readFiles(const std::string& place, DumpFiles found, Task& task) {
    std::size_t bytes = 0;
    for (const QFileInfo& file : found.files)
        bytes += static_cast<std::size_t>(file.size());
    DumpReader reader = at(place, [&] { return DumpReader(bytes, task); });
    std::vector<std::string> others;
    for (const QFileInfo& file : found.files) {
        TextInput input(RecordSource::file(pathOf(file)), "");
        at(pathOf(file), [&] {
            const JsonStart start = startOfJson(input);
            if (found.areUnlisted && isOtherJson(start))
                others.push_back(file.fileName().toStdString());
            else
                reader.read(input, start);
        });
    }
    if (found.areUnlisted && std::ssize(others) == found.files.size())
        throw Error(place,
                    "there are no files of items here. Choose a file, or the folder of an export to S3.");
    ItemDump dump = reader.finish();
    DumpedTable& table = dump.tables[0];
    if (table.name.empty()) {
        table.name = found.definition ? found.definition->name : found.table;
        table.definition = found.definition;
    }
    if (found.itemCount && *found.itemCount != static_cast<double>(table.items.size()))
        found.warnings.push_back(fmt::format("The manifest counts {} items, but the data files hold {}.",
                                             *found.itemCount, table.items.size()));
    if (!others.empty())
        found.warnings.push_back("Left out, as they hold no items: " + shortened(listInWords(others), 200) +
                                 '.');
    dump.warnings.insert(dump.warnings.begin(), found.warnings.begin(), found.warnings.end());
    return dump;
}

} // namespace

ItemDump readItemDump(const std::string& path, TextInput& input, const JsonStart& start, Task& task) {
    if (dumpShapeOf(start.value) == DumpShape::Manifest) {
        if (path == "-")
            throw Error(displayName(path), "an export's data files lie beside its manifest. Give its path.");
        const QFileInfo file(QString::fromStdString(path));
        const QString list = start.value["dataFileS3Key"] ? file.filePath() : file.dir().filePath(listName);
        return readFiles(path, filesOfExport(file.dir(), list), task);
    }
    return at(displayName(path), [&] {
        DumpReader reader(input.size(), task);
        reader.read(input, start);
        return reader.finish();
    });
}

ItemDump readItemDump(const std::string& path, Task& task) {
    if (const QString name = QString::fromStdString(path); QFileInfo(name).isDir()) {
        const QDir folder = exportFolder(name);
        return readFiles(path, filesOfExport(folder, folder.filePath(listName)), task);
    }
    TextInput input(RecordSource::file(path), "");
    return readItemDump(path, input, at(displayName(path), [&] { return startOfJson(input); }), task);
}

} // namespace keyloom
