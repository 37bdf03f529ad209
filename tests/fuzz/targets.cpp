// libFuzzer's entry point; KEYLOOM_FUZZ names the target. Input may be refused with an Error, and nothing
// else.
#include "core/check/report.h"
#include "core/cost/bill.h"
#include "core/dynamo/condition_syntax.h"
#include "core/exports/export_formats.h"
#include "core/formats/formats.h"
#include "core/formats/records/record_reader.h"
#include "core/infer/infer.h"
#include "core/keys/key_reading.h"
#include "core/model/model_json.h"
#include "core/query/api_response.h"

#include <QFile>
#include <QTemporaryDir>

using namespace keyloom;

namespace {

/// What Keyloom wrote, it must read.
template <class Read>
auto mustRead(const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        throw std::logic_error(error.what());
    }
}

void require(bool holds, const char* promise) {
    if (!holds)
        throw std::logic_error(promise);
}

const ItemStore& things() {
    static const ItemStore store(parseModel(R"({"keyloom": 1,
        "tables": [{"name": "Things", "partitionKey": "PK", "sortKey": "SK", "indexes": [
            {"name": "ByCount", "partitionKey": ["id", "day"], "sortKey": {"name": "count", "type": "N"}}]}],
        "entities": [{"name": "Thing", "id": "{id}", "attributes": {"id": "string", "count": "integer",
            "price": "number", "day": "date", "at": "timestamp", "open": "boolean", "tags": "stringSet", "parts": "list"}}],
        "samples": {"Thing": [{"id": "a", "count": 2, "price": 1.5, "day": "2026-03-02", "at": "2026-03-02T09:15:00Z",
            "open": true, "tags": ["x"], "parts": [{"n": 1}]}]}})")
                                     .model);
    return store;
}

const std::vector<Attribute>& attributes() {
    return things().chart().entries.front().attributes;
}

void templateTarget(const std::string& input) {
    const std::string source = input.substr(0, input.find('\n'));
    findHoles(source);
    const Template parsed = Template::parse(source);
    require(mustRead([&] { return Template::parse(parsed.text()); }) == parsed,
            "a template prints as it parses");
    std::vector<Attribute> all = attributes();
    for (const std::string& name : parsed.attributes())
        all.push_back({.name = name});
    readKey(parsed, all, std::string_view(input).substr(std::min(source.size() + 1, input.size())));
}

void conditionTarget(const std::string& input) {
    const std::string printed = toText(parseCondition(input));
    require(toText(mustRead([&] { return parseCondition(printed); })) == printed,
            "a condition prints as it parses");
}

void requestTarget(const std::string& input) {
    ByteBuffer answer;
    answerCall(QueryEngine(things()), input, answer);
}

void recordsTarget(const std::string& input) {
    readRecords(RecordSource::pasted(input), attributes());
}

void saveAndReopen(const Model& model) {
    const std::string saved = modelToText(model);
    require(modelToText(mustRead([&] { return parseModel(saved).model; })) == saved,
            "a saved model opens whole");
}

void modelTarget(const std::string& input) {
    const Model model = parseModel(input).model;
    saveAndReopen(model);
    const auto report = std::make_shared<const Report>(mustRead([&] { return checkModel(model); }));
    mustRead([&] { return cost::billOf(model, *report->chart, report->plans); });
    const ExportFormat& format = exportFormats()[input.size() % exportFormats().size()];
    const std::string pattern = model.patterns.empty() ? "" : model.patterns.back().name;
    format.write(
        {.model = report->model, .pattern = pattern, .store = report->store, .report = report},
        [](std::string_view) {}, Task::unwatched());
}

/// Formats are told apart by content, so the seeds decide which importer gets the work.
void importTarget(const std::string& input) {
    static const QTemporaryDir folder;
    QFile file(folder.filePath("input"));
    require(file.open(QIODevice::WriteOnly) && file.write(QByteArray::fromStdString(input)) >= 0, "writes");
    file.close();
    const Model model = openFile(file.fileName().toStdString()).model;
    saveAndReopen(hasLiteralItems(model) ? mustRead([&] { return inferEntities(model).model; }) : model);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const QByteArray name = qgetenv("KEYLOOM_FUZZ");
    static const auto target = name == "template"    ? templateTarget
                               : name == "condition" ? conditionTarget
                               : name == "request"   ? requestTarget
                               : name == "records"   ? recordsTarget
                               : name == "model"     ? modelTarget
                                                     : importTarget;
    try {
        target({data, size});
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
