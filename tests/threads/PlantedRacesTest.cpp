#include "app/window/model/Job.h"

#include <QProcess>
#include <QTest>

#undef emit // oneTBB has a function of that name.
#include <tbb/parallel_for.h>

#include <atomic>
#include <thread>

using namespace warplens;

namespace {

/// Makes two threads overlap, without ordering anything that they do.
class Meeting {
public:
    void attend()
    {
        m_present.fetch_add(1, std::memory_order_relaxed);
        while (m_present.load(std::memory_order_relaxed) < 2)
            std::this_thread::yield();
    }

private:
    std::atomic<int> m_present = 0;
};

void writeFromTasks(bool races)
{
    Meeting meeting;
    std::array<std::int64_t, 2> cells{};
    tbb::parallel_for(0, 2, [&](int task) {
        meeting.attend();
        ++cells[races ? 0 : task];
    });
    cells = {};
}

void writeFromJob(bool races)
{
    Meeting meeting;
    std::array<std::int64_t, 2> cells{};
    ui::Job job;
    job.run(
        [&](const std::stop_token&) {
            meeting.attend();
            return ++cells[0];
        },
        [&](std::int64_t) { cells = {}; });
    meeting.attend();
    ++cells[races ? 0 : 1];
    while (job.isBusy())
        QCoreApplication::processEvents();
}

} // namespace

/// What we tell ThreadSanitizer about oneTBB and Qt must leave it able to see a race in our own code.
class PlantedRacesTest : public QObject {
    Q_OBJECT

private slots:
    void onlyRacesAreReported_data()
    {
        QTest::addColumn<QString>("function");
        QTest::addColumn<bool>("races");
        for (const char* function : {"writeFromTasks", "writeFromJob"}) {
            QTest::addRow("%s, apart", function) << function << false;
            QTest::addRow("%s, racing", function) << function << true;
        }
    }

    void onlyRacesAreReported()
    {
        QFETCH(QString, function);
        QFETCH(bool, races);
        QProcess child;
        child.start(QCoreApplication::applicationFilePath(), {races ? "--racing" : "--apart", function});
        QVERIFY(child.waitForFinished(120'000));
        const QString report = QString::fromUtf8(child.readAllStandardError());
        QVERIFY2(races ? report.contains("data race") && report.contains(function) : report.isEmpty(),
                 qPrintable(report));
        QCOMPARE(child.exitCode() != 0, races);
    }
};

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (const QString how = arguments.value(1); how == "--racing" || how == "--apart") {
        (arguments.value(2) == "writeFromTasks" ? writeFromTasks : writeFromJob)(how == "--racing");
        return 0;
    }
    PlantedRacesTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "PlantedRacesTest.moc"
