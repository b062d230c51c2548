#include "app/window/widgets/NoticeList.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"
#include "app/window/widgets/FlowLayout.h"

namespace warplens::ui {
namespace {

class Strip : public QWidget {
public:
    explicit Strip(Notice::Tone tone) : m_tone(tone) {}

protected:
    void paintEvent(QPaintEvent*) override
    {
        const QColor colour = m_tone == Notice::Tone::Error     ? theme().error
                              : m_tone == Notice::Tone::Warning ? theme().warning
                                                                : theme().accent;
        QPainter painter(this);
        drawBox(painter, rect(), 6, theme().faded(colour, 0.07), theme().faded(colour, 0.35));
    }

private:
    Notice::Tone m_tone;
};

bool readTheSame(const Notice& a, const Notice& b)
{
    return a.tone == b.tone && a.text == b.text &&
           std::ranges::equal(a.offers, b.offers, {}, &Notice::Offer::text, &Notice::Offer::text);
}

} // namespace

NoticeList::NoticeList(const QString& name, QWidget* parent) : QWidget(parent)
{
    setName(this, name);
    setLayout(column({}, 3));
    hide();
}

void NoticeList::setNotices(std::vector<Notice> notices)
{
    const bool looksTheSame = std::ranges::equal(notices, m_notices, readTheSame);
    m_notices = std::move(notices);
    if (looksTheSame)
        return;
    clearLayout(*layout());
    // NOLINTNEXTLINE(modernize-loop-convert): the offers keep the index
    for (std::size_t index = 0; index < m_notices.size(); ++index) {
        const Notice& notice = m_notices[index];
        auto* flow = new FlowLayout(2);
        flow->setContentsMargins(9, 4, 6, 4);
        QLabel* label = plainLabel(notice.text);
        label->setFont(textFont(kSmallPixels));
        label->setWordWrap(true);
        flow->addWidget(label);
        for (std::size_t offer = 0; offer < notice.offers.size(); ++offer) {
            flow->addWidget(linkButton(notice.offers[offer].text, [this, index, offer] {
                const auto take = m_notices[index].offers[offer].take; // Taking it can replace the notices.
                take();
            }));
        }
        auto* strip = new Strip(notice.tone);
        strip->setLayout(flow);
        layout()->addWidget(strip);
        strip->show();
    }
    setVisible(!m_notices.empty());
}

} // namespace warplens::ui
