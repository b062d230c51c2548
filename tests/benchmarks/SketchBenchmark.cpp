// Times the way from a sketch's text to a kernel that is ready to run, which every keystroke and slider step takes.

#include "core/load/Load.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

using namespace warplens;

namespace {

/// `line` is repeated with its number in place of {0}.
void load(benchmark::State& state, std::string_view line)
{
    Source source{"//@ block 32\n//@ set PAD = 0 in 0..8\n__shared__ float s[4096 + PAD];\n"};
    for (std::int64_t number = 0; number < state.range(); ++number)
        source.text += fmt::format(fmt::runtime(line), number, number % 32);
    if (!loadKernel(source))
        state.SkipWithError("it does not load");
    while (state.KeepRunning())
        benchmark::DoNotOptimize(loadKernel(source));
    state.counters["bytes"] = static_cast<double>(source.text.size());
}

void smallToLarge(benchmark::internal::Benchmark* benchmark)
{
    benchmark->Arg(20)->Arg(2'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(load, accesses, "s[tx * ({1} + PAD) + {0}];\n")->Apply(smallToLarge);
BENCHMARK_CAPTURE(load, loops, "for (int i = 0; i < {1}; ++i) s[i + {0}] = i;\n")->Apply(smallToLarge);
BENCHMARK_CAPTURE(load, macros, "#define AT{0}(x) ((x) * {1})\nfloat v{0} = s[AT{0}(tx)];\n")->Apply(smallToLarge);

} // namespace

BENCHMARK_MAIN();
