#pragma once

#include "core/base/Dim3.h"
#include "gpu/driver/Driver.h"

#include <chrono>
#include <functional>
#include <memory>
#include <span>

namespace warplens::measuring {

/// One GPU, opened for the calling thread. Every function reports a failure with `refuse`.
class Context {
public:
    /// Gives back device memory or code when it goes.
    using Owner = std::shared_ptr<void>;

    struct Memory {
        DeviceAddress address = 0;
        std::int64_t bytes = 0;
        Owner owner;
    };

    struct Function {
        Driver::Handle handle = nullptr;
        Owner module;
        int sharedBytes = 0; ///< Of dynamic shared memory, for each launch.
    };

    Context(int device, std::chrono::duration<double> timeLimit);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    const Device& device() const { return m_device; }
    int maxSharedBytes() const;
    std::int64_t freeBytes();
    /// After a fault or a hang, CUDA serves this process no more. A new process works again.
    bool hasFailed() const { return m_hasFailed; }

    /// `purpose` completes "too little GPU memory for …".
    Memory allocate(std::int64_t bytes, std::string_view purpose);
    void fill(const Memory& memory, std::uint8_t value);
    void upload(DeviceAddress to, std::span<const std::byte> bytes);
    void download(std::span<std::byte> bytes, DeviceAddress from);
    void copy(DeviceAddress to, const Memory& from);

    /// `image` is PTX or machine code.
    Function load(const std::string& image, const std::string& entry, std::int64_t sharedBytes);
    /// A `__device__` or `__constant__` variable of the function's module.
    std::optional<Memory> variable(const Function& function, const std::string& name);

    void launch(const Function& function, Dim3 grid, Dim3 block, std::span<void*> arguments);
    /// Waits for the launches that `work` makes, up to the time limit, and returns their microseconds on the GPU.
    double time(const std::function<void()>& work);

private:
    void check(int error, std::string_view action);
    void waitFor(Driver::Handle event);

    const Driver* m_driver = nullptr;
    Device m_device;
    std::chrono::duration<double> m_timeLimit;
    Driver::Handle m_start = nullptr;
    Driver::Handle m_end = nullptr;
    bool m_hasFailed = false;
};

} // namespace warplens::measuring
