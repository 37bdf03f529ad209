#include "tests/core/infer/inferred.h"

#include "core/check/report.h"
#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <map>

namespace keyloom::testing {

Model tableWith(std::string_view records, std::string_view keys) {
    Model model = modelOf(R"("tables": [{"name": "App", )" + std::string(keys) + "}]");
    const Value list = parseJson('[' + std::string(records) + ']');
    RecordSetBuilder items;
    for (const ValueView record : list.elements())
        items.add(toTypedItem(record));
    model.tables[0].items = items.finish();
    return model;
}

Model dumped(const Model& model) {
    const ItemStore store(model);
    Model dump{.tables = model.tables};
    for (std::size_t table = 0; table < dump.tables.size(); ++table) {
        RecordSetBuilder items;
        for (const ItemId id : store.tables()[table].view(0))
            items.add(toTypedItem(store.tables()[table].item(id).toValue()));
        dump.tables[table].items = items.finish();
        dump.tables[table].typeAttribute = Table().typeAttribute;
    }
    return dump;
}

std::vector<std::string> itemsOf(const Model& model) {
    std::vector<std::string> all;
    for (const Table& table : dumped(model).tables) {
        for (std::size_t row = 0; row < table.items.size(); ++row) {
            const Value item = table.items[row].toValue();
            std::map<std::string_view, ValueView> fields;
            for (const Field& field : item.fields())
                fields[field.name] = field.value;
            Value sorted = Value::map();
            for (const auto& [name, value] : fields)
                sorted.add(name, value);
            all.push_back(table.name + toJson(sorted));
        }
    }
    std::ranges::sort(all);
    return all;
}

std::string chartOf(const Model& model) {
    const Chart chart = flatten(model);
    std::vector<std::string> lines;
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity) {
        std::string& line = lines.emplace_back(chart.entries[entity].name + ' ' +
                                               std::to_string(model.entities[entity].samples.size()));
        for (const ChartKey& key : chart.entries[entity].keys)
            line += key ? ' ' + key.text() : "";
    }
    return join(lines, "\n");
}

std::string errorsIn(const Model& model) {
    std::string errors;
    for (const Finding& finding : checkModel(model).findings)
        errors += finding.severity == Severity::Error ? finding.message + '\n' : "";
    return errors;
}

std::string notesOf(const Inference& inference) {
    std::string text;
    for (const InferenceNote& note : inference.notes)
        text += (note.isWarning ? "warning: " : "note: ") + note.text + '\n';
    return text;
}

} // namespace keyloom::testing
