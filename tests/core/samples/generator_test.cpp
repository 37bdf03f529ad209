#include "core/dynamo/json.h"
#include "core/formats/model_file.h"
#include "core/samples/generator.h"
#include "core/store/sample_faults.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <QDirIterator>
#include <QScopeGuard>
#include <QThreadPool>

#include <random>
#include <set>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Model desk() {
    return loadModel(sourcePath("resources/examples/support-desk.keyloom.json")).model;
}

Model filled(const Model& model, std::size_t total, std::uint64_t seed = 1) {
    return generateSamples(model, total, seed).appliedTo(model);
}

std::size_t totalOf(const Model& model) {
    std::size_t total = 0;
    for (const Entity& entity : model.entities)
        total += entity.samples.size();
    return total;
}

/// The named attributes of each record that has them all.
std::multiset<std::string> valuesOf(const Model& model, std::string_view entity,
                                    const std::vector<std::string>& names) {
    const RecordSet& records = findNamed(model.entities, entity)->samples;
    std::multiset<std::string> values;
    for (std::size_t row = 0; row < records.size(); ++row) {
        std::vector<std::string> parts;
        for (const std::string& name : names)
            if (const ValueView value = records[row][name])
                parts.push_back(toDisplayText(value));
        if (parts.size() == names.size())
            values.insert(join(parts, "|"));
    }
    return values;
}

bool refersTo(const Model& model, std::string_view from, std::string_view to,
              const std::vector<std::string>& names, const std::vector<std::string>& theirs = {}) {
    const auto real = valuesOf(model, to, theirs.empty() ? names : theirs);
    const auto held = valuesOf(model, from, names);
    return !held.empty() &&
           std::ranges::all_of(held, [&](const std::string& value) { return real.contains(value); });
}

std::string firstFault(const Model& model) {
    const SampleFaults faults = findSampleFaults(ItemStore(model), 1);
    return faults.listed.empty() ? "" : faults.listed[0].message;
}

std::vector<Named<Model>> everyModel() {
    std::vector<Named<Model>> models;
    std::vector<std::string> paths = sharedFiles("cases/briefs");
    for (const char* folder : {"resources/examples", "tests/data/published"})
        for (QDirIterator files(QString::fromStdString(sourcePath(folder))); files.hasNext();)
            paths.push_back(files.next().toStdString());
    for (const std::string& path : paths)
        if (path.ends_with(".keyloom.json"))
            models.push_back({path, loadModel(path).model});
    const Value cases = parseJson(readTextFile(sourcePath("tests/data/design-faults.json")));
    for (const Field& each : cases.fields())
        for (const char* side : {"faulty", "mended"})
            models.push_back({std::string(each.name) + ' ' + side, modelFromJson(each.value[side]).model});
    return models;
}

/// A forest with ids of every kind, some second parents, and a counter on each link.
Model randomForest(std::mt19937& random) {
    Model model = modelOf(R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
        "indexes": [{"name": "GSI1", "partitionKey": "G1", "sortKey": "G2"}]}])");
    const std::vector types{AttributeType::String, AttributeType::Integer, AttributeType::Uuid,
                            AttributeType::Ksuid,  AttributeType::Date,    AttributeType::Timestamp};
    for (std::size_t count = 2 + random() % 5; model.entities.size() < count;) {
        const std::size_t earlier = model.entities.size();
        const std::string name = "E" + std::to_string(earlier);
        model.entities.push_back(
            {.name = name,
             .id = "{k" + name + '}',
             .attributes = {{.name = 'k' + name, .type = types[random() % types.size()]}}});
        for (const std::string index : {"", "GSI1"})
            if (earlier != 0 && random() % 3 != 0)
                model.links.push_back({.name = name + index,
                                       .parent = model.entities[random() % earlier].name,
                                       .child = name,
                                       .index = index,
                                       .layout = static_cast<Layout>(random() % 3),
                                       .fanOut = 1 + random() % 6,
                                       .counter = "n" + name + index});
    }
    return model;
}

const std::string school = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
        {"name": "GSI1", "partitionKey": "G1", "sortKey": "G2"}, {"name": "GSI2", "partitionKey": "H1", "sortKey": "H2"}]}],
    "entities": [
        {"name": "School", "id": "{schoolId}"},
        {"name": "Student", "id": "{studentId}", "attributes": {"email": {"type": "string", "unique": true, "ignoreCase": true}, "name": "string"}},
        {"name": "Course", "id": "{courseId}", "attributes": {"seats": {"type": "integer", "min": 0, "max": 30}}},
        {"name": "Tutor", "id": "{tutorId}"},
        {"name": "Enrolment", "id": "{courseId}", "attributes": {"tutorId": {"type": "string", "optional": true}}},
        {"name": "StudentCopy", "id": "{studentId}", "copyOf": "Student"}],
    "links": [
        {"name": "students", "parent": "School", "child": "Student", "fanOut": 40},
        {"name": "courses", "parent": "School", "child": "Course", "fanOut": 10},
        {"name": "enrolments", "parent": "Student", "child": "Enrolment", "fanOut": 3, "counter": "courseCount"},
        {"name": "attendees", "parent": "Course", "child": "Enrolment", "index": "GSI1", "counter": "seats"},
        {"name": "tutored", "parent": "Tutor", "child": "Enrolment", "index": "GSI2", "counter": "load"},
        {"name": "copies", "parent": "Course", "child": "StudentCopy", "fanOut": 2}])";

} // namespace

class GeneratorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fillsEveryModelWithAcceptedRecords() {
        for (const auto& [name, given] : everyModel()) {
            for (const std::size_t total : {40, 600}) {
                const GeneratedSamples generated = generateSamples(given, total, total);
                const Model model = generated.appliedTo(given);
                const Chart chart = flatten(model);
                if (!chart.problems.empty())
                    continue;
                COMPARE_TEXT(name + firstFault(model), name);
                const bool isAboutRight =
                    totalOf(model) * 10 >= total * 8 && totalOf(model) * 10 <= total * 12;
                QVERIFY2(isAboutRight && generated.notes.empty(),
                         (name + ": " + std::to_string(totalOf(model)) + join(generated.notes, " ")).c_str());
            }
        }
    }

    void repeatsWhateverTheThreadCount() {
        const Model model = filled(desk(), 9000);
        QVERIFY(filled(desk(), 9000, 2) != model);
        const int threads = QThreadPool::globalInstance()->maxThreadCount();
        const auto restore = qScopeGuard([&] { QThreadPool::globalInstance()->setMaxThreadCount(threads); });
        for (const int count : {1, 7}) {
            QThreadPool::globalInstance()->setMaxThreadCount(count);
            QVERIFY(filled(desk(), 9000) == model);
        }
    }

    void sharesOutByCountAndFanOut() {
        const Model model = filled(desk(), 20510);
        QCOMPARE(model.entities[0].samples.size(), 10U);
        QCOMPARE(model.entities[1].samples.size(), 500U);
        QCOMPARE(model.entities[2].samples.size(), 20000U);
        QVERIFY(refersTo(model, "Ticket", "User", {"orgId", "emailAddress"}));
        QCOMPARE(totalOf(filled(desk(), 0)), 0U);
    }

    void givesChildrenRealParentsAndCountsThem() {
        const Model model = filled(modelOf(school), 3000);
        COMPARE_TEXT(firstFault(model), "");
        QVERIFY(refersTo(model, "Enrolment", "Student", {"schoolId", "studentId"}));
        QVERIFY(refersTo(model, "Enrolment", "Course", {"schoolId", "courseId"}));
        QVERIFY(refersTo(model, "Enrolment", "Tutor", {"tutorId"}));
        QVERIFY(refersTo(model, "StudentCopy", "Student", {"schoolId", "studentId", "email", "name"}));
        for (const auto& [parent, id, counter] : {std::tuple("Student", "studentId", "courseCount"),
                                                  {"Course", "courseId", "seats"},
                                                  {"Tutor", "tutorId", "load"}}) {
            const auto children = valuesOf(model, "Enrolment", {id});
            const RecordSet& parents = findNamed(model.entities, parent)->samples;
            for (std::size_t row = 0; row < parents.size(); ++row)
                COMPARE_TEXT(parents[row][counter].bytes(),
                             std::to_string(children.count(parents[row][id].text())));
        }
    }

    void fillsRandomForests() {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            const Model given = randomForest(random);
            const Model model = filled(given, 300, random());
            const Chart chart = flatten(model);
            const std::string text = modelToText(given);
            COMPARE_TEXT(firstFault(model), "");
            QVERIFY2(totalOf(model) >= 270 && totalOf(model) <= 330, text.c_str());
            for (const Link& link : model.links) {
                std::vector<std::string> names = chart.entry(link.parent).identity;
                QVERIFY2(refersTo(model, link.child, link.parent, names), text.c_str());
                const auto children = valuesOf(model, link.child, names);
                names.push_back(link.counter);
                for (const std::string& parent : valuesOf(model, link.parent, names)) {
                    const std::string identity = parent.substr(0, parent.rfind('|'));
                    COMPARE_TEXT(parent, identity + '|' + std::to_string(children.count(identity)));
                }
            }
        }
    }

    void followsIdsWhereThereAreNoLinks() {
        const Model shop =
            filled(loadModel(sourcePath("tests/data/published/online-shop.keyloom.json")).model, 3000);
        QVERIFY(refersTo(shop, "Order", "Customer", {"customerId"}));
        QVERIFY(refersTo(shop, "OrderItem", "Order", {"orderId", "customerId"}));
        QVERIFY(refersTo(shop, "OrderItem", "Product", {"productId"}));
        QVERIFY(refersTo(shop, "Payment", "Invoice", {"invoiceId", "orderId"}));
        const Model social =
            filled(loadModel(sourcePath("tests/data/published/social-network.keyloom.json")).model, 3000);
        QVERIFY(refersTo(social, "Follower", "UserInfo", {"followerId"}, {"userId"}));
        QVERIFY(refersTo(social, "Like", "Post", {"postId"}));
    }

    void copiesTheOrdersOwnCustomer() {
        const Model model = filled(modelOf(R"("entities": [
            {"name": "Customer", "id": "{customerId}", "attributes": {"name": "string", "orders": "integer"}},
            {"name": "Note", "id": "{noteId}"}, {"name": "Order", "id": "{orderId}", "attributes": {"customerId": "string"}},
            {"name": "Buyer", "id": "{customerId}", "copyOf": "Customer"}],
            "links": [{"name": "buyer", "parent": "Order", "child": "Buyer", "fanOut": 1},
                      {"name": "notes", "parent": "Customer", "child": "Note", "counter": "orders"}])"),
                                   500);
        QVERIFY(refersTo(model, "Buyer", "Order", {"orderId", "customerId"}));
        QVERIFY(refersTo(model, "Buyer", "Customer", {"customerId", "name", "orders"}));
    }

    void respectsTypesDomainsAndFilters() {
        const Model given = modelOf(
            R"("keyStyle": {"delimiter": "-"}, "entities": [{"name": "A", "id": "{code}-{n|pad:2}-{on|month}-{at}", "attributes": {
            "code": {"type": "string", "maxLength": 3}, "n": "string", "on": "string",
            "at": {"type": "timestamp", "format": "epochSeconds", "min": "2030-01-01T00:00:00Z"},
            "day": {"type": "date", "max": "2001-01-01"}, "ratio": {"type": "number", "min": 0.001, "max": 0.002},
            "debt": {"type": "integer", "max": -5}, "u": "uuid", "l": "ulid", "k": "ksuid", "b": "binary", "ok": "boolean",
            "list": "list", "map": "map", "ss": "stringSet", "ns": "numberSet", "bs": "binarySet", "any": "any",
            "pin": {"type": "integer", "unique": true, "min": 1, "max": 400}, "label": {"type": "string", "template": "{code} {n}"},
            "closedBy": {"type": "string", "presentWith": "closedAt"}, "closedAt": {"type": "timestamp", "optional": true}}}])");
        const Model model = filled(given, 400);
        COMPARE_TEXT(firstFault(model), "");
        QCOMPARE(totalOf(model), 400U);
        const std::size_t closed = valuesOf(model, "A", {"closedAt", "closedBy"}).size();
        QVERIFY(closed > 100 && closed < 350);
        VERIFY_CONTAINS(join(generateSamples(given, 900, 1).notes, " "), "allow only 400 records");
    }

    void hasAwkwardValuesEvenInSmallSets() {
        const Model model = filled(desk(), 12);
        const auto ids = valuesOf(model, "Ticket", {"ticketId"});
        for (const char* id : {"ticket-9", "ticket-10", "ticket-1", "TICKET-2", "ticket-é3"})
            QVERIFY2(ids.contains(id), id);
        const RecordSet& tickets = model.entities[2].samples;
        QVERIFY(tickets[0]["openedAt"] == tickets[1]["openedAt"]);
        QVERIFY(tickets[0]["emailAddress"] == tickets[1]["emailAddress"]);
    }

    void saysWhyItFallsShort() {
        const Model model = modelOf(
            R"("entities": [{"name": "A", "id": "{n|pad:2}", "attributes": {"n": {"type": "integer", "values": [-1]}}}])");
        VERIFY_CONTAINS(join(generateSamples(model, 10, 1).notes, " "),
                        "A got only 0 records. n is -1, but pad:2");
        VERIFY_CONTAINS(errorOf([&] { generateSamples(model, mostGeneratedRecords + 1, 1); }),
                        "limit of 20,000,000");
    }

    void stopsWhenCancelled() {
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, generateSamples(desk(), 100, 1, task));
    }
};

KEYLOOM_TEST(GeneratorTest)
#include "generator_test.moc"
