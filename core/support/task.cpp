#include "core/support/task.h"

#include <QtConcurrentMap>

#include <numeric>
#include <vector>

namespace keyloom {

Task& Task::unwatched() {
    static Task task;
    return task;
}

void Task::report(std::size_t done, std::size_t total) {
    throwIfCancelled();
    m_fraction = total == 0 ? 1 : static_cast<double>(done) / static_cast<double>(total);
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1) {
        work(0);
        return;
    }
    std::vector<std::size_t> indexes(count);
    std::iota(indexes.begin(), indexes.end(), 0);
    std::exception_ptr failure;
    std::atomic<bool> failed = false;
    QtConcurrent::blockingMap(indexes, [&](std::size_t index) {
        try {
            if (!failed)
                work(index);
        } catch (...) {
            if (!failed.exchange(true))
                failure = std::current_exception();
        }
    });
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace keyloom
