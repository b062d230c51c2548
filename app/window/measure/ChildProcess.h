#pragma once

#include "gpu/measurement/Batch.h"

#include <QProcess>
#include <QTimer>

namespace warplens::ui {

/// Runs `warplens-cli` for one answer. Whatever happens to it, the window hears exactly one of `answered` and `failed`,
/// unless it cancels.
class ChildProcess : public QObject {
    Q_OBJECT

public:
    explicit ChildProcess(QObject* parent = nullptr);
    ~ChildProcess() override;

    /// `command` is the program and its first arguments. No shell sees them.
    void start(const QStringList& command, const QByteArray& input, std::chrono::milliseconds timeLimit);
    void cancel();
    bool isRunning() const { return m_process != nullptr; }

signals:
    void progressed(const warplens::measuring::BatchProgress& progress);
    void answered(const warplens::measuring::Reply& reply);
    void failed(const QString& reason);

private:
    void readOutput();
    void readErrors();
    void onFinished(int status, QProcess::ExitStatus how);
    void fail(const QString& reason);

    QProcess* m_process = nullptr;
    QString m_program;
    QTimer m_timeLimit;
    QByteArray m_errors; ///< The end of its standard error.
    QString m_complaint; ///< Why the last line that was no reply was none.
};

} // namespace warplens::ui
