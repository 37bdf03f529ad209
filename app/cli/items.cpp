#include "app/cli/model_input.h"
#include "app/cli/terminal.h"
#include "core/dynamo/json.h"
#include "core/formats/records/item_lines.h"
#include "core/store/sample_faults.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/same_file.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cli {
namespace {

constexpr std::size_t mostRowsShown = 1000;
constexpr std::size_t mostFaultsOfEach = 100;

/// The index's keys, the type, and the other attributes by name, as entities differ in which they have.
std::string itemTable(const TableItems& items, std::size_t position, bool colour) {
    const TableLayout& table = *items.layout;
    const IndexLayout& index = table.indexes[position];
    std::vector<std::string> columns;
    for (const std::size_t key : index.keys())
        columns.push_back(table.keys[key].name);
    if (!table.typeAttribute.empty() && table.projects(index, table.typeAttribute))
        addOnce(columns, table.typeAttribute);
    std::vector<std::vector<std::string>> rows{columns};
    rows[0].emplace_back("Attributes");
    const std::vector<ItemId>& view = items.view(position);
    for (const ItemId id : std::span(view).first(std::min(view.size(), mostRowsShown))) {
        const Value item = items.item(id).toValue(index);
        std::vector<std::string> others;
        for (const Field& field : item.fields())
            if (!contains(columns, field.name))
                others.push_back(fmt::format("{}: {}", field.name, excerpt(field.value)));
        auto& row = rows.emplace_back();
        for (const std::string& column : columns)
            row.push_back(toDisplayText(item[column]));
        row.push_back(join(others, ", "));
    }
    const std::string more =
        view.size() > mostRowsShown ? ", of which these are the first. Use --format jsonl for all" : "";
    return tableText(std::move(rows), colour) + counted(view.size(), "item") + more + ".\n";
}

std::size_t indexNamed(const TableLayout& table, const std::string& name) {
    if (const auto position = table.indexPosition(name))
        return *position;
    throw Error(
        fmt::format("{} has no index \"{}\".{}", table.name, name, didYouMean(name, namesOf(table.indexes))));
}

class Items : public Command {
public:
    void declare(Arguments& arguments) override {
        m_model.declareWithData(arguments);
        arguments.option("--table", m_table, "By default, the first table");
        arguments.option("--index", m_index, "An index of the table; by default, the table itself");
        arguments.choice("--format", m_format, {"table", "jsonl", "dynamodb-json"}, "How to write the items");
        arguments.option("-o,--output", m_output, "The file to write; by default, standard output");
    }

    Status run() override {
        refuseToReplace(m_model.path, m_output);
        const Model model = m_model.load();
        const std::string name = displayName(m_model.path);
        const auto chart = std::make_shared<const Chart>(flatten(model));
        const std::size_t table = at(name, [&] { return chart->tablePosition(m_table); });
        const std::size_t index = at(name, [&] { return indexNamed(chart->tables[table], m_index); });
        const ItemStore store(model, chart, nullptr, Progress("Sorting items").task());
        const TableItems& items = store.tables()[table];
        writeFile(m_output, [&](const Sink& sink) {
            if (m_format == "table")
                sink(itemTable(items, index, m_output == "-"));
            else
                writeItems(items, index,
                           m_format == "jsonl" ? ItemFormat::PlainJson : ItemFormat::DynamoDbJson, sink);
        });

        for (const Problem& problem : chart->problems)
            printWarning(name + ": " + problem.message);
        const SampleFaults faults = findSampleFaults(store, mostFaultsOfEach);
        Status status = Status::Fine;
        for (const SampleFault& fault : faults.listed) {
            if (fault.table == table) {
                printError(name + ": " + fault.message);
                status = Status::Faults;
            }
        }
        if (status == Status::Faults && faults.listed.size() >= mostFaultsOfEach)
            printNote(
                fmt::format("In the whole model: {}, and {}.", counted(faults.refused, "refused record"),
                            counted(faults.duplicates, "item that shares a key", "items that share a key")));
        return status;
    }

private:
    ModelInput m_model;
    std::string m_table;
    std::string m_index;
    std::string m_format;
    std::string m_output = "-";
};

const Registration<Items> registration("items", "List the sample items of a table or index, in key order");

} // namespace
} // namespace keyloom::cli
