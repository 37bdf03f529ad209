#include "core/check/example.h"
#include "core/dynamo/json.h"
#include "core/edit/entity_edits.h"
#include "core/edit/table_edits.h"
#include "core/formats/report_json.h"
#include "tests/core/check/checked.h"
#include "tests/support/random_models.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string everythingIn(const Report& report) {
    std::string text = toPrettyJson(reportJson(report));
    for (const PlannedPattern& planned : report.plans)
        text += join(planned.lines, "\n");
    for (const Finding& finding : report.findings)
        if (finding.witness)
            text += report.chart->entries.at(finding.witness->records[0].entry).name;
    return text;
}

void editAtRandom(Dice& dice, Model& model) {
    const std::size_t position = dice.below(model.entities.size());
    const std::string entity = model.entities[position].name;
    const Chart chart = flatten(model);
    const ChartEntry& other = chart.entries[dice.below(model.entities.size())];
    const std::size_t key = dice.below(other.keys.size());
    Table& table = model.tables[0];
    const std::size_t choice = dice.below(9);
    if (choice <= 1)
        pinKey(model, entity, chart.tableOf(other).keys[key].name, pinCasesOf(other.keys[key]));
    else if (choice == 2 && model.entities.size() > 1)
        model.entities.erase(model.entities.begin() + static_cast<std::ptrdiff_t>(position));
    else if (choice == 3)
        duplicateEntity(model, position);
    else if (choice == 4)
        addEntity(model, entity);
    else if (choice == 5 && !table.indexes.empty())
        table.indexes[dice.below(table.indexes.size())].projection = {Projection::Kind::KeysOnly};
    else if (choice == 6 && !table.indexes.empty())
        table.indexes[0].name += "x";
    else if (choice == 7)
        table.indexes.push_back(
            {.name = unusedName("More", namesOf(table.indexes)),
             .partitionKey = {keyAttributesOf(table)[dice.below(keyAttributesOf(table).size())]}});
    else
        std::swap(model.entities[position], model.entities[0]);
}

} // namespace

class RecheckTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aRecheckEqualsAFreshCheck() {
        for (unsigned seed = 0; seed < 15; ++seed) {
            Dice dice(seed);
            Report report = checkModel(randomModel(dice));
            for (int edit = 0; edit < 3; ++edit) {
                Model model = *report.model;
                editAtRandom(dice, model);
                report = checkModel(model, &report);
                COMPARE_TEXT(everythingIn(report), everythingIn(checkModel(model)));
            }
        }
    }

    void fixesSettleAndAddNoError() {
        std::size_t fixes = 0;
        for (unsigned seed = 100; seed < 110; ++seed) {
            Dice dice(seed);
            const Report before = checkModel(randomModel(dice));
            for (const Finding& finding : before.findings)
                if (finding.witness)
                    QVERIFY(exampleOf(before, finding).store->itemCount() >= finding.witness->records.size());
            const FixScope scope = seed % 2 == 0 ? FixScope::KeepKeys : FixScope::ChangeKeys;
            Report report = before;
            fixes += applyFixes(report, scope).size();
            Report fresh = checkModel(*report.model);
            COMPARE_TEXT(everythingIn(report), everythingIn(fresh));
            QVERIFY(fresh.count(Severity::Error) <= before.count(Severity::Error));
            QVERIFY(scope == FixScope::ChangeKeys || !keysDiffer(*before.chart, *fresh.chart));
            QVERIFY(applyFixes(fresh, scope).empty());
        }
        QVERIFY(fixes > 5);
    }
};

KEYLOOM_TEST(RecheckTest)
#include "recheck_test.moc"
