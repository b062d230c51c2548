#include "app/window/export/Exports.h"

#include "app/window/MainWindow.h"
#include "app/window/comparison/ComparisonDialog.h"
#include "app/window/export/GridSheet.h"
#include "app/window/fixes/FixesPanel.h"
#include "app/window/fixes/SweepPanel.h"
#include "app/window/fixes/WritersPicture.h"
#include "app/window/measure/CostChart.h"
#include "app/window/measure/MeasuredPanel.h"
#include "app/window/model/Text.h"
#include "app/window/panels/AccessesPanel.h"
#include "app/window/panels/FindingsPanel.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/PicturePainter.h"
#include "app/window/views/Pictures.h"
#include "core/report/Csv.h"
#include "core/report/Markdown.h"

#include <QCoreApplication>
#include <QTableView>

namespace warplens::ui {
namespace {

using Suits = decltype(Export::suits);

const Result& resultOf(MainWindow& window)
{
    return *window.session().result();
}

/// The selected access, or else the global one that the window shows with it.
const Scene* sceneFor(const Suits& suits, MainWindow& window)
{
    for (const Scene* scene : {&resultOf(window).scene, &resultOf(window).companion}) {
        if (scene->hasAccess() && suits(scene->program(), scene->access()))
            return scene;
    }
    return nullptr;
}

bool isAny(const Program&, const Access&)
{
    return true;
}

bool isOnChip(const Program&, const Access& access)
{
    return access.space == Space::Shared || access.space == Space::Constant;
}

Export gridExport(Export view, std::unique_ptr<Picture> (*makePicture)(const Scene&))
{
    view.picture = [suits = view.suits, makePicture](MainWindow& window, const SheetOptions& options) {
        const bool showsCost = makePicture != writersPicture;
        return figureOf(gridSheet(window.session(), makePicture(*sceneFor(suits, window)), showsCost), options);
    };
    return view;
}

QStringList smallPrintOf(MainWindow& window)
{
    return ui::smallPrintOf(resultOf(window).kernel(), resultOf(window).analysis());
}

Export panelExport(Export view)
{
    view.picture = [title = view.title, find = view.widget](MainWindow& window, const SheetOptions& options) {
        QWidget* widget = find(window);
        auto* table = widget->findChild<QTableView*>();
        const Figure panel = table != nullptr ? figureOf(*table, title) : figureOfPanel(*widget, title);
        return figureOf({title, {}, smallPrintOf(window), panel.size.width(), [&](QSize) { return Figure(panel); }},
                        options);
    };
    return view;
}

template <typename Widget>
QWidget* shown(MainWindow& window)
{
    auto* widget = window.findChild<Widget*>();
    return widget != nullptr && widget->isVisible() && widget->isEnabled() ? widget : nullptr;
}

/// For a panel that follows the text later than the grids do.
template <typename Panel>
QWidget* shownAndCurrent(MainWindow& window)
{
    return window.findChild<Panel*>()->isCurrent() ? shown<Panel>(window) : nullptr;
}

/// The window's own list is narrow, and may hold back some fixes.
Figure fixesFigure(MainWindow& window, const SheetOptions& options)
{
    constexpr int kListWidth = 480;
    const std::shared_ptr<QWidget> list = window.findChild<FixesPanel*>()->fullCopy();
    const auto body = [&](QSize room) {
        list->setAttribute(Qt::WA_DontShowOnScreen);
        list->show();
        list->setFixedSize(room.width(), list->heightForWidth(room.width()));
        Figure figure = figureOfPanel(*list, {});
        figure.paint = [list, paint = figure.paint](QPainter& painter) { paint(painter); };
        return figure;
    };
    return figureOf({"Fixes", {}, smallPrintOf(window), kListWidth, body}, options);
}

QWidget* sweepChart(MainWindow& window)
{
    return window.findChild<SweepPanel*>()->currentChart();
}

/// The window's own chart is small, so another is laid out at the size of the picture.
Figure chartFigure(const CostChart& original, const QString& title, QSize size)
{
    const auto chart = std::make_shared<CostChart>();
    chart->setAttribute(Qt::WA_DontShowOnScreen);
    chart->setFixedSize(size.shrunkBy({0, kHeadingHeight, 0, 0}));
    chart->setColumns(original.columns(), original.sharesAxis());
    chart->setCurrent(original.current());
    chart->show();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    const auto paint = [=](QPainter& painter) {
        drawLine(painter, {0, 0, size.width(), kHeadingHeight - 4}, title, textFont(kTextPixels, QFont::DemiBold),
                 theme().text);
        painter.setRenderHint(QPainter::Antialiasing);
        chart->render(&painter, chart->rect().translated(0, kHeadingHeight));
    };
    return {title, size, paint};
}

Figure sweepFigure(MainWindow& window, const SheetOptions& options)
{
    constexpr int kChartWidth = 640;
    const SweepPanel& panel = *window.findChild<SweepPanel*>();
    const QString title = "Sweep of " + qt(panel.shownSweep().axis.name);
    const auto body = [&](QSize room) {
        return chartFigure(*panel.currentChart(), title,
                           {room.width(), options.height ? room.height() : room.width() / 2});
    };
    return figureOf({title, {}, QStringList(panel.caption()) + smallPrintOf(window), kChartWidth, body}, options);
}

std::string sweepTable(MainWindow& window)
{
    return sweepCsv(resultOf(window).kernel(), window.findChild<SweepPanel*>()->shownSweep(), std::nullopt);
}

QWidget* finishedComparison(MainWindow& window)
{
    auto* dialog = window.findChild<ComparisonDialog*>();
    return dialog != nullptr && dialog->isVisible() && dialog->comparison() != nullptr ? dialog : nullptr;
}

template <auto write>
std::string ofAnalysis(MainWindow& window)
{
    return write(resultOf(window).kernel(), resultOf(window).analysis());
}

std::string threadsTable(MainWindow& window)
{
    const Scene& scene = resultOf(window).scene;
    return threadsCsv(*scene.kernel, scene.access(), *scene.inspection);
}

std::string generationsTable(MainWindow& window)
{
    return comparisonCsv(*window.findChild<ComparisonDialog*>()->comparison());
}

Figure windowFigure(MainWindow& window, const SheetOptions&)
{
    return figureOf(window, window.session().document().title());
}

} // namespace

std::span<const Export> allExports()
{
    static const std::vector<Export> exports{
        gridExport({"request", "Request", "memory access", isAny}, requestPicture),
        gridExport({"banks", "Banks", "access to shared or constant memory", isOnChip}, banksPicture),
        gridExport({"segments", "Segments", "access to global memory", std::not_fn(isOnChip)}, segmentsPicture),
        gridExport({"threads", "Threads", "memory access", isAny, {}, {}, threadsTable}, threadsPicture),
        gridExport({"array", "Array", "memory access", isAny}, arrayPicture),
        gridExport({"writers", "Writers", "load from shared memory", isSharedLoad}, writersPicture),
        panelExport({"accesses", "Accesses", "result", {}, shown<AccessesPanel>, {}, ofAnalysis<accessesCsv>}),
        panelExport({"findings", "Findings", "result", {}, shown<FindingsPanel>, {}, ofAnalysis<findingsCsv>}),
        {"fixes", "Fixes", "list of fixes", {}, shownAndCurrent<FixesPanel>, fixesFigure},
        {"sweep", "Sweep", "sweep; name a parameter with --sweep", {}, sweepChart, sweepFigure, sweepTable},
        panelExport({"timings",
                     "Timings",
                     "timing; measure the text and save its timings first",
                     {},
                     shownAndCurrent<MeasuredPanel>}),
        panelExport({"generations", "Generations", "comparison", {}, finishedComparison, {}, generationsTable}),
        {"window", "Whole Window", "window", {}, std::mem_fn(&QWidget::window), windowFigure}};
    return exports;
}

const Export* findExport(const QString& name)
{
    const auto found = std::ranges::find(allExports(), name.trimmed().toLower(), &Export::name);
    return found == allExports().end() ? nullptr : &*found;
}

bool hasFreshResult(MainWindow& window)
{
    // A glimpse would list the accesses that it did not reach with no requests.
    const Session& session = window.session();
    return session.isCurrent() && !session.error() && !session.result()->analysis().isCutShort();
}

bool isAvailable(const Export& view, MainWindow& window)
{
    return hasFreshResult(window) &&
           (view.suits ? sceneFor(view.suits, window) != nullptr : view.widget(window) != nullptr);
}

std::string summaryOf(MainWindow& window)
{
    return ofAnalysis<markdownSummary>(window);
}

} // namespace warplens::ui
