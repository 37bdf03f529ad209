#include "core/support/task.h"

#include <QSemaphore>
#include <QThreadPool>

namespace keyloom {

Task& Task::unwatched() {
    static Task task;
    return task;
}

void Task::report(std::size_t done, std::size_t total) {
    throwIfCancelled();
    m_fraction = total == 0 ? 1 : static_cast<double>(done) / static_cast<double>(total);
}

// The caller works too, and takes only helpers that are free at once. Waiting for a queued one would
// deadlock when calls nest, or when the caller is itself on the pool.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::atomic<bool> failed = false;
    const auto runNext = [&] {
        const std::size_t index = next++;
        if (index >= count || failed)
            return false;
        try {
            work(index);
        } catch (...) {
            if (!failed.exchange(true))
                failure = std::current_exception();
        }
        return true;
    };
    // Shared, because a helper may still be inside release() when the caller returns.
    const auto finished = std::make_shared<QSemaphore>();
    const auto help = [&runNext, finished] {
        while (runNext()) {
        }
        finished->release();
    };
    QThreadPool& pool = *QThreadPool::globalInstance();
    const int mostHelpers = pool.maxThreadCount() - 1;
    int helpers = 0;
    do {
        while (helpers < mostHelpers && next + 1 < count && pool.tryStart(help))
            ++helpers;
    } while (runNext());
    finished->acquire(helpers);
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace keyloom
