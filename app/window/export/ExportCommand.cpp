#include "app/window/export/ExportCommand.h"

#include "app/window/MainWindow.h"
#include "app/window/comparison/ComparisonDialog.h"
#include "app/window/fixes/SideWork.h"
#include "app/window/fixes/SweepPanel.h"
#include "app/window/model/Text.h"
#include "core/base/Wording.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QFileInfo>

#include <fmt/format.h>

namespace warplens::ui {
namespace {

using Format = ExportOptions::Format;

constexpr int kDeepestLayout = 6;

void runEventsUntil(const std::function<bool()>& isDone)
{
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (isDone())
            loop.quit();
    });
    poll.start(2);
    loop.exec();
}

void waitForResult(Session& session)
{
    runEventsUntil([&] { return session.isIdle(); });
    if (session.error())
        orRefuse(Expected<void>(std::unexpected(*session.error())));
}

/// Ends once the view is there, or else once no more work is to come. The side panels start theirs after a delay, so
/// the quiet has to last longer than that.
void waitForView(MainWindow& window, const Export& view)
{
    QElapsedTimer quiet;
    quiet.start();
    int quietPolls = 0;
    runEventsUntil([&] {
        // The whole window is there from the start, but holds every panel.
        if (view.widget(window) != &window && isAvailable(view, window))
            return true;
        if (Job::isAnyRunning()) {
            quiet.restart();
            quietPolls = 0;
        }
        return quiet.hasExpired(kSideWorkDelay.count() + 10) && ++quietPolls > 3;
    });
}

void selectAccess(Session& session, const ExportOptions& options)
{
    const Result& result = *session.result();
    const Program& program = result.kernel().program;
    const auto suits = [&](const Access& access) {
        return !options.view->suits || options.view->suits(program, access);
    };
    if (!options.line && (!options.view->suits || (result.scene.hasAccess() && suits(result.scene.access()))))
        return;

    const Access* best = nullptr;
    std::vector<std::string> places;
    const auto rank = [](const Access& access) { return std::pair(costRank(access), access.space != Space::Global); };
    for (const Access& access : result.analysis().accesses) {
        const Span& span = access.site(program).span;
        if (!suits(access))
            continue;
        places.push_back(fmt::format("{}:{}", span.line, span.column));
        const bool isAsked =
            span.line == options.line.value_or(span.line) && span.column == options.column.value_or(span.column);
        if (isAsked && (best == nullptr || rank(access) > rank(*best)))
            best = &access;
    }
    if (best == nullptr) {
        const std::string subject = options.view->suits ? options.view->subject.toStdString() : "memory access";
        places.resize(std::min<std::size_t>(places.size(), 12));
        refuse({}, places.empty()
                       ? "there is no " + subject
                       : fmt::format("there is no {} at that --line; try {}", subject, listed(places, "or")));
    }
    session.selection().choose(keyOf(program, *best));
    waitForResult(session);
}

void selectRequest(Session& session, const ExportOptions& options)
{
    const Scene& scene = session.result()->scene;
    if (!scene.hasAccess() || !(options.warp || options.step))
        return;
    Moment at = scene.inspection->at;
    at.warp = options.warp.value_or(at.warp);
    const std::vector<WarpStep>& warps = scene.inspection->warps;
    if (at.warp >= std::ssize(warps))
        refuse({},
               fmt::format("--warp {}: the block has {}, counted from 0", at.warp, counted(std::ssize(warps), "warp")));
    const std::int64_t steps = warps[at.warp].steps;
    if (options.step && (*options.step < 1 || *options.step > steps))
        refuse({}, fmt::format("--step {}: warp {} makes {} there, counted from 1", *options.step, at.warp,
                               counted(steps, "request")));
    at.step = options.step ? *options.step - 1 : at.step;
    session.selection().goTo(at);
    waitForResult(session);
}

/// A picture of the window shows the text, which must then agree with the figures.
void writeIntoText(Document& document, const Overrides& overrides)
{
    for (const auto& [keyword, value] : {std::pair("gpu", overrides.gpu), std::pair("kernel", overrides.kernel)}) {
        if (value)
            document.setSetting(keyword, *value);
    }
    for (const auto& [keyword, shape] : {std::pair("block", overrides.block), std::pair("grid", overrides.grid)}) {
        if (shape)
            document.setSetting(keyword, shapeSetting(*shape));
    }
    if (overrides.mode)
        document.setSetting("mode", overrides.mode == Mode::Written ? "written" : "compiled");
    for (const auto& [name, value] : overrides.values)
        document.apply(editParameter(document.text(), name, value));
}

void showPanels(MainWindow& window, const ExportOptions& options)
{
    const QString& view = options.view->name;
    if (view == "window") {
        writeIntoText(window.session().document(), options.overrides);
        waitForResult(window.session());
        window.resize(options.sheet.width.value_or(window.width()), options.sheet.height.value_or(window.height()));
    }
    window.show();
    window.resetLayout();
    if (view == "generations")
        showComparison(window);
    if (!options.sweep.isEmpty() && !window.findChild<SweepPanel*>()->choose(options.sweep))
        refuse({}, fmt::format("--sweep {}: the text sets no whole number of that name", options.sweep.toStdString()));
    waitForView(window, *options.view);
    // Each round lays out one more level of nested widgets.
    for (int round = 0; round < kDeepestLayout; ++round)
        QCoreApplication::sendPostedEvents();
}

QByteArray contentsOf(MainWindow& window, const ExportOptions& options)
{
    if (options.format == Format::Markdown)
        return QByteArray::fromStdString(summaryOf(window));
    if (options.view->widget)
        showPanels(window, options);
    if (!isAvailable(*options.view, window))
        refuse({}, "there is no " + options.view->subject.toStdString());
    if (options.format == Format::Csv)
        return QByteArray::fromStdString(options.view->table(window));
    const Figure figure = options.view->picture(window, options.sheet);
    return options.format == Format::Svg ? svgOf(figure, options.scale) : pngOf(imageOf(figure, options.scale));
}

} // namespace

Loader loaderFor(const ExportOptions& options, Loader loader)
{
    // What a sweep or a comparison overrides stays.
    return [given = options.overrides, loader = std::move(loader)](Source source) {
        Overrides& own = source.overrides;
        const auto fill = [](auto& value, const auto& fallback) { value = value ? value : fallback; };
        fill(own.gpu, given.gpu);
        fill(own.block, given.block);
        fill(own.grid, given.grid);
        fill(own.kernel, given.kernel);
        fill(own.mode, given.mode);
        own.values.insert(given.values.begin(), given.values.end());
        return loader(source);
    };
}

Expected<void> exportFrom(MainWindow& window, const ExportOptions& options)
{
    Session& session = window.session();
    if (const QString& input = session.document().path();
        !input.isEmpty() && QFileInfo(input) == QFileInfo(options.output))
        return failure({}, "--export would replace the file that it reads");
    window.resize(1440, 900);
    return catchRefusal([&] {
               waitForResult(session);
               selectAccess(session, options);
               selectRequest(session, options);
               return contentsOf(window, options);
           })
        .and_then([&](const QByteArray& contents) {
            return writeFile(options.output, contents).transform_error([&](const QString& cause) {
                return Diagnostic{{}, QString("cannot write %1: %2").arg(options.output, cause).toStdString()};
            });
        });
}

} // namespace warplens::ui
