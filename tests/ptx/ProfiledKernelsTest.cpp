#include "tests/ptx/Support.h"

#include <QTest>

#include <future>

using namespace warplens;
using namespace warplens::test;

/// Whole kernels against Nsight Compute's totals, which harness/profile_kernels.py collects.
class ProfiledKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void matchesTheProfiler_data()
    {
        QTest::addColumn<QStringList>("row");
        for (const std::vector<std::string>& cells : ptxTestTable("kernels/expected.tsv")) {
            QStringList row;
            for (const std::string& cell : cells)
                row.append(QString::fromStdString(cell));
            QTest::newRow(cells.front().c_str()) << row;
            // Libraries take seconds to compile, so they start at once and are found in the cache later.
            if (const Source source = ptxTestFile("kernels/" + cells.front());
                source.text.contains("namespace cg") || source.text.contains("cub::"))
                m_early.push_back(std::async(std::launch::async, refusalOf, source));
        }
    }

    void matchesTheProfiler()
    {
        QFETCH(QStringList, row);
        const Source source = ptxTestFile("kernels/" + row[0].toStdString());
        if (!isPtx(source))
            SKIP_WITHOUT_NVRTC();
        const Analysed result = analysedAsCompiled(source);
        for (const Finding& finding : result.analysis.findings)
            QFAIL(finding.message.c_str());
        QVERIFY(std::ranges::all_of(result.analysis.accesses, &Access::hasCounts));

        const Counts global = result.analysis.total(Space::Global);
        const QStringList totals{QString::number(result.analysis.total(Space::Shared).transactions),
                                 QString::number(global.requests), QString::number(global.transactions)};
        // A fifth column gives the reason for a known difference. The other space must still match.
        if (row.size() > 4) {
            QVERIFY(totals[0] == row[1] || totals.mid(1) == row.mid(2, 2));
            QEXPECT_FAIL("", qPrintable(row[4]), Continue);
        }
        QCOMPARE(totals.join(' '), row.mid(1, 3).join(' '));
    }

private:
    std::vector<std::future<std::string>> m_early;
};

QTEST_GUILESS_MAIN(ProfiledKernelsTest)
#include "ProfiledKernelsTest.moc"
