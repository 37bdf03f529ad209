#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>

namespace keyloom {

class Cancelled : public std::exception {};

/// Joins long work to whoever waits for it. Every member is safe on any thread.
class Task {
public:
    /// For callers that neither cancel nor show progress.
    static Task& unwatched();

    void cancel() { m_cancelled = true; }
    bool cancelled() const { return m_cancelled; }
    void throwIfCancelled() const {
        if (m_cancelled)
            throw Cancelled();
    }

    /// Records progress, and throws Cancelled if the work is no longer wanted.
    void report(std::size_t done, std::size_t total);
    double fraction() const { return m_fraction; }

private:
    std::atomic<bool> m_cancelled = false;
    std::atomic<double> m_fraction = 0;
};

/// Calls `work(0)` to `work(count - 1)` on all cores, and rethrows the first exception.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace keyloom
