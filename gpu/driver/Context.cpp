#include "gpu/driver/Context.h"

#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <thread>

namespace warplens::measuring {
namespace {

constexpr int kOldestCapability = 50;
constexpr int kFirstFault = 700; ///< The driver's codes for what a kernel did wrong start here.
constexpr int kTooFewResources = 701;
constexpr int kStoppedByDisplay = 702;
constexpr int kJitErrorLog = 5;
constexpr int kJitErrorLogBytes = 6;
constexpr int kMaxDynamicSharedBytes = 8;
constexpr int kSharedBytesWithoutAsking = 48 << 10;

Device deviceNumber(const Driver& driver, int index)
{
    const std::vector<Device> devices = orRefuse(driver.devices());
    const auto device = std::ranges::find(devices, index, &Device::index);
    if (device == devices.end()) {
        refuse({},
               fmt::format("No GPU number {}: this machine has {}, numbered from 0", index,
                           counted(std::ssize(devices), "GPU")),
               Diagnostic::Kind::MissingTool);
    }
    if (device->capability < kOldestCapability) {
        refuse({}, fmt::format("GPU too old: measuring needs compute capability 5.0, which {} lacks", device->name),
               Diagnostic::Kind::MissingTool);
    }
    return *device;
}

} // namespace

Context::Context(int device, std::chrono::duration<double> timeLimit)
    : m_driver(orRefuse(Driver::find())), m_device(deviceNumber(*m_driver, device)), m_timeLimit(timeLimit)
{
    int handle = 0;
    Driver::Handle context = nullptr;
    check(m_driver->deviceGet(&handle, device), "open the GPU");
    // The context lasts as long as the process: releasing it is slow, and would wait for a kernel that hangs.
    check(m_driver->primaryCtxRetain(&context, handle), "open the GPU");
    check(m_driver->ctxSetCurrent(context), "open the GPU");
    check(m_driver->eventCreate(&m_start, 0), "create a timer");
    check(m_driver->eventCreate(&m_end, 0), "create a timer");
}

int Context::maxSharedBytes() const
{
    return std::max(m_driver->attribute(Driver::Attribute::MostSharedBytesPerBlock, m_device.index),
                    m_driver->attribute(Driver::Attribute::SharedBytesPerBlock, m_device.index));
}

std::int64_t Context::freeBytes()
{
    std::size_t free = 0;
    std::size_t total = 0;
    check(m_driver->memGetInfo(&free, &total), "ask for the free memory");
    return static_cast<std::int64_t>(free);
}

Context::Memory Context::allocate(std::int64_t bytes, std::string_view purpose)
{
    DeviceAddress address = 0;
    const int error = m_driver->memAlloc(&address, std::max<std::size_t>(bytes, 1));
    if (error == Driver::kOutOfMemory) {
        refuse({}, fmt::format("too little GPU memory for {}: it needs {}, and {} has {} free", purpose,
                               byteSize(bytes), m_device.name, byteSize(freeBytes())));
    }
    check(error, "allocate memory");
    const auto release = [this, address](void*) {
        if (!m_hasFailed)
            m_driver->memFree(address);
    };
    return {address, bytes, Owner(nullptr, release)};
}

void Context::fill(const Memory& memory, std::uint8_t value)
{
    if (memory.bytes > 0)
        check(m_driver->memsetD8(memory.address, value, memory.bytes), "fill memory");
}

void Context::upload(DeviceAddress to, std::span<const std::byte> bytes)
{
    check(m_driver->memcpyHtoD(to, bytes.data(), bytes.size()), "copy to the GPU");
}

void Context::download(std::span<std::byte> bytes, DeviceAddress from)
{
    check(m_driver->memcpyDtoH(bytes.data(), from, bytes.size()), "copy from the GPU");
}

void Context::copy(DeviceAddress to, const Memory& from)
{
    check(m_driver->memcpyDtoD(to, from.address, from.bytes), "copy on the GPU");
}

Context::Function Context::load(const std::string& image, const std::string& entry, std::int64_t sharedBytes)
{
    std::array<char, 2048> log{};
    std::array names{kJitErrorLog, kJitErrorLogBytes};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes numbers in the place of pointers.
    std::array values{static_cast<void*>(log.data()), reinterpret_cast<void*>(log.size() - 1)};
    Driver::Handle module = nullptr;
    if (const int error = m_driver->moduleLoadDataEx(&module, image.c_str(), names.size(), names.data(), values.data()))
        refuse({}, fmt::format("the driver cannot load the code: {} {}", m_driver->errorText(error), log.data()));

    const auto unload = [this](void* loaded) {
        if (!m_hasFailed)
            m_driver->moduleUnload(loaded);
    };
    Function function{.module = Owner(module, unload), .sharedBytes = static_cast<int>(sharedBytes)};
    check(m_driver->moduleGetFunction(&function.handle, module, entry.c_str()), "find the kernel");
    // Static shared memory counts towards the allowance, so even a small dynamic size may need asking for.
    const int refused = m_driver->funcSetAttribute(function.handle, kMaxDynamicSharedBytes, function.sharedBytes);
    if (sharedBytes > kSharedBytesWithoutAsking)
        check(refused, "reserve shared memory");
    return function;
}

std::optional<Context::Memory> Context::variable(const Function& function, const std::string& name)
{
    DeviceAddress address = 0;
    std::size_t bytes = 0;
    const int error = m_driver->moduleGetGlobal(&address, &bytes, function.module.get(), name.c_str());
    if (error == Driver::kNotFound)
        return std::nullopt;
    check(error, "find a variable");
    return Memory{address, static_cast<std::int64_t>(bytes), function.module};
}

void Context::launch(const Function& function, Dim3 grid, Dim3 block, std::span<void*> arguments)
{
    check(m_driver->launchKernel(function.handle, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                 function.sharedBytes, nullptr, arguments.data(), nullptr),
          "launch the kernel");
}

double Context::time(const std::function<void()>& work)
{
    check(m_driver->eventRecord(m_start, nullptr), "start the timer");
    work();
    check(m_driver->eventRecord(m_end, nullptr), "stop the timer");
    waitFor(m_end);
    float milliseconds = 0;
    check(m_driver->eventElapsedTime(&milliseconds, m_start, m_end), "read the timer");
    return 1000.0 * milliseconds;
}

/// The driver's own waits have no time limit.
void Context::waitFor(Driver::Handle event)
{
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    int state = 0;
    while ((state = m_driver->eventQuery(event)) == Driver::kNotReady) {
        const auto waited = std::chrono::steady_clock::now() - start;
        if (waited > m_timeLimit) {
            m_hasFailed = true;
            refuse({}, fmt::format("the kernel did not end within {:g} s, and was abandoned", m_timeLimit.count()));
        }
        if (waited > 5ms)
            std::this_thread::sleep_for(1ms);
    }
    check(state, "run the kernel");
}

void Context::check(int error, std::string_view action)
{
    if (error == 0)
        return;
    const std::string text = m_driver->errorText(error);
    if (error == Driver::kOutOfMemory)
        refuse({}, fmt::format("too little GPU memory to {}", action));
    if (error < kFirstFault || error == kTooFewResources)
        refuse({}, fmt::format("cannot {}: {}", action, text));
    m_hasFailed = true;
    if (error == kStoppedByDisplay)
        refuse({}, "the kernel ran too long for a GPU that drives a display, and the driver stopped it");
    refuse({}, fmt::format("the GPU reported a fault: {}", text));
}

} // namespace warplens::measuring
