#include "core/dynamo/json.h"
#include "core/exports/infrastructure/infrastructure.h"
#include "core/exports/infrastructure/table_resources.h"

#include <fmt/core.h>

namespace keyloom {

Warnings writeCreateTable(const ExportInput& input, const Sink& sink, Task& task) {
    Warnings warnings;
    Value requests = Value::list();
    for (const TableResource& resource : tableResources(input, warnings, task)) {
        const Table& table = resource.table;
        requests.add(createTableRequest(table, resource.throughput));
        if (!table.ttlAttribute.empty())
            warnings.push_back(fmt::format("CreateTable can't set a time to live. Once {} is active, call "
                                           "UpdateTimeToLive with the attribute {}.",
                                           table.name, table.ttlAttribute));
    }
    const auto isSmall = [](const std::vector<std::string_view>& path, ValueView container) {
        return container["AttributeName"] || container["ReadCapacityUnits"] ||
               (!path.empty() && path.back() == "Projection");
    };
    sink(toPrettyJson(requests, isSmall) + '\n');
    return warnings;
}

} // namespace keyloom
