#include "core/dynamo/json.h"
#include "core/exports/export_preview.h"
#include "core/support/text.h"
#include "tests/core/exports/exporting.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Model withNotes(std::size_t count, const std::string& text = "note") {
    Model model = modelOf(R"("entities": [{"name": "Note", "id": "{id}", "attributes": {"id": "integer"}}])");
    RecordSetBuilder notes;
    for (std::size_t id = 0; id < count; ++id)
        notes.add(Value::map({{"id", Value::number(std::to_string(id))}, {"text", ValueView::string(text)}}));
    model.entities[0].samples = notes.finish();
    return model;
}

std::vector<std::size_t> batchSizes(const Model& model) {
    std::vector<std::size_t> sizes;
    for (const QByteArray& line : QByteArray::fromStdString(exportOf(model, "batch-write").text).split('\n'))
        if (!line.isEmpty())
            sizes.push_back(parseJson(line.toStdString())["RequestItems"]["App"].count());
    return sizes;
}

} // namespace

class SampleDataExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void putsTwentyFiveItemsInARequest() {
        QCOMPARE(batchSizes(withNotes(0)), std::vector<std::size_t>());
        QCOMPARE(batchSizes(withNotes(25)), std::vector<std::size_t>({25}));
        QCOMPARE(batchSizes(withNotes(51)), std::vector<std::size_t>({25, 25, 1}));
        QCOMPARE(batchSizes(withNotes(10'000)), std::vector<std::size_t>(400, 25));
    }

    void keepsARequestUnderSixteenMegabytes() {
        // Each byte takes six in JSON.
        QCOMPARE(batchSizes(withNotes(8, std::string(400'000, '\1'))), std::vector<std::size_t>({6, 2}));
    }

    void leavesOutWhatWouldSpoilTheLoad() {
        const Model model = modelOf(R"(
            "tables": [{"name": "App", "partitionKey": "PK", "indexes": [{"name": "GSI1", "partitionKey": "G"}],
                        "items": [{"PK": {"S": "a"}, "G": {"N": "1"}}, {"PK": {"S": "b"}, "set": {"SS": []}},
                                  {"PK": {"S": "c"}}, {"G": {"S": "keyless"}}]}],
            "entities": [{"name": "Note", "id": "{id}"}],
            "samples": {"Note": [{"id": "1", "text": "first"}, {"id": "1", "text": "last"}, {"text": "no id"}]})");
        const Exported exported = exportOf(model, "s3-import");
        COMPARE_TEXT(
            exported.text,
            R"({"Item":{"PK":{"S":"Note#1"},"id":{"S":"1"},"text":{"S":"last"},"Type":{"S":"Note"}}})"
            "\n"
            R"({"Item":{"PK":{"S":"c"}}})"
            "\n");
        const std::string warnings = join(exported.warnings, "\n");
        VERIFY_CONTAINS(std::string_view{warnings}, "App item 1: The index key G must be a string");
        VERIFY_CONTAINS(std::string_view{warnings}, "Note record 3: id is required");
        VERIFY_CONTAINS(std::string_view{warnings}, "5 samples are left out");
        QCOMPARE(batchSizes(model), std::vector<std::size_t>({2}));
    }

    void saysWhatAnImportCannotDo() {
        const std::string warnings = join(exportOf(awkwardModel(), "s3-import").warnings, "\n");
        VERIFY_CONTAINS(std::string_view{warnings}, "An import fills one table");
        VERIFY_CONTAINS(std::string_view{warnings}, "can't create the local indexes");
    }

    void previewsOnlyTheFirstSamples() {
        const ExportInput input{std::make_shared<const Model>(withNotes(30'000))};
        for (const ExportFormat& format : exportFormats()) {
            const ExportPreview preview = previewExport(format, input, Task::unwatched());
            QVERIFY2(preview.text.size() < 500'000, format.id.c_str());
            QCOMPARE(preview.omission.find("first samples") != std::string::npos, format.holdsSamples);
        }
        const ExportFormat& lines = exportFormat("s3-import");
        QCOMPARE(std::ranges::count(exportText(lines, input, 1U << 24U, Task::unwatched()), '\n'), 30'000);
        VERIFY_CONTAINS(errorOf([&] { exportText(lines, input, 1U << 20U, Task::unwatched()); }),
                        "larger than 1 MB");
    }
};

KEYLOOM_TEST(SampleDataExportTest)
#include "sample_data_export_test.moc"
