#pragma once

#include "gpu/measurement/Recording.h"

namespace warplens::measuring {

/// An address in the GPU's memory.
using DeviceAddress = std::uint64_t;

/// The functions of the CUDA driver that WarpLens calls. They are declared here, after NVIDIA's Driver API reference,
/// so that building needs no CUDA header. Each returns 0 or an error code.
struct Driver {
    using Handle = void*;

    static constexpr int kOutOfMemory = 2;
    static constexpr int kNoDevice = 100;
    static constexpr int kNotFound = 500;
    static constexpr int kNotReady = 600;

    enum class Attribute {
        SharedBytesPerBlock = 8,
        Multiprocessors = 16,
        L2Bytes = 38,
        Major = 75,
        Minor = 76,
        MostSharedBytesPerBlock = 97,
    };

    int (*init)(unsigned flags);
    int (*getErrorString)(int error, const char** text);
    int (*deviceGetCount)(int* count);
    int (*deviceGet)(int* device, int index);
    int (*deviceGetName)(char* name, int size, int device);
    int (*deviceGetAttribute)(int* value, Attribute attribute, int device);
    int (*deviceTotalMem)(std::size_t* bytes, int device);
    int (*primaryCtxRetain)(Handle* context, int device);
    int (*ctxSetCurrent)(Handle context);
    int (*memGetInfo)(std::size_t* free, std::size_t* total);
    int (*memAlloc)(DeviceAddress* address, std::size_t bytes);
    int (*memFree)(DeviceAddress address);
    int (*memsetD8)(DeviceAddress address, unsigned char value, std::size_t bytes);
    int (*memcpyHtoD)(DeviceAddress to, const void* from, std::size_t bytes);
    int (*memcpyDtoH)(void* to, DeviceAddress from, std::size_t bytes);
    int (*memcpyDtoD)(DeviceAddress to, DeviceAddress from, std::size_t bytes);
    int (*moduleLoadDataEx)(Handle* module, const void* image, unsigned options, int* names, void** values);
    int (*moduleUnload)(Handle module);
    int (*moduleGetFunction)(Handle* function, Handle module, const char* name);
    int (*moduleGetGlobal)(DeviceAddress* address, std::size_t* bytes, Handle module, const char* name);
    int (*funcSetAttribute)(Handle function, int attribute, int value);
    int (*launchKernel)(Handle function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                        unsigned blockY, unsigned blockZ, unsigned sharedBytes, Handle stream, void** arguments,
                        void** extra);
    int (*eventCreate)(Handle* event, unsigned flags);
    int (*eventRecord)(Handle event, Handle stream);
    int (*eventQuery)(Handle event);
    int (*eventElapsedTime)(float* milliseconds, Handle start, Handle end);

    /// Loads and starts the driver once. The environment variable WARPLENS_CUDA_DRIVER can name its library.
    static Expected<const Driver*> find();

    /// Never empty: it fails with what is missing.
    Expected<std::vector<Device>> devices() const;
    int attribute(Attribute attribute, int index) const;
    /// The driver's own words for an error code.
    std::string errorText(int error) const;
};

/// The NVIDIA GPUs of this machine. Nothing runs on them.
Expected<std::vector<Device>> findDevices();

} // namespace warplens::measuring
