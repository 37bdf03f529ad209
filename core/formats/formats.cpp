#include "core/formats/formats.h"

#include "core/dynamo/json.h"
#include "core/dynamo/lenient_json.h"
#include "core/formats/dumps/dump_reader.h"
#include "core/formats/dumps/key_names.h"
#include "core/formats/model_file.h"
#include "core/formats/nosqlist.h"
#include "core/formats/onetable/onetable.h"
#include "core/formats/records/record_import.h"
#include "core/formats/stacks/cloudformation.h"
#include "core/formats/stacks/yaml.h"
#include "core/formats/table_json.h"
#include "core/formats/usual_names.h"
#include "core/formats/workbench.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QFileInfo>
#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

constexpr std::size_t largestDocument = 512 << 20;
constexpr std::string_view dumpTitle = "DynamoDB items";

LoadedModel importTableJson(ValueView json, const std::string& path) {
    LoadedModel loaded;
    loaded.model.tables = tablesFromJson(json, loaded.warnings);
    loaded.model.name = loaded.model.tables.size() == 1 ? loaded.model.tables[0].name : stemOfPath(path);
    return loaded;
}

/// A format that is read whole, unlike a file of items.
struct DocumentFormat {
    std::string_view title;
    bool (*recognises)(ValueView json);
    LoadedModel (*read)(ValueView json, const std::string& path);
};

constexpr std::array documentFormats{
    DocumentFormat{"NoSQL Workbench", isWorkbench,
                   [](ValueView json, const std::string&) { return importWorkbench(json); }},
    DocumentFormat{"nosqlist", isNosqlist,
                   [](ValueView json, const std::string&) { return importNosqlist(json); }},
    DocumentFormat{"OneTable", isOneTable, importOneTable},
    DocumentFormat{"the Serverless Framework", isServerless, importStack},
    DocumentFormat{"CloudFormation", isCloudFormation, importStack},
    DocumentFormat{"a table definition", isTableJson, importTableJson},
};

const DocumentFormat* formatOf(ValueView json) {
    const auto found = std::ranges::find_if(
        documentFormats, [&](const DocumentFormat& each) { return each.recognises(json); });
    return found == documentFormats.end() ? nullptr : &*found;
}

bool isDesign(ValueView json) {
    return json["keyloom"] || formatOf(json);
}

/// Items in plain JSON are told from other objects only by a key with a name such as PK.
bool isDump(const JsonStart& start) {
    const DumpShape shape = dumpShapeOf(start.value);
    if (shape != DumpShape::Objects)
        return shape != DumpShape::None;
    const auto isKey = [](const Field& field) {
        const std::optional<KeyName> name = readKeyName(std::string(field.name));
        return name && name->stem.empty() && !isContainer(field.value.type());
    };
    return (start.isRepeated || !isDesign(start.value)) &&
           std::ranges::any_of(fieldsOf(firstRecordOf(start.value)), isKey);
}

[[noreturn]] void rejectKind(ValueView json, bool holdsObjects) {
    throw Error(fmt::format(
        "this, {}, is not a kind of file that Keyloom opens. {}", excerpt(json),
        holdsObjects ? "If these are records or items, open their model first and import them into it."
                     : "Choose a Keyloom or NoSQL Workbench model, a CloudFormation, SAM or Serverless "
                       "template, CreateTable or DescribeTable JSON, a OneTable or nosqlist schema, or "
                       "items from a Scan or an export to S3."));
}

std::string wholeText(TextInput& input, Task& task) {
    ByteBuffer text;
    while (std::max(input.size(), text.size()) <= largestDocument) {
        task.throwIfCancelled();
        if (!input.read(text, 1 << 20))
            return decodeText(text.view());
    }
    throw Error("is larger than the limit of 512 MB. Keep large sets of records as JSON Lines.");
}

/// JSON values that follow each other, as a loop over DescribeTable writes them.
Value parseEach(std::string_view text) {
    Value list = Value::list();
    for (text = trimmed(text); !text.empty();) {
        const std::string_view each = text.substr(0, endOfValue(text, 0));
        list.add(at(fmt::format("table {}", list.count() + 1), [&] { return parseJson(each); }));
        text = trimmed(text.substr(each.size()));
    }
    return list;
}

/// A model that is saved or exported again must not lose a field in silence, so it may not give one twice.
Value parseDesign(std::string_view text, std::vector<std::string>& warnings) {
    std::vector<std::string> repeats;
    Value json = parseLenientJson(text, repeats);
    if (repeats.empty())
        return json;
    warnings.push_back(
        fmt::format("Given twice, where the last counts: {}.", shortened(join(repeats, ", "), 300)));
    return json["keyloom"] || isWorkbench(json) ? parseJson(text) : json;
}

/// What is meant as JSON gets JSON's errors, even behind a comment or a code fence.
bool isYaml(std::string_view text, const std::string& path) {
    const std::string name = toLower(path);
    const std::string_view start = trimmed(text);
    if (name.ends_with(".yaml") || name.ends_with(".yml") || start.starts_with('#') ||
        start.starts_with("---"))
        return !start.empty();
    return !start.empty() && start.find_first_of("{[") != 0 && start.find("\n{") == std::string_view::npos &&
           start.find("\n[") == std::string_view::npos;
}

struct Document {
    Value json;
    bool isPlainJson = false;
    std::vector<std::string> warnings;
};

Document readDocument(const std::string& path, TextInput& input, const JsonStart& start, Task& task) {
    if (!isDesign(start.value) && dumpShapeOf(start.value) == DumpShape::Objects &&
        (start.isRepeated || start.value.is(Type::List)))
        rejectKind(start.value, true);
    if (input.peek(4).starts_with("PK\3\4"))
        throw Error("this is a spreadsheet or a ZIP archive. Save the sheet as CSV, or unpack the archive.");
    const std::string text = wholeText(input, task);
    const bool isInYaml = !start.value && isYaml(text, path);
    Document document{.isPlainJson = !isInYaml && !input.isCompressed()};
    if (start.isRepeated && isTableJson(start.value))
        document.json = parseEach(text);
    else if (isInYaml)
        document.json = parseYaml(text, document.warnings);
    else
        document.json = parseDesign(text, document.warnings);
    task.throwIfCancelled();
    return document;
}

OpenedFile fromDump(const ItemDump& dump, const std::string& path, Task& task) {
    LoadedModel loaded = modelOfDump(dump, stemOfPath(path), task);
    return {std::move(loaded.model), std::move(loaded.warnings), std::string(dumpTitle)};
}

OpenedFile fromDocument(Document document, const std::string& path, Task& task) {
    const ValueView json = document.json;
    const DocumentFormat* format = json["keyloom"] ? nullptr : formatOf(json);
    if (!json["keyloom"] && !format && dumpShapeOf(json) == DumpShape::Pages) {
        // The AWS CLI can print its responses as YAML.
        TextInput input(RecordSource::pasted(toJson(json)), "");
        return fromDump(readItemDump(path, input, startOfJson(input), task), path, task);
    }
    LoadedModel loaded = json["keyloom"] ? modelFromFileJson(json, path, task) : at(displayName(path), [&] {
        if (!format)
            rejectKind(json, false);
        return format->read(json, path);
    });
    std::ranges::move(loaded.warnings, std::back_inserter(document.warnings));
    return {std::move(loaded.model), std::move(document.warnings),
            std::string(format ? format->title : "Keyloom"), !format && document.isPlainJson};
}

bool isFolder(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).isDir();
}

} // namespace

OpenedFile openFile(const std::string& path, Task& task) {
    if (isFolder(path))
        return fromDump(readItemDump(path, task), path, task);
    TextInput input(RecordSource::file(path), "");
    const JsonStart start = at(displayName(path), [&] { return startOfJson(input); });
    if (isDump(start))
        return fromDump(readItemDump(path, input, start, task), path, task);
    return fromDocument(at(displayName(path), [&] { return readDocument(path, input, start, task); }), path,
                        task);
}

FileKind kindOfFile(const std::string& path) {
    if (isFolder(path))
        return FileKind::Items;
    TextInput input(RecordSource::file(path), "");
    const JsonStart start = startOfJson(input);
    if (isDump(start))
        return dumpShapeOf(start.value) == DumpShape::Objects ? FileKind::PlainItems : FileKind::Items;
    return !isDesign(start.value) && holdsRecords(path) ? FileKind::Records : FileKind::Design;
}

} // namespace keyloom
