#include "core/formats/model_lines.h"

#include "core/support/lists.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace keyloom {
namespace {

using Steps = std::vector<std::string>;
using Json = nlohmann::json;

constexpr std::size_t deepestPart = 4;

template <class List>
Steps stepsTo(Steps list, const List& parts, const std::string& name) {
    const auto position = positionOf(parts, name);
    if (!position)
        return {};
    list.push_back(std::to_string(*position));
    return list;
}

Steps below(Steps steps, const Steps& more) {
    steps.insert(steps.end(), more.begin(), more.end());
    return steps;
}

/// The most exact first.
std::vector<Steps> placesOf(const Model& model, const Finding& finding) {
    const Subject& cause = finding.cause;
    const std::string row = finding.sample ? std::to_string(finding.sample->origin.row) : "";
    switch (cause.kind) {
    case Subject::Kind::Table: {
        const Steps table = stepsTo({"tables"}, model.tables, cause.name);
        return {below(table, {"items", row}), table};
    }
    case Subject::Kind::Index: {
        const Steps table = stepsTo({"tables"}, model.tables, cause.table);
        return {
            stepsTo(below(table, {"indexes"}), findNamed(model.tables, cause.table)->indexes, cause.name)};
    }
    case Subject::Kind::Entity: {
        if (finding.sample)
            return {{"samples", cause.name, row}, {"samples", cause.name}};
        const Steps entity = stepsTo({"entities"}, model.entities, cause.name);
        return {below(entity, {"keys", cause.part}), below(entity, {"attributes", cause.part}), entity};
    }
    case Subject::Kind::Link:
        return {stepsTo({"links"}, model.links, cause.name)};
    case Subject::Kind::Pattern:
        return {stepsTo({"patterns"}, model.patterns, cause.name),
                stepsTo({"links"}, model.links, cause.name)};
    default:
        return {{"samples"}};
    }
}

} // namespace

ModelLines::ModelLines(std::string_view text) {
    std::istringstream stream{std::string(text)};
    Steps steps;
    std::vector<std::size_t> elements;
    std::size_t line = 1;
    std::size_t counted = 0;
    // The parser reports a key, or a container's start, as soon as it has read it.
    const auto note = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        const auto level = static_cast<std::size_t>(depth);
        const bool isKey = event == Json::parse_event_t::key;
        const bool opens =
            event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start;
        const bool isElement = opens && level > 0 && level <= deepestPart && elements[level - 1] != text.npos;
        if (opens) {
            elements.resize(level);
            elements.push_back(event == Json::parse_event_t::array_start ? 0 : text.npos);
        }
        if ((isKey && level <= deepestPart) || isElement) {
            const auto offset =
                static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
            line +=
                static_cast<std::size_t>(std::ranges::count(text.substr(counted, offset - counted), '\n'));
            counted = offset;
            steps.resize(level - 1);
            steps.push_back(isKey ? parsed.get<std::string>() : std::to_string(elements[level - 1]++));
            m_lines.emplace(steps, line);
        }
        return isKey || opens;
    };
    [[maybe_unused]] const Json nothing = Json::parse(stream, note, false);
}

std::size_t ModelLines::lineOf(const Model& model, const Finding& finding) const {
    for (const Steps& steps : placesOf(model, finding))
        if (const auto found = m_lines.find(steps); found != m_lines.end())
            return found->second;
    return 1;
}

} // namespace keyloom
