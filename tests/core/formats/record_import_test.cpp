#include "core/formats/records/pasted_cells.h"
#include "core/formats/records/record_import.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

constexpr auto entities = R"("entities": [
    {"name": "Shop", "id": "{shopId}"},
    {"name": "Sale", "id": "{saleId}", "attributes": {"shopId": "string", "saleId": "string", "day": "date",
                                                      "total": "number", "extra": {"type": "map", "optional": true}}}])";

Chart shopChart() {
    return flatten(modelOf(entities));
}

PastedCells paste(std::string_view text, std::size_t column) {
    return readPastedCells(text, shopChart().entries[1].attributes, column);
}

} // namespace

class RecordImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void proposesTheEntityThatFitsBest() {
        const auto likeliest = [](const char* text, std::size_t usual) {
            return likeliestEntity(shopChart(), RecordSource::pasted(text), usual);
        };
        QCOMPARE(likeliest("Shop ID\tSale ID\na\tb\n", 0), 1U);
        QCOMPARE(likeliest(R"({"shopId": "a"})", 1), 0U);
        QCOMPARE(likeliest(R"({"other": "a"})", 1), 1U);
        QCOMPARE(likeliest("a\tb\tc\td\n", 0), 0U);
    }

    void neverLetsTwoColumnsFillOneAttribute() {
        const RecordSource source = RecordSource::pasted("saleId\tsaleId\na\tb\n");
        const auto import = [&](const ReadOptions& options) {
            return RecordImport(shopChart(), 1, source, options, RecordImport::Extent::Whole);
        };
        const RecordImport first = import({});
        COMPARE_TEXT(first.records()[0]["saleId"].bytes(), "a");
        VERIFY_CONTAINS(first.notes().at(0), "Column 2 repeats another");
        const RecordImport second = import({.mapping = remapped(first.layout().columns, 1, "saleId")});
        COMPARE_TEXT(second.records()[0]["saleId"].bytes(), "b");
    }

    void respellsOnlyCellsWhoseTypeHasSpellings() {
        const PastedCells pasted = paste(" 1,5\t4 Mar 2026\t1,5\nx\tsoon\t\n", 1);
        QVERIFY(!pasted.needsMapping);
        COMPARE_TEXT(toDelimited(pasted.cells, '|'), "\" 1,5\"|2026-03-04|1.5\nx|soon|\n");
    }

    void takesALoneNameOrAMapAsAValue() {
        QVERIFY(!paste("total\n", 1).needsMapping);
        QVERIFY(!paste("{\"a\": 1}\n{\"a\": 2}\n", 4).needsMapping);
        QVERIFY(paste("{\"a\": 1}\n{\"a\": 2}\n", 0).needsMapping);
    }

    void namesFlagsOnlyOnTheCommandLine() {
        const std::string text =
            "shopId,saleId,day,total\na,b,03/04/2026,1\na,c,2026-01-01,\"1,234\"\n\xEB,d,2026-01-01,1\n";
        const RecordImport import(shopChart(), 1, RecordSource::pasted(text), {},
                                  RecordImport::Extent::Whole);
        QCOMPARE(import.faultCount(), 3U);
        for (std::size_t fault = 0; fault < import.faultCount(); ++fault)
            QVERIFY(import.fault(fault).message.find("--") == std::string::npos);
        const QTemporaryDir folder;
        const std::string model = folder.filePath("shop.keyloom.json").toStdString();
        writeFile(model, std::string(R"({"keyloom": 1, )") + entities + '}');
        const ProgramResult result = runCli({"transform", model, "--entity", "Sale"}, text);
        for (const char* flag : {"--dates", "--decimal", "--encoding"})
            VERIFY_CONTAINS(result.errors, flag);
    }
};

KEYLOOM_TEST(RecordImportTest)
#include "record_import_test.moc"
