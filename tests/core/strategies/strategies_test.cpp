#include "core/check/report.h"
#include "core/dynamo/json.h"
#include "core/edit/naming.h"
#include "core/formats/model_file.h"
#include "core/plan/example_parameters.h"
#include "core/planner/trial.h"
#include "core/samples/generator.h"
#include "core/strategies/preview.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

QFileInfoList exampleFiles() {
    return QDir(QString::fromStdString(sourcePath("resources/examples"))).entryInfoList(QDir::Files);
}

Model supportDesk() {
    return loadModel(sourcePath("resources/examples/support-desk.keyloom.json")).model;
}

/// Entities with no link or index between them.
Model plainShop() {
    return modelOf(R"("entities": [
      {"name": "Customer", "id": "{customerId}", "attributes": {"email": "string", "country": "string", "city": "string"}},
      {"name": "Order", "id": "{orderId}", "attributes": {"customerId": "string", "placedAt": "timestamp",
         "status": {"type": "string", "values": ["open", "sent"], "mutable": true}}},
      {"name": "Invoice", "id": "{invoiceId}", "attributes": {"total": "number"}}],
    "patterns": [{"name": "getOrder", "returns": ["Order"], "given": ["orderId"]},
                 {"name": "send", "update": "Order", "given": ["orderId"], "sets": ["status"]}],
    "samples": {
      "Customer": [{"customerId": "c1", "email": "a@x.example", "country": "NO", "city": "Oslo"},
                   {"customerId": "c2", "email": "b@x.example", "country": "NO", "city": "Moss"}],
      "Order": [{"orderId": "o1", "customerId": "c1", "placedAt": "2026-02-01T10:00:00Z", "status": "open"},
                {"orderId": "o2", "customerId": "c1", "placedAt": "2026-01-01T10:00:00Z", "status": "sent"}],
      "Invoice": [{"invoiceId": "i1", "total": 5}, {"invoiceId": "i2", "total": 7}]})");
}

Model applied(Model model, const std::string& id, const Answers& answers = {}) {
    applyStrategy(strategyWithId(id), model, answers);
    return model;
}

/// A line for each finding as grave as `level`, and for each read that is not proved or shown on the samples.
std::string faultsOf(const Model& model, Severity level) {
    const Report report = checkModel(model);
    std::vector<std::string> faults;
    for (const Finding& finding : report.findings)
        if (!finding.accepted && (finding.severity <= level || finding.sample))
            faults.push_back(finding.rule + ": " + finding.message);
    const QueryEngine engine(*report.store);
    for (const PlannedPattern& read : report.plans) {
        if (report.proofOf(read.name)->verdict != Verdict::Proved) {
            faults.push_back(read.name + " is not proved");
            continue;
        }
        const Trial trial =
            tryPattern(engine, read, exampleParameters(*report.store, *read.meaning, read.pattern.example),
                       report.plans);
        if (trial.result.returned.empty() || !compareWithMeaning(engine, read, trial).isEmpty())
            faults.push_back(read.name + " returns nothing, or not its meaning");
        for (const FollowUp& next : trial.followUps)
            if (next.result.returned.empty())
                faults.push_back(read.name + " finds nothing with " + next.pattern);
    }
    return join(faults, "\n");
}

std::string sampleOf(const Model& model, const std::string& entity, const std::string& field,
                     std::size_t row = 0) {
    return toDisplayText(named(model.entities, entity).samples[row][field]);
}

} // namespace

class StrategiesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void examplesAreSoundAndFormatted() {
        const QFileInfoList files = exampleFiles();
        QCOMPARE(files.size(), 11);
        for (const QFileInfo& file : files) {
            const std::string path = file.filePath().toStdString();
            const LoadedModel loaded = loadModel(path);
            const Model& model = loaded.model;
            // The support desk's nested tickets do lie among its users, which is there to be seen and mended.
            const Severity level = model.name == "Support desk" ? Severity::Error : Severity::Note;
            COMPARE_TEXT(model.name + join(loaded.warnings, "\n") + faultsOf(model, level), model.name);
            QVERIFY2(modelToText(model) == readTextFile(path), path.c_str());
            QVERIFY2(!model.description.empty() && (model.description + ' ').find(". ") < 100, path.c_str());
        }
    }

    void defaultsGiveSoundModels() {
        const std::map<std::string, std::string> buildsOn{{"inverted-index", "shared-partition"},
                                                          {"counter", "shared-partition"},
                                                          {"write-sharding", "secondary-index"}};
        std::vector<std::string> faults;
        for (const Strategy& strategy : strategies()) {
            const Model plain =
                buildsOn.contains(strategy.id) ? applied(plainShop(), buildsOn.at(strategy.id)) : plainShop();
            for (const Model& model : {plain, supportDesk()}) {
                std::string fault;
                const std::string refusal = errorOf([&] {
                    const Model result = applied(model, strategy.id);
                    fault = faultsOf(parseModel(modelToText(result)).model, Severity::Error);
                });
                if (refusal != "no error" || !fault.empty())
                    faults.push_back(strategy.id + " on " + model.entities[0].name + ": " + fault + refusal);
            }
        }
        QVERIFY2(faults.empty(), join(faults, "\n").c_str());
    }

    void everySelectionAppliesOrIsRefused() {
        std::size_t applications = 0;
        for (const Model& model : {plainShop(), supportDesk(), Model()}) {
            for (const Strategy& strategy : strategies()) {
                for (const std::string name : {"", "Customer", "Invoice", "Org", "User", "Ticket"}) {
                    if (!name.empty() && !findNamed(model.entities, name))
                        continue;
                    const StrategyForm form =
                        formOf(strategy, model, flatten(model), {}, Subject::ofEntity(name));
                    Model result = model;
                    if (errorOf([&] { applyStrategy(strategy, result, form.answers()); }) != "no error") {
                        QVERIFY(result == model);
                        continue;
                    }
                    ++applications;
                    COMPARE_TEXT(strategy.id + name + faultsOf(result, Severity::Error), strategy.id + name);
                }
            }
        }
        QVERIFY(applications > 100);
    }

    void everyExampleTakesOrRefusesEachStrategy() {
        std::vector<std::string> faults;
        for (const QFileInfo& file : exampleFiles()) {
            const Model model = loadModel(file.filePath().toStdString()).model;
            for (const Strategy& strategy : strategies()) {
                Model result = model;
                if (errorOf([&] { applyStrategy(strategy, result); }) != "no error")
                    QVERIFY(result == model);
                else if (const std::string fault = faultsOf(result, Severity::Error); !fault.empty())
                    faults.push_back(strategy.id + " on " + model.name + ": " + fault);
            }
        }
        QVERIFY2(faults.empty(), join(faults, "\n").c_str());
    }

    void manySamplesStayAccepted() {
        const Model model = generateSamples(supportDesk(), 6000, 1).appliedTo(supportDesk());
        std::vector<std::string> faults;
        for (const Strategy& strategy : strategies())
            if (const std::string refusal = errorOf([&] { applied(model, strategy.id); });
                refusal != "no error")
                faults.push_back(strategy.id + ": " + refusal);
        QVERIFY2(faults.empty(), join(faults, "\n").c_str());
    }

    void samplesAreFilledIn() {
        COMPARE_TEXT(sampleOf(applied(supportDesk(), "counter"), "Org", "userCount"), "2");
        COMPARE_TEXT(sampleOf(applied(supportDesk(), "duplicate", {{"Child (the many)", {"Ticket"}}}),
                              "Ticket", "userName", 1),
                     "Bo");
        COMPARE_TEXT(sampleOf(applied(plainShop(), "ttl"), "Order", "expiresAt", 1), "1769853600");
        const Model sortable = applied(plainShop(), "sortable-id", {{"Entity", {"Order"}}});
        QVERIFY(sampleOf(sortable, "Order", "orderId", 0) > sampleOf(sortable, "Order", "orderId", 1));
        const Model embedded = applied(plainShop(), "embed");
        VERIFY_CONTAINS(sampleOf(embedded, "Customer", "orders"), "o2");
        QVERIFY(!findNamed(embedded.entities, "Order"));
    }

    void callersLearnTheNewKey() {
        const Model model = applied(plainShop(), "shared-partition");
        for (const char* name : {"getOrder", "send"})
            COMPARE_TEXT(join(*named(model.patterns, name).given, " "), "customerId orderId");
    }

    void refusalsSayWhy() {
        const auto refusal = [](const std::string& id, const Answers& answers) {
            return errorOf([&] { applied(plainShop(), id, answers); });
        };
        VERIFY_CONTAINS(errorOf([] { applied(applied(plainShop(), "shared-partition"), "write-sharding"); }),
                        "getCustomerWithOrders");
        VERIFY_CONTAINS(refusal("counter", {}), "It needs a link");
        VERIFY_CONTAINS(refusal("ttl", {{"Entity", {"Ordr"}}}), "Did you mean \"Order\"");
        VERIFY_CONTAINS(refusal("ttl", {{"Days to live", {"soon"}}}), "whole number");
        VERIFY_CONTAINS(refusal("unique", {{"Unique attribute", {"country"}}}), "would break");
        VERIFY_CONTAINS(refusal("sparse-index", {{"Only while", {"stats = 'open'"}}}),
                        "Did you mean \"status\"");
    }

    void previewListsChangedKeys() {
        const auto sections = previewStrategy(strategyWithId("write-sharding"), supportDesk(), {});
        COMPARE_TEXT(sections[0].lines[0].earlier, "Status#{orgId}#{status}");
        COMPARE_TEXT(sections[0].lines[0].detail, "Status#{orgId}#{status}#{ticketId|shard:8}");
    }
};

KEYLOOM_TEST(StrategiesTest)
#include "strategies_test.moc"
