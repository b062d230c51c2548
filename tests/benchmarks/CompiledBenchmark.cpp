#include "gpu/compile/Nvrtc.h"
#include "tests/ptx/Support.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <chrono>
#include <cstdlib>

using namespace warplens;
using namespace warplens::test;

namespace {

double millisecondsOf(const std::string& command, benchmark::State& state)
{
    const auto start = std::chrono::steady_clock::now();
    if (std::system(("exec " + command + " >/dev/null").c_str()) != 0) // NOLINT(bugprone-command-processor): no input
        state.SkipWithError("a command failed");
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Times warplens-cli from start to exit, in turn with a process that only gives the same file to NVRTC.
void wholeProcess(benchmark::State& state, const std::string& self, const std::string& name)
{
    const std::string file = ptxTestFile(name).path.string();
    double compiler = 0;
    double whole = 0;
    while (state.KeepRunning()) {
        compiler += millisecondsOf(fmt::format("'{}' --compile {}", self, name), state);
        const double time = millisecondsOf(fmt::format("'{}' analyze '{}' --json", WARPLENS_CLI, file), state);
        state.SetIterationTime(time / 1000);
        whole += time;
    }
    state.counters["nvrtc_ms"] = {compiler, benchmark::Counter::kAvgIterations};
    state.counters["beyond_ms"] = {whole - compiler, benchmark::Counter::kAvgIterations};
}

int compileOnly(const std::string& name)
{
    const Source source = ptxTestFile(name);
    const Settings settings = readSettings(source).value();
    const NvrtcJob job{.text = source.text, .kernel = settings.kernel ? settings.kernel->value : ""};
    return Nvrtc::find().value()->compile(job).succeeded ? 0 : 1;
}

void load(benchmark::State& state, const Source& source)
{
    if (!loadKernel(source, compileKernel))
        state.SkipWithError("it does not load");
    while (state.KeepRunning())
        benchmark::DoNotOptimize(loadKernel(source, compileKernel));
    state.counters["bytes"] = static_cast<double>(source.text.size());
}

/// Each piece has a branch, merged loads and a store.
Source longPtx(int pieces)
{
    std::string body;
    for (int piece = 0; piece < pieces; ++piece)
        body += fmt::format(
            "{{ .reg .b32 %a, %x, %y; .reg .pred %q; setp.eq.u32 %q, %t, {0}; @%q bra SKIP; mad.lo.u32 %a, %t, 8, %s;\n"
            "ld.shared.u32 %x, [%a]; ld.shared.u32 %y, [%a+4]; add.u32 %x, %x, %y; st.shared.u32 [%a], %x; SKIP: }}\n",
            piece);
    return ptxKernel(body);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc == 3 && std::string_view(argv[1]) == "--compile")
        return compileOnly(argv[2]);
    for (const std::string name : {"gather", "hgemm_ldmatrix", "hgemm_swizzled", "histogram", "particles",
                                   "reduce_shuffle", "reduce_strided", "scan_tree", "sgemm_registers", "sgemm_tiled",
                                   "stencil_halo", "transpose_double", "transpose_naive", "transpose_tiled"})
        benchmark::RegisterBenchmark(("analyze/" + name).c_str(), wholeProcess, std::string(argv[0]),
                                     "kernels/" + name + ".cu")
            ->UseManualTime()
            ->Unit(benchmark::kMillisecond);
    for (const std::string name : {"transpose_tiled", "sgemm_registers", "cub_sort"})
        benchmark::RegisterBenchmark(("changeArgument/" + name).c_str(), load, ptxTestFile("kernels/" + name + ".cu"))
            ->Unit(benchmark::kMillisecond);
    for (const int pieces : {500, 5'000, 50'000})
        benchmark::RegisterBenchmark(fmt::format("openPtx/{}", pieces).c_str(), load, longPtx(pieces))
            ->Unit(benchmark::kMillisecond);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
