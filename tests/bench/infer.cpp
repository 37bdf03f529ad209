// Times loading a dump and inferring its entities. Usage: infer_bench [ITEMS [MODEL]]. The items are
// generated from the model, by default the online shop example, which is found from the checkout's root.
#include "core/infer/infer.h"
#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/formats.h"
#include "core/samples/generator.h"
#include "core/store/item_store.h"
#include "core/support/files.h"

#include <QTemporaryDir>
#include <fmt/core.h>

#include <chrono>
#include <ctime>

using namespace keyloom;

namespace {

void writeDump(const Model& design, std::size_t count, const std::string& path) {
    const ItemStore store(generateSamples(design, count, 1).appliedTo(design));
    const TableItems& table = store.tables()[0];
    std::string lines;
    for (const ItemId id : table.view(0))
        lines += toJson(Value::map({{"Item", toTypedItem(table.item(id).toValue())}})) + '\n';
    writeFile(path, lines);
}

struct Times {
    double clock = 0;
    double processor = 0;
};

template <class Work>
Times timed(const char* what, Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t ticks = std::clock();
    work();
    const Times times{std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
                      static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC};
    fmt::print("{:<6} {:6.2f} s, {:6.2f} s of processor time\n", what, times.clock, times.processor);
    return times;
}

} // namespace

int main(int argc, char** argv) try {
    const Model design = openFile(argc > 2 ? argv[2] : "resources/examples/online-shop.keyloom.json").model;
    const QTemporaryDir folder;
    const std::string path = folder.filePath("items.jsonl").toStdString();
    writeDump(design, argc > 1 ? std::stoul(argv[1]) : 1'000'000, path);
    Model model;
    Inference inference;
    const Times load = timed("load", [&] { model = openFile(path).model; });
    const Times infer = timed("infer", [&] { inference = inferEntities(model); });
    fmt::print("ratio  {:6.2f},   {:6.2f}\n{}\n", infer.clock / load.clock, infer.processor / load.processor,
               inference.summary());
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
