#include "core/hardware/Cost.h"
#include "core/hardware/Schedule.h"
#include "tests/hardware/ReferenceRules.h"
#include "tests/support/Dice.h"
#include "tests/support/MeasuredRequests.h"

#include <QTest>

#include <numeric>
#include <set>

using namespace warplens;
using namespace warplens::test;

namespace {

constexpr int kRequestsForEachGpu = 300;

Request randomRequest(Dice& dice, const Gpu& gpu, Space space)
{
    Request request{.space = space,
                    .operation = dice.among({Operation::Load, Operation::Load, Operation::Store, Operation::Atomic,
                                             Operation::AtomicIncrement})};
    request.width = isAtomic(request.operation) ? 4 : dice.among({1, 2, 4, 4, 8, 16});
    request.active = (dice.among({~LaneMask{0}, dice.bits(), dice.bits() & dice.bits()}) & firstLanes(gpu.lanes)) |
                     laneBit(dice.between(0, 31));
    const int start = dice.among({0, 0, 1, 16, dice.between(0, 300)});
    const int stride = dice.among({0, 1, 1, 1, 2, 3, 8, 16, 32, 33, 64});
    const int sharing = dice.among({1, 1, 2, 4});
    const int flipped = dice.among({0, 0, 1, 2});
    const int noise = dice.among({0, 0, 3, 200, 1 << 30});
    for (int lane = 0; lane < gpu.lanes; ++lane)
        request.address[lane] =
            (std::int64_t{start} + (lane & ~flipped) / sharing * stride + dice.between(0, noise)) * request.width;
    return request;
}

int sum(const std::vector<int>& numbers)
{
    return std::accumulate(numbers.begin(), numbers.end(), 0);
}

} // namespace

class HardwareTest : public QObject {
    Q_OBJECT

    static void addEveryGpu()
    {
        QTest::addColumn<int>("number");
        for (int number = 0; number < std::ssize(allGpus()); ++number)
            QTest::newRow(std::string(allGpus()[number].id).c_str()) << number;
    }

private slots:
    void cyclesMatchTheH200()
    {
        int compared = 0;
        for (const MeasuredRequest& measured : measuredRequests()) {
            if (!measured.cycles)
                continue;
            const double tolerance = measured.request.space == Space::Constant ? 0.3 : 0.15;
            QVERIFY2(std::abs(costOf(measured.request, defaultGpu()).cycles - *measured.cycles) <= tolerance,
                     measured.row.c_str());
            ++compared;
        }
        QVERIFY(compared > 1400);
    }

    void sharedCostMatchesTheReference_data() { addEveryGpu(); }
    void sharedCostMatchesTheReference()
    {
        QFETCH(int, number);
        const Gpu& gpu = allGpus()[number];
        Dice dice(number);
        for (int round = 0; round < kRequestsForEachGpu; ++round) {
            const Request request = randomRequest(dice, gpu, Space::Shared);
            const std::vector<int> depths = referenceDepths(request, gpu);
            const Cost cost = costOf(request, gpu);
            QCOMPARE(cost.transactions, sum(depths));
            QCOMPARE(cost.conflicts, sum(depths) - std::ssize(depths));
            QCOMPARE(cost.worst, std::ranges::max(depths));
        }
    }

    void globalCostMatchesTheReference_data() { addEveryGpu(); }
    void globalCostMatchesTheReference()
    {
        QFETCH(int, number);
        const Gpu& gpu = allGpus()[number];
        Dice dice(number);
        for (int round = 0; round < kRequestsForEachGpu; ++round) {
            const Request request = randomRequest(dice, gpu, Space::Global);
            const std::vector<int> sizes = referenceTransactions(request, gpu);
            std::set<std::int64_t> addresses;
            std::set<std::int64_t> lines;
            forEachLane(request.active, [&](int lane) {
                addresses.insert(request.address[lane]);
                lines.insert(request.address[lane] / 128);
            });
            const Cost cost = costOf(request, gpu);
            QCOMPARE(cost.transactions, std::ssize(sizes));
            QCOMPARE(cost.bytesMoved, sum(sizes));
            QCOMPARE(cost.bytesUsed, std::ssize(addresses) * request.width);
            QCOMPARE(cost.lines, std::ssize(lines));
        }
    }

    void scheduleAgreesWithTheCount_data() { addEveryGpu(); }
    void scheduleAgreesWithTheCount()
    {
        QFETCH(int, number);
        const Gpu& gpu = allGpus()[number];
        Dice dice(number + 1000);
        for (int round = 0; round < kRequestsForEachGpu; ++round) {
            const Request request =
                randomRequest(dice, gpu, dice.among({Space::Shared, Space::Shared, Space::Global, Space::Constant}));
            const Schedule schedule = scheduleOf(request, gpu);
            auto drawn = std::ssize(schedule.transactions);
            LaneMask served = 0;
            for (const Transaction& transaction : schedule.transactions)
                served |= transaction.lanes;
            for (const Phase& phase : schedule.phases) {
                drawn += std::ssize(phase.wavefronts);
                for (const Wavefront& wavefront : phase.wavefronts) {
                    std::set<int> banks;
                    for (const BankCell& cell : wavefront.cells) {
                        QVERIFY(banks.insert(cell.bank).second);
                        QCOMPARE(cell.lanes & ~phase.lanes, LaneMask{0});
                        served |= cell.lanes;
                    }
                }
            }
            const Cost cost = costOf(request, gpu);
            QCOMPARE(drawn, cost.transactions);
            QCOMPARE(served, request.active);
            QCOMPARE(std::ranges::max(schedule.severity), cost.severity);
        }
    }

    void costRepeatsWithItsPeriod_data() { addEveryGpu(); }
    void costRepeatsWithItsPeriod()
    {
        QFETCH(int, number);
        const Gpu& gpu = allGpus()[number];
        Dice dice(number + 2000);
        for (int round = 0; round < kRequestsForEachGpu; ++round) {
            const Request request =
                randomRequest(dice, gpu, dice.among({Space::Shared, Space::Global, Space::Constant}));
            Request moved = request;
            const int shift = dice.between(-40, 40) * costPeriod(gpu, request.space);
            for (std::int64_t& address : moved.address)
                address += shift;
            QVERIFY(costOf(moved, gpu) == costOf(request, gpu));
        }
    }

    void findsGpusByName_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("id");
        for (const auto& [name, id] :
             std::initializer_list<std::pair<const char*, const char*>>{{"SM_90a", "sm_90"},
                                                                        {"8.6", "sm_86"},
                                                                        {"h100", "sm_90"},
                                                                        {"NVIDIA GeForce RTX 4090", "sm_89"},
                                                                        {"rtx3080ti", "sm_86"},
                                                                        {"sm_35_8BYTE", "sm_35_8byte"},
                                                                        {"K40", "sm_35"},
                                                                        {"Fermi", "sm_20"},
                                                                        {"MI300X", "gfx942"},
                                                                        {"A100-SXM4-80GB", "sm_80"},
                                                                        {"GTX Titan X", "sm_52"},
                                                                        {"sm_99", ""},
                                                                        {"H10", ""},
                                                                        {"", ""}})
            QTest::newRow(name) << name << id;
    }
    void findsGpusByName()
    {
        QFETCH(QString, name);
        QFETCH(QString, id);
        const Gpu* gpu = findGpu(name.toStdString());
        QCOMPARE(gpu == nullptr ? "" : std::string(gpu->id), id.toStdString());
    }

    void findsAGpuInProse()
    {
        QCOMPARE(gpuMentionedIn("With a 100 x 100 matrix my GTX295 reports serialised warps.")->id, "sm_13");
        QCOMPARE(gpuMentionedIn("The card has compute capability 1.1.")->id, "sm_11");
        QCOMPARE(gpuMentionedIn("It takes 2.0 ms for 4090 rows."), nullptr);
    }
};

QTEST_APPLESS_MAIN(HardwareTest)
#include "HardwareTest.moc"
