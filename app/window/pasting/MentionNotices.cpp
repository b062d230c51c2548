#include "app/window/pasting/MentionNotices.h"

#include "app/window/fixes/SideWork.h"
#include "app/window/model/Text.h"
#include "core/base/Wording.h"
#include "core/sketch/StatedLaunch.h"

namespace warplens::ui {

MentionNotices::MentionNotices(Session& session) : NoticeList("Mentions"), m_session(session)
{
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, [this] {
        m_job.run([kernel = m_kernel](const std::stop_token&) { return mentionsIn(*kernel); },
                  [this](const auto& mentions) { offer(mentions); });
    });
    connect(&session, &Session::resultChanged, this, &MentionNotices::follow);
}

void MentionNotices::follow()
{
    const auto kernel = m_session.result() ? m_session.result()->scene.kernel : nullptr;
    const auto earlier = std::exchange(m_kernel, kernel);
    if (kernel == nullptr) {
        m_delay.stop();
        m_job.cancel();
        offer({});
    } else if (kernel != earlier) {
        // A notice on show may just have been answered, and must not linger.
        m_delay.start(earlier != nullptr && notices().empty() ? kSideWorkDelay : std::chrono::milliseconds(0));
    }
}

std::vector<MentionNotices::Mention> MentionNotices::mentionsIn(const Kernel& kernel)
{
    const Settings& settings = kernel.settings;
    const Launch& launch = kernel.launch;
    std::vector<Mention> mentions;
    if (const Gpu* gpu = settings.gpu ? nullptr : gpuMentionedIn(kernel.source.text);
        gpu != nullptr && gpu != launch.gpu)
        mentions.push_back({"gpu", "a GPU like " + gpu->title(), std::string(gpu->id), std::string(launch.gpu->id)});
    const StatedLaunch stated = settings.block && settings.grid ? StatedLaunch() : launchStatedIn(kernel.source.text);
    const auto addShape = [&](const std::string& keyword, bool isSet, std::optional<Dim3> shape, Dim3 present) {
        if (!isSet && shape && *shape != present)
            mentions.push_back(
                {keyword, "a " + keyword + " of " + shapeText(*shape), shapeSetting(*shape), shapeSetting(present)});
    };
    addShape("block", settings.block.has_value(), stated.block, launch.block);
    addShape("grid", settings.grid.has_value(), stated.grid, launch.grid);
    return mentions;
}

void MentionNotices::offer(const std::vector<Mention>& mentions)
{
    const auto settle = [this, mentions](std::string Mention::* value) {
        std::string text = m_session.document().text();
        for (const Mention& mention : mentions)
            text = applyEdits(text, {editSetting(text, mention.keyword, mention.*value)});
        m_session.document().replaceText(text);
    };
    std::vector<std::string> descriptions(mentions.size());
    std::ranges::transform(mentions, descriptions.begin(), &Mention::description);
    const Notice notice{Notice::Tone::Warning,
                        "The text mentions " + qt(listed(descriptions)) + ", which this verdict is not for.",
                        {{mentions.size() == 1 ? "Use it" : "Use them", std::bind_front(settle, &Mention::value)},
                         {"Ignore", std::bind_front(settle, &Mention::presentValue)}}};
    setNotices(mentions.empty() ? std::vector<Notice>() : std::vector{notice});
}

} // namespace warplens::ui
