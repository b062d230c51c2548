#include "gpu/emit/ProgramCode.h"

#include "gpu/emit/DataCode.h"
#include "gpu/emit/KernelCode.h"
#include "gpu/emit/Names.h"
#include "gpu/measurement/Safety.h"

#include <fmt/format.h>

#include <sstream>

namespace warplens::matching {
namespace {

constexpr int kOldestForNvcc = 75;
constexpr std::int64_t kSharedBytesWithoutAsking = 48 << 10;

constexpr std::string_view kProgram = R"({heading}//
// Build and run:  nvcc -arch=sm_{capability} -o kernel kernel.cu && ./kernel

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

{kernel}
namespace host {{

using int64 = long long;
using uint64 = unsigned long long;

void check(cudaError_t error)
{{
    if (error != cudaSuccess) {{
        std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
        std::exit(1);
    }}
}}

void* allocate(size_t bytes)
{{
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    check(cudaMemset(memory, 0, bytes));
    return memory;
}}
{data}
void run()
{{
    // Each buffer is as large as the addresses that the launch reaches.
{setup}
    cudaEvent_t start, stop;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
    std::vector<float> times;
    for (int run = -2; run < 21; ++run) {{ // The first two warm up.
{restore}        check(cudaEventRecord(start));
        {launch}
        check(cudaEventRecord(stop));
        check(cudaEventSynchronize(stop));
        check(cudaGetLastError());
        if (run >= 0)
            check(cudaEventElapsedTime(&times.emplace_back(), start, stop));
    }}
    std::sort(times.begin(), times.end());
    std::printf("median %.2f us; half of 21 runs took %.2f to %.2f us\n", 1000 * times[10], 1000 * times[5], 1000 * times[15]);
}}

}} // namespace host

int main()
{{
    host::run();
}}
)";

constexpr std::string_view kUpload = R"(
template <typename T>
void upload(void* memory, int count, T (*element)(int))
{
    std::vector<T> values(count);
    for (int i = 0; i < count; ++i)
        values[i] = element(i);
    check(cudaMemcpy(memory, values.data(), count * sizeof(T), cudaMemcpyHostToDevice));
}
)";

constexpr std::string_view kCompiledKernel = R"(const char* const compiledPtx ={};

void setField(char* field, size_t bytes, unsigned long long bits)
{{
    std::copy_n((const char*)&bits, bytes, field);
}}
)";

/// The parts of the program in which a sketch and a compiled kernel differ.
struct Launcher {
    std::string kernel;
    LaunchPlan plan;
    std::string opening; ///< Statements before the buffers.
    std::string closing; ///< Statements after them.
    std::string launch;
    std::function<std::string(const LaunchPlan::Allocation&)> findSymbol;
};

std::string shapeCode(Dim3 shape)
{
    return fmt::format("dim3({}, {}, {})", shape.x, shape.y, shape.z);
}

Launcher sketchLauncher(const Kernel& kernel, const Analysis& analysis)
{
    KernelCode code = orRefuse(writeKernel(kernel, analysis));
    std::string arguments;
    for (std::size_t i = 0; i + 1 < code.argumentTypes.size(); ++i) {
        const std::string& type = code.argumentTypes[i];
        arguments += fmt::format("({}{}){}, ", type.starts_with("Bytes<") ? "matching::" : "", type,
                                 code.plan.arguments[i].name);
    }
    const std::int64_t sharedBytes = code.plan.dynamicSharedBytes;
    Launcher launcher{std::move(code.text), std::move(code.plan)};
    if (sharedBytes > kSharedBytesWithoutAsking) {
        launcher.closing =
            fmt::format("    check(cudaFuncSetAttribute({}, cudaFuncAttributeMaxDynamicSharedMemorySize, {}));\n",
                        code.name, sharedBytes);
    }
    launcher.launch = fmt::format("{}<<<{}, {}, {}>>>({}0);", code.name, shapeCode(kernel.launch.grid),
                                  shapeCode(kernel.launch.block), sharedBytes, arguments);
    launcher.findSymbol = [](const LaunchPlan::Allocation& allocation) {
        return fmt::format("cudaGetSymbolAddress(&{0}, matching::{0})", allocation.name);
    };
    return launcher;
}

/// One string literal for each line, as compilers limit the length of a single one.
std::string stringLines(const std::string& text)
{
    std::string code;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        code += "\n    \"";
        for (const char character : line) {
            if (character == '"' || character == '\\' || character == '?')
                code += '\\';
            code += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
        }
        code += "\\n\"";
    }
    return code;
}

Launcher compiledLauncher(const Kernel& kernel, const Analysis& analysis)
{
    Launcher launcher{fmt::format(kCompiledKernel, stringLines(kernel.ptx)), planCompiledLaunch(kernel, analysis)};
    launcher.opening = fmt::format(
        "    cudaLibrary_t library_; // This needs CUDA 12.8 or later.\n"
        "    cudaKernel_t kernel_;\n"
        "    check(cudaLibraryLoadData(&library_, ::compiledPtx, nullptr, nullptr, 0, nullptr, nullptr, 0));\n"
        "    check(cudaLibraryGetKernel(&kernel_, library_, \"{}\"));\n",
        kernel.program.entry);
    std::string arguments;
    int number = 0;
    for (const LaunchPlan::Argument& argument : launcher.plan.arguments) {
        const std::string name = fmt::format("argument{}_", ++number);
        launcher.closing +=
            fmt::format("    char {}[{}] = {{}}; // {}\n", name, argument.bytes, commentText(argument.name));
        for (const LaunchPlan::Field& field : argument.fields) {
            const std::string bits = field.allocation != kNone
                                         ? "(uint64)" + launcher.plan.allocations[field.allocation].name
                                         : std::to_string(field.bits) + "ull";
            launcher.closing +=
                fmt::format("    ::setField({} + {}, {}, {});\n", name, field.offset, field.bytes, bits);
        }
        arguments += name + ", ";
    }
    const std::int64_t sharedBytes = launcher.plan.dynamicSharedBytes;
    launcher.closing += fmt::format("    void* arguments_[] = {{{}nullptr}};\n", arguments);
    if (sharedBytes > 0) {
        launcher.closing += fmt::format("    check(cudaKernelSetAttributeForDevice(kernel_, "
                                        "cudaFuncAttributeMaxDynamicSharedMemorySize, {}, 0));\n",
                                        sharedBytes);
    }
    launcher.launch = fmt::format("check(cudaLaunchKernel((const void*)kernel_, {}, {}, arguments_, {}, nullptr));",
                                  shapeCode(kernel.launch.grid), shapeCode(kernel.launch.block), sharedBytes);
    launcher.findSymbol = [](const LaunchPlan::Allocation& allocation) {
        return fmt::format("cudaLibraryGetGlobal(&{}, nullptr, library_, \"{}\")", allocation.name, allocation.symbol);
    };
    return launcher;
}

std::string headingOf(const Kernel& kernel, const Analysis& analysis)
{
    const std::u8string file = kernel.source.path.filename().u8string();
    const std::string name = file.empty() ? "a text" : commentText(std::string(file.begin(), file.end()));
    std::string heading =
        fmt::format("// The kernel that matches {}, written by WarpLens. It makes the requests that were\n"
                    "// analysed, so a profiler counts what WarpLens predicts.\n",
                    name);
    for (const Assumption& assumption : kernel.program.assumptions)
        heading += fmt::format("// Assumed: {}\n", commentText(assumption.message));
    for (const Finding& finding : analysis.findings)
        heading += fmt::format("// Finding in line {}: {}\n", finding.span.line, commentText(finding.message));
    if (const auto whole = measuring::checkWholeKernel(kernel, analysis); !whole)
        heading += fmt::format("// Take care: {}\n", commentText(whole.error().message));
    return heading;
}

std::string programOrRefuse(const Kernel& kernel, const Analysis& analysis)
{
    if (const auto unknown = measuring::unknownAddresses(kernel, analysis))
        refuse(unknown->span, "no program can match: " + unknown->message);
    const Launcher launcher =
        kernel.mode == Mode::Compiled ? compiledLauncher(kernel, analysis) : sketchLauncher(kernel, analysis);

    std::string data;
    std::string setup = launcher.opening;
    std::string restore;
    for (const LaunchPlan::Allocation& allocation : launcher.plan.allocations) {
        setup += allocation.symbol.empty()
                     ? fmt::format("    void* {} = allocate({});\n", allocation.name, allocation.bytes)
                     : fmt::format("    void* {};\n    check({});\n", allocation.name, launcher.findSymbol(allocation));
        if (allocation.contents == nullptr)
            continue;
        const std::int64_t count = allocation.bytes / sizeOf(allocation.contents->type);
        data += "\n" + dataFunction(allocation.name + "At", *allocation.contents, count);
        const std::string upload = fmt::format("    upload({0}, {1}, host::{0}At);\n", allocation.name, count);
        (allocation.isRestored ? restore : setup) += allocation.isRestored ? "    " + upload : upload;
    }
    return fmt::format(
        kProgram, fmt::arg("heading", headingOf(kernel, analysis)),
        fmt::arg("capability", std::max(kernel.launch.gpu->capability, kOldestForNvcc)),
        fmt::arg("kernel", launcher.kernel), fmt::arg("data", data.empty() ? data : std::string(kUpload) + data),
        fmt::arg("setup", setup + launcher.closing), fmt::arg("restore", restore), fmt::arg("launch", launcher.launch));
}

} // namespace

Expected<std::string> writeProgram(const Kernel& kernel, const Analysis& analysis)
{
    return catchRefusal([&] { return programOrRefuse(kernel, analysis); });
}

} // namespace warplens::matching
