// Times the real window, from an input event to the end of the repaint that shows its result.

#include "app/window/editor/Editor.h"
#include "app/window/model/Examples.h"
#include "app/window/views/Stage.h"
#include "core/load/Load.h"
#include "tests/window/WindowDriver.h"

#include <QApplication>
#include <QProcess>
#include <QSlider>
#include <benchmark/benchmark.h>

using namespace warplens;
using test::WindowDriver;

namespace {

constexpr QSize kFullHd(1920, 1080);
constexpr int kRounds = 200;

QString transposeText()
{
    return std::ranges::find(ui::allExamples(), "large-transpose", &ui::Example::name)->text;
}

QString largeArrayText()
{
    return "//@ block 32 32\n//@ set PAD = 0 in 0..8\nextern __shared__ char s[256][256 + PAD];\n"
           "for (int y = ty; y < 256; y += 32)\n  s[8 * tx][y];\n";
}

QString manyAccessesText()
{
    QString text = "//@ block 32\n//@ set PAD = 0 in 0..8\n__shared__ float s[4096];\n";
    for (int access = 0; access < 2000; ++access)
        text += QString("s[tx * (%1 + PAD) + %2];\n").arg(access % 32).arg(access);
    return text;
}

/// No two blocks are alike, so the whole launch keeps every core busy for minutes.
QString endlessLaunchText()
{
    return "//@ block 1024\n//@ grid 100000000\n//@ set PAD = 0 in 0..8\nfloat* g;\n"
           "g[(bx * 2654435761u + tx * 40503u) % 1000003 + PAD];\n";
}

void paintWhatIsDue()
{
    // Layouts come first, and may ask for more painting.
    QApplication::sendPostedEvents();
    QApplication::sendPostedEvents();
}

void waitUntil(const std::function<bool()>& isDone)
{
    while (!isDone())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

/// Times `act` in each round. Between rounds the window has one frame to itself, as during a drag.
void timeRounds(benchmark::State& state, const std::function<void(int round)>& act, int pauseMilliseconds = 16)
{
    std::vector<double> times;
    while (state.KeepRunning()) {
        QElapsedTimer timer;
        timer.start();
        act(static_cast<int>(times.size()));
        paintWhatIsDue();
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        state.SetIterationTime(times.back() / 1e3);
        QTest::qWait(pauseMilliseconds);
    }
    std::ranges::sort(times);
    state.counters["median_ms"] = times[times.size() / 2];
    state.counters["p95_ms"] = times[times.size() * 95 / 100];
}

void sliderStep(benchmark::State& state, QString (*text)())
{
    WindowDriver driver({}, {}, kFullHd);
    driver.session().document().reset(text(), "Benchmark");
    waitUntil([&] { return driver.session().isCurrent(); });
    auto& slider = driver.find<QSlider>("PAD");
    timeRounds(state, [&](int round) {
        QTest::keyClick(&slider, round / slider.maximum() % 2 == 0 ? Qt::Key_Right : Qt::Key_Left);
        waitUntil([&] { return driver.session().isCurrent(); });
    });
}

void keystroke(benchmark::State& state)
{
    WindowDriver driver(transposeText(), {}, kFullHd);
    ui::Editor& editor = driver.window().editor();
    editor.find("tile[tx][ty");
    editor.moveCursor(QTextCursor::Right);
    driver.type("^1");
    timeRounds(state, [&](int round) {
        QTest::keyClick(&editor, round % 2 == 0 ? Qt::Key(Qt::Key_0 + round / 2 % 10) : Qt::Key_Backspace);
        waitUntil([&] { return driver.session().isCurrent(); });
    });
}

void hover(benchmark::State& state, QString (*text)())
{
    WindowDriver driver({}, {}, kFullHd);
    driver.session().document().reset(text(), "Benchmark");
    waitUntil([&] { return driver.session().isCurrent(); });
    const ui::GridView& view = driver.window().stage().threadsView();
    timeRounds(state, [&](int round) {
        QTest::mouseMove(driver.window().windowHandle(),
                         view.mapTo(&driver.window(), view.cellRect({round % 32, 0}).center()));
    });
}

/// Until the workers have let go, which the window itself never waits for.
void cancelLaunch(benchmark::State& state)
{
    const auto kernel = std::make_shared<const Kernel>(*loadKernel({.text = endlessLaunchText().toStdString()}));
    ui::Job job;
    const auto startLaunch = [&] {
        job.start([kernel](const ui::Job::Context& context) {
            benchmark::DoNotOptimize(analyze(*kernel, {.stop = context.stop}));
        });
    };
    startLaunch();
    timeRounds(
        state,
        [&](int) {
            job.start([](const ui::Job::Context&) {});
            waitUntil([&] { return !job.isBusy(); });
            startLaunch();
        },
        100);
}

/// A new process, from its start until it has painted the first example's result.
void startToFirstPicture(benchmark::State& state)
{
    QProcess child;
    timeRounds(
        state,
        [&](int) {
            child.kill();
            child.waitForFinished();
            child.start(QApplication::applicationFilePath(), {"--first-picture"});
            child.waitForReadyRead();
        },
        200);
    child.waitForFinished();
}

void inMilliseconds(benchmark::internal::Benchmark* benchmark)
{
    benchmark->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(kRounds);
}

BENCHMARK_CAPTURE(sliderStep, transpose, transposeText)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(sliderStep, largeArray, largeArrayText)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(sliderStep, manyAccesses, manyAccessesText)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(sliderStep, endlessLaunch, endlessLaunchText)->Apply(inMilliseconds);
BENCHMARK(keystroke)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(hover, transpose, transposeText)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(hover, largeArray, largeArrayText)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(hover, manyAccesses, manyAccessesText)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(hover, endlessLaunch, endlessLaunchText)->Apply(inMilliseconds);
BENCHMARK(cancelLaunch)->Apply(inMilliseconds)->Iterations(20);
BENCHMARK(startToFirstPicture)->Apply(inMilliseconds)->Iterations(20);

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (QApplication::arguments().contains("--first-picture")) {
        const WindowDriver driver(ui::allExamples().front().text);
        std::puts("painted");
        return std::fflush(stdout);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
