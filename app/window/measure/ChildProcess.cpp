#include "app/window/measure/ChildProcess.h"

#include "app/window/model/Text.h"
#include "core/base/Limits.h"

#include <QFileInfo>

namespace warplens::ui {
namespace {

constexpr qsizetype kKeptErrorBytes = 400;
constexpr qint64 kLongestLine = kMaxFileBytes;
constexpr int kLastWaitMilliseconds = 1000;

} // namespace

ChildProcess::ChildProcess(QObject* parent) : QObject(parent)
{
    m_timeLimit.setSingleShot(true);
    connect(&m_timeLimit, &QTimer::timeout, this, [this] {
        fail(QString("%1 did not finish within %2 s, and was stopped.")
                 .arg(m_program)
                 .arg(m_timeLimit.interval() / 1000.0));
    });
}

ChildProcess::~ChildProcess()
{
    cancel();
    for (QProcess* dying : findChildren<QProcess*>())
        dying->waitForFinished(kLastWaitMilliseconds);
}

void ChildProcess::start(const QStringList& command, const QByteArray& input, std::chrono::milliseconds timeLimit)
{
    cancel();
    m_program = QFileInfo(command.front()).fileName();
    m_errors.clear();
    m_complaint.clear();
    m_process = new QProcess(this);
    connect(m_process, &QProcess::readyReadStandardOutput, this, &ChildProcess::readOutput);
    connect(m_process, &QProcess::readyReadStandardError, this, &ChildProcess::readErrors);
    connect(m_process, &QProcess::finished, this, &ChildProcess::onFinished);
    connect(m_process, &QProcess::started, this, [this, input] {
        m_process->write(input);
        m_process->closeWriteChannel();
    });
    connect(m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            fail(QString("Cannot start %1: it is missing, or is no program.").arg(m_process->program()));
    });
    m_timeLimit.start(timeLimit);
    m_process->start(command.front(), command.mid(1));
}

void ChildProcess::cancel()
{
    m_timeLimit.stop();
    QProcess* process = std::exchange(m_process, nullptr);
    if (process == nullptr)
        return;
    process->disconnect(this);
    if (process->state() == QProcess::NotRunning) {
        process->deleteLater();
        return;
    }
    // A process that holds a GPU can take seconds to die, and the window must not wait for that.
    connect(process, &QProcess::finished, process, &QObject::deleteLater);
    process->kill();
}

void ChildProcess::readOutput()
{
    for (const QProcess* process = m_process; m_process == process && m_process->canReadLine();) {
        const Expected<measuring::Reply> reply = measuring::readReply(m_process->readLine().toStdString());
        // Another machine's shell may print a greeting before the answer.
        if (!reply) {
            m_complaint = qt(reply.error().message);
        } else if (const auto* progress = std::get_if<measuring::BatchProgress>(&*reply)) {
            emit progressed(*progress);
        } else {
            cancel();
            emit answered(*reply);
            return;
        }
    }
    if (m_process != nullptr && m_process->bytesAvailable() > kLongestLine)
        fail(QString("%1 wrote far more than any answer needs, and was stopped.").arg(m_program));
}

void ChildProcess::readErrors()
{
    m_errors = (m_errors + m_process->readAllStandardError()).right(kKeptErrorBytes);
}

void ChildProcess::onFinished(int status, QProcess::ExitStatus how)
{
    const QString errors = QString::fromUtf8(m_errors).simplified();
    const QString detail = !errors.isEmpty() ? errors : m_complaint;
    const QString what = how == QProcess::CrashExit ? QString("%1 crashed").arg(m_program)
                         : status != 0              ? QString("%1 ended with status %2").arg(m_program).arg(status)
                                                    : QString("%1 gave no answer").arg(m_program);
    fail(detail.isEmpty() ? what + "." : what + ": " + detail);
}

void ChildProcess::fail(const QString& reason)
{
    cancel();
    emit failed(reason);
}

} // namespace warplens::ui
