#pragma once

#include "core/support/task.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QThreadPool>

#include <list>

namespace keyloom::gui {

/// Runs work off the GUI thread. Work must capture snapshots, never widgets' or documents' state.
class Jobs : public QObject {
    Q_OBJECT

public:
    /// Runs on the GUI thread, with the work's result captured.
    using Finish = std::function<void()>;
    using Work = std::function<Finish(Task&)>;
    /// Gets the message of an exception, or nothing if the job was cancelled.
    using Failure = std::function<void(const QString&)>;

    struct Running {
        /// Shown with progress and Cancel. A job without one is not shown.
        QString title;
        std::shared_ptr<Task> task;
        QElapsedTimer age;
    };

    Jobs();
    ~Jobs() override;

    /// Nothing is called back once `owner` is gone. By default a failure is announced by `failed`.
    std::shared_ptr<Task> start(QObject* owner, const QString& title, Work work, Failure failure = {});
    /// Cancels every job and waits for them.
    void stop();
    /// Frees a large result on a worker.
    void discard(std::shared_ptr<const void> result);

    bool idle() const { return m_running.empty(); }
    const std::list<Running>& running() const { return m_running; }

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    QThreadPool m_pool;
    std::list<Running> m_running;
};

/// For a result that follows the model: starting it again drops the earlier run.
class LatestJob {
public:
    LatestJob(Jobs& jobs, QObject* owner) : m_jobs(jobs), m_owner(owner) {}
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;
    ~LatestJob() { cancel(); }

    /// `stopped` is called if the newest run is cancelled by the user.
    void start(const QString& title, Jobs::Work work, std::function<void()> stopped = {});
    void cancel();

private:
    Jobs& m_jobs;
    QObject* m_owner;
    std::shared_ptr<Task> m_task;
    std::uint64_t m_run = 0;
};

} // namespace keyloom::gui
