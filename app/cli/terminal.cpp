#include "app/cli/terminal.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QByteArray>
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace keyloom::cli {
namespace {

constexpr const char* eraseLine = "\r\x1b[K";

bool takesEscapes(std::FILE* stream) {
    return isatty(fileno(stream)) != 0 && qgetenv("TERM") != "dumb";
}

std::string styledFor(std::FILE* stream, Style style, std::string_view text) {
    if (!qEnvironmentVariableIsEmpty("NO_COLOR") || !takesEscapes(stream))
        return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
}

std::size_t widthOf(std::string_view cell) {
    std::size_t width = characterCount(cell);
    for (auto start = cell.find('\x1b'); start != std::string_view::npos;
         start = cell.find('\x1b', start + 1))
        width -= std::min(width, cell.find('m', start) - start + 1);
    return width;
}

void printLabelled(Style style, std::string_view label, std::string_view message) {
    static const bool mayShowProgress = takesEscapes(stderr);
    const std::string line = fmt::format("{}{} {}\n", mayShowProgress ? eraseLine : "",
                                         styledFor(stderr, style, label), printable(message));
    std::fputs(line.c_str(), stderr);
}

} // namespace

std::string styled(Style style, std::string_view text) {
    return styledFor(stdout, style, text);
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char byte : text) {
        if (byte == '\n' || byte == '\t')
            shown += byte == '\n' ? "\\n" : "\\t";
        else if (static_cast<unsigned char>(byte) < 0x20 || byte == 0x7f)
            shown += fmt::format("\\x{:02x}", static_cast<int>(byte));
        else
            shown += byte;
    }
    return shown;
}

std::string alignedColumns(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(row[column]));
    }
    std::string text;
    for (const auto& row : rows) {
        std::size_t gap = 0;
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (!row[column].empty()) {
                text.append(gap, ' ').append(row[column]);
                gap = 0;
            }
            gap += widths[column] - widthOf(row[column]) + 2;
        }
        text += '\n';
    }
    return text;
}

std::string tableText(std::vector<std::vector<std::string>> rows, bool colour) {
    for (auto& row : rows)
        for (std::string& cell : row)
            cell = colour && &row == rows.data() ? styled(Style::Bold, printable(cell)) : printable(cell);
    return alignedColumns(rows);
}

void print(std::string_view text) {
    writeFile("-", text);
}

void printNote(std::string_view message) {
    printLabelled(Style::Cyan, "note:", message);
}

void printWarning(std::string_view message) {
    printLabelled(Style::Yellow, "warning:", message);
}

void printError(std::string_view message) {
    printLabelled(Style::Red, "error:", message);
}

Progress::Progress(const std::string& label) {
    relabel(label);
    if (takesEscapes(stderr))
        m_painter = std::async(std::launch::async, &Progress::paintUntil, this, m_finished.get_future());
}

void Progress::relabel(const std::string& label) {
    const std::scoped_lock lock(m_mutex);
    if (std::exchange(m_isShown, false))
        std::fputs(eraseLine, stderr);
    m_label = shortened(printable(label), 44);
}

void Progress::paintUntil(const std::future<void>& finished) {
    using namespace std::chrono_literals;
    constexpr int width = 24;
    for (auto wait = 400ms; finished.wait_for(wait) != std::future_status::ready; wait = 100ms) {
        const double fraction = std::clamp(m_task.fraction(), 0.0, 1.0);
        const std::string bar(static_cast<std::size_t>(fraction * width), '#');
        const std::scoped_lock lock(m_mutex);
        m_isShown = !m_label.empty();
        if (m_isShown)
            std::fputs(
                fmt::format("{}{} [{:{}}] {:.0f}%", eraseLine, m_label, bar, width, fraction * 100).c_str(),
                stderr);
    }
    relabel({});
}

Progress::~Progress() {
    m_finished.set_value();
}

} // namespace keyloom::cli
