#pragma once

#include "app/window/measure/ChildProcess.h"
#include "app/window/measure/MeasureSettings.h"
#include "app/window/measure/Timings.h"

namespace warplens::ui {

/// Measures texts in a child process when the user asks, and puts what comes back into `timings()`.
class Measuring : public QObject {
    Q_OBJECT

public:
    explicit Measuring(Session& session, QObject* parent = nullptr);

    Timings& timings() { return m_timings; }
    const MeasureSettings& settings() const { return m_settings; }
    void setSettings(const MeasureSettings& settings);

    /// Asks the command which GPUs it has. Nothing runs on them.
    void findDevices();
    const std::vector<measuring::Device>& devices() const { return m_devices; }
    /// Empty unless the last search found no GPU. It starts with a few words and a colon, as in "No NVIDIA driver: …".
    const QString& whatIsMissing() const { return m_whatIsMissing; }

    void measureText();
    void measureSelectedRequest();
    void measureAcross(const Parameter& parameter);
    /// For sweeps and baselines. When `finished` comes, look their figures up in `timings()`.
    void measure(std::vector<Source> sources, const measuring::MeasureOptions& options = {});
    void cancel();

    bool isRunning() const { return m_child.isRunning(); }
    const measuring::BatchProgress& progress() const { return m_progress; }
    /// Why the last measurement failed or was refused. It goes when the text changes.
    const QString& problem() const { return m_problem; }
    /// Why the last measurement did not time the whole kernel. Likewise.
    const QString& kernelNote() const { return m_kernelNote; }

    /// These report a failure as the `problem`.
    void loadTimings(const QString& path);
    void saveTimings(const QString& path);
    /// The file beside the text's own, which is loaded with it. Empty for an unsaved text.
    QString timingsPath() const;
    void setProblem(const QString& problem);

signals:
    /// Anything above but the timings.
    void changed();
    void finished();

private:
    void acceptDevices(const measuring::Reply& reply);
    void acceptResult(const measuring::Reply& reply);
    void loadTimingsOfFile();

    Session& m_session;
    MeasureSettings m_settings = MeasureSettings::load();
    Timings m_timings;
    ChildProcess m_child;
    ChildProcess m_deviceSearch;
    std::vector<measuring::Device> m_devices;
    QString m_whatIsMissing;
    measuring::BatchProgress m_progress;
    QString m_problem;
    QString m_kernelNote;
    std::vector<Source> m_sources; ///< Those of the last measurement.
};

/// "Line 4: not run on the GPU: …."
QString sentenceOf(const Diagnostic& error);

} // namespace warplens::ui
