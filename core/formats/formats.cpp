#include "core/formats/formats.h"

#include "core/dynamo/json.h"
#include "core/formats/model_file.h"
#include "core/formats/nosqlist.h"
#include "core/formats/workbench.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

struct ImportFormat {
    std::string_view title;
    /// How to tell one, for the message about a file that is none of these.
    std::string_view sign;
    bool (*recognises)(ValueView);
    LoadedModel (*read)(ValueView);
};

constexpr std::array importFormats{
    ImportFormat{"NoSQL Workbench", R"(a NoSQL Workbench model (with "DataModel"))", isWorkbench,
                 importWorkbench},
    ImportFormat{"nosqlist", R"(a nosqlist hierarchy (with "$name" or "collection"))", isNosqlist,
                 importNosqlist},
};

[[noreturn]] void rejectKind(ValueView json) {
    std::vector<std::string> kinds{R"(a Keyloom model (with "keyloom": 1))"};
    for (const ImportFormat& format : importFormats)
        kinds.emplace_back(format.sign);
    throw Error("$", fmt::format("this JSON, {}, is not a kind of file that Keyloom opens. Choose {}.",
                                 excerpt(json), listInWords(kinds, "or")));
}

} // namespace

OpenedFile openFile(const std::string& path, Task& task) {
    const std::string text = readTextFile(path);
    task.throwIfCancelled();
    const Value json = at(displayName(path), [&] { return parseJson(text); });
    task.throwIfCancelled();
    if (json["keyloom"]) {
        LoadedModel loaded = modelFromFileJson(json, path, task);
        return {std::move(loaded.model), std::move(loaded.warnings), "Keyloom", true};
    }
    return at(displayName(path), [&] {
        const auto format = std::ranges::find_if(
            importFormats, [&](const ImportFormat& each) { return each.recognises(json); });
        if (format == importFormats.end())
            rejectKind(json);
        LoadedModel loaded = format->read(json);
        return OpenedFile{std::move(loaded.model), std::move(loaded.warnings), std::string(format->title)};
    });
}

} // namespace keyloom
