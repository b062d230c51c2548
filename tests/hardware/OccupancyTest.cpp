#include "core/hardware/Occupancy.h"

#include <QTest>
#include <fmt/format.h>

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#define WARPLENS_HAS_CALCULATOR
#endif

using namespace warplens;

namespace {

#ifdef WARPLENS_HAS_CALCULATOR
/// Absent for a GPU that the calculator does not know.
std::optional<int> calculatedBlocks(const Gpu& gpu, int threads, int sharedBytes, int registers)
{
    cudaOccDeviceProp device;
    device.computeMajor = gpu.capability / 10;
    device.computeMinor = gpu.capability % 10;
    device.maxThreadsPerBlock = gpu.maxThreads();
    device.maxThreadsPerMultiprocessor = gpu.multiprocessor.warps * gpu.lanes;
    device.regsPerBlock = gpu.capability == 53 || gpu.capability == 62 ? 32 * 1024 : 64 * 1024;
    device.regsPerMultiprocessor = gpu.multiprocessor.registers;
    device.warpSize = gpu.lanes;
    device.sharedMemPerBlock = 48 * 1024;
    device.sharedMemPerMultiprocessor = gpu.multiprocessor.sharedBytes;
    device.numSms = 1;
    device.sharedMemPerBlockOptin = gpu.maxSharedBytes;
    device.reservedSharedMemPerBlock = gpu.capability >= 80 ? 1024 : 0;
    cudaOccFuncAttributes function;
    function.maxThreadsPerBlock = gpu.maxThreads();
    function.numRegs = registers;
    function.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    function.maxDynamicSharedSizeBytes = gpu.maxSharedBytes;
    const cudaOccDeviceState state;
    cudaOccResult result{};
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state, threads, sharedBytes) !=
        CUDA_OCC_SUCCESS)
        return std::nullopt;
    return result.activeBlocksPerMultiprocessor;
}
#endif

} // namespace

class OccupancyTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheToolkit()
    {
#ifdef WARPLENS_HAS_CALCULATOR
        int compared = 0;
        for (const Gpu& gpu : allGpus())
            for (int threads = 1; threads <= 1024; threads += threads < 32 ? 31 : threads % 64 == 0 ? 17 : 47)
                for (const int registers : {8, 16, 25, 32, 40, 56, 64, 72, 97, 128, 168, 255})
                    for (const int shared : {0, 1, 1000, 4096, 4224, 12'345, 32'768, 49'152, 70'000, 101'376, 200'000})
                        if (const std::optional<int> blocks = calculatedBlocks(gpu, threads, shared, registers)) {
                            if (const int ours = occupancyOf(gpu, threads, shared, registers)->blocks; ours != *blocks)
                                QFAIL(fmt::format("{}, {} threads, {} registers, {} bytes: {} blocks, not {}", gpu.id,
                                                  threads, registers, shared, ours, *blocks)
                                          .c_str());
                            ++compared;
                        }
        qInfo("%d launches compared", compared);
        QVERIFY(compared > 50'000);
#else
        QSKIP("cuda_occupancy.h is not installed");
#endif
    }

    void namesItsLimit()
    {
        QCOMPARE(describe(*occupancyOf(defaultGpu(), 256, 48 * 1024)), "at most 50%, limited by shared memory");
        QCOMPARE(describe(*occupancyOf(defaultGpu(), 256, 0, 128)), "25%, limited by registers");
        QCOMPARE(describe(*occupancyOf(defaultGpu(), 32, 0, 16)), "50%, limited by the blocks an SM holds");
        QCOMPARE(describe(*occupancyOf(*findGpu("sm_10"), 256, 0, 11)), "67%, limited by registers");
        QVERIFY(!occupancyOf(*findGpu("gfx942"), 256, 0));
    }
};

QTEST_APPLESS_MAIN(OccupancyTest)
#include "OccupancyTest.moc"
