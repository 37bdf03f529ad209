#include "core/exports/sample_data.h"

#include "core/dynamo/limits.h"
#include "core/dynamo/semantics.h"
#include "core/exports/infrastructure/table_resources.h"
#include "core/formats/records/item_lines.h"
#include "core/store/sample_faults.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <utility>

namespace keyloom {
namespace {

constexpr std::size_t mostFaultsListed = 5;

std::size_t bytesOf(const ItemView& item, const std::vector<std::size_t>& keys) {
    std::size_t bytes = 0;
    for (const std::size_t key : keys)
        bytes += item.key(key).bytes().size();
    return bytes;
}

/// Why DynamoDB would refuse a literal item, or empty. The store keeps these as they were given.
std::string faultOf(const ItemView& item, const TableLayout& table) {
    if (item.size() > limits::itemBytes)
        return "It is larger than 400 KB.";
    for (const IndexLayout& index : table.indexes)
        if (bytesOf(item, index.partitionKey) > limits::partitionKeyBytes ||
            bytesOf(item, index.sortKey) > limits::sortKeyBytes)
            return "One of its keys is too long.";
    std::string message;
    item.forEach([&](std::string_view name, ValueView value) {
        std::string_view fault;
        if (const auto key = table.keyPosition(name); key && !item.key(*key))
            message = fmt::format("The index key {} must be {} that is not empty.", name,
                                  typeInWords(table.keys[*key].type));
        else if (name.empty())
            message = "An attribute has no name.";
        else if (!storedForm(value, fault))
            message = fmt::format("{} {}.", name, fault);
    });
    return message;
}

/// With only what one load can hold in the table's view. Of items that share a key, the last stays.
TableItems loadable(TableItems items, Warnings& warnings) {
    std::vector<char> overwritten(items.view(0).size());
    for (const RowRange& run : items.duplicates())
        std::fill_n(&overwritten[run.first], run.size() - 1, 1);
    std::vector<ItemId> kept;
    std::size_t refused = 0;
    for (std::size_t position = 0; position < overwritten.size(); ++position) {
        const ItemId id = items.view(0)[position];
        const ItemOrigin origin = items.origin(id);
        if (const std::string fault = origin.entry ? "" : faultOf(items.item(id), *items.layout);
            !fault.empty()) {
            if (refused++ < mostFaultsListed)
                warnings.push_back(fmt::format("{} item {}: {}", items.layout->name, origin.row + 1, fault));
        } else if (!overwritten[position]) {
            kept.push_back(id);
        }
    }
    if (const std::size_t left = overwritten.size() - kept.size() + items.refused().first; left > 0)
        warnings.push_back(fmt::format("{}: {} left out, as DynamoDB would refuse or overwrite {}.",
                                       items.layout->name, counted(left, "sample is", "samples are"),
                                       left == 1 ? "it" : "them"));
    items.views[0] = std::make_shared<const std::vector<ItemId>>(std::move(kept));
    return items;
}

Warnings faultsIn(const ItemStore& store, std::optional<std::size_t> table = {}) {
    Warnings warnings;
    for (const SampleFault& fault : findSampleFaults(store, mostFaultsListed).listed)
        if (fault.table == table.value_or(fault.table))
            warnings.push_back(fault.message);
    return warnings;
}

/// Gathers one table's `{"Item": …}` lines into requests.
class BatchWriter {
public:
    BatchWriter(const std::string& table, const Sink& sink)
        : m_opening(fmt::format(R"({{"RequestItems":{{"{}":[)", table)), m_sink(sink) {}

    void addLines(std::string_view lines) {
        while (!lines.empty()) {
            const std::string_view line = lines.substr(0, lines.find('\n'));
            lines.remove_prefix(line.size() + 1);
            if (m_items == mostItems || m_request.size() + line.size() > mostBytes)
                finishRequest();
            m_request += m_items++ == 0 ? std::string_view(m_opening) : ",";
            m_request += R"({"PutRequest":)";
            m_request += line;
            m_request += '}';
        }
    }

    void finishRequest() {
        if (std::exchange(m_items, 0) == 0)
            return;
        m_request += "]}}\n";
        m_sink(m_request.view());
        m_request.truncate(0);
    }

private:
    static constexpr std::size_t mostItems = 25;
    /// The limit is on the JSON, in which escapes can make an item six times its size.
    static constexpr std::size_t mostBytes = 16'000'000;

    std::string m_opening;
    const Sink& m_sink;
    ByteBuffer m_request;
    std::size_t m_items = 0;
};

} // namespace

Warnings writeBatchWrites(const ExportInput& input, const Sink& sink, Task& task) {
    requireSoundTables(*input.model);
    const auto store = storeOf(input, task);
    Warnings warnings = faultsIn(*store);
    for (const TableItems& items : store->tables()) {
        BatchWriter writer(items.layout->name, sink);
        writeItems(
            loadable(items, warnings), 0, ItemFormat::DynamoDbJson,
            [&](std::string_view lines) { writer.addLines(lines); }, task);
        writer.finishRequest();
    }
    if (store->itemCount() == 0)
        warnings.emplace_back("The model has no sample items.");
    return warnings;
}

Warnings writeS3Import(const ExportInput& input, const Sink& sink, Task& task) {
    requireSoundTables(*input.model);
    const auto store = storeOf(input, task);
    const std::size_t position = store->chart().tablePosition(input.table);
    const Table& table = input.model->tables[position];
    Warnings warnings = faultsIn(*store, position);
    writeItems(loadable(store->tables()[position], warnings), 0, ItemFormat::DynamoDbJson, sink, task);
    if (store->tables()[position].view(0).empty())
        warnings.push_back(table.name + " has no sample items.");
    if (input.table.empty() && store->tables().size() > 1)
        warnings.push_back(
            fmt::format("An import fills one table, and these are the items of {}. Export each "
                        "of the others by its name.",
                        table.name));
    if (std::ranges::any_of(table.indexes, &Index::local))
        warnings.push_back(
            fmt::format("An import from S3 can't create the local indexes of {}. Create the table, "
                        "and load it with BatchWriteItem.",
                        table.name));
    return warnings;
}

} // namespace keyloom
