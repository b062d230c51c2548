#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <stop_token>

namespace warplens::ui {

/// Runs work off the GUI thread, one piece at a time. The newest request wins: it stops the one before, of which
/// nothing more is delivered. No call waits for the work, so the work must own all that it uses.
class Job : public QObject {
    Q_OBJECT

public:
    struct Context {
        std::stop_token stop;
        /// Runs a function on the GUI thread, unless the work has been stopped by then.
        std::function<void(std::function<void()>)> post;
    };
    using Work = std::function<void(const Context&)>;

    /// Work that a frame waits for is urgent, and other work gives way to it.
    enum class Urgency { Background, Urgent };

    explicit Job(QObject* parent = nullptr, Urgency urgency = Urgency::Background);
    ~Job() override;

    void start(Work work);

    /// Hands what `compute(stop)` returns to `deliver`, on the GUI thread.
    template <typename Compute, typename Deliver>
    void run(Compute compute, Deliver deliver)
    {
        start([compute = std::move(compute), deliver = std::move(deliver)](const Context& context) {
            context.post([deliver, value = compute(context.stop)] { deliver(value); });
        });
    }

    void cancel();
    /// Whether the newest request has yet to deliver all that it will.
    bool isBusy() const { return m_isBusy; }
    /// Of all the program's jobs.
    static bool isAnyRunning();

signals:
    void finished();
    /// The work threw, as when memory runs out.
    void failed(const QString& cause);

private:
    struct Mailbox;

    void startWaitingWork();
    void onWorkEnded();

    Urgency m_urgency;
    std::shared_ptr<Mailbox> m_mailbox;
    std::stop_source m_stop;
    Work m_waiting;
    bool m_isRunning = false;
    bool m_isBusy = false;
};

} // namespace warplens::ui
