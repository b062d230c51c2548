// Stands in for the CUDA driver where there is no GPU. It runs nothing: every shared request takes 3 cycles, and every
// timed stretch 100 microseconds. WARPLENS_MOCK_GPU chooses what goes wrong.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

using Handle = void*;
using Address = std::uint64_t;

constexpr std::size_t kMemoryBytes = std::size_t{8} << 30;
constexpr std::uint32_t kCyclesOfSharedReplay = 3 * 48 * 32 * 32;

bool isScenario(std::string_view name)
{
    const char* scenario = std::getenv("WARPLENS_MOCK_GPU");
    return scenario != nullptr && scenario == name;
}

std::size_t freeBytes()
{
    return isScenario("full") ? std::size_t{1} << 20 : kMemoryBytes;
}

template <typename T, typename Value>
int give(T* result, Value value)
{
    *result = static_cast<T>(value);
    return 0;
}

int token = 0;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are the driver's.
// clang-format off
extern "C" {

int cuInit(unsigned) { return isScenario("none") ? 100 : isScenario("mismatch") ? 803 : 0; }
int cuGetErrorString(int error, const char** text) { return give(text, error == 700 ? "an illegal memory access was encountered" : "mock error"); }
int cuDeviceGetCount(int* count) { return give(count, isScenario("two") ? 2 : 1); }
int cuDeviceGet(int* device, int index) { return give(device, index); }
int cuDeviceGetName(char* name, int size, int device) { std::strncpy(name, device == 0 ? "Mock H" : "Mock <b>A</b>", size); return 0; }
int cuDeviceTotalMem_v2(std::size_t* bytes, int) { return give(bytes, kMemoryBytes); }
int cuDevicePrimaryCtxRetain(Handle* context, int) { return give(context, &token); }
int cuCtxSetCurrent(Handle) { return 0; }
int cuMemGetInfo_v2(std::size_t* free, std::size_t* total) { return give(free, freeBytes()) + give(total, kMemoryBytes); }
int cuMemAlloc_v2(Address* address, std::size_t bytes) { return bytes > freeBytes() ? 2 : give(address, 256); }
int cuMemFree_v2(Address) { return 0; }
int cuMemsetD8_v2(Address, unsigned char, std::size_t) { return 0; }
int cuMemcpyHtoD_v2(Address, const void*, std::size_t) { return 0; }
int cuMemcpyDtoH_v2(void* to, Address, std::size_t bytes) { std::fill_n(static_cast<std::uint32_t*>(to), bytes / 4, kCyclesOfSharedReplay); return 0; }
int cuMemcpyDtoD_v2(Address, Address, std::size_t) { return 0; }
int cuModuleLoadDataEx(Handle* module, const void*, unsigned, int*, void**) { return give(module, &token); }
int cuModuleUnload(Handle) { return 0; }
int cuModuleGetFunction(Handle* function, Handle, const char*) { return give(function, &token); }
int cuModuleGetGlobal_v2(Address* address, std::size_t* bytes, Handle, const char*) { return give(address, 256) + give(bytes, 65536); }
int cuFuncSetAttribute(Handle, int, int) { return 0; }
int cuLaunchKernel(Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle, void**, void**) { return 0; }
int cuEventCreate(Handle* event, unsigned) { return give(event, &token); }
int cuEventRecord(Handle, Handle) { return 0; }
int cuEventQuery(Handle) { return isScenario("hang") ? 600 : isScenario("fault") ? 700 : 0; }
int cuEventElapsedTime(float* milliseconds, Handle, Handle) { return give(milliseconds, 0.1); }
// clang-format on

int cuDeviceGetAttribute(int* value, int attribute, int device)
{
    switch (attribute) {
    case 16: return give(value, 4);
    case 38: return give(value, 4 << 20);
    case 75: return give(value, device == 0 ? 9 : 8);
    case 76: return give(value, 0);
    default: return give(value, 227 << 10);
    }
}
}
// NOLINTEND(readability-identifier-naming)
