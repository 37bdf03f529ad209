// Times a whole check, and the re-check after each kind of edit, on 100 entities, 20 indexes and 300
// patterns. Usage: check_bench [MODEL], where MODEL is a path to write the model to.
#include "core/check/fixes.h"
#include "core/cost/priced_model.h"
#include "core/edit/entity_edits.h"
#include "core/edit/table_edits.h"
#include "core/formats/model_file.h"

#include <chrono>

using namespace keyloom;

namespace {

/// An entity on two indexes, with three patterns. One plan in three is written by hand, and one in ten of
/// those is wrong.
void addEntity(Model& model, int number) {
    const std::string name = fmt::format("Thing{}", number);
    const std::string id = fmt::format("id{}", number);
    const std::string byOwner = fmt::format("GSI{}", (number % 10) + 1);
    const std::string byStatus = fmt::format("GSI{}", (number % 10) + 11);
    model.entities.push_back(
        {.name = name,
         .id = '{' + id + '}',
         .attributes = {
             {.name = "status", .values = {Value::string("open"), Value::string("done")}, .isMutable = true},
             {.name = "at", .type = AttributeType::Timestamp},
             {.name = "rank",
              .type = AttributeType::Integer,
              .min = Value::integer(0),
              .max = Value::integer(9999)},
             {.name = "title", .freeText = true}}});
    pinKey(model, name, byOwner + "PK", "Owner#{ownerId}");
    pinKey(model, name, byOwner + "SK", fmt::format("{}#{{at}}#{{{}}}", name, id));
    pinKey(model, name, byStatus + "PK", name + "#{status}");
    pinKey(model, name, byStatus + "SK", "{rank|pad:4}");

    // Ten trees: a root, three children, and two grandchildren under each child.
    const int place = number % 10;
    if (place != 0)
        setParent(model, name, fmt::format("Thing{}", number - place + (place <= 3 ? 0 : (place / 2) - 1)));
    model.patterns.push_back({.name = name + "ByOwner",
                              .returns = {name},
                              .given = {{"ownerId"}},
                              .orderBy = "at",
                              .descending = true,
                              .range = Range::Between});
    model.patterns.push_back({.name = name + "ByStatus",
                              .returns = {name},
                              .given = {{"status"}},
                              .orderBy = place == 5 ? "at" : "rank",
                              .limit = 25,
                              .index = byStatus,
                              .keyCondition = fmt::format("{}PK = '{}#{{status}}'", byStatus, name)});
    Pattern third{.name = name + "ById", .given = flatten(model).entry(name).identity};
    if (number % 2 == 0) {
        third.returns = {name};
    } else {
        third.update = name;
        third.sets = {"status"};
    }
    model.patterns.push_back(third);
}

Model largeModel() {
    Model model;
    for (int index = 0; index < 20; ++index)
        addIndex(model, model.tables[0].name);
    for (int number = 0; number < 100; ++number)
        addEntity(model, number);
    // With a workload, every check also prices the design.
    for (Entity& entity : model.entities)
        entity.count = 1e6;
    for (Pattern& pattern : model.patterns)
        pattern.perMonth = 1e6;
    return model;
}

void time(std::string_view title, const std::function<void()>& work) {
    std::vector<double> runs;
    for (int run = 0; run < 5; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        runs.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(runs);
    fmt::print("{:<32}{:>8.1f} ms\n", title, runs[runs.size() / 2]);
}

void run(const char* path) {
    const Model model = largeModel();
    if (path)
        saveModel(model, path);
    const Report report = checkModel(model);
    fmt::print("{} reads with the links', {} writes: {}\n", report.plans.size(), report.writes.size(),
               report.summary());
    time("check everything", [&] { checkModel(model); });
    time("price it", [&] { cost::billOf(model, *report.chart, report.plans); });
    time("price it, with arithmetic", [&] {
        cost::priceModel(model, *report.chart, report.plans, cost::Prices::bundled(),
                         cost::Detail::Arithmetic);
    });
    const auto timeEdit = [&](std::string_view title, const std::function<void(Model&)>& edit) {
        auto edited = std::make_shared<Model>(model);
        edit(*edited);
        time(title,
             [&] { checkModel(edited, std::make_shared<Chart>(flatten(*edited)), report.store, &report); });
    };
    timeEdit("edit a pattern", [](Model& each) { each.patterns[150].limit = 5; });
    timeEdit("edit an index key", [](Model& each) { pinKey(each, "Thing55", "GSI6SK", "{at}"); });
    timeEdit("edit an attribute", [](Model& each) { each.entities[55].attributes[1].optional = true; });
    timeEdit("edit a root's id", [](Model& each) { each.entities[50].id = "{id50|lower}"; });
    timeEdit("add an entity", [](Model& each) { keyloom::addEntity(each, "Thing3"); });
    timeEdit("delete an entity", [](Model& each) { deleteEntity(each, 9); });
    timeEdit("edit a projection",
             [](Model& each) { each.tables[0].indexes[3].projection = {Projection::Kind::KeysOnly}; });
    timeEdit("rename an index", [](Model& each) { renameIndex(each, 0, 3, "ByOwner"); });
    timeEdit("add an index", [](Model& each) { addIndex(each, "App"); });
    time("find the first finding's fix", [&] { fixesFor(report, report.findings.at(0)); });
}

} // namespace

int main(int argc, char** argv) {
    try {
        run(argc > 1 ? argv[1] : nullptr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
