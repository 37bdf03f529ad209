#pragma once

#include "core/support/task.h"

#include <future>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

// Output for people.
namespace keyloom::cli {

enum class Style { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

/// For standard output. The text stays plain unless that is a terminal and NO_COLOR is unset.
std::string styled(Style style, std::string_view text);
/// With control characters made visible, so that users' text can't steer the terminal or break a line.
std::string printable(std::string_view text);

/// A line for each row. Cells may be `styled`; users' text in them should be `printable`.
std::string alignedColumns(const std::vector<std::vector<std::string>>& rows);
/// Makes every cell printable and aligns them, with the first row as bold headings if `colour` allows.
std::string tableText(std::vector<std::vector<std::string>> rows, bool colour = true);

/// To standard output, as it is.
void print(std::string_view text);
/// Each is one line on standard error, after "note: ", "warning: " or "error: ".
void printNote(std::string_view message);
void printWarning(std::string_view message);
void printError(std::string_view message);

/// While it lives, shows its task's progress on standard error, if that is a terminal and the work is long.
class Progress {
public:
    explicit Progress(const std::string& label);
    ~Progress();

    Task& task() { return m_task; }
    /// Erases the bar, so that a line can be printed in its place. While the label is empty, it stays away.
    void relabel(const std::string& label);

private:
    void paintUntil(const std::future<void>& finished);

    Task m_task;
    std::mutex m_mutex;
    std::string m_label;
    bool m_isShown = false;
    std::promise<void> m_finished;
    std::future<void> m_painter;
};

} // namespace keyloom::cli
