#include "app/window/kernel/CompiledMode.h"
#include "app/window/measure/Measuring.h"
#include "tests/ptx/Support.h"
#include "tests/window/Surroundings.h"
#include "tests/window/WindowDriver.h"

#include <QLockFile>
#include <QProcess>
#include <QSettings>
#include <QTemporaryDir>

using namespace warplens;
using test::WindowDriver;

namespace {

constexpr int kPatience = 60'000;

Expected<Kernel> load(const Source& source)
{
    return loadKernel(source, compileKernel);
}

/// It keeps the compiler busy for a time that grows with `rounds`.
void startCompiling(WindowDriver& driver, int rounds)
{
    driver.session().document().reset(QString("//@ mode compiled\n__global__ void k(float* g) {\n#pragma unroll\n"
                                              "for (int i = 0; i < %1; ++i) g[threadIdx.x * 8] += __sinf(g[i]);\n}")
                                          .arg(rounds),
                                      "Slow");
    if (!QTest::qWaitFor(isCompiling, kPatience))
        throw std::runtime_error("the compiler did not start");
}

/// As a child of itself, this program ends as the real one does.
int closeWhileCompiling()
{
    WindowDriver driver({}, [](const Source& source) {
        Expected<Kernel> kernel = load(source);
        if (!source.text.empty())
            std::fputs("waited for the compiler", stderr);
        return kernel;
    });
    qAddPostRoutine(ui::leaveCompilerBehind);
    startCompiling(driver, 3000);
    driver.window().close();
    std::fputs(qPrintable(QSettings().fileName()), stdout);
    return std::fflush(stdout);
}

/// Or it stands in for a measurement that never ends, and holds a lock for as long as it lives.
int measureForEver(const QString& folder, const QString& command)
{
    QLockFile lock(folder + "/" + command);
    lock.lock();
    QTest::qSleep(kPatience);
    return 1;
}

} // namespace

class ClosingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(test::kWarningOfOurs); }

    void aCompilationOutlivesItsWindow()
    {
        SKIP_WITHOUT_NVRTC();
        {
            WindowDriver driver({}, load);
            startCompiling(driver, 300);
            QVERIFY(driver.window().close());
        }
        WindowDriver next({}, load);
        next.session().document().reset("//@ mode compiled\n__global__ void k(float* g) { g[threadIdx.x * 8] = 0; }",
                                        "Quick");
        QTRY_VERIFY_WITH_TIMEOUT(!ui::Job::isAnyRunning() && next.session().isIdle(), kPatience);
        QCOMPARE(next.badge(), "32 sectors");
    }

    void theProgramEndsWithoutWaitingForTheCompiler()
    {
        SKIP_WITHOUT_NVRTC();
        const QTemporaryDir folder;
        QProcess child;
        child.setProcessEnvironment(test::environmentWithin(folder.path()));
        child.start(QCoreApplication::applicationFilePath(), {"--close-while-compiling"});
        QVERIFY(child.waitForFinished(kPatience));
        const QByteArray errors = child.readAllStandardError();
        QVERIFY2(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0, errors);
        QVERIFY(!errors.contains("waited for the compiler"));
        QVERIFY(QSettings(child.readAllStandardOutput(), QSettings::IniFormat).contains("layout/geometry"));
    }

    void closingEndsAMeasurement()
    {
        const QTemporaryDir folder;
        QLockFile lock(folder.filePath("measure-batch"));
        {
            WindowDriver driver("__shared__ float s[32];\ns[tx];");
            driver.window().findChild<ui::Measuring*>()->setSettings(
                {QString(R"("%1" --measure "%2")").arg(QCoreApplication::applicationFilePath(), folder.path())});
            driver.click("Measure");
            qint64 holder = 0;
            QTRY_VERIFY_WITH_TIMEOUT(lock.getLockInfo(&holder, nullptr, nullptr), kPatience);
            QVERIFY(!lock.tryLock());
            QVERIFY(driver.window().close());
        }
        lock.setStaleLockTime(0);
        QVERIFY(lock.tryLock(kPatience / 4));
    }
};

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.value(1) == "--close-while-compiling")
        return closeWhileCompiling();
    if (arguments.value(1) == "--measure")
        return measureForEver(arguments[2], arguments[3]);
    ClosingTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "ClosingTest.moc"
