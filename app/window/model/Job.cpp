#include "app/window/model/Job.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include <mutex>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace warplens::ui {
namespace {

/// Not Qt's global pool, where a long analysis would hold up a short one. The application waits for it when it ends.
QThreadPool& workers(Job::Urgency urgency)
{
    static QPointer<QThreadPool> background;
    static QPointer<QThreadPool> urgent;
    QPointer<QThreadPool>& pool = urgency == Job::Urgency::Urgent ? urgent : background;
    if (pool.isNull()) {
        pool = new QThreadPool(QCoreApplication::instance());
        pool->setMaxThreadCount(64);
        pool->setStackSize(16 << 20); // The parsers recurse, and some systems give a thread only 512 KiB.
    }
    return *pool;
}

/// For the rest of the calling thread's life, and for the threads that it starts.
void giveWay()
{
#ifdef Q_OS_LINUX
    // Qt's priorities do nothing here, but each thread has a niceness of its own.
    constexpr int kNiceness = 10;
    setpriority(PRIO_PROCESS, 0, std::max(kNiceness, getpriority(PRIO_PROCESS, 0)));
#else
    QThread::currentThread()->setPriority(QThread::LowPriority);
#endif
}

} // namespace

/// The way back to the GUI thread, which work can outlive.
struct Job::Mailbox {
    std::mutex mutex;
    Job* job = nullptr;

    void post(std::function<void()> function)
    {
        const std::scoped_lock lock(mutex);
        if (job != nullptr)
            QMetaObject::invokeMethod(job, std::move(function), Qt::QueuedConnection);
    }
};

Job::Job(QObject* parent, Urgency urgency) : QObject(parent), m_urgency(urgency), m_mailbox(std::make_shared<Mailbox>())
{
    m_mailbox->job = this;
}

Job::~Job()
{
    m_stop.request_stop();
    const std::scoped_lock lock(m_mailbox->mutex);
    m_mailbox->job = nullptr;
}

void Job::start(Work work)
{
    cancel();
    m_waiting = std::move(work);
    m_isBusy = true;
    if (!m_isRunning)
        startWaitingWork();
}

void Job::cancel()
{
    m_stop.request_stop();
    m_waiting = nullptr;
    m_isBusy = false;
}

bool Job::isAnyRunning()
{
    return workers(Urgency::Background).activeThreadCount() + workers(Urgency::Urgent).activeThreadCount() > 0;
}

void Job::startWaitingWork()
{
    m_stop = {};
    m_isRunning = true;
    const auto post = [mailbox = m_mailbox, stop = m_stop.get_token()](std::function<void()> function) {
        mailbox->post([stop, function = std::move(function)] {
            if (!stop.stop_requested())
                function();
        });
    };
    workers(m_urgency).start([this, urgency = m_urgency, mailbox = m_mailbox, work = std::exchange(m_waiting, nullptr),
                              context = Context{m_stop.get_token(), post}] {
        if (urgency == Urgency::Background)
            giveWay();
        try {
            work(context);
        } catch (const std::exception& error) {
            context.post([this, cause = QString::fromLocal8Bit(error.what())] { emit failed(cause); });
        }
        mailbox->post([this] { onWorkEnded(); });
    });
}

void Job::onWorkEnded()
{
    m_isRunning = false;
    if (m_waiting)
        startWaitingWork();
    else if (std::exchange(m_isBusy, false))
        emit finished();
}

} // namespace warplens::ui
