#pragma once

#include "core/exports/export_input.h"
#include "core/formats/table_json.h"

namespace keyloom {

/// A name as lower-case ASCII words, of which the first starts with a letter.
struct Identifier {
    std::vector<std::string> words;

    /// `noun` ends it, so that it is no keyword, and starts it too if the name can't.
    static Identifier of(std::string_view name, const std::string& noun);
    std::string pascalCase() const;
    std::string camelCase() const;
    std::string snakeCase() const;
};

/// A table, with what a template says of it besides.
struct TableResource {
    const Table& table;
    /// Unique among the model's, in every case.
    Identifier id;
    TableThroughput throughput;

    bool isProvisioned() const { return table.billing == Billing::Provisioned; }
};

/// Throws a DesignFault if DynamoDB would refuse a table or an index.
void requireSoundTables(const Model& model);
/// Requires sound tables.
std::vector<TableResource> tableResources(const ExportInput& input, Warnings& warnings, Task& task);

/// Throws a DesignFault if a template would hold an attribute name that the tool changes. `cause` follows
/// the name.
void refuseNames(const Model& model, const std::function<bool(const std::string&)>& isChanged,
                 std::string_view cause);

/// A comment line that says where the file comes from.
std::string originComment(std::string_view mark, const Model& model);
/// A comment line, or nothing for a part with no description.
std::string descriptionComment(std::string_view mark, const std::string& name, const Annotated& part);

/// "ALL", "KEYS_ONLY" or "INCLUDE".
std::string_view projectionType(const Projection& projection);
bool hasMultiAttributeKey(const Index& index);

} // namespace keyloom
