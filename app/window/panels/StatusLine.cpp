#include "app/window/panels/StatusLine.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"
#include "core/base/Wording.h"

#include <QProgressBar>

namespace warplens::ui {
namespace {

constexpr int kProgressSteps = 1000;

QString coverageOf(const Analysis& analysis)
{
    if (analysis.coveredBlocks == 0)
        return "Estimated from a glimpse of one block";
    if (!analysis.isComplete())
        return QString("Estimated from %1 of %2 blocks")
            .arg(qt(grouped(analysis.coveredBlocks)), qt(grouped(analysis.totalBlocks)));
    return analysis.totalBlocks == 1 ? "1 block analysed"
                                     : "All " + qt(grouped(analysis.totalBlocks)) + " blocks analysed";
}

QString summaryOf(const Result& result)
{
    const Analysis& analysis = result.analysis();
    QStringList parts{coverageOf(analysis)};
    for (const Space space : {Space::Shared, Space::Global}) {
        const Counts total = analysis.total(space);
        if (total.requests > 0 && !analysis.isCutShort()) {
            parts.append(QString("%1: %2, %3 excessive")
                             .arg(qt(nameOf(space)),
                                  qt(countedTransactions(total.transactions, *result.kernel().launch.gpu, space)),
                                  qt(grouped(total.transactions - total.ideal))));
        }
    }
    if (analysis.sharedBytes > 0)
        parts.append("shared memory " + qt(byteSize(analysis.sharedBytes)) + " a block");
    if (analysis.occupancy)
        parts.append("occupancy " + qt(describe(*analysis.occupancy)));
    return parts.join("  ·  ");
}

} // namespace

StatusLine::StatusLine(Session& session, QWidget* parent)
    : QStatusBar(parent),
      m_session(session),
      m_summary(mutedLabel()),
      m_progress(new QProgressBar),
      m_stop(linkButton("Stop analysing", [&session] { session.stopAnalysingLaunch(); }))
{
    setSizeGripEnabled(false);
    setFixedHeight(26);
    setFont(textFont(kSmallPixels));
    m_summary->setObjectName("Summary");
    m_summary->setIndent(10);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setRange(0, kProgressSteps);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(120, 6);
    addWidget(m_summary, 1);
    addPermanentWidget(m_progress);
    addPermanentWidget(m_stop);

    connect(&session, &Session::resultChanged, this, &StatusLine::showResult);
    connect(&session.document(), &Document::textChanged, this, [this] {
        // It repaints the whole window at once.
        if (m_progress->value() > 0)
            m_progress->reset();
    });
    connect(&session, &Session::progressed, this, [this](qint64 covered, qint64 total) {
        m_progress->setValue(static_cast<int>(kProgressSteps * (1.0 * covered / total)));
    });
    showResult();
}

void StatusLine::showResult()
{
    const Result* result = m_session.result().get();
    if (result != nullptr && result->isFirstLook && !m_session.error())
        return;
    m_summary->setText(result == nullptr ? "" : (m_session.error() ? "Stale  ·  " : "") + summaryOf(*result));
    m_summary->setToolTip(m_summary->text().replace("  ·  ", "\n"));
    const bool isWorking = result != nullptr && !result->analysis().isComplete() && m_session.isAnalysingLaunch();
    m_progress->setVisible(isWorking);
    m_stop->setVisible(isWorking);
}

} // namespace warplens::ui
