#include "app/window/presentation/Playback.h"

#include "app/window/model/Text.h"
#include "app/window/views/Services.h"
#include "core/base/Wording.h"

namespace warplens::ui {

bool serveNeighbour(Session& session, bool isForward)
{
    if (session.scene() == nullptr)
        return false;
    Selection& selection = session.selection();
    const int served = selection.served().value_or(0) + (isForward ? 1 : -1);
    if (served < 0 || served > std::ssize(servicesOf(session.scene()->step().schedule)))
        return false;
    // Passing through "not playing" stops the stepper's timer.
    selection.setServed({});
    selection.setServed(served > 0 ? std::optional(served) : std::nullopt);
    return true;
}

QString playbackText(const Scene& scene, std::optional<int> served)
{
    const Launch& launch = scene.kernel->launch;
    QStringList parts;
    if (launch.warps() > 1)
        parts << QString("Warp %1 of %2").arg(scene.inspection->at.warp).arg(launch.warps());
    if (scene.step().steps > 1)
        parts << QString("step %1 of %2").arg(scene.inspection->at.step + 1).arg(qt(scene.stepCount()));
    for (const auto& [name, value] : scene.step().loopValues)
        parts << qt(name) + " = " + qt(value);
    const std::vector<LaneMask> services = servicesOf(scene.step().schedule);
    if (served > 0 && *served <= std::ssize(services)) {
        const QString unit = qt(transactionName(*launch.gpu, scene.access().space));
        parts << QString("%1 %2 of %3 serves %4")
                     .arg(unit)
                     .arg(*served)
                     .arg(services.size())
                     .arg(qt(laneList(services[*served - 1])));
    }
    return capitalised(parts.join("  ·  "));
}

} // namespace warplens::ui
