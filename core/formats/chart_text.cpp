#include "core/formats/chart_text.h"

#include "core/dynamo/condition_syntax.h"
#include "core/support/lists.h"

namespace keyloom {
namespace {

Value keyJson(const ChartKey& key) {
    if (key.cases.size() == 1 && key.cases[0].when.isEmpty())
        return Value::string(key.cases[0].text.text());
    Value cases = Value::list();
    for (const KeyCase& each : key.cases)
        cases.add(Value::map({{"when", each.when.isEmpty() ? Value() : Value::string(toText(each.when))},
                              {"template", Value::string(each.text.text())}}));
    return cases;
}

} // namespace

Value chartJson(const Chart& chart) {
    Value json = Value::map();
    for (const ChartEntry& entry : chart.entries) {
        Value keys = Value::map();
        for (std::size_t key = 0; key < entry.keys.size(); ++key)
            if (entry.keys[key].isTemplated())
                keys.add(chart.tableOf(entry).keys[key].name, keyJson(entry.keys[key]));
        if (!json[entry.name])
            json.add(entry.name, keys);
    }
    return json;
}

TextTable chartRows(const Chart& chart) {
    std::vector<std::string> keyNames;
    for (std::size_t table = 0; table < chart.tables.size(); ++table)
        for (std::size_t key = 0; key < chart.tables[table].keys.size(); ++key)
            if (chart.isManaged(table, key))
                addOnce(keyNames, chart.tables[table].keys[key].name);
    const bool namesTables = chart.tables.size() > 1;
    TextTable rows{{"Entity"}};
    if (namesTables)
        rows[0].emplace_back("Table");
    rows[0].insert(rows[0].end(), keyNames.begin(), keyNames.end());
    for (const ChartEntry& entry : chart.entries) {
        std::vector<std::string>& row = rows.emplace_back(1, entry.name);
        if (namesTables)
            row.push_back(chart.tableOf(entry).name);
        for (const std::string& name : keyNames) {
            const auto key = chart.tableOf(entry).keyPosition(name);
            row.push_back(key && entry.keys[*key].isTemplated() ? entry.keys[*key].text() : "");
        }
    }
    return rows;
}

std::string markdownText(std::string_view text) {
    constexpr std::string_view markup = "\\`*_[]<>|&~$";
    std::string escaped;
    for (const char byte : text) {
        if (markup.find(byte) != std::string_view::npos)
            escaped += '\\';
        if (static_cast<unsigned char>(byte) < ' ')
            escaped += "&#" + std::to_string(byte) + ';';
        else
            escaped += byte;
    }
    return escaped;
}

std::string markdownTable(const TextTable& rows) {
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        for (const std::string& cell : row)
            text += "| " + markdownText(cell) + ' ';
        text += "|\n";
        if (&row != rows.data())
            continue;
        for (std::size_t column = 0; column < row.size(); ++column)
            text += "| --- ";
        text += "|\n";
    }
    return text;
}

} // namespace keyloom
