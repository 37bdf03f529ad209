#include "app/gui/document/jobs.h"

#include <QTimer>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace keyloom::gui {
namespace {

/// With every core busy, a key press must still be answered at once. Qt's thread priorities do nothing on
/// Linux.
void yieldToTheWindow() {
#ifdef __GLIBC__
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10);
#endif
}

/// glibc keeps freed memory for the thread that allocated it, so each worker would hold a large model's keys.
void returnFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace

Jobs::Jobs() {
    // A short job must not wait behind long ones.
    m_pool.setMaxThreadCount(16);
}

Jobs::~Jobs() {
    stop();
}

std::shared_ptr<Task> Jobs::start(QObject* owner, const QString& title, Work work, Failure failure) {
    const auto job = m_running.insert(m_running.end(), {title, std::make_shared<Task>()});
    job->age.start();
    const auto conclude = [this, job, guard = QPointer(owner),
                           failure = std::move(failure)](const Finish& finish, const QString& error) {
        // After a moment, by when the panels have let go of the result that this one replaces.
        if (job->age.hasExpired(50))
            QTimer::singleShot(50, this, [this] { m_pool.start(returnFreedMemory); });
        m_running.erase(job);
        Q_EMIT changed();
        // Last, as a callback may close the document that owns these jobs.
        if (guard && finish)
            finish();
        else if (guard && failure)
            failure(error);
        else if (!error.isEmpty())
            Q_EMIT failed(error);
    };
    auto run = [this, conclude, task = job->task, work = std::move(work)] {
        yieldToTheWindow();
        Finish finish;
        QString error;
        try {
            task->throwIfCancelled();
            finish = work(*task);
        } catch (const Cancelled&) {
            finish = nullptr;
        } catch (const std::exception& exception) {
            error = QString::fromUtf8(exception.what());
        }
        QMetaObject::invokeMethod(
            this, [conclude, finish = std::move(finish), error] { conclude(finish, error); },
            Qt::QueuedConnection);
    };
    // Once the edit is painted, so that workers don't take its frame's time on a machine with few cores.
    QTimer::singleShot(1, Qt::PreciseTimer, this,
                       [this, run = std::move(run)]() mutable { m_pool.start(std::move(run)); });
    Q_EMIT changed();
    return job->task;
}

void Jobs::stop() {
    for (const Running& job : m_running)
        job.task->cancel();
    m_pool.waitForDone();
}

void Jobs::discard(std::shared_ptr<const void> result) {
    m_pool.start([held = std::move(result)]() mutable { held.reset(); });
}

void LatestJob::start(const QString& title, Jobs::Work work, std::function<void()> stopped) {
    cancel();
    const auto newestOnly = [this, run = m_run, work = std::move(work)](Task& task) -> Jobs::Finish {
        Jobs::Finish finish = work(task);
        // A result that nobody wants is freed here, off the GUI thread.
        task.throwIfCancelled();
        return [this, run, finish = std::move(finish)] {
            if (run == m_run)
                finish();
        };
    };
    m_task = m_jobs.start(m_owner, title, newestOnly,
                          [this, run = m_run, stopped = std::move(stopped)](const QString& error) {
                              if (run != m_run)
                                  return;
                              if (!error.isEmpty())
                                  Q_EMIT m_jobs.failed(error);
                              else if (stopped)
                                  stopped();
                          });
}

void LatestJob::cancel() {
    ++m_run;
    if (m_task)
        m_task->cancel();
}

} // namespace keyloom::gui
