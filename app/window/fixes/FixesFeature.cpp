#include "app/window/fixes/FixesFeature.h"

#include "app/window/MainWindow.h"
#include "app/window/fixes/BaselinePanel.h"
#include "app/window/fixes/FixesPanel.h"
#include "app/window/fixes/LayoutExplorer.h"
#include "app/window/fixes/SweepPanel.h"
#include "app/window/fixes/WritersPicture.h"
#include "app/window/views/Pictures.h"
#include "app/window/views/Stage.h"
#include "app/window/widgets/PanelColumn.h"

#include <QMenu>

namespace warplens::ui {
namespace {

/// An entry in the View menu with a button on a view's heading. `update` learns whether it is on and applies.
void addViewSwitch(MainWindow& window, GridView& view, const QString& caption, const QString& entry,
                   const std::function<bool()>& applies, const std::function<void(bool)>& update)
{
    QAction* action = window.menu(MainWindow::Menu::View).addAction(entry);
    action->setCheckable(true);
    QPushButton* button = linkButton(caption, [action] { action->toggle(); });
    button->setCheckable(true);
    button->setToolTip(action->iconText());
    view.addHeadingWidget(button);
    const auto follow = [=] {
        action->setEnabled(applies());
        button->setVisible(applies());
        button->setChecked(action->isChecked());
        update(action->isChecked() && applies());
    };
    QObject::connect(action, &QAction::toggled, button, follow);
    QObject::connect(&window.session(), &Session::shownChanged, button, follow);
    follow();
}

void addWriters(MainWindow& window)
{
    Session& session = window.session();
    GridView& view = window.stage().threadsView();
    addViewSwitch(
        window, view, QObject::tr("Writers"), QObject::tr("Show &Who Wrote Each Value"),
        [&session] {
            const Result* result = session.shown().get();
            return result != nullptr && result->scene.hasAccess() &&
                   isSharedLoad(result->scene.program(), result->scene.access());
        },
        [&stage = window.stage()](bool isOn) { stage.setThreadsPicture(isOn ? writersPicture : threadsPicture); });
}

void addExplorer(MainWindow& window, Reviewer& reviewer)
{
    auto* explorer = new LayoutExplorer(window.session(), reviewer);
    window.addUnderStage(explorer);
    addViewSwitch(
        window, window.stage().arrayView(), QObject::tr("Rearrange"), QObject::tr("Try a Pitch or a &Swizzle"),
        [explorer] { return explorer->hasArray(); }, [explorer](bool isOn) { explorer->setVisible(isOn); });
}

void addApplyCommand(MainWindow& window, Reviewer& reviewer)
{
    QAction* action = window.menu(MainWindow::Menu::Tools).addAction(QObject::tr("&Apply the Best Fix"));
    action->setShortcut(QKeySequence("Ctrl+Shift+F"));
    action->setEnabled(false);
    QObject::connect(action, &QAction::triggered, &reviewer, [&reviewer] {
        const std::shared_ptr<const Reviewer::Outcome> outcome = reviewer.outcome();
        reviewer.apply(*outcome->kernel, *outcome->review.revisions().front());
    });
    for (const auto signal : {&Reviewer::outcomeChanged, &Reviewer::currencyChanged}) {
        QObject::connect(&reviewer, signal, action, [action, &reviewer] {
            action->setEnabled(reviewer.isCurrent() && !reviewer.outcome()->review.revisions().empty());
        });
    }
}

} // namespace

void addFixes(MainWindow& window, Measuring& measuring)
{
    Session& session = window.session();
    auto* reviewer = new Reviewer(session, &window);
    auto* sweep = new SweepPanel(session, measuring);
    auto* baseline = new BaselinePanel(session, measuring);
    // At the top, so that no panel that comes and goes moves them from under the pointer.
    window.rightColumn().add(new FixesPanel(session, *reviewer), 1);
    window.rightColumn().add(sweep, 2);
    window.rightColumn().add(baseline, 3);
    window.rightColumn().show();
    QObject::connect(reviewer, &Reviewer::aboutToApply, baseline, [baseline] {
        if (!baseline->isPinned())
            baseline->pin();
    });

    QMenu& tools = window.menu(MainWindow::Menu::Tools);
    tools.addSeparator();
    addApplyCommand(window, *reviewer);
    tools.addAction(QObject::tr("S&weep…"), sweep, &SweepPanel::offerChoices);
    tools.addAction(QObject::tr("&Pin as Baseline"), baseline, &BaselinePanel::pin);
    tools.addAction(QObject::tr("&Unpin the Baseline"), baseline, &BaselinePanel::unpin);
    window.menu(MainWindow::Menu::View).addSeparator();
    addWriters(window);
    addExplorer(window, *reviewer);
}

} // namespace warplens::ui
