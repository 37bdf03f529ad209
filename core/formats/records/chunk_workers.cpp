#include "core/formats/records/chunk_workers.h"

#include "core/support/task.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace keyloom {
namespace {

/// More would only queue for the one input and the one output.
constexpr unsigned mostWorkers = 8;

/// Lets workers take turns in the order in which they took their chunks.
class Turns {
public:
    /// Runs `step` when every earlier turn is over, unless one of them stopped the work.
    void take(std::size_t turn, const std::function<bool()>& step) {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return m_next == turn; });
        try {
            m_stopped = m_stopped || !step();
        } catch (...) {
            m_stopped = true;
            m_failure = std::current_exception();
        }
        ++m_next;
        m_changed.notify_all();
    }

    bool stopped() const { return m_stopped; }
    void rethrow() const {
        if (m_failure)
            std::rethrow_exception(m_failure);
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::size_t m_next = 0;
    std::atomic<bool> m_stopped = false;
    std::exception_ptr m_failure;
};

void clearBatch(ChunkWorker& worker) {
    RecordBatch& batch = worker.batch;
    batch.blocks.clear();
    batch.places.clear();
    batch.badRows.clear();
    batch.output.truncate(0);
    batch.firstNumber = worker.chunk.offset;
}

} // namespace

void workOnChunks(const std::function<bool(Chunk&)>& next,
                  const std::function<ChunkStep(ChunkWorker&)>& prepare) {
    std::mutex cutting;
    std::size_t taken = 0;
    Turns turns;
    parallelFor(std::clamp(std::thread::hardware_concurrency(), 1U, mostWorkers), [&](std::size_t) {
        ChunkWorker worker;
        while (!turns.stopped()) {
            std::unique_lock lock(cutting);
            const std::size_t turn = taken++;
            ChunkStep step = [] { return false; };
            try {
                const bool hasChunk = next(worker.chunk);
                lock.unlock();
                if (hasChunk) {
                    clearBatch(worker);
                    step = prepare(worker);
                }
            } catch (...) {
                // It waits its turn too, so that every record before it is delivered.
                step = [failure = std::current_exception()]() -> bool { std::rethrow_exception(failure); };
            }
            turns.take(turn, step);
        }
    });
    turns.rethrow();
}

} // namespace keyloom
