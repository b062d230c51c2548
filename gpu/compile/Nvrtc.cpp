#include "gpu/compile/Nvrtc.h"

#include "gpu/SharedLibrary.h"
#include "gpu/compile/Toolkit.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace warplens {
namespace {

using Handle = void*;
using SizeFunction = int(Handle, std::size_t*);
using BytesFunction = int(Handle, char*);
constexpr int kSuccess = 0;

template <typename Items, typename Text>
std::vector<const char*> pointersTo(const Items& items, Text text)
{
    std::vector<const char*> pointers;
    pointers.reserve(items.size());
    for (const auto& item : items)
        pointers.push_back(std::invoke(text, item).c_str());
    return pointers;
}

std::string fetchBytes(Handle program, SizeFunction* sizeOf, BytesFunction* read)
{
    std::size_t size = 0;
    if (sizeOf(program, &size) != kSuccess)
        return {};
    std::string bytes(size, '\0');
    return read(program, bytes.data()) == kSuccess ? bytes : std::string();
}

std::string fetchText(Handle program, SizeFunction* sizeOf, BytesFunction* read)
{
    std::string text = fetchBytes(program, sizeOf, read);
    text.resize(std::min(text.size(), text.find('\0')));
    return text;
}

} // namespace

struct Nvrtc::Functions {
    int (*version)(int*, int*) = nullptr;
    int (*targetCount)(int*) = nullptr;
    int (*targets)(int*) = nullptr;
    const char* (*errorText)(int) = nullptr;
    int (*create)(Handle*, const char*, const char*, int, const char* const*, const char* const*) = nullptr;
    int (*destroy)(Handle*) = nullptr;
    int (*addName)(Handle, const char*) = nullptr;
    int (*mangledName)(Handle, const char*, const char**) = nullptr;
    int (*compile)(Handle, int, const char* const*) = nullptr;
    SizeFunction* logSize = nullptr;
    BytesFunction* log = nullptr;
    SizeFunction* ptxSize = nullptr;
    BytesFunction* ptx = nullptr;
    SizeFunction* cubinSize = nullptr;
    BytesFunction* cubin = nullptr;

    bool resolve(const SharedLibrary& library)
    {
        return library.resolve(version, "nvrtcVersion") && library.resolve(targetCount, "nvrtcGetNumSupportedArchs") &&
               library.resolve(targets, "nvrtcGetSupportedArchs") &&
               library.resolve(errorText, "nvrtcGetErrorString") && library.resolve(create, "nvrtcCreateProgram") &&
               library.resolve(destroy, "nvrtcDestroyProgram") && library.resolve(addName, "nvrtcAddNameExpression") &&
               library.resolve(mangledName, "nvrtcGetLoweredName") && library.resolve(compile, "nvrtcCompileProgram") &&
               library.resolve(logSize, "nvrtcGetProgramLogSize") && library.resolve(log, "nvrtcGetProgramLog") &&
               library.resolve(ptxSize, "nvrtcGetPTXSize") && library.resolve(ptx, "nvrtcGetPTX") &&
               library.resolve(cubinSize, "nvrtcGetCUBINSize") && library.resolve(cubin, "nvrtcGetCUBIN");
    }
};

Expected<const Nvrtc*> Nvrtc::find()
{
    // Never destroyed: a compilation cannot be cancelled, so one may still be running when the program ends.
    static const auto* const kLoaded = new Expected<Nvrtc>(load());
    return kLoaded->transform([](const Nvrtc& nvrtc) { return &nvrtc; });
}

Expected<Nvrtc> Nvrtc::load()
{
    const auto missing = [](const std::string& reason) {
        return failure({},
                       fmt::format("NVRTC, the CUDA Toolkit's compiler library, was not found ({}). Install CUDA 12 or "
                                   "later, or set WARPLENS_NVRTC to the library's path",
                                   reason),
                       Diagnostic::Kind::MissingTool);
    };
    const auto library = SharedLibrary::open(nvrtcCandidates());
    if (!library)
        return missing(library.error());
    auto functions = std::make_shared<Functions>();
    int targetCount = 0;
    if (!functions->resolve(*library) || functions->targetCount(&targetCount) != kSuccess || targetCount <= 0)
        return missing(library->name() + " is too old, or is another library");

    Nvrtc nvrtc;
    functions->version(&nvrtc.m_version.first, &nvrtc.m_version.second);
    nvrtc.m_targets.resize(targetCount);
    functions->targets(nvrtc.m_targets.data());
    std::ranges::sort(nvrtc.m_targets);
    nvrtc.m_includeFolders = toolkitIncludeFolders(reinterpret_cast<const void*>(functions->version));
    nvrtc.m_functions = std::move(functions);
    return nvrtc;
}

int Nvrtc::nearestTarget(int capability) const
{
    const auto newer = std::ranges::upper_bound(m_targets, capability);
    return newer == m_targets.begin() ? m_targets.front() : *std::prev(newer);
}

std::string Nvrtc::version() const
{
    return fmt::format("{}.{}", m_version.first, m_version.second);
}

std::vector<std::string> Nvrtc::optionsFor(const NvrtcJob& job) const
{
    std::vector<std::string> options = job.options;
    const auto addUnlessGiven = [&](std::string_view name, std::string_view value) {
        if (std::ranges::none_of(job.options, [&](const std::string& given) { return given.starts_with(name); }))
            options.push_back(fmt::format("{}{}", name, value));
    };
    addUnlessGiven("-arch=",
                   fmt::format("{}_{}{}", job.wantsMachineCode ? "sm" : "compute", job.capability, job.variant));
    addUnlessGiven("-std=", "c++17");
    // NVRTC's own cache starts the driver, which takes longer than a small kernel does to compile.
    if (m_version >= std::pair(12, 9))
        options.emplace_back("-no-cache");
    for (const std::filesystem::path& folder : m_includeFolders)
        options.push_back("-I" + folder.string());
    return options;
}

NvrtcOutput Nvrtc::compile(const NvrtcJob& job) const
{
    const Functions& call = *m_functions;
    const auto headerTexts = pointersTo(job.headers, &NvrtcJob::Header::text);
    const auto headerNames = pointersTo(job.headers, &NvrtcJob::Header::name);
    Handle program = nullptr;
    int status = call.create(&program, job.text.c_str(), job.fileName.c_str(), static_cast<int>(job.headers.size()),
                             headerTexts.data(), headerNames.data());
    if (status != kSuccess)
        return {.log = call.errorText(status)};
    const std::unique_ptr<Handle, int (*)(Handle*)> owner(&program, call.destroy);

    if (!job.kernel.empty())
        call.addName(program, job.kernel.c_str());
    const std::vector<std::string> options = optionsFor(job);
    status = call.compile(program, static_cast<int>(options.size()), pointersTo(options, std::identity()).data());

    NvrtcOutput output{.succeeded = status == kSuccess, .log = fetchText(program, call.logSize, call.log)};
    if (!output.succeeded) {
        if (output.log.empty())
            output.log = call.errorText(status);
        return output;
    }
    output.ptx = fetchText(program, call.ptxSize, call.ptx);
    if (job.wantsMachineCode)
        output.cubin = fetchBytes(program, call.cubinSize, call.cubin);
    if (const char* entry = nullptr;
        !job.kernel.empty() && call.mangledName(program, job.kernel.c_str(), &entry) == kSuccess)
        output.entry = entry;
    return output;
}

} // namespace warplens
