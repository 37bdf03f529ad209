#include "core/exports/export_preview.h"

#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr std::size_t mostSamples = 1000;
constexpr std::size_t mostLines = 20'000;
constexpr std::size_t longestLine = 1000;

/// Null if the model has few enough as it is.
std::shared_ptr<const Model> withFewSamples(Model model) {
    std::vector<RecordSet*> sets;
    sets.reserve(model.tables.size() + model.entities.size());
    for (Table& table : model.tables)
        sets.push_back(&table.items);
    for (Entity& entity : model.entities)
        sets.push_back(&entity.samples);
    std::erase_if(sets, [](const RecordSet* set) { return set->empty(); });
    bool isCut = false;
    for (RecordSet* set : sets) {
        if (const std::size_t share = std::max<std::size_t>(1, mostSamples / sets.size());
            set->size() > share) {
            *set = set->spliced(share, set->size() - share, {});
            isCut = true;
        }
    }
    return isCut ? std::make_shared<const Model>(std::move(model)) : nullptr;
}

/// Keeps the first lines, and the start of each.
void keepStart(ExportPreview& preview, std::string_view whole, std::vector<std::string>& omitted) {
    std::size_t cutLines = 0;
    for (std::size_t lines = 0; !whole.empty() && lines < mostLines; ++lines) {
        const std::string_view line = whole.substr(0, whole.find('\n'));
        whole.remove_prefix(std::min(whole.size(), line.size() + 1));
        const std::string shown =
            line.size() > longestLine ? shortened(line, longestLine) : std::string(line);
        cutLines += shown == line ? 0 : 1;
        preview.text.append(shown).push_back('\n');
    }
    if (cutLines > 0)
        omitted.emplace_back("the ends of long lines");
    if (!whole.empty())
        omitted.push_back("the last " +
                          counted(static_cast<std::size_t>(std::ranges::count(whole, '\n')), "line"));
}

} // namespace

ExportPreview previewExport(const ExportFormat& format, ExportInput input, Task& task) {
    ExportPreview preview;
    std::vector<std::string> omitted;
    if (auto smaller = format.holdsSamples ? withFewSamples(*input.model) : nullptr) {
        input = {.model = std::move(smaller), .table = input.table};
        omitted.emplace_back("all but the first samples");
    }
    std::string whole;
    try {
        preview.warnings = format.write(input, [&](std::string_view piece) { whole += piece; }, task);
    } catch (const Error& error) {
        return {.fault = error.what()};
    }
    keepStart(preview, whole, omitted);
    if (!omitted.empty())
        preview.omission = fmt::format("The preview leaves out {}.", listInWords(omitted));
    return preview;
}

std::string exportText(const ExportFormat& format, const ExportInput& input, std::size_t mostBytes,
                       Task& task) {
    std::string text;
    const auto append = [&](std::string_view piece) {
        if (text.size() + piece.size() > mostBytes)
            throw Error(
                fmt::format("This export is larger than {} MB. Save it as a file.", mostBytes >> 20U));
        text += piece;
    };
    format.write(input, append, task);
    return text;
}

} // namespace keyloom
