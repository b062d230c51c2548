#include "gpu/SharedLibrary.h"

#ifdef _WIN32
#include <filesystem>
#include <system_error>
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace warplens {
namespace {

std::expected<void*, std::string> openLibrary(const std::string& name)
{
#ifdef _WIN32
    const std::filesystem::path path(std::u8string(name.begin(), name.end()));
    if (HMODULE handle = LoadLibraryW(path.c_str()))
        return handle;
    return std::unexpected(name + ": " + std::system_category().message(static_cast<int>(GetLastError())));
#else
    if (void* handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL))
        return handle;
    return std::unexpected(dlerror());
#endif
}

} // namespace

SharedLibrary::SharedLibrary(void* handle, std::string name) : m_handle(handle), m_name(std::move(name)) {}

std::expected<SharedLibrary, std::string> SharedLibrary::open(const std::vector<std::string>& candidates)
{
    std::string firstReason;
    for (const std::string& candidate : candidates) {
        const auto handle = openLibrary(candidate);
        if (handle)
            return SharedLibrary(*handle, candidate);
        if (firstReason.empty())
            firstReason = handle.error();
    }
    return std::unexpected(firstReason);
}

void* SharedLibrary::symbol(const char* name) const
{
#ifdef _WIN32
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(m_handle), name));
#else
    return dlsym(m_handle, name);
#endif
}

} // namespace warplens
