#include "tests/core/exports/exporting.h"

#include "core/dynamo/json.h"
#include "core/formats/model_file.h"
#include "core/support/text.h"

#include <QDir>

namespace keyloom::testing {

Exported exportOf(const Model& model, std::string_view format, const std::string& pattern,
                  const std::map<std::string, std::string>& parameters) {
    Exported exported;
    exported.warnings = exportFormat(format).write(
        {.model = std::make_shared<const Model>(model), .pattern = pattern, .parameters = parameters},
        [&](std::string_view piece) { exported.text += piece; }, Task::unwatched());
    return exported;
}

Model awkwardModel() {
    return loadModel(sourcePath("tests/data/exports/awkward.keyloom.json")).model;
}

Model clubModel() {
    return loadModel(sourcePath("tests/data/exports/club.keyloom.json")).model;
}

std::vector<Model> exportedModels() {
    std::vector<Model> models{awkwardModel(), clubModel()};
    for (const QFileInfo& file :
         QDir(QString::fromStdString(sourcePath("resources/examples"))).entryInfoList({"*.json"}))
        models.push_back(loadModel(file.filePath().toStdString()).model);
    return models;
}

std::string sortedJson(ValueView value) {
    std::vector<std::string> members;
    for (const Field& field : value.fields())
        members.push_back(toJson(ValueView::string(field.name)) + ':' + sortedJson(field.value));
    for (const ValueView element : value.elements())
        members.push_back(sortedJson(element));
    std::ranges::sort(members);
    return !isContainer(value.type()) ? toJson(value)
           : value.is(Type::Map)      ? '{' + join(members, ",") + '}'
                                      : '[' + join(members, ",\n") + ']';
}

} // namespace keyloom::testing
