#include <benchmark/benchmark.h>

#include <cstdlib>
#include <string>

namespace {

/// Times warplens-cli from start to exit.
void command(benchmark::State& state, const std::string& name, const std::string& file, const std::string& more = {})
{
    const std::string line = "exec '" WARPLENS_CLI "' " + name + " '" WARPLENS_SOURCE_DIR "/tests/fixes/cases/" + file +
                             ".warp' " + more + " --json >/dev/null";
    while (state.KeepRunning()) {
        if (std::system(line.c_str()) != 0) // NOLINT(bugprone-command-processor): the line is built from constants
            state.SkipWithError("warplens-cli failed");
    }
}

} // namespace

int main(int argc, char** argv)
{
    const auto add = [](const std::string& name, const std::string& file, const std::string& more = {}) {
        benchmark::RegisterBenchmark((name + "/" + file).c_str(), command, name, file, more)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    };
    for (const char* file : {"flat_tile", "scan_tree", "square_tile", "tensor_core_tile", "transposed_operand",
                             "two_arrays", "three_dimensions", "large_grid"})
        add("fix", file);
    add("sweep", "padding_parameter", "PAD=0..63");
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
