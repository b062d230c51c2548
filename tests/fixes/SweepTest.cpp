#include "core/analysis/Sweep.h"
#include "tests/fixes/Reviewed.h"

#include <QTest>

using namespace warplens;
using namespace warplens::test;

namespace {

const Source kPadded{"//@ block 32 32\n//@ set PAD = 0 in 0..16\n__shared__ float t[32][32 + PAD];\nt[tx][ty] = 0;"};

Expected<Sweep> swept(const Source& source, std::string_view axis)
{
    return parseSweepAxis(axis, orRefuse(loadKernel(source)).launch).and_then([&](SweepAxis parsed) {
        return sweep(source, std::move(parsed), kSketchLoader);
    });
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void costsFollowTheCommonDivisorWithTheBanks()
    {
        const Sweep result = orRefuse(swept(kPadded, "PAD=0..63"));
        QCOMPARE(result.points.size(), 64);
        for (int padding = 0; padding < 64; ++padding) {
            QCOMPARE(result.points[padding].perRequest(Space::Shared), std::gcd(padding, 32));
            QCOMPARE(result.points[padding].sharedBytes, 128 * (32 + padding));
        }
        QCOMPARE(result.best(Space::Shared), 1);
    }

    void readsAxes_data()
    {
        QTest::addColumn<QString>("axis");
        QTest::addColumn<QString>("labels");
        QTest::newRow("spaces") << " PAD = -1 .. 1 " << "-1,0,1";
        QTest::newRow("step") << "PAD=0..9:4" << "0,4,8";
        QTest::newRow("list") << "PAD=8, 2" << "8,2";
        QTest::newRow("shapes") << "Block=32x8,64" << "32 × 8,64";
        QTest::newRow("sizes") << "block=32..96:32" << "32,64,96";
        QTest::newRow("all shapes") << "block" << "1 × 8,2 × 4,4 × 2,8";
        QTest::newRow("backwards") << "PAD=4..1" << "";
        QTest::newRow("no step") << "PAD=1..4:0" << "";
        QTest::newRow("no name") << "1..4" << "";
        QTest::newRow("no number") << "PAD=1..x" << "";
        QTest::newRow("too many") << "PAD=-9000000000000000000..9000000000000000000" << "";
    }

    void readsAxes()
    {
        QFETCH(QString, axis);
        QFETCH(QString, labels);
        QStringList read;
        for (const SweepValue& value :
             parseSweepAxis(axis.toStdString(), {.block = {4, 2}}).value_or(SweepAxis()).values)
            read << QString::fromStdString(value.label());
        QCOMPARE(read.join(','), labels);
    }

    void blockShapesCoverTheSameThreads()
    {
        const Source source{"//@ block 16 16\n//@ grid 16 16\nfloat* g;\n"
                            "g[(by * blockDim.y + ty) * 256 + bx * blockDim.x + tx] = 0;"};
        const Sweep result = orRefuse(swept(source, "block"));
        for (const SweepPoint& point : result.points)
            QCOMPARE(point.total(Space::Global).bytesUsed, 256 * 256 * 4);
        QCOMPARE(result.axis.values[*result.best(Space::Global)].label(), "8 × 32");
    }

    void keepsGoingPastValuesThatFail()
    {
        const Sweep result = orRefuse(swept(kPadded, "PAD=-40,-1,2"));
        QVERIFY(result.points[0].refusal);
        QVERIFY(!result.points[1].errors.empty());
        QCOMPARE(result.best(Space::Shared), 2);
        QVERIFY(!swept(kPadded, "PDA=0..3"));
    }
};

QTEST_APPLESS_MAIN(SweepTest)
#include "SweepTest.moc"
