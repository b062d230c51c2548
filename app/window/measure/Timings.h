#pragma once

#include "app/window/model/Session.h"
#include "gpu/measurement/Reading.h"

namespace warplens::ui {

/// Every timing that the window holds, and which of them belong to the result on the screen. It is the session's
/// overlay.
class Timings : public QObject, public Overlay {
    Q_OBJECT

public:
    enum class Origin { Measured, Recorded };

    /// A figure, and where and when it was timed.
    template <typename Figure>
    struct Sourced {
        Figure figure;
        measuring::Device device;
        QString date;
        Origin origin = Origin::Measured;

        /// "Measured on NVIDIA H200", "Recorded on NVIDIA H200, 2026-10-28"
        QString source() const
        {
            const QString name = QString::fromStdString(device.name);
            return origin == Origin::Measured ? QString("Measured on %1").arg(name)
                                              : QString("Recorded on %1, %2").arg(name, date);
        }
    };
    using Reading = Sourced<measuring::Reading>;
    using KernelTime = Sourced<measuring::KernelTiming>;

    explicit Timings(Session& session, QObject* parent = nullptr);

    void add(measuring::Recording recording, Origin origin);
    void clear();
    bool isEmpty() const { return m_measured.empty() && m_recorded.empty(); }
    /// Of the newest timings. There must be some.
    const measuring::Device& newestDevice() const
    {
        return (m_measured.empty() ? m_recorded : m_measured).front().device;
    }
    /// The newest first.
    const measuring::Recordings& from(Origin origin) const
    {
        return origin == Origin::Measured ? m_measured : m_recorded;
    }
    /// For saving.
    measuring::Recordings all() const;

    // These are for the session's result, and absent where its requests were not timed.
    std::optional<Reading> ofAccess(int access) const;
    const std::optional<KernelTime>& ofKernel() const { return m_kernelTime; }
    /// Whether the result's requests are still being gathered, so that more may show in a moment.
    bool isLookingUp() const { return m_job.isBusy() && m_analysis == nullptr; }

    // These are for any result, such as a preview or a baseline. `sampleAccesses` gives an access's sample.
    std::optional<Reading> of(const measuring::Sample& sample, const Analysis& analysis) const;
    std::optional<Reading> ofRequest(const Scene& scene) const;
    std::optional<KernelTime> ofFingerprint(const std::string& fingerprint) const;

    Note noteOnAccess(const Result& result, int access) const override;
    Note noteOnRequest(const Scene& scene) const override;

signals:
    /// Timings were added or removed, or those of the result have been found.
    void changed();

private:
    struct Requests;

    template <typename Figure, typename Find>
    std::optional<Sourced<Figure>> findNewest(Find find) const;
    void followResult();
    void lookUp();
    void show(const Requests& requests);

    Session& m_session;
    measuring::Recordings m_measured;
    measuring::Recordings m_recorded;
    std::shared_ptr<const Analysis> m_wanted;   ///< The analysis whose requests were last asked for.
    std::shared_ptr<const Analysis> m_analysis; ///< The one that the readings belong to.
    std::vector<std::optional<Reading>> m_readings;
    std::optional<KernelTime> m_kernelTime;
    Job m_job;
};

} // namespace warplens::ui
