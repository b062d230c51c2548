#include "gpu/driver/Driver.h"

#include "gpu/SharedLibrary.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

namespace warplens::measuring {
namespace {

#ifdef _WIN32
constexpr auto kLibrary = "nvcuda.dll";
#else
constexpr auto kLibrary = "libcuda.so.1";
#endif

std::unexpected<Diagnostic> missing(std::string message)
{
    return failure({}, std::move(message), Diagnostic::Kind::MissingTool);
}

std::unexpected<Diagnostic> noDevice()
{
    return missing("No NVIDIA GPU: the driver is installed, but it sees no device");
}

/// Returns the name of a function that the library lacks, or nothing.
const char* resolveAll(const SharedLibrary& library, Driver& driver)
{
    const char* lacking = nullptr;
    const auto resolve = [&](auto& function, const char* name) {
        if (!library.resolve(function, name))
            lacking = name;
    };
    resolve(driver.init, "cuInit");
    resolve(driver.getErrorString, "cuGetErrorString");
    resolve(driver.deviceGetCount, "cuDeviceGetCount");
    resolve(driver.deviceGet, "cuDeviceGet");
    resolve(driver.deviceGetName, "cuDeviceGetName");
    resolve(driver.deviceGetAttribute, "cuDeviceGetAttribute");
    resolve(driver.deviceTotalMem, "cuDeviceTotalMem_v2");
    resolve(driver.primaryCtxRetain, "cuDevicePrimaryCtxRetain");
    resolve(driver.ctxSetCurrent, "cuCtxSetCurrent");
    resolve(driver.memGetInfo, "cuMemGetInfo_v2");
    resolve(driver.memAlloc, "cuMemAlloc_v2");
    resolve(driver.memFree, "cuMemFree_v2");
    resolve(driver.memsetD8, "cuMemsetD8_v2");
    resolve(driver.memcpyHtoD, "cuMemcpyHtoD_v2");
    resolve(driver.memcpyDtoH, "cuMemcpyDtoH_v2");
    resolve(driver.memcpyDtoD, "cuMemcpyDtoD_v2");
    resolve(driver.moduleLoadDataEx, "cuModuleLoadDataEx");
    resolve(driver.moduleUnload, "cuModuleUnload");
    resolve(driver.moduleGetFunction, "cuModuleGetFunction");
    resolve(driver.moduleGetGlobal, "cuModuleGetGlobal_v2");
    resolve(driver.funcSetAttribute, "cuFuncSetAttribute");
    resolve(driver.launchKernel, "cuLaunchKernel");
    resolve(driver.eventCreate, "cuEventCreate");
    resolve(driver.eventRecord, "cuEventRecord");
    resolve(driver.eventQuery, "cuEventQuery");
    resolve(driver.eventElapsedTime, "cuEventElapsedTime");
    return lacking;
}

Expected<Driver> loadDriver()
{
    const char* chosen = std::getenv("WARPLENS_CUDA_DRIVER");
    const auto library = SharedLibrary::open({chosen != nullptr && *chosen != '\0' ? chosen : kLibrary});
    if (!library)
        return missing("No NVIDIA driver: " + library.error());
    Driver driver{};
    if (const char* lacking = resolveAll(*library, driver))
        return missing(fmt::format("NVIDIA driver too old: {} has no {}", library->name(), lacking));
    const int error = driver.init(0);
    if (error == Driver::kNoDevice)
        return noDevice();
    if (error != 0)
        return missing("NVIDIA driver does not start: " + driver.errorText(error));
    return driver;
}

} // namespace

Expected<const Driver*> Driver::find()
{
    static const Expected<Driver> driver = loadDriver();
    return driver.transform([](const Driver& loaded) { return &loaded; });
}

Expected<std::vector<Device>> Driver::devices() const
{
    int count = 0;
    deviceGetCount(&count);
    std::vector<Device> found;
    for (int index = 0; index < count; ++index) {
        int device = 0;
        std::array<char, 256> name{};
        std::size_t bytes = 0;
        if (deviceGet(&device, index) != 0 || deviceGetName(name.data(), name.size() - 1, device) != 0)
            continue;
        deviceTotalMem(&bytes, device);
        found.push_back({.index = index,
                         .name = name.data(),
                         .capability = 10 * attribute(Attribute::Major, index) + attribute(Attribute::Minor, index),
                         .multiprocessors = attribute(Attribute::Multiprocessors, index),
                         .l2Bytes = attribute(Attribute::L2Bytes, index),
                         .memoryBytes = static_cast<std::int64_t>(bytes)});
    }
    if (found.empty())
        return noDevice();
    return found;
}

int Driver::attribute(Attribute attribute, int index) const
{
    int device = 0;
    int value = 0;
    return deviceGet(&device, index) == 0 && deviceGetAttribute(&value, attribute, device) == 0 ? value : 0;
}

std::string Driver::errorText(int error) const
{
    const char* text = nullptr;
    getErrorString(error, &text);
    return fmt::format("{} (CUDA error {})", text != nullptr ? text : "unknown error", error);
}

Expected<std::vector<Device>> findDevices()
{
    return Driver::find().and_then([](const Driver* driver) { return driver->devices(); });
}

} // namespace warplens::measuring
