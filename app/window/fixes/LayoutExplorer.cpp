#include "app/window/fixes/LayoutExplorer.h"

#include "app/window/fixes/BitsDiagram.h"
#include "app/window/fixes/FixesPanel.h"
#include "app/window/fixes/SideWork.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/NumberBox.h"
#include "app/window/widgets/Pill.h"

namespace warplens::ui {
namespace {

constexpr int kMostPadding = 64;
constexpr int kMostSwizzledBits = 7;
constexpr int kLongestFlatRow = 32;

} // namespace

LayoutExplorer::LayoutExplorer(Session& session, Reviewer& reviewer)
    : m_session(session),
      m_reviewer(reviewer),
      m_pitch(new NumberBox(tr("Pitch"))),
      m_bits(swizzleBox(tr("Swizzled bits"), "B", &fixes::Swizzle::bits)),
      m_base(swizzleBox(tr("Lowest swizzled bit"), "M", &fixes::Swizzle::base)),
      m_shift(swizzleBox(tr("Swizzle shift"), "S", &fixes::Swizzle::shift)),
      m_diagram(new BitsDiagram),
      m_figures(new Pill),
      m_remark(plainLabel()),
      m_apply(linkButton(tr("Apply"), [this] { m_reviewer.apply(*m_kernel, *m_revision); }))
{
    setName(this, tr("Layout explorer"));
    m_pitch->setRoomFor("1000");
    m_pitch->setToolTip(tr("The elements from the start of one row to the start of the next"));
    connect(m_pitch, &NumberBox::edited, this, [this](qint64 pitch) {
        m_padding = pitch - rowLength();
        m_swizzle.bits = 0;
        tryLayout();
    });
    m_remark->setObjectName("Outcome");
    m_remark->setFont(textFont(kSmallPixels));
    m_remark->setWordWrap(true);
    m_remark->setMinimumWidth(1);

    QHBoxLayout* outcome = row({m_figures});
    outcome->addWidget(m_remark, 1);
    outcome->addWidget(m_apply);
    QVBoxLayout* controls = column({}, 3);
    controls->addLayout(
        row({mutedLabel(tr("Pitch")), m_pitch, mutedLabel(tr("Swizzle")), m_bits, m_base, m_shift, nullptr}, 4));
    controls->addLayout(outcome);
    QHBoxLayout* page = row({m_diagram}, 10);
    page->insertLayout(0, controls, 1);
    page->setContentsMargins(10, 6, 8, 4);
    setLayout(page);

    connect(&session, &Session::resultChanged, this, &LayoutExplorer::follow);
    connect(&session.document(), &Document::textChanged, this, &LayoutExplorer::reset);
    // Stepping, or leaving a card, ends any preview.
    connect(&session, &Session::shownChanged, this, [this] {
        if (m_revision && !m_session.isPreviewing())
            m_session.preview(m_revision->kernel->source.text);
    });
}

NumberBox* LayoutExplorer::swizzleBox(const QString& name, const QString& letter, int fixes::Swizzle::* part)
{
    auto* box = new NumberBox(name);
    box->setToolTip(tr("%1: the %2 of CuTe's Swizzle<B, M, S>, counted in elements").arg(name, letter));
    box->setWording([letter](qint64 value) { return letter + " " + QString::number(value); });
    box->setRoomFor("M 10");
    connect(box, &NumberBox::edited, this, [this, part](qint64 value) {
        m_swizzle.*part = static_cast<int>(value);
        m_padding = 0;
        tryLayout();
    });
    return box;
}

bool LayoutExplorer::hasArray() const
{
    const Result* result = m_session.result().get();
    return result != nullptr && result->scene.hasAccess() && result->scene.access().space == Space::Shared &&
           result->scene.access().buffer != kNone;
}

void LayoutExplorer::follow()
{
    if (!isVisible() || !hasArray())
        return;
    const Scene& scene = m_session.result()->scene;
    if (scene.kernel == m_kernel && scene.access().buffer == m_array)
        return;
    m_kernel = scene.kernel;
    m_array = scene.access().buffer;
    reset();
}

void LayoutExplorer::reset()
{
    m_job.cancel();
    if (std::exchange(m_revision, std::nullopt))
        m_session.endPreview();
    if (m_kernel == nullptr || !isVisible())
        return;
    m_padding = 0;
    m_swizzle = {0, 0, fixes::bitsFor(rowLength())};
    showControls();
    m_figures->hide();
    m_apply->setEnabled(false);
    m_remark->setText(tr("Try a pitch or a swizzle on %1.").arg(qt(array().name)));
}

std::int64_t LayoutExplorer::rowLength() const
{
    const BankLayout banks = bankLayoutOf(*m_kernel->launch.gpu);
    return array().shape.size() > 1
               ? array().shape.back()
               : std::clamp((banks.banks << banks.bankShift) / array().elementBytes, 1, kLongestFlatRow);
}

void LayoutExplorer::showControls()
{
    const int size = array().elementBytes;
    const BankLayout banks = bankLayoutOf(*m_kernel->launch.gpu);
    const int indexBits = fixes::bitsFor(array().bytes.value_or(m_kernel->launch.gpu->maxSharedBytes) / size);
    m_pitch->showValue(rowLength() + m_padding, rowLength(), rowLength() + kMostPadding);
    m_bits->showValue(m_swizzle.bits, 0, std::min(kMostSwizzledBits, indexBits - m_swizzle.base));
    m_base->showValue(m_swizzle.base, 0, indexBits - std::max(m_swizzle.bits, 1));
    m_shift->showValue(m_swizzle.shift, 0, indexBits);
    const bool isRegular = std::has_single_bit(static_cast<unsigned>(size));
    m_diagram->setBits({indexBits, isRegular ? ((banks.banks - 1) << banks.bankShift) / size : 0, m_swizzle.term()});
}

std::optional<fixes::Layout> LayoutExplorer::chosenLayout() const
{
    const int unit = array().elementBytes;
    if (m_swizzle.bits > 0)
        return fixes::Layout{fixes::XorMap{{m_swizzle.term()}}, unit};
    if (m_padding == 0)
        return std::nullopt;
    if (array().shape.size() < 2)
        return fixes::Layout{fixes::PeriodicPadding{rowLength(), m_padding}, unit};
    fixes::RowPadding rule{array().shape, std::vector<std::int64_t>(array().shape.size())};
    rule.padding.back() = m_padding;
    return fixes::Layout{rule, unit};
}

void LayoutExplorer::tryLayout()
{
    const std::optional<fixes::Layout> layout = chosenLayout();
    if (!layout || !m_session.isCurrent()) {
        const fixes::Swizzle chosen = m_swizzle;
        reset();
        m_swizzle = {0, chosen.base, chosen.shift};
        showControls();
        return;
    }
    showControls();
    m_apply->setEnabled(false);
    m_job.run(
        [kernel = m_kernel, array = m_array, layout, loader = m_session.loader()](const std::stop_token& stop) {
            return catchRefusal([&] {
                const Analysis before = orRefuse(analyze(*kernel, quickOptions(stop)));
                return Trial{orRefuse(fixWithLayout({*kernel, before, loader, quickOptions(stop)}, array, *layout)),
                             before};
            });
        },
        [this](const Expected<Trial>& trial) { showTrial(trial); });
}

void LayoutExplorer::showTrial(const Expected<Trial>& trial)
{
    m_figures->setVisible(trial.has_value());
    m_apply->setEnabled(trial.has_value());
    if (!trial) {
        m_revision.reset();
        m_session.endPreview();
        m_remark->setText(qt(trial.error().message));
        return;
    }
    const fixes::Fix& fix = trial->fix;
    m_revision = fix.revision;
    m_session.preview(fix.revision.kernel->source.text);
    m_figures->setBadge(badgeOfFix(trial->before, fix));
    m_remark->setText(qt(fix.text.code + ", " + fixes::priceText(trial->before, *fix.revision.analysis)));
}

void LayoutExplorer::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), 7, theme().page, theme().border);
}

void LayoutExplorer::hideEvent(QHideEvent* /*event*/)
{
    m_kernel = nullptr;
    reset();
}

void LayoutExplorer::showEvent(QShowEvent* /*event*/)
{
    follow();
}

} // namespace warplens::ui
