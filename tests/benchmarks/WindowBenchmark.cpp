// Times the real window, from the moment that an input event is due to the end of the repaint that shows its result.
// Files that are named on the command line are timed in place of the usual texts; each needs a slider.

#include "app/window/editor/Editor.h"
#include "app/window/model/Examples.h"
#include "app/window/model/TextFile.h"
#include "app/window/views/Stage.h"
#include "gpu/compile/FrontEnd.h"
#include "tests/benchmarks/LargeInputs.h"
#include "tests/window/WindowDriver.h"

#include <QApplication>
#include <QFileInfo>
#include <QProcess>
#include <QRandomGenerator>
#include <QSlider>
#include <benchmark/benchmark.h>

using namespace warplens;
using namespace std::chrono_literals;
using test::WindowDriver;

namespace {

using Clock = std::chrono::steady_clock;
using Pauses = std::vector<std::chrono::milliseconds>;

constexpr QSize kFullHd(1920, 1080);
constexpr int kRounds = 200;
constexpr int kSliderSteps = 8;
/// The longer pauses of a drag let the whole launch, and then the search for fixes, be under way at the next step.
const Pauses kDragPauses{16ms, 16ms, 30ms, 16ms, 45ms, 16ms, 140ms};

struct Text {
    QString name;
    QString code;
    QString path; ///< Its ending chooses the mode.
};

Text fileText(const QString& path)
{
    return {QFileInfo(path).fileName(), ui::readTextFile(path).value().text, path};
}

Text launchText(const QString& file)
{
    return fileText(WARPLENS_SOURCE_DIR "/tests/benchmarks/launches/" + file);
}

Text largeTranspose()
{
    return {"large-transpose", std::ranges::find(ui::allExamples(), "large-transpose", &ui::Example::name)->text};
}

Text gather()
{
    Text text = launchText("gather.warp");
    text.code.prepend("//@ set SHIFT = 0 in 0..8\n").replace("table[where[i]]", "table[where[i] + SHIFT]");
    return text;
}

Text largeArray()
{
    return {"large-array", QString::fromStdString(test::largeArrayWithSlider())};
}

Text manyAccesses()
{
    return {"many-accesses", QString::fromStdString(test::manyAccessesWithSlider())};
}

Text manyAccessesInLongRange()
{
    return {"many-accesses-long-range", manyAccesses().code.replace("0..8", "0..100")};
}

Text manyAccessesInLargeBlock()
{
    return {"many-accesses-large-block", QString::fromStdString(test::manyAccessesInLargeBlock())};
}

/// No two blocks are alike, so the whole launch keeps every core busy for minutes.
Text endlessLaunch()
{
    return {"endless-launch", "//@ block 1024\n//@ grid 100000000\n//@ set PAD = 0 in 0..8\nfloat* g;\n"
                              "g[(bx * 2654435761u + tx * 40503u) % 1000003 + PAD];\n"};
}

std::vector<Text> usualTexts()
{
    const Text product = launchText("matrix-product.cu");
    return {largeTranspose(),
            launchText("transpose.warp"),
            launchText("transpose-edges.warp"),
            gather(),
            {"matrix-product-written", product.code},
            product,
            largeArray(),
            manyAccesses(),
            manyAccessesInLongRange(),
            manyAccessesInLargeBlock(),
            {"many-accesses-kernel", QString::fromStdString(test::manyAccessesInKernel())},
            endlessLaunch()};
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

void waitForResult(const ui::Session& session)
{
    waitUntil([&] { return session.isCurrent() || session.error(); });
    if (session.error())
        throw std::runtime_error(session.error()->message);
}

/// Times `act` in each round. If the window is still busy when the pause before a round ends, that counts too.
void timeRounds(benchmark::State& state, const Pauses& pauses, const std::function<void(int round)>& act)
{
    std::vector<double> times;
    QTimer alarm;
    alarm.setSingleShot(true);
    alarm.setTimerType(Qt::PreciseTimer);
    while (state.KeepRunning()) {
        const std::chrono::milliseconds pause = pauses[times.size() % pauses.size()];
        const Clock::time_point due = Clock::now() + pause;
        alarm.start(pause);
        waitUntil([&] { return !alarm.isActive(); });
        const Clock::time_point start = std::min(due, Clock::now());
        act(static_cast<int>(times.size()));
        paintWhatIsDue();
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        state.SetIterationTime(times.back() / 1e3);
    }
    std::ranges::sort(times);
    state.counters["median_ms"] = times[times.size() / 2];
    state.counters["p95_ms"] = times[times.size() * 95 / 100];
}

class FullHdWindow : public WindowDriver {
public:
    explicit FullHdWindow(const Text& text)
        : WindowDriver({}, [](const Source& source) { return loadKernel(source, compileKernel); }, kFullHd)
    {
        session().document().load({text.code}, text.path, text.name);
        waitForResult(session());
        paintWhatIsDue();
    }
};

/// The verdict and the grids follow first. In a large text, the list of accesses and the editor's pills come later.
enum class Until { Picture, List };

void timeSlider(benchmark::State& state, const Text& text, Until until,
                const std::function<void(QSlider&, int round)>& move)
{
    FullHdWindow driver(text);
    ui::Session& session = driver.session();
    auto& slider = driver.find<QSlider>(QString::fromStdString(session.settings().parameters.at(0).name));
    const auto isShown = [&] { return session.shown()->kernel().source.text == session.document().text(); };
    timeRounds(state, kDragPauses, [&](int round) {
        move(slider, round);
        if (session.isCurrent())
            throw std::runtime_error("the slider has too few steps");
        waitUntil([&] { return isShown() || session.error(); });
        if (until == Until::List || session.error())
            waitForResult(session);
    });
}

/// There and back, one value at a time.
void sliderStep(benchmark::State& state, const Text& text)
{
    timeSlider(state, text, Until::Picture, [](QSlider& slider, int round) {
        QTest::keyClick(&slider, round / kSliderSteps % 2 == 0 ? Qt::Key_Right : Qt::Key_Left);
    });
}

/// To values at random. Of a long range, the window has few of these ready.
template <Until until>
void sliderJump(benchmark::State& state, const Text& text)
{
    QRandomGenerator random(1);
    timeSlider(state, text, until, [&](QSlider& slider, int) {
        const int values = slider.maximum() + 1;
        slider.setValue((slider.value() + random.bounded(1, std::max(2, values))) % values);
    });
}

/// Over the threads, the array and the request in turn, while the launch is analysed again and again.
void hover(benchmark::State& state, const Text& text)
{
    FullHdWindow driver(text);
    ui::Stage& stage = driver.window().stage();
    const std::array views{&stage.threadsView(), &stage.arrayView(), &stage.requestView()};
    timeRounds(state, {16ms}, [&](int round) {
        const ui::GridView& view = *views[round / 8 % views.size()];
        const ui::Picture::Frame& frame = view.picture()->frame();
        const QPoint cell((frame.home.left() + round % 8) % frame.columns.count, frame.home.top());
        QTest::mouseMove(driver.window().windowHandle(), view.mapTo(&driver.window(), view.cellRect(cell).center()));
        if (driver.session().isIdle())
            driver.session().reload();
    });
}

void keystroke(benchmark::State& state)
{
    FullHdWindow driver(largeTranspose());
    ui::Editor& editor = driver.window().editor();
    editor.find("tile[tx][ty");
    editor.moveCursor(QTextCursor::Right);
    driver.type("^1");
    timeRounds(state, kDragPauses, [&](int round) {
        QTest::keyClick(&editor, round % 2 == 0 ? Qt::Key(Qt::Key_0 + round / 2 % 10) : Qt::Key_Backspace);
        waitForResult(driver.session());
    });
}

/// Until the workers have let go, which the window itself never waits for.
void cancelLaunch(benchmark::State& state, const Text& text)
{
    const auto kernel = std::make_shared<const Kernel>(*loadKernel({.text = text.code.toStdString()}));
    ui::Job job;
    const auto startLaunch = [&] {
        job.start([kernel](const ui::Job::Context& context) {
            while (analyze(*kernel, {.stop = context.stop}).has_value()) {
            }
        });
    };
    startLaunch();
    timeRounds(state, {70ms}, [&](int) {
        job.start([](const ui::Job::Context&) {});
        waitUntil([&] { return !job.isBusy(); });
        startLaunch();
    });
}

/// From the text in memory to its first picture.
void opening(benchmark::State& state, const Text& text)
{
    FullHdWindow driver({});
    timeRounds(state, {200ms}, [&](int) {
        driver.session().document().load({text.code}, text.path, text.name);
        waitForResult(driver.session());
    });
}

/// A new process, from its start until it has painted the first example's result.
void startToFirstPicture(benchmark::State& state)
{
    QProcess child;
    timeRounds(state, {200ms}, [&](int) {
        child.kill();
        child.waitForFinished();
        child.start(QApplication::applicationFilePath(), {"--first-picture"});
        child.waitForReadyRead();
    });
    child.waitForFinished();
}

void add(const QString& name, int rounds, std::function<void(benchmark::State&)> run)
{
    const auto runOrSkip = [run = std::move(run)](benchmark::State& state) {
        try {
            run(state);
        } catch (const std::exception& error) {
            state.SkipWithError(error.what());
        }
    };
    benchmark::RegisterBenchmark(qPrintable(name), runOrSkip)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond)
        ->Iterations(rounds);
}

void addForEach(const QString& name, int rounds, void (*run)(benchmark::State&, const Text&),
                const std::vector<Text>& texts)
{
    for (const Text& text : texts)
        add(name + "/" + text.name, rounds, [run, text](benchmark::State& state) { run(state, text); });
}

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
    std::vector<Text> files;
    std::transform(argv + 1, argv + argc, std::back_inserter(files), fileText);
    const std::vector<Text> texts = files.empty() ? usualTexts() : files;
    addForEach("sliderStep", kRounds, sliderStep, texts);
    addForEach("sliderJump", kRounds, sliderJump<Until::Picture>, texts);
    addForEach("sliderJumpToList", kRounds, sliderJump<Until::List>,
               files.empty() ? std::vector{manyAccessesInLargeBlock()} : files);
    addForEach("hover", kRounds, hover, texts);
    addForEach("opening", 3, opening, files.empty() ? std::vector{manyAccesses()} : files);
    if (files.empty()) {
        add("keystroke", kRounds, keystroke);
        addForEach("cancelLaunch", 20, cancelLaunch, {gather(), launchText("matrix-product.cu"), endlessLaunch()});
        add("startToFirstPicture", 20, startToFirstPicture);
    }
    benchmark::RunSpecifiedBenchmarks();
}
