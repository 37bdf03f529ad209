#include "core/formats/records/record_import.h"
#include "core/model/model_fields.h"
#include "core/store/item_store.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

class RecordEntityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void makesAnEntityThatTakesEveryRow_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("entity");
        QTest::newRow("types")
            << "sales.csv"
            << "Sale ID,Qty,Total,Paid,Day,Sold At,Note\n"
               "1,2,3,true,2026-01-02,2026-01-02T10:00:00Z,\n"
               "2,5,3.5,FALSE,25/04/2026,2026-01-03T10:00:00Z,late\n"
            << "Sale {saleId}: saleId string, qty integer, total number, paid boolean, day date, "
               "soldAt timestamp, note string?";
        QTest::newRow("codes") << "places.csv" << "name,area,dial\na,01234,+4420\nb,2,1\n"
                               << "Place {name}: name string, area string, dial string";
        QTest::newRow("repeats") << "visits.csv" << "userId,page\nu1,a\nu1,b\n"
                                 << "Visit {visitId}: userId string, page string, visitId ulid";
        QTest::newRow("later id") << "parts.csv" << "colour;SKU;weight\nred;a1;1,5\nred;a2;2,25\n"
                                  << "Part {sku}: colour string, sku string, weight number";
        QTest::newRow("delimiter") << "tags.csv" << "tag\na#1\nb\n" << "Tag {tagId}: tag string, tagId ulid";
        QTest::newRow("same headings") << "2026.csv" << "id,Type,type,größe\na,b,c,d\n"
                                       << "Record {id}: id string, type string, type2 string, größe string";
        QTest::newRow("row numbers") << "frames.csv" << ",city,size\n0,Oslo,3\n1,Rome,4\n"
                                     << "Frame {column}: column integer, city string, size integer";
        QTest::newRow("as saved") << "towns.csv" << "\ufeffTowns in 2026\r\n\r\nName\tSize\r\nOslo\t3\r\n\r\n"
                                  << "Town {name}: name string, size integer";
        QTest::newRow("json") << "people.jsonl"
                              << R"({"person_id": 1, "Type": "a", "tags": ["x"], "n": "5"})"
                                 "\n"
                                 R"({"person_id": 2, "Type": null, "tags": [], "n": 5})"
                                 "\n"
                              << "People {person_id}: person_id integer, type string?, tags list, n any";
    }

    void makesAnEntityThatTakesEveryRow() {
        QFETCH(QString, file);
        QFETCH(QString, text);
        QFETCH(QString, entity);
        const QTemporaryDir folder;
        const std::string path = folder.filePath(file).toStdString();
        writeFile(path, text.toStdString());
        Model model;
        const auto import =
            RecordImport::ofNewEntity(model, RecordSource::file(path), {}, RecordImport::Extent::Whole);
        import->applyTo(model, false);

        const Entity& made = model.entities.at(0);
        std::vector<std::string> attributes;
        attributes.reserve(made.attributes.size());
        for (const Attribute& each : made.attributes)
            attributes.push_back(each.name + ' ' + std::string(spellingOf(each.type)) +
                                 (each.optional ? "?" : ""));
        COMPARE_TEXT(made.name + ' ' + made.id + ": " + join(attributes, ", "), entity.toStdString());
        COMPARE_TEXT(import->faultSummary(), "");
        QCOMPARE(ItemStore(model).tables()[0].view(0).size(), made.samples.size());
    }
};

KEYLOOM_TEST(RecordEntityTest)
#include "record_entity_test.moc"
