// Times lessons, export, fixes and sweeps through the real window. "stall_ms" is the longest that the GUI thread was
// kept from the user's next event.

#include "app/window/editor/Editor.h"
#include "app/window/export/Exports.h"
#include "app/window/fixes/Reviewer.h"
#include "app/window/fixes/SweepPanel.h"
#include "app/window/lessons/LessonWindow.h"
#include "app/window/model/Examples.h"
#include "tests/benchmarks/LargeInputs.h"
#include "tests/support/Files.h"
#include "tests/window/WindowDriver.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

#include <thread>

using namespace warplens;
using namespace warplens::ui;
using test::WindowDriver;

namespace {

using Text = QString (*)();
constexpr QSize kFullHd(1920, 1080);

QString oneTile()
{
    return allExamples().front().text;
}

QString largeArray()
{
    return QString::fromStdString(test::largeArrayWithSlider());
}

QString manyAccesses()
{
    return QString::fromStdString(test::manyAccessesWithSlider());
}

/// Twelve tiles of different widths and types, and a slider of 65 values whose costs all differ.
QString manyTiles()
{
    QString text = "//@ block 32 8\n//@ grid 64 64\n//@ set PAD = 0 in 0..64\nfloat* g;\n";
    for (int tile = 0; tile < 12; ++tile) {
        text += QString("__shared__ %1 t%2[32][%3 + PAD];\nt%2[tx][ty] = g[bx * 256 + tid];\n")
                    .arg(tile % 3 == 0 ? "float" : "short")
                    .arg(tile)
                    .arg(8 + 2 * tile);
    }
    return text;
}

QString fileWith(const QString& text, const QString& name)
{
    static const QTemporaryDir folder;
    test::writeTo(folder.filePath(name), text.toUtf8());
    return folder.filePath(name);
}

QString shippedLesson()
{
    return ":/lessons/05-padding.warplesson";
}

/// Near both limits of the format, with a goal in every step.
QString longLesson()
{
    QString text = "@lesson 1\n# Long\n";
    for (int step = 0; step < 50; ++step) {
        text += QString("## Step %1\n```\n//@ block 32 32\n//@ grid 4 4\nfloat *in, *out;\n"
                        "__shared__ float tile[32][32];\ntile[ty][tx] = in[tid + %1];\n__syncthreads();\n"
                        "out[(by * 4 + bx) * 1024 + tid] = tile[tx][ty];\n```\n@show load tile\n")
                    .arg(step);
        text += QString("A column takes {32 | wavefronts} wavefronts, as it lies in **one** `bank`.\n\n").repeated(12);
        text += "@goal no conflicts\n@solution [32][32] => [32][33]\n";
    }
    return fileWith(text, "long.warplesson");
}

/// Does something, and runs events until its outcome has been painted.
void complete(benchmark::State& state, const std::function<void()>& act, const std::function<bool()>& isDone)
{
    const auto timed = [&state](const std::function<void()>& work) {
        QElapsedTimer timer;
        timer.start();
        work();
        double& stall = state.counters["stall_ms"].value;
        stall = std::max(stall, static_cast<double>(timer.nsecsElapsed()) / 1e6);
    };
    timed(act);
    // Layouts come first, and may ask for more painting.
    for (int roundsLeft = 3; roundsLeft > 0; roundsLeft -= isDone() ? 1 : 0) {
        timed([] { QApplication::processEvents(); });
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
}

LessonWindow& shownLesson(WindowDriver& driver, Text path)
{
    LessonWindow& lesson = *ui::openLesson(driver.window(), path());
    std::ignore = QTest::qWaitFor([&] { return lesson.isVisible() && lesson.run().isIdle(); }, 60'000);
    return lesson;
}

void openLesson(benchmark::State& state, Text path, bool waitsForCheck)
{
    WindowDriver driver({}, {}, kFullHd);
    LessonWindow* lesson = nullptr;
    while (state.KeepRunning()) {
        complete(
            state, [&] { lesson = ui::openLesson(driver.window(), path()); },
            [&] { return waitsForCheck ? lesson->run().isIdle() : lesson->run().session().isCurrent(); });
        delete lesson;
    }
}

void stepThroughLesson(benchmark::State& state, Text path)
{
    WindowDriver driver({}, {}, kFullHd);
    LessonRun& run = shownLesson(driver, path).run();
    while (state.KeepRunning()) {
        complete(
            state, [&] { run.goTo((run.stepNumber() + 1) % run.stepCount()); },
            [&] { return run.session().isCurrent(); });
    }
}

void typeInLesson(benchmark::State& state, bool waitsForJudgement)
{
    WindowDriver driver({}, {}, kFullHd);
    LessonWindow& lesson = shownLesson(driver, longLesson);
    auto& editor = *lesson.findChild<Editor*>();
    editor.moveCursor(QTextCursor::End);
    while (state.KeepRunning()) {
        complete(
            state, [&] { QTest::keyClick(&editor, ';'); },
            [&] { return waitsForJudgement ? lesson.run().isIdle() : lesson.run().session().isCurrent(); });
    }
}

/// From an edit until the cards are there, which includes the pause that the panel makes after each edit.
void listFixes(benchmark::State& state, Text text)
{
    WindowDriver driver(text(), {}, kFullHd);
    Document& document = driver.session().document();
    const auto& reviewer = *driver.window().findChild<Reviewer*>();
    while (state.KeepRunning())
        complete(state, [&] { document.replaceText(document.text() + "\n"); }, [&] { return reviewer.isCurrent(); });
}

/// Likewise, until the chart is there.
void chartSweep(benchmark::State& state, Text text)
{
    WindowDriver driver(text(), {}, kFullHd);
    Document& document = driver.session().document();
    while (state.KeepRunning()) {
        complete(
            state, [&] { document.replaceText(document.text() + "\n"); },
            [&] { return isAvailable(*findExport("sweep"), driver.window()); });
    }
}

/// What a menu entry does, less its dialog. A PNG is compressed off the GUI thread.
void exportView(benchmark::State& state, Text text, const QString& name, const QString& ending)
{
    WindowDriver driver(text(), {}, kFullHd);
    MainWindow& window = driver.window();
    complete(state, [] {}, [&] { return window.findChild<Reviewer*>()->isCurrent() && !Job::isAnyRunning(); });
    state.counters.clear();
    const Export& view = *findExport(name);
    while (state.KeepRunning()) {
        QImage image;
        const auto draw = [&] {
            if (ending == "png")
                image = imageOf(view.picture(window, {}));
            else if (ending == "svg")
                benchmark::DoNotOptimize(svgOf(view.picture(window, {})));
            else
                benchmark::DoNotOptimize(ending == "csv" ? view.table(window) : summaryOf(window));
        };
        complete(state, draw, [] { return true; });
        benchmark::DoNotOptimize(pngOf(image));
    }
}

/// A whole process of `warplens --export`.
void exportFile(benchmark::State& state, Text text, const QString& name, const QString& ending)
{
    const QString path = fileWith(text(), "text.warp");
    while (state.KeepRunning()) {
        if (QProcess::execute(WARPLENS_WINDOW, {path, "--view", name, "--export", path + "." + ending}) != 0)
            state.SkipWithError("the export failed");
    }
}

void fewRounds(benchmark::internal::Benchmark* benchmark)
{
    benchmark->UseRealTime()->Unit(benchmark::kMillisecond)->Iterations(5);
}

BENCHMARK_CAPTURE(openLesson, shipped, shippedLesson, false)->Apply(fewRounds);
BENCHMARK_CAPTURE(openLesson, long, longLesson, false)->Apply(fewRounds);
BENCHMARK_CAPTURE(openLesson, longUntilChecked, longLesson, true)->Apply(fewRounds);
BENCHMARK_CAPTURE(stepThroughLesson, shipped, shippedLesson)->Apply(fewRounds)->Iterations(50);
BENCHMARK_CAPTURE(stepThroughLesson, long, longLesson)->Apply(fewRounds)->Iterations(50);
BENCHMARK_CAPTURE(typeInLesson, untilPicture, false)->Apply(fewRounds)->Iterations(50);
BENCHMARK_CAPTURE(typeInLesson, untilJudged, true)->Apply(fewRounds);
BENCHMARK_CAPTURE(listFixes, oneTile, oneTile)->Apply(fewRounds);
BENCHMARK_CAPTURE(listFixes, largeArray, largeArray)->Apply(fewRounds);
BENCHMARK_CAPTURE(listFixes, manyTiles, manyTiles)->Apply(fewRounds);
BENCHMARK_CAPTURE(listFixes, manyAccesses, manyAccesses)->Apply(fewRounds);
BENCHMARK_CAPTURE(chartSweep, oneTile, oneTile)->Apply(fewRounds);
BENCHMARK_CAPTURE(chartSweep, manyTiles, manyTiles)->Apply(fewRounds);
BENCHMARK_CAPTURE(chartSweep, manyAccesses, manyAccesses)->Apply(fewRounds);
BENCHMARK_CAPTURE(exportView, oneTilePng, oneTile, "banks", "png")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportView, oneTileSvg, oneTile, "banks", "svg")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportView, largeArrayPng, largeArray, "array", "png")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportView, largeArraySvg, largeArray, "array", "svg")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportView, manyAccessesPng, manyAccesses, "accesses", "png")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportView, manyAccessesCsv, manyAccesses, "accesses", "csv")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportView, manyAccessesMarkdown, manyAccesses, "accesses", "md")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportFile, oneTilePng, oneTile, "banks", "png")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportFile, oneTileCsv, oneTile, "accesses", "csv")->Apply(fewRounds);
BENCHMARK_CAPTURE(exportFile, manyAccessesCsv, manyAccesses, "accesses", "csv")->Apply(fewRounds);

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
