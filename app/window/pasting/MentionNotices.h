#pragma once

#include "app/window/model/Session.h"
#include "app/window/widgets/NoticeList.h"

namespace warplens::ui {

/// Offers the GPU, the block and the grid that the text mentions, until a setting says otherwise.
class MentionNotices : public NoticeList {
public:
    explicit MentionNotices(Session& session);

private:
    struct Mention {
        std::string keyword;
        std::string description; ///< "a block of 256"
        std::string value;
        std::string presentValue;
    };

    static std::vector<Mention> mentionsIn(const Kernel& kernel);
    void follow();
    void offer(const std::vector<Mention>& mentions);

    Session& m_session;
    std::shared_ptr<const Kernel> m_kernel;
    QTimer m_delay;
    Job m_job;
};

} // namespace warplens::ui
