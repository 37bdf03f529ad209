#include "app/cli/remote_output.h"

#include <fmt/core.h>

#include <array>

namespace keyloom::cli {

std::string remarkText(const Remark& remark) {
    // By Remark::Level.
    constexpr std::array styles{Style::Green, Style::Cyan, Style::Dim, Style::Yellow, Style::Red};
    std::string text;
    const auto addLine = [&](Style style, std::string_view label, const std::string& line) {
        text += styled(style, fmt::format("{:9}", label)) + line + '\n';
    };
    addLine(styles[static_cast<std::size_t>(remark.level)], nameOf(remark.level), printable(remark.message));
    for (const std::string& example : remark.examples)
        addLine(Style::Dim, {}, "  " + printable(example));
    if (!remark.advice.empty())
        addLine(Style::Dim, {}, styled(Style::Dim, printable(remark.advice)));
    return text;
}

Value destinationJson(const Endpoint& endpoint) {
    return Value::map(
        {{"region", ValueView::string(endpoint.region)}, {"endpoint", ValueView::string(endpoint.url)}});
}

Narrator narratorOf(Progress& progress) {
    return [&progress](const std::string& stage) { progress.relabel(stage); };
}

} // namespace keyloom::cli
