#include "core/remote/pull.h"

#include "core/dynamo/typed_json.h"
#include "core/keys/validation.h"
#include "core/remote/drift.h"
#include "core/remote/live_items.h"
#include "core/remote/scan.h"
#include "core/remote/tables.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr std::size_t mostPulledBytes = 512U << 20U;

} // namespace

Pulled pullTable(Client& client, std::string_view table, std::uint64_t mostItems, const Narrator& say) {
    if (!isValidTableName(table))
        throw Error(
            fmt::format("\"{}\" is not a table's name, which has 3 to 255 letters, digits, _ . and -.",
                        shortened(table)));
    if (mostItems > mostPulledItems)
        throw Error(fmt::format("A model can be pulled with at most {}.", counted(mostPulledItems, "item")));
    say(fmt::format("Describing {}", table));
    const LiveTable live = LiveTable::of(client, describeExistingTable(client, table));
    const TableLayout layout = TableLayout::of(live.table);

    say(fmt::format("Reading {}", table));
    // In key order, so that the same items always give the same file.
    std::map<std::string, Value> items;
    std::size_t bytes = 0;
    const bool isAll = sampleTable(client, table, mostItems, [&](ValueView item) {
        items.emplace(primaryKeyBytes(layout, item), toTypedItem(item));
        bytes += item.bytes().size();
        return bytes < mostPulledBytes;
    });
    const std::size_t count = items.size();
    RecordSetBuilder literals;
    while (!items.empty())
        literals.add(items.extract(items.begin()).mapped());
    Model model{.name = live.table.name, .tables = {live.table}};
    model.tables[0].items = literals.finish();

    say("Inferring entities");
    Inference inference = inferEntities(model, client.task());
    Pulled pulled{std::move(inference.model),
                  fmt::format("Read {} from {}, {}.{}", counted(count, "item"), table,
                              isAll ? "which is all that it holds" : "as a sample",
                              count == 0 ? "" : ' ' + inference.summary()),
                  std::move(inference.notes)};
    for (const std::string& warning : live.leftOut)
        pulled.notes.push_back({.text = warning});
    if (!live.knowsTtl)
        pulled.notes.push_back({.isWarning = true, .text = "The endpoint did not say whether items expire."});
    return pulled;
}

} // namespace keyloom
