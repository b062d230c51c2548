#include "app/window/measure/Measuring.h"

#include "app/window/model/Text.h"

#include <QDir>
#include <QFileInfo>

namespace warplens::ui {
namespace {

QString problemOf(const measuring::BatchResult& result)
{
    const auto& outcomes = result.outcomes;
    const auto hasError = [](const measuring::BatchResult::Outcome& outcome) { return outcome.error.has_value(); };
    const auto first = std::ranges::find_if(outcomes, hasError);
    if (first == outcomes.end())
        return {};
    if (result.wasCutShort || outcomes.size() == 1)
        return sentenceOf(*outcomes.back().error);
    return QString("%1 of %2 texts were not measured. %3")
        .arg(std::ranges::count_if(outcomes, hasError))
        .arg(outcomes.size())
        .arg(sentenceOf(*first->error));
}

} // namespace

QString sentenceOf(const Diagnostic& error)
{
    QString message = qt(error.message);
    if (!message.endsWith('.') && !message.endsWith('?'))
        message += '.';
    return error.span.isValid() ? QString("Line %1: %2").arg(error.span.line).arg(message) : capitalised(message);
}

Measuring::Measuring(Session& session, QObject* parent) : QObject(parent), m_session(session), m_timings(session)
{
    connect(&m_deviceSearch, &ChildProcess::answered, this, &Measuring::acceptDevices);
    connect(&m_deviceSearch, &ChildProcess::failed, this, [this](const QString& reason) {
        acceptDevices(measuring::DeviceList{.whatIsMissing = QString("Command failed: %1").arg(reason).toStdString()});
    });
    connect(&m_child, &ChildProcess::answered, this, &Measuring::acceptResult);
    connect(&m_child, &ChildProcess::progressed, this, [this](const measuring::BatchProgress& progress) {
        m_progress = progress;
        emit changed();
    });
    connect(&m_child, &ChildProcess::failed, this, [this](const QString& reason) {
        setProblem(reason);
        emit finished();
    });
    connect(&session.document(), &Document::textChanged, this, [this] {
        if (m_problem.isEmpty() && m_kernelNote.isEmpty())
            return;
        m_kernelNote.clear();
        setProblem({});
    });
    // Queued, since the change of text that follows would clear a complaint about the file.
    connect(&session.document(), &Document::replaced, this, &Measuring::loadTimingsOfFile, Qt::QueuedConnection);
}

void Measuring::setSettings(const MeasureSettings& settings)
{
    const bool hasNewCommand = settings.command != m_settings.command;
    m_settings = settings;
    m_settings.save();
    if (hasNewCommand) {
        m_devices.clear();
        m_whatIsMissing.clear();
        findDevices();
    }
    setProblem({});
}

void Measuring::findDevices()
{
    m_deviceSearch.start(m_settings.commandWith({"devices", "--json"}), {},
                         std::chrono::seconds(m_settings.timeLimitSeconds));
}

void Measuring::acceptDevices(const measuring::Reply& reply)
{
    const auto* list = std::get_if<measuring::DeviceList>(&reply);
    if (list == nullptr)
        return;
    m_devices = list->devices;
    m_whatIsMissing = qt(list->whatIsMissing);
    const auto chosen = std::ranges::find(m_devices, m_settings.device, &measuring::Device::index);
    if (chosen == m_devices.end() && !m_devices.empty())
        m_settings.device = m_devices.front().index;
    emit changed();
}

void Measuring::measureText()
{
    measure({m_session.document().source()});
}

void Measuring::measureSelectedRequest()
{
    if (!m_session.isCurrent() || !m_session.result()->scene.hasAccess()) {
        setProblem("No request is selected.");
        return;
    }
    const Scene& scene = m_session.result()->scene;
    const Span span = scene.site().span;
    measure({scene.kernel->source},
            {.onlyRequest = measuring::RequestChoice{span.line, span.column, scene.inspection->at}});
}

void Measuring::measureAcross(const Parameter& parameter)
{
    auto sources = measuring::acrossRange({m_session.document().source()}, parameter.name, parameter.range.value());
    if (sources)
        measure(std::move(*sources));
    else
        setProblem(sentenceOf(sources.error()));
}

void Measuring::measure(std::vector<Source> sources, const measuring::MeasureOptions& options)
{
    const std::chrono::seconds timeLimit(m_settings.timeLimitSeconds *
                                         std::min(sources.size(), measuring::kMaxBatchSources));
    // The child gives up on a kernel first, since it can say more about what hung.
    const measuring::Batch batch{sources, options, m_settings.device, m_settings.timeLimitSeconds / 4.0};
    m_sources = std::move(sources);
    m_progress = {0, "Starting"};
    m_problem.clear();
    m_kernelNote.clear();
    m_child.start(m_settings.commandWith({"measure-batch"}), QByteArray::fromStdString(writeBatch(batch)), timeLimit);
    emit changed();
}

void Measuring::cancel()
{
    if (!isRunning())
        return;
    m_child.cancel();
    emit changed();
    emit finished();
}

void Measuring::acceptResult(const measuring::Reply& reply)
{
    const auto* result = std::get_if<measuring::BatchResult>(&reply);
    if (result == nullptr) {
        setProblem("The command answered another question.");
    } else {
        // The text may have been edited meanwhile, and a line of the one that was measured would then mislead.
        const std::size_t own =
            std::ranges::find(m_sources, m_session.document().text(), &Source::text) - m_sources.begin();
        m_kernelNote = own < std::min(m_sources.size(), result->outcomes.size()) ? qt(result->outcomes[own].kernelNote)
                                                                                 : QString();
        if (result->recording)
            m_timings.add(*result->recording, Timings::Origin::Measured);
        // What is known of the devices may be out of date.
        if (result->recording.has_value() == m_devices.empty())
            findDevices();
        const QString problem = problemOf(*result);
        const bool isOfEarlierText = own == m_sources.size() && !problem.isEmpty() && !result->wasCutShort;
        setProblem(isOfEarlierText ? "The text before your edit was not measured. " + problem : problem);
    }
    emit finished();
}

void Measuring::setProblem(const QString& problem)
{
    m_problem = problem;
    emit changed();
}

QString Measuring::timingsPath() const
{
    const QFileInfo text(m_session.document().path());
    return text.filePath().isEmpty() ? QString() : text.dir().filePath(text.completeBaseName() + ".warptimes");
}

void Measuring::loadTimingsOfFile()
{
    if (const QString path = timingsPath(); QFileInfo(path).isFile())
        loadTimings(path);
}

void Measuring::loadTimings(const QString& path)
{
    const auto file = readTextFile(path);
    if (!file) {
        setProblem(file.error());
        return;
    }
    const Expected<measuring::Recordings> recordings = measuring::readRecordings(file->text.toStdString());
    if (!recordings) {
        setProblem(QString("Cannot load %1: %2.").arg(QFileInfo(path).fileName(), qt(recordings.error().message)));
        return;
    }
    for (auto recording = recordings->rbegin(); recording != recordings->rend(); ++recording)
        m_timings.add(*recording, Timings::Origin::Recorded);
    setProblem({});
}

void Measuring::saveTimings(const QString& path)
{
    const auto saved = writeTextFile(path, {qt(writeRecordings(m_timings.all()))});
    setProblem(saved ? QString() : saved.error());
}

} // namespace warplens::ui
